"""Ranges of a draft that have a kind, and that follow its edits."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from richinput.text.changes import Change
from richinput.text.line_index import line_end, line_start

Kind = Literal[
    # A draft keeps these.
    "verbatim",  # It shows as typed, and neither the parser nor the planner reads it.
    "paste",  # It came as one paste of several lines. The latest has the highest `value`.
    "fold",  # It shows as one row, with its size in `value`, until it is entered or edited.
    "place",  # A position to come back to. Only undo and redo leave it where edits took it.
    # These follow from the text or from the host, and are found for each frame.
    "source",  # It is styled, but not rendered.
    "plain",  # It is neither styled nor rendered.
    "comment",  # One of git's comment lines.
    "token",  # The host's `!shell` or `/command`.
    "mask",  # A line of which the host hides something.
    "style",  # The host gives it the role in `value`.
    "match",  # As "style", for what a search has found.
]

# The parser is given lines of this length in place of verbatim ones.
_BLANK_LINE = " " * 255 + "\n"
# The marks of this many earlier drafts are kept.
_MOST_REMEMBERED = 1000


class Mark(NamedTuple):
    start: int
    end: int
    kind: Kind
    value: str = ""

    def touches(self, start: int, end: int) -> bool:
        """Whether it shares a character or an edge with a range."""
        return self.start <= end and start <= self.end

    def moved(self, by: int) -> Mark:
        return self._replace(start=self.start + by, end=self.end + by)

    def after(self, change: Change) -> Mark | None:
        """Where it is after `change`, if it outlasts that. Text added at an edge stays outside."""
        if change.is_empty:
            return self
        if self.kind == "place":
            position = change.position(self.start)
            return self._replace(start=position, end=position)
        left = change.range(self.start, self.end)
        if left is None or (self.kind == "fold" and change.alters(self.start, self.end)):
            return None
        return self._replace(start=left.start, end=left.end)


# In the order of their starts.
Marks = tuple[Mark, ...]
# Finds the marks on the lines that two positions touch.
MarkFinder = Callable[[int, int], Iterable[Mark]]


# By the hash of a draft without its outer blanks, which hosts often strip, and counted from there.
_remembered: dict[int, Marks] = {}


def remember_marks(text: str, marks: Marks) -> None:
    """Keeps a draft's marks, but not its text, for when history or a transcript shows it again."""
    marks = tuple(mark for mark in marks if mark.kind != "place")
    key, lead = hash(text.strip()), len(text) - len(text.lstrip())
    _remembered.pop(key, None)
    if marks or "\n" in text:
        _remembered[key] = tuple(mark.moved(-lead) for mark in marks)
    if len(_remembered) > _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]


def remembered_marks(text: str) -> Marks | None:
    marks, lead = _remembered.get(hash(text.strip())), len(text) - len(text.lstrip())
    if marks is None:
        return None
    return tuple(
        mark._replace(start=max(0, mark.start + lead), end=min(len(text), mark.end + lead))
        for mark in marks
    )


def marks_after(marks: Iterable[Mark], change: Change) -> Marks:
    return tuple([moved for mark in marks if (moved := mark.after(change))])


def without_verbatim(text: str, marks: Marks) -> str:
    """The text for the parser and the planner, in which every offset stays as it is.

    Verbatim lines are blank there, so they end a paragraph and start nothing. On a line that
    also has other text, the verbatim part is one long word.
    """
    parts: list[str] = []
    done = 0
    for mark in marks:
        start, end = max(done, mark.start), mark.end
        if mark.kind != "verbatim" or end <= start:
            continue
        head = tail = ""
        if start > line_start(text, start):
            head = "x" * (min(end, line_end(text, start)) - start)
        if end < line_end(text, end):
            tail = "x" * (end - max(start + len(head), line_start(text, end)))
        blank = _blank_lines(end - start - len(head) - len(tail), bool(head), bool(tail))
        parts += text[done:start], head, blank, tail
        done = end
    return "".join([*parts, text[done:]]) if parts else text


@lru_cache(maxsize=8)
def _blank_lines(length: int, starts_with_break: bool, ends_with_break: bool) -> str:
    first, last = "\n" if starts_with_break else "", "\n" if ends_with_break else ""
    lines, rest = divmod(max(0, length - len(first) - len(last)), len(_BLANK_LINE))
    return (first + _BLANK_LINE * lines + " " * rest + last)[:length]


def command_marks(text: str) -> Marks:
    """The start of a prompt's draft, if that is a `!shell` or `/command`."""
    if not text.startswith(("!", "/", " ")):
        return ()
    from assist.grammar import host_command_end  # The first frame does without the grammar.

    end = host_command_end(text)
    return (Mark(0, end, "token"),) if end else ()


def comment_marks(text: str, comment: str, start: int, end: int) -> Iterator[Mark]:
    lines = re.compile(f"^{re.escape(comment)}.*", re.MULTILINE)
    for found in lines.finditer(text, line_start(text, start), line_end(text, end)):
        yield Mark(*found.span(), "comment")
