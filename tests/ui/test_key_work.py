"""What a key in our own prompt is spared. benchmarks/keystroke.py times it."""

import gc

import pytest
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.layout import containers
from prompt_toolkit.validation import Validator

import richinput
from richinput.testing import Driver

DRAFT = "a line\n" * 40


def test_no_row_is_dealt_out_singly_or_given_a_prefix_by_the_window(monkeypatch):
    with Driver(default=DRAFT, bottom_toolbar="bar") as driver:
        called = []
        for name in ("take_using_weights", "to_formatted_text"):
            stock = getattr(containers, name)
            monkeypatch.setattr(
                containers, name, lambda *a, _f=stock, **k: called.append(_f) or _f(*a, **k)
            )
        assert driver.send("x").screen().rows[-2:] == ["x", "bar"]
    assert not called


def test_the_layout_lists_its_input_once():
    with Driver() as driver:
        windows = [*driver.app.layout.find_all_windows()]
        assert windows.count(driver.app.layout.current_window) == 1


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ({}, set()),
        ({"completer": WordCompleter([])}, {"completer"}),
        ({"validator": Validator.from_callable(bool)}, {"validator"}),
    ],
)
def test_a_key_starts_a_task_only_for_what_the_session_has(keywords, expected, monkeypatch):
    with Driver(**keywords) as driver:
        buffer, started = driver.app.current_buffer, set()

        async def note(name):
            started.add(name)

        monkeypatch.setattr(buffer, "_async_completer", lambda: note("completer"))
        monkeypatch.setattr(buffer, "_async_validator", lambda: note("validator"))
        driver.send("x")
    assert started == expected


def test_a_completer_that_is_put_on_the_buffer_completes_while_typing():
    def host(**terminal):
        session = richinput.MarkdownSession(**terminal)
        session.default_buffer.completer = WordCompleter(["matrix", "maximum"])
        return session

    with Driver(host=host) as driver:
        assert "maximum" in driver.send("m", "a").screen().text


def test_earlier_versions_of_a_draft_are_let_go():
    with Driver(default=DRAFT) as driver:
        driver.send(*"twelve more keys")
        gc.collect()
        held = {each.text for each in gc.get_objects() if type(each) is Document}
    assert 1 <= sum(text.startswith(DRAFT + "t") for text in held) <= 3
