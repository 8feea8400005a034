"""Adds a closer after an opener, and wraps a selection."""

from __future__ import annotations

import re

from assist import lookalikes
from assist.delimiters import MAX_INLINE_LENGTH, is_escaped
from assist.draft import MAX_PAIRS, Edit, PlannedDraft
from assist.prefixes import continuation
from assist.regions import Region, region_at

OPENERS = "([{`$*~"
BRACKETS = {"(": ")", "[": "]", "{": "}"}
_DOUBLING = "*_~$`"
_RUN = re.compile(r"(?:\*+|\$+|~+|`+)\Z")
# In mid-line these are as often a glob or a shell variable, so the next character decides.
_LATE_OPENERS = ("**", "***", "$$")
_LEFT = re.compile(r"\\left(\\?)\Z")


def may_open(text: str, cursor: int, char: str) -> bool:
    """Quickly rules out most characters as the last of an opener."""
    return char in OPENERS or char == "|" or text[cursor - 1 : cursor] in ("*", "$")


def type_opening(draft: PlannedDraft, char: str, pairs: str) -> None:
    """Types `char`, with a closer if that makes an opener beyond doubt, and one of `pairs`."""
    cursor, opener, closer = draft.cursor, "", ""
    body = cursor + 1
    if pairs and may_open(draft.text, cursor, char) and len(draft.pairs) < MAX_PAIRS:
        match = _RUN.search(draft.before(5))
        run = match[0] if match else ""
        if run + char == "```" and char in pairs and _open_fence(draft):
            return
        if char in BRACKETS or char == "|":
            if char.replace("|", "(") in pairs:
                opener, closer = _bracket_pair(draft, char)
        elif char in "*~$`":
            opener = run + char if run.endswith(char) else char
            is_opener = char in pairs and _opens_at_once(draft, opener)
            closer = opener if is_opener and mark_opens(draft, opener, body - len(opener)) else ""
        elif run in _LATE_OPENERS and run[0] in pairs and _opens_late(draft, run, char):
            opener, closer, body = run, run, cursor
    draft.insert(char)
    if closer:
        draft.open_pair(opener, closer, body=body).sealed = opener == "`"


def _open_fence(draft: PlannedDraft) -> bool:
    line = draft.line
    if line.leaf not in ("prose", "table") or draft.text[line.body : line.end].rstrip() != "``":
        return False
    padding = "\n" + continuation(draft.text, line)
    draft.insert("`")
    if draft.line.leaf == "fence" and not lookalikes.awaits_backticks(_above(draft)):
        draft.open_pair("```", "```", padding=padding).sealed = True
    return True


def _above(draft: PlannedDraft) -> str:
    start = draft.line.start
    return draft.text[max(0, start - MAX_INLINE_LENGTH) : start]


def _bracket_pair(draft: PlannedDraft, char: str) -> tuple[str, str]:
    region = region_at(draft)
    escaped = is_escaped(draft.text, draft.cursor)
    if not _has_room(draft, region):
        return "", ""
    left = _LEFT.search(draft.before(6)) if region.kind == "math" else None
    if left and left[1] + char in ("(", "[", "|", "\\{", "\\|"):
        return left[1] + char, "\\right" + left[1] + BRACKETS.get(char, char)
    if char == "|":
        return "", ""
    if region.kind == "math":
        if escaped:
            return ("\\{", "\\}") if char == "{" else ("", "")
        return char, BRACKETS[char]
    if region.kind != "prose" or (escaped and char == "{"):
        return "", ""
    if escaped:
        return "\\" + char, "\\" + BRACKETS[char]
    return ("", "") if lookalikes.makes_bracket_literal(draft.before(5)) else (char, BRACKETS[char])


def _opens_at_once(draft: PlannedDraft, opener: str) -> bool:
    if opener == "$$":
        return draft.line.body == draft.cursor - 1 and not lookalikes.awaits_dollars(_above(draft))
    if opener == "$":
        return not lookalikes.makes_dollar_literal(draft.before(2))
    return opener in ("**", "~~", "`")


def _opens_late(draft: PlannedDraft, run: str, char: str) -> bool:
    start = draft.cursor - len(run)
    if draft.pairs and draft.pairs[-1].body == draft.cursor:
        return False
    starts_body = char.isalpha() or (run == "$$" and char == "\\")
    return starts_body and mark_opens(draft, run, start)


def mark_opens(draft: PlannedDraft, mark: str, start: int) -> bool:
    """Says whether `mark`, whose closer looks the same, opens a span at `start`."""
    after_opener = bool(draft.pairs) and draft.pairs[-1].body == start
    if not (after_opener or lookalikes.may_precede(draft.text[max(0, start - 8) : start], mark)):
        return False
    region = region_at(draft, start)
    return region.kind == "prose" and mark not in region.unclosed and _has_room(draft, region)


def _has_room(draft: PlannedDraft, region: Region) -> bool:
    return (
        bool(draft.closers_ahead())
        or lookalikes.may_follow_closer(draft.after(1))
        or (region.kind == "math" and draft.cursor == region.end)
    )


def wrap_selection(draft: PlannedDraft, start: int, end: int, char: str) -> bool:
    """Puts the pair that `char` opens around text[start:end], and the caret after it."""
    if char not in BRACKETS and char not in _DOUBLING:
        return False
    draft.move(start)
    kind = region_at(draft).kind
    if kind != "prose" and not (kind == "math" and char in BRACKETS):
        return False
    if char not in BRACKETS:  # These do not work with a space on their inner side.
        selected = draft.text[start:end]
        if not selected.strip():
            return False
        start, end = end - len(selected.lstrip()), start + len(selected.rstrip())
    _wrap(draft, start, end, char)
    return True


def wrap_again(draft: PlannedDraft, char: str) -> bool:
    """Doubles the delimiters that the last key put around a selection, if `char` is that key."""
    span, draft.wrapped = draft.wrapped, None
    if not span or char not in _DOUBLING or draft.text[span[0]] != char:
        return False
    _wrap(draft, *span, char)
    return True


def _wrap(draft: PlannedDraft, start: int, end: int, char: str) -> None:
    draft.apply([Edit(start, start, char), Edit(end, end, BRACKETS.get(char, char))])
    draft.move(end + 2)
    draft.wrapped = start, end + 2
