from hypothesis import given
from hypothesis import strategies as st

from richinput.text.changes import find_change
from richinput.text.line_index import LineIndex

TEXTS = st.text("ab\n", max_size=12)


@given(TEXTS, TEXTS, st.none() | st.integers(0, 12))
def test_a_change_turns_one_text_into_the_other(old, new, caret):
    start, old_end, new_end = find_change(old, new, caret and min(caret, len(new)))
    assert start <= min(old_end, new_end)
    assert old[:start] + new[start:new_end] + old[old_end:] == new


def test_among_repeats_a_change_is_at_the_caret():
    assert find_change("aaaa", "aaaaa", 2) == (1, 1, 2)
    assert find_change("aaaa", "aaa", 1) == (1, 2, 1)
    assert find_change("a" * 50_000 + "b" * 50_000, "a" * 50_000 + "c" + "b" * 49_999) == (
        50_000,
        50_001,
        50_001,
    )


@given(st.lists(st.tuples(TEXTS, st.integers(0, 12)), min_size=1))
def test_the_line_index_agrees_with_splitting(steps):
    index = LineIndex()
    for text, number in steps:
        index.update(text, find_change(index.text, text))
        lines = text.split("\n")
        number %= len(lines)
        start = sum(len(line) + 1 for line in lines[:number])
        assert (index.count, index.start_of(number)) == (len(lines), start)
        assert index.number_at(len(text) // 2) == text[: len(text) // 2].count("\n")
