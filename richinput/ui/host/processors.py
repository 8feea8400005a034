"""Which of a host's processors act just now, and whether they hide what is typed."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TypeGuard, TypeVar

from prompt_toolkit.cache import SimpleCache
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, Filter, vi_insert_multiple_mode
from prompt_toolkit.formatted_text import fragment_list_to_text
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout import processors as stock

Kind = TypeVar("Kind")

_MERGED = type(stock.merge_processors([stock.DummyProcessor(), stock.DummyProcessor()]))
_SAMPLE = "q7 (Z"


def active_processors(control: BufferControl) -> list[stock.Processor]:
    """The control's processors that could change a line just now."""
    processors = control.input_processors or []
    if control.include_default_input_processors:
        processors = control.default_input_processors + processors
    return [processor for processor in _unwrapped(processors) if not _is_idle(processor, control)]


def is_password(control: BufferControl) -> Filter:
    """True while a processor masks the text. One of the host's own making is tried once."""
    # Keeping the processor keeps its id from being used again.
    tried: SimpleCache[int, tuple[object, bool]] = SimpleCache(maxsize=32)

    def trial(processor: stock.Processor) -> tuple[object, bool]:
        return processor, _masks_sample(processor, control)

    def masks(processor: stock.Processor) -> bool:
        if _is_a(processor, stock.PasswordProcessor):
            return True
        return is_custom(processor) and tried.get(id(processor), partial(trial, processor))[1]

    return Condition(lambda: any(map(masks, _unwrapped(control.input_processors or []))))


def is_custom(styler: object) -> bool:
    """Whether a processor or lexer is the host's own work, and so might do anything."""
    return not type(styler).__module__.startswith(("prompt_toolkit.", "richinput."))


def hides(shown: str, source: str) -> bool:
    """Whether `shown` lacks any of `source`, blanks aside."""
    rest = iter(shown)
    return source not in shown and not all(each in rest for each in "".join(source.split()))


def _masks_sample(processor: stock.Processor, control: BufferControl) -> bool:
    given = stock.TransformationInput(
        control, Document(_SAMPLE), 0, lambda index: index, [("", _SAMPLE)], 80, 1
    )
    try:
        shown = fragment_list_to_text(processor.apply_transformation(given).fragments)
    except Exception:  # It may count on the real draft.
        return False
    return not set(shown) & set(_SAMPLE.replace(" ", ""))


def _is_a(value: object, kind: type[Kind]) -> TypeGuard[Kind]:
    """`isinstance` is slow on abstract classes, and this is asked often for each key."""
    return kind in type(value).__mro__


def _unwrapped(processors: Iterable[stock.Processor]) -> list[stock.Processor]:
    found = []
    pending: list[stock.Processor | None] = list(processors)
    pending.reverse()
    while pending:
        processor = pending.pop()
        if _is_a(processor, stock.ConditionalProcessor):
            if processor.filter():
                pending.append(processor.processor)
        elif _is_a(processor, stock.DynamicProcessor):
            pending.append(processor.get_processor())
        elif type(processor) is _MERGED:
            pending += reversed(vars(processor)["processors"])
        elif processor is not None:
            found.append(processor)
    return found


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
