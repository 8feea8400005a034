"""Quotes. `>= 5` starts none, and the lines of a quoted formula may lack their `>`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from assist.delimiters import display_opener, find_closer
from assist.grammar import LIST_MARKER, NOT_A_QUOTE
from assist.lookahead import LineAhead, lines_after_text, lines_to_closer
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

    def lines_from(first: int) -> Iterator[LineAhead]:
        for row, (text, _) in enumerate(lines_ahead(state, first, end), first):
            # Above `line`, the quote's rule has taken each `>` off, and marked the lazy lines.
            is_quoted = state.sCount[row] >= 0 if row < line else text.startswith(">")
            yield LineAhead(text.lstrip("> \t"), 0 if is_quoted else -1)

    closer = ""
    for above in range(state.env["quote_start"], line):
        text, start = content(state, above), 0
        may_open = not closer and 0 <= state.sCount[above] < 4
        if may_open and (opener := display_opener(text := _PREFIXES.sub("", text, 1))):
            if opener.start and not lines_after_text(text[opener.end :], lines_from(above + 1)):
                continue
            closer, start = opener.closer, opener.end
        if closer and find_closer(text, closer, start, len(text)) >= 0:
            closer = ""
    return bool(closer and lines_to_closer(closer, lines_from(line)))
