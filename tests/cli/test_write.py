"""`richinput write` with text that a terminal or an editor could choke on."""

import signal
import subprocess
from pathlib import Path

import pytest

from richinput.testing import Key, Paste


def test_a_damaged_byte_survives_the_outside_editor(on_pty):
    draft = "“a” ".encode() + b"\xff b"
    Path("draft").write_bytes(draft)
    Path("editor").write_text("printf ' \\351\\n' >> \"$1\"")
    options = {"stdout": subprocess.PIPE, "env": {"EDITOR": "sh editor"}}
    with open("draft") as stdin, on_pty("write", stdin=stdin, **options) as terminal:
        assert terminal.wait_for_prompt().send(Key("c-x c-e")).wait() == 0
        assert terminal.process.stdout.read() == draft + b" \xe9\n"


def test_an_override_in_the_history_search_is_only_shown(on_pty):
    with on_pty("write") as terminal:
        terminal.wait_for_prompt().send(Key("c-r"), Paste("a\u202eb")).wait_for("a<U+202E>b")
        assert "\u202e".encode() not in terminal.emulator.written


@pytest.mark.parametrize("ending", ["c-c", signal.SIGTERM, "full stdout"])
def test_up_recalls_a_draft_that_was_not_delivered(on_pty, home, ending):
    with open("/dev/full", "w") as full, on_pty("write", stdout=full) as terminal:
        terminal.wait_for_prompt().send("draft").wait_for("draft")
        if ending == signal.SIGTERM:
            terminal.process.terminate()
        else:
            terminal.send(Key("c-c" if ending == "c-c" else "enter"))
        assert terminal.wait() != 0
    with on_pty("write", stdout=subprocess.PIPE) as terminal:
        assert "draft" not in terminal.wait_for_prompt().text
        assert terminal.send(Key("up"), "!\r").wait() == 0
        assert terminal.process.stdout.read() == b"draft!\n"
    assert not [*(home / "state/richinput/drafts").iterdir()]
