"""The editor's help page."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, Window

from richinput.config import Config
from richinput.config.actions import key_list, spoken
from richinput.ui.file_editor.commands import Command
from richinput.ui.file_editor.questions import take_every_key

_FENCE_KEYS = [
    ("Enter", "In code: keep indent"),
    ("Tab", "In code: indent"),
    ("Shift+Tab", "In code: unindent"),
]
_SCROLLING: dict[str, int] = {Keys.Up: -1, Keys.Down: 1, Keys.PageUp: -10, Keys.PageDown: 10}


class HelpPanel:
    """It takes the text's place until a key closes it."""

    def __init__(self) -> None:
        self._keys: list[tuple[str, str]] = []
        self._top = 0
        control = FormattedTextControl(self._fragments, focusable=True)
        self._window = Window(control, always_hide_cursor=True)
        self.is_open = has_focus(self._window)
        self.container = ConditionalContainer(self._window, self.is_open)

    def list_keys(self, commands: list[Command], config: Config) -> None:
        self._keys = [(spoken(each.keys), each.summary) for each in commands if each.summary]
        self._keys += [
            ("Shift+arrows", "Select"),
            *_FENCE_KEYS * config.assist,
            *key_list(config, lambda action: True),
        ]

    def add_keys(self, keys: KeyBindings) -> None:
        take_every_key(keys, self._on_key, self.is_open)

    def open(self) -> None:
        self._top = 0
        get_app().layout.focus(self._window)

    def _on_key(self, event: KeyPressEvent) -> None:
        if rows := _SCROLLING.get(event.key_sequence[0].key):
            self._top += rows
        else:
            event.app.layout.focus_last()

    def _fragments(self) -> StyleAndTextTuples:
        """Lays the keys out in two columns where those fit."""
        size, keys = get_app().output.get_size(), self._keys
        key_width = max(len(key) for key, _ in keys) + 2
        text_width = max(len(does) for _, does in keys)
        has_two = 2 * (1 + key_width + text_width) < size.columns
        rows = (len(keys) + 1) // 2 if has_two else len(keys)
        hidden = rows + 2 - size.rows
        self._top = max(0, min(self._top, hidden))
        title = " ↑↓ scroll; other keys go back" if hidden > 0 else " Any key goes back"
        fragments: StyleAndTextTuples = [("italic", title)]
        for row in range(self._top, rows):
            fragments.append(("", "\n"))
            for key, does in keys[row::rows]:
                fragments.append(("class:richinput.key", f" {key:<{key_width}}"))
                fragments.append(("", does.ljust(text_width + has_two)))
        return fragments
