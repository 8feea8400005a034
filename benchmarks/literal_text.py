"""How many lines of real code keep every character when they are rendered as prose.

The lines are all those of Python's standard library, and of this system's C headers and shell
scripts. Each has its indent stripped and is rendered alone. Lines with a backtick or a leading
block marker are left out, since those are markup by anyone's reading. Blanks are not counted.

With --rules, each literal rule is switched off in turn, over those lines and over the paragraphs of
any folders of Markdown. Rules for the planner are measured by typing a sample of the lines.
"""

import argparse
import random
import re
import sys
import sysconfig
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))

from rule_switch import using, without
from typist import Typist

import richinput
from assist.literal_rules import RULES
from richinput.syntax.scanner import chunks

TARGET = 99.5
TYPED_LINES = 5000
SIGN = re.compile(r"[*_~$\\<>&#(\[{]|==")
MARKED = re.compile(r".*`|(?:[-+*]|[0-9]+[.)]|#{1,6})(?:\s|$)|>|~~~|([-*_])(?:\s*\1){2,}$")


def is_shell_script(path):
    with path.open("rb") as file:
        return re.match(rb"#!.*\b(?:ba|da)?sh\b", file.readline(80))


def sources():
    library = Path(sysconfig.get_path("stdlib"))
    yield "Python", [path for path in library.rglob("*.py") if "site-packages" not in path.parts]
    yield "C headers", list(Path("/usr/include").rglob("*.h"))
    programs = [path for folder in ("/usr/bin", "/usr/sbin") for path in Path(folder).glob("*")]
    files = {path.resolve() for path in programs if path.is_file()}
    yield "Shell", [path for path in files if path.stat().st_mode & 4 and is_shell_script(path)]


def lines_of(paths):
    for path in sorted(paths):
        for line in path.read_text(encoding="utf-8", errors="replace").expandtabs().split("\n"):
            if (line := line.strip()) and line.isprintable() and not MARKED.match(line):
                yield line


def shown(text):
    return richinput.render(text, 200).plain


def retyped(text):
    return Typist().retype(text).source


def affected(texts, outcome):
    """For each rule, the texts that come out differently without it."""
    usual = {text: outcome(text) for text in texts if SIGN.search(text)}
    with using([]):
        judged = [text for text in usual if outcome(text) != usual[text]]
    for rule in RULES:
        with without(rule):
            yield [text for text in judged if outcome(text) != usual[text]]


def paragraphs_in(folders):
    for path in (path for folder in folders for path in sorted(folder.rglob("*md"))):
        text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
        for leaf in (leaf for chunk in chunks(text) for leaf in chunk.leaves):
            if leaf.kind == "paragraph":
                yield "\n".join(line.text for line in leaf.own_lines)


def weigh_rules(code, folders, examples):
    prose = sorted({*paragraphs_in(folders)})
    typed = code[:: max(1, len(code) // TYPED_LINES)]
    print(f"| Rule | {len(code):,} lines | {len(prose):,} paragraphs | {len(typed):,} typed |")
    print("|---|---|---|---|")
    columns = affected(code, shown), affected(prose, shown), affected(typed, retyped)
    for rule, *found in zip(RULES, *map(list, columns), strict=True):
        print(f"| {rule.name} | {' | '.join(str(len(texts)) for texts in found)} |")
        for text in (text for texts in found for text in texts[:3]) if examples else ():
            print(f"  {text[:200]!r}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=50_000, help="lines of each language")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--failures", action="store_true", help="print the lines that changed")
    parser.add_argument("--rules", nargs="*", type=Path, metavar="FOLDER", help="weigh each rule")
    arguments = parser.parse_args()
    code = []
    for name, paths in sources():
        lines = list(lines_of(paths))
        lines = random.Random(arguments.seed).sample(lines, min(len(lines), arguments.sample))
        code += lines
        if arguments.rules is not None:
            continue
        changed = [line for line in lines if "".join(shown(line).split()) != "".join(line.split())]
        kept = f"{100 - 100 * len(changed) / len(lines):.2f}%" if lines else "none"
        print(f"{name}: {kept} of {len(lines):,} lines keep every character (target {TARGET}%)")
        for line in dict.fromkeys(changed) if arguments.failures else ():
            print(f"  typed {line}\n  shown {shown(line)}")
    if arguments.rules is not None:
        weigh_rules(code, arguments.rules, arguments.failures)


if __name__ == "__main__":
    main()
