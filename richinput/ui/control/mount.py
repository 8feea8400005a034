"""Puts our control into a window, and takes it out again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import AnyFormattedText, StyleAndTextTuples
from prompt_toolkit.layout import UIContent, Window, WindowRenderInfo
from prompt_toolkit.layout.controls import GetLinePrefixCallable
from prompt_toolkit.layout.margins import Margin

from richinput.ui.control.projected import ProjectedControl
from richinput.ui.field.state import Field
from richinput.ui.toolkit.drawing import ChangedRenderInfo


class Mount:
    """Changes a window's attributes so that it shows a field, and remembers what they were."""

    def __init__(self, window: Window, field: Field) -> None:
        self.window = window
        self.control = control = ProjectedControl(window, field)
        prefix = window.get_line_prefix
        self._ours: dict[str, Any] = {
            "content": control,
            "get_line_prefix": prefix and _NativePrefix(prefix, control),
            "wrap_lines": Condition(control.projects_this_frame) | window.wrap_lines,
            "left_margins": [_SourceMargin(margin, control) for margin in window.left_margins],
            "right_margins": [_SourceMargin(margin, control) for margin in window.right_margins],
        }
        self._theirs = {name: getattr(window, name) for name in self._ours}
        vars(window).update(self._ours)

    def remove(self) -> None:
        """Restores the window, apart from any attribute that the host has replaced since."""
        for name, ours in self._ours.items():
            if getattr(self.window, name) is ours:
                setattr(self.window, name, self._theirs[name])
                if isinstance(ours, list):  # Margins may have been added to it.
                    self._theirs[name][:] = [getattr(each, "original", each) for each in ours]
        native = vars(self.control.native)
        native.update({name: value for name, value in vars(self.control).items() if name in native})
        self.control.painter.remove()
        self.control.field.close()


class _NativePrefix:
    """Counts as no prefix beside our rows, which include their own."""

    def __init__(self, stock: GetLinePrefixCallable, control: ProjectedControl) -> None:
        self._stock, self._control = stock, control

    def __bool__(self) -> bool:
        return self._control.frame is None

    def __call__(self, line: int, wrap_count: int) -> AnyFormattedText:
        return self._stock(line, wrap_count) if self else []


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
            index = frame.projection.draft.lines
            places = [frame.line_of(row) for row in range(min(height, frame.height))]
            shown = [place[0] for place in places if place]
            caret = Point(0, index.number_at(frame.view.caret))
            piece, number = frame.view.rows[-1]
            last_line = index.number_at(piece.end) if number == len(piece.rows) - 1 else shown[-1]
            info = ChangedRenderInfo(
                window_render_info,
                ui_content=UIContent(line_count=index.count, cursor_position=caret),
                displayed_lines=[place and place[0] for place in places],
                vertical_scroll=shown[0],
                # A scrollbar takes the share on screen to be the displayed rows over this.
                content_height=index.count - (last_line - shown[0] + 1) + len(places),
            )
        return self.original.create_margin(info, width, height)
