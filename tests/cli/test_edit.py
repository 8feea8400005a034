"""`richinput edit` as a process. The editor's keys are in tests/ui/file_editor."""

import base64
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from terminal_process import TerminalProcess

from richinput.cli.git_messages import GitFile
from richinput.testing import Key, Raw


def test_edit_save_and_quit(on_pty):
    note = Path("note.md")
    note.write_bytes("# Café\r\n\r\n- one\r\n".encode("utf-16"))
    with on_pty("edit", "+3", note, stdout=subprocess.PIPE) as terminal:
        terminal.wait_for("UTF-16").send(Key("end"), "\rtwo", Key("c-s")).wait_for("Saved")
        assert terminal.rows[0] == "  Café"
        assert terminal.send(Key("c-q")).wait() == 0
        assert (terminal.text, terminal.is_raw, terminal.process.stdout.read()) == ("", False, b"")
    assert note.read_bytes() == "# Café\r\n\r\n- one\r\n- two\r\n".encode("utf-16")


@pytest.mark.parametrize(
    "ending", [signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM, "c-c", "hang-up"]
)
def test_unsaved_text_is_kept_when_the_editor_is_cut_short(on_pty, home, ending):
    note = Path("note.md")
    note.write_text("old\n")
    with on_pty("edit", note) as terminal:
        terminal.wait_for("note.md").send("saved ", Key("c-s"), "lost? ").wait_for("lost?")
        if ending == "c-c":
            assert terminal.send(Key("c-c")).wait() == 130
        elif ending == "hang-up":
            with open(os.devnull) as nothing:
                os.dup2(nothing.fileno(), terminal.master)
            assert terminal.process.wait(30) == 129
        else:
            terminal.process.send_signal(ending)
            assert terminal.wait() == 128 + ending
            assert not terminal.is_raw
    assert note.read_text() == "saved old\n"
    (kept,) = (home / "state").rglob("*.md")
    assert kept.read_text() == "saved lost? old\n"


def test_text_that_cannot_be_kept_is_printed(on_pty, home):
    (home / "state").write_text("not a folder")
    with on_pty("edit", "new.md") as terminal:
        assert terminal.wait_for("(new)").send("precious", Key("c-c")).wait() == 130
        assert "precious" in terminal.rows
    assert not Path("new.md").exists()


def test_images_resolve_beside_the_document(on_pty):
    Path("notes").mkdir()
    Image.new("RGB", (64, 32), "red").save("notes/a.png")
    Path("notes/a.md").write_text("text\n\n![](a.png)\n")
    with on_pty("edit", "notes/a.md") as terminal:
        assert terminal.wait_for("64×32").send(Key("c-q")).wait() == 0


