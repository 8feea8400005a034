"""Puts a projection into a window, and takes it out again."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import AnyFormattedText, StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, UIContent, Window, WindowAlign, WindowRenderInfo
from prompt_toolkit.layout.dimension import to_dimension
from prompt_toolkit.layout.margins import Margin
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition

from richinput.ui.control.projected import ProjectedControl
from richinput.ui.field.state import Field
from richinput.ui.paint.cells import Canvas


class Mount:
    def __init__(self, window: Window, field: Field) -> None:
        assert isinstance(window.content, BufferControl)
        self.window, self.field = window, field
        self.control = control = ProjectedControl(window.content, field)
        control.get_line_prefix = window.get_line_prefix
        control.is_one_row = lambda: to_dimension(window.height).max == 1
        self._ours: dict[str, Any] = {
            "content": control,
            "get_line_prefix": window.get_line_prefix and self._native_prefix,
            "wrap_lines": Condition(control.projects_this_frame) | window.wrap_lines,
            "left_margins": [_SourceMargin(margin, control) for margin in window.left_margins],
            "right_margins": [_SourceMargin(margin, control) for margin in window.right_margins],
        }
        self._theirs = {name: getattr(window, name) for name in self._ours}
        self._write = window.write_to_screen
        vars(window).update(self._ours)
        vars(window).setdefault("write_to_screen", self._write_with_canvas)

    def remove(self) -> None:
        """Whatever someone else has put in since stays."""
        for name, ours in self._ours.items():
            if getattr(self.window, name) is ours:
                setattr(self.window, name, self._theirs[name])
                if isinstance(ours, list):  # Margins may have been added to it.
                    self._theirs[name][:] = [getattr(each, "original", each) for each in ours]
        native = vars(self.control.native)
        native.update({name: value for name, value in vars(self.control).items() if name in native})
        if self.window.write_to_screen == self._write_with_canvas:
            del vars(self.window)["write_to_screen"]
        self.field.close()

    def _write_with_canvas(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *rest: Any,
        **named: Any,
    ) -> None:
        """Only the mouse, a left margin or alignment need the window to place each character."""
        window = self.window
        if (
            not (get_app().mouse_support() or window.left_margins)
            and window.align == WindowAlign.LEFT
        ):
            self.control.canvas = Canvas(screen, write_position.xpos, write_position.ypos)
            mouse_handlers = _NoMouse()
        try:
            self._write(screen, mouse_handlers, write_position, *rest, **named)
        finally:
            self.control.canvas = None

    def _native_prefix(self, line: int, wrap_count: int) -> AnyFormattedText:
        """Projected rows carry their own prefixes."""
        prefix: AnyFormattedText = []
        if self.control.frame is None:
            prefix = self._theirs["get_line_prefix"](line, wrap_count)
        return prefix


class _NoMouse(MouseHandlers):
    def set_mouse_handler_for_range(self, *arguments: Any, **keywords: Any) -> None:
        """Spares filling a table, cell by cell, that nothing will read."""


class _SourceMargin(Margin):
    """Lets a margin go on counting source lines."""

    def __init__(self, margin: Margin, control: ProjectedControl) -> None:
        self.original, self._control = margin, control

    def get_width(self, get_ui_content: Callable[[], UIContent]) -> int:
        return self.original.get_width(get_ui_content)

    def create_margin(
        self, window_render_info: WindowRenderInfo, width: int, height: int
    ) -> StyleAndTextTuples:
        info: Any = window_render_info
        if frame := self._control.frame:
            index = frame.scene.projection.draft.lines
            places = [frame.line_of(row) for row in range(min(height, len(frame.rows)))]
            shown = [place[0] for place in places if place]
            caret = Point(0, index.number_at(frame.scene.caret))
            last = frame.view.rows[-1].piece
            last_line = (
                index.number_at(last.end)
                if frame.view.rows[-1].number == len(last.rows) - 1
                else shown[-1]
            )
            info = _SourceInfo(
                window_render_info,
                ui_content=UIContent(line_count=index.count, cursor_position=caret),
                displayed_lines=[place and place[0] for place in places],
                vertical_scroll=shown[0],
                # A scrollbar takes the share on screen to be the displayed rows over this.
                content_height=index.count - (last_line - shown[0] + 1) + len(places),
            )
        return self.original.create_margin(info, width, height)


class _SourceInfo(SimpleNamespace):
    def __init__(self, info: WindowRenderInfo, **changed: Any) -> None:
        super().__init__(_info=info, **changed)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._info, name)
