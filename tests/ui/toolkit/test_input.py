from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.testing import Driver
from richinput.ui.toolkit.input import (
    deliver_keys,
    report_resize,
    sequence_for,
)


def test_a_key_has_the_sequence_that_a_terminal_sends():
    assert [sequence_for(key) for key in (Keys.Up, Keys.Enter, Keys.Any)] == ["\x1b[A", "\r", ""]


def test_delivered_keys_reach_the_running_prompt_or_else_the_next():
    with Driver(host=PromptSession) as driver:
        driver.call(deliver_keys, driver.app, [KeyPress("a")])
        assert driver.send("\r").screen().submitted == "a"
        deliver_keys(driver.app, [KeyPress(Keys.CPRResponse, "\x1b[2;1R"), KeyPress("b")])
        driver.start()
        assert driver.screen().source == "b"


def test_a_reported_resize_draws_again():
    with Driver(host=PromptSession, default="abc") as driver:
        driver._emulator.feed(b"\x1b[2J")
        driver.call(report_resize, driver.app)
        assert driver.screen().rows == ["abc"]
