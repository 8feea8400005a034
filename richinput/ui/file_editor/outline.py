"""The list of a file's headings, which typing filters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, VSplit, Window

from richinput.text.controls import visible
from richinput.ui.file_editor.bars import InputBar, clipped
from richinput.ui.file_editor.targets import Heading
from richinput.ui.paint import columns


class Outline:
    """It takes the text's place until a heading is chosen or Escape is pressed."""

    def __init__(self, go_to: Callable[[int], None]) -> None:
        self._go_to = go_to
        self._all: list[Heading] = []
        self._shown: list[Heading] = []
        self._chosen = self._top = 0
        # Until the user chooses or filters, the choice is the heading of this position's section.
        self._caret: int | None = None
        self._is_whole = self._is_entered = False
        self.bar = InputBar()
        self.bar.buffer.on_text_changed += lambda _: self._filter()
        self.is_open = self.bar.is_open
        rows = Window(FormattedTextControl(self._fragments), always_hide_cursor=True)
        note = FormattedTextControl(lambda: "" if self._is_whole else " reading… ")
        progress = Window(note, dont_extend_width=True, style="class:richinput.bar")
        bar = VSplit([self.bar.container, progress], height=1)
        self.container = ConditionalContainer(HSplit([rows, bar]), self.is_open)

    def open(self, caret: int) -> None:
        """It takes keys at once, and its headings as they are found."""
        self._all, self._shown, self._is_whole, self._is_entered = [], [], False, False
        self.bar.ask("Heading", lambda _: None)
        self._chosen, self._top, self._caret = 0, 0, caret

    def add(self, heading: Heading) -> None:
        self._all.append(heading)
        if self._matches(heading):
            self._shown.append(heading)
        if self._caret is not None and heading.line_start <= self._caret:
            self._chosen = len(self._shown) - 1
            self._top = self._chosen - self._height() // 2
        if self._is_entered:
            self._enter()

    def finish(self) -> bool:
        """Says whether the file has any heading. If not, this closes."""
        self._is_whole = True
        if not self._all:
            self.bar.close()
        return bool(self._all)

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
        for name in ("enter", "c-j"):
            keys.add(name, filter=self.is_open)(lambda _: self._enter())

    def _enter(self) -> None:
        """With nothing to choose, it waits for a match, or for the filter to be corrected."""
        self._is_entered = not self._shown
        if self._shown:
            self.bar.close()
            self._go_to(self._shown[self._chosen].start)

    def _move(self, rows: int, pages: int, event: KeyPressEvent) -> None:
        wanted = self._chosen + rows + pages * self._height()
        self._chosen, self._caret = max(0, min(wanted, len(self._shown) - 1)), None

    def _filter(self) -> None:
        self._shown = [*filter(self._matches, self._all)]
        self._chosen, self._caret, self._is_entered = 0, None, False

    def _matches(self, heading: Heading) -> bool:
        title = heading.title.casefold()
        return all(word in title for word in self.bar.buffer.text.casefold().split())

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
            row = clipped(f"{mark} {'  ' * (heading.level - outermost)}{title}", columns() - 1)
            fragments += [("bold" if number == self._chosen else "", row), ("", "\n")]
        return fragments[:-1] or [("italic", "  No heading matches" if self._is_whole else "")]