@pytest.fixture
def git(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    editor = f"echo $$ > editor.pid; exec {shlex.quote(sys.executable)} -m richinput edit"
    monkeypatch.setenv("GIT_EDITOR", editor)

    def git(*words):
        return subprocess.run(["git", *words], capture_output=True, text=True).stdout

    git("init")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.invalid")
    Path("a").write_text("content\n")
    git("add", "a")
    return git


def test_a_real_commit(git):
    with TerminalProcess(["git", "commit", "--verbose"], rows=40) as terminal:
        terminal.wait_for("COMMIT_EDITMSG").send("Abandoned", Key("c-c"))
        assert terminal.wait() != 0
    assert git("log") == ""
    with TerminalProcess(["git", "commit", "--verbose"], rows=40) as terminal:
        terminal.wait_for("Restore").send("Add `a`\r\r- one\rtwo")
        terminal.wait_for("• one")
        assert "  # Changes to be committed:" in terminal.rows
        assert "  --- /dev/null" in terminal.rows
        assert terminal.send(Key("c-q"), "y").wait() == 0
    assert git("log", "--format=%B") == "Add `a`\n\n- one\n- two\n\n"


def test_a_hunk_is_edited_as_plain_text(git):
    Path("a").write_text("content\n * starred\n")
    with TerminalProcess(["git", "add", "--edit"]) as terminal:
        terminal.wait_for("ADD_EDIT").wait_for("starred")
        assert "  + * starred" in terminal.rows
        assert terminal.send(Key("c-q")).wait() == 0


def test_the_comment_marker_is_git_s(git):
    def comment(text, name=".git/MERGE_MSG"):
        return GitFile(Path(name)).comment(text)

    assert (comment(""), comment("", "notes.md")) == ("#", "")
    git("config", "core.commentChar", ";")
    assert comment("") == ";"
    git("config", "core.commentChar", "auto")
    assert comment("# Mine\n\n@ Please enter\n@\n") == "@"


@pytest.mark.parametrize(
    "command", ["-c commit.cleanup=scissors commit -v", "commit -v --cleanup=scissors"]
)
def test_above_only_scissors_a_hash_starts_a_heading(git, command):
    with TerminalProcess(["git", *command.split()], rows=40) as terminal:
        terminal.wait_for("COMMIT_EDITMSG").send("Subject\r\r# Kept\r\rend").wait_for("end")
        assert "Kept" in terminal.text and "# Kept" not in terminal.text
        assert "# Changes to be committed:" in terminal.text


def test_a_repository_named_by_git_dir(git):
    git("config", "core.commentChar", ";")
    Path(".git").rename("store")
    with TerminalProcess(["git", "--git-dir=store", "config", "--edit"]) as terminal:
        terminal.wait_for("F1 help").send(Key("c-c"))
        assert terminal.wait() >= 0  # It was not killed by a signal.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_DIR", "store")
        assert GitFile(Path("store/COMMIT_EDITMSG")).comment("") == ";"


@pytest.mark.parametrize("codec", [None, "ISO-8859-15"])
def test_a_message_is_in_git_s_encoding_whatever_the_diff_holds(git, codec):
    diff = b"\n# ------------------------ >8 ------------------------\n+caf\xe9 \xc3\xa9\xe8\n"
    message = Path(".git/COMMIT_EDITMSG")
    message.write_bytes(diff)
    if codec:
        git("config", "i18n.commitEncoding", codec)
    with TerminalProcess([sys.executable, "-m", "richinput", "edit", message]) as terminal:
        assert terminal.wait_for("F1 help").send("é€", Key("c-q"), "y").wait() == 0
    assert message.read_bytes() == "é€".encode(codec or "utf-8") + diff


def test_a_rebase_list_is_plain_and_never_offered_to_the_next_rebase(git):
    git("commit", "-m", "First")
    git("commit", "--allow-empty", "-m", "Second")
    for _ in range(2):
        with TerminalProcess(["git", "rebase", "-i", "HEAD~"]) as terminal:
            terminal.wait_for("git-rebase-todo").send("- a\r").wait_for("2:1")
            assert (terminal.rows[0], terminal.rows[1][:6]) == ("  - a", "  pick")
            assert "Restore" not in terminal.text
            assert terminal.send(Key("c-c")).wait() == 1


def test_sigterm_while_the_viewer_is_open(on_pty, home):
    Path("a.md").write_text("\n\n$$x^2$$\n")
    with on_pty("edit", "a.md") as terminal:
        modes = terminal.emulator.modes()
        terminal.wait_for("a.md").send("typed", Key("c-x v")).wait_for("zoom").process.terminate()
        assert (terminal.wait(), terminal.is_raw, terminal.emulator.modes()) == (143, False, modes)
        assert "Traceback" not in terminal.text
    assert next((home / "state").rglob("*.md")).read_text().startswith("typed")


@pytest.mark.parametrize("ending", ["c-c", signal.SIGQUIT])
def test_an_aborted_rebase_gives_back_the_autostash(git, ending):
    git("commit", "-m", "First")
    git("commit", "--allow-empty", "-m", "Second")
    Path("a").write_text("work in progress\n")
    with TerminalProcess(["git", "rebase", "-i", "--autostash", "HEAD~"]) as terminal:
        terminal.wait_for("git-rebase-todo").wait_for_prompt()
        if ending == "c-c":
            terminal.send(Key("c-c"))
        else:
            os.kill(int(Path("editor.pid").read_text()), ending)
        assert terminal.wait() == 1
    assert Path("a").read_text() == "work in progress\n"
    assert not Path(".git/rebase-merge").exists()


def test_which_files_are_git_s(monkeypatch):
    monkeypatch.delenv("GIT_EXEC_PATH", raising=False)
    for name in (".git/config", "/store/worktrees/a/COMMIT_EDITMSG", "addp-hunk-edit.diff"):
        assert GitFile(Path(name)).is_awaited
    assert not any(GitFile(Path(name)).is_awaited for name in ("a.md", "a.patch", ".github/a.md"))


@pytest.mark.parametrize("can_keep", [True, False])
def test_a_terminal_that_closes_on_unsaved_text_gives_129(on_pty, home, can_keep):
    if not can_keep:
        (home / "state").write_text("not a folder")
    with on_pty("edit", "a.md", env={"PYTHONUNBUFFERED": ""}) as terminal:
        terminal.wait_for("F1 help").send("typed").wait_for("typed")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal.master)
        assert terminal.process.wait(30) == 129


