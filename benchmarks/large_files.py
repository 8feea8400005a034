"""Edits files at the size limit under a 2 GB cap on memory, and checks the saved bytes. Linux only.

One emoji in each file makes Python keep every character in four bytes, which is the worst case.
"""

import re
import sys
import tempfile
from pathlib import Path

from richinput.files.text_file import MAX_BYTES
from richinput.testing import Key

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))
from terminal_process import TerminalProcess

UNITS = {"short lines": b"ab\n", "mixed line ends": b"ab\r\nb\nb\n", "one line": b"ab cd "}
CAPPED = 'ulimit -v 2000000; exec "$0" -m richinput edit "$1"'
PATIENCE = 300


def peak_megabytes(unit: bytes, folder: Path) -> int:
    path = folder / "large.md"
    data = "😀\n".encode() + unit * ((MAX_BYTES - 8) // len(unit))
    path.write_bytes(data)
    command = ["sh", "-c", CAPPED, sys.executable, path]
    with TerminalProcess(command, env={"XDG_STATE_HOME": str(folder)}) as terminal:
        terminal.wait_for("F1 help", PATIENCE).send("0123456789 one two\r", Key("s-down"))
        terminal.send(Key("c-w"), Key("c-v"), Key("c-x r"), "a\rxy\ra")
        terminal.wait_for("Replaced", PATIENCE).send(Key("c-end"), "!", Key("c-s"))
        terminal.wait_for("Saved", PATIENCE)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    assert path.read_bytes() == b"0123456789 one two\n" + data.replace(b"a", b"xy") + b"!"
    return int(re.search(r"VmPeak:\s*(\d+)", status)[1]) // 1000


if __name__ == "__main__":
    for name, unit in UNITS.items():
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {peak_megabytes(unit, Path(folder))} MB at most", flush=True)
