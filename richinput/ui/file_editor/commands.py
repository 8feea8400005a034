"""Binds the editor's own actions, lists the keys, and copies and pastes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import FilterOrBool, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, Window

from richinput.config import Config
from richinput.config.actions import ACTIONS
from richinput.ui.file_editor.questions import take_every_key
from richinput.ui.keys.table import all_of
from richinput.ui.tty.chords import key_sequences
from richinput.ui.tty.clipboard import copy

# Whatever the settings say, the editor must be able to save and to end.
_ALWAYS_OURS = ("c-s", "c-q", "c-c")
_SCROLLING: dict[str, int] = {Keys.Up: -1, Keys.Down: 1, Keys.PageUp: -10, Keys.PageDown: 10}


class Command(NamedTuple):
    """`name` is an action of the table's, or `key` and a sequence that is not listed there."""

    name: str
    run: Callable[[], object]
    when: FilterOrBool = True


def bind(bindings: KeyBindings, commands: Iterable[Command], config: Config) -> None:
    """Of two commands on one key, the later wins. A key that the settings rebind is left out."""
    for command in commands:
        name = command.name
        taken = [
            keys.split()
            for other in config.keys
            if other != name
            for keys in config.keys_for(other)
        ]
        for keys in config.keys_for(name) if name in ACTIONS else [name.removeprefix("key ")]:
            parts = keys.split()
            is_taken = any(parts[: len(other)] == other[: len(parts)] for other in taken)
            if keys in _ALWAYS_OURS or not is_taken:
                _add(bindings, keys, command)


def _add(bindings: KeyBindings, name: str, command: Command) -> None:
    """The binding is eager, since some of these keys start a longer sequence of Emacs's."""

    def handle(_: object) -> None:
        command.run()

    for keys, is_pressed in key_sequences(name):
        bindings.add(*keys, filter=all_of(is_pressed, command.when), eager=True)(handle)


class HelpPanel:
    """It takes the text's place until a key closes it."""

    def __init__(self) -> None:
        self._keys: list[tuple[str, str]] = []
        self._top = 0
        control = FormattedTextControl(self._fragments, focusable=True)
        self._window = Window(control, always_hide_cursor=True)
        self.is_open = has_focus(self._window)
        self.container = ConditionalContainer(self._window, self.is_open)

    def add_keys(self, keys: KeyBindings) -> None:
        take_every_key(keys, self._on_key, self.is_open)

    def open(self, keys: list[tuple[str, str]]) -> None:
        self._keys, self._top = keys, 0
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
                fragments.append(("", does.ljust(text_width + 1 if has_two else 0)))
        return fragments


@dataclass
class Clipboard:
    buffer: Buffer
    notify: Callable[[str], None]

    def copy(self, verb: str = "Copied") -> None:
        """The selection stays, so that a second Ctrl+C copies again and does not abort."""
        start, end = self.buffer.document.selection_range()
        if start < end:
            notice = copy(get_app(), self.buffer.text[start:end], "the selection")
            self.notify(notice.replace("Copied", verb, 1))

    def cut(self) -> None:
        self.copy("Cut")
        self.buffer.cut_selection()

    def paste(self) -> None:
        """Acts as the terminal's own paste does, wherever the focus is."""
        app = get_app()
        if text := app.clipboard.get_data().text:
            app.key_processor.feed(KeyPress(Keys.BracketedPaste, text), first=True)
        else:
            self.notify("Nothing has been copied here. For other text, use your terminal's paste.")
