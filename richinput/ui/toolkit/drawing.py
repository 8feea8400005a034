"""Relies on how an application counts its frames, and how it runs margins and processors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

from prompt_toolkit.application import get_app
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, WindowRenderInfo
from prompt_toolkit.layout import processors as stock

T = TypeVar("T")


class OncePerFrame(Generic[T]):
    """Keeps a value while one frame is drawn, since a layout asks a control several times."""

    _state: object = None
    _value: T

    def get(self, make: Callable[[], T], *depends_on: object) -> T:
        """Calls `make` only if a new frame has begun or `depends_on` has changed."""
        app = get_app()
        state = (app, app.render_counter, app.is_done, depends_on)
        if state != self._state:
            self._value, self._state = make(), state
        return self._value


class ChangedRenderInfo(SimpleNamespace):
    """Stands in for a `WindowRenderInfo` before a margin, with some of its attributes changed."""

    def __init__(self, info: WindowRenderInfo, **changed: Any) -> None:
        super().__init__(_info=info, **changed)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._info, name)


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
