"""Shows pictures with sixel or iTerm2's protocol, which paint pixels at the cursor.

Such a picture is no text: it cannot be laid out, and whatever is written over it erases it. So it
is laid out as marker cells, each of which names its picture, row and column. They reach the
terminal as spaces, and the picture is painted over the spaces afterwards.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from richinput.lines.model import Span, Spans
from richinput.media.jobs import Crop, Drawing, Job, Rectangle
from richinput.media.scheduler import Client
from richinput.media.tasks import cut
from richinput.media.worker import Task
from richinput.pictures.backend import Backend
from richinput.terminal.graphics import MARKS, PLACEHOLDER, inline_image
from richinput.text.patterns import lazy_pattern

Position = tuple[int, int]  # A column and a row of the screen.

# Of the pictures that a terminal keeps, the screen's take this share. The rest is for the parts
# into which a menu splits them.
_SHARE_SHOWN = 2 / 3
_SAVE, _RESTORE = "\x1b7", "\x1b8"
# A sixel that touches the last row scrolls the screen. This makes sure of a row below the cursor.
_OPEN_NEXT_ROW = "\x1bD\x1b[A"

# A marker is the placeholder and four marks: two for its picture's tag, its row and its column.
_MARKER_LENGTH = 5
_ROW_OF_MARKERS = lazy_pattern(
    f"({PLACEHOLDER}([{MARKS}]{{2}})[{MARKS}])[{MARKS}](?:\\1[{MARKS}])*"
)
_NUMBERS = {mark: number for number, mark in enumerate(MARKS)}
# Two fields may share a screen, so tags are counted for the whole process.
_serials = itertools.count()


class _Picture(NamedTuple):
    tag: str
    job: Job
    drawing: Drawing
    cells: tuple[Spans, ...]


class _Patch(NamedTuple):
    """A rectangle of a picture that is in sight, with its top left cell at `position`."""

    picture: _Picture
    part: Rectangle
    position: Position

    @property
    def markers(self) -> set[str]:
        left, top, columns, rows = self.part
        start = PLACEHOLDER + self.picture.tag
        return {
            start + y + x for y in MARKS[top : top + rows] for x in MARKS[left : left + columns]
        }

    @property
    def screen_rows(self) -> range:
        return range(self.position[1], self.position[1] + self.part.rows)

    @property
    def cells(self) -> list[Position]:
        left = self.position[0]
        return [(x, y) for y in self.screen_rows for x in range(left, left + self.part.columns)]


class Repair(NamedTuple):
    """First the blanks among the `stale` cells are written again, and then the `escapes`.

    xterm keeps pixels that were erased rather than written over, and shows them again later. tmux
    keeps those that were written over while wrapping was off, as it is during a frame.
    """

    stale: list[Position]
    escapes: str


class Painted(Backend):
    """Text that is printed once goes through `printable`.

    A frame that will be drawn again goes through `blanked`, and then `repaint` mends the damage.
    `kept` is how many of its latest pictures the terminal keeps, or 0 if it keeps them all.
    """

    def __init__(self, client: Client, kept: int, screen_rows: Callable[[], int]) -> None:
        self._client, self._kept, self._screen_rows = client, kept, screen_rows
        self._rows_printed = 0
        # For each of the latest printed pictures, how many rows had been printed with it.
        self._printed_at: deque[int] = deque(maxlen=kept)
        self._shown: dict[Job, _Picture] = {}
        self._earlier: dict[Job, _Picture] = {}
        self._by_tag: dict[str, _Picture] = {}
        self._printed_cells: Counter[str] = Counter()
        self._damaged: set[str] = set()
        self._patches: list[_Patch] = []
        self._paints = 0  # Since all patches were last painted together.

    def begin(self) -> None:
        self._earlier, self._shown, self._by_tag = self._shown, {}, {}

    def can_show(self, job: Job) -> bool:
        if not self._kept or job in self._shown:
            return True
        top = self._rows_printed - self._screen_rows()
        in_sight = len(self._shown) + sum(row > top for row in self._printed_at)
        return in_sight < int(self._kept * _SHARE_SHOWN)

    def cells(self, job: Job, drawing: Drawing) -> tuple[Spans, ...]:
        picture = self._shown.get(job) or self._earlier.get(job) or _new_picture(job, drawing)
        self._shown[job] = self._by_tag[picture.tag] = picture
        return picture.cells

    def release_shown(self) -> None:
        self._printed_at += [self._rows_printed] * len(self._shown)
        self._shown = {}

    def remove(self, matches: Callable[[Job], bool] = lambda job: True) -> None:
        self._shown = {job: each for job, each in self._shown.items() if not matches(job)}
        self._earlier = {job: each for job, each in self._earlier.items() if not matches(job)}

    def printable(self, text: str) -> str:
        """Paints each picture once its last cell is printed. The text may come in any pieces."""
        self._rows_printed += text.count("\n") + 1
        return _ROW_OF_MARKERS.sub(self._print_markers, text)

    def blanked(self, text: str) -> str:
        """Turns our markers into spaces, and notes that the pictures there will be erased."""
        return _ROW_OF_MARKERS.sub(self._blank_markers, text)

    def note_changed_rows(self, has_changed: Callable[[int], bool]) -> None:
        """tmux drops a whole picture if any of its rows is erased, even beside it."""
        for patch in self._patches if self._kept else ():
            if any(map(has_changed, patch.screen_rows)):
                self._damaged |= patch.markers

    @property
    def is_damaged(self) -> bool:
        return bool(self._damaged)

    def repaint(self, markers: Mapping[Position, str], cursor: Position) -> Repair:
        """Works out how to mend the damage, given every marker that is on the screen now.

        A part of a picture is cut by the worker, and its patch stays damaged until that is done.
        """
        earlier, self._patches = self._patches, list(self._find_patches(markers))
        due = [patch for patch in self._patches if not self._damaged.isdisjoint(patch.markers)]
        stale = []
        if self._kept:
            due = [patch for patch in self._patches if patch in due or patch not in earlier]
            self._paints += len(due)
            if self._paints > self._kept:  # One that is in sight may be pushed out.
                due, self._paints = self._patches, len(self._patches)
            stale = [patch for patch in earlier if patch in due or patch not in self._patches]
        self._damaged = set()
        escapes = []
        for patch in due:
            if drawing := self._drawing_of(patch):
                x, y = patch.position
                escapes.append(_painting(drawing, "\r" + move(x, y - cursor[1])))
            else:
                self._damaged |= patch.markers
        return Repair([cell for patch in stale for cell in patch.cells], "".join(escapes))

    def _blank_markers(self, run: re.Match[str]) -> str:
        if run[2] not in self._by_tag:
            return run[0]
        self._damaged.update(re.findall("." * _MARKER_LENGTH, run[0]))
        return " " * (len(run[0]) // _MARKER_LENGTH)

    def _print_markers(self, run: re.Match[str]) -> str:
        picture = self._by_tag.get(run[2])
        if picture is None:
            return run[0]
        count, drawing = len(run[0]) // _MARKER_LENGTH, picture.drawing
        if run[0][3:_MARKER_LENGTH] == MARKS[0] * 2:  # An earlier copy may have been cut short.
            self._printed_cells[picture.tag] = 0
        self._printed_cells[picture.tag] += count
        size = drawing.columns * drawing.rows
        if self._printed_cells[picture.tag] < size:
            return " " * count
        # A table cell may hold the same formula twice in a row, which makes one run of both.
        copies, self._printed_cells[picture.tag] = divmod(self._printed_cells[picture.tag], size)
        lefts = (count - copy * drawing.columns for copy in range(copies, 0, -1))
        paintings = "".join(_painting(drawing, move(left, 1 - drawing.rows)) for left in lefts)
        return f"{_OPEN_NEXT_ROW}{_SAVE}{' ' * count}{_RESTORE}{paintings}{move(count, 0)}"

    def _find_patches(self, markers: Mapping[Position, str]) -> Iterator[_Patch]:
        """Groups the markers by the copy of a picture that they belong to."""
        copies: dict[tuple[str, int, int], set[Position]] = {}
        for (x, y), marker in markers.items():
            if len(marker) == _MARKER_LENGTH and marker[1:3] in self._by_tag:
                row, column = _NUMBERS[marker[3]], _NUMBERS[marker[4]]
                copies.setdefault((marker[1:3], x - column, y - row), set()).add((column, row))
        for (tag, x, y), cells in copies.items():
            for part in rectangles(cells):
                yield _Patch(self._by_tag[tag], part, (x + part.left, y + part.top))

    def _drawing_of(self, patch: _Patch) -> Drawing | None:
        _, job, whole, _ = patch.picture
        if patch.part == (0, 0, whole.columns, whole.rows):
            return whole
        part = self._client.ask(Task(cut, Crop(job.source, whole._replace(sixel=""), patch.part)))
        return part if isinstance(part, Drawing) else None


def rectangles(cells: set[Position]) -> Iterator[Rectangle]:
    """Covers exactly these cells, with each rectangle as wide and then as tall as it can be."""
    left_over = set(cells)
    for left, top in sorted(cells, key=lambda cell: cell[::-1]):
        if (left, top) in left_over:
            right = next(x for x in itertools.count(left) if (x, top) not in left_over)
            bottom = top
            while left_over.issuperset(row := [(x, bottom) for x in range(left, right)]):
                left_over.difference_update(row)
                bottom += 1
            yield Rectangle(left, top, right - left, bottom - top)


def _new_picture(job: Job, drawing: Drawing) -> _Picture:
    high, low = divmod(next(_serials) % len(MARKS) ** 2, len(MARKS))
    tag = MARKS[high] + MARKS[low]
    rows = (
        "".join(PLACEHOLDER + tag + row + column for column in MARKS[: drawing.columns])
        for row in MARKS[: drawing.rows]
    )
    return _Picture(tag, job, drawing, tuple((Span(row, "picture"),) for row in rows))


def _painting(drawing: Drawing, move: str) -> str:
    """Each terminal leaves the cursor somewhere else after a picture, so it is put back."""
    pixels = drawing.sixel or inline_image(drawing.png, drawing.columns, drawing.rows)
    return f"{_SAVE}{move}{pixels}{_RESTORE}"


def move(right: int, down: int) -> str:
    """Returns what moves the cursor by this many cells, which may be negative."""
    steps = ((right, "CD"), (down, "BA"))
    return "".join(f"\x1b[{abs(count)}{ways[count < 0]}" for count, ways in steps if count)
