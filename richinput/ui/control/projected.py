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
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.search import SearchState

from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection
from richinput.ui.control.frames import FieldFrame, FrameInputs, live_frame
from richinput.ui.control.gutter import Gutter
from richinput.ui.control.last_frame import erase_live_frame, first_rows, print_rest_after
from richinput.ui.field.host_kind import HostKind
from richinput.ui.field.state import Field
from richinput.ui.field.warm_up import warm_up
from richinput.ui.host.processors import is_password
from richinput.ui.host.styling import HostStyling, LexedCache
from richinput.ui.toolkit.cells import index_at_column
from richinput.ui.toolkit.drawing import OncePerFrame
from richinput.ui.toolkit.row_painter import RowPainter
from richinput.ui.tty.link import TerminalLink

if TYPE_CHECKING:
    from richinput.editor.formula_preview import FormulaPreview
    from richinput.ui.control.mouse import Clicks
    from richinput.ui.keys.motion import RowMotion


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
        self.frame: FieldFrame | None = None
        self.painter = RowPainter(window)
        field.enabled &= ~is_password(self)
        self._window, self._line_prefix = window, window.get_line_prefix
        self._lexed: LexedCache = SimpleCache(maxsize=128)
        self._frame_inputs: OncePerFrame[FrameInputs] = OncePerFrame()
        self._is_enabled: OncePerFrame[bool] = OncePerFrame()
        self._composed: tuple[int, FieldFrame | None] = (0, None)
        self._width = 80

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
        return merge_key_bindings([field_bindings(self.field, self._motion), hosts])

    @cached_property
    def _motion(self) -> RowMotion:
        from richinput.ui.keys.motion import RowMotion

        return RowMotion(self.field, lambda: self._inputs(self._width).projection)

    @cached_property
    def _clicks(self) -> Clicks:
        from richinput.ui.control.mouse import Clicks

        return Clicks(self.field)

    @cached_property
    def _formula(self) -> FormulaPreview:
        from richinput.editor.formula_preview import FormulaPreview

        return FormulaPreview()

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
        return len(self._compose(width, max(1, max_available_height)).rows)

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
        frame = self.frame = self._compose(width, height)
        self.field.viewport.show(frame.view)
        self.field.parse_in_background()
        warm_up(self.buffer.text, self.buffer.cursor_position)
        rows = [frame.fragments(row) for row in range(len(frame.rows))]
        if self._is_last_frame():
            erase_live_frame(get_app())
            print_rest_after(get_app(), frame)

        def point(cell: Cell | None) -> Point | None:
            cell = frame.cell_of(cell)
            return cell and Point(index_at_column(rows[cell.row], cell.column), cell.row)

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
        from richinput.ui.control.mouse import WHEEL_ROWS, position_under

        frame, layout = self.frame, get_app().layout
        if frame is None or not self.field.enabled():
            return super().mouse_handler(mouse_event)
        if mouse_event.event_type in WHEEL_ROWS:
            self._motion.scroll(WHEEL_ROWS[mouse_event.event_type])
        elif layout.current_control == self:
            self._clicks.handle(mouse_event, frame)
        elif self.focus_on_click() and mouse_event.event_type == MouseEventType.MOUSE_UP:
            layout.current_control = self
            self.buffer.cursor_position = position_under(mouse_event, frame)
        else:
            return NotImplemented
        return None

    def projects_this_frame(self) -> bool:
        """Whether the field is enabled. The answer stays the same while a frame is drawn."""
        enabled = self.field.enabled
        return self._is_enabled.get(enabled) if get_app().is_running else enabled()

    def _compose(self, width: int, height: int) -> FieldFrame:
        """Reuses the last frame if it can, since a layout asks for it several times."""
        inputs = self._inputs(width)
        offered, frame = self._composed
        if frame is None or frame.inputs is not inputs or height not in (offered, len(frame.rows)):
            if self._is_last_frame():
                frame = first_rows(inputs, height)
            else:
                # The first frame of an empty field need not load the formula's preview.
                formula = self._formula if self.frame or self.buffer.text else None
                frame = live_frame(self.field, inputs, height, formula)
            self._composed = height, frame
        return frame

    def _inputs(self, width: int) -> FrameInputs:
        field, document = self.field, self._document()
        field.sync()
        state = document, width, field.shows_source, field.reveal, field.layouts
        return self._frame_inputs.get(lambda: self._make_inputs(document, width), *state)

    def _make_inputs(self, document: Document, width: int) -> FrameInputs:
        app, field, draft = get_app(), self.field, self.field.draft
        link = TerminalLink.of(app)
        for addon in field.addons:
            addon.begin_frame(link)
        capabilities = link.capabilities
        theme, metrics = capabilities.theme(field.config), capabilities.metrics
        gutter = Gutter(self._line_prefix, draft.lines, document.cursor_position, width, metrics)
        size = (width, app.output.get_size().rows)
        lookups = [] if field.shows_source else [addon.pictures() for addon in field.addons]
        styling = HostStyling(self, document, draft, size, theme, gutter.lead, self._lexed)
        field.is_masked = styling.is_masked
        projection = Projection(
            draft,
            field.layouts,
            field.options()._replace(pictures=next(filter(None, lookups), None)),
            max(1, width - gutter.width - 1),
            metrics,
            field.focus(self, document),
            source_from=field.source_from(),
            comment=field.comment,
            may_be_command=not field.edits_file,
            styling=styling,
            is_masked=styling.is_masked,
            is_one_row=to_dimension(self._window.height).max == 1,
            held_columns=field.held_columns,
        )
        return FrameInputs(projection, document.cursor_position, gutter, theme)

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
