"""Finds the thinking that some models put in `<think>` tags at the start of a message."""

from __future__ import annotations

from typing import Literal

_OPENER, _CLOSER = "<think>", "</think>"


class ThinkTags:
    """Sorts one message's text into thinking and answer, wherever its chunks are cut.

    Text that may yet turn out to be a tag is held until the next chunk, or until `finish`.
    """

    def __init__(self) -> None:
        self.place: Literal["start", "inside", "after", "answer"] = "start"
        self._held = ""

    def split(self, chunk: str) -> tuple[str, str]:
        """Returns the thinking and the answer that are certain now, in the order that they came."""
        text, self._held, thinking = self._held + chunk, "", ""
        if self.place == "start":
            start = text.lstrip()
            if start.startswith(_OPENER):
                self.place, text = "inside", start.removeprefix(_OPENER)
            elif _OPENER.startswith(start):
                self._held, text = text, ""
            else:
                self.place = "answer"
        if self.place == "inside":
            thinking, closer, text = text.partition(_CLOSER)
            if closer:
                self.place = "after"
            elif (at := thinking.rfind("<")) >= 0 and _CLOSER.startswith(thinking[at:]):
                thinking, self._held = thinking[:at], thinking[at:]
        if self.place == "after" and (text := text.lstrip()):
            self.place = "answer"
        return thinking, text

    def finish(self) -> tuple[str, str]:
        """Returns what was held, as `split` does, and gets ready for another message."""
        held, is_thinking = self._held, self.place == "inside"
        self._held, self.place = "", "start"
        return (held, "") if is_thinking else ("", held)
