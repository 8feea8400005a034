"""The list of a file's headings, which typing filters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from wcwidth import clip, wcswidth

from richinput.text.controls import visible
from richinput.ui.file_editor.input_bar import InputBar
from richinput.ui.file_editor.targets import Heading
from richinput.ui.paint.hints import columns


class Outline:
    """It takes the text's place until a heading is chosen or Escape is pressed."""

    def __init__(self, go_to: Callable[[int], None]) -> None:
        self._go_to = go_to
        self._all: list[Heading] = []
        self._shown: list[Heading] = []
        self._chosen = self._top = 0
        self.bar = InputBar()
        self.bar.buffer.on_text_changed += lambda buffer: self._filter(buffer.text)
        self.is_open = self.bar.is_open
        rows = Window(FormattedTextControl(self._fragments), always_hide_cursor=True)
        self.container = ConditionalContainer(HSplit([rows, self.bar.container]), self.is_open)

    def open(self, headings: list[Heading], caret: int) -> None:
        """Starts on the heading of the caret's section."""
        self._all = self._shown = headings
        self._chosen = max(0, sum(heading.line_start <= caret for heading in headings) - 1)
        self._top = self._chosen - self._height() // 2
        self.bar.ask("Heading", lambda _: self._choose())

    def add_keys(self, keys: KeyBindings) -> None:
        self.bar.add_keys(keys)
        for names, rows, pages in (
            ("up c-p s-tab", -1, 0),
            ("down c-n tab", 1, 0),
            ("pageup", 0, -1),
            ("pagedown", 0, 1),
        ):
            for name in names.split():
                keys.add(name, filter=self.is_open)(partial(self._move, rows, pages))
        # With nothing to choose, Enter leaves the filter there to be corrected.
        keys.add("enter", filter=self.is_open & Condition(lambda: not self._shown))(lambda _: None)

    def _choose(self) -> None:
        if self._shown:
            self._go_to(self._shown[self._chosen].start)

    def _move(self, rows: int, pages: int, event: KeyPressEvent) -> None:
        wanted = self._chosen + rows + pages * self._height()
        self._chosen = max(0, min(wanted, len(self._shown) - 1))

    def _filter(self, typed: str) -> None:
        words = typed.casefold().split()
        self._shown = [
            heading for heading in self._all if all(w in heading.title.casefold() for w in words)
        ]
        self._chosen = 0

    def _height(self) -> int:
        return max(1, get_app().output.get_size().rows - 1)

    def _fragments(self) -> StyleAndTextTuples:
        height = self._height()
        top = min(self._top, self._chosen, len(self._shown) - height)
        self._top = top = max(0, top, self._chosen - height + 1)
        outermost = min((heading.level for heading in self._all), default=1)
        fragments: StyleAndTextTuples = []
        for number, heading in enumerate(self._shown[top : top + height], top):
            mark = "›" if number == self._chosen else " "
            title = visible(heading.title).replace("\t", " ")
            row = f"{mark} {'  ' * (heading.level - outermost)}{title}"
            if wcswidth(row) >= columns():
                row = clip(row, 0, max(0, columns() - 2)) + "…"
            fragments += [("bold" if number == self._chosen else "", row), ("", "\n")]
        return fragments[:-1] or [("italic", "  No heading matches")]
