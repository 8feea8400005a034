import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from richinput.lines.edits import smallest_edit
from richinput.lines.model import Line, Span


def lines(text):
    return [Line((Span(part),)) for part in text.split("\n")]


def cells(lines):
    """Each line is a mark with its layout, then its characters with their roles."""
    found = []
    for line in lines:
        found.append(line.wrap)
        found += [(c, span.role) for span in line.prefix + line.spans for c in span.text]
    return found


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("ab", "abc", ("extend", 0, 2, "c")),
        ("ab", "ab\ncd", ("extend", 0, 2, "\ncd")),
        ("ab\ncd", "ab\ncx", ("replace-suffix", 1, 1, "x")),
        ("ab\ncd", "abc\ncd", ("replace-suffix", 0, 2, "c\ncd")),
        ("ab\ncd", "ab", ("replace-suffix", 0, 2, "")),
        ("ab", "xb", ("update", 0, 0, "xb")),
    ],
)
def test_names_the_edit(old, new, expected):
    edit = smallest_edit(lines(old), lines(new))
    added = "\n".join("".join(span.text for span in line.spans) for line in edit.added())
    assert (edit.kind, edit.line, edit.column, added) == expected


def test_offsets_and_cuts_between_spans_are_no_change():
    assert smallest_edit([Line((Span("ab", "", 3),))], [Line((Span("a"), Span("b")))]) is None


def test_a_line_whose_layout_changes_is_replaced_whole():
    old = lines("a\nbc")
    edit = smallest_edit(old, [old[0], old[1]._replace(continuation=(Span("  "),))])
    assert (edit.kind, edit.line, edit.column) == ("replace-suffix", 0, 1)


spans = st.lists(st.builds(Span, st.text("ab", max_size=2), st.sampled_from(["", "x"])), max_size=2)
some_lines = st.lists(
    st.builds(
        Line, spans.map(tuple), spans.map(tuple), st.just(()), st.sampled_from(["word", "char"])
    ),
    max_size=3,
)


@settings(max_examples=200)
@given(some_lines, some_lines, some_lines)
def test_the_edit_gives_the_new_lines_and_keeps_all_that_it_can(shared, old_end, new_end):
    old, new = shared + old_end, shared + new_end
    edit = smallest_edit(old, new)
    before, after = cells(old), cells(new)
    if edit is None:
        assert before == after
        return
    kept = 0 if edit.kind == "update" else len(cells(old[: edit.line])) + 1 + edit.column
    assert before[:kept] + cells(edit.added())[bool(kept) :] == after
    assert (edit.kind == "extend") == (0 < kept == len(before))
    assert before[: max(kept, 1) + 1] != after[: max(kept, 1) + 1]
