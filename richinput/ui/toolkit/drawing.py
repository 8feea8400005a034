"""Relies on how an application counts its frames, and on how splits and margins do their work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Dimension, HSplit, Layout, WindowRenderInfo
from prompt_toolkit.layout.screen import WritePosition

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


def speed_up_splits(layout: Layout) -> None:
    """Spares a layout's splits dealing out rows one by one, to their empty paddings too."""
    for container in layout.walk():
        if isinstance(container, HSplit) and container.padding == 0:
            container.padding = Dimension(max=0, weight=0)
            vars(container)["_divide_heights"] = partial(_divide_heights, container)


def _divide_heights(split: HSplit, position: WritePosition) -> list[int] | None:
    """Gives the stock result at once, unless several children compete for the same rows."""
    width, height = position.width, position.height
    wanted = [child.preferred_height(width, height) for child in split._all_children]
    sizes = [each.min for each in wanted]
    stages = [[each.preferred for each in wanted], [each.max for each in wanted]]
    for goals in stages[: 1 if get_app().is_done else 2]:
        spare = height - sum(sizes)
        short = [index for index, goal in enumerate(goals) if sizes[index] < goal]
        if sum(goals) <= height:
            sizes = goals
        elif spare == 0:
            break
        elif spare > 0 and len(short) == 1:
            sizes[short[0]] += spare
        else:
            return HSplit._divide_heights(split, position)
    return sizes
