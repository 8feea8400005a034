"""CPU time of `render(...).ansi` on the corpus documents, beside Rich's `Markdown`.

Both write 80 columns in 256 colours to a string, taking turns, and each document's best round
counts. Before every run, both libraries' caches of results are emptied, so that the document is
new to them. Imports, the parser's rule tables and Pygments' lexers stay loaded for both. The last
column is for a document that each has just rendered, with nothing emptied. RICHINPUT_CORPUS names
the folder that holds documents/.
"""

import argparse
import gc
import io
import os
import time
from functools import lru_cache
from pathlib import Path

from rich.console import Console
from rich.markdown import Markdown

import richinput

WIDTH = 80


def with_richinput(source):
    return richinput.render(source, WIDTH).ansi


def with_rich(source):
    output = io.StringIO()
    console = Console(file=output, width=WIDTH, force_terminal=True, color_system="256")
    console.print(Markdown(source))
    return output.getvalue()


def result_caches():
    """Every bounded cache in both libraries. An unbounded one holds set-up."""
    return [
        found
        for found in gc.get_objects()
        if isinstance(found, type(lru_cache(len)))
        and found.__module__.partition(".")[0] in ("richinput", "assist", "rich")
        and found.cache_info().maxsize is not None
    ]


def milliseconds(renderer, source):
    start = time.process_time()
    renderer(source)
    return (time.process_time() - start) * 1000


def one_round(source, caches):
    """Our first time and our second, and then Rich's."""
    times = []
    for renderer in (with_richinput, with_rich):
        for cache in caches:
            cache.cache_clear()
        times += [milliseconds(renderer, source), milliseconds(renderer, source)]
    return times


def best_times(source, rounds=5):
    os.environ.update(TERM="xterm-256color", COLORTERM="", NO_COLOR="")
    one_round(source, [])  # This loads modules and lexers.
    caches = result_caches()
    runs = [one_round(source, caches) for _ in range(rounds)]
    return [min(times) for times in zip(*runs, strict=True)]


def report(name, ours, ours_again, theirs, theirs_again):
    ratios = f"{ours / theirs:8.2f}{ours_again / theirs_again:8.2f}"
    print(f"{name:32}{ours:9.1f} ms{theirs:9.1f} ms{ratios}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    paths = sorted(Path(os.environ.get("RICHINPUT_CORPUS", ""), "documents").glob("*.md"))
    if not paths:
        parser.error("set RICHINPUT_CORPUS to a folder that holds documents/*.md")

    print(f"{'Document':32}{'richinput':>12}{'Rich':>12}{'Ratio':>8}{'Again':>8}")
    bests = []
    for path in paths:
        bests.append(best_times(path.read_text(encoding="utf-8"), rounds))
        report(path.name, *bests[-1])
    report("All", *map(sum, zip(*bests, strict=True)))


if __name__ == "__main__":
    main()
