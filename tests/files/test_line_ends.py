import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from richinput.editor.history import EditHistory
from richinput.files import line_ends
from richinput.files.line_ends import LineEnds
from richinput.text.changes import find_change


def following(raw):
    ends = LineEnds(raw)
    history = EditHistory(ends.text)
    history.follower = ends.edit

    def replace(start, end, inserted):
        text = history.text[:start] + inserted + history.text[end:]
        history.end_word()
        caret = start + len(inserted)
        if text != history.text:
            history.record(text, find_change(history.text, text, caret), (start, caret))

    return ends, history, replace


@pytest.mark.parametrize(
    ("raw", "edit", "saved"),
    [
        ("a\r\na\na\n", (0, 2, ""), "a\na\n"),
        ("a\r\na\na\n", (1, 3, ""), "a\r\na\n"),
        ("a\r\nb\nc\n", (1, 1, "\n"), "a\r\n\nb\nc\n"),
        ("a\r\nb\nc\n", (0, 0, "\n"), "\na\r\nb\nc\n"),
        ("ab\r\nc\nd\n", (1, 1, "\n"), "a\nb\r\nc\nd\n"),
        ("a\r\n\nc\n", (1, 2, ""), "a\r\nc\n"),
        ("a\r\nb\nc\n", (1, 2, ""), "ab\nc\n"),
        ("- a\r\n- b\n- c\n", (0, 7, "- b\n- a"), "- b\n- a\r\n- c\n"),
        ("x\r\n\nx\n\r\nx\n", (0, 7, "y\n\ny\n\ny"), "y\r\n\ny\n\r\ny\n"),
        ("a\n\r\nb\rc\n", (0, 6, "A\nnew\n\nb\nC"), "A\nnew\n\r\nb\rC\n"),
        ("\0\r\n\r\0\nb\n", (0, 0, "x"), "x\0\r\n\r\0\nb\n"),
    ],
)
def test_each_line_keeps_its_end(raw, edit, saved):
    ends, _, replace = following(raw)
    replace(*edit)
    assert ends.restored() == saved


EDITS = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 6), st.text("ab\n", max_size=5)))


@given(st.text("ab\r\n", min_size=6), EDITS)
def test_undo_and_redo_bring_back_every_byte(raw, edits):
    ends, history, replace = following(raw)
    states = [raw]
    for start, length, inserted in edits:
        before, start = history.text, min(start, len(history.text))
        replace(start, start + length, inserted)
        assert LineEnds(ends.restored()).text == history.text
        states += [ends.restored()] * (history.text != before)
    for state in reversed(states[:-1]):
        history.undo()
        assert ends.restored() == state
    for state in states[1:]:
        history.redo()
        assert ends.restored() == state


@given(st.lists(st.sampled_from(["a\n", "a\r\n", "b\n", "b\r\n"]), min_size=1), st.data())
def test_deleting_lines_leaves_the_others_bytes(lines, data):
    ends, _, replace = following("".join(lines))
    while len(lines) > 1:
        number = data.draw(st.integers(0, len(lines) - 1))
        replace(2 * number, 2 * number + 2, "")
        del lines[number]
        assert ends.restored() == "".join(lines)


def test_only_the_edited_lines_are_compared(monkeypatch):
    compared, origins = [], line_ends._origins
    monkeypatch.setattr(line_ends, "_origins", lambda *a: compared.extend(a[0]) or origins(*a))
    raw = "a\r\na\nb\n" * 20_000
    ends, history, replace = following(raw)
    replace(0, 0, "first\n")
    replace(len(history.text), len(history.text), "last\n")
    assert (ends.restored(), compared) == (f"first\n{raw}last\n", ["a", ""])


def test_a_huge_edit_keeps_ends_by_position(monkeypatch):
    monkeypatch.setattr(line_ends, "_MOST_COMPARED_LINES", 4)
    raw = "a\r\na\na\r" * 3
    ends, history, replace = following(raw)
    replace(0, len(history.text), history.text.replace("a", "bb"))
    assert ends.restored() == re.sub("a", "bb", raw)


def test_the_name_follows_the_edits():
    ends, _, replace = following("a\r\nb\nc\n")
    assert ends.name == "LF+CRLF"
    replace(0, 2, "")
    assert ends.name == "LF"
