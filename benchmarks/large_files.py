"""Times the keys of `richinput edit` in files of 1 MB, and prints the worst beside the median.

A key's time is the CPU time to its first frame, or the longest stretch of the work that it leaves
for between keys, whichever is more. Each is the least of three runs. The median is that of typing
in the middle of a mixed document.

With --memory, it instead edits files at the size limit under a 2 GB cap. That needs Linux.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from drafts import mixed

from richinput.files.text_file import MAX_BYTES
from richinput.testing import Key
from richinput.testing.loop import SteppedLoop
from richinput.ui.file_editor.editor import short_collections

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))
from file_editing import FIND, UNDO, editing
from terminal_process import TerminalProcess

SIZE = 1_000_000
ENTER, OUTLINE = Key("enter"), Key("c-x o")
TYPING = [*"the quick brown fox jumps over a dog"]
# One emoji in each file makes Python keep every character in four bytes, which is the worst case.
UNITS = {"short lines": b"ab\n", "mixed line ends": b"ab\r\nb\nb\n", "one line": b"ab cd "}
CAPPED = 'ulimit -v 2000000; exec "$0" -m richinput edit "$1"'
PATIENCE = 300


def cases():
    """Yields a name, a text, the line to start on and the keys."""
    prose = mixed(SIZE)
    start = mixed(20_000) + "\n\n"
    line = start.count("\n") + 1
    fence = "".join(f"value_{n} = 1 if table[{n}] else {{keys[{n}]: 0}}\n" for n in range(20_000))
    long_line = " ".join(f"word{n} *and* more" for n in range(700))
    rows = "".join(f"| {n} | name **{n}** | `code` {n * n} | $x_{n % 9}$ |\n" for n in range(1000))
    table = f"| n | name | value | math |\n|--|--|--|--|\n{rows}"
    yield "typing", prose, prose.count("\n", 0, prose.index("\n\n", SIZE // 10)) + 2, TYPING
    yield "the outline", prose, 1, [OUTLINE, *"the", Key("down"), ENTER, OUTLINE, Key("c-q")]
    keys = [Key("end"), ENTER, "x", ENTER, UNDO, UNDO, UNDO]
    yield "Enter and undo in a long fence", f"```python\n{fence}```\n", 3000, keys
    keys = [FIND, *"ore", Key("down"), Key("down"), ENTER, Key("f3"), "x"]
    yield "search in a long line", f"{start}{long_line}\n\n{prose}", line, keys
    yield "search in a line of 1 MB", " ".join([long_line] * 80), 1, keys
    keys = [Key("right"), Key("right"), *"12", Key("tab"), *"ab", Key("down"), Key("tab"), ENTER]
    yield "a cell of a big table", f"{start}{table}\n{prose}", line + 40, keys


def key_times(path: Path, line: int, keys: list) -> list[float]:
    stretches, frames, times = [], [], []
    run_once = SteppedLoop._run_once

    def timed(loop):
        started = time.thread_time()
        run_once(loop)
        stretches.append(time.thread_time() - started)

    with short_collections(), editing(path, rows=40, line=line) as driver:
        driver.send("a", UNDO)  # The first key loads the bindings.
        driver.app.after_render += lambda _: frames.append(time.thread_time())
        SteppedLoop._run_once = timed
        for key in keys:
            stretches.clear(), frames.clear()
            started = time.thread_time()
            driver.send(key)
            times.append(max(*stretches, frames[0] - started if frames else 0))
        del SteppedLoop._run_once
        driver.send(Key("c-q"), "n")
    return times


def worst_keys(folder: Path) -> Iterator[tuple[str, float, float]]:
    """Yields each case's name, its worst key and the median key, in milliseconds."""
    usual = None
    for name, text, line, keys in cases():
        (folder / "large.md").write_text(text)
        runs = [key_times(folder / "large.md", line, keys) for _ in range(3)]
        times = [min(each) * 1000 for each in zip(*runs, strict=True)]
        usual = usual or median(times)
        yield name, max(times), usual


def peak_megabytes(unit: bytes, folder: Path) -> int:
    path = folder / "large.md"
    data = "😀\n".encode() + unit * ((MAX_BYTES - 32) // len(unit))
    path.write_bytes(data)
    with TerminalProcess(["sh", "-c", CAPPED, sys.executable, path]) as terminal:
        terminal.wait_for("F1 help", PATIENCE).send("0123456789 one two\r", Key("s-down"))
        terminal.send(Key("c-w"), Key("c-v"), Key("c-x r"), "a\rx\ra")
        terminal.wait_for("Replaced", PATIENCE).send(Key("c-end"), "!", Key("c-s"))
        terminal.wait_for("Saved", PATIENCE)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    assert path.read_bytes() == b"0123456789 one two\n" + data.replace(b"a", b"x") + b"!"
    return int(re.search(r"VmPeak:\s*(\d+)", status)[1]) // 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        if "--memory" in sys.argv:
            for name, unit in UNITS.items():
                print(f"{name}: {peak_megabytes(unit, Path(folder))} MB at most", flush=True)
        else:
            for name, worst, usual in worst_keys(Path(folder)):
                print(f"{name}: worst {worst:.1f} ms, median {usual:.1f} ms: {worst / usual:.1f}×")
