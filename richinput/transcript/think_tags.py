"""Finds the thinking that some models put in `<think>` tags at the start of a message."""

from __future__ import annotations

from typing import Literal, NamedTuple

from richinput.text.patterns import lazy_pattern

_OPENER, _CLOSER = "<think>", "</think>"
_MARKS = lazy_pattern(rf"`+|~{{3,}}|\n|{_OPENER}")
_QUOTING = lazy_pattern(r"(?:\\|\n {4,}|\n\t+|\w | [\"'“(])\Z")


class Sorted(NamedTuple):
    """Text in the order that it came. With `takes_back`, `thinking` repeats the answer so far."""

    thinking: str = ""
    answer: str = ""
    takes_back: bool = False


class ThinkTags:
    """Sorts one message's text into thinking and answer, wherever its chunks are cut.

    Some chat templates put the opener in the prompt, so a message with none is "unsure": it passes
    for an answer until a closer comes. Text that may yet turn out to be a tag is held until the
    next chunk, or until `finish`.
    """

    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._place: Literal["start", "unsure", "inside", "after", "answer"] = "start"
        self._held = ""
        self._read: list[str] = []  # The unsure text whose marks have been followed.
        self._unread: list[str] = []
        self._quote = ""  # The open code span's or fence's marker, or an opener in the prose.

    def split(self, chunk: str) -> Sorted:
        text, self._held = self._held + chunk, ""
        if self._place == "start":
            text = text.removeprefix("\ufeff")
            start = text.lstrip()
            if start.startswith(_OPENER):
                self._place, text = "inside", start.removeprefix(_OPENER)
            elif _OPENER.startswith(start):
                self._held, text = text, ""
            else:
                self._place = "unsure"
        if self._place == "unsure":
            return self._split_at_lone_closer(text)
        if self._place == "inside":
            thinking, closer, text = text.partition(_CLOSER)
            if not closer:
                return Sorted(self._holding_part_of_closer(thinking))
            return Sorted(thinking, self._after_closer(text))
        return Sorted("", self._after_closer(text) if self._place == "after" else text)

    def finish(self) -> Sorted:
        """Returns what was held, and gets ready for another message."""
        held = Sorted(self._held) if self._place == "inside" else Sorted("", self._held)
        self._reset()
        return held

    def _split_at_lone_closer(self, text: str) -> Sorted:
        start = 0
        while (at := text.find(_CLOSER, start)) >= 0:
            self._unread.append(text[start:at])
            start = at + len(_CLOSER)
            if not self._is_quoted():
                return Sorted("".join(self._read), self._after_closer(text[start:]), True)
            self._read.append(_CLOSER)
        text = self._holding_part_of_closer(text)
        self._unread.append(text[start:])
        return Sorted("", text)

    def _is_quoted(self) -> bool:
        """Whether a closer here is only spoken of: in code or a sentence, or after its opener."""
        text, self._unread = "".join(self._unread), []
        self._read.append(text)
        for mark in _MARKS.findall(text):
            if not self._quote:
                self._quote = mark.strip()
            elif self._quote in ("`", "``"):
                self._quote = "" if mark in (self._quote, "\n") else self._quote
            elif self._quote != _OPENER and mark.startswith(self._quote):
                self._quote = ""
        return bool(self._quote or _QUOTING.search(text[-80:]))

    def _after_closer(self, text: str) -> str:
        text = text.lstrip()
        self._place = "answer" if text else "after"
        return text

    def _holding_part_of_closer(self, text: str) -> str:
        at = text.rfind("<")
        if at >= 0 and _CLOSER[:-1].startswith(text[at:]):
            text, self._held = text[:at], text[at:]
        return text
