"""Finds which of a host's processors act just now, and whether they hide what is typed."""

from __future__ import annotations

from copy import copy

from prompt_toolkit.cache import SimpleCache
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, Filter, vi_insert_multiple_mode
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout import processors as stock

from richinput.ui.toolkit.drawing import line_input, processors_of, unwrapped

_SAMPLE = "q7 (Z"
# These make a tuple of each character in the line, and change nothing but styles.
_HIGHLIGHTERS = (
    stock.HighlightSelectionProcessor,
    stock.HighlightSearchProcessor,
    stock.HighlightIncrementalSearchProcessor,
)
# No screen shows more characters than this on either side of the caret.
_REACH = 16384


def active_processors(control: BufferControl) -> list[stock.Processor]:
    """The control's processors that could change a line just now."""
    return [
        _NearCaret(processor) if type(processor) in _HIGHLIGHTERS else processor
        for processor in processors_of(control)
        if not _is_idle(processor, control)
    ]


def is_password(control: BufferControl) -> Filter:
    """Is true while a processor masks the text. A custom one is tried once, on a sample."""
    # Keeping the processor keeps its id from being used again.
    tried: SimpleCache[int, tuple[object, bool]] = SimpleCache(maxsize=32)

    def masks(processor: stock.Processor) -> bool:
        if stock.PasswordProcessor in type(processor).__mro__:  # This is quicker than `isinstance`.
            return True
        if not is_custom(processor):
            return False
        return tried.get(id(processor), lambda: (processor, _masks_sample(processor, control)))[1]

    return Condition(lambda: any(map(masks, unwrapped(control.input_processors or []))))


def is_custom(styler: object) -> bool:
    """Whether a processor or lexer is the host's own work, and so might do anything."""
    return not type(styler).__module__.startswith(("prompt_toolkit.", "richinput."))


def hides(shown: str, source: str) -> bool:
    """Whether any character of `source`, other than a blank, is missing from `shown`."""
    rest = iter(shown)
    return source not in shown and not all(each in rest for each in "".join(source.split()))


def _masks_sample(processor: stock.Processor, control: BufferControl) -> bool:
    given = line_input(control, Document(_SAMPLE), 0, [("", _SAMPLE)], (80, 1))
    try:
        shown = fragment_list_to_text(processor.apply_transformation(given).fragments)
    except Exception:  # This is no fault: the host's code may rightly count on the real draft.
        return False
    return not set(shown) & set(_SAMPLE.replace(" ", ""))


def _is_idle(processor: stock.Processor, control: BufferControl) -> bool:
    kind, buffer = type(processor), control.buffer
    if kind is stock.HighlightSelectionProcessor:
        return buffer.selection_state is None
    if kind is stock.HighlightSearchProcessor:
        return not control.search_state.text
    if kind is stock.HighlightIncrementalSearchProcessor:
        return not (control.search_buffer and control.search_buffer.text)
    if kind is stock.DisplayMultipleCursors:
        return not vi_insert_multiple_mode()
    if kind is stock.AppendAutoSuggestion:
        return buffer.suggestion is None
    return kind is stock.DummyProcessor


class _NearCaret(stock.Processor):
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
