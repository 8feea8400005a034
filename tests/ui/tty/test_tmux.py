"""In a real tmux, on a server of the test's own."""

import shutil
import subprocess
import sys

import pytest
from terminal_process import TerminalProcess

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")

PROGRAM = r"""
import richinput
richinput.prompt("> ", default="\n".join(f"- item {n}" for n in range(20)))
input("ended")
"""


def test_a_submitted_draft_is_in_scrollback_once(tmp_path):
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", "socket"]
    command = [*tmux, "new-session", sys.executable, "-c", PROGRAM]
    with TerminalProcess(command, columns=40, rows=8, cwd=tmp_path) as terminal:
        try:
            terminal.wait_for("• item 19").send("\r").wait_for("ended")
            capture = [*tmux, "capture-pane", "-p", "-S", "-99"]
            rows = subprocess.check_output(capture, cwd=tmp_path, encoding="utf-8").split("\n")
        finally:
            subprocess.run([*tmux, "kill-server"], cwd=tmp_path, check=False)
    assert [row[2:] for row in rows if "item" in row] == [f"• item {n}" for n in range(20)]
