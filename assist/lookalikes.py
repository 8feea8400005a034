"""Says whether a typed mark opens anything, mostly by asking the literal rules.

When in doubt the answer is no: a missing closer costs one key, a stray one changes the text.
"""

from __future__ import annotations

import re

from assist.commands import FIRST_COMMANDS
from assist.delimiters import is_wide
from assist.directives import opening_directive
from assist.grammar import closes_fence, opening_fence, opening_html
from assist.literal_rules import LEADS_TO_COMMAND, is_literal
from assist.lookahead import holds_markdown

_FENCE_INFO = re.compile(r"^[ \t>]*`{3,}([^`\n]*)$", re.MULTILINE)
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
    mid-line, as in "it says: ```", or holds Markdown with other fences in it.
    """
    depth = 0
    for info in map(str.strip, _FENCE_INFO.findall(above)):
        if depth or holds_markdown(info) or opening_directive(f"```{info}"):
            depth += 1 if info else -1
    head, fence, tail = above.rpartition("```")
    lead, info = head.rpartition("\n")[2].rstrip("`"), tail.partition("\n")[0]
    is_mid_line = "```" not in lead and any(map(str.isalpha, lead)) and " " not in info
    return depth > 0 or (bool(fence) and is_mid_line) or (_has_html(above) and _in_fence(above))


def awaits_dollars(above: str) -> bool:
    """Says whether `above` leaves open a display formula that starts after text, or in HTML."""
    lead = above.rpartition("$$")[0].rpartition("\n")[2]
    return above.count("$$") % 2 == 1 and (any(map(str.isalpha, lead)) or _has_html(above))


def _has_html(above: str) -> bool:
    """Markdown sees no opener in a block of HTML, and so takes each later closer for one."""
    return any(opening_html(line.lstrip(" \t>")) is not None for line in above.split("\n"))


def _in_fence(above: str) -> bool:
    """Says whether a fence is open after `above`, to a writer who counts every fence line."""
    fence = None
    for line in (line.lstrip(" \t>") for line in above.split("\n")):
        if fence is None:
            fence = opening_fence(line)
        elif closes_fence(line, fence.marker):
            fence = None
    return fence is not None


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
