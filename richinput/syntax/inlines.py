"""A paragraph's text as a flat list of runs that cover it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from assist.delimiters import literal_ranges
from richinput.syntax.chunk import MAX_PARAGRAPH_OPENERS, Reference, has_more_openers
from richinput.syntax.dialect import INLINE_SIGN, inline_tokens
from richinput.syntax.tokens import PlacedToken

_MARKS = {"em": "emphasis", "strong": "strong", "s": "strike", "mark": "highlight", "a": "link"}

RunKind = Literal[
    "text", "markup", "character", "code", "math", "html", "target", "image",
    "literal", "wiki", "footnote", "sub", "sup", "key", "break", "quiet", "reference",
]  # fmt: skip
# The tokens that are one run each.
_KINDS: dict[str, RunKind] = {
    "text_special": "character",
    "html_inline": "html",
    "math_inline": "math",
    "literal": "literal",
    "footnote_mark": "footnote",
    "sub": "sub",
    "sup": "sup",
    "break": "break",
    "quiet": "quiet",
    "image": "image",
    "wiki_link": "wiki",
    "reference": "reference",
}
_Ranges = tuple[tuple[int, int], ...]


class Run(NamedTuple):
    """text[start:end], inside `marks`, in a construct whose outermost opener is at `root`.

    `value` is an entity's or escape's character, a formula's TeX, an image's description, a wiki
    link's words, a footnote's label, or what shows of a script, a reference or a quiet run.
    For markup that opens or closes a span, it is the HTML tag, as in "em" and "/em".
    """

    kind: RunKind
    start: int
    end: int
    marks: str
    root: int
    value: str = ""
    target: str = ""
    title: str = ""


def runs_of(
    text: str,
    references: Mapping[str, Reference],
    literal: Sequence[str] = (),
    *,
    in_cell: bool = False,
) -> tuple[Run, ...]:
    """`literal` has the patterns of a host's own tokens, and `in_cell` is for a table's text."""
    literals = tuple(literal_ranges(text, literal)) if literal else ()
    may_hold_markup = literals or INLINE_SIGN.search(text)
    if not may_hold_markup or has_more_openers(text, MAX_PARAGRAPH_OPENERS):
        return (Run("text", 0, len(text), "", 0),)
    if references and "]" in text:
        return _parse(text, references, literals, in_cell)
    return _parse_alone(text, literals, in_cell)


@lru_cache(maxsize=1024)
def _parse_alone(text: str, literals: _Ranges, in_cell: bool) -> tuple[Run, ...]:
    return _parse(text, {}, literals, in_cell)


class _Definitions:
    """References in the shape that markdown-it reads."""

    def __init__(self, references: Mapping[str, Reference]) -> None:
        self._references = references

    def get(self, label: str, default: None = None) -> dict[str, str] | None:
        found = self._references.get(label)
        return {"href": found.target, "title": found.title} if found else None


def _parse(
    text: str, references: Mapping[str, Reference], literals: _Ranges, in_cell: bool
) -> tuple[Run, ...]:
    reader = _TokenReader(text)
    for token in inline_tokens(text, {"references": _Definitions(references)}, literals, in_cell):
        reader.read(token)
    reader.add_text(len(text))
    return tuple(reader.runs)


class _TokenReader:
    def __init__(self, text: str) -> None:
        self.runs: list[Run] = []
        self._text = text
        self._position = self._root = 0
        self._open: list[PlacedToken] = []
        self._marks = ""

    def add_text(self, end: int) -> None:
        """Everything up to `end` is text, and a construct starts there."""
        self._add("text", end)
        if not self._open:
            self._root = end

    def _add(self, kind: RunKind, end: int, *details: str) -> None:
        if end > self._position:
            root = self._position if kind == "text" and not self._open else self._root
            self.runs.append(Run(kind, self._position, end, self._marks, root, *details))
            self._position = end

    def read(self, token: PlacedToken) -> None:
        if token.nesting > 0:
            self._read_opener(token)
        elif token.nesting < 0:
            self._read_closer(token)
        else:
            self.add_text(token.start)
            if token.type == "code_inline":
                self._read_code(token)
            elif token.type == "kbd":
                self._add("markup", token.start + len("<kbd>"), "kbd")
                self._add("key", token.end - len("</kbd>"))
                self._add("markup", token.end, "/kbd")
            elif token.type in ("image", "wiki_link", "reference"):
                self._add(_KINDS[token.type], token.end, token.content, *_address(token, "src"))
            else:
                self._add(_KINDS[token.type], token.end, token.content)

    def _read_code(self, token: PlacedToken) -> None:
        if token.content.isspace() and "\n" in self._text[token.start : token.end]:
            # The span has nothing to show, so hiding its backticks would hide whole lines.
            self.add_text(token.end)
            return
        margin = (token.end - token.start - len(token.content)) // 2
        self._add("markup", token.start + margin)
        self._add("code", token.end - margin)
        self._add("markup", token.end)

    def _read_opener(self, token: PlacedToken) -> None:
        is_link = token.tag == "a"
        # Of `**` and of `[`, the token's place is the last character, and the one after it.
        start = token.start - (token.tag == "strong" or (is_link and not token.markup))
        self.add_text(start)
        if is_link:
            self._add("markup", start + 1, "a", *_address(token, "href"))
        else:
            self._add("markup", start + len(token.markup), token.tag)
        self._nest([*self._open, token])

    def _read_closer(self, token: PlacedToken) -> None:
        opener, is_autolink = self._open[-1], token.markup == "autolink"
        self._add("text", token.end - 1 if is_autolink else token.start)
        self._nest(self._open[:-1])
        if token.tag == "a" and not is_autolink:
            self._add("target", token.end, "/a", *_address(opener, "href"))
        else:
            end = token.end if is_autolink else token.start + len(token.markup)
            self._add("markup", end, "/" + token.tag)

    def _nest(self, openers: list[PlacedToken]) -> None:
        self._open = openers
        self._marks = " ".join({_MARKS[token.tag]: 0 for token in openers})


def _address(token: PlacedToken, name: str) -> tuple[str, str]:
    return str(token.attrs[name]), str(token.attrs.get("title", ""))
