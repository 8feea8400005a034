import subprocess
import sys

import pytest
from picture_files import write_image
from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.layout import Layout
from prompt_toolkit.widgets import TextArea
from terminal_process import TerminalProcess

import richinput
from richinput.testing import Driver, Key, Paste


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(write_image(tmp_path / "work" / "near.png").parent)
    write_image(tmp_path / "far away.png")
    return tmp_path / "work"


def test_the_images_outlive_the_prompt_even_if_never_drawn(home):
    dropped = write_image(home / "Shot (1).png")
    (home / "fake.png").write_text("no image")
    text = f"What is '{dropped}', or ![it](near.png)?\n\nfake.png\n\ngone.png\n\n`{home}/near.png`"
    with Driver() as prompt:
        assert prompt.host.submitted_images == ()
        prompt.send(Paste(text), "\r").start()
        assert prompt.host.submitted_images == (str(dropped), str(home / "near.png"))
        assert prompt.send("near.png", Key("c-c")).host.submitted_images == ()


def test_a_file_outside_needs_the_users_consent_or_the_hosts(home):
    far = home.parent / "far away.png"
    with Driver(default=f"see '{far}' now") as prompt:
        assert prompt.send("\r").host.submitted_images == ()
        prompt.start(f"'{far}'\n\n")
        prompt.wait_until(lambda screen: "loads it" in screen.text)
        prompt.send(Key("c-x i")).wait_until(lambda screen: "Read this" in screen.text)
        assert prompt.send("y", "\r").host.submitted_images == (str(far),)
        prompt.start(f"see '{far}' now")
        assert prompt.send("\r").host.submitted_images == ()

        prompt.host.allow_image(far)
        prompt.start(f"'{far}'\n\n")
        prompt.wait_until(lambda screen: "40×40" in screen.text)
        assert prompt.send("\r").host.submitted_images == (str(far),)
        write_image(far, size=(50, 50))
        prompt.start(f"see '{far}' now")
        assert prompt.send("\r").host.submitted_images == ()


def test_the_user_is_told_of_each_image_that_a_host_asked_for_in_vain(home):
    (home / "fake.png").write_text("no image")
    code = "import richinput as r; s = r.MarkdownSession(); s.prompt(); print(s.submitted_images)"
    with TerminalProcess.python(code, columns=200) as terminal:
        draft = f"'{home.parent}/far away.png' and ./fake.png and ./gone.png"
        assert terminal.wait_for_prompt().send(Paste(draft), "\r").wait() == 0
        assert terminal.rows[-3:] == [
            "far away.png was not sent: outside the working directory."
            " Press Ctrl+X i before sending, to allow it.",
            "fake.png was not sent: not a PNG, JPEG, GIF or WebP image.",
            "()",
        ]


def test_a_hosts_own_terminal_is_told_too(home):
    with Driver(default=f"see '{home.parent}/far away.png'") as prompt:
        assert prompt.send("\r").host.submitted_images == ()
        assert "far away.png was not sent" in prompt.screen().text


def test_a_text_area_tells_below_itself_until_the_next_draft(home):
    area = TextArea(accept_handler=lambda _: bool(rich.submitted_images))
    rich = richinput.attach(area)
    with Driver(host=lambda **terminal: Application(Layout(area), **terminal)) as host:
        host.send(Paste("../far\\ away.png")).call(area.buffer.validate_and_handle)
        assert "far away.png was not sent" in host.screen().text
        assert host.send("a").screen().rows == ["a"]


def test_allowing_what_is_no_file_is_an_error():
    with Driver() as prompt, pytest.raises(ValueError, match=r"gone\.png: file not found"):
        prompt.host.allow_image("gone.png")


def test_with_images_off_there_are_none():
    with Driver(default="near.png", config=richinput.Config(images=False)) as prompt:
        assert prompt.send("\r").host.submitted_images == ()


def test_a_host_that_exits_by_itself_has_them_too(home):
    with Driver(host=PromptSession, default="near.png") as prompt:
        rich = prompt.call(richinput.attach, prompt.host)
        prompt.call(prompt.app.exit, "near.png")
        assert rich.submitted_images == (str(home / "near.png"),)


def test_a_text_area_has_them_in_its_accept_handler(home):
    seen = []
    area = TextArea(multiline=False, accept_handler=lambda _: seen.append(rich.submitted_images))
    rich = richinput.attach(area)
    with Driver(host=lambda **terminal: Application(Layout(area), **terminal)) as host:
        host.send("near.png\r", "words\r")
    assert seen == [(str(home / "near.png"),), ()]


def test_a_piped_line_has_them(home):
    code = (
        "import richinput; s = richinput.MarkdownSession(); s.prompt(); print(*s.submitted_images)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=b"a ./near.png\n", capture_output=True
    )
    assert done.stdout.decode().strip() == str(home / "near.png")


def test_a_session_can_be_suspended():
    with Driver(default="**a** b") as prompt:
        with prompt.host.suspended():
            assert prompt.send("c").screen().rows == ["**a** bc"]
        assert prompt.send("d").screen().rows == ["a bcd"]
