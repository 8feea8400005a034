"""CPU time of `render(...).ansi` on the corpus documents, beside Rich's `Markdown`.

Both write 80 columns in 256 colours to a string, taking turns, and each document's best round
counts. Before every run, all of richinput's caches of results are emptied, so that each document
is as new to it as it is to Rich. Imports, the parser's rule tables and Pygments' lexers stay
loaded for both. RICHINPUT_CORPUS names the folder that holds documents/.
"""

import argparse
import io
import os
import sys
import time
from pathlib import Path

from rich.console import Console
from rich.markdown import Markdown

import richinput

WIDTH = 80
TARGET = 0.5


def with_richinput(source):
    return richinput.render(source, WIDTH).ansi


def with_rich(source):
    output = io.StringIO()
    console = Console(file=output, width=WIDTH, force_terminal=True, color_system="256")
    console.print(Markdown(source))
    return output.getvalue()


def forget_results():
    """Empties every bounded cache in richinput and assist. An unbounded one holds set-up."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("richinput", "assist"):
            for value in vars(module).values():
                if hasattr(value, "cache_info") and value.cache_info().maxsize is not None:
                    value.cache_clear()


def milliseconds(renderer, source):
    forget_results()
    start = time.process_time()
    renderer(source)
    return (time.process_time() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    paths = sorted(Path(os.environ.get("RICHINPUT_CORPUS", ""), "documents").glob("*.md"))
    if not paths:
        parser.error("set RICHINPUT_CORPUS to a folder that holds documents/*.md")
    os.environ.update(TERM="xterm-256color", COLORTERM="", NO_COLOR="")

    print(f"{'Document':32}{'richinput':>12}{'Rich':>12}{'Ratio':>8}")
    totals = [0.0, 0.0]
    for path in paths:
        source = path.read_text(encoding="utf-8")
        runs = [
            (milliseconds(with_richinput, source), milliseconds(with_rich, source))
            for _ in range(rounds + 1)
        ][1:]  # The first round loads modules and lexers.
        ours, theirs = map(min, zip(*runs, strict=True))
        totals = [totals[0] + ours, totals[1] + theirs]
        print(f"{path.name:32}{ours:9.1f} ms{theirs:9.1f} ms{ours / theirs:8.2f}")
    ours, theirs = totals
    print(f"{'All':32}{ours:9.1f} ms{theirs:9.1f} ms{ours / theirs:8.2f}  (target {TARGET})")


if __name__ == "__main__":
    main()
