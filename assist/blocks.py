"""Reads Markdown's block structure, a line at a time.

It follows CommonMark, except that an empty item always counts: it is about to be typed in.
Columns are counted with tabs expanded; offsets index the text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from assist.delimiters import find_closer, opening_display
from assist.grammar import closes_fence, opening_fence
from assist.values import Context

Leaf = Literal["prose", "heading", "rule", "fence", "code", "html", "math"]

# Only this much of a line is read for its markers.
_HEAD_LENGTH = 1024

_QUOTE = re.compile(r" {0,3}(>) ?")
_ITEM = re.compile(r" {0,3}([-+*]|[0-9]{1,9}[.)])(?: {1,4}(?=[^ ])| |$)")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_HEADING = re.compile(r"#{1,6}(?: |$)")
_UNDERLINE = re.compile(r"(?:=+|--+) *$")
_BLOCK_TAGS = (
    "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details"
    "|dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head"
    "|header|hr|html|iframe|legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p"
    "|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul"
)
_HTML_START = re.compile(
    rf"<(?:(pre|script|style|textarea)(?=[ >]|$)|(!--|\?|!\[CDATA\[|!(?=[a-z]))"
    rf"|/?(?:{_BLOCK_TAGS})(?=[ >]|/>|$))",
    re.IGNORECASE,
)
_HTML_ENDS = {"!--": "-->", "?": "?>", "![CDATA[": "]]>", "!": ">"}
_LONE_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9-]*(?: [^<>]*)?/?> *$")


@dataclass(eq=False)
class Container:
    """A quote or a list item. `indent` and `width` count from its parent's content."""

    marker: str
    indent: int
    width: int
    # The start of the line that holds its marker; -1 if that line is in a prologue.
    line_start: int
    # The item just before it, in the same parent.
    previous: Container | None

    @property
    def is_item(self) -> bool:
        return self.marker != ">"


class Line(NamedTuple):
    start: int
    end: int
    # Outermost first. A blank or lazy line can be in containers whose prefix it lacks.
    containers: tuple[Container, ...]
    # Column 0, then the column after each container's prefix, for as many as the line has.
    edges: tuple[int, ...]
    # The first offset after the prefixes and the indent.
    body: int
    # On a blank line, what text typed there would be.
    leaf: Leaf
    # Where the leaf's content starts, perhaps on an earlier line.
    leaf_start: int
    # Where the closer of a fence or formula lies, if on this line.
    closer: tuple[int, int] | None = None

    @property
    def prefixed(self) -> tuple[Container, ...]:
        """The containers whose prefix the line has."""
        return self.containers[: len(self.edges) - 1]

    @property
    def item(self) -> Container | None:
        """The item whose marker comes last in this line's prefix."""
        last = self.containers[-1] if self.containers else None
        return last if last and last.is_item and last.line_start == self.start else None

    def offset(self, text: str, column: int) -> int:
        """The first offset at or after `column`."""
        position, reached = self.start, 0
        while reached < column and position < self.end:
            reached += 4 - reached % 4 if text[position] == "\t" else 1
            position += 1
        return position


def read_lines(text: str, context: Context) -> Iterator[Line]:
    """The lines of `text` from `context.start` on."""
    reader = _Reader()
    if context.prologue:
        prologue = context.prologue.removesuffix("\n")
        for start, end in _line_spans(prologue, 0):
            reader.read(prologue, start, end)
        for container in reader.containers:
            container.line_start = -1
    reader.leaf_start = context.start
    for start, end in _line_spans(text, context.start):
        yield reader.read(text, start, end)


def _line_spans(text: str, start: int) -> Iterator[tuple[int, int]]:
    while (end := text.find("\n", start)) >= 0:
        yield start, end - text.endswith("\r", start, end)
        start = end + 1
    yield start, len(text)


