"""Types Markdown documents key by key with assistance on, and counts what comes out unchanged.

python benchmarks/retyping.py [--show] FOLDER
"""

import argparse
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))

from retyped_blocks import KINDS, retype_all


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="a folder of .md files")
    parser.add_argument("--show", action="store_true", help="print the lines that changed")
    options = parser.parse_args()
    documents = [path.read_text(encoding="utf-8") for path in sorted(options.folder.glob("*.md"))]
    if not documents:
        parser.error(f"no .md files in {options.folder}")
    print("| Typed | Count | Unchanged | With a delimiter | Got a pair |\n|---|---|---|---|---|")
    for kind in KINDS:
        tally = retype_all(documents, kind)
        same = tally.count - len(tally.changed)
        print(f"| {kind} | {tally.count} | {same} | {tally.delimited} | {tally.paired} |")
        for meant, got in tally.changed if options.show else ():
            lines = zip([*meant.split("\n"), None], [*got.split("\n"), None], strict=False)
            print("  meant {!r}\n  got   {!r}".format(*next(p for p in lines if p[0] != p[1])))


if __name__ == "__main__":
    main()
