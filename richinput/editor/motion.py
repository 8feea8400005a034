"""Moving the caret: by clusters, words and blocks, and by screen rows and pages."""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from itertools import dropwhile, islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from richinput.editor.draft import Draft, Edit
from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection, RowPlace
from richinput.lines.spans import width_of
from richinput.text.graphemes import cluster_at, next_boundary, previous_boundary
from richinput.text.line_index import line_end, line_start
from richinput.text.patterns import lazy_module

if TYPE_CHECKING:
    from richinput.editor.editor import Editor
    from richinput.text import words
else:  # Only the first word key needs its library.
    words = lazy_module("richinput.text.words")

_TEXT = re.compile(r"\S")


class Motion:
    """Finds where a key takes the caret. None means that it cannot go that way."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        # The column that a run of vertical moves aims for, and the caret and text that it left.
        self._goal: int | None = None
        self._goal_holds_at = (0, "")

    def to(self, position: int | None, *, selects: bool = False) -> Edit | None:
        """Goes to `position`. That ends the selection, unless the move `selects`."""
        editor = self._editor
        if position is None:
            return None
        anchor = editor.caret if editor.anchor is None else editor.anchor
        return Edit.moving(position, anchor if selects else None)

    def sideways(self, direction: int, selects: bool) -> Edit | None:
        """Left or Right. One that ends a selection stops at its edge."""
        selection = self._editor.selection
        if selection and not selects:
            return self.to(selection.end if direction > 0 else selection.start)
        return self.to(self.by_cluster(direction), selects=selects)

    def vertically(self, direction: int, selects: bool) -> Edit | None:
        """Up or Down. With no row that way and no selection to change, the key is the host's."""
        editor, position = self._editor, self.by_rows(direction)
        if position is None and (selects or editor.selection):
            position = len(editor.text) if direction > 0 else 0
        return self.to(position, selects=selects)

    def selecting_all(self) -> Edit:
        return Edit.moving(len(self._editor.text), 0)

    def deleting_to(self, position: int) -> Edit:
        """Deletes the selection or, with none, from the caret to `position`."""
        start, end = self._editor.selection or sorted((self._editor.caret, position))
        return Edit.replacing(start, end, "")

    def by_cluster(self, direction: int) -> int:
        step = next_boundary if direction > 0 else previous_boundary
        return step(self._editor.text, self._editor.caret)

    def by_backspace(self) -> int:
        return backspace_start(self._editor.text, self._editor.caret)

    def by_words(self, count: int, start: int | None = None) -> int:
        """The end of a word after the caret or `start`, or for a negative count, a word's start."""
        text, position = self._editor.text, self._editor.caret if start is None else start
        for _ in range(min(abs(count), len(text))):
            if count > 0:
                position = words.next_word(text, position).end
            else:
                position = words.previous_word(text, position).start
        return position

    def to_word_start(self, count: int) -> int:
        """The start of a word that lies wholly after the caret."""
        text, caret = self._editor.text, self._editor.caret
        passed = count if text[caret : caret + 1].strip() else count - 1
        start: int = words.next_word(text, self.by_words(passed)).start
        return start

    def by_block(self, direction: int) -> int | None:
        """The nearest start of a block, an outermost item or a paste, or else the text's edge."""
        draft, caret = self._editor.draft, self._editor.caret
        text = draft.text
        if caret == (len(text) if direction > 0 else 0):
            return None
        # Until the parser is near, each line counts as a block, so that the key does not wait.
        is_parsed = draft.is_within_reach(caret)
        if direction < 0:
            last = max(0, len(text[:caret].rstrip()) - 1)
            block = draft.block_at(last) if is_parsed else None
            return line_start(text, block.start if block else last)
        end = line_end(text, caret)
        is_in_block = is_parsed and text[line_start(text, caret) : end].strip()
        if is_in_block and (block := draft.block_at(caret)):
            end = line_end(text, max(caret, block.end - 1))
        # To the parser a paste is blank lines, which may have gone with the block above.
        pastes = (mark.start for mark in self._editor.marks_of("verbatim"))
        end = min([end, *(at - 1 for at in pastes if at > line_end(text, caret))])
        found = _TEXT.search(text, end)
        return line_start(text, found.start()) if found else len(text)

    def line_edge(self, direction: int) -> int:
        return (line_end if direction > 0 else line_start)(self._editor.text, self._editor.caret)

    def past_line_edge(self, direction: int) -> int:
        """The line's edge or, from there, the other side of the line break."""
        edge = self.line_edge(direction)
        return self.by_cluster(direction) if edge == self._editor.caret else edge

    def by_rows(self, rows: int) -> int | None:
        editor = self._editor
        caret, text = self._goal_holds_at
        goal = self._goal if caret == editor.caret and text is editor.text else None
        landing = move_by_rows(editor.host.projection(editor), editor.caret, rows, goal)
        if landing is None:
            return None
        self._goal, self._goal_holds_at = landing.column, (landing.position, editor.text)
        return landing.position

    def by_pages(self, pages: float) -> int | None:
        """Scrolls under the caret. A draft that fits on the screen goes to its start or end."""
        viewport = self._editor.viewport
        if viewport.shown is None:
            return None
        viewport.put_caret_on(viewport.shown.cursor.row)
        rows = max(2, round(abs(pages) * (len(viewport.shown.rows) - 1)))
        position = self.by_rows(rows if pages > 0 else -rows)
        if position is None:
            return len(self._editor.text) if pages > 0 else 0
        return position

    def can_scroll(self, direction: int) -> bool:
        """Whether there are rows that way beyond those on screen."""
        editor = self._editor
        shown, projection = editor.viewport.shown, editor.host.projection(editor)
        if shown is None:
            return False
        if direction > 0:
            beyond = projection.rows_after(shown.rows[-1])
        else:
            beyond = projection.rows_before(shown.rows[0])
        return next(beyond, None) is not None

    def by_scrolling(self, direction: int) -> int | None:
        """Scrolls by one row. The caret moves only if it would leave the screen."""
        editor = self._editor
        shown = editor.viewport.shown
        if shown is None or editor.viewport.scroll(direction) or not self.can_scroll(direction):
            return None
        row = shown.cursor.row - direction
        stays_on_screen = 0 <= row < len(shown.rows)
        editor.viewport.put_caret_on(row if stays_on_screen else shown.cursor.row)
        return None if stays_on_screen else self.by_rows(direction)