@pytest.mark.parametrize("words", [["edit", "a.md"], ["write"], ["settings"], ["view", "a.md"]])
def test_a_closed_terminal_ends_a_command_quietly(on_pty, words):
    Path("a.md").write_text("$$x$$\n")
    with on_pty(*words, stderr=subprocess.PIPE) as terminal, open(os.devnull) as nothing:
        terminal.wait_for_prompt()
        os.dup2(nothing.fileno(), terminal.master)
        assert terminal.process.communicate(timeout=30)[1] == b""
        assert terminal.process.returncode == 129


@pytest.mark.parametrize("how", ["c-z", signal.SIGTSTP])
def test_a_suspended_editor_leaves_the_terminal_in_order(how):
    script = f"{shlex.quote(sys.executable)} -m richinput edit a.md; echo stopped; read x; fg"
    with TerminalProcess(["bash", "-mc", script]) as terminal:
        modes = terminal.emulator.modes()
        terminal.wait_for("(new)").send("one").wait_for("one")
        if how == "c-z":
            terminal.send(Key("c-z"))
        else:
            os.kill(os.tcgetpgrp(terminal.master), how)
        terminal.wait_for("stopped")
        assert (terminal.is_raw, terminal.emulator.modes()) == (False, modes)
        terminal.send("\r").wait_for("F1 help").send(" two", Key("c-q"), "y")
        assert terminal.wait() == 0
    assert Path("a.md").read_text() == "one two"


def test_a_link_opens_in_the_browser_and_a_copy_reaches_the_terminal(on_pty):
    Path("a.md").write_text("[page](https://example.invalid/a;b)\n")
    Path("browser").write_text('#!/bin/sh\nprintf %s "$1" > opened\n')
    Path("browser").chmod(0o755)
    with on_pty("edit", "a.md", env={"BROWSER": "./browser"}) as terminal:
        terminal.wait_for("F1 help").send(Key("c-o")).wait_for("Opened")
        terminal.send(Key("right"), Key("s-right", 4), Key("c-c")).wait_for("Copied")
        assert b"\x1b]52;c;" + base64.b64encode(b"page") in terminal.emulator.written
        assert terminal.send(Key("c-q")).wait() == 0
    assert Path("opened").read_text() == "https://example.invalid/a;b"


def test_keys_as_a_slow_link_delivers_them(on_pty):
    Path("a.md").write_text("- a\n\n```\n  x\n```\n")
    with on_pty("edit", "a.md") as terminal:
        terminal.wait_for("F1 help").send(Key("end"), Raw("\rb"), Raw("\x06x\r"), Raw("\x1b["))
        time.sleep(0.15)  # The pause is what is being tested.
        terminal.send(Raw("C"), Raw("\ry"), Key("c-q"), "y")
        assert terminal.wait() == 0
    assert Path("a.md").read_text() == "- a\n- b\n\n```\n  x\n  y\n```\n"


def test_a_screen_reader_gets_the_source(on_pty):
    Path("a.md").write_text("x\n\n| **a** |\n|-|\n\nend\n")
    with on_pty("edit", "a.md", env={"ACCESSIBLE": "1"}) as terminal:
        assert "| **a** |" in terminal.wait_for("end").text
