"""A draft outlasts Ctrl+C and, in a `draft_file`, its process."""

import os
import stat
from contextlib import nullcontext

import pytest
from terminal_process import TerminalProcess

from richinput.files import kept_text
from richinput.testing import Driver, Key, Paste

ABORT, UP = Key("c-c"), Key("up")
LOG = "".join(f"12:00:01 INFO worker[{number}] started\n" for number in range(600))


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_text, "DELAY", 0.001)
    return tmp_path / "drafts" / "chat"


def test_up_brings_back_the_draft_with_its_caret_and_marks():
    with Driver() as driver:
        driver.send("sent\r").start()
        before = driver.send("see ", Paste(LOG), " this", Key("left", 2)).screen()
        marks = driver.host._attachment._field.editor.marks
        driver.send(ABORT).start()
        driver.send(ABORT).start()
        assert driver.screen().source == ""
        after = driver.send(UP).screen()
        assert (after.source, after.caret) == (before.source, before.caret)
        assert driver.host._attachment._field.editor.marks == marks != ()
        driver.send("\r").start()
        assert driver.send(UP, Key("c-home"), UP).screen().source == "sent"


@pytest.mark.parametrize("secret", ["password", "suspended"])
@pytest.mark.parametrize("has_file", [True, False])
def test_a_secret_is_never_kept_and_never_gets_the_draft(path, secret, has_file):
    with Driver(draft_file=path if has_file else None) as driver:
        driver.send("draft", ABORT)
        with driver.host.suspended() if secret == "suspended" else nullcontext():
            driver.start(is_password=secret == "password")
            assert driver.send(UP, "hunter2", ABORT).screen().source == "hunter2"
        assert not any(b"hunter2" in file.read_bytes() for file in path.parent.glob("*"))
        driver.start(is_password=False)
        assert driver.send(UP).screen().source == "draft"


@pytest.mark.parametrize("has_file", [True, False])
def test_looking_through_history_does_not_replace_the_draft(path, has_file):
    with Driver(draft_file=path if has_file else None) as driver:
        driver.send("sent\r").start()
        assert driver.send("draft", UP).screen().source == "sent"
        if has_file:
            driver.wait_until(lambda _: path.exists() and path.read_text() == "draft")
        driver.send(ABORT).start()
        assert driver.send(*([] if has_file else [UP])).screen().source == "draft"
        assert driver.send(UP, "\r").screen().submitted == "sent"
        assert not path.exists()


def test_another_terminal_never_gets_the_draft():
    with Driver() as one, Driver() as other:
        one.send("mine", ABORT)
        other.send(ABORT).start()
        assert other.send(UP).screen().source == ""


def test_the_file_follows_the_draft_until_it_is_submitted(path):
    with Driver(draft_file=path) as driver:
        before = driver.send("é ", Paste(LOG), Key("c-home"), "x").screen()
        driver.wait_until(lambda _: path.exists() and path.read_text() == before.source)
        assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}
    with Driver(draft_file=path) as driver:
        after = driver.screen()
        assert (after.source, after.caret, after.rows) == (before.source, 1, before.rows)
        driver.send("\r")
        assert not [*path.parent.iterdir()]


def test_two_prompts_on_one_file_lose_neither_draft(path):
    with Driver(draft_file=path) as one, Driver(draft_file=path) as other:
        one.send("one"), other.send("other")
        with Driver(draft_file=path) as third:
            assert third.send("third\r").screen().submitted == "third"
    with Driver(draft_file=path) as driver:
        first = driver.send("\r").screen().submitted
        driver.start()
        assert {first, driver.send("\r").screen().submitted} == {"one", "other"}
    assert not [*path.parent.iterdir()]


def test_a_default_leaves_the_stored_draft_for_later(path):
    with Driver(draft_file=path) as driver:
        driver.send("kept", ABORT).start("yes")
        assert driver.send("\r").screen().submitted == "yes"
        driver.start()
        assert driver.screen().source == "kept"


@pytest.mark.parametrize(
    "notes", ["", "[", "[]", '{"version": 1, "length": 3, "caret": 9, "marks": [[0]]}']
)
def test_a_plain_file_is_a_draft_whatever_its_notes(path, notes):
    path.parent.mkdir()
    path.write_bytes(b"\xef\xbb\xbfa\r\nb")
    path.with_name(".chat.notes").write_text(notes)
    with Driver(draft_file=path) as driver:
        assert driver.send("!").screen().source == "a\nb!"


def test_a_file_that_is_no_draft_is_left_alone(path):
    path.parent.mkdir()
    path.write_bytes(b"\xff\0")
    with Driver(draft_file=path) as driver:
        assert driver.send("typed\r").screen().submitted == "typed"
    assert path.read_bytes() == b"\xff\0"


def test_a_failed_write_gives_one_notice(path):
    path.parent.write_text("not a folder")
    with Driver(draft_file=path) as driver:
        driver.send("a").wait_until(lambda screen: "Cannot keep the draft" in screen.text)
        assert driver.send("b\r").screen().submitted == "ab"
        driver.start()
        assert "keep" not in driver.send("c", ABORT).screen().text


def test_a_pipe_is_refused_and_blocks_nothing(path):
    path.parent.mkdir()
    os.mkfifo(path)
    with Driver(draft_file=path) as driver:
        driver.send("a").wait_until(lambda screen: "regular" in screen.text)
        assert driver.send("\r").screen().submitted == "a"
    assert [*path.parent.iterdir()] == [path]


def test_a_killed_process_leaves_its_draft(path):
    code = f"import richinput; print(repr(richinput.prompt('> ', draft_file={str(path)!r})))"
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send("half")
        terminal.wait_for(lambda: path.exists() and path.read_text() == "half")
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send(" done\r").wait_for("'half done'")
