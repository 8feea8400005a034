"""Reads Markdown's block structure, a line at a time.

It follows CommonMark, except that an empty item always counts: it is about to be typed in.
Columns are counted with tabs expanded; offsets index the text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from assist import grammar
from assist.delimiters import DisplayOpener, display_opener, find_closer
from assist.directives import Directive, count_options, opening_directive
from assist.grammar import LIST_MARKER, closes_fence, opening_fence
from assist.lookahead import (
    LineAhead,
    fence_goes_on,
    holds_markdown,
    lines_after_text,
    lines_to_closer,
    opens_inner_fence,
    outer_fence_closes,
)
from assist.values import Context

LineKind = Literal[
    "prose", "heading", "rule", "fence", "code", "html", "math", "table", "front_matter"
]

# Only this much of a line is read for its markers.
_HEAD_LENGTH = 1024
# How much text is read ahead for a table's header, front matter's end or a prologue's closer.
_MAX_LOOKAHEAD = 16384

_QUOTE = re.compile(r" {0,3}(>) ?")
_ITEM = re.compile(rf" {{0,3}}({LIST_MARKER})(?: {{1,4}}(?=[^ ])| |$)")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_UNDERLINE = re.compile(r"(?:=+|--+) *$")
_NOTE = re.compile(rf" {{0,3}}({grammar.NOTE_MARKER.pattern}) *")


@dataclass(eq=False)
class Level:
    """Describes one quote, list item, footnote or indented directive.

    `indent` and `width` count from its parent's content. A directive's marker is its first line.
    """

    marker: str
    indent: int
    width: int
    # The start of the line that holds its marker; -1 if that line is in a prologue.
    line_start: int
    # The item just before it, in the same parent.
    previous: Level | None

    @property
    def is_item(self) -> bool:
        return self.marker[0] in "-+*0123456789"

    @property
    def is_quote(self) -> bool:
        return self.marker == ">"


class SourceLine(NamedTuple):
    """Describes one line: the quotes and items that it is in, and what kind of text it holds."""

    start: int
    end: int
    # Outermost first. A blank or lazy line can be in containers whose prefix it lacks.
    containers: tuple[Level, ...]
    # Column 0, then the column after each container's prefix, for as many as the line has.
    edges: tuple[int, ...]
    # The first offset after the prefixes and the indent.
    body: int
    # On a blank line, what text typed there would be.
    leaf: LineKind
    # Where the leaf's content starts, perhaps on an earlier line.
    leaf_start: int
    # Where the closer of a fence or formula lies, if on this line.
    closer: tuple[int, int] | None = None
    # It is the body or the last line of a fenced directive that is in no container.
    is_in_directive: bool = False

    @property
    def prefixed(self) -> tuple[Level, ...]:
        """The containers whose prefix the line has."""
        return self.containers[: len(self.edges) - 1]

    @property
    def item(self) -> Level | None:
        """The item whose marker comes last in this line's prefix."""
        last = self.containers[-1] if self.containers else None
        return last if last and last.is_item and last.line_start == self.start else None

    def offset(self, text: str, column: int) -> int:
        """Returns the first offset at or after `column`."""
        position, reached = self.start, 0
        while reached < column and position < self.end:
            reached += 4 - reached % 4 if text[position] == "\t" else 1
            position += 1
        return position


def read_lines(text: str, context: Context) -> Iterator[SourceLine]:
    """Reads the lines of `text` from `context.start` on."""
    reader = _Reader()
    if context.prologue:
        prologue = context.prologue.removesuffix("\n") + "\n"
        # A block that opens in the prologue may have its closer in sight in the text.
        joined = prologue + text[context.start : context.start + _MAX_LOOKAHEAD]
        for start, end in islice(_line_spans(joined, 0), prologue.count("\n")):
            reader.read(joined, start, end)
        for container in reader.containers:
            container.line_start = -1
    reader.leaf_start = context.start
    front_matter_end = 0 if context.start or context.prologue else _front_matter_end(text)
    for start, end in _line_spans(text, context.start):
        if start < front_matter_end:
            yield SourceLine(start, end, (), (0,), start, "front_matter", 0)
        else:
            yield reader.read(text, start, end)


