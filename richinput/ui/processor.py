"""The preview as a plain Processor, which can change lines but not add or remove them."""

from __future__ import annotations

from functools import cached_property, partial

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import to_filter
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.key_binding import DynamicKeyBindings, KeyBindingsBase
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.layout.utils import explode_text_fragments

from richinput.config.options import Config
from richinput.editor import Surface
from richinput.editor.pieces import Cell, Piece
from richinput.editor.projection import Projection
from richinput.lines.model import Row
from richinput.lines.offsets import restyled, shifted
from richinput.lines.spans import split_at_column, text_of
from richinput.lines.styles import style_of, under_host_style
from richinput.syntax.chunk import MAX_LINE_LENGTH
from richinput.terminal.capabilities import Capabilities
from richinput.text.line_index import line_end
from richinput.text.ranges import Range
from richinput.ui.control.frames import Gutter
from richinput.ui.field.state import Field, HostKind
from richinput.ui.host.processors import is_password
from richinput.ui.keys.bindings import field_bindings
from richinput.ui.toolkit.drawing import OncePerFrame
from richinput.ui.tty.link import TerminalLink
from richinput.ui.tty.plain_input import is_switched_off, terminal_is_able


class MarkdownProcessor(Processor):
    """Renders the blocks that take one row for each source line, and styles the others.

    Pass `key_bindings` to the host as well to get typing assistance.
    """

    def __init__(self, *, config: Config | None = None) -> None:
        self._config = config or Config()
        self._capabilities = Capabilities.from_environment()
        self._fields: dict[Buffer, tuple[Field, KeyBindingsBase]] = {}
        self._projection: OncePerFrame[Projection] = OncePerFrame()
        self._is_on = to_filter(not is_switched_off()) & terminal_is_able()
        self._takes_keys = False

    @cached_property
    def key_bindings(self) -> KeyBindingsBase:
        self._takes_keys = True
        return DynamicKeyBindings(self._current_bindings)

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        given = transformation_input
        field = self._field(given.buffer_control)
        if not field.enabled() or given.document.text != field.buffer.text:
            return Transformation(given.fragments)
        if self._takes_keys:  # Shift+Enter needs the link. Without keys, the input is left alone.
            self._capabilities = TerminalLink.of(get_app()).capabilities
        field.sync()
        state = given.document, given.width, field, field.editor.shows_source, field.editor.reveal
        projection = self._projection.get(lambda: self._project(field, given), *state)
        start = field.editor.draft.lines.start_of(given.lineno)
        source = field.editor.draft.text[start : line_end(field.editor.draft.text, start)]
        first = given.source_to_display(0)
        last = first + len(source)
        # An earlier processor may have rewritten the line.
        if (
            len(source) > MAX_LINE_LENGTH
            or fragment_list_to_text(given.fragments)[first:last] != source
        ):
            return Transformation(given.fragments)

        theme = self._capabilities.theme(field.config)
        fragments: StyleAndTextTuples = list(explode_text_fragments(given.fragments))
        piece = projection.piece_at(start)
        field.parse_in_background()
        # Earlier processors and the lexer have styled the source, a character at a time.
        hosts = [(Range(at, at + 1), part[0]) for at, part in enumerate(fragments[first:last])]
        join = partial(under_host_style, theme)
        if piece.kind == "source":
            row = Row(projection.source_line(start).spans)
        else:
            row = piece.rows[field.editor.draft.text.count("\n", piece.start, start)]
            row = Row(shifted(row.spans, piece.start - start))
        spans = restyled(row.spans, hosts, join)
        fragments[first:last] = [(style_of(span.role, theme), span.text) for span in spans]
        if piece.kind == "source":
            return Transformation(fragments)

        line = Piece(start, start + len(source), piece.stop, [row])
        shown, metrics = text_of(row.spans), projection.metrics

        def to_display(index: int) -> int:
            if not first <= index <= last:
                return index if index < first else index - len(source) + len(shown)
            column = line.cell_of(start + index - first, metrics).column
            return first + len(text_of(split_at_column(row.spans, column, metrics)[0]))

        def to_source(index: int) -> int:
            column = metrics.width(shown[: max(0, index - first)])
            return first + max(0, line.position_at(Cell(0, column), metrics) - start)

        return Transformation(fragments, to_display, to_source)

    def _field(self, control: BufferControl) -> Field:
        if control.buffer not in self._fields:
            is_on = self._is_on & ~is_password(control)
            field = Field(control.buffer, HostKind.PROCESSOR, self._config, is_on)
            self._fields[control.buffer] = field, field_bindings(field)
        return self._fields[control.buffer][0]

    def _current_bindings(self) -> KeyBindingsBase | None:
        known = self._fields.get(get_app().current_buffer)
        return known[1] if known else None

    def _project(self, field: Field, given: TransformationInput) -> Projection:
        control, draft, metrics = (
            given.buffer_control,
            field.editor.draft,
            self._capabilities.metrics,
        )
        windows = get_app().layout.find_all_windows()
        prefix = next((w.get_line_prefix for w in windows if w.content == control), None)
        gutter = Gutter(prefix, draft.lines, given.document.cursor_position, given.width, metrics)
        width = max(1, given.width - gutter.width - metrics.width(text_of(gutter.lead)) - 1)
        surface = Surface(width, metrics, line_for_line=True, is_submitted=get_app().is_done)
        return field.editor.project(surface, field.focus(control, given.document))
