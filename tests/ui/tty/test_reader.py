import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.testing import Driver, Raw, drive
from richinput.ui.toolkit.input import parser_of
from richinput.ui.tty.assembler import KeyReader

START, END = "\x1b[200~", "\x1b[201~"
HIGH, LOW = "\ud83d", "\ude00"


def test_a_long_paste_never_piles_up_in_the_parser(monkeypatch):
    text, searched = "0123456789" * 3000, []
    with create_pipe_input() as source:
        parser, reader = parser_of(source), KeyReader(source)
        feed = parser.feed

        def counting(data):
            searched.append(len(getattr(parser, "_paste_buffer", "")) + len(data))
            feed(data)

        monkeypatch.setattr(parser, "feed", counting)
        source.send_text(START + text)
        assert reader.read() == []
        source.send_text(END)
        keys = []
        while not keys:
            keys = reader.read()
    assert keys == [KeyPress(Keys.BracketedPaste, text)]
    assert len(text) < sum(searched) < 1.1 * len(text)


@given(st.lists(st.text("ab\x1b[201é", max_size=20), min_size=1, max_size=3), st.integers(1, 30))
def test_pastes_come_whole_and_in_order_however_they_are_cut(texts, size):
    data, keys = "".join(f"{START}{text}{END}x" for text in texts).encode(), []
    with create_pipe_input() as source:
        reader = KeyReader(source)
        for start in range(0, len(data), size):
            source.send_bytes(data[start : start + size])
            keys += reader.read()
    assert [key.data for key in keys] == [part for text in texts for part in (text, "x")]


def test_a_paste_that_outlasts_a_prompt_reaches_the_next_reader_whole():
    with Driver() as driver:
        driver.send(Raw(START + "the first half, "))
        driver.call(driver.app.exit)
        source = driver.app.input.inner
        source.send("and the rest" + END)
        assert [key.data for key in source.read_keys()] == ["the first half, and the rest"]


@pytest.mark.parametrize(
    ("reads", "expected"),
    [
        (["a" + HIGH + LOW], "a😀"),
        ([HIGH, LOW, "b"], "😀b"),
        ([START + HIGH, LOW + END], "😀"),
        ([HIGH, HIGH, "b"], "\ufffd\ufffdb"),
        (["\udcff"], "\udcff"),
    ],
    ids=ascii,
)
def test_the_halves_of_an_emoji_from_a_windows_console_are_joined(reads, expected):
    assert drive([Raw(data) for data in reads]).source == expected
