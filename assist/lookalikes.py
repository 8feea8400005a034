"""Says whether a typed mark opens anything, mostly by asking the literal rules.

When in doubt the answer is no: a missing closer costs one key, a stray one changes the text.
"""

from __future__ import annotations

import re

from assist.commands import FIRST_COMMANDS
from assist.delimiters import is_wide
from assist.grammar import closes_fence
from assist.literal_rules import LEADS_TO_COMMAND, is_literal
from assist.lookahead import holds_markdown

_FENCE_LINE = re.compile(r"^[ \t>]*(?:[-+*] +|[0-9]+[.)] +)?(`{3,})([^`\n]*)$", re.MULTILINE)
_LEADS_TO_COMMAND = re.compile(LEADS_TO_COMMAND)


def may_precede(before: str, mark: str) -> bool:
    """Whether `mark` can open a span after `before`, which is empty at the start of the text."""
    char = before[-1:]
    if mark == "`":  # Not in don`t, nor in (´・ω・`).
        return not (char.isascii() and char.isalnum()) and "´" not in before and char != "\\"
    if is_literal("typed $" if mark == "$" else "typed *", before, mark, ""):
        return False
    if char.isalpha():  # Chinese has no spaces, but 长*宽 is a product and 好的~~ a tone of voice.
        return is_wide(char) and mark in ("**", "$", "$$")
    return not char.strip() or char in "([{\"'“‘«—–|" or is_wide(char)


def may_follow_closer(char: str) -> bool:
    """Says whether a closer can go before `char` without cutting off the text that it starts."""
    return not char.strip() or char in ")]}.,;:!?|，。；：！？、）"


def makes_bracket_literal(before: str) -> bool:
    return is_literal("typed (", before, "", "")


def makes_dollar_literal(before: str) -> bool:
    return is_literal("typed $", before, "$", "")


def awaits_backticks(above: str) -> bool:
    """Says whether backticks on the line after `above` were meant to close a fence.

    The fence may be one that Markdown does not see as open: it is inside HTML, or opened in
    mid-line, as in "it says: ```", or is Markdown that holds other fences of its own length.
    """
    opened: list[tuple[str, str]] = []
    for marker, info in _FENCE_LINE.findall(above):
        if not opened or (info.strip() and holds_markdown(opened[-1][1])):
            opened.append((marker, info))
        elif closes_fence(marker + info, opened[-1][0]):
            opened.pop()
    head, fence, tail = above.rpartition("```")
    lead, info = head.rpartition("\n")[2].rstrip("`"), tail.partition("\n")[0]
    is_mid_line = "```" not in lead and any(map(str.isalpha, lead)) and " " not in info
    return bool(opened) or (bool(fence) and is_mid_line)


def awaits_dollars(above: str) -> bool:
    """Says whether `above` leaves a display formula open, though Markdown may not see it so."""
    return above.count("$$") % 2 == 1


def leads_to_command(body: str) -> bool:
    """Says whether `body`, after one dollar sign, is a little algebra and then a LaTeX command."""
    return bool(_LEADS_TO_COMMAND.match(body))


def starts_like_math(body: str) -> bool:
    """Says whether `body`, after one dollar sign, can only be the start of a formula."""
    may_be_command = any(name.startswith(body) for name in FIRST_COMMANDS)
    return may_be_command or not is_literal("typed $", "", "$", body)


def disproves(before: str, opener: str, body: str) -> bool:
    """Whether `body` shows that `opener`, which follows the character `before`, was not one."""
    if body[0] == before and before in "\"'":
        return True
    if opener == "$":
        return not starts_like_math(body)
    if opener == "`":
        return body[0].isspace()
    if opener.startswith("```"):
        return "`" in body.partition("\n")[0]
    kinds = {"$": "typed $$", "*": "typed *", "~": "typed *", "\\": "typed \\("}
    return is_literal(kinds.get(opener[0], "typed ("), "", opener, body)
