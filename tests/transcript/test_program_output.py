import pytest
from hypothesis import given
from hypothesis import strategies as st

from richinput.transcript.program_output import ProgramOutput, read_lines


def runs(lines):
    return [[(span.text, span.role) for span in line] for line in lines]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "\x1b[1;31ma\nb\x1b[22mc\x1b[md",
            [[("a", "strong fg:1")], [("b", "strong fg:1"), ("c", "fg:1"), ("d", "")]],
        ),
        ("\x1b[38;5;200;48;2;1;2;3;4ma", [[("a", "underline fg:200 bg:#010203")]]),
        ("\x1b[38:2::1:2:3ma\x1b[39;104mb", [[("a", "fg:#010203"), ("b", "bg:12")]]),
        ("\x1b[38;5;999ma\x1b[38;2mb\x1b[58;5;1mc", [[("abc", "")]]),
        ("\x1b[01;31m\x1b[Ka\x1b(B\x1b[m\x1b[K", [[("a", "strong fg:1")]]),
        ("downloading 10%\rdone\r\nnext\r", [[("done", "")], [("next", "")]]),
        ("\x1b[2J\x1b]0;t\x07\x08\x1b[3", [[("\x1b[2J\x1b]0;t\x07\x08\x1b[3", "")]]),
    ],
)
def test_colours_and_carriage_returns_act_and_nothing_else_does(text, expected):
    assert runs(read_lines(text)) == expected


PIECES = ["a", "\n", "\r", "\x1b", "[", "31", ";", "38;5;", "m", "K", "(B", "\x1b[1m", ":"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_fuzz_output_reads_the_same_a_character_at_a_time(text):
    output = ProgramOutput()
    for character in text:
        output.write(character)
    output.finish()
    assert output.take(output.count) == read_lines(text)
