"""prompt_toolkit's incremental search, on the keys that editors usually give it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit import search
from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition, Filter, is_searching
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.search import SearchDirection
from prompt_toolkit.widgets import SearchToolbar

_FORWARD, _BACKWARD = SearchDirection.FORWARD, SearchDirection.BACKWARD


class Search:
    """It wraps around, and ignores case unless a capital is typed."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._last = ""
        self.toolbar = SearchToolbar(
            forward_search_prompt=" Find: ",
            backward_search_prompt=" Find above: ",
            ignore_case=Condition(lambda: not any(map(str.isupper, self._wanted))),
        )

    def add_keys(self, keys: KeyBindings, editing: Filter) -> None:
        keys.add("c-f", filter=editing)(lambda _: search.start_search())
        keys.add("f3", filter=editing)(self._repeat)
        for key, direction in (
            ("c-f", _FORWARD),
            ("f3", _FORWARD),
            ("down", _FORWARD),
            ("up", _BACKWARD),
        ):
            keys.add(key, filter=is_searching)(partial(self._step, direction))
        keys.add("enter", filter=is_searching)(lambda _: self.accept())
        keys.add("escape", filter=is_searching, eager=True)(lambda _: search.stop_search())

    def accept(self) -> None:
        """Stay at the match, if a search is open."""
        if is_searching():
            self._last = self._wanted
            search.accept_search()
            self._say_if_missing()

    @property
    def _wanted(self) -> str:
        return self.toolbar.search_buffer.text or self._last

    def _step(self, direction: SearchDirection, event: KeyPressEvent) -> None:
        self.toolbar.search_buffer.insert_text(
            "" if self.toolbar.search_buffer.text else self._last
        )
        search.do_incremental_search(direction)

    def _repeat(self, event: KeyPressEvent) -> None:
        if self._last:
            state = event.app.current_search_state
            event.current_buffer.apply_search(state, include_current_position=False)
            self._say_if_missing()
        else:
            search.start_search()

    def _say_if_missing(self) -> None:
        text = get_app().current_buffer.text
        if self._last not in (text.lower() if self._last == self._last.lower() else text):
            self._notify(f"Not found: {self._last}")
