"""The rules for the blocks that we add or read differently. Each has markdown-it's form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from assist.delimiters import display_opener, find_closer
from assist.directives import Directive, count_options, opening_directive
from assist.grammar import (
    HEADING,
    LIST_MARKER,
    NOTE_INDENT,
    NOTE_MARKER,
    closes_fence,
    front_matter_end,
    opening_fence,
    opening_html,
    starts_quote,
    starts_table,
)
from assist.lookahead import (
    LineAhead,
    fence_goes_on,
    holds_markdown,
    lines_after_text,
    lines_to_closer,
    opens_inner_fence,
    outer_fence_closes,
)

# A quote takes one level and a list two.
MAX_LEVEL = 40
_PREFIXES = re.compile(rf"(?:[> \t]|{LIST_MARKER}[ \t])*")


def content_start(state: StateBlock, line: int) -> int:
    """The offset of the line's first character after container prefixes and indent."""
    return state.bMarks[line] + state.tShift[line]


def content(state: StateBlock, line: int) -> str:
    return state.src[content_start(state, line) : state.eMarks[line]]


def carries_on(state: StateBlock, line: int, end_line: int) -> bool:
    """Whether `line` has text and is still inside the current container."""
    return line < end_line and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent


def note_read(state: StateBlock, start: int, line: int) -> None:
    """Records that a change in `line`, or its arrival, could change how the line `start` reads."""
    reads = state.env.setdefault("reads", {})
    reads[start] = max(reads.get(start, 0), line)


def lines_ahead(state: StateBlock, start: int, end: int, lazy: bool = True) -> Iterator[LineAhead]:
    """The lines from `start` on. Without `lazy`, they stop at one that lacks a quote's `>`."""
    for line in range(start, end):
        note_read(state, start, line)
        if state.sCount[line] < 0 and not lazy:
            return
        yield LineAhead(content(state, line), state.sCount[line] - state.blkIndent)
    note_read(state, start, end)


def _push_leaf(state: StateBlock, kind: str, end: int) -> Token:
    """Adds the token for the block that is being read, which stops before the line `end`."""
    token = state.push(kind, "", 0)
    token.map, state.line = [state.line, end], end
    return token


def too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `source_line` token for a line nested too deeply to parse."""
    _push_leaf(state, "source_line", start + 1).content = content(state, start)
    return True


def front_matter(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `front_matter` token. `env["mid_document"]` says that the source is not the start."""
    is_first = not (start or state.level or state.env.get("mid_document"))
    if not (is_first and state.src.startswith(("---", "+++"))):
        return False
    if not (last_line := front_matter_end(state.src)):
        note_read(state, start, min(end, 10) if state.src.count("\n#", 0, 20) else 2)
        return False
    for line in range(1, end):
        if last_line.fullmatch(state.src, state.bMarks[line], state.eMarks[line]):
            token = _push_leaf(state, "front_matter", line + 1)
            token.markup, token.content = state.src[:3], state.getLines(1, line, 0, True)
            return True
    note_read(state, start, end)
    return False