class _Reader:
    def __init__(self) -> None:
        self.containers: tuple[Container, ...] = ()
        self.leaf: Leaf | None = None
        self.leaf_start = 0
        # What ends the open leaf. With none, a blank line does.
        self.closer = ""

    def read(self, text: str, start: int, end: int) -> Line:
        head = text[start : min(end, start + _HEAD_LENGTH)].expandtabs(4)
        edges = self._match_containers(head)
        blank = not head[edges[-1] :].strip(" ")
        kept = len(edges) - 1
        while blank and kept < len(self.containers) and self.containers[kept].is_item:
            kept += 1
        inside = kept == len(self.containers)
        if not inside and self.leaf != "prose":
            self.leaf = None
        containers = self.containers[:kept]
        if self.leaf in (None, "prose"):
            containers += self._open_containers(head, edges, start, kept)

        rest = head[edges[-1] :].lstrip(" ")
        indent = len(head) - len(rest) - edges[-1]
        line = Line(start, end, containers, tuple(edges), start, "prose", start)
        body = line.offset(text, edges[-1] + indent)
        continued = self.leaf
        leaf, closer = self._read_leaf(text, body, end, rest, indent)
        if not (rest and continued == self.leaf == "prose"):  # Else it may be a lazy line.
            self.containers = containers
        if rest:
            containers = self.containers
        return Line(start, end, containers, line.edges, body, leaf, self.leaf_start, closer)

    def _match_containers(self, head: str) -> list[int]:
        edges = [0]
        for container in self.containers:
            if container.is_item:
                if not head.startswith(" " * container.width, edges[-1]):
                    break
                edges.append(edges[-1] + container.width)
            elif match := _QUOTE.match(head, edges[-1]):
                edges.append(match.end())
            else:
                break
        return edges

    def _open_containers(
        self, head: str, edges: list[int], start: int, depth: int
    ) -> tuple[Container, ...]:
        opened: list[Container] = []
        closed = self.containers[depth] if depth < len(self.containers) else None
        while not _RULE.match(head, edge := edges[-1]):
            match = _QUOTE.match(head, edge) or _ITEM.match(head, edge)
            if not match:
                break
            marker = match[1]
            in_sentence = self.leaf == "prose" and not self.containers
            if in_sentence and marker[0].isdigit() and int(marker[:-1]) != 1:
                break
            content = match.end() if marker == ">" else max(match.end(), match.end(1) + 1)
            previous = closed if closed and closed.is_item and not opened else None
            opened.append(Container(marker, match.start(1) - edge, content - edge, start, previous))
            edges.append(content)
            self.leaf = None
        return tuple(opened)

    def _read_leaf(
        self, text: str, body: int, end: int, rest: str, indent: int
    ) -> tuple[Leaf, tuple[int, int] | None]:
        """What the line is and where its closer lies; leaves the state for the next line."""
        if self.leaf == "fence":
            if indent < 4 and closes_fence(rest, self.closer):
                self.leaf = None
                return "fence", (body, body + len(rest.rstrip()))
            return "fence", None
        if self.leaf == "math" and (_HEADING.match(rest) or opening_fence(rest)):
            self.leaf = None
        if self.leaf in (None, "prose"):
            self._open_leaf(rest, indent, body)
        leaf = self.leaf or "prose"
        closer = None
        if leaf in ("math", "html") and self.closer:
            found = find_closer(text, self.closer, max(body, self.leaf_start), end)
            closer = (found, found + len(self.closer)) if found >= 0 else None
        ends_at_blank = not (leaf == "html" and self.closer)
        if closer or leaf in ("heading", "rule", "code") or (not rest and ends_at_blank):
            self.leaf = None
        return leaf, closer

    def _open_leaf(self, rest: str, indent: int, body: int) -> None:
        in_paragraph = self.leaf == "prose"
        leaf: Leaf = "prose"
        self.closer = ""
        if indent >= 4:
            leaf = "prose" if in_paragraph else "code"
        elif fence := opening_fence(rest):
            leaf, self.closer = "fence", fence.marker
        elif display := opening_display(rest):
            leaf, self.closer = "math", display[1]
            body += len(display[0])
        elif html := _HTML_START.match(rest):
            leaf = "html"
            self.closer = f"</{html[1]}>" if html[1] else _HTML_ENDS.get(html[2], "")
        elif not in_paragraph and _LONE_TAG.match(rest):
            leaf = "html"
        elif _HEADING.match(rest):
            leaf = "heading"
        elif _RULE.match(rest) or (in_paragraph and _UNDERLINE.match(rest)):
            leaf = "rule"
        if not (in_paragraph and leaf == "prose"):
            self.leaf_start = body
        self.leaf = leaf
