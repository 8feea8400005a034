"""The editor's help page."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, Window

from richinput.config import Config
from richinput.ui.file_editor.commands import Command
from richinput.ui.file_editor.questions import take_every_key
from richinput.ui.paint.hints import spoken

_ACTIONS = {
    "undo": "Undo",
    "redo": "Redo",
    "soft-newline": "New line, same item",
    "toggle-task": "Tick a task",
    "toggle-source": "Rich or source",
    "toggle-reveal": "Open by span or block",
    "viewer": "Enlarge a picture",
    "copy-source": "Copy a block's source",
    "allow-images": "Allow outside images",
}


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
        for action, does in _ACTIONS.items():
            self._keys += [(spoken(bound), does) for bound in config.keys_for(action)[:1]]

    def add_keys(self, keys: KeyBindings) -> None:
        take_every_key(keys, self._on_key, self.is_open)

    def open(self) -> None:
        self._top = 0
        get_app().layout.focus(self._window)

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key in (Keys.Up, Keys.Down):
            self._top += 1 if key == Keys.Down else -1
        else:
            event.app.layout.focus_last()

    def _fragments(self) -> StyleAndTextTuples:
        keys = self._keys
        hidden = len(keys) + 2 - get_app().output.get_size().rows
        self._top = max(0, min(self._top, hidden))
        width = max(len(key) for key, _ in keys)
        title = " ↑↓ scroll; other keys go back\n" if hidden > 0 else " Any key goes back\n"
        fragments: StyleAndTextTuples = [("italic", title)]
        for key, does in keys[self._top :]:
            fragments += [("class:richinput.key", f" {key:<{width}}  "), ("", f"{does}\n")]
        return fragments
