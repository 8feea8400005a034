"""Every speed target in one table, each as a ratio to a peer in the same run.

The rows come from rendering.py, startup.py, keystroke.py and large_files.py, which give the method
and can each be run alone for more detail. Times are of the processor, but a prompt's key is timed
by the clock. Give words as arguments to run only some parts: render, process, frame, key or edit.
"""

import asyncio
import os
import statistics
import sys
import tempfile
from pathlib import Path

import drafts
import keystroke
import large_files
import rendering
import startup


def row(work, peer, ours, theirs, target, ratio=None):
    ratio = ratio or ours / theirs
    verdict = f"{target} MISSED" if round(ratio, 2) > target else target
    print(f"| {work} | {peer} | {ours:.1f} | {theirs:.1f} | {ratio:.2f} | {verdict} |", flush=True)


def render():
    for name, texts, target in (
        ("chat answers", drafts.chat_answers(), 0.33),
        ("notes dense with math", drafts.math_notes(), 0.8),
    ):
        ours, _, theirs, _ = map(sum, zip(*map(rendering.best_times, texts), strict=True))
        row(f"`render`, {name}", "Rich", ours, theirs, target)


def process():
    for name, text, target in (
        ("a 5 KB answer", drafts.answer_of(5000), 0.8),
        ("the same with one sign that is not ASCII", drafts.answer_of(5000) + "\n→\n", 0.8),
        ("an 8 KB note with math", drafts.note_of(8000), 1.25),
    ):
        ours, theirs, ratio = startup.render_process(text)
        row(f"`richinput render`, {name}", "`python -m rich.markdown`", ours, theirs, target, ratio)


def frame():
    runs = startup.first_frames(turns=20)
    ours, theirs = (statistics.median(run[host][1] for run in runs) for host in ("ours", "stock"))
    ratio = statistics.median(run["ours"][1] / run["stock"][1] for run in runs)
    row("A prompt's first frame", "a stock prompt", ours, theirs, startup.TARGET, ratio)


def key():
    for name, size, target, _ in keystroke.SIZES:
        text = drafts.mixed(size)
        caret = keystroke.in_prose(text)
        times = asyncio.run(keystroke.time_keys(keystroke.PEERS, text, caret, "typing"))
        ours, span, plain = (statistics.median(times[host]) for host in keystroke.PEERS)
        row(f"A key in the middle of {name}, by block", "a plain prompt", ours, plain, target)
        row(f"A key in the middle of {name}, by span", "a plain prompt", span, plain, target)


def edit():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        for name, worst, usual in large_files.worst_keys(Path(folder)):
            row(f"`edit` on 1 MB, the worst key: {name}", "its median key", worst, usual, 10)


def main(words):
    print("Texts:", "the corpus's documents" if drafts.CORPUS else "generated from a seed")
    print("\n| Work | Beside | richinput, ms | Peer, ms | Ratio | Target |")
    print("|---|---|--:|--:|--:|--:|")
    for part in (render, process, frame, key, edit):
        if not words or part.__name__ in words:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
