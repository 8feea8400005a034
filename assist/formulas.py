"""Moves between the arguments of LaTeX commands."""

from __future__ import annotations

import re

from assist.delimiters import MAX_INLINE_LENGTH
from assist.draft import PlannedDraft
from assist.regions import Region

_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_BRACE = re.compile(r"\\sqrt\[|\\.|[{}\]]")


def _groups(draft: PlannedDraft, region: Region) -> dict[int, int]:
    """Maps each opening brace in the formula to the brace that closes it."""
    start = max(region.start, draft.cursor - MAX_INLINE_LENGTH)
    groups, opened = {}, []
    for brace in _BRACE.finditer(draft.text, start, region.end):
        if brace[0] in ("{", "\\sqrt["):
            opened.append(brace.end() - 1)
        elif opened and draft.text[opened[-1]] + brace[0] in ("{}", "[]"):
            groups[opened.pop()] = brace.start()
    return groups


def _enclosing(groups: dict[int, int], cursor: int) -> int | None:
    return max((start for start, end in groups.items() if start < cursor <= end), default=None)


def next_argument(draft: PlannedDraft, region: Region) -> bool:
    """Goes to the end of the next argument, or past the last or a closer like `\\right)`."""
    groups = _groups(draft, region)
    current = _enclosing(groups, draft.cursor)
    pair = draft.pairs[-1] if draft.pairs else None
    if current is None and draft.before(1) == "}" and draft.cursor in groups:
        draft.move(groups[draft.cursor])
    elif pair and pair.closer.startswith(("\\end", "\\right")) and pair.body > (current or 0) + 1:
        draft.move(pair.end)
    elif current is not None:
        after = groups[current] + 1
        draft.move(groups.get(after, after))
    else:
        return False
    return True


def previous_argument(draft: PlannedDraft, region: Region) -> bool:
    """Goes to the end of the argument before, or from the first one out to its command."""
    groups = _groups(draft, region)
    ends = set(groups.values())
    current = draft.cursor if draft.cursor - 1 in ends else _enclosing(groups, draft.cursor)
    if current is None:
        return False
    if current - 1 in ends:
        draft.move(current - 1)
    else:
        command = _COMMAND.search(draft.text, max(0, current - 40), current)
        draft.move(command.start() if command else current)
    return True
