import pytest
from terminal_process import TerminalProcess

from richinput.testing import Driver
from richinput.ui.tty.clipboard import copy

PROGRAM = """
import richinput
from richinput.ui.tty.clipboard import copy
session = richinput.MarkdownSession()
session.prompt()
print(copy(session.app, "é"))
"""


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("kitty(0.41.1)", "Copied 1 line."),
        ("tmux 3.4", "Copied 1 line, if tmux has set-clipboard on."),
    ],
)
def test_a_copy_goes_to_the_terminal_and_is_claimed_only_if_it_will_be_taken(
    name, notice, monkeypatch
):
    monkeypatch.delenv("TMUX", raising=False)
    with Driver(terminal={"name": name}) as driver:
        assert driver.call(copy, driver.app, "hi", "1 line") == notice
        assert b"\x1b]52;c;aGk=\x07" in driver._emulator.written
        assert driver.app.clipboard.get_data().text == "hi"


@pytest.mark.parametrize(
    ("status", "notice"), [(0, "Copied."), (1, "Copied, if the terminal allows it.")]
)
def test_the_desktops_program_gets_the_text_where_the_terminal_may_not(tmp_path, status, notice):
    for name in ("xclip", "pbcopy"):
        (tmp_path / name).write_text(f"#!/bin/sh\n/bin/cat >copied; exit {status}")
        (tmp_path / name).chmod(0o755)
    env = {"PATH": str(tmp_path), "DISPLAY": "none", "SSH_CONNECTION": ""}
    with TerminalProcess.python(PROGRAM, cwd=tmp_path, env=env, answer=False) as terminal:
        terminal.wait_for_prompt().send("\r").wait_for(notice)
    assert (tmp_path / "copied").read_text(encoding="utf-8") == "é"
