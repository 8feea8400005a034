"""How many lines of real code keep every character when they are rendered as prose.

The lines are all those of Python's standard library, and of this system's C headers and shell
scripts. Each has its indent stripped and is rendered alone. Lines with a backtick or a leading
block marker are left out, since those are markup by anyone's reading. Blanks are not counted.
"""

import argparse
import random
import re
import sysconfig
from pathlib import Path

import richinput

TARGET = 99.5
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=50_000, help="lines of each language")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--failures", action="store_true", help="print the lines that changed")
    arguments = parser.parse_args()
    for name, paths in sources():
        lines = list(lines_of(paths))
        lines = random.Random(arguments.seed).sample(lines, min(len(lines), arguments.sample))
        changed = [
            (line, shown)
            for line in lines
            if "".join((shown := richinput.render(line, 200).plain).split())
            != "".join(line.split())
        ]
        kept = f"{100 - 100 * len(changed) / len(lines):.2f}%" if lines else "none"
        print(f"{name}: {kept} of {len(lines):,} lines keep every character (target {TARGET}%)")
        for line, shown in dict(changed).items() if arguments.failures else ():
            print(f"  typed {line}\n  shown {shown}")


if __name__ == "__main__":
    main()
