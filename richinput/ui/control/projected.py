"""The BufferControl that shows a projection. It hands its window only the rows on screen."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from prompt_toolkit.application import get_app
from prompt_toolkit.cache import SimpleCache
from prompt_toolkit.data_structures import Point
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import DynamicKeyBindings, KeyBindingsBase, merge_key_bindings
from prompt_toolkit.layout import BufferControl, UIContent, Window
from prompt_toolkit.layout.controls import GetLinePrefixCallable
from prompt_toolkit.layout.dimension import to_dimension
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.search import SearchState

from richinput.editor import Surface
from richinput.editor.frames import Frame
from richinput.editor.pieces import Cell
from richinput.text.patterns import lazy_module
from richinput.ui.control.frames import FrameInputs, Gutter
from richinput.ui.field.addons import warm_up
from richinput.ui.field.state import Field, HostKind
from richinput.ui.host.processors import is_password
from richinput.ui.host.styling import HostStyling, LexedCache
from richinput.ui.toolkit.drawing import OncePerFrame
from richinput.ui.toolkit.painting import RowPainter, column_at_index, index_at_column
from richinput.ui.tty.link import TerminalLink

if TYPE_CHECKING:
    from richinput.ui.control import last_frame
else:  # The first frame does without it.
    last_frame = lazy_module("richinput.ui.control.last_frame")

WHEEL_ROWS = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class _Rows(UIContent):
    def get_height_for_line(self, *arguments: Any, **keywords: Any) -> int:
        return 1


class ProjectedControl(BufferControl):
    """Stands in for a window's `native` control, and shares its settings.

    While the field is not enabled, it acts as a stock control and `frame` is None.
    """

    def __init__(self, window: Window, field: Field) -> None:
        assert isinstance(window.content, BufferControl)
        self.native, self.field = window.content, field
        self.frame: Frame | None = None
        self.painter = RowPainter(window)
        field.enabled &= ~is_password(self)
        self._window, self._line_prefix = window, window.get_line_prefix
        self._lexed: LexedCache = SimpleCache(maxsize=128)
        self._frame_inputs: OncePerFrame[FrameInputs] = OncePerFrame()
        self._is_enabled: OncePerFrame[bool] = OncePerFrame()
        self._composed: tuple[int, Frame | None] = (0, None)
        self._width = 80
        # The rows that were last drawn, and how far from the left their text starts.
        self._drawn: tuple[list[StyleAndTextTuples], int] = [], 0
        field.project = lambda: self._inputs(self._width).projection

    def __getattr__(self, name: str) -> Any:
        return getattr(self.native, name)

    def __eq__(self, other: object) -> bool:
        """It equals the native control, so that a host's `has_focus(its_control)` stays true."""
        return other is self or other is self.native

    def __hash__(self) -> int:
        return hash(self.native)

    def get_key_bindings(self) -> KeyBindingsBase:
        return self._bindings

    @cached_property
    def _bindings(self) -> KeyBindingsBase:
        """The keys are loaded when first asked for, which is after the first frame."""
        from richinput.ui.keys.bindings import field_bindings

        hosts = DynamicKeyBindings(
            lambda: self.native.get_key_bindings() or vars(self).get("key_bindings")
        )
        return merge_key_bindings([field_bindings(self.field), hosts])

    def preferred_height(
        self,
        width: int,
        max_available_height: int,
        wrap_lines: bool,
        get_line_prefix: GetLinePrefixCallable | None,
    ) -> int | None:
        if not self.projects_this_frame():
            self.frame = None
            return super().preferred_height(
                width, max_available_height, wrap_lines, get_line_prefix
            )
        return self._compose(self._inputs(width), max(1, max_available_height)).height

    def create_content(self, width: int, height: int, preview_search: bool = False) -> UIContent:
        if preview_search or not self.projects_this_frame():
            self.frame = None
            return super().create_content(width, height, preview_search)
        self.buffer.load_history_if_not_yet_loaded()
        if width < 1 or height < 1:  # A margin is asking how many lines there are.
            return UIContent(line_count=self.field.sync().lines.count)

        renderer = get_app().renderer
        if self.frame and width != self._width and renderer.last_rendered_screen is None:
            # A terminal that joins rows as it widens leaves the cursor in mid-row.
            renderer.output.write_raw("\r")
        self._width = width
        inputs = self._inputs(width)
        frame = self.frame = self._compose(inputs, height)
        self.field.editor.viewport.show(frame.view)
        self.field.parse_in_background()
        warm_up(self.buffer.text, self.buffer.cursor_position)
        rows = [inputs.fragments(frame, row) for row in range(frame.height)]
        self._drawn = rows, inputs.gutter.width
        if self._is_last_frame():
            self.field.editor.panels.close()
            last_frame.erase_live_frame(get_app())
            last_frame.print_rest_after(get_app(), inputs, frame)

        def point(cell: Cell | None) -> Point | None:
            if (cell := frame.cell_of(cell)) is None:
                return None
            column = cell.column + inputs.gutter.width
            return Point(index_at_column(rows[cell.row], column), cell.row)

        position = self._menu_position()
        menu = None if position is None else point(frame.view.cell_of(position))
        cursor = point(frame.view.cursor)
        # The window finds the cursor and the menu only in rows that it paints.
        its_rows = {place.y for place in (cursor, menu) if place}

        def get_line(row: int) -> StyleAndTextTuples:
            is_painted = row not in its_rows and self.painter.paint(row, rows[row], width)
            return [] if is_painted else rows[row]

        return _Rows(get_line, len(rows), cursor, menu)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        frame, field, layout = self.frame, self.field, get_app().layout
        if frame is None or not field.enabled():
            return super().mouse_handler(mouse_event)
        editor, kind = field.editor, mouse_event.event_type
        rows, left = self._drawn
        row = min(mouse_event.position.y, len(rows) - 1)
        cell = Cell(row, column_at_index(rows[row], mouse_event.position.x) - left)
        if kind in WHEEL_ROWS:
            field.sync()
            if (position := editor.motion.by_scrolling(WHEEL_ROWS[kind])) is not None:
                self.buffer.cursor_position = position
        elif layout.current_control != self:
            if kind != MouseEventType.MOUSE_UP or not self.focus_on_click():
                return NotImplemented
            layout.current_control = self
            field.apply(lambda: editor.pointer.place_caret(frame, cell))
        elif kind == MouseEventType.MOUSE_DOWN:
            field.apply(lambda: editor.pointer.press(frame, cell))
        elif kind == MouseEventType.MOUSE_MOVE and mouse_event.button != MouseButton.NONE:
            field.apply(lambda: editor.pointer.drag(frame, cell))
        return None

    def projects_this_frame(self) -> bool:
        """Whether the field is enabled. The answer stays the same while a frame is drawn."""
        enabled = self.field.enabled
        return self._is_enabled.get(enabled) if get_app().is_running else enabled()

    def _compose(self, inputs: FrameInputs, height: int) -> Frame:
        """Reuses the last frame if it can, since a layout asks for it several times."""
        projection, addons = inputs.projection, self.field.addons
        offered, frame = self._composed
        if frame and frame.projection is projection and frame.height <= height <= offered:
            return frame
        if self._is_last_frame():
            frame = last_frame.first_rows(projection, height)
        else:
            size = projection.width, projection.metrics
            above = [row for addon in addons for row in addon.rows_above(*size)]
            below = [row for addon in addons for row in addon.rows_below(*size)]
            frame = self.field.editor.frame(projection, height, above, below)
        self._composed = height, frame
        return frame

    def _inputs(self, width: int) -> FrameInputs:
        editor, document = self.field.editor, self._document()
        self.field.sync()
        state = document, width, editor.shows_source, editor.reveal, editor.layouts, editor.marks
        return self._frame_inputs.get(lambda: self._make_inputs(document, width), *state)

    def _make_inputs(self, document: Document, width: int) -> FrameInputs:
        app, field, editor = get_app(), self.field, self.field.editor
        link, draft = TerminalLink.of(app), editor.draft
        for addon in field.addons:
            addon.begin_frame(link)
        capabilities = link.capabilities
        theme, metrics = capabilities.theme(editor.config), capabilities.metrics
        gutter = Gutter(self._line_prefix, draft.lines, document.cursor_position, width, metrics)
        size = (width, app.output.get_size().rows)
        lookups = [] if editor.shows_source else [addon.pictures() for addon in field.addons]
        surface = Surface(
            max(1, width - gutter.width - 1),
            metrics,
            HostStyling(self, document, draft, size, theme, gutter.lead, self._lexed),
            next(filter(None, lookups), None),
            is_one_row=to_dimension(self._window.height).max == 1,
            is_submitted=app.is_done,
        )
        return FrameInputs(editor.project(surface, field.focus(self, document)), gutter, theme)

    def _document(self) -> Document:
        """The buffer's document, with the caret at the match while a search is being typed."""
        search = self.search_buffer
        is_target = search and search.text and get_app().layout.search_target_buffer_control == self
        if not (search and is_target and self.preview_search()):
            return self.buffer.document
        state = self.search_state
        return self.buffer.document_for_search(
            SearchState(search.text, state.direction, state.ignore_case)
        )

    def _menu_position(self) -> int | None:
        position = self.menu_position() if self.menu_position else None
        if position is None and (completing := self.buffer.complete_state):
            return min(self.buffer.cursor_position, completing.original_document.cursor_position)
        return position

    def _is_last_frame(self) -> bool:
        """A prompt's last frame is left in scrollback, and so must hold the whole draft."""
        return self.field.host_kind in HostKind.PROMPT and get_app().is_done