def backspace_start(text: str, caret: int) -> int:
    """Backspace takes a cluster, but only one sign of a syllable whose signs have their own keys.

    Unicode names such a sign for its letter's script, as in Thai. An accent, which any script may
    use, goes with its letter, and so do the parts of an emoji or of a Hangul syllable.
    """
    start = previous_boundary(text, caret)
    if start == caret:
        return start
    script, *others = (unicodedata.name(char, "").partition(" ")[0] for char in text[start:caret])
    is_typed_in_parts = text[start].isalpha() and script != "HANGUL" and script in others
    return caret - 1 if is_typed_in_parts else start


class Landing(NamedTuple):
    """`column` is the one to aim for next time; None means wherever the caret then shows."""

    position: int
    column: int | None


def move_by_rows(projection: Projection, caret: int, rows: int, goal: int | None) -> Landing | None:
    """Where the caret lands, or None if there is no row that way. `goal` is the column to keep."""
    place, column = projection.place_of(caret)
    column = column if goal is None else goal
    ahead = projection.rows_after(place) if rows > 0 else projection.rows_before(place)
    # Rows that lead back to the caret itself, such as a frame's, are passed over.
    ahead = dropwhile(lambda row: rows > 0 and position_in(projection, row, column) <= caret, ahead)
    if projection.options.by_span:
        ahead = dropwhile(lambda row: not _can_hold_caret(projection, row, column), ahead)
    reached = deque(islice(ahead, abs(rows)), maxlen=1)
    if not reached:
        return None
    piece, text = reached[0].piece, projection.draft.text
    position = position_in(projection, reached[0], column)
    if rows < 0 and position >= caret:
        return Landing(previous_boundary(text, caret), column) if caret else None
    if piece.kind == "source" or abs(rows) > 1:
        return Landing(position, column)
    if projection.options.by_span and piece.kind == "rendered":
        return Landing(_once_opened(projection, caret, reached[0], position, column), column)
    if piece is place.piece:
        return Landing(position, column)
    if not _is_in_same_list(projection.draft, piece.start, -rows):
        last_character = max(piece.start, previous_boundary(text, piece.end))
        return Landing(piece.start if rows > 0 else last_character, None)
    if place.piece.kind == "rendered" and goal is None:
        # The column was taken with markup hidden. It goes on from where that character now shows.
        return Landing(position, column + _shift(projection, position))
    return Landing(_once_opened(projection, caret, reached[0], position, column), column)


