import asyncio
import threading

import pytest
from prompt_toolkit import Application, PromptSession
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout
from prompt_toolkit.widgets import TextArea
from terminal_process import TerminalProcess

from richinput.testing import Click, Driver, Key, Paste, Raw, Resize, Wait, drive


def plain(script, **options):
    return drive(script, host=PromptSession, message="> ", **options)


def test_keys_edit_the_draft_and_reach_the_screen():
    screen = plain(["abc", Key("left", 2), Key("backspace"), Raw("é".encode())])
    assert (screen.source, screen.caret, screen.submitted) == ("ébc", 1, None)
    assert (screen.rows, screen.cursor) == (["> ébc"], (3, 0))


def test_the_result_and_the_exception_are_kept():
    assert plain(["x", Key("enter")], default="ab", caret=1).submitted == "axb"
    assert isinstance(plain(Key("c-c")).raised, KeyboardInterrupt)


def test_escape_is_a_key_of_its_own():
    assert plain(["abc", Key("escape"), "0x"], vi_mode=True).source == "bc"
    assert plain(["a", Key("escape enter")], multiline=True).submitted == "a"


def test_click_needs_the_mouse_to_be_on():
    assert plain([Paste("abcdef"), Click(4, 0)], mouse_support=True).caret == 2
    assert plain([Paste("abcdef"), Click(4, 0)]).caret == 6


def test_resize_draws_again():
    assert plain(["abcdefg", Resize(6, 5)], multiline=True).rows[-2:] == ["> abcd", "  efg"]


def test_scrollback_keeps_blank_rows():
    screen = drive("\r", host=PromptSession, message="a\n\nb\n", default="c", rows=4)
    assert (screen.scrollback, screen.rows) == (["a"], ["", "b", "c"])


def test_styles_are_those_of_the_last_step():
    screen = drive([], host=PromptSession, message="> ", bottom_toolbar="bar", rows=3)
    assert screen.style(0, 2)["inverse"]
    assert not screen.style(0, 0)["inverse"]


def test_an_application_or_a_coroutine_can_be_the_host():
    def application(**terminal):
        return Application(Layout(TextArea()), full_screen=True, **terminal)

    async def two_questions(**terminal):
        return [await PromptSession().prompt_async(name) for name in ("a? ", "b? ")]

    assert drive("a\rb", host=application).rows == ["a", "b"]
    assert drive("1\r2\r", host=two_questions).submitted == ["1", "2"]


def test_a_step_waits_for_background_work_but_not_for_timeouts():
    async def work(buffer):
        for _ in range(200):
            await asyncio.sleep(0)
        await asyncio.sleep(0.032)
        buffer.insert_text("soon")
        await asyncio.sleep(60)
        buffer.insert_text(" late")

    keys = KeyBindings()
    keys.add("f2")(lambda event: work(event.current_buffer))
    with Driver(host=PromptSession, key_bindings=keys) as driver:
        assert driver.send(Key("f2")).screen().rows == ["soon"]
        assert driver.send(Wait(60)).screen().rows == ["soon late"]


def test_wait_until_sees_another_threads_work():
    with Driver(host=PromptSession) as driver:
        insert = (driver.app.current_buffer.insert_text, "done")
        threading.Timer(0.01, driver.app.loop.call_soon_threadsafe, insert).start()
        assert driver.wait_until(lambda screen: "done" in screen.text).source == "done"


def test_an_error_in_the_host_fails_the_step():
    keys = KeyBindings()
    keys.add("x")(lambda event: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        plain("x", key_bindings=keys)


def test_an_unknown_key_is_named():
    with pytest.raises(ValueError, match="'uo'"):
        plain(Key("uo"))


def test_a_real_pty():
    code = "from prompt_toolkit import prompt; print(repr(prompt('> ')))"
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send("ac", Key("left"), Paste("b"), Key("enter"))
        assert terminal.wait() == 0
        assert terminal.rows == ["> abc", "'abc'"]
