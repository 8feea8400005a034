"""Where math and code begin and end. The planner and the Markdown parser both use this."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from assist.literal_rules import COMMAND, is_literal_at

# How far an inline opener looks for its closer.
MAX_INLINE_LENGTH = 4096

_ENVIRONMENT = re.compile(
    r"\\begin\{((?:align|alignat|aligned|equation|eqnarray|gather|gathered|multline|split|cases"
    r"|array|[pbBvV]?matrix)\*?)\}"
)
# A formula's openers with their closers, the longer first.
MATH_CLOSERS = {"$$": "$$", "\\(": "\\)", "\\[": "\\]", "$": "$"}
_BACKTICKS = re.compile("`+")
_UP_TO_DOLLAR = re.compile(r"(?:[^\\$`]+|\\(?:text[a-z]*|mbox)\{[^{}]*\}|\\.)*", re.DOTALL)
_TEX_COMMAND = re.compile(COMMAND)
_BRACKETED = re.compile(r"\\\[[^\\]*\\\]")
_ESCAPED_LINK = re.compile(r"\\\[[\w !.-]+\]")
# GitHub's and GitLab's way to keep Markdown out of a formula.
_IN_BACKTICKS = re.compile(r"\$`(?!\s*`)[^`]+`\$")
# A comment, a callout, a task and a numbered line open no formula after their text.
_KEEPS_ITS_LINE = re.compile(r"#|\[!|\[[ xX]\]|[0-9]+[.)]\s")
_DISPLAY_STOPS = re.compile(r"\\.|`+|\$+")


class Delimited(NamedTuple):
    """A closed span: text[start:end], holding text[body_start:body_end]."""

    start: int
    body_start: int
    body_end: int
    end: int


class DisplayOpener(NamedTuple):
    """line[start:end] opens a display formula, and `closer` will close it."""

    start: int
    end: int
    closer: str


def display_opener(line: str) -> DisplayOpener | None:
    """The opener of a formula that has the rest of `line` to itself, or that is left open on it."""
    if display := opening_display(line):
        opener, closer = display
        found = find_closer(line, closer, len(opener), len(line))
        if found < 0 or not line[found + len(closer) :].strip():
            return DisplayOpener(0, len(opener), closer)
    if "$$" not in line or _KEEPS_ITS_LINE.match(line):
        return None
    position = 0
    while stop := _DISPLAY_STOPS.search(line, position):
        position = stop.end()
        if stop[0][0] == "`" and (code := match_code(line, stop.start(), len(line))):
            position = code.end
        elif stop[0] == "$$":
            if (found := find_closer(line, "$$", position, len(line))) < 0:
                return DisplayOpener(stop.start(), position, "$$")
            position = found + 2
    return None


def opening_display(line: str) -> tuple[str, str] | None:
    """The opener and closer of the display formula that `line` starts.

    A bare environment's opener and closer are part of its TeX.
    """
    if line.startswith("$$"):
        return "$$", "$$"
    if line.startswith("\\[") and not _ESCAPED_LINK.match(line):
        label = _BRACKETED.match(line)
        return None if label and is_literal_at("\\[", line, *label.span(), 2) else ("\\[", "\\]")
    match = _ENVIRONMENT.match(line)
    return (match[0], f"\\end{{{match[1]}}}") if match else None


def find_closer(text: str, closer: str, start: int, limit: int) -> int:
    """The offset of the first `closer` that no backslash escapes, or -1."""
    while (found := text.find(closer, start, limit)) >= 0:
        if not is_escaped(text, found):
            break
        start = found + 1
    return found


def is_escaped(text: str, position: int) -> bool:
    before = text[max(0, position - 256) : position]
    return (len(before) - len(before.rstrip("\\"))) % 2 == 1


def match_code(text: str, start: int, limit: int) -> Delimited | None:
    """The code span that the backtick run at `start` opens, if it closes before `limit`."""
    runs = _BACKTICKS.finditer(text, start, limit)
    opener = next(runs)
    for run in runs:
        if len(run[0]) == len(opener[0]):
            return Delimited(start, opener.end(), run.start(), run.end())
    return None


def match_math(text: str, start: int, limit: int) -> Delimited | None:
    """The formula that opens at `start` inside a paragraph, if it closes before `limit`."""
    limit = min(limit, start + MAX_INLINE_LENGTH)
    if guarded := _IN_BACKTICKS.match(text, start, limit):
        return Delimited(start, start + 2, guarded.end() - 2, guarded.end())
    opener = text[start : start + 2]
    if closer := MATH_CLOSERS.get(opener):
        end = find_closer(text, closer, start + 2, limit)
    elif text[start] == "$" and not text.endswith("$", 0, start):
        opener, end = "$", _next_dollar(text, start, limit)
    else:
        return None
    size = len(opener)
    if end < 0 or not text[start + size : end].strip() or "`" in text[start:end]:
        return None
    if is_literal_at(opener, text, start, end + size, size):
        return None
    return Delimited(start, start + size, end, end + size)


def _next_dollar(text: str, start: int, limit: int) -> int:
    """The next dollar sign decides: prices and shell variables never reach past it."""
    body = _UP_TO_DOLLAR.match(text, start + 1, limit)
    return body.end() if body and text.startswith("$", body.end(), limit) else -1


def undrawn_math_end(text: str, start: int, limit: int) -> int:
    """Where TeX that follows the dollar sign at `start` ends, though it is no formula. Else 0."""
    limit = min(limit, start + MAX_INLINE_LENGTH)
    end = _next_dollar(text, start, limit) if text[start] == "$" else -1
    is_tex = end > 0 and _TEX_COMMAND.search(text, start, end)
    return end if is_tex and "**" not in text[start:end] else 0


def literal_ranges(text: str, patterns: Sequence[str]) -> list[tuple[int, int]]:
    """Where a host's own tokens are, in order. None is empty, overlaps another or spans lines."""
    ranges: list[tuple[int, int]] = []
    offset = 0
    for line in text.split("\n"):
        found = [match.span() for pattern in patterns for match in re.finditer(pattern, line)]
        reached = 0
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            if reached <= start < end:
                ranges.append((offset + start, offset + (reached := end)))
        offset += len(line) + 1
    return ranges


def is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"