def _front_matter_end(text: str) -> int:
    last_line = grammar.front_matter_end(text)
    closer = last_line and last_line.search(text, 3, _MAX_LOOKAHEAD)
    return closer.end() if closer else 0


def _line_spans(text: str, start: int) -> Iterator[tuple[int, int]]:
    while (end := text.find("\n", start)) >= 0:
        yield start, end - text.endswith("\r", start, end)
        start = end + 1
    yield start, len(text)


def _match_containers(head: str, containers: tuple[Level, ...]) -> list[int]:
    """Returns `SourceLine.edges` for as many of `containers` as the line has prefixes for."""
    edges = [0]
    for container in containers:
        if not container.is_quote:
            if not head.startswith(" " * container.width, edges[-1]):
                break
            edges.append(edges[-1] + container.width)
        elif match := _QUOTE.match(head, edges[-1]):
            edges.append(match.end())
        else:
            break
    return edges


def _heads_table(text: str, line: SourceLine, column: int | None = None) -> bool:
    """Says whether `line` is a table's header, which the line below it decides.

    With `column`, the delimiter row's text must start there.
    """
    if line.end - line.body > _MAX_LOOKAHEAD or "|" not in (header := text[line.body : line.end]):
        return False
    below = text[line.end : line.end + _MAX_LOOKAHEAD].partition("\n")[2].partition("\n")[0]
    below = below.replace("\r", " ").expandtabs(4)
    edges = _match_containers(below, line.containers)
    delimiter = below[edges[-1] :]
    is_inside = len(edges) > len(line.containers) and not delimiter.startswith("    ")
    is_inside &= column in (None, len(below) - len(delimiter.lstrip(" ")))
    return is_inside and grammar.starts_table(header, delimiter.lstrip(" "))


def _lines_ahead(
    text: str, start: int, containers: tuple[Level, ...], *, lazy: bool
) -> Iterator[LineAhead]:
    """Yields the lines from `start` on, until a quote ends. With `lazy`, they may lack its `>`."""
    above = "x"
    for first, end in _line_spans(text, start) if start <= len(text) else ():
        head = text[first : min(end, first + _HEAD_LENGTH)].expandtabs(4)
        edges = _match_containers(head, containers)
        missing = containers[len(edges) - 1 :]
        rest = head[edges[-1] :].lstrip(" ")
        if any(level.is_quote for level in missing) and not (lazy and rest and above):
            return
        yield LineAhead(rest, -1 if missing else len(head) - len(rest) - edges[-1])
        above = rest


def _next_line(text: str, line: SourceLine) -> int:
    return text.find("\n", line.end) + 1 or len(text) + 1


def _opened_formula(
    text: str, line: SourceLine, rest: str, after_text: bool
) -> DisplayOpener | None:
    """Returns the opener of a display formula. After text, it counts only if it closes."""
    opener = display_opener(rest)
    if opener and opener.start:
        ahead = _lines_ahead(text, _next_line(text, line), line.containers, lazy=True)
        if not (after_text and lines_after_text(rest[opener.end :], ahead)):
            return None
    return opener


