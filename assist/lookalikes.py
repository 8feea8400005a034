"""Tells openers from prices, shell variables, globs, emoticons and identifiers.

When in doubt the answer is no: a missing closer costs one key, a stray one changes the text.
"""

from __future__ import annotations

import re

from assist.commands import FIRST_COMMANDS
from assist.delimiters import is_wide
from assist.lookahead import holds_markdown

# An emoticon's eyes, or an escape such as \e or ^[.
_BEFORE_NO_BRACKET = re.compile(r"(?:[:;=]['^-]?|\^\[?|\\\w+|ESC)$")
# A mirrored or upright emoticon, or a bracket named in a tag such as <kbd>.
_AFTER_NO_BRACKET = re.compile(r"['^-]?[:;=]|</|\^[\^_]|>_|´")
# A bracket that is being talked about, as in "unexpected { in line 3".
_WORDS_APART = re.compile(r" [a-z]{2,} [A-Za-z0-9]")
# The rest of a terminal's control sequence, as in ESC[0m.
_CONTROL_SEQUENCE = re.compile(r"\??[0-9;]+[A-Za-z]")
# Only the word before it tells the variable in `cd $d` from the formula in `so $d`.
_SHELL_COMMAND = re.compile(r"\b(?:echo|printf|cd|ls|rm) $")
_AMOUNT = re.compile(r"[0-9] $")
# Numbers, signs and short names, and then a command. A path or a string's \n is not that.
_LEADS_TO_COMMAND = re.compile(
    r"(?![A-Z]{2})(?:[-+*/=<>^_(){}\[\]|.,!0-9 ]|(?<![A-Za-z])[A-Za-z]{1,2}(?! +[A-Za-z\\]))+"
    r"\\(?:[A-Za-z]{2}|[A-Za-z]?\Z|[,;!{])"
)
_VARIABLE = re.compile(
    r"""[A-Za-z](?:[A-Za-z0-9"/;)\n]|[_.][A-Za-z]{2}|[,.:?]? +[A-Za-z]{2}|[.?] |->)|[-+][0-9\s]"""
)
# What a program or a shell has after a variable: a statement's end, a quote, a pipe or a flag.
_CODE = re.compile(r"""[^({\[]*[^\\({\[];|[^{]*"|[A-Za-z] (?:(?:[|>]|&&) |--?)[a-z]{2}""")
_FENCE_INFO = re.compile(r"^[ \t>]*`{3,}([^`\n]*)$", re.MULTILINE)
# Only its name tells `**kwargs` from the start of bold text.
_GLOB_OR_PARAMETER = re.compile(r"(?:kw)?arg[sv]\b|[A-Za-z0-9-]+(?:[/_=;\[]|\.[A-Za-z]| [-+]?=)")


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


def awaits_backticks(above: str) -> bool:
    """Says whether backticks on the line after `above` were meant to close a loose fence.

    That is one that opened in mid-line, as in "it says: ```", or a fence of Markdown that holds
    other fences of its own length.
    """
    depth = 0
    for info in map(str.strip, _FENCE_INFO.findall(above)):
        if depth or holds_markdown(info):
            depth += 1 if info else -1
    head, fence, tail = above.rpartition("```")
    lead, info = head.rpartition("\n")[2].rstrip("`"), tail.partition("\n")[0]
    is_mid_line = "```" not in lead and any(map(str.isalpha, lead)) and " " not in info
    return depth > 0 or (bool(fence) and is_mid_line)


def awaits_dollars(above: str) -> bool:
    """Says whether `above` leaves open a display formula that it started after some text."""
    lead = above.rpartition("$$")[0].rpartition("\n")[2]
    return above.count("$$") % 2 == 1 and any(map(str.isalpha, lead))


def leads_to_command(body: str) -> bool:
    """Says whether `body`, after one dollar sign, is a little algebra and then a LaTeX command."""
    return not body.startswith(("{", " ")) and bool(_LEADS_TO_COMMAND.match(body))


def starts_like_math(body: str) -> bool:
    """Says whether `body`, after one dollar sign, can only be the start of a formula."""
    if _CODE.match(body):
        return False
    if any(name.startswith(body) for name in FIRST_COMMANDS) or leads_to_command(body):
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
        starts_text = first.isalnum() or first in "[(`$“「"
        return not starts_text or bool(_GLOB_OR_PARAMETER.match(body))
    if _WORDS_APART.match(body) or (opener == "[" and _CONTROL_SEQUENCE.match(body)):
        return True
    return opener in ("(", "[", "{") and bool(_AFTER_NO_BRACKET.match(body))
