"""`richinput write` with text that a terminal or an editor could choke on."""

import subprocess
from pathlib import Path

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