class _Reader:
    """Remembers which containers and which leaf are open between lines."""

    def __init__(self) -> None:
        self.containers: tuple[Level, ...] = ()
        self.leaf: LineKind | None = None
        self.leaf_start = 0
        # What ends the open leaf: a pattern for HTML, or else plain text. If empty, a blank line.
        self.closer = ""
        # The open fence or formula has its closer in sight, so no line before that ends it.
        self.will_close = False
        # The open fence holds Markdown, and a fence is open inside that.
        self.may_nest = self.in_inner = False
        self.above = ""
        # The open fenced directives, each with the containers around it. They have no prefix.
        self.fenced: list[tuple[Directive, tuple[Level, ...]]] = []
        self.options_left = 0
        # The directive that the line being read opens.
        self.directive: Directive | None = None

    def read(self, text: str, start: int, end: int) -> SourceLine:
        head = text[start : min(end, start + _HEAD_LENGTH)].expandtabs(4)
        head += " " * text.startswith("\r\n", end)  # The parser reads that CR as a space too.
        edges = _match_containers(head, self.containers)
        blank = not head[edges[-1] :].strip(" ")
        kept = len(edges) - 1
        while blank and kept < len(self.containers) and not self.containers[kept].is_quote:
            kept += 1
        is_outside = kept < len(self.containers)
        if self.leaf == "math" and (blank or is_outside) and not self.will_close:
            ahead = _lines_ahead(text, start, self.containers, lazy=True)
            self.will_close = lines_to_closer(self.closer, ahead) > 0
        elif self.leaf == "fence" and is_outside and not self.will_close:
            ahead = _lines_ahead(text, start, self.containers, lazy=False)
            self.will_close = fence_goes_on(self.closer, ahead)
        if self.will_close:
            kept = len(self.containers)
        elif is_outside and self.leaf != "prose":
            self.leaf = None
        containers = self.containers[:kept]
        is_in_directive = bool(self.fenced) and not self.fenced[0][1]
        is_directives_own = self.options_left > 0
        if is_directives_own:
            self.options_left -= 1
        elif self._closes_directive(head, edges):
            containers, is_directives_own = self.fenced.pop()[1], True
            del edges[len(containers) + 1 :]
        elif self.leaf in (None, "prose", "table"):
            containers += self._open_containers(head, edges, start, kept)

        rest = head[edges[-1] :].lstrip(" ")
        indent = len(head) - len(rest) - edges[-1]
        line = SourceLine(start, end, containers, tuple(edges), start, "prose", start)
        line = line._replace(body=line.offset(text, edges[-1] + indent))
        continued = self.leaf
        leaf: LineKind = "rule"
        closer = self.directive = None
        if is_directives_own:
            self.leaf = None
        else:
            leaf, closer = self._read_leaf(text, line, rest, indent)
        self.will_close &= self.leaf is not None
        self.above = rest
        if not (rest and continued == self.leaf == "prose"):  # Else it may be a lazy line.
            self.containers = containers
        if rest:
            containers = self.containers
        while self.fenced and self.fenced[-1][1] != self.containers[: len(self.fenced[-1][1])]:
            self.fenced.pop()
        if self.directive:
            self._open_directive(self.directive, text, line, rest, indent)
        return SourceLine(
            start,
            end,
            containers,
            line.edges,
            line.body,
            leaf,
            self.leaf_start,
            closer,
            is_in_directive,
        )

    def _closes_directive(self, head: str, edges: list[int]) -> bool:
        is_verbatim = (
            self.leaf == "fence" or self.will_close or (self.leaf == "html" and self.closer)
        )
        if not self.fenced or is_verbatim:
            return False
        directive, outer = self.fenced[-1]
        rest = head[edges[len(outer)] :] if len(edges) > len(outer) else ""
        return not rest.startswith("    ") and directive.is_closed_by(rest.lstrip(" "))

    def _open_directive(
        self, directive: Directive, text: str, line: SourceLine, rest: str, indent: int
    ) -> None:
        ahead = _lines_ahead(text, _next_line(text, line), self.containers, lazy=False)
        self.leaf = None
        if directive.form == "fenced":
            self.fenced.append((directive, self.containers))
            if directive.takes_options:
                inside = takewhile(lambda below: below.indent >= 0, ahead)
                self.options_left = count_options(below.text for below in inside)
            return
        below = next(ahead, LineAhead("", 0))
        if width := directive.body_indent(rest, indent, below.indent if below.text else 0):
            self.containers += (Level(rest.rstrip(), 0, width, line.start, None),)

    def _open_containers(
        self, head: str, edges: list[int], start: int, depth: int
    ) -> tuple[Level, ...]:
        opened: list[Level] = []
        closed = self.containers[depth] if depth < len(self.containers) else None
        while not _RULE.match(head, edge := edges[-1]):
            if note := _NOTE.match(head, edge):
                opened.append(Level(note[1], 0, grammar.NOTE_INDENT, start, None))
                edges.append(note.end())
                self.leaf = None
                continue
            match = _QUOTE.match(head, edge) or _ITEM.match(head, edge)
            if not match or (match[1] == ">" and not grammar.starts_quote(head, match.start(1))):
                break
            marker = match[1]
            # Only an item numbered 1 interrupts a paragraph, unless it is typed under an item.
            in_sentence = self.leaf == "prose" and not closed
            if in_sentence and marker[0].isdigit() and int(marker[:-1]) != 1:
                break
            content = match.end() if marker == ">" else max(match.end(), match.end(1) + 1)
            previous = closed if closed and closed.is_item and not opened else None
            opened.append(Level(marker, match.start(1) - edge, content - edge, start, previous))
            edges.append(content)
            self.leaf = None
        return tuple(opened)

    def _read_leaf(
        self, text: str, line: SourceLine, rest: str, indent: int
    ) -> tuple[LineKind, tuple[int, int] | None]:
        """Returns the line's kind and where its closer lies, and gets ready for the next line."""
        if self.leaf == "fence":
            is_near = indent < 4 or len(line.edges) <= len(line.containers)
            return "fence", self._read_fenced(text, line, rest) if is_near else None
        if self.leaf == "math" and (
            grammar.HEADING.match(rest) or opening_fence(rest) or _heads_table(text, line)
        ):
            self.leaf = None
        if self.leaf in (None, "prose", "table"):
            self._open_leaf(text, line, rest, indent)
        leaf = self.leaf or "prose"
        closer = None
        if leaf == "math":
            found = find_closer(text, self.closer, max(line.body, self.leaf_start), line.end)
            closer = (found, found + len(self.closer)) if found >= 0 else None
        elif leaf == "html" and self.closer:
            match = re.compile(self.closer).search(text, line.body, line.end)
            closer = match.span() if match else None
        ends_at_blank = not (self.will_close or (leaf == "html" and self.closer))
        if closer or leaf in ("heading", "rule", "code") or (not rest and ends_at_blank):
            self.leaf = None
        return leaf, closer

    def _read_fenced(self, text: str, line: SourceLine, rest: str) -> tuple[int, int] | None:
        """Returns where the open fence's closer lies, if on this line."""
        if closes_fence(rest, self.closer):
            ahead = _lines_ahead(text, _next_line(text, line), line.containers, lazy=False)
            if not (self.in_inner and outer_fence_closes(self.closer, ahead)):
                self.leaf = None
                return line.body, line.body + len(rest.rstrip())
            self.in_inner = self.will_close = False
        self.in_inner |= self.may_nest and opens_inner_fence(rest, self.closer)
        return None

    def _open_leaf(self, text: str, line: SourceLine, rest: str, indent: int) -> None:
        in_paragraph = self.leaf == "prose"
        is_lazy = in_paragraph and line.containers != self.containers
        leaves_quote = any(level.is_quote for level in self.containers[len(line.containers) :])
        # A table that is not indented ends the item above it, if its first two rows line up.
        column = line.edges[-1] + indent if is_lazy else None
        leaf: LineKind = "table" if self.leaf == "table" and rest else "prose"
        body, self.closer = line.body, ""
        is_underline = in_paragraph and not is_lazy and _UNDERLINE.match(rest)
        is_cell_break = not self.leaf and line.start and rest.rstrip() == "+++"
        if indent >= 4:
            leaf = "prose" if in_paragraph else "code"
        elif not (is_lazy and leaves_quote) and _heads_table(text, line, column):
            leaf = "table"
        elif directive := opening_directive(rest):
            leaf, self.directive = "html" if directive.form == "tag" else "rule", directive
        elif fence := opening_fence(rest):
            leaf, self.closer = "fence", fence.marker
            self.may_nest, self.in_inner = holds_markdown(fence.info), False
        elif (html_end := grammar.opening_html(rest)) is not None:
            leaf, self.closer = "html", html_end
        elif grammar.HEADING.match(rest + " ") and (
            is_lazy or not (in_paragraph and grammar.is_comment(self.above, rest))
        ):
            leaf = "heading"
        elif opener := _opened_formula(text, line, rest, not is_lazy and leaf != "table"):
            leaf, self.closer = "math", opener.closer
            body += opener.end
        elif _RULE.match(rest) or is_underline or is_cell_break:
            leaf = "rule"
        if not (in_paragraph and leaf == "prose"):
            self.leaf_start = body
        self.leaf = leaf
