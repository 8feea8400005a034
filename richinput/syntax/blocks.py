"""Reads one top-level block or list item at a time, as a flat list of leaves."""

from __future__ import annotations

import re
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from assist.grammar import LIST_MARKER, NOTE_INDENT, NOTE_MARKER
from richinput.syntax.block_rules import OpenDirective, content, content_start, note_read
from richinput.syntax.chunk import Reference
from richinput.syntax.dialect import make_parser, read_block
from richinput.syntax.leaf import ALERT, Container, Leaf, LeafKind, Slice
from richinput.syntax.tokens import PlacedToken

_MARKER = re.compile(f"{LIST_MARKER}|{NOTE_MARKER.pattern}")
# No block starts with a letter, so these lines are a paragraph, and a whole one.
_PLAIN_PARAGRAPH = re.compile(r"((?:(?!.*\$\$)\**[^\W\d_].*\n)+)(?:[ \t]*\n|\Z)")
# By the type of the block's last token.
_LEAF_KINDS: dict[str, LeafKind] = {
    "paragraph_close": "paragraph",
    "heading_close": "heading",
    "hr": "rule",
    "fence": "fence",
    "code_block": "code",
    "math_block": "math",
    "table": "table",
    "html_block": "html",
    "definition": "definition",
    "front_matter": "front_matter",
    "source_line": "source",
    "directive_title": "paragraph",
    "directive_options": "options",
    "directive_end": "closer",
}


class Parsed(NamedTuple):
    """Lines count from the first after the prologue, and offsets likewise."""

    leaves: list[Leaf]
    # For each line from which a rule looked far ahead, that line and the last one that it saw.
    reads: list[tuple[int, int]]


def parse_block(source: str, prologue: str, *, at_start: bool) -> Parsed:
    """The first block of `source`, which carries on from `prologue`."""
    lines = (prologue + source).replace("\r\n", " \n").removesuffix("\n").split("\n")
    return BlockReader(lines, at_start=at_start).read(0, prologue.count("\n"), len(lines))


