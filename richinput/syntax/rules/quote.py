"""Quotes. `>= 5` starts none, and the lines of a quoted formula may lack their `>`."""

from __future__ import annotations

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from assist.delimiters import display_opener, find_closer
from assist.grammar import LIST_MARKER, NOT_A_QUOTE
from assist.lookahead import LineAhead, could_be_tex, lines_to_closer
from richinput.syntax.rules.lines import content, content_start, lines_ahead

_PREFIXES = re.compile(rf"(?:[> \t]|{LIST_MARKER}[ \t])*")


def quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if NOT_A_QUOTE.match(state.src, content_start(state, start)):
        return False
    if not silent:
        state.env["quote_start"] = start
    return rules_block.blockquote(state, start, end, silent)


def is_in_quoted_formula(state: StateBlock, line: int, end: int) -> bool:
    """Whether `line`, which has no `>`, is part of a formula that the quote being read opened."""
    closer, after_text = "", False
    for above in range(state.env["quote_start"], line):
        text, start = _PREFIXES.sub("", content(state, above), 1), 0
        if closer and after_text and not could_be_tex(text.partition(closer)[0]):
            closer = ""  # After text, `$$` opens a formula only if plain TeX follows it.
        may_open = not closer and 0 <= state.sCount[above] < 4
        if may_open and (opener := display_opener(text)):
            closer, start, after_text = opener.closer, opener.end, opener.start > 0
        if closer and find_closer(text, closer, start, len(text)) >= 0:
            closer = ""
    ahead = (
        LineAhead(text.lstrip("> \t"), 0 if text.startswith(">") else -1)
        for text, _ in lines_ahead(state, line, end)
    )
    return bool(closer and lines_to_closer(closer, ahead))
