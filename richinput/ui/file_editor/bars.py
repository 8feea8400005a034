"""The rows under the text: the status row, and one that takes its place to read a line."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Filter, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, ConditionalContainer, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.styles import Style
from wcwidth import clip, wcswidth

from richinput.lines.styles import style_of
from richinput.lines.theme import Theme
from richinput.text.controls import unify_line_breaks, visible
from richinput.ui.paint import VisibleControls, columns
from richinput.ui.tty.bursts import BurstKey

_SHORTEST_NAME = 12


def add_one_line_paste(keys: KeyBindings, when: Filter) -> None:
    """Takes a paste's first line. In typing that arrived in one read, a line break is Enter."""

    @keys.add(Keys.BracketedPaste, filter=when)
    def paste(event: KeyPressEvent) -> None:
        is_typed = isinstance(event.key_sequence[0], BurstKey)
        text = unify_line_breaks(event.data)
        line, enter, rest = (text if is_typed else text.lstrip("\n")).partition("\n")
        event.current_buffer.insert_text(line)
        if is_typed and enter:
            # What follows may answer a question, which takes keys and no paste.
            later = [BurstKey(Keys.Enter, "\r") if key == "\n" else BurstKey(key) for key in rest]
            event.key_processor.feed_multiple([KeyPress(Keys.Enter, "\r"), *later], first=True)


class InputBar:
    def __init__(self) -> None:
        self.buffer = Buffer(multiline=False)
        self.is_open = has_focus(self.buffer)
        self._label = ""
        # The text's mode, to go back to. The row itself always takes typing.
        self._vi_mode = InputMode.INSERT
        self._on_enter: Callable[[str], object] = lambda text: None
        label = BeforeInput(lambda: f" {visible(self._label)}: ", "bold")
        control = BufferControl(self.buffer, input_processors=[VisibleControls(), label])
        window = Window(control, height=1, style="class:richinput.bar")
        self.container = ConditionalContainer(window, self.is_open)

    def ask(self, label: str, on_enter: Callable[[str], object]) -> None:
        """Enter closes the row and then calls `on_enter`. Escape only closes it."""
        self._label, self._on_enter = label, on_enter
        self.buffer.reset()
        app = get_app()
        app.layout.focus(self.buffer)
        self._vi_mode, app.vi_state.input_mode = app.vi_state.input_mode, InputMode.INSERT

    def close(self) -> None:
        if self.is_open():
            get_app().layout.focus_last()
            get_app().vi_state.input_mode = self._vi_mode

    def add_keys(self, keys: KeyBindings) -> None:
        for key in ("enter", "c-j"):
            keys.add(key, filter=self.is_open)(self._accept)
        keys.add("escape", filter=self.is_open, eager=True)(lambda _: self.close())
        add_one_line_paste(keys, self.is_open)

    def _accept(self, event: KeyPressEvent) -> None:
        self.close()
        self._on_enter(self.buffer.text)


@lru_cache(maxsize=1)
def bar_style(theme: Theme) -> Style:
    """The rows are quiet: on the theme's panel, where the terminal's background is known."""

    def look(role: str) -> str:
        return " ".join(word for word in style_of(role, theme).split() if "class:" not in word)

    return Style.from_dict(
        {
            "richinput.bar": look("floating"),
            "richinput.key": "bold",
            "richinput.status": look("label"),
            "richinput.rule": look("border"),
        }
    )


def status_row(name: str, mark: str, details: list[str]) -> StyleAndTextTuples:
    """On a narrow screen the first details go, and then the middle of the name."""
    name, edge = visible(name).replace("\t", " "), " " * margin()
    mark = f" {mark} " if mark else " "

    def room() -> int:
        return columns() - len(mark) - len("  ".join(details)) - 2 * len(edge) - 1

    while details and room() < min(wcswidth(name), _SHORTEST_NAME if len(details) < 3 else 30):
        details = details[1:]
    while wcswidth(name) > max(1, room()):
        middle = len(name) // 2
        name = f"{name[: max(0, middle - 1)]}…{name[middle + 1 :]}"
    gap = " " * (room() - wcswidth(name) + 1)
    return [("class:richinput.status", f"{edge}{name}{mark}{gap}{'  '.join(details)}")]


def clipped(text: str, width: int) -> str:
    return text if wcswidth(text) <= width else clip(text, 0, max(0, width - 1)) + "…"


def margin() -> int:
    """The blank columns on each side of the text."""
    return 2 if columns() >= 60 else 1
