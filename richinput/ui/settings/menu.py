"""The menu's screen and keys."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Dimension,
    DynamicContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    ScrollOffsets,
    VSplit,
    Window,
)
from prompt_toolkit.layout.margins import ScrollbarMargin
from prompt_toolkit.layout.processors import BeforeInput

from richinput.config import Config
from richinput.config.settings_file import SettingsFile
from richinput.ui.paint.hints import BAR_STYLE, columns, hints, wrapped
from richinput.ui.settings.listing import listing
from richinput.ui.settings.preview import Preview
from richinput.ui.settings.state import MenuState

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

_SIDE_BY_SIDE_FROM = 78
_LIST_WIDTH = 38
_MOVES = {"up": -1, "k": -1, "pageup": -8, "home": -999}
_MOVES |= {"down": 1, "j": 1, "pagedown": 8, "end": 999}
_HINTS = {
    "list": [("↑↓", "move"), ("←→", "change"), ("Enter", "open"), ("d", "default"), ("q", "close")],
    "pick": [("↑↓", "preview"), ("Enter", "choose"), ("Esc", "back")],
    "type": [("Enter", "set"), ("Esc", "back")],
}


def edit_settings(
    path: str | os.PathLike[str] | None = None,
    *,
    input: Input | None = None,
    output: Output | None = None,
) -> Config:
    """Open the menu on the user's settings, or those in `path`, and return them once it closes.

    Each change is saved at once.
    """
    return _Menu(SettingsFile(path), input, output).app.run()


async def edit_settings_async(
    path: str | os.PathLike[str] | None = None,
    *,
    input: Input | None = None,
    output: Output | None = None,
) -> Config:
    """`edit_settings` for a running event loop. An application that is running steps aside."""
    from prompt_toolkit.application import in_terminal

    async with in_terminal():
        return await _Menu(SettingsFile(path), input, output).app.run_async()


def _rule() -> Window:
    return Window(height=1, char="─", style="fg:#808080")


class _Menu:
    def __init__(self, file: SettingsFile, input: Input | None, output: Output | None) -> None:
        self._state = state = MenuState(file)
        self._buffer = Buffer(
            multiline=False, on_text_changed=lambda typed: state.type(typed.text, done=False)
        )
        self._list = FormattedTextControl(partial(listing, state, self._click), focusable=True)
        self.app: Application[Config] = Application(
            Layout(self._screen(), self._list),
            key_bindings=self._keys(),
            style=BAR_STYLE,
            full_screen=True,
            mouse_support=True,
            input=input,
            output=output,
        )
        self.app.ttimeoutlen = 0.05

    def _screen(self) -> HSplit:
        state = self._state
        options = Window(
            self._list,
            always_hide_cursor=True,
            scroll_offsets=ScrollOffsets(top=2, bottom=1),
            right_margins=[ScrollbarMargin()],
        )
        preview = Preview(state)
        evenly = Dimension(preferred=0, weight=1)
        wide = VSplit(
            [HSplit([options], width=_LIST_WIDTH), Window(width=2), HSplit([preview], width=evenly)]
        )
        narrow = HSplit(
            [HSplit([options], height=evenly), _rule(), HSplit([preview], height=evenly)]
        )
        field = BufferControl(
            self._buffer, [BeforeInput(lambda: f" {state.entry.label}: ", "bold")]
        )
        return HSplit(
            [
                DynamicContainer(lambda: wide if columns() >= _SIDE_BY_SIDE_FROM else narrow),
                _rule(),
                ConditionalContainer(Window(field, height=1), self._in("type")),
                Window(FormattedTextControl(self._message), dont_extend_height=True),
                Window(
                    FormattedTextControl(lambda: hints(*_HINTS[state.mode])),
                    style="class:richinput.bar",
                    dont_extend_height=True,
                ),
            ]
        )

    def _message(self) -> StyleAndTextTuples:
        problem = self._state.problem
        return wrapped(problem, "fg:ansired") if problem else wrapped(self._state.entry.help)

    def _in(self, mode: str) -> Condition:
        return Condition(lambda: self._state.mode == mode)

    def _keys(self) -> KeyBindings:
        state, keys = self._state, KeyBindings()
        listed, typing = self._in("list"), self._in("type")
        for key, steps in _MOVES.items():
            keys.add(key, filter=~typing)(partial(lambda steps, _: state.move(steps), steps))
        for key, steps in (("left", -1), ("h", -1), ("right", 1), ("l", 1), ("space", 1)):
            keys.add(key, filter=listed)(partial(lambda steps, _: state.cycle(steps), steps))
        for key in ("d", "delete"):
            keys.add(key, filter=listed)(lambda _: state.reset())
        keys.add("<bracketed-paste>", filter=typing)(
            lambda event: self._buffer.insert_text(" ".join(event.data.splitlines()))
        )
        keys.add("enter")(lambda _: self._enter())
        keys.add("escape", eager=True)(self._back)
        keys.add("q", filter=~typing)(self._back)
        for key in ("c-c", "c-q"):
            keys.add(key)(lambda _: self.app.exit(result=state.config))
        return keys

    def _enter(self) -> None:
        state = self._state
        if state.mode == "type":
            state.type(self._buffer.text, done=True)
        else:
            state.open()
            self._buffer.reset(Document(state.entry.as_text(state.config)))
        self._focus()

    def _back(self, event: KeyPressEvent) -> None:
        if self._state.mode == "list":
            self.app.exit(result=self._state.config)
        self._state.cancel()
        self._focus()

    def _click(self, steps: int) -> None:
        """A click selects a row, and one on the selected row opens it."""
        if self._state.mode == "type":
            return
        if steps:
            self._state.move(steps)
        else:
            self._enter()

    def _focus(self) -> None:
        self.app.layout.focus(self._buffer if self._state.mode == "type" else self._list)
