"""The rows around a chat's input: the queue, the frame, the menu and the status."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from textwrap import wrap

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import Dimension, UIContent, UIControl, Window
from wcwidth import iter_graphemes, width

from richinput.text.controls import visible
from richinput.ui.chat.menu import Menu
from richinput.ui.chat.messages import Message

Rows = list[StyleAndTextTuples]

QUIET, WARNING = "fg:#808080", "fg:ansiyellow"
_CHOSEN = "bold fg:ansicyan"
_INDENT = "  "
_QUEUED = " · queued"
_MOST_QUEUED = 3
_MOST_CHOICES = 6
_MOST_NOTICE_ROWS = 3
_BEFORE_THE_DRAFT = 1000  # A weight, beside its 1.


class _Control(UIControl):
    def __init__(self, rows_at: Callable[[int], Rows]) -> None:
        self._rows_at = rows_at
        self._rows: Rows = []

    def preferred_height(self, width: int, *_: object, **__: object) -> int:
        """A layout asks this before it draws, so the rows are made here."""
        self._rows = self._rows_at(width)
        return len(self._rows)

    def create_content(self, width: int, height: int) -> UIContent:
        return UIContent(self._rows.__getitem__, len(self._rows), show_cursor=False)


class RowsWindow(Window):
    """Gets the rows that `rows_at` gives for a width before the draft gets its second.

    On a screen too short for that, one that `gives_way` loses its rows first.
    """

    def __init__(self, rows_at: Callable[[int], Rows], *, gives_way: bool = False) -> None:
        super().__init__(_Control(rows_at))
        self._gives_way = gives_way

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        count = super().preferred_height(width, max_available_height).preferred
        return Dimension(0 if self._gives_way else count, count, _BEFORE_THE_DRAFT, count)


def queue_rows(messages: Sequence[Message], columns: int) -> Rows:
    """One row for each of the latest messages, in the order that they will be sent."""
    earlier = len(messages) - _MOST_QUEUED
    lines = [""] if messages else []
    lines += [f"⋮ {earlier} more queued"] if earlier > 0 else []
    for message in messages[-_MOST_QUEUED:]:
        words = " ".join(message.text[: 4 * columns].split())
        lines.append(f"↳ {_fitted(words, columns - len(_QUEUED) - 3)}{_QUEUED}")
    return [[(QUIET, line)] for line in lines]


def menu_rows(menu: Menu, columns: int) -> Rows:
    if not menu.choices:
        return [[(QUIET, f"{_INDENT}Searching…")]] if menu.is_searching else []
    first = max(0, menu.index - _MOST_CHOICES + 1)
    room = columns - 3
    widest = max(width(choice.label) for choice in menu.choices)
    rows: Rows = []
    for index, choice in enumerate(menu.choices[first : first + _MOST_CHOICES], first):
        style, mark = (_CHOSEN, "› ") if index == menu.index else ("", _INDENT)
        label = _fitted(choice.label, room, keeps_end=True)
        description = _fitted(choice.description, room - widest - 2)
        gap = " " * (widest - width(label) + 2) if description else ""
        rows.append([(style, mark + label), (QUIET, gap + description)])
    return rows


def status_row(text: str, style: str, keys: Sequence[str], columns: int) -> Rows:
    """`text` on the left, and on the right as many of `keys` as fit. The first always shows."""
    room = columns - 2 * len(_INDENT)
    shown = [*keys]
    while len(shown) > 1 and width(text) + 2 + width(" · ".join(shown)) > room:
        shown.pop()
    right = _fitted(" · ".join(shown), room)
    left = _fitted(text, room - width(right) - 2 if right else room)
    gap = " " * (room - width(left) - width(right)) if left and right else ""
    return [[(style, _INDENT + left), (QUIET, gap + right)]]


def notice_rows(text: str, columns: int) -> Rows:
    """A notice says what to do next, so it wraps where a status would be cut."""
    room = max(1, columns - 2 * len(_INDENT))
    lines = wrap(text, room, break_on_hyphens=False)[:_MOST_NOTICE_ROWS]
    return [[(WARNING, _INDENT + _fitted(line, room))] for line in lines]


def _fitted(text: str, room: int, *, keeps_end: bool = False) -> str:
    """`text` as one harmless row of at most `room` cells."""
    text = visible(text.replace("\t", " "))
    if width(text) <= room:
        return text
    clusters = [*iter_graphemes(text)]
    kept, used = [], 1
    for cluster in reversed(clusters) if keeps_end else clusters:
        used += width(cluster)
        if used > room:
            break
        kept.append(cluster)
    if not kept:
        return ""
    return "…" + "".join(reversed(kept)) if keeps_end else "".join(kept) + "…"
