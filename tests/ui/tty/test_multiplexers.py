"""In a real tmux or GNU screen, each on a server of the test's own.

RICHINPUT_TMUX may name another tmux than the one on the PATH, to try its version.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key, Raw

TMUX = shutil.which(os.environ.get("RICHINPUT_TMUX", "tmux"))


@contextmanager
def in_tmux(program, folder, settings="", **options):
    """Gives the terminal around tmux, and a function that runs a tmux command."""
    if not TMUX:
        pytest.skip("tmux is not installed")
    # tmux would pass keys that come as fast as ours on unread, as a paste.
    (folder / "settings").write_text(f"set -g assume-paste-time 0\n{settings}")
    tmux = [TMUX, "-u", "-f", "settings", "-S", "socket"]
    env = {"PATH": os.path.dirname(TMUX) + os.pathsep + os.environ["PATH"]}

    def run(*arguments):
        return subprocess.check_output([*tmux, *arguments], cwd=folder, encoding="utf-8")

    command = [*tmux, "new-session", sys.executable, "-c", program]
    with TerminalProcess(command, cwd=folder, env=env, **options) as terminal:
        try:
            yield terminal, run
        finally:
            subprocess.run([*tmux, "kill-server"], cwd=folder, check=False)


TALL_DRAFT = r"""
import richinput
richinput.prompt("> ", default="\n".join(f"- item {n}" for n in range(20)))
input("ended")
"""


def test_a_submitted_draft_is_in_scrollback_once(tmp_path):
    with in_tmux(TALL_DRAFT, tmp_path, columns=40, rows=8) as (terminal, tmux):
        terminal.wait_for("• item 19").send("\r").wait_for("ended")
        rows = tmux("capture-pane", "-p", "-S", "-99").split("\n")
    assert [row[2:] for row in rows if "item" in row] == [f"• item {n}" for n in range(20)]


WIDTHS = r"""
import os, re, tty
from richinput.terminal.probe import probe
metrics, wrong = probe(30).metrics, []
tty.setcbreak(0)
for text in "👨‍👩‍👧 ❤️ ⚠️ 🇯🇵 👍🏽 ☝ ☝🏽 🫶🏽 1️⃣ 🏳️‍🌈 ❤️‍🔥 👩🏽‍🔬 ⛹🏽‍♂️ 👨‍👩‍👧‍👦 कि 名 e\u0301".split():
    os.write(1, f"\r\x1b[Kx{text}\x1b[6n".encode())
    if int(re.search(rb";(\d+)R", os.read(0, 99))[1]) - 2 != metrics.width(text):
        wrong.append(ascii(text))
input(f"\r\x1b[Kwrong: {wrong}.")
"""


def test_our_widths_are_those_that_this_tmux_reports(tmp_path):
    with in_tmux(WIDTHS, tmp_path) as (terminal, _):
        assert "wrong: []." in terminal.wait_for("].").text


OWN_PANE = """
import subprocess
from richinput.terminal.probe import probe
subprocess.run(["tmux", "set", "-p", "allow-passthrough", "on"])
subprocess.run(["tmux", "split-window", "cat"])
found = probe(30)
input(f"{found.passthrough}, {found.name}.")
"""


def test_tmux_answers_for_our_pane_while_another_is_active(tmp_path):
    with in_tmux(OWN_PANE, tmp_path, terminal={"name": "kitty(0.41.1)"}) as (terminal, _):
        terminal.wait_for("on, kitty")


REPEAT = """
import richinput
input("got " + repr(richinput.prompt("> ")))
input("then " + repr(input("again?")))
"""


def test_shift_enter_gets_through_with_extended_keys_and_only_during_the_prompt(tmp_path):
    shift_enter = Raw("\x1b[13;2u")
    with in_tmux(REPEAT, tmp_path, "set -s extended-keys on") as (terminal, _):
        terminal.wait_for(">").send("a").wait_for("> a")
        terminal.send(shift_enter, "b").wait_for("  b").send("\r").wait_for(r"got 'a\nb'")
        terminal.send("\r").wait_for("again?").send("c", shift_enter, "\r").wait_for("then ")
        assert "then 'c'" in terminal.text


def test_a_copy_reaches_the_outer_terminal_with_tmuxs_default_settings(tmp_path):
    with in_tmux(REPEAT, tmp_path) as (terminal, tmux):
        terminal.wait_for(">").send("hi").wait_for("> hi").send(Key("c-x c")).wait_for("Copied")
        terminal.wait_for(lambda: b";aGk=" in terminal.emulator.written)
        assert tmux("show-buffer") == "hi"


LEFT_FOR_THE_SHELL = """
import richinput
richinput.stream(["text"])
input(f"read {input('ready')!r}.")
"""


@pytest.mark.skipif(not shutil.which("screen"), reason="GNU screen is not installed")
def test_no_reply_is_left_for_the_shell_in_gnu_screen(tmp_path):
    tmp_path.chmod(0o700)
    command = ["screen", "-c", os.devnull, sys.executable, "-c", LEFT_FOR_THE_SHELL]
    with TerminalProcess(command, env={"SCREENDIR": str(tmp_path)}) as terminal:
        try:
            assert "read ''." in terminal.wait_for("ready").send("\r").wait_for("'.").text
        finally:
            quit_screen = ["screen", "-X", "quit"]
            subprocess.run(quit_screen, env=os.environ | {"SCREENDIR": str(tmp_path), "STY": ""})