def _can_hold_caret(projection: Projection, place: RowPlace, column: int) -> bool:
    """False for a table's rules, and for the empty rows of a cell beside a taller one."""
    piece, number = place
    if piece.kind != "rendered":
        return True
    if not any(span.verbatim for span in piece.rows[number].spans):
        return piece.row_start(number) is not None
    return piece.cell_of(position_in(projection, place, column), projection.metrics).row == number


def _once_opened(
    projection: Projection, caret: int, reached: RowPlace, position: int, column: int
) -> int:
    """Landing at `position` reveals markup and shifts the row. This finds `column` again."""
    opened = projection.with_caret(position)
    place, shown_at = opened.place_of(position)
    piece, number = reached
    is_down = position > caret
    left = opened.place_of(caret)[0]
    if (left.piece.start, left.number) == (place.piece.start, place.number):
        # The span that the caret left has closed, and drawn the new position onto its row.
        onward = opened.rows_after(place) if is_down else opened.rows_before(place)
        place = next((row for row in onward if _can_hold_caret(opened, row, column)), place)
    elif not is_down and number == len(piece.rows) - 1:
        # From below, a block that opens to more rows is entered at the last of them.
        rows = takewhile(lambda row: row.piece.start < piece.stop, opened.rows_after(place))
        place = [place, *(row for row in rows if _can_hold_caret(opened, row, column))][-1]
    elif shown_at == column:
        return position
    found = position_in(opened, place, column)
    if found in (position, caret) or (found > caret) != is_down:
        return position
    distance = abs(projection.with_caret(found).place_of(found)[1] - column)
    return found if distance <= abs(shown_at - column) else position


def _shift(projection: Projection, position: int) -> int:
    """How many columns a character moves when the caret comes to it."""
    return projection.with_caret(position).place_of(position)[1] - projection.place_of(position)[1]


def _is_in_same_list(draft: Draft, position: int, step: int) -> bool:
    """Whether a list item is at `position`, and another comes next that way, blank lines aside."""
    number, chunks = draft.index.find(position), draft.index.chunks
    if number is None:
        return False
    near = (chunks[at].kind for at in range(number, len(chunks) if step > 0 else -1, step))
    return [*islice((kind for kind in near if kind != "gap"), 2)] == ["item", "item"]


def position_in(projection: Projection, place: RowPlace, column: int) -> int:
    """The caret position for a cell of a row."""
    piece, number = place
    text, metrics = projection.draft.text, projection.metrics
    is_last = number == len(piece.rows) - 1
    if is_last and piece.stop > piece.end and column >= width_of(piece.rows[number].spans, metrics):
        return piece.end
    position = min(len(text), piece.position_at(Cell(number, column), metrics))
    # The end of a row broken inside a word is the start of the next.
    before = previous_boundary(text, position)
    if position == piece.stop or (
        piece.cell_of(position, metrics).row > number
        and (piece.kind == "source" or piece.cell_of(before, metrics).row == number)
        and piece.shows(before, text)
    ):
        return before
    return cluster_at(text, position)[0] if position < len(text) else position
