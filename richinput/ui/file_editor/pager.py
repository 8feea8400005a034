"""The editor's view made read-only, on the keys of less."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from string import digits

from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from richinput.editor import Edit
from richinput.editor.frames import View, Viewport
from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection, RowPlace
from richinput.text.line_index import line_start
from richinput.text.ranges import Range
from richinput.ui.field.state import Field
from richinput.ui.file_editor.navigation import Navigator
from richinput.ui.file_editor.questions import take_every_key
from richinput.ui.file_editor.search import Search
from richinput.ui.toolkit.key_processor import queued_keys, take_queued_key

# Every row that a key passes has to be laid out.
_MOST_ROWS_AT_ONCE = 500
_ROWS_ABOVE_A_JUMP = 2


class ReadingViewport(Viewport):
    """Keeps the top row and not the caret's, so that it can scroll through any picture.

    It follows the caret, or the match of an open search, only when that moves.
    """

    def __init__(self, search: Search, top: RowPlace | None) -> None:
        super().__init__()
        self._search = search
        self._top = (top.piece.start, top.number) if top else (0, 0)
        self.rows_to_scroll = 0
        self.height = 1
        self._followed: int | None = None

    def scroll(self, rows: int) -> bool:
        self.rows_to_scroll += rows
        return True

    def stay(self, caret: int) -> None:
        """The caret's move to there scrolls nothing."""
        self._followed = caret

    def show(self, view: View) -> None:
        super().show(view)
        piece, number = view.rows[0]
        self._top, self.rows_to_scroll, self._followed = (piece.start, number), 0, view.caret

    def view(self, projection: Projection, caret: int, height: int) -> View:
        caret, self.height = self._search.shown_position(), height
        piece = projection.piece_at(min(self._top[0], len(projection.draft.text)))
        top = RowPlace(piece, min(self._top[1], len(piece.rows) - 1))
        view = _view_from(projection, _moved(projection, top, self.rows_to_scroll), caret, height)
        if caret != self._followed and view.cell_of(caret) is None:
            top = _moved(projection, projection.place_of(caret)[0], -_ROWS_ABOVE_A_JUMP)
            view = _view_from(projection, top, caret, height)
        return view


def _moved(projection: Projection, place: RowPlace, rows: int) -> RowPlace:
    ahead = projection.rows_after(place) if rows > 0 else projection.rows_before(place)
    return [place, *islice(ahead, abs(rows))][-1]


def _view_from(projection: Projection, top: RowPlace, caret: int, height: int) -> View:
    """At the end of the text it starts higher, so that the screen stays full."""
    rows = [top, *islice(projection.rows_after(top), height - 1)]
    above = [*islice(projection.rows_before(top), height - len(rows))]
    return View([*reversed(above), *rows], caret, Cell(0, 0), projection.metrics)


