"""Relies on how an application counts its frames, and on how margins do their work."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import WindowRenderInfo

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