class BlockReader(StateBlock):
    """markdown-it's state for some lines. It makes each leaf as the rule that found it returns."""

    def __init__(self, lines: list[str], *, at_start: bool) -> None:
        super().__init__("", _parser(), {"mid_document": not at_start}, [])
        self.src = "\n".join([*lines, "\n"])
        self._starts = [*accumulate([len(line) + 1 for line in lines], initial=0)]
        # Each table has one more entry, for an empty line after the last.
        self.bMarks = self._starts.copy()
        self.eMarks = [start - 1 for start in self._starts[1:]] + self._starts[-1:]
        self.tShift = [len(line) - len(line.lstrip(" \t")) for line in lines] + [0]
        self.sCount = self.tShift.copy()
        if "\t" in self.src:
            for number, line in enumerate(lines):
                self.sCount[number] = len(line[: self.tShift[number]].expandtabs(4))
        self.bsCount = [0] * len(self.bMarks)

    def read(self, start: int, first: int, end: int) -> Parsed:
        """The block that starts at the line `start`, as if no line came from `end` on.

        The lines before `first` are a prologue.
        """
        self.tokens, self.line, self.lineMax, self.env["reads"] = [], start, end, {}
        self.env["directives"] = []
        self._leaves: list[Leaf] = []
        self._open: tuple[Container, ...] = ()
        self._first, self._origin, self._next = first, self._starts[first], start
        if plain := _PLAIN_PARAGRAPH.match(self.src, self._starts[start], self._starts[end]):
            self._add("paragraph", self._contents(start, start + plain[1].count("\n")))
        else:
            self.read_block(start, end)
        reads = [(line - first, last - first) for line, last in self.env["reads"].items()]
        return Parsed(self._leaves, reads)

    def read_block(self, start: int, end: int) -> None:
        if self.tokens and self.tokens[-1].type == "list_item_open":
            self._open[-1].indent = self.blkIndent - self.listIndent
        self._add_blanks(start)
        read_block(self, start, end, False)
        if kind := _LEAF_KINDS.get(self.tokens[-1].type):
            self._add_leaf(kind, self.tokens[-1], start, self.line)

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if tag in ("li", "blockquote", "aside", "div"):
            self._add_blanks(self.line)
            self._open = (*self._open, self._container(tag)) if nesting > 0 else self._open[:-1]
        token = PlacedToken(ttype, tag, nesting, self.level - (nesting < 0), 0)
        self.level += nesting
        self.tokens.append(token)
        return token

    def isEmpty(self, line: int) -> bool:
        if "in_definition" in self.env:  # Its title may run on for any number of lines.
            note_read(self, self.line, line + 1)
        return self.bMarks[line] + self.tShift[line] >= self.eMarks[line]

    def _container(self, tag: str) -> Container:
        line = self.line
        if tag == "blockquote":
            offset = self.src.rindex(">", 0, self.bMarks[line])
            return Container(">", offset - self._origin, line - self._first)
        if tag == "div":
            opened: OpenDirective = self.env["directives"][-1]
            found = opened.directive
            alert = (found.name or "note") if found.is_callout else ""
            first_line, offset = (
                content(self, line).rstrip(),
                content_start(self, line) - self._origin,
            )
            return Container(first_line, offset, line - self._first, 0, opened.indent, alert)
        marker = _MARKER.match(self.src, content_start(self, line))
        assert marker
        lead = self.sCount[line] - self.blkIndent
        offset, indent = marker.start() - self._origin, lead + len(marker[0]) + 1
        if tag == "aside":
            lead, indent = 0, NOTE_INDENT
        return Container(marker[0], offset, line - self._first, lead, indent)

    def _add(self, kind: LeafKind, lines: list[Slice], markup: str = "") -> Leaf:
        leaf = Leaf(kind, self._open, self._next - self._first, lines, markup)
        self._leaves.append(leaf)
        self._next += len(lines)
        return leaf

    def _add_blanks(self, end: int) -> None:
        while self._next < end and self._next < self.lineMax:
            self._add("blank", [Slice(self.eMarks[self._next] - self._origin, "")])

    def _add_leaf(self, kind: LeafKind, token: Token, start: int, end: int) -> None:
        if kind in ("code", "html"):
            self._add(kind, self._located(start, token.content.split("\n")[: end - start]))
        elif kind == "front_matter":
            lines = self._located(start, self.getLines(start, end, 0, False).split("\n"))
            self._add(kind, lines, token.markup).info = "toml" if token.markup == "+++" else "yaml"
        elif kind == "fence":
            body = self._located(start + 1, token.content.split("\n")[:-1])
            closer = self._contents(start + 1 + len(body), end)
            leaf = self._add(kind, self._contents(start, start + 1) + body + closer, token.markup)
            leaf.info, leaf.closed = token.info, bool(closer)
            leaf.loose_from = token.meta["loose_from"]
            leaf.indent = self.sCount[start] - self.blkIndent
        else:
            leaf = self._add(kind, self._contents(start, end), token.markup)
            meta = token.meta
            if kind == "math":
                leaf.info, leaf.closed = token.content, meta["closed"]
                leaf.before, leaf.after = meta["before"], meta["after"]
            elif kind == "definition":
                leaf.reference = Reference(meta["id"], meta["url"], meta["title"])
            # One dash under some text is far more often an empty item than an underline.
            elif kind == "heading" and leaf.lines[-1].text.strip() == "-":
                leaf.kind = "paragraph"
            if leaf.kind == "paragraph" and self._open:
                _note_alert(leaf, self._open[-1])

    def _contents(self, start: int, end: int) -> list[Slice]:
        """These lines, each from its first character after container prefixes and indent."""
        slices = []
        for line in range(start, end):
            offset = self.bMarks[line] + self.tShift[line]
            slices.append(Slice(offset - self._origin, self.src[offset : self.eMarks[line]]))
        return slices

    def _located(self, start: int, texts: list[str]) -> list[Slice]:
        """Each text ends its line, unless the tab that it starts with was made into spaces."""
        slices = []
        for line, text in enumerate(texts, start):
            end = self.eMarks[line]
            if not self.src.endswith(text, 0, end):
                text = text.lstrip(" \t")
            slices.append(Slice(end - len(text) - self._origin, text))
        return slices


def _note_alert(paragraph: Leaf, inner: Container) -> None:
    starts_quote = inner.is_quote and inner.first_line == paragraph.first_line
    if starts_quote and (alert := ALERT.match(paragraph.lines[0].text)):
        inner.alert = alert[1].lower()


def _read_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    assert isinstance(state, BlockReader)
    state.read_block(start, end)
    return True


def _ends_list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A top-level list is read one item at a time."""
    return state.level == 1 or rules_block.hr(state, line, end, True)


@cache
def _parser() -> MarkdownIt:
    return make_parser(_read_block, _ends_list)
