import contextvars

from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.testing import Driver
from richinput.ui.toolkit.input import (
    deliver_keys,
    has_binding,
    parser_of,
    report_resize,
    return_unfinished_paste,
    sequence_for,
    take_unfinished_paste,
    withdraw_key,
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


def test_delivered_keys_are_handled_when_the_applications_context_is_empty():
    with Driver(host=PromptSession) as driver:
        driver.app.context = contextvars.Context()
        seen = []
        driver.app.key_processor.process_keys = lambda: seen.append(True)
        driver.call(deliver_keys, driver.app, [KeyPress("a")])
        assert seen


def test_a_reported_resize_draws_again():
    with Driver(host=PromptSession, default="abc") as driver:
        driver._emulator.feed(b"\x1b[2J")
        driver.call(report_resize, driver.app)
        assert driver.screen().rows == ["abc"]


def test_a_withdrawn_key_is_no_longer_the_start_of_a_binding():
    with Driver(host=PromptSession, default="one two") as driver:
        escape = KeyPress(Keys.Escape, "\x1b")
        driver.call(deliver_keys, driver.app, [escape])
        withdraw_key(driver.app, escape)
        assert driver.send("b").screen().source == "one twob"


def test_stock_bindings_are_found_but_not_the_one_for_any_key():
    with Driver(host=PromptSession) as driver:
        found = [driver.call(has_binding, driver.app, (Keys.Escape, key)) for key in "bz"]
        assert found == [True, False]


def test_an_unfinished_paste_can_be_taken_from_the_parser_and_returned():
    with create_pipe_input() as source:
        parser = parser_of(source)
        assert take_unfinished_paste(parser) == ""
        source.send_text("\x1b[200~some text\x1b[20")
        assert source.read_keys() == []
        assert take_unfinished_paste(parser) == "some te"
        return_unfinished_paste(parser, "more te")
        source.send_text("1~")
        assert source.read_keys() == [KeyPress(Keys.BracketedPaste, "more text")]
