import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.keys import Keys

from richinput.ui.tty.bursts import BurstKey, ShortBurstKey, with_bursts


def kinds(text, mode, continued=False):
    """One letter for each key: a paste, a short burst's, a long one's, or an ordinary key."""
    keys = []
    Vt100Parser(keys.append).feed(text)
    letters = {ShortBurstKey: "s", BurstKey: "l"}
    return "".join(
        "P" if key.key == Keys.BracketedPaste else letters.get(type(key), "k")
        for key in with_bursts(keys, mode, continued)
    )


@pytest.mark.parametrize(
    ("text", "mark", "paste", "edit"),
    [
        ("a", "k", "k", "k"),
        ("**", "ss", "ss", "ss"),
        ("\rb", "ss", "P", "ss"),
        ("ab\r", "sss", "ssk", "sss"),
        ("a\r\nb", "ssss", "sP", "sP"),
        ("one\rand two", "l" * 11, "lllP", "lllP"),
    ],
)
def test_each_mode_treats_a_burst_by_its_length(text, mark, paste, edit):
    assert [kinds(text, mode) for mode in ("mark", "paste", "edit")] == [mark, paste, edit]


def test_the_tail_of_a_long_burst_is_not_short():
    assert [kinds("a\r", mode, continued=True) for mode in ("mark", "edit")] == ["ll", "P"]
