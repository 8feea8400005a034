"""Undo and redo that keep differences, and take typing back a word at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from richinput.text.changes import find_change

# Is given the new text, and the start and end of what an edit replaced in the old one. It returns
# the function to call, with the old text, when that edit is undone.
Follower = Callable[[str, int, int], Callable[[str], None]]


class _Edit(NamedTuple):
    start: int
    removed: str
    inserted: str
    on_undo: Callable[[str], None] | None = None


class _Step(NamedTuple):
    edits: list[_Edit]
    caret_before: int
    caret_after: int


class EditHistory:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._last_key: _Edit | None = None
        self._joins_next = False
        # Keeps something beside the text in step with it, such as a file's line ends.
        self.follower: Follower | None = None

    def join_next(self) -> None:
        """The next edit becomes part of the last step."""
        self._joins_next = True

    def end_word(self) -> None:
        """The next edit starts a step of its own."""
        self._last_key = None

    def record(self, text: str, caret_before: int, caret_after: int, *, same_key: bool) -> None:
        start, old_end, new_end = find_change(self.text, text, caret_after)
        edit = _Edit(start, self.text[start:old_end], text[start:new_end])
        self.text = text
        joins, self._joins_next = same_key or self._joins_next, False
        if not edit.removed and not edit.inserted:
            return
        if self.follower:
            edit = edit._replace(on_undo=self.follower(text, start, old_end))
        self._undone.clear()
        is_key = len(edit.removed) + len(edit.inserted) == 1 and "\n" not in edit[1:]
        if self._done and (joins or (is_key and _continues(self._last_key, edit))):
            self._done[-1].edits.append(edit)
            self._done[-1] = self._done[-1]._replace(caret_after=caret_after)
        else:
            self._done.append(_Step([edit], caret_before, caret_after))
        self._last_key = edit if is_key else None

    def undo(self) -> int | None:
        """Changes `text` and returns the caret, unless there is nothing to undo."""
        if not self._done:
            return None
        self._undone.append(step := self._done.pop())
        for start, removed, inserted, on_undo in reversed(step.edits):
            self._splice(start, inserted, removed)
            if on_undo:
                on_undo(self.text)
        return step.caret_before

    def redo(self) -> int | None:
        if not self._undone:
            return None
        self._done.append(step := self._undone.pop())
        for start, removed, inserted, _ in step.edits:
            self._splice(start, removed, inserted)
            if self.follower:
                self.follower(self.text, start, start + len(removed))
        return step.caret_after

    def _splice(self, start: int, old: str, new: str) -> None:
        self.text = f"{self.text[:start]}{new}{self.text[start + len(old) :]}"
        self.end_word()


def _continues(last: _Edit | None, edit: _Edit) -> bool:
    """A word takes the spaces typed after it. In Chinese and Japanese, a clause is the word."""
    if last is None:
        return False
    if last.inserted and edit.inserted:
        starts_word = _separates(last.inserted) and not _separates(edit.inserted)
        return edit.start == last.start + 1 and not starts_word
    if last.removed and edit.removed:
        leaves_word = _separates(edit.removed) and not _separates(last.removed)
        return last.start - edit.start in (0, 1) and not leaves_word
    return False


def _separates(char: str) -> bool:
    return char.isspace() or char in "、。，；：？！"
