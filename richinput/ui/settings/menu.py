"""The menu's screen and keys: the list of options, and a sample beside it."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from itertools import count

from prompt_toolkit.application import Application, get_app, in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Container,
    Dimension,
    DynamicContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    ScrollOffsets,
    UIContent,
    UIControl,
    VSplit,
    Window,
)
from prompt_toolkit.layout.margins import ScrollbarMargin
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import Output

from richinput.config import Config
from richinput.config.settings_file import SettingsFile
from richinput.lines.model import Row, Span
from richinput.lines.styles import style_of
from richinput.text.controls import visible
from richinput.transcript.thinking import thinking_sample
from richinput.ui.area import MarkdownArea
from richinput.ui.control.projected import WHEEL_ROWS
from richinput.ui.keys.unbound import guard_stock_inputs
from richinput.ui.paint import BAR_STYLE, columns, hints, wrapped
from richinput.ui.settings.catalog import ColorEntry, sections
from richinput.ui.settings.state import CUSTOM, MenuState
from richinput.ui.tty.assembler import ESCAPE_SECONDS
from richinput.ui.tty.link import TerminalLink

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
        self.app.ttimeoutlen = ESCAPE_SECONDS
        guard_stock_inputs(self.app.layout)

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


_DRAFT = r"""# A sample

- **Bold**, `code` and $e^{i\pi} = -1$
- [x] A finished task

$$
x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}
$$

```python
def area(r): return 3.14 * r**2
```
"""
_DIAGRAM = "```mermaid\ngraph TD\n  Write --> Preview\n```\n"


class Preview:
    """A sample under the settings being tried: the real field, or thinking."""

    def __init__(self, state: MenuState) -> None:
        self._state = state
        self._area = MarkdownArea(focusable=False, config=state.trial)
        self._thinking = Window(_Thinking(state))

    def __pt_container__(self) -> Container:
        return DynamicContainer(self._current)

    def _current(self) -> Container:
        state, area = self._state, self._area
        theme = TerminalLink.of(get_app()).capabilities.theme(state.trial)
        state.light = theme.background == "light"
        if state.entry.option.startswith("thinking"):
            return self._thinking
        if area.config != state.trial:
            area.config = state.trial
        if area.text != (sample := _sample(state.entry.option, state.trial)):
            area.document = Document(sample, 0)
        return area.window


def _sample(option: str, config: Config) -> str:
    if option == "macros" and config.macros:
        names = ("\\" + name.removeprefix("\\") for name in config.macros)
        uses = (
            name + "".join(f"{{{x}}}" for n, x in enumerate("xyzuvwabc", 1) if f"#{n}" in body)
            for name, body in zip(names, config.macros.values(), strict=True)
        )
        return "".join(f"- `{use}` is ${use}$\n" for use in uses)
    return _DIAGRAM if option == "mermaid" else _DRAFT


class _Thinking(UIControl):
    def __init__(self, state: MenuState) -> None:
        self._state = state

    def create_content(self, width: int, height: int) -> UIContent:
        config = self._state.trial
        theme = TerminalLink.of(get_app()).capabilities.theme(config)
        stages = {"While thinking": False, "Afterwards": True}
        if self._state.entry.option == "thinking_after":  # It must show on a short screen too.
            del stages["While thinking"]
        rows = []
        for title, done in stages.items():
            sample = thinking_sample(config, max(1, width - 1), theme, done=done)
            rows += [Row((Span(title, "strong"),)), *sample, Row(())]
        return UIContent(
            lambda row: [(style_of(span.role, theme), span.text) for span in rows[row].spans],
            line_count=len(rows),
            show_cursor=False,
        )
