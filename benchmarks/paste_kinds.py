"""Measures how often a paste is told rightly from Markdown.

    python benchmarks/paste_kinds.py FOLDER [--misses]

FOLDER holds a folder of real files for each kind of paste. Those named `documents` and `answers`
are Markdown, and any other, such as `code`, `diff`, `log`, `yaml` or `shell`, is not. Each file is
pasted whole and in slices: any 2 to 60 lines of code, or 1 to 12 blocks of Markdown. A sample of
one line is left out, and so is Markdown with no markup, which looks the same either way.
"""

import random
import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from assist.paste_kinds import is_markdown

MARKDOWN_KINDS = ("answers", "documents")
SLICES_OF_A_KIND = 1000
PARSER = MarkdownIt().enable("table")
NO_MARKUP = {"paragraph_open", "paragraph_close", "inline", "text", "softbreak", "hardbreak"}
NO_MARKUP |= {"html_block", "html_inline", "code_block"}


def has_markup(text):
    blocks = PARSER.parse(text[:4000])
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    has_math = re.search(r"\\[(\[]|\$\$|\$[^$\n]*[\\^_][^$\n]*\$", text)
    return has_math or any(token.type not in NO_MARKUP for token in tokens)


def slices(text, count, by_block, chance):
    if by_block:  # A slice of front matter would be YAML.
        text = re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.DOTALL)
    lines = text.splitlines(keepends=True)[:600]
    starts = range(len(lines))
    if by_block:
        blocks = PARSER.parse("".join(lines))
        starts = [token.map[0] for token in blocks if token.map and not token.level] or [0]
    edges = [*starts, len(lines)]
    for _ in range(count):
        size = chance.choice((1, 2, 3, 5, 8, 12) if by_block else (2, 3, 5, 8, 12, 20, 40, 60))
        first = chance.randrange(max(1, len(edges) - size))
        yield "".join(lines[edges[first] : edges[min(first + size, len(edges) - 1)]])


def report(name, right, count):
    print(f"{name:20} {right:5} of {count:5} {right / count:7.1%}")


def main(folder, show_misses):
    totals = {False: [0, 0], True: [0, 0]}
    for kind in sorted(Path(folder).iterdir()):
        expected, chance = kind.name in MARKDOWN_KINDS, random.Random(0)
        files = [path.read_text(encoding="utf-8") for path in sorted(kind.iterdir())]
        count = min(20, -(-SLICES_OF_A_KIND // len(files)))
        parts = [part for text in files for part in slices(text, count, expected, chance)]
        for name, samples in (("whole", files), ("slices", dict.fromkeys(parts))):
            samples = [text for text in samples if "\n" in text.strip()]
            samples = [text for text in samples if not expected or has_markup(text)]
            misses = [text for text in samples if is_markdown(text) != expected]
            right = len(samples) - len(misses)
            totals[expected][0] += right
            totals[expected][1] += len(samples)
            report(f"{kind.name}, {name}", right, len(samples))
            for text in misses if show_misses else ():
                print("   ", repr(text[:400]))
    report("Verbatim", *totals[False])
    report("Rendered", *totals[True])


if __name__ == "__main__":
    main(sys.argv[1], "--misses" in sys.argv)
