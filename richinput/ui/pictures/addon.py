"""Pictures in a field, with the viewer and consent keys, and the dock."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice

from prompt_toolkit.application import get_app

from richinput.editor.layouts import Layouts
from richinput.editor.projection import Projection, RowPlace
from richinput.lines.model import Line, Row, Span
from richinput.lines.spans import split_at_column
from richinput.lines.wrap import lay_out, wrap
from richinput.pictures.consent import MAX_FILES
from richinput.pictures.finding import DraftFinder, Found
from richinput.rendering.options import Options
from richinput.rendering.pictures import PictureLookup
from richinput.text.changes import Change
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field
from richinput.ui.pictures.live import LivePictures
from richinput.ui.pictures.question import ConsentQuestion
from richinput.ui.pictures.viewer import open_viewer
from richinput.ui.tty.link import TerminalLink

# How many pictures around the caret a key considers.
_NEAREST = 24


class FieldPictures(Addon):
    def __init__(self, field: Field) -> None:
        self._field = field
        self._live = LivePictures()
        self._pictures = self._live.pictures
        self.access = self._pictures.access
        self._finder = DraftFinder(field.editor.draft, lambda: field.config)
        self.access.leading_to = self._finder.leading_to
        # The dock's pictures have other sizes, so its rows would spoil the field's cache.
        self._dock_layouts = lru_cache(maxsize=1)(lambda config: Layouts())
        self._question = ConsentQuestion(self.access)
        self.key_bindings = self._question.key_bindings
        # Images to look for before the question opens.
        self._to_ask: list[str] | None = None
        self._say = field.editor.panels.say
        self._history_place = field.buffer.working_index
        self._actions = {
            "viewer": self._open_viewer,
            "allow-images": self._ask_consent,
        }

    @property
    def loaded_images(self) -> tuple[str, ...]:
        self._field.sync()
        return self._pictures.loaded_images

    def begin_frame(self, link: TerminalLink) -> None:
        self.access.base = self._field.directory
        self._history_place = self._field.buffer.working_index
        self.pictures()  # A setting that was switched must act in source mode too.

    def pictures(self) -> PictureLookup:
        return self._live.for_frame(self._field.config)

    def rows_above(self, width: int, metrics: Metrics) -> Sequence[Row]:
        field = self._field
        if not field.config.dock:
            return ()
        room = dock_room(get_app().output.get_size().rows)
        options = Options(field.config, pictures=partial(self._live.look_up, rows=room))
        layouts = self._dock_layouts(field.config)
        editor = field.editor
        marks, finders = editor.standing_marks()
        projection = Projection(
            editor.draft, layouts, options, width, metrics, None, marks, finders
        )
        return dock_rows(projection, room)

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        if self._to_ask is not None and all([*map(self.access.resolve, self._to_ask)]):
            self._to_ask = None
            if not self._question.open():
                self._say("No image is waiting for consent.")
        lines = self._question.lines()
        if not lines and self._live.needs_spare_row:
            lines = [Line(())]
        return lay_out(lines, width, metrics)

    def offers(self, action: str) -> bool:
        return action in self._actions and bool(self._field.buffer.text)

    def act(self, action: str) -> None:
        self._field.sync()
        self._actions[action]()

    def changed(self, change: Change) -> None:
        self._question.close()
        self._to_ask = None
        is_recalled = self._history_place != self._field.buffer.working_index
        references = set() if is_recalled else set(self.access.files)
        self._pictures.keep_images(self._finder.remaining(references, change))

    def close(self) -> None:
        self._live.close()

    def _unmasked_around(self, position: int, *, images_only: bool = False) -> Iterator[Found]:
        """Leaves out the pictures of any chunk of which the host masks a part."""
        for found in self._finder.around(position, images_only=images_only):
            if found.in_sentence and found.source not in self.access.files:
                continue  # It names no file, so it is only a word.
            start, chunk = self._field.editor.draft.chunk_at(found.start) or (0, None)
            if chunk and not self._field.editor.is_masked(start, start + len(chunk.source) - 1):
                yield found

    def _open_viewer(self) -> None:
        caret = self._field.buffer.cursor_position
        found = sorted(islice(self._unmasked_around(caret), _NEAREST))
        if not found:
            self._say("No picture, diagram or formula to view.")
            return
        open_viewer(
            get_app(),
            [each.request for each in found],
            min(range(len(found)), key=lambda index: found[index].distance(caret)),
            self._field.config,
            base=self.access.base,
            allowed=[file for file in self.access.files.values() if self.access.may_read(file)],
        )

    def _ask_consent(self) -> None:
        if not self._field.config.images:
            self._say("Images are off.")
            return
        images = self._unmasked_around(self._field.buffer.cursor_position, images_only=True)
        self._to_ask = [found.source for found in islice(images, 2 * MAX_FILES)]


MAX_ROWS = 18
MAX_SHARE = 0.35
_RULES = 2


def dock_room(screen_rows: int) -> int:
    """How many of the draft's rows it can show."""
    return min(MAX_ROWS, int(screen_rows * MAX_SHARE)) - _RULES


def dock_rows(projection: Projection, room: int) -> list[Row]:
    """Between two rules. The upper one says how much is left out. Masked text gets no dock."""
    draft = projection.draft
    if room < 1 or not draft.text:
        return []
    last = projection.piece_at(len(draft.text))
    upwards = list(islice(projection.rows_before(RowPlace(last, len(last.rows))), room))
    top = upwards[-1]
    if projection.is_masked(top.piece.start, len(draft.text)):
        return []
    lines = draft.lines.number_at(top.piece.start)
    left_out = [_counted_lines(lines)] if lines else []
    if top.number:
        left_out.append("part of a block")
    title = f"Preview · {' and '.join(left_out)} above" if left_out else "Preview"
    width, metrics = projection.width, projection.metrics
    heading = (Span("─ ", "border"), Span(title, "label"), Span(" " + "─" * width, "border"))
    return [
        Row(split_at_column(heading, width, metrics)[0]),
        *(piece.rows[number] for piece, number in reversed(upwards)),
        *wrap(Line((Span("─", "border"),), wrap="fill"), width, metrics),
    ]


def _counted_lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count:,} lines"
