"""What shows under a draft for a while: a menu, the list of keys or a notice."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from richinput.config.actions import key_list, spoken
from richinput.editor.draft import Edit
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.wrap import lay_out, wrap
from richinput.text.metrics import Metrics

if TYPE_CHECKING:
    from richinput.editor.editor import Editor

_TABLE_MOVES = {"up": "move-up", "down": "move-down", "left": "move-left", "right": "move-right"}
_TABLE_CHOICES = {
    "r": "row-below",
    "R": "row-above",
    "d": "delete-row",
    "c": "column-after",
    "C": "column-before",
    "x": "delete-column",
    "<": "align-left",
    "=": "align-center",
    ">": "align-right",
    "s": "sort",
    "S": "sort-descending",
}
_TABLE_HINTS = (
    ("r/R", "+row"),
    ("d", "-row"),
    ("c/C", "+column"),
    ("x", "-column"),
    ("←↑↓→", "move"),
    ("<=>", "align"),
    ("s/S", "sort"),
)
_COLUMN_GAP = 3


class Menu(NamedTuple):
    """It takes the next key. One that is no choice only closes it."""

    choices: Mapping[str, Callable[[], Edit | None]]
    # Keys as they are shown, each with what it does.
    hints: Sequence[tuple[str, str]]
    # These choices leave it open.
    repeatable: Collection[str] = ()


class Panels:
    """An edit closes all of them, and a move of the caret closes the notice."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.menu: Menu | None = None
        self.shows_help = False
        # The first row of the list of keys that shows, and the first that found no room, if any.
        self._help_from = self._help_next = 0
        self._notice, self._notice_caret = "", 0

    def close(self) -> None:
        self.menu, self.shows_help, self._notice = None, False, ""

    def say(self, notice: str) -> None:
        self._notice, self._notice_caret = notice, self._editor.caret

    def toggle_help(self) -> None:
        """Opens the list of keys, shows the part that did not fit, or closes it."""
        if self.shows_help and self._help_next:
            self._help_from = self._help_next
        else:
            self.shows_help, self._help_from = not self.shows_help, 0
        self._help_next = 0

    def open_table_menu(self) -> None:
        assistance = self._editor.assistance
        if assistance.is_in_table():
            keys = {**_TABLE_MOVES, **_TABLE_CHOICES}
            choices = {key: partial(assistance.plan, name) for key, name in keys.items()}
            self.menu = Menu(choices, _TABLE_HINTS, _TABLE_MOVES)

    def choose(self, key: str) -> None:
        """Gives a key to the open menu."""
        menu, self.menu = self.menu, None
        if menu and key in menu.choices:
            self._editor.apply(menu.choices[key]())
            if key in menu.repeatable:
                self.menu = menu

    def rows(self, width: int, metrics: Metrics, room: int) -> list[Row]:
        """Only the list of keys keeps to `room`, by showing a part at a time."""
        lines = []
        if self.menu:
            # A narrow screen breaks the row between choices only.
            hints = [
                (Span(key, "strong"), Span(f" {does}".replace(" ", "\xa0") + "  ", "label"))
                for key, does in self.menu.hints
            ]
            lines.append(Line(sum(hints, ())))
        if self._notice_caret != self._editor.caret:
            self._notice = ""
        if self._notice:
            lines.append(Line((Span(self._notice, "label"),)))
        rows = lay_out(lines, width, metrics)
        return rows + self._help_rows(width, metrics, room - len(rows)) if self.shows_help else rows

    def _help_rows(self, width: int, metrics: Metrics, room: int) -> list[Row]:
        config, self._help_next = self._editor.config, 0
        listed = _help_lines(key_list(config, self._editor.host.offers), width)
        rows = lay_out(listed, width, metrics)[self._help_from :]
        if len(rows) <= room or room < 2:
            return rows
        self._help_next = self._help_from + room - 1
        key = "".join(map(spoken, config.keys_for("help")[:1]))
        return [
            *rows[: room - 1],
            wrap(Line((Span(f"{key} for more", "label"),)), width, metrics)[0],
        ]


def _help_lines(keys: list[tuple[str, str]], width: int) -> list[Line]:
    """Sets the keys in two columns where those fit."""
    key_width = max((len(key) for key, _ in keys), default=0) + 2
    text_width = max((len(does) for _, does in keys), default=0)
    entries: list[Spans] = [
        (Span(key.ljust(key_width), "strong"), Span(does, "label")) for key, does in keys
    ]
    gap = min(_COLUMN_GAP, width - 2 * (key_width + text_width))
    if gap > 0:
        half = (len(entries) + 1) // 2
        entries = [
            (*left, Span(" " * (text_width - len(left[1].text) + gap)), *right)
            for left, right in zip(entries[:half], [*entries[half:], ()], strict=False)
        ]
    return [Line(spans) for spans in entries]