class Pager:
    """While it is on, nothing shows as source, and the caret stands at the top of the screen."""

    def __init__(self, field: Field, search: Search, navigator: Navigator) -> None:
        self._field, self._search, self._navigator = field, search, navigator
        self._viewport = ReadingViewport(search, None)
        # The digits typed before this key, and what this key makes of them.
        self._count = self._typed_count = ""
        self.is_on = Condition(lambda: field.editor.is_only_read)

    def start(self) -> None:
        """Goes on from the rows that are on screen, if any are."""
        editor = self._field.editor
        shown = editor.viewport.shown
        editor.is_only_read = True
        editor.viewport = self._viewport = ReadingViewport(self._search, shown and shown.rows[0])

    def stop(self) -> None:
        """Leaves the caret on the row where it is."""
        editor, shown = self._field.editor, self._viewport.shown
        cell = shown and shown.cell_of(self._field.buffer.cursor_position)
        self._field.buffer.exit_selection()
        editor.is_only_read, editor.viewport = False, Viewport()
        editor.viewport.put_caret_on(cell.row if cell else 0)

    @property
    def place(self) -> str:
        """How much has been read."""
        shown, text = self._viewport.shown, self._field.buffer.text
        if self._count or shown is None:
            return self._count
        piece, number = shown.rows[-1]
        if piece.stop > len(text) and number == len(piece.rows) - 1:
            return "end"
        return f"{100 * _start_of(shown.rows[-1]) // max(1, len(text))}%"

    def actions(self) -> dict[str, Callable[[], object]]:
        search, navigator = self._search, self._navigator
        return {
            "row-down": lambda: self._scroll(self._number()),
            "row-up": lambda: self._scroll(-self._number()),
            "page-down": partial(self._page, 1),
            "page-up": partial(self._page, -1),
            "half-page-down": partial(self._page, 0.5),
            "half-page-up": partial(self._page, -0.5),
            "first-line": lambda: self._go_to_line(0),
            "last-line": lambda: self._go_to_line(len(self._field.buffer.text)),
            "percent": self._go_to_percent,
            "search": search.start,
            "search-backward": lambda: search.start(backward=True),
            "next-match": partial(self._repeat_search, reverse=False),
            "previous-match": partial(self._repeat_search, reverse=True),
            "next-link": partial(self._choose_link, 1),
            "previous-link": partial(self._choose_link, -1),
            "open-link": self._enter,
            "back": navigator.go_back,
        }

    def add_keys(self, keys: KeyBindings, when: Filter) -> None:
        """Digits make a count, and other keys do nothing. Add these before the actions' keys."""

        def on_key(event: KeyPressEvent) -> None:
            if event.data in [*digits]:
                self._typed_count = self._count[:9] + event.data
            if event.key_sequence[0].key != Keys.Escape:
                return
            # Alt with a letter comes as Escape and that letter, in one read.
            is_alt = bool(queued_keys()) and queued_keys()[0].data.isalpha()
            if is_alt and take_queued_key().data == "v":
                self._page(-1)
            else:
                self._search.unmark()
                self._field.buffer.exit_selection()

        take_every_key(keys, on_key, when, but={Keys.ControlX, "Z"})

    def settle(self) -> None:
        """Scrolls now as the next frame would, since another key may come before that."""
        viewport, field = self._viewport, self._field
        self._count, self._typed_count = self._typed_count, ""
        if not (self.is_on() and viewport.shown and field.project):
            return
        is_scrolled = viewport.rows_to_scroll != 0
        viewport.show(viewport.view(field.project(), 0, viewport.height))
        if is_scrolled:
            field.buffer.exit_selection()
            field.buffer.cursor_position = _start_of(viewport.shown.rows[0])
            viewport.stay(field.buffer.cursor_position)

    def click(self) -> None:
        buffer, shown = self._field.buffer, self._viewport.shown
        links = _links(shown.rows, buffer.text) if shown and not buffer.selection_state else ()
        if any(start <= buffer.cursor_position < end for start, end in links):
            self._navigator.follow_link()

    def _number(self, otherwise: int = 1) -> int:
        return min(int(self._count or otherwise), _MOST_ROWS_AT_ONCE)

    def _scroll(self, rows: int) -> None:
        self._viewport.scroll(rows)

    def _page(self, pages: float) -> None:
        """As in less, a count is of rows."""
        rows = self._number(max(1, int(abs(pages) * (self._viewport.height - 1))))
        self._scroll(rows if pages > 0 else -rows)

    def _repeat_search(self, *, reverse: bool) -> None:
        for _ in range(self._number() if self._search.last else 1):
            self._search.repeat(reverse=reverse)

    def _go_to_percent(self) -> None:
        text = self._field.buffer.text
        self._go_to(line_start(text, len(text) * min(self._number(0), 100) // 100))

    def _go_to_line(self, otherwise: int) -> None:
        lines = self._field.sync().lines
        self._go_to(lines.start_of(int(self._count) - 1) if self._count else otherwise)

    def _go_to(self, position: int) -> None:
        self._navigator.go_to(position)
        self._viewport.stay(-1)

    def _enter(self) -> None:
        if self._field.buffer.selection_state:
            self._navigator.follow_link()
        else:
            self._scroll(self._number())

    def _choose_link(self, direction: int) -> None:
        """Selects the next link, or the one before. With none selected, it starts on screen."""
        buffer, shown, project = self._field.buffer, self._viewport.shown, self._field.project
        if shown is None or project is None:
            return
        caret, projection = buffer.cursor_position, project()
        if direction > 0:
            rows = [*shown.rows, *islice(projection.rows_after(shown.rows[-1]), _MOST_ROWS_AT_ONCE)]
        else:
            above = [*islice(projection.rows_before(shown.rows[0]), _MOST_ROWS_AT_ONCE)]
            rows = [*reversed(above), *shown.rows]
        links = _links(rows, buffer.text)[::direction]
        if buffer.selection_state:
            links = [link for link in links if (link.start - caret) * direction > 0]
        if not links:
            self._navigator.notify("No other link is near")
            return
        self._field.apply(lambda: Edit.moving(*links[0]))
        self._navigator.name_link()


def _start_of(place: RowPlace) -> int:
    start = place.piece.row_start(place.number) if place.number else None
    return place.piece.start if start is None else start


def _links(rows: Iterable[RowPlace], text: str) -> list[Range]:
    """Where in the source the text of each link on these rows is."""
    links: list[Range] = []
    follows_link = False
    for piece, number in rows:
        for span in piece.rows[number].spans:
            if span.offset < 0 or not span.text:
                continue
            start = first = piece.start + span.offset
            is_link = "link" in span.role.split()
            # A link's text may be cut by a row's end or by markup, but by no bracket.
            if is_link and follows_link and not {"]", ">"} & set(text[links[-1].end : start]):
                first = links.pop().start
            if is_link:
                links.append(Range(first, start + (len(span.text) if span.verbatim else 1)))
            follows_link = is_link
    return links
