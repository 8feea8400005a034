"""Counts the documents in each folder that show raw markup when they are rendered.

python benchmarks/dialects.py [--show] FOLDER...

Markup is raw if one of the patterns below is on screen, outside code. HTML tags are not counted,
since they are meant to show as typed.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from prompt_toolkit.formatted_text import to_formatted_text

import richinput
from richinput.syntax.scanner import chunks

TARGET = 10
ENDINGS = (".md", ".rmd", ".qmd")
START = r"(?m)^[│ ]*"
RAW = {
    "directive": START + r'(?::::|!!! |\?\?\?\+? |=== "|/// |\+\+\+|--8<--|[╭─]+ \{)',
    "option": START + r":[\w-]+:\s",
    "role": r"\{[a-z][\w:-]*\}(?=\ufffc)|\\@ref\(|\\index\{|\{\{< ",
    "icon": r":(?:material|octicons|fontawesome)-[\w-]+:",
    "label": START + r"\(\S+\)=$",
    "attributes": r"(?m)\{:? ?[#.][a-z][^{}\n]*\}|\{ ?\w+=[^{}\n]*\}$|\{-\}",
    "block": START + r"(?:#{2,6} |[-*] \S|```|\|? ?:?-{3,}:? ?\|)",
    "span": r"\*\*\w[^*\n]*\*\*|\]\((?:http|[./#])|[\w\ufffc]\]\[[\w.-]*\]",
}


def without_code(source):
    """The text, with each line of code replaced by one that holds no markup."""
    for chunk in chunks(source):
        text = chunk.source
        for leaf in reversed(chunk.leaves):
            lines = leaf.lines if leaf.kind == "code" else ()
            for line in reversed(leaf.body if leaf.kind in ("fence", "front_matter") else lines):
                if line.offset >= 0 and line.text.strip():
                    indent = len(line.text) - len(line.text.lstrip())
                    text = text[: line.offset + indent] + "x: x" + text[line.end :]
        yield text


def raw_markup(source):
    rendered = richinput.render("".join(without_code(source)), 4000)
    shown = "".join(
        "\ufffc" if "richinput.code" in style else text
        for style, text in to_formatted_text(rendered)
    )
    return {kind: found[0] for kind, pattern in RAW.items() if (found := re.search(pattern, shown))}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print what is raw in each document")
    options = parser.parse_args()
    print(f"| Folder | Documents | Show raw markup (target under {TARGET}%) | Kinds |")
    print("|---|---|---|---|")
    for folder in options.folders:
        paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in ENDINGS]
        if not paths:
            parser.error(f"no Markdown in {folder}")
        found = {path: raw_markup(path.read_text("utf-8-sig", "replace")) for path in paths}
        raw = {path: kinds for path, kinds in found.items() if kinds}
        counts = Counter(kind for kinds in raw.values() for kind in kinds)
        kinds = ", ".join(f"{kind} {count}" for kind, count in counts.most_common())
        print(f"| {folder.name} | {len(paths)} | {100 * len(raw) / len(paths):.1f}% | {kinds} |")
        for path, examples in raw.items() if options.show else ():
            print(f"  {path.name}: {examples}")


if __name__ == "__main__":
    main()
