"""The one-row menu that changes a table's rows and columns."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from richinput.lines.model import Line, Row, Span
from richinput.lines.wrap import wrap
from richinput.text.changes import Change
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.assistance import plan_for, press
from richinput.ui.toolkit.key_processor import pending_keys, queued_keys
from richinput.ui.tty.link import TerminalLink

# These leave the menu open, so that they can be repeated.
_MOVES = {"up": "move-up", "down": "move-down", "left": "move-left", "right": "move-right"}
_CHOICES = {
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
_HINTS = (
    ("r/R", "+row"),
    ("d", "-row"),
    ("c/C", "+column"),
    ("x", "-column"),
    ("←↑↓→", "move"),
    ("<=>", "align"),
    ("s/S", "sort"),
)
_NOT_KEYS = (Keys.CPRResponse, Keys.SIGINT, Keys.Ignore)
# These close the menu and then act as usual. Any other key that is no choice only closes it.
_PASSED_ON = (Keys.ControlC, Keys.BracketedPaste, Keys.Vt100MouseEvent)


class TableMenu(Addon):
    def __init__(self, field: Field) -> None:
        self._field = field
        self._is_open = False
        self.key_bindings = KeyBindings()
        for key in (Keys.Any, Keys.Enter, Keys.Escape):
            self.key_bindings.add(
                key, filter=Condition(self._takes_key), eager=True, save_before=lambda _: False
            )(self._choose)

    def offers(self, action: str) -> bool:
        return action == "table"

    def act(self, action: str, event: KeyPressEvent) -> None:
        # Only a table has columns to align, so this asks whether the caret is in one.
        self._is_open = plan_for(self._field, "align-left") is not None
        self._field.planner.reset()

    def begin_frame(self, link: TerminalLink) -> None:
        self._is_open &= not link.app.is_done

    def changed(self, change: Change) -> None:
        self._is_open = False

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        if not self._is_open:
            return ()
        # A narrow screen breaks the row between choices only.
        spans = [(Span(key, "strong"), Span(f"\xa0{does}  ", "label")) for key, does in _HINTS]
        return wrap(Line(sum(spans, ())), width, metrics)

    def _takes_key(self) -> bool:
        is_key = self._is_open and not any(key.key in _NOT_KEYS for key in pending_keys())
        return is_key and self._field.enabled()

    def _choose(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0]
        name = pressed.key.value if isinstance(pressed.key, Keys) else pressed.key
        if action := _MOVES.get(name) or _CHOICES.get(name):
            press(self._field, action)
        # Alt with a key arrives as Escape and then the key, which must not reach the host alone.
        self._is_open = name in _MOVES or (name == "escape" and bool(queued_keys()))
        if pressed.key in _PASSED_ON:
            event.key_processor.feed(pressed, first=True)
