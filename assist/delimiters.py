"""Where math and code begin and end. The planner and the Markdown parser both use this."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

# How far an inline opener looks for its closer.
MAX_INLINE_LENGTH = 4096

_ENVIRONMENT = re.compile(
    r"\\begin\{((?:align|alignat|aligned|equation|eqnarray|gather|gathered|multline|split|cases"
    r"|array|[pbBvV]?matrix)\*?)\}"
)
_BACKTICKS = re.compile("`+")
_DOLLAR_STOPS = re.compile(r"\\(?:text[a-z]*|mbox)\{[^{}]*\}|\\.|[$`]", re.DOTALL)
_TEX_SIGN = re.compile(r"\\[A-Za-z]|[\^_]")
_WORD_ENDING = re.compile(r"(?:s|st|nd|rd|th)\b")
_PLAIN_FORMULA = re.compile(r"[A-Za-z]|(?=.*[A-Za-z])(?=.*[=<>+(])(?!.*[A-Za-z]{3}).*")
_PROSE_WORD = re.compile(r"\s(?:and|or|to|vs|for|per|the|is|at|of|than|but)\b")
# What lies between two shell variables that touch, as in $USER@$(hostname) or $@$#.
_BETWEEN_VARIABLES = re.compile(r"[A-Z][A-Z0-9_]+(?:[@;|_]|\\\w+[;\\])|\([A-Z_]{2,}\)|[@#?]")
# Brackets that are only escaped, as in \[1\] or \[see below\].
_ESCAPED_LABEL = re.compile(r"\\\[(?:[0-9]+(?:[,–] ?[0-9]+)*|[^\W\d_]{3,}(?:[ -][^\W_]+)*)\\\]")


class Delimited(NamedTuple):
    """A closed span: text[start:end], holding text[body_start:body_end]."""

    start: int
    body_start: int
    body_end: int
    end: int


def opening_display(line: str) -> tuple[str, str] | None:
    """The opener and closer of the display formula that `line`, stripped likewise, starts.

    The formula ends at its closer, or unclosed at a blank line or its container's end.
    A bare environment's opener and closer are part of its TeX.
    """
    if line.startswith("$$"):
        return "$$", "$$"
    if line.startswith("\\[") and not _ESCAPED_LABEL.match(line):
        return "\\[", "\\]"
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
    closer = {"$$": "$$", "\\(": "\\)", "\\[": "\\]"}.get(text[start : start + 2])
    if closer is None:
        return _match_dollars(text, start, limit) if text[start] == "$" else None
    end = find_closer(text, closer, start + 2, limit)
    body = text[start + 2 : end]
    if end < 0 or not body.strip() or "`" in body or _ESCAPED_LABEL.match(text, start, limit):
        return None
    if closer == "$$" and (body[0] in ",.;" or _is_prose(body)):  # $$, $$$ or $$$$
        return None
    if body in ("s", "es") and text[max(0, start - 1) : start].islower():  # file\(s\)
        return None
    return Delimited(start, start + 2, end, end + 2)


def _match_dollars(text: str, start: int, limit: int) -> Delimited | None:
    """The next dollar sign decides: prices and shell variables never reach past it."""
    for stop in _DOLLAR_STOPS.finditer(text, start + 1, limit):
        if stop[0] == "`":
            break
        if stop[0] == "$":
            end = stop.start()
            before, after = text[max(0, start - 1) : start], text[end + 1 : end + 4]
            if _reads_as_math(before, text[start + 1 : end], after):
                return Delimited(start, start + 1, end, end + 1)
            break
    return None


def _reads_as_math(before: str, body: str, after: str) -> bool:
    if not body.strip() or before == "$" or _BETWEEN_VARIABLES.fullmatch(body):
        return False
    if body[0].isdigit() and _is_prose(body):  # $5, or 7 US$
        return False
    if body[0].isspace() or body[-1].isspace():
        # Padding on both sides is a style; on one side it is a price or a variable.
        is_formula = _TEX_SIGN.search(body) or _PLAIN_FORMULA.fullmatch(body.strip())
        if not (body[0] == body[-1] == " " and is_formula and not _is_prose(body)):
            return False
    elif body[-1] in '/:="' and len(body) > 1 and "\\" not in body:
        return False
    if _is_ascii_word(before) and body[0] not in "\\^_":  # US$5, but CO$_2$
        return False
    if after[:1].isdigit() or after[:1] == "{":
        return False
    if _is_ascii_word(after[:1]):  # $a$b, but $i$th and $\mu$m
        return "\\" in body or (bool(_WORD_ENDING.match(after)) and body[-1] not in "-.,;(['")
    return True


def _is_prose(body: str) -> bool:
    if "\\" in body or "=" in body:
        return False
    return bool(_PROSE_WORD.search(body)) or (body[0].isdigit() and any(map(is_wide, body)))


def is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"


def _is_ascii_word(char: str) -> bool:
    return char.isascii() and char.isalnum()
