"""Keeps the cost of highlighting a selection or a search from growing with a line's length."""

from __future__ import annotations

from copy import copy

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import processors as stock

# These make a tuple of each character in the line, and change nothing but styles.
HIGHLIGHTERS = (
    stock.HighlightSelectionProcessor,
    stock.HighlightSearchProcessor,
    stock.HighlightIncrementalSearchProcessor,
)
# No screen shows more characters than this on either side of the caret.
_REACH = 16384


class NearCaret(stock.Processor):
    """Runs a highlighter on only the part of a very long line that is nearest to the caret."""

    def __init__(self, highlighter: stock.Processor) -> None:
        self._highlighter = highlighter

    def apply_transformation(self, given: stock.TransformationInput) -> stock.Transformation:
        length = sum(len(fragment[1]) for fragment in given.fragments)
        if length <= _REACH:
            return self._highlighter.apply_transformation(given)
        row, column = given.document.cursor_position_row, given.document.cursor_position_col
        nearest = given.source_to_display(column) if row == given.lineno else 0
        nearest = length if row > given.lineno else nearest
        start, end = max(0, nearest - _REACH), min(length, nearest + _REACH)
        part = copy(given)
        part.fragments = _between(given.fragments, start, end)
        part.source_to_display = lambda at: (
            min(max(given.source_to_display(at), start), end) - start
        )
        middle = self._highlighter.apply_transformation(part).fragments
        before, after = _between(given.fragments, 0, start), _between(given.fragments, end, length)
        return stock.Transformation([*before, *middle, *after])


def _between(fragments: StyleAndTextTuples, start: int, end: int) -> StyleAndTextTuples:
    taken: StyleAndTextTuples = []
    offset = 0
    for style, text, *_ in fragments:
        if start < offset + len(text) and offset < end:
            taken.append((style, text[max(0, start - offset) : end - offset]))
        offset += len(text)
    return taken
