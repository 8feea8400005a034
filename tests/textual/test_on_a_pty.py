"""The example and the page's programs, on a real pty."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key, Paste, Raw, Resize

ROOT = Path(__file__).parents[2]


def test_the_example_previews_assists_folds_submits_and_streams():
    pytest.importorskip("textual")
    with TerminalProcess([sys.executable, ROOT / "examples/textual_chat.py"], rows=40) as terminal:
        terminal.wait_for("▔").send("- $\\alp\t", "^2$").wait_for("α²")
        terminal.send(Raw("\x1b[13;2u"), "b\nc", Key("backspace"), "名", Key("c-x t"))
        terminal.wait_for("☐ 名").send("\n\n").wait_for(lambda: "☐" in terminal.rows[36])
        terminal.send(Raw("\x1b[<0;3;37M\x1b[<0;3;37m")).wait_for("☑ 名")
        terminal.send(Paste("10:00:02 ERROR in __main__\r" * 90))
        terminal.wait_for("90 pasted lines").send(Key("c-z"))
        terminal.wait_for(lambda: "pasted lines" not in terminal.text)
        terminal.send(Raw("end\r")).wait_for("no model was asked")
        shown = [row.strip("▌ ") for row in terminal.rows if "▌" in row]
        assert shown == ["• α²", "• b", "☑ 名", "", "end"]
        terminal.send("ab", Resize(44, 40))
        terminal.wait_for(lambda: "roots" in [row.strip() for row in terminal.rows])
        terminal.wait_for(lambda: terminal.cursor == (4, 38))
        assert terminal.send(Key("c-q")).wait() == 0


def test_the_pages_first_program_runs():
    pytest.importorskip("textual")
    code = re.findall(r"```python\n(.*?)```", (ROOT / "docs/textual.md").read_text("utf-8"), re.S)
    with TerminalProcess.python(code[0]) as terminal:
        terminal.wait_for("▔").send("**$x^2$**\r")
        terminal.wait_for(lambda: terminal.rows[0] == "x²")
        for number in range(20):
            terminal.send(f"n{number}\r").wait_for(lambda n=number: f"n{n}" in terminal.rows)
        assert "▔" in terminal.text
        assert terminal.send(Key("c-q")).wait() == 0


def test_without_textual_the_import_names_the_extra():
    code = "import sys; sys.modules['textual'] = None; import richinput.textual"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "ModuleNotFoundError: richinput.textual needs the textual extra" in error
