"""Where math and code begin and end. The planner and the Markdown parser both use this."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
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
_TEX_COMMAND = re.compile(r"\\[A-Za-z]{2}|[\^_]\{")
_PLAIN_FORMULA = re.compile(r"[A-Za-z]|(?=.*[A-Za-z])(?=.*[=<>+(])(?!.*[A-Za-z]{3}).*")
# A word with no operator before it, or one that stands alone between blanks.
_LOOSE_WORD = re.compile(r"[^-+=/<>(\s]\s+[a-z]{2,}\b(?![(_^])|^\s+[a-z]{2,}\s+$")
# A formula does not stop at an operator.
_UNFINISHED = re.compile(r"(?:.[/@;]|[\^_])$")
# It may stop at a relation or a sign, as in $x=$ and $|AB|$, unless a variable follows: $a=$b.
_JOINS_VARIABLES = re.compile(r"(?:.:|\S=|\w\w[.|-]|^\{\w\})$")
_ENDS_WORD = re.compile(r"[.,;:)]*(?:[^!-~]|\*\*|$)")
_VARIABLE_NAME = re.compile(r"[a-z]{3}|[A-Z_]{4}")
# What lies between two shell variables that touch, as in $(CC)$(X), ${a}$b and $@$#.
_VARIABLE = re.compile(
    r"[A-Z][A-Z0-9_]+\\\w+[;\\]|\([A-Za-z_]{2,}(?: [^+=]*)?\)\W?|[@#?]\W?|\{\w{2,}[}:#%][^\\^]*"
)
# What a regular expression or a command has, and TeX does not: \(.*\), \( -name a \), "$a" "$b".
_NOT_TEX = re.compile(
    r"""\.\*|\]\*$|\[\^|\[[^]]*(?:0-9|a-z|A-Z)|^\.\.?$|^\s*-[a-z]{3,} |^\[[][\s]*\]$"""
    r"""|^[,;/'].|^[^{\\]*"|(?<!\\char)"[^}]*$|^\w{2,}(?:\\\|\w+)+$"""
)
# A comment, a callout, a task and a numbered line open no formula after their text.
_KEEPS_ITS_LINE = re.compile(r"#|\[!|\[[ xX]\]|[0-9]+[.)]\s")
_BRACKETS = re.compile(r"[][(){}]")
_DISPLAY_STOPS = re.compile(r"\\.|`+|\$+")
# Brackets that are only escaped, as in \[1\] or \[see below\].
_ESCAPED_LABEL = re.compile(r"\\\[(?:[0-9]+(?:[,–] ?[0-9]+)*|[^\W\d_]{3,}(?:[ -][^\W_]+)*)\\\]")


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
    if _NOT_TEX.search(body):
        return None
    if closer == "$$" and (body[0] in ",.;" or _is_prose(body)):  # $$, $$$ or $$$$
        return None
    if body in ("s", "es") and text[max(0, start - 1) : start].islower():  # file\(s\)
        return None
    return Delimited(start, start + 2, end, end + 2)


def _match_dollars(text: str, start: int, limit: int) -> Delimited | None:
    end = _next_dollar(text, start, limit)
    before, after = text[max(0, start - 1) : start], text[end + 1 : end + 4]
    if end >= 0 and _reads_as_math(before, text[start + 1 : end], after):
        return Delimited(start, start + 1, end, end + 1)
    return None


def _next_dollar(text: str, start: int, limit: int) -> int:
    """The next dollar sign decides: prices and shell variables never reach past it."""
    for stop in _DOLLAR_STOPS.finditer(text, start + 1, limit):
        if stop[0] in ("`", "$"):
            return stop.start() if stop[0] == "$" else -1
    return -1


def undrawn_math_end(text: str, start: int, limit: int) -> int:
    """Where TeX that follows the dollar sign at `start` ends, though it is no formula. Else 0."""
    limit = min(limit, start + MAX_INLINE_LENGTH)
    end = _next_dollar(text, start, limit) if text[start] == "$" else -1
    is_tex = end > 0 and _TEX_COMMAND.search(text, start, end)
    return end if is_tex and "**" not in text[start:end] else 0


def _reads_as_math(before: str, body: str, after: str) -> bool:
    if not body.strip() or before == "$" or _VARIABLE.fullmatch(body) or _NOT_TEX.search(body):
        return False
    if body[0].isdigit() and _is_prose(body):  # $5, or 7 US$
        return False
    if before in ("'", '"') and (before in body[1:] or after[:1].isalnum()):  # "$a$file"
        return False
    if "\\" not in body and not is_balanced(body, intervals=True):  # ($) or ($/h)
        return False
    is_formula = bool(_TEX_COMMAND.search(body) or _PLAIN_FORMULA.fullmatch(body.strip()))
    if body[0].isspace() or body[-1].isspace():
        # Padding on both sides is a style; on one side it is a price or a variable.
        is_padded = body[0].isspace() and body[-1].isspace()
        if not (is_padded and (is_formula or _TEX_SIGN.search(body)) and not _is_prose(body)):
            return False
    elif "\\" not in body and _is_unfinished(body, after):
        return False
    if _is_ascii_word(before) and body[0] not in "\\^_" and (body[0].isdigit() or not is_formula):
        return False  # US$5, but CO$_2$ and If$k$ is odd
    if after[:1].isdigit() or after[:1] == "{":
        return False
    if body[0] + after[:1] == ".." or body[-1] + after[:1] == ".$":  # $.50-$.75, and $name.$$
        return False
    if _is_ascii_word(after[:1]) and "\\" not in body:  # $a$b, but $i$th and $x$s
        is_word = after[:2].isalpha() and after[:2].islower() and len(after) > 1
        is_plural = after[0] == "s" and not after[1:2].isalnum()
        is_whole = is_formula or body.isdecimal() or _TEX_SIGN.search(body.replace("_", ""))
        return bool(is_whole and (is_word or is_plural)) and body[-1] not in "-.,;(['"
    return True


def _is_unfinished(body: str, after: str) -> bool:
    may_be_variable = _VARIABLE_NAME.match(body) or not _ENDS_WORD.match(after)
    return bool(_UNFINISHED.search(body) or (may_be_variable and _JOINS_VARIABLES.search(body)))


def _is_prose(body: str) -> bool:
    if "\\" in body or "=" in body:
        return False
    return bool(_LOOSE_WORD.search(body)) or (body[0].isdigit() and any(map(is_wide, body)))


def is_balanced(text: str, *, intervals: bool = False) -> bool:
    """Whether brackets close as often as they open, and never first. Their shapes may differ.

    With `intervals`, square brackets may also face outwards, as in ]0, 1[.
    """
    depth = 0
    brackets = _BRACKETS.findall(text)
    if intervals and "," in text and {*brackets} <= {"[", "]"} and len(brackets) % 2 == 0:
        return True
    for bracket in brackets:
        depth += 1 if bracket in "([{" else -1
        if depth < 0:
            return False
    return depth == 0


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


def _is_ascii_word(char: str) -> bool:
    return char.isascii() and char.isalnum()
