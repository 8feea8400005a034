"""The smallest edit at the end of a list of lines that turns it into another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from richinput.lines.model import Line, Spans
from richinput.text.changes import find_change


class LineEdit(NamedTuple):
    """Keep everything before `column` of `line`; `lines` are the new ones from `line` on, whole.

    A column counts code points, the line's prefix included. "extend" removes nothing,
    "replace-suffix" removes something, and "update" keeps nothing.
    """

    kind: Literal["extend", "replace-suffix", "update"]
    line: int
    column: int
    lines: tuple[Line, ...]

    def added(self) -> tuple[Line, ...]:
        """Only what is new. Except in an update, its first line continues the kept one."""
        if self.kind == "update":
            return self.lines
        return (Line(_spans_from(self.lines[0], self.column)), *self.lines[1:])


def smallest_edit(old: Sequence[Line], new: Sequence[Line]) -> LineEdit | None:
    """None if they look the same. Source offsets and the cuts between spans do not count."""
    kept: tuple[int, int] | None = None
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before == after:
            kept = index, length(before)
            continue
        if not _same_layout(before, after):
            break
        kept = index, _common_length(before, after)
        if not kept[1] == length(before) == length(after):
            break

    if kept is None:
        return LineEdit("update", 0, 0, tuple(new)) if old or new else None
    line, column = kept
    keeps_all = kept == (len(old) - 1, length(old[-1]))
    if keeps_all and kept == (len(new) - 1, length(new[-1])):
        return None
    if kept == (0, 0) and length(old[0]):
        return LineEdit("update", 0, 0, tuple(new))
    return LineEdit("extend" if keeps_all else "replace-suffix", line, column, tuple(new[line:]))


def length(line: Line) -> int:
    """Code points in the line's prefix and text."""
    return sum(len(span.text) for span in line.prefix + line.spans)


def _same_layout(before: Line, after: Line) -> bool:
    """An edit inside a line cannot change how it wraps, nor any part of a fill line."""
    if before.wrap != after.wrap or _runs(before.continuation) != _runs(after.continuation):
        return False
    return before.wrap != "fill" or (
        _runs(before.prefix + before.spans) == _runs(after.prefix + after.spans)
    )


def _common_length(before: Line, after: Line) -> int:
    total = 0
    pairs = zip(
        _runs(before.prefix + before.spans), _runs(after.prefix + after.spans), strict=False
    )
    for (old_text, old_role), (new_text, new_role) in pairs:
        if old_role != new_role:
            break
        if old_text != new_text:
            return total + find_change(old_text, new_text).start
        total += len(old_text)
    return total


def _runs(spans: Spans) -> list[tuple[str, str]]:
    """Text and role, with neighbours of one role joined."""
    runs: list[tuple[str, str]] = []
    for span in spans:
        if runs and runs[-1][1] == span.role:
            runs[-1] = runs[-1][0] + span.text, span.role
        elif span.text:
            runs.append((span.text, span.role))
    return runs


def _spans_from(line: Line, column: int) -> Spans:
    rest = []
    for span in line.prefix + line.spans:
        if column < len(span.text):
            rest.append(span._replace(text=span.text[column:]))
        column = max(0, column - len(span.text))
    return tuple(rest)
