"""Finds the formula that the caret is in, and closes one whose `$` could have been a price."""

from __future__ import annotations

import re
from typing import NamedTuple

from assist import lookalikes, shorthand
from assist.commands import Vocabulary, first_command
from assist.delimiters import MATH_CLOSERS, MAX_INLINE_LENGTH, find_closer, is_escaped
from assist.draft import MAX_PAIRS, PlannedDraft
from assist.pairing import mark_opens
from assist.regions import region_at

_REACH = 200
_TO_FIRST_COMMAND = re.compile(r"\$([^$\n\\]+)\\([A-Za-z]*)\Z")
# After anything else, a backslash may start a path or an escape, or continue a shell's line.
_OPERATORS = tuple("+-*=<^_({[")
_MATH_FENCE = re.compile(r"(`{3,}|~{3,}) *(?:math|\{math\})[ \t]*\r?\n")
# These read as algebra, but are a price with its range, its unit or its sentence, or a command.
_AMOUNT = r"(?:\d{1,3}(?:,\d{3})+|\d*)(?:[.,]\d\d|\.\d+)?(?<=\d)[kKMB]?"
_NOT_ALGEBRA = (
    rf"{_AMOUNT}(?: ?(?:-|to) ?{_AMOUNT})?\+?(?: ?/ ?(?!pi)(?:h|[A-Za-z]{{2,}}))?"
    r"(?:[.,;:!]?\Z|[.,;:!] | (?:in|to) [a-z]| \()|\([a-z]{2,} --?[A-Za-z]"
)
_BARE_BEGIN = re.compile(r"\\begin(\{[A-Za-z]+\*?\})\Z")


class Formula(NamedTuple):
    """Says where a formula's TeX lies. `exit` is past its closer, or None if it has none."""

    start: int
    end: int
    exit: int | None


def formula_at(draft: PlannedDraft) -> Formula | None:
    text, cursor = draft.text, draft.cursor
    if pair := next((pair for pair in reversed(draft.pairs) if pair.is_math), None):
        return Formula(pair.body, pair.start, pair.end)
    line = draft.line
    limit = min(len(text), cursor + MAX_INLINE_LENGTH)
    if line.leaf == "fence":
        first_line = text.rfind("\n", 0, line.leaf_start) + 1
        fence = _MATH_FENCE.search(text, first_line, text.find("\n", first_line) + 1)
        if not fence or cursor < fence.end() or line.closer:
            return None
        closer = re.compile(rf"\n[ \t>]*{fence[1]}+").search(text, cursor, limit)
        return Formula(fence.end(), *(closer.span() if closer else (line.end, None)))
    region = region_at(draft)
    if region.kind != "math":
        return None
    if line.leaf == "math":
        if begin := _BARE_BEGIN.search(text, max(0, region.start - 24), region.start):
            # An environment that needs no dollars is its own delimiters.
            end = text.find(last := f"\\end{begin[1]}", begin.end(), limit)
            if end < 0:
                return Formula(begin.start(), line.end, None)
            return Formula(begin.start(), end + len(last), end + len(last))
        ends = (find_closer(text, closer, cursor, limit) for closer in ("$$", "\\]"))
        end = min((end for end in ends if end >= 0), default=-1)
        if end < 0 or "\n\n" in text[cursor:end].lstrip("\n"):
            return Formula(region.start, max(cursor, region.end), None)
        return Formula(region.start, end, end + 2)
    end = region.end if region.certain else _after_closers(draft)
    mark = closer_for(text, region.start)
    return Formula(region.start, end, end + len(mark) if text.startswith(mark, end) else None)


def closer_for(text: str, body: int) -> str:
    return next((end for start, end in MATH_CLOSERS.items() if text.endswith(start, 0, body)), "")


def _after_closers(draft: PlannedDraft) -> int:
    """Finds where a formula ends that is not closed yet: past the braces that follow the caret."""
    ahead = draft.closers_ahead()
    end = ahead[-1].end if ahead else draft.cursor
    return end + len(re.findall(r"\A(?:\}(?:\{[^{}$]*\})*)*", draft.text[end : end + _REACH])[0])


def close_late(draft: PlannedDraft, vocabulary: Vocabulary) -> Formula | None:
    """Makes a formula of algebra just typed after a `$` that seemed to start something else."""
    text, cursor = draft.text, draft.cursor
    body = text.rfind("$", max(draft.line.body, cursor - shorthand.MAX_LENGTH), cursor) + 1
    if not body or is_escaped(text, body - 1):
        return None
    region = region_at(draft)
    if "$" not in region.unclosed and (region.kind != "html" or region.certain):  # As in `$0<x`.
        return None
    inner = [pair for pair in draft.closers_ahead() if pair.body > body]
    end = inner[-1].end if inner else cursor
    is_closed = text.startswith("$", end)
    if not is_closed and (draft.run_start > body or not mark_opens(draft, "$", body - 1)):
        return None
    brackets = "".join(pair.closer for pair in inner if pair.closer in ")]}")
    if not is_closed and not _is_algebra(text[body:cursor] + brackets, vocabulary):
        return None
    # While it seemed to be prose, `**` or `~~` may have been given a closer.
    draft.take_back(pair for pair in inner if pair.closer not in ")]}")
    end = cursor + len(brackets)
    if not is_closed:
        _add_closer(draft, body, end)
    return Formula(body, end, end + 1)


def _is_algebra(run: str, vocabulary: Vocabulary) -> bool:
    if run[:1].isspace() or re.match(_NOT_ALGEBRA, run.strip()):
        return False
    reading = shorthand.read(run, vocabulary)
    return reading is not None and reading.is_algebra


def _add_closer(draft: PlannedDraft, body: int, end: int) -> None:
    """Closes the formula at `end`, which is past our closers inside it."""
    cursor, inner = draft.cursor, [pair for pair in draft.pairs if pair.body >= body]
    draft.move(end)
    draft.open_pair("$", "$", body=body)
    draft.cursor, draft.pairs = cursor, draft.pairs + inner


def follow_command(draft: PlannedDraft, vocabulary: Vocabulary, *, may_add: bool) -> None:
    """Adds the closer once the command being typed proves a formula, or takes it back."""
    found = _TO_FIRST_COMMAND.search(draft.text, max(0, draft.cursor - _REACH), draft.cursor)
    if not found:
        return
    algebra, name = found.groups()
    if lookalikes.starts_like_math(algebra) or not lookalikes.leads_to_command(algebra + "\\"):
        return
    body = found.start(1)
    if algebra.rstrip().endswith(_OPERATORS):
        is_proof = not name
    elif len(name) < 2 or any(command.startswith(name) for command in vocabulary.commands):
        # The mere start of a name, such as `\bin` or `\var`, is more often a folder.
        is_proof = len(name) >= 2 and (name in vocabulary.commands or bool(first_command(name)))
    else:
        draft.take_back(pair for pair in draft.closers_ahead() if pair.body == body)
        return
    if is_proof and may_add and len(draft.pairs) < MAX_PAIRS:
        _close(draft, body)


def _close(draft: PlannedDraft, body: int) -> None:
    inner = [pair for pair in draft.pairs if pair.body >= body]
    if any(pair.is_math or pair not in draft.closers_ahead() for pair in inner):
        return
    region = region_at(draft)
    if not (region.kind == "math" and region.certain) and mark_opens(draft, "$", body - 1):
        _add_closer(draft, body, inner[0].end if inner else draft.cursor)
