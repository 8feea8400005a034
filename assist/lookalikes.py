"""Tells openers from prices, shell variables, globs, emoticons and identifiers.

When in doubt the answer is no: a missing closer costs one key, a stray one changes the text.
"""

from __future__ import annotations

import re

from assist.commands import completes_without_backslash
from assist.delimiters import is_wide

_BEFORE_NO_BRACKET = re.compile(r"(?:[:;=]['^-]?|\^|\\(?:e|033|x1[bB])|ESC)$")
# A mirrored or upright emoticon, or a bracket named in a tag such as <kbd>.
_AFTER_NO_BRACKET = re.compile(r"['^-]?[:;=]|</|\^[\^_]|>_|´")
# A bracket that is being talked about, as in "unexpected { in line 3".
_WORDS_APART = re.compile(r" [a-z]{2,} [A-Za-z0-9]")
_SHELL_COMMAND = re.compile(r"\b(?:echo|printf|cd|ls|rm) $")
_AMOUNT = re.compile(r"[0-9] $")
_WORD = re.compile(r"[A-Za-z]+")
_VARIABLE = re.compile(
    r"""[A-Za-z](?:[A-Za-z0-9"/;)\n]|[_.][A-Za-z]{2}|[,.:?]? +[A-Za-z]{2}|[.?] |->)|[-+][0-9\s]"""
)
_GLOB_OR_PARAMETER = re.compile(
    r"(?:args|kwargs|argv|nix)\b|[A-Za-z0-9-]+(?:[/_=;\[]|\.[A-Za-z]| [-+]?=)"
)


def may_precede(before: str, mark: str) -> bool:
    """Whether `mark` can open a span after `before`, which is empty at the start of the text."""
    char = before[-1:]
    if mark == "`":  # Not in don`t, nor in (´・ω・`).
        return not (char.isascii() and char.isalnum()) and "´" not in before and char != "\\"
    if _SHELL_COMMAND.search(before):
        return False
    if char.isalpha():  # Chinese has no spaces, but 长*宽 is a product and 好的~~ a tone of voice.
        return is_wide(char) and mark in ("**", "$", "$$")
    return not char.strip() or char in "([{\"'“‘«—–|" or is_wide(char)


def may_follow_closer(char: str) -> bool:
    """Says whether a closer can go before `char` without cutting off the text that it starts."""
    return not char.strip() or char in ")]}.,;:!?|，。；：！？、）"


def makes_bracket_literal(before: str) -> bool:
    """Says whether a bracket after `before` is an emoticon's mouth or part of a terminal escape."""
    return bool(_BEFORE_NO_BRACKET.search(before))


def makes_dollar_literal(before: str) -> bool:
    return bool(_AMOUNT.search(before))


def starts_like_math(body: str) -> bool:
    """Says whether `body`, after one dollar sign, can only be the start of a formula."""
    if not body or (_WORD.fullmatch(body) and completes_without_backslash(body)):
        return True
    first = body[0]
    if first.isalpha():
        return not (any(map(is_wide, body[:3])) or _VARIABLE.match(body))
    return first in "\\[]|^+-" and not _VARIABLE.match(body)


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
    if _WORDS_APART.match(body):
        return True
    return opener in ("(", "[", "{") and bool(_AFTER_NO_BRACKET.match(body))
