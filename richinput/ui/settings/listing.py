"""The menu's rows: every entry with its value, or one entry's choices."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from richinput.text.controls import visible
from richinput.ui.control.mouse import WHEEL_ROWS
from richinput.ui.settings.catalog import sections
from richinput.ui.settings.entries import ColorEntry
from richinput.ui.settings.state import CUSTOM, MenuState

_LABEL_WIDTH = 18


def listing(state: MenuState, click: Callable[[int], None]) -> StyleAndTextTuples:
    """Draws the rows. A click or the wheel calls `click` with a distance from the selection."""

    def on_mouse(steps: int, event: MouseEvent) -> None:
        if event.event_type == MouseEventType.MOUSE_UP:
            click(steps)
        elif event.event_type in WHEEL_ROWS:
            click(WHEEL_ROWS[event.event_type])

    def row(steps: int, label: str, value: str, color: object, style: str) -> StyleAndTextTuples:
        handler = partial(on_mouse, steps)
        label = f" {' ' if steps else '›'} {visible(label):<{_LABEL_WIDTH - 1}} "
        return [
            ("" if steps else "[SetCursorPosition]", ""),
            ("" if steps else "reverse", label, handler),
            ("", " ", handler),
            *([(f"bg:{color}", "  ", handler), ("", " ", handler)] if color else []),
            (style, visible(value), handler),
            ("", "\n"),
        ]

    fragments: StyleAndTextTuples = []
    if state.mode == "pick":
        fragments.append(("bold", f" {state.entry.label}\n"))
        for steps, (name, value) in enumerate(state.choices.items(), -state.picked):
            color = isinstance(state.entry, ColorEntry) and name != CUSTOM and value
            fragments += row(steps, name, str(color or ""), color, "")
        return fragments[:-1]
    distance = count(-state.position)
    for title, entries in sections(state.config).items():
        fragments.append(("bold", f" {title}\n"))
        for entry in entries:
            value = getattr(state.trial, entry.option)
            style = "" if value == entry.default(state.trial) else "bold"
            color = isinstance(entry, ColorEntry) and value
            fragments += row(next(distance), entry.label, entry.shown(state.trial), color, style)
    return fragments[:-1]
