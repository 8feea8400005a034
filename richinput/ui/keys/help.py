"""The list of a field's keys, and the rows in which our own prompt shows it."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.filters import Condition, vi_mode
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from richinput.config.options import Config
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.wrap import wrap
from richinput.text.changes import Change
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field
from richinput.ui.paint.hints import spoken
from richinput.ui.toolkit.key_processor import queued_keys
from richinput.ui.tty.link import TerminalLink

# Each entry is an action of `Config.keys`, or a key that cannot be rebound.
_ASSISTANCE = {
    "soft-newline": "New line, same item",
    "Tab": "Nest; next cell; LaTeX",
    "Shift+Tab": "Unnest; go back",
    "move-up": "Move item or row up",
    "move-down": "Move item or row down",
    "toggle-task": "Make or tick a task",
    "format": "Renumber; pad a table",
    "table": "Table menu",
}
_OTHERS = {
    "undo": "Undo",
    "redo": "Redo",
    "toggle-reveal": "Open by block or span",
    "toggle-source": "Preview or source",
    "viewer": "Enlarge a picture",
    "copy-source": "Copy a block's source",
    "allow-images": "Allow outside images",
}
_COLUMN_GAP = 3


def key_list(config: Config) -> list[tuple[str, str]]:
    """Returns each key that works in any field, as manuals write it, with what it does."""
    keys = []
    for name, does in {**(_ASSISTANCE if config.assist else {}), **_OTHERS}.items():
        bound = [name] if name[0].isupper() else map(spoken, config.keys_for(name)[:1])
        keys += [(key, does) for key in bound]
    return keys


class KeyHint(Addon):
    """Names the keys that a newcomer needs first, in one row under the draft."""

    def __init__(self, config: Config) -> None:
        # Of the default newline keys, the last is the one that every terminal sends.
        keys = [(key, "newline") for key in config.keys_for("newline")[-1:]]
        keys += [(key, "keys") for key in config.keys_for("help")[:1]]
        self._hints = [f"{spoken(key)} {does}" for key, does in [("enter", "submit"), *keys]]

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        texts = ("  ".join(self._hints[first:]) for first in range(len(self._hints)))
        text = next((text for text in texts if metrics.width(text) <= width), "")
        return wrap(Line((Span(text, "label"),)), width, metrics) if text else ()


class KeyHelp(Addon):
    """Lists the keys under the draft, until the help key, Escape or an edit."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._is_open = False
        self.key_bindings = KeyBindings()
        closes = Condition(lambda: self._is_open and not vi_mode())
        is_alone = Condition(lambda: not queued_keys())  # Otherwise it may stand for Alt.
        self.key_bindings.add("escape", filter=closes, eager=is_alone)(lambda _: self.close())

    def offers(self, action: str) -> bool:
        return action == "help"

    def act(self, action: str, event: KeyPressEvent) -> None:
        self._is_open = not self._is_open

    def begin_frame(self, link: TerminalLink) -> None:
        self._is_open &= not link.app.is_done

    def changed(self, change: Change) -> None:
        self.close()

    def close(self) -> None:
        self._is_open = False

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        if not self._is_open:
            return ()
        config = self._field.config
        newlines = [(spoken(key), "New line") for key in config.keys_for("newline")]
        keys = [*newlines, *key_list(config)]
        key_width = max((len(key) for key, _ in keys), default=0) + 2
        text_width = max((len(does) for _, does in keys), default=0)
        entries: list[Spans] = [
            (Span(key.ljust(key_width), "strong"), Span(does, "label")) for key, does in keys
        ]
        if 2 * (key_width + text_width) + _COLUMN_GAP <= width:
            half = (len(entries) + 1) // 2
            entries = [
                (*left, Span(" " * (text_width - len(left[1].text) + _COLUMN_GAP)), *right)
                for left, right in zip(entries[:half], [*entries[half:], ()], strict=False)
            ]
        return [row for spans in entries for row in wrap(Line(spans), width, metrics)]
