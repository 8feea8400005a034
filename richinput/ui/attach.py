"""`attach`: the preview for a PromptSession or TextArea that the host made."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition, FilterOrBool, to_filter
from prompt_toolkit.layout import Window
from prompt_toolkit.widgets import TextArea

from richinput.config.options import Config
from richinput.ui.assistance import newline
from richinput.ui.field import Field
from richinput.ui.mount import Mount


class Attachment:
    def __init__(
        self,
        host: PromptSession[Any] | TextArea,
        config: Config | None,
        enabled: FilterOrBool,
        *,
        is_ours: bool = False,
    ) -> None:
        self._host = host
        self._suspensions = 0
        is_on = to_filter(enabled) & Condition(lambda: not self._suspensions)
        if isinstance(host, TextArea):
            self._field = Field(host.buffer, config, is_on, own_undo=is_ours)
            self._mount = Mount(host.window, self._field)
            host.control = self._mount.control
        else:
            self._field = Field(host.default_buffer, config, is_on, own_undo=is_ours)
            self._mount = Mount(
                _input_window(host), self._field, is_prompt=True, is_own_prompt=is_ours
            )

    def newline(self) -> None:
        """Break the line, continuing its list or quote. For a host's own newline binding."""
        newline(self._field)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Plain input, as for a yes/no question."""
        self._suspensions += 1
        try:
            yield
        finally:
            self._suspensions -= 1

    def detach(self) -> None:
        self._mount.remove()
        if isinstance(self._host, TextArea) and self._host.control is self._mount.control:
            self._host.control = self._mount.control.native


def attach(
    host: PromptSession[Any] | TextArea,
    *,
    config: Config | None = None,
    enabled: FilterOrBool = True,
) -> Attachment:
    """Give `host` a live preview and typing assistance."""
    return Attachment(host, config, enabled)


def _input_window(session: PromptSession[Any]) -> Window:
    windows = session.layout.find_all_windows()
    return next(w for w in windows if getattr(w.content, "buffer", None) is session.default_buffer)
