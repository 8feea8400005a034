"""Undo and redo that keep differences, and take typing back a word at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from richinput.editor.marks import Marks
from richinput.text.changes import Change

# Is given the new text, and the start and end of what an edit replaced in the old one. It returns
# the function to call, with the old text, when that edit is undone.
Follower = Callable[[str, int, int], Callable[[str], None]]


class _Splice(NamedTuple):
    start: int
    removed: str
    inserted: str
    on_undo: Callable[[str], None] | None = None

    @property
    def change(self) -> Change:
        return Change(self.start, self.start + len(self.removed), self.start + len(self.inserted))


class _Step:
    def __init__(self, first: _Splice, carets: tuple[int, int], marks: Marks) -> None:
        self.splices = [first]
        self.caret_before, self.caret_after = carets
        # Those from before it while it is done, and those from after it while it is undone.
        self.marks = marks


class Restored(NamedTuple):
    """What an undo or a redo brings back, and the changes that lead there."""

    changes: list[Change]
    caret: int
    marks: Marks


class EditHistory:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._last_key: _Splice | None = None
        self._joins_next = False
        # Keeps something beside the text in step with it, such as a file's line ends.
        self.follower: Follower | None = None

    def join_next(self) -> None:
        """The next edit becomes part of the last step."""
        self._joins_next = True

    def end_word(self) -> None:
        """The next edit starts a step of its own."""
        self._last_key = None

    def record(self, text: str, change: Change, carets: tuple[int, int], marks: Marks = ()) -> None:
        """`carets` are from before `change` and after it, and `marks` from before it."""
        start, old_end, new_end = change
        edit = _Splice(start, self.text[start:old_end], text[start:new_end])
        self.text = text
        joins, self._joins_next = self._joins_next, False
        if self.follower:
            edit = edit._replace(on_undo=self.follower(text, start, old_end))
        self._undone.clear()
        touched = edit.removed + edit.inserted
        is_key = len(touched) == 1 and touched != "\n"
        if self._done and (joins or (is_key and _continues(self._last_key, edit))):
            self._done[-1].splices.append(edit)
            self._done[-1].caret_after = carets[1]
        else:
            self._done.append(_Step(edit, carets, marks))
        self._last_key = edit if is_key else None

    def undo(self, marks: Marks = ()) -> Restored | None:
        """Changes `text`, unless there is nothing to undo. A redo brings `marks` back."""
        if not self._done:
            return None
        self._undone.append(step := self._done.pop())
        for start, removed, inserted, on_undo in reversed(step.splices):
            self._splice(start, inserted, removed)
            if on_undo:
                on_undo(self.text)
        marks, step.marks = step.marks, marks
        changes = [splice.change.inverse for splice in reversed(step.splices)]
        return Restored(changes, step.caret_before, marks)

    def redo(self, marks: Marks = ()) -> Restored | None:
        if not self._undone:
            return None
        self._done.append(step := self._undone.pop())
        for start, removed, inserted, _ in step.splices:
            self._splice(start, removed, inserted)
            if self.follower:
                self.follower(self.text, start, start + len(removed))
        marks, step.marks = step.marks, marks
        return Restored([splice.change for splice in step.splices], step.caret_after, marks)

    def _splice(self, start: int, old: str, new: str) -> None:
        self.text = f"{self.text[:start]}{new}{self.text[start + len(old) :]}"
        self.end_word()


def _continues(last: _Splice | None, edit: _Splice) -> bool:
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
