"""Finding, on prompt_toolkit's incremental search, and replacing."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

from prompt_toolkit import search
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    VSplit,
    Window,
)
from prompt_toolkit.layout.processors import (
    ConditionalProcessor,
    DisplayMultipleCursors,
    HighlightSelectionProcessor,
    Processor,
    Transformation,
    TransformationInput,
)
from prompt_toolkit.search import SearchDirection, SearchState
from prompt_toolkit.widgets import SearchToolbar

from richinput.editor.history import EditHistory
from richinput.text.changes import Change
from richinput.text.line_index import line_end, line_start
from richinput.ui.file_editor.bars import add_one_line_paste
from richinput.ui.file_editor.questions import Answer, QuestionBar

_FORWARD, _BACKWARD = SearchDirection.FORWARD, SearchDirection.BACKWARD
_MOST_COUNTED = 10_000
# No screen shows more of one line than this on either side of the caret.
_REACH = 12_000
# Replacing this many characters at a time keeps millions of matches from filling the memory.
_BLOCK = 1 << 20


def ignores_case(wanted: str) -> bool:
    return not any(map(str.isupper, wanted))


def pattern_for(wanted: str) -> re.Pattern[str]:
    return re.compile(re.escape(wanted), re.IGNORECASE if ignores_case(wanted) else 0)


def match_count(text: str, wanted: str, position: int) -> str:
    """Says which match is the one at `position`, as in "2 of 5". With no match, it is empty."""
    starts = _match_starts(text, wanted)
    number = max(1, bisect_right(starts, position))
    if len(starts) <= _MOST_COUNTED:
        return f"{number} of {len(starts)}" if starts else ""
    total = f"over {_MOST_COUNTED:,}"
    return f"{number} of {total}" if number <= _MOST_COUNTED else total


@lru_cache(maxsize=1)
def _match_starts(text: str, wanted: str) -> list[int]:
    matches = pattern_for(wanted).finditer(text)
    return [match.start() for match in islice(matches, _MOST_COUNTED + 1)]


class _Matches(Processor):
    """Marks the matches in a line. The stock processors make a fragment of every character."""

    def __init__(self, marked: Callable[[], str]) -> None:
        self._marked = marked

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        text, document = fragment_list_to_text(given.fragments), given.document
        row = document.cursor_position_row
        caret = given.source_to_display(document.cursor_position_col) if row == given.lineno else -1
        near = len(text) if row > given.lineno else max(0, caret)
        kind = "class:incsearch" if is_searching() else "class:search"
        # Each is a position, and the style that is added from there on.
        turns = deque[tuple[int, str]]()
        for match in pattern_for(self._marked()).finditer(text, near - _REACH, near + _REACH):
            style = f" {kind}.current" if match.start() <= caret < match.end() else f" {kind}"
            turns += (match.start(), style), (match.end(), "")
        fragments: StyleAndTextTuples = []
        start, added = 0, ""
        for style, part, *_ in given.fragments:
            end = start + len(part)
            while turns and turns[0][0] < end:
                fragments.append((style + added, text[start : turns[0][0]]))
                start, added = turns.popleft()
            fragments.append((style + added, text[start:end]))
            start = end
        return Transformation(fragments)


class Search:
    """A search wraps around, and ignores case unless a capital is typed."""

    def __init__(self, buffer: Callable[[], Buffer], notify: Callable[[str], None]) -> None:
        self._buffer, self._notify = buffer, notify
        self.last = ""
        self._origin = 0
        self.toolbar = SearchToolbar(
            forward_search_prompt=[("bold", " Find: ")],
            backward_search_prompt=[("bold", " Find above: ")],
            ignore_case=Condition(lambda: ignores_case(self.wanted)),
        )
        self._state = self.toolbar.control.searcher_search_state
        count = Window(FormattedTextControl(self._live_count), dont_extend_width=True)
        row = VSplit([self.toolbar, count], height=1, style="class:richinput.bar")
        self.container = ConditionalContainer(row, is_searching)

    @property
    def wanted(self) -> str:
        """What is being typed into the search, or else what was last searched for."""
        return self.toolbar.search_buffer.text or self.last

    def highlight_in(self, control: BufferControl) -> None:
        def marked() -> str:
            return self.toolbar.search_buffer.text if is_searching() else self._state.text

        matches = ConditionalProcessor(_Matches(marked), Condition(lambda: bool(marked())))
        control.include_default_input_processors = False
        control.input_processors = [
            matches,
            HighlightSelectionProcessor(),
            DisplayMultipleCursors(),
        ]

    def add_keys(self, keys: KeyBindings) -> None:
        """Adds the keys of an open search."""
        steps = {"c-f": _FORWARD, "f3": _FORWARD, "down": _FORWARD, "up": _BACKWARD}
        for key, direction in (steps | {"c-r": _BACKWARD}).items():
            keys.add(key, filter=is_searching)(partial(self._step, direction))
        for key in ("enter", "c-j"):
            keys.add(key, filter=is_searching)(lambda _: self.accept())
        keys.add("escape", filter=is_searching, eager=True)(self._cancel)
        add_one_line_paste(keys, is_searching)

    def start(self, *, backward: bool = False) -> None:
        self._buffer().exit_selection()
        self._origin = self._buffer().cursor_position
        search.start_search(direction=_BACKWARD if backward else _FORWARD)

    def accept(self) -> None:
        """Stays at the match, if a search is open."""
        if is_searching():
            self._state.text = self.last = self.wanted
            search.accept_search()
            self._report()

    def unmark(self) -> None:
        """Takes the highlight off the matches. F3 still repeats the search."""
        self._state.text = ""

    def repeat(self, *, reverse: bool = False) -> None:
        if not self.last:
            self.start()
            return
        self._state.text = self.last
        self._buffer().exit_selection()
        state = ~self._state if reverse else self._state
        self._buffer().apply_search(state, include_current_position=False)
        self._report()

    def _step(self, direction: SearchDirection, event: KeyPressEvent) -> None:
        """Goes on from the match that is shown, or takes up the last search if none is typed."""
        typed = self.toolbar.search_buffer
        if typed.text:
            self._buffer().cursor_position = self.shown_position()
        else:
            typed.insert_text(self.last)
        self._state.text, self._state.direction = typed.text, direction
        # A backward search already shows the match before the caret.
        if typed.text and direction == _FORWARD:
            self._buffer().apply_search(self._state, include_current_position=False)

    def _cancel(self, event: KeyPressEvent) -> None:
        search.stop_search()
        self.unmark()
        self._buffer().cursor_position = self._origin

    def shown_position(self) -> int:
        """The caret, or the match of what is being typed into the search."""
        typed = self.toolbar.search_buffer.text if is_searching() else ""
        if not (typed and _match_starts(self._buffer().text, typed)):
            return self._buffer().cursor_position
        state = SearchState(typed, self._state.direction, self._state.ignore_case)
        return self._buffer().get_search_position(state)

    def _live_count(self) -> str:
        if not self.toolbar.search_buffer.text:
            return ""
        count = match_count(self._buffer().text, self.wanted, self.shown_position())
        return f" {count or 'no match'} "

    def _report(self) -> None:
        if self.last:
            count = match_count(self._buffer().text, self.last, self._buffer().cursor_position)
            self._notify(f"{count}: {self.last}" if count else f"Not found: {self.last}")


@dataclass
class Replacing:
    """One pass from the caret, round the end and back to the caret. All of it is one undo step."""

    buffer: Buffer
    history: EditHistory
    questions: QuestionBar
    notify: Callable[[str], None]
    wanted: str
    replacement: str

    def start(self) -> None:
        self._pattern = pattern_for(self.wanted)
        self._replaced = 0
        self._has_changed = False
        text, caret = self.buffer.text, self.buffer.cursor_position
        if not self._pattern.search(text):
            self.notify(f"Not found: {self.wanted}")
            return
        # A match that the caret is inside comes first.
        matches = self._pattern.finditer(text, line_start(text, caret), line_end(text, caret))
        first = min(caret, next((m.start() for m in matches if m.end() > caret), caret))
        # The start and end of each stretch of text that is left. The later one is done first.
        self._left = [(0, first), (first, len(text))]
        self._ask()

    def _ask(self) -> None:
        if not self._left:
            self._finish()
        elif match := self._pattern.search(self.buffer.text, *self._left[-1]):
            self._ask_about(*match.span())
        else:
            self._left.pop()
            self._ask()

    def _ask_about(self, start: int, end: int) -> None:
        self.buffer.cursor_position = end
        self.buffer.start_selection()
        self.buffer.cursor_position = start
        self.questions.ask(
            f"Replace this one? {match_count(self.buffer.text, self.wanted, start)}",
            Answer("y", "yes", lambda: self._go_on(self._replace(start, end))),
            Answer("n", "no", lambda: self._go_on(Change(end, end, end))),
            Answer("a", "all", self._replace_rest),
            escape=Answer("Esc", "stop", self._finish),
        )

    def _go_on(self, change: Change) -> None:
        self._left[-1] = (change.new_end, change.position(self._left[-1][1]))
        self._ask()

    def _replace_rest(self) -> None:
        caret = self.buffer.cursor_position
        while self._left:
            change = self._replace(*self._left.pop())
            caret = change.position(caret, after=change.start < caret)
        self.buffer.cursor_position = caret
        self._finish()

    def _replace(self, start: int, end: int) -> Change:
        """Replaces each match in a stretch of the text."""
        old, first = self.buffer.text, start
        parts, template = [old[:start]], self.replacement.replace("\\", "\\\\")
        while start < end:
            stop = min(end, line_end(old, start + _BLOCK))
            part, count = self._pattern.subn(template, old[start:stop])
            parts.append(part)
            self._replaced += count
            start = stop
        new = "".join([*parts, old[end:]])
        if new != old:
            if self._has_changed:
                self.history.join_next()
            else:
                self.history.end_word()
            self._has_changed = True
            self.buffer.document = Document(new, min(self.buffer.cursor_position, len(new)))
            self.history.end_word()
        return Change(first, end, end + len(new) - len(old))

    def _finish(self) -> None:
        self.buffer.exit_selection()
        self.notify(f"Replaced {self._replaced:,}")
