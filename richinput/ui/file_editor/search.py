"""prompt_toolkit's incremental search, with a match count and the keys that editors give it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice

from prompt_toolkit import search
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, is_searching
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, VSplit, Window
from prompt_toolkit.search import SearchDirection, SearchState
from prompt_toolkit.widgets import SearchToolbar

from richinput.ui.file_editor.input_bar import add_one_line_paste

_FORWARD, _BACKWARD = SearchDirection.FORWARD, SearchDirection.BACKWARD
_MOST_COUNTED = 10_000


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
    return f"{number} of " * (number <= _MOST_COUNTED) + f"over {_MOST_COUNTED:,}"


@lru_cache(maxsize=1)
def _match_starts(text: str, wanted: str) -> list[int]:
    matches = pattern_for(wanted).finditer(text)
    return [match.start() for match in islice(matches, _MOST_COUNTED + 1)]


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

    def repeat(self) -> None:
        if not self.last:
            self.start()
            return
        self._state.text = self.last
        self._buffer().exit_selection()
        self._buffer().apply_search(self._state, include_current_position=False)
        self._report()

    def _step(self, direction: SearchDirection, event: KeyPressEvent) -> None:
        """Goes on from the match that is shown, or takes up the last search if none is typed."""
        typed = self.toolbar.search_buffer
        if typed.text:
            self._buffer().cursor_position = self._shown_position()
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

    def _shown_position(self) -> int:
        typed = SearchState(self.wanted, self._state.direction, self._state.ignore_case)
        return self._buffer().get_search_position(typed)

    def _live_count(self) -> str:
        if not self.toolbar.search_buffer.text:
            return ""
        count = match_count(self._buffer().text, self.wanted, self._shown_position())
        return f" {count or 'no match'} "

    def _report(self) -> None:
        if self.last:
            count = match_count(self._buffer().text, self.last, self._buffer().cursor_position)
            self._notify(f"{count}: {self.last}" if count else f"Not found: {self.last}")
