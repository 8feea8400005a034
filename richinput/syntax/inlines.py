"""A paragraph's text as a flat list of runs that cover it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from markdown_it.token import Token

from assist.delimiters import match_code
from richinput.syntax.dialect import shared_parser
from richinput.syntax.model import MAX_PARAGRAPH_OPENERS, Reference, has_more_openers

_MAY_HOLD_MARKUP = re.compile(r"[*_~`$\\\[<&]")
_MARKS = {"em": "emphasis", "strong": "strong", "s": "strike", "link": "link"}

RunKind = Literal["text", "markup", "character", "code", "math", "html", "target", "image"]


class Run(NamedTuple):
    """text[start:end], inside `marks`, in a construct whose outermost opener is at `root`.

    `value` is an entity's or escape's character, a formula's TeX, or an image's description.
    """

    kind: RunKind
    start: int
    end: int
    marks: str
    root: int
    value: str = ""
    target: str = ""
    title: str = ""


def runs_of(text: str, references: Mapping[str, Reference]) -> tuple[Run, ...]:
    if not _MAY_HOLD_MARKUP.search(text) or has_more_openers(text, MAX_PARAGRAPH_OPENERS):
        return (Run("text", 0, len(text), "", 0),)
    if references and "]" in text:
        return _parse(text, references)
    return _parse_alone(text)


@lru_cache(maxsize=1024)
def _parse_alone(text: str) -> tuple[Run, ...]:
    return _parse(text, {})


class _Definitions:
    """References in the shape that markdown-it reads."""

    def __init__(self, references: Mapping[str, Reference]) -> None:
        self._references = references

    def get(self, label: str, default: None = None) -> dict[str, str] | None:
        found = None if label.startswith("^") else self._references.get(label)  # A footnote.
        return {"href": found.target, "title": found.title} if found else None


def _parse(text: str, references: Mapping[str, Reference]) -> tuple[Run, ...]:
    markdown = shared_parser()
    reader = _TokenReader(text)
    for token in markdown.inline.parse(
        text, markdown, {"references": _Definitions(references)}, []
    ):
        reader.read(token)
    reader.add("text", len(text))
    return tuple(reader.runs)


class _TokenReader:
    """Tokens carry no positions, so this counts their source off in order."""

    def __init__(self, text: str) -> None:
        self.runs: list[Run] = []
        self._text = text
        self._position = self._root = 0
        self._open: list[Token] = []
        self._marks = ""

    def add(self, kind: RunKind, end: int, *details: str) -> None:
        if end > self._position:
            self.runs.append(Run(kind, self._position, end, self._marks, self._root, *details))
            self._position = end

    def read(self, token: Token) -> None:
        start = self._position
        if not self._open:
            self._root = start
        if token.type == "text":
            self.add("text", start + len(token.content))
        elif token.type == "hardbreak":
            end = self._text.index("\n", start)
            self.add("markup" if self._text[start] == "\\" else "text", end)
            self.add("text", end + 1)
        elif token.type == "text_special":
            kind: RunKind = "text" if token.content == token.markup else "character"
            self.add(kind, start + len(token.markup), token.content)
        elif token.type == "code_inline":
            self._read_code(start)
        elif token.type == "html_inline":
            self.add("html", start + len(token.content))
        elif token.type == "math_inline":
            self.add("math", token.meta["end"], token.content)
        elif token.type == "image":
            self.add("image", token.meta["end"], token.content, *_address(token, "src"))
        elif token.nesting > 0:
            self.add("markup", start + (1 if token.type == "link_open" else len(token.markup)))
            self._nest([*self._open, token])
        else:
            self._read_closer(token, start)

    def _read_code(self, start: int) -> None:
        span = match_code(self._text, start, len(self._text))
        assert span is not None
        body = self._text[span.body_start : span.body_end]
        padding = int(body[0] == body[-1] == " " and not body.isspace())
        self.add("markup", span.body_start + padding)
        self.add("code", span.body_end - padding)
        self.add("markup", span.end)

    def _read_closer(self, token: Token, start: int) -> None:
        opener = self._open[-1]
        self._nest(self._open[:-1])
        if "end" in token.meta:
            self.add("target", token.meta["end"], "", *_address(opener, "href"))
        else:
            self.add("markup", start + (1 if token.type == "link_close" else len(token.markup)))

    def _nest(self, openers: list[Token]) -> None:
        self._open = openers
        self._marks = " ".join({_MARKS[t.type.removesuffix("_open")]: 0 for t in openers})


def _address(token: Token, name: str) -> tuple[str, str]:
    return str(token.attrs.get(name, "")), str(token.attrs.get("title", ""))
