"""Tells openers from prices, shell variables, globs, emoticons and identifiers.

When in doubt the answer is no: a missing closer costs one key, a stray one changes the text.
"""

from __future__ import annotations

import re
import unicodedata

from assist.commands import completes_without_backslash

_BEFORE_NO_BRACKET = re.compile(r"(?:[:;=]['^-]?|\^|\\(?:e|033|x1[bB])|ESC)$")
# A mirrored emoticon, or a bracket named in a tag such as <kbd>.
_AFTER_NO_BRACKET = re.compile(r"['^-]?[:;=]|</")
_AMOUNT = re.compile(r"[0-9] $")
_WORD = re.compile(r"[A-Za-z]+")
_VARIABLE = re.compile(
    r"""[A-Za-z](?:[A-Za-z0-9"/;)\n]|[_.][A-Za-z]{2}|[,.:?]? +[A-Za-z]{2}|[.?] )|[-+][0-9\s]"""
)
_GLOB_OR_PARAMETER = re.compile(r"(?:kw)?args\b|[A-Za-z0-9-]+(?:[/_=;]|\.[A-Za-z])")


def may_precede_opener(char: str) -> bool:
    """Whether emphasis or math can start after `char`, which is empty at the start of the text."""
    return not char.strip() or char in "([{\"'“‘«—–|" or _is_wide(char)


def may_follow_closer(char: str) -> bool:
    """Whether a closer can go before `char` without cutting off the text that it starts."""
    return not char.strip() or char in ")]}.,;:!?|，。；：！？、）"


def makes_bracket_literal(before: str) -> bool:
    """Whether a bracket after `before` is an emoticon's mouth or part of a terminal escape."""
    return bool(_BEFORE_NO_BRACKET.search(before))


def makes_dollar_literal(before: str) -> bool:
    return bool(_AMOUNT.search(before))


def starts_like_math(body: str) -> bool:
    """Whether `body`, after one dollar sign, can only be the start of a formula."""
    if not body or (_WORD.fullmatch(body) and completes_without_backslash(body)):
        return True
    first = body[0]
    return (first in "\\[]|^+-" or (first.isalpha() and not _is_wide(first))) and not (
        _VARIABLE.match(body)
    )


def disproves(before: str, opener: str, body: str) -> bool:
    """Whether `body` shows that `opener`, which follows the character `before`, was not one."""
    first = body[0]
    if first == before and first in "\"'":
        return True
    if opener == "$":
        return not starts_like_math(body)
    if opener == "$$":
        return first in ".,;:!?/)"
    if opener == "`":
        return first.isspace()
    if opener.startswith("```"):
        return "`" in body.partition("\n")[0]
    if opener[:1] in ("*", "~"):
        starts_text = first.isalpha() or (opener != "*" and (first.isalnum() or first in "[(`$“「"))
        return not starts_text or bool(_GLOB_OR_PARAMETER.match(body))
    return opener in ("(", "[", "{") and bool(_AFTER_NO_BRACKET.match(body))


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"