def cell_break(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An `hr` token for the `+++` between a MyST notebook's cells."""
    is_first = not (start or state.env.get("mid_document"))
    if is_first or content(state, start).rstrip() != "+++":
        return False
    _push_leaf(state, "hr", start + 1).tag = "hr"
    return True


def html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `html_block` token. Unlike markdown-it's, it ends where a directive around it does."""
    closer = opening_html(content(state, start))
    if closer is None or state.is_code_block(start):
        return False
    if silent:
        return True
    line = start + 1
    if closer:
        while line < end and not re.search(closer, content(state, line - 1)):
            if not (state.isEmpty(line) or carries_on(state, line, end)):
                break
            line += 1
    else:
        while carries_on(state, line, end) and not _directive_closed_by(state, line):
            line += 1
    _push_leaf(state, "html_block", line).content = state.getLines(
        start, line, state.blkIndent, True
    )
    return True


@dataclass(eq=False, repr=False)
class OpenDirective:
    """A directive that is being read. `env["directives"]` lists them, outermost first."""

    directive: Directive
    line: int
    # How deeply its own blocks are nested.
    level: int
    # The column of the content around it, and how much further its own content is indented.
    column: int
    indent: int
    is_closed: bool = False


def directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `directive_open` token, the directive's blocks, and `directive_close`.

    Each line of its own is a block too, which `directive_line` reads.
    """
    if silent and _directive_closed_by(state, start):
        return True
    first = content(state, start)
    found = opening_directive(first)
    if found is None or state.is_code_block(start):
        return False
    if silent:
        return True

    column = state.blkIndent
    below = state.sCount[start + 1] - column if carries_on(state, start + 1, end) else 0
    indent = found.body_indent(first, state.sCount[start] - column, below)
    if found.form == "tag" and not indent:
        return _tag_line(state, start)
    opened = OpenDirective(found, start, state.level + 1, column, indent)
    state.env.setdefault("directives", []).append(opened)
    state.push("directive_open", "div", 1).meta["directive"] = found
    (read,) = state.md.block.ruler.getRules("")
    read(state, start, end, False)
    state.blkIndent += indent
    while not opened.is_closed and carries_on(state, line := state.skipEmptyLines(state.line), end):
        state.line = line
        read(state, line, end, False)
    state.blkIndent = column
    state.env["directives"].pop()
    state.push("directive_close", "div", -1).meta["directive"] = found
    return True


def directive_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `directive_title`, `directive_options` or `directive_end` token, inside a directive."""
    inner: OpenDirective = state.env["directives"][-1]
    if start == inner.line:
        if inner.directive.form == "tag":
            return _tag_line(state, start)
        _push_leaf(state, "directive_title", start + 1).content = content(state, start)
    elif closed := _directive_closed_by(state, start):
        closed.is_closed = True
        _push_leaf(state, "directive_end", start + 1)
    elif inner.directive.takes_options and start == inner.line + 1 and state.level == inner.level:
        lines = takewhile(lambda line: carries_on(state, line, end), range(start, end))
        if not (count := count_options(content(state, line) for line in lines)):
            return False
        token = _push_leaf(state, "directive_options", start + count)
        token.content = state.getLines(start, start + count, state.blkIndent, True)
    else:
        return False
    return True


def outdent_closer(state: StateBlock, end: int) -> None:
    """Formatters indent a directive's closer under an item. It must still end that item."""
    line = state.skipEmptyLines(state.line)
    if line < end and (closed := _directive_closed_by(state, line)):
        state.sCount[line] = closed.column


def _tag_line(state: StateBlock, line: int) -> bool:
    token = _push_leaf(state, "html_block", line + 1)
    token.content = state.getLines(line, line + 1, state.blkIndent, True)
    return True


def _directive_closed_by(state: StateBlock, line: int) -> OpenDirective | None:
    """The innermost fenced directive, if `line` is its closer."""
    for opened in reversed(state.env.get("directives", ())):
        if opened.directive.form == "fenced":
            is_closer = (
                0 <= state.sCount[line] - opened.column < 4
                and opened.directive.is_closed_by(content(state, line))
                and "".join(_prefix(state, line).split())
                == ">" * _prefix(state, opened.line).count(">")
            )
            return opened if is_closer else None
    return None


def _prefix(state: StateBlock, line: int) -> str:
    return state.src[state.eMarks[line - 1] + 1 if line else 0 : content_start(state, line)]


def fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `fence` token, whose content is the code.

    `meta` has "closed" and "loose_from", as a `Leaf` does.
    """
    opener = opening_fence(content(state, start))
    if opener is None or state.is_code_block(start):
        return False
    if silent:
        return True

    marker, may_nest = opener.marker, holds_markdown(opener.info)
    closed = in_inner = goes_on = False
    loose_from = 0
    margin = state.sCount[start]
    code = []
    line = start + 1
    while line < end:
        indent = state.sCount[line] - state.blkIndent
        is_outdented = indent < 0 and not state.isEmpty(line)
        if is_outdented and not goes_on:
            if not fence_goes_on(marker, lines_ahead(state, line, end, lazy=False)):
                break
            loose_from, goes_on = loose_from or line - start, True
        if indent < 4 and state.src.startswith(marker, content_start(state, line)):
            text = content(state, line)
            if closes_fence(text, marker):
                ahead = lines_ahead(state, line + 1, end, lazy=False)
                if closed := not (in_inner and outer_fence_closes(marker, ahead)):
                    break
                loose_from, in_inner, goes_on = loose_from or line - start, False, False
            in_inner |= may_nest and opens_inner_fence(text, marker)
        if is_outdented:  # Later lines keep their indent relative to this one.
            margin = min(margin, state.sCount[line])
        code.append(state.getLines(line, line + 1, margin, True))
        line += 1

    token = _push_leaf(state, "fence", line + closed)
    token.markup, token.info, token.content = marker, opener.info, "".join(code)
    token.meta = {"closed": closed, "loose_from": loose_from}
    return True


def footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `footnote_open` token whose info is the label, the note's blocks, and `footnote_close`."""
    marker = NOTE_MARKER.match(state.src, content_start(state, start))
    if marker is None or state.is_code_block(start):
        return False
    if silent:
        return True

    token = state.push("footnote_open", "aside", 1)
    token.info = marker[0][2:-2]
    outer = state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent
    state.blkIndent += NOTE_INDENT
    state.bMarks[start], state.tShift[start] = state.skipSpaces(marker.end()), 0
    state.sCount[start] = state.blkIndent
    state.md.block.tokenize(state, start, end)
    state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent = outer
    state.push("footnote_close", "aside", -1)
    return True


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `table` token. `meta["rows"]` holds the header, the delimiter row and the body."""
    if start + 1 >= end or state.src[content_start(state, start + 1)] not in "|-:":
        return False
    # A table straight under a list item ends the item, though it is not indented.
    ends_item = silent and 0 <= state.sCount[start] == state.sCount[start + 1] < state.blkIndent
    is_inside = carries_on(state, start, end) and carries_on(state, start + 1, end)
    if (
        not (ends_item or is_inside)
        or state.is_code_block(start)
        or state.is_code_block(start + 1)
        or not has_table_at(state, start)
    ):
        return False
    if silent:
        return True

    outer, state.parentType = state.parentType, "table"
    interrupters = state.md.block.ruler.getRules("table")
    line = start + 2
    while carries_on(state, line, end) and not state.is_code_block(line):
        if not content(state, line).startswith("|") and any(
            rule(state, line, end, True) for rule in interrupters
        ):
            break
        line += 1
    state.parentType = outer
    token = _push_leaf(state, "table", line)
    token.meta["rows"] = [content(state, row) for row in range(start, line)]
    return True


def has_table_at(state: StateBlock, line: int) -> bool:
    return starts_table(content(state, line), content(state, line + 1))


def math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `math_block` token, whose content is the TeX.

    `meta` has "closed", "rows" (the source lines), and the text "before" the opener and "after"
    the closer on their lines.
    """
    first = content(state, start)
    opener = display_opener(first)
    if opener is None or state.is_code_block(start):
        return False
    before, closer = first[: opener.start], opener.closer
    closed = find_closer(first, closer, opener.end, len(first)) >= 0
    line = start + 1
    if before:  # After text, only a formula that plainly closes is a block.
        if state.sCount[start] >= state.blkIndent:
            line += lines_after_text(first[opener.end :], lines_ahead(state, line, end))
        if not (closed := line > start + 1):
            return False
    if silent:
        return True

    while not closed and carries_on(state, line, end) and not _interrupts(state, line, end):
        closed = find_closer(text := content(state, line), closer, 0, len(text)) >= 0
        line += 1
    if not (closed or carries_on(state, line, end)):
        more = lines_to_closer(closer, lines_ahead(state, line, end))
        line, closed = line + more, more > 0
    rows = [content(state, row) for row in range(start, line)]
    source = "\n".join(rows)
    stop = find_closer(source, closer, opener.end, len(source)) if closed else len(source)

    token = _push_leaf(state, "math_block", line)
    token.markup = first[opener.start : opener.end]
    is_environment = closer.startswith("\\end")
    token.content = source[: stop + len(closer)] if is_environment else source[opener.end : stop]
    after = source[stop + len(closer) :]
    token.meta = {"closed": closed, "rows": rows, "before": before, "after": after}
    return True


def _interrupts(state: StateBlock, line: int, end: int) -> bool:
    """An open formula gives way to what TeX never holds."""
    text = content(state, line)
    if HEADING.match(text) or opening_fence(text) or _directive_closed_by(state, line):
        return True
    return carries_on(state, line + 1, end) and has_table_at(state, line)


def quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not starts_quote(state.src, content_start(state, start)):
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
