import subprocess
import sys

import pytest
from picture_files import write_image
from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.layout import Layout
from prompt_toolkit.widgets import TextArea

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
