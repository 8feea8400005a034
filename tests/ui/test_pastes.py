import os
import sys
from threading import Event

import pytest
from PIL import Image, ImageGrab
from prompt_toolkit import PromptSession
from prompt_toolkit.history import InMemoryHistory
from terminal_process import TerminalProcess

from richinput import attach
from richinput.testing import Driver, Key, Paste, Raw

CODE = "# note\n- a = f(*b*);\n    c = d;"
LOG = "".join(f"job {number} done;\n" for number in range(200))
FOLD = "[▸ 200 pasted lines: job 0 done;"


def test_the_submitted_frame_and_history_show_pastes_as_the_field_did():
    with Driver(message="> ") as driver:
        driver.send("**a**", Key("c-j"), Paste(CODE + "\n"), Paste(LOG), "b")
        shown = driver.screen().rows[:6]
        assert shown[:4] == ["> a", *(f"  {line}" for line in CODE.split("\n"))]
        assert FOLD in shown[4]
        assert driver.send(Key("enter")).screen().rows[:6] == shown
        driver.start()
        assert driver.send(Key("up"), Key("c-end")).screen().rows[6:12] == shown


def test_a_tall_submitted_draft_keeps_the_fold_after_a_large_one():
    with Driver(rows=10) as driver:
        driver.send(Paste(LOG * 60), Paste("- a\n" * 20), Key("c-j"), Paste(LOG), Key("enter"))
        screen = driver.screen()
    shown = "\n".join([*screen.scrollback, *screen.rows])
    assert (shown.count("pasted lines"), shown.count("job 199")) == (2, 0)


@pytest.mark.parametrize("choice", "mf")
def test_a_hosts_own_undo_takes_back_one_choice_of_the_menu(choice):
    def attached(**keywords):
        attach(session := PromptSession(multiline=True, **keywords))
        return session

    with Driver(host=attached) as driver:
        driver.send(Paste(CODE + "\n\n"), Key("c-x p"), choice)
        assert driver.screen().rows[0] != "# note"
        assert driver.send(Key("c-_")).screen().rows[:3] == CODE.split("\n")


def test_a_draft_keeps_its_paste_through_a_look_at_the_history():
    with Driver(history=InMemoryHistory(["old"])) as driver:
        driver.send(Paste("# a,b\n1,2"), Key("c-home"), Key("up"))
        assert driver.screen().rows[0] == "old"
        assert driver.send(Key("down"), Key("c-end")).screen().rows[0] == "# a,b"


def test_a_paste_in_history_from_another_process_is_guessed():
    with Driver(history=InMemoryHistory([f"**a**\n\n{CODE}\n\nthanks"])) as driver:
        assert driver.send(Key("up"), Key("c-end")).screen().rows[:5] == [
            "a",
            "",
            *CODE.split("\n"),
        ]


def test_the_transcript_shows_pastes_as_the_field_did():
    code = (
        "import richinput\n"
        "session = richinput.MarkdownSession('> ', erase_when_done=True)\ntext = session.prompt()\n"
        "with richinput.Transcript(session) as transcript: transcript.user(text.strip())\n"
        "print('done')"
    )
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send(Paste("**a**"), Key("c-j"), Key("c-j"), Paste(CODE + "\n"))
        terminal.send(Paste(LOG), Key("c-j"), Paste("*b*"), Key("enter")).wait_for("\ndone")
        rows = [row[2:] for row in terminal.text.split("\n") if row.startswith("▌")]
    assert rows[5].startswith(FOLD)
    assert rows[:5] + rows[6:] == ["a", "", *CODE.split("\n"), "", "b"]


def test_a_paste_with_no_markers_is_verbatim_from_its_first_line():
    code = "import richinput; print('got', ascii(richinput.prompt('> ')))"
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send(Raw("- old *a*\r+ new *a*\r\r")).wait_for("Verbatim")
        assert "> - old *a*\n  + new *a*" in terminal.text


def test_the_clipboards_image_becomes_a_private_file_that_is_allowed(monkeypatch, tmp_path):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.new("RGB", (3, 2), "red"))
    (tmp_path / "a folder").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "a folder"))
    with Driver() as driver:
        driver.send("see", Key("c-v"), "there", Key("enter"))
        [path] = driver.host.submitted_images
        assert driver.screen().submitted == f'see "{path}" there'
    assert Image.open(path).size == (3, 2)
    assert sys.platform == "win32" or os.stat(path).st_mode & 0o077 == 0


def test_a_paste_deletes_the_images_of_more_than_a_week_ago(monkeypatch, tmp_path):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.new("RGB", (3, 2), "red"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (other := tmp_path / "other.png").touch()
    with Driver() as driver:
        old, recent = driver.send(Key("c-v", 2)).screen().source.split()
        for path in (old, other):
            os.utime(path, (0, 0))
        driver.send(Key("c-v"))
    assert [os.path.exists(path) for path in (old, recent, other)] == [False, True, True]


@pytest.mark.parametrize(
    ("outcome", "notice"),
    [
        (None, "no image on the clipboard"),
        (["notes.txt"], "no image on the clipboard"),
        (NotImplementedError(), "No clipboard program"),
        (ChildProcessError("xclip error"), "could not be pasted: xclip error"),
    ],
)
def test_a_notice_says_why_there_is_no_image(monkeypatch, outcome, notice):
    def grab():
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
    with Driver() as driver:
        assert notice in driver.send("a", Key("c-v")).screen().text
        assert driver.host.default_buffer.text == "a"


def test_a_clipboard_that_never_answers_gives_the_keys_back(monkeypatch):
    released = Event()
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: released.wait(20) and None)
    monkeypatch.setattr("richinput.editor.clipboard._PATIENCE_SECONDS", 0.01)
    with Driver() as driver:
        shown = driver.send("a", Key("c-v")).screen().text
        released.set()
    assert "does not answer" in shown


def test_the_structure_keys():
    def chord(mark):
        return Key("c-x"), mark

    with Driver(default="one\n\ntwo") as driver:
        driver.send(*chord("*"), *chord("#"), Key("a-up"), Key("c-up"), Key("tab"), *chord(">"))
        assert driver.host.default_buffer.text == "one\n\n> ## **two**"
        driver.send(Key("a-up"), Key("c-down"), *chord("`"))
        assert driver.host.default_buffer.text == "> ## **two**\n\n`one`"
