"""What the parser finds. Importing this does not load it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from richinput.text.patterns import lazy_pattern

# A longer line is shown as source, with its chunk.
MAX_LINE_LENGTH = 16384
# So is a chunk, or a paragraph, with more than this many characters that could open a span.
MAX_CHUNK_OPENERS = 3000
MAX_PARAGRAPH_OPENERS = 1000
_OPENER = lazy_pattern(r"[*`$\[<~&]|==|\\\(|(?<!\w)_")
# The parser leaves a callout's type as the start of a paragraph's text.
ALERT = lazy_pattern(r"\[!([^\W\d_][\w -]{0,40})(?:\|[^][]*)?\](?![(\[:])(?:[-+](?![\w.]))?[ \t]*")
_FAMILIES = {
    "tip": "tip hint success check done",
    "important": "important example",
    "warning": "warning attention question help faq",
    "caution": "caution danger error failure fail missing bug",
}

LeafKind = Literal[
    "paragraph", "heading", "rule", "fence", "code", "math", "table",
    "html", "definition", "front_matter", "source", "blank",
]  # fmt: skip


def has_more_openers(text: str, limit: int) -> bool:
    return len(text) > limit and len(_OPENER.findall(text)) > limit


def callout_family(kind: str) -> str:
    """The one of GitHub's five alerts whose colour a callout of this type takes."""
    return next((name for name, kinds in _FAMILIES.items() if kind in kinds.split()), "note")


def footnote_sign(label: str) -> str:
    """How a footnote's mark shows. A name keeps its caret: `[^abc]` may be a regular expression."""
    return f"[{label}]" if label.isdecimal() else f"[^{label}]"


def slug(heading: str) -> str:
    """A heading's anchor as GitHub makes it, from its source. Repeats are not numbered."""
    words = re.sub(r"\]\(.*?\)", "", heading.lower())
    return re.sub(r"[^\w -]", "", words).replace(" ", "-")


class Reference(NamedTuple):
    label: str
    target: str
    title: str


@dataclass(slots=True, unsafe_hash=True)
class Chunk:
    """Whole lines: a top-level block or list item, a blank gap, or a piece of a long one.

    A prologue is a few made-up lines of Markdown that put the parser in the state that it has
    where a piece starts. It is empty at the start of a block. A chunk is never changed, so it
    can be a cache key.
    """

    source: str
    prologue: str
    next_prologue: str
    kind: LeafKind | Literal["quote", "item", "gap"]
    # False if a fence, formula or table ends here with no closer or line break.
    closed: bool = True
    # The kind of leaf that goes on into the next piece, if one does.
    cut_leaf: LeafKind | None = None
    oversized: bool = False
    references: tuple[Reference, ...] = ()
    # They follow from the source and the prologue, so equal chunks have like leaves.
    leaves: Sequence[Leaf] = field(default=(), compare=False, repr=False)


def references_in(chunks: Iterable[Chunk]) -> dict[str, Reference]:
    """Each label's first definition."""
    found: dict[str, Reference] = {}
    for chunk in chunks:
        for reference in chunk.references:
            found.setdefault(reference.label, reference)
    return found


class Scanned(NamedTuple):
    """Only a change before `reach` can alter `chunk`. Past the text's end, any addition can."""

    chunk: Chunk
    reach: int


class Slice(NamedTuple):
    """One line of a leaf without its container prefixes, and where that starts in the chunk."""

    offset: int
    text: str

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


@dataclass(eq=False, slots=True)
class Container:
    """A quote, list item or footnote. Its line counts from the chunk's first, as a leaf's does."""

    marker: str
    offset: int
    first_line: int
    # Columns before the marker, and from the parent's content to ours.
    lead: int = 0
    indent: int = 0
    # A callout's type, in lower case.
    alert: str = ""

    @property
    def is_quote(self) -> bool:
        return self.marker == ">"

    @property
    def footnote(self) -> str:
        """The label, if this is a footnote."""
        return self.marker[2:-2] if self.marker[0] == "[" else ""


@dataclass(eq=False, slots=True)
class Leaf:
    """A block with no blocks inside. Every line belongs to exactly one, and has one slice."""

    kind: LeafKind
    containers: tuple[Container, ...]
    first_line: int
    lines: list[Slice]
    # A heading's `#` run or underline character; a fence's or formula's opener.
    markup: str = ""
    # A fence's info string; a formula's TeX.
    info: str = ""
    # What comes before a formula's opener, and after its closer, on their lines.
    before: str = ""
    after: str = ""
    indent: int = 0
    closed: bool = True
    # The first of a fence's lines that is its own only because a closer comes later, or 0.
    loose_from: int = 0
    reference: Reference | None = None

    @property
    def end_line(self) -> int:
        return self.first_line + len(self.lines)

    @property
    def own_lines(self) -> list[Slice]:
        """Its lines, less the prologue's."""
        return self.lines[max(0, -self.first_line) :]

    @property
    def language(self) -> str:
        """A fence's language, as in `py`, `{py}` or `py,linenos`."""
        words = self.info.replace(",", " ").replace("{", " ").replace("}", " ").split()
        return words[0].lstrip(".").lower() if words else ""

    @property
    def body(self) -> list[Slice]:
        """A fence's lines between its opener and closer."""
        return self.lines[1 : -1 if self.closed else None]
