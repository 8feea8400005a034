"""The first top-level block or list item of some lines, as a flat list of leaves."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from richinput.syntax.dialect import make_parser
from richinput.syntax.model import ALERT, Chunk, Container, Leaf, LeafKind, Reference, Slice
from richinput.syntax.rules.lines import content_start

_MARKER = re.compile(r"[-+*]|[0-9]+[.)]")
# No block starts with a letter, so these lines are a paragraph, and a whole one.
_PLAIN_PARAGRAPH = re.compile(r"((?:\**[^\W\d_].*\n)+)(?:[ \t]*\n|\Z)")
_LEAF_KINDS: dict[str, LeafKind] = {
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "hr": "rule",
    "fence": "fence",
    "code_block": "code",
    "math_block": "math",
    "table": "table",
    "html_block": "html",
    "definition": "definition",
    "front_matter": "front_matter",
    "source_line": "source",
}


class Parsed(NamedTuple):
    """Lines count from the first after the prologue, and offsets likewise."""

    leaves: list[Leaf]
    # The last line that a rule which looks ahead without bound has seen.
    read_to: int


class _SecondBlock(Exception):
    pass


class _State(StateBlock):
    """Notes where each container starts, and stops at the second top-level block or item."""

    block_line = 0
    looking_ahead = False

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if ttype == "list_item_open" and self.level == 1 and len(self.tokens) > 1:
            raise _SecondBlock
        token = super().push(ttype, tag, nesting)
        if ttype == "list_item_open":
            token.meta["place"] = (
                content_start(self, self.line),
                self.sCount[self.line],
                self.blkIndent,
            )
        elif ttype == "blockquote_open":
            token.meta["offset"] = self.src.rindex(">", 0, self.bMarks[self.line])
        elif ttype == "fence":
            token.meta["indent"] = self.sCount[self.block_line] - self.blkIndent
        return token

    def isEmpty(self, line: int) -> bool:
        if self.looking_ahead:
            self.env["read_to"] = max(self.env["read_to"], line + 1)
        return self.bMarks[line] + self.tShift[line] >= self.eMarks[line]


def _watch(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    assert isinstance(state, _State)
    if state.tokens:
        if not state.level:
            raise _SecondBlock
        if state.tokens[-1].type == "list_item_open":
            state.tokens[-1].meta["content_indent"] = state.blkIndent
    state.block_line = start
    return False


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    assert isinstance(state, _State)
    state.looking_ahead = True
    matched = rules_block.reference(state, start, end, silent)
    state.looking_ahead = False
    return matched


@cache
def _parser() -> MarkdownIt:
    markdown = make_parser()
    markdown.block.ruler.before("too_deep", "watch", _watch)
    markdown.block.ruler.at("reference", _reference)
    return markdown


@lru_cache(maxsize=256)
def leaves_of(chunk: Chunk) -> list[Leaf]:
    """The leaves that have lines in a chunk that is not oversized. They are shared: read only."""
    if chunk.kind == "gap":
        return []
    parsed = parse_block(chunk.source, chunk.prologue, at_start=chunk.kind == "front_matter")
    return [leaf for leaf in parsed.leaves if leaf.end_line > 0]


def parse_block(source: str, prologue: str, *, at_start: bool) -> Parsed:
    # These replacements keep every offset. A lone CR is text.
    text = (prologue + source).replace("\r\n", " \n").removesuffix("\n")
    if plain := _PLAIN_PARAGRAPH.match(text + "\n"):
        return _plain_paragraph(plain[1], prologue)
    state = _State(text + "\n", _parser(), {"mid_document": not at_start, "read_to": 0}, [])
    with suppress(_SecondBlock):
        _parser().block.tokenize(state, 0, state.lineMax)
    reader = _TokenReader(text, prologue)
    reader.read(state.tokens)
    return Parsed(reader.leaves, state.env["read_to"] - reader.skipped)


def _plain_paragraph(text: str, prologue: str) -> Parsed:
    """What the parser would find, without its trying every rule on every line."""
    lines, first = text.split("\n")[:-1], -prologue.count("\n")
    starts = accumulate([len(line) + 1 for line in lines], initial=-len(prologue))
    return Parsed([Leaf("paragraph", (), first, list(map(Slice, starts, lines)))], first)


class _TokenReader:
    def __init__(self, text: str, prologue: str) -> None:
        self.leaves: list[Leaf] = []
        self.skipped = prologue.count("\n")
        self._text = text
        self._shift = len(prologue)
        self._lines = text.split("\n")
        self._starts = [
            *accumulate((len(line) + 1 for line in self._lines), initial=-len(prologue))
        ]
        self._open: tuple[Container, ...] = ()
        self._line = 0

    def read(self, tokens: list[Token]) -> None:
        ends: list[int] = []
        for index, token in enumerate(tokens):
            if token.type in ("blockquote_close", "list_item_close"):
                self._blanks_until(ends.pop())
                self._open = self._open[:-1]
            elif token.map is None:
                continue
            elif token.type in ("blockquote_open", "list_item_open"):
                self._blanks_until(token.map[0])
                self._open += (self._container(token, *token.map),)
                ends.append(token.map[1])
            elif kind := _LEAF_KINDS.get(token.type):
                self._blanks_until(token.map[0])
                inline = tokens[index + 1] if token.nesting else token
                self._add(self._leaf(kind, token, inline.content, *token.map))

    def _container(self, token: Token, first: int, end: int) -> Container:
        first, end = first - self.skipped, end - self.skipped
        if token.type == "blockquote_open":
            return Container(">", token.meta["offset"] - self._shift, first, end_line=end)
        offset, column, parent_indent = token.meta["place"]
        match = _MARKER.match(self._text, offset)
        marker = match[0] if match else token.markup
        indent = token.meta.get("content_indent", column + len(marker) + 1) - parent_indent
        return Container(marker, offset - self._shift, first, column - parent_indent, indent, end)

    def _blanks_until(self, line: int) -> None:
        while self._line < min(line, len(self._lines)):
            place = Slice(self._starts[self._line + 1] - 1, "")
            self._add(Leaf("blank", self._open, self._line - self.skipped, [place]))

    def _add(self, leaf: Leaf) -> None:
        self.leaves.append(leaf)
        self._line += len(leaf.lines)

    def _leaf(self, kind: LeafKind, token: Token, content: str, first: int, end: int) -> Leaf:
        leaf = Leaf(kind, self._open, first - self.skipped, [], token.markup)
        lines = self._lines[first:end]
        texts = content.split("\n")
        if kind in ("table", "math"):
            texts = token.meta["rows"]
        if kind == "math":
            leaf.info, leaf.closed, leaf.after = content, token.meta["closed"], token.meta["after"]
        elif kind == "fence":
            leaf.info, leaf.indent = token.info.strip(), token.meta["indent"]
            leaf.closed = len(texts) < len(lines)
            texts = [token.markup + token.info, *texts[:-1], lines[-1].lstrip(" \t>")]
        elif kind == "heading" and token.markup.startswith("#"):
            texts = [lines[0][lines[0].index("#") :]]
        elif kind in ("paragraph", "heading"):
            texts = [*(text.lstrip(" \t") for text in texts), lines[-1].lstrip(" \t>")]
            # One dash under some text is far more often an empty item than an underline.
            if token.markup == "-" == texts[-1].strip():
                leaf.kind = "paragraph"
            self._note_alert(leaf, texts[0])
        elif kind == "front_matter":
            texts = lines
        elif kind in ("definition", "rule"):
            texts = [self._without_prefixes(first, lines[0])]
            texts += [line.lstrip(" \t>") for line in lines[1:]]
        if kind == "definition":
            leaf.reference = Reference(token.meta["id"], token.meta["url"], token.meta["title"])
        leaf.lines = [self._locate(first + at, text) for at, text in enumerate(texts[: len(lines)])]
        return leaf

    def _without_prefixes(self, number: int, line: str) -> str:
        inner = self._open[-1] if self._open else None
        if inner and inner.first_line + self.skipped == number:
            return line[inner.offset + len(inner.marker) - self._starts[number] :].lstrip(" \t")
        return line.lstrip(" \t>")

    def _note_alert(self, leaf: Leaf, first_text: str) -> None:
        if self._open and self._open[-1].is_quote and self._open[-1].first_line == leaf.first_line:
            match = ALERT.fullmatch(first_text)
            self._open[-1].alert = match[1].lower() if match and leaf.kind == "paragraph" else ""

    def _locate(self, number: int, text: str) -> Slice:
        """`text` ends its line, give or take trimmed blanks or a tab that became spaces."""
        line = self._lines[number]
        if line.endswith(text):
            return Slice(self._starts[number] + len(line) - len(text), text)
        text = text.strip(" \t")
        column = line.rfind(text)
        return Slice(self._starts[number] + max(0, column), line[max(0, column) :])
