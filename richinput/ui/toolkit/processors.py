"""Opens up prompt_toolkit's wrappers of processors, and runs one outside a `BufferControl`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout import processors as stock


def unwrapped(processors: Iterable[Any]) -> Iterator[stock.Processor]:
    """Yields the processors that conditional, dynamic and merged ones would run just now."""
    for processor in processors:
        # `isinstance` is slow on abstract classes, and this runs several times for each key.
        kinds = type(processor).__mro__
        if stock.ConditionalProcessor in kinds:
            if processor.filter():
                yield from unwrapped([processor.processor])
        elif stock.DynamicProcessor in kinds:
            yield from unwrapped([processor.get_processor()])
        elif kinds[0] is stock._MergedProcessor:
            yield from unwrapped(processor.processors)
        elif processor is not None:
            yield processor


def processors_of(control: BufferControl) -> Iterator[stock.Processor]:
    """Yields what the control would run just now, its default processors first."""
    if control.include_default_input_processors:
        yield from unwrapped(control.default_input_processors)
    yield from unwrapped(control.input_processors or [])


def line_input(
    control: BufferControl,
    document: Document,
    number: int,
    fragments: StyleAndTextTuples,
    size: tuple[int, int],
) -> stock.TransformationInput:
    """Makes a processor's input for one line. Older releases have no `get_line` argument."""
    given = stock.TransformationInput(control, document, number, lambda at: at, fragments, *size)
    vars(given)["get_line"] = lambda other: [("", document.lines[other])]
    return given
