"""The pieces that a text is cut into, and their limits. Importing this loads no parser."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from richinput.text.patterns import lazy_pattern

if TYPE_CHECKING:
    from richinput.syntax.leaf import Leaf, LeafKind

# A longer line is shown as source, with its chunk.
MAX_LINE_LENGTH = 16384
# So is a chunk, or a paragraph, with more than this many characters that could open a span.
MAX_CHUNK_OPENERS = 3000
MAX_PARAGRAPH_OPENERS = 1000
_OPENER = lazy_pattern(r"[*`$\[<~&]|==|\\\(|(?<!\w)_")


def has_more_openers(text: str, limit: int) -> bool:
    return len(text) > limit and len(_OPENER.findall(text)) > limit


class Reference(NamedTuple):
    label: str
    target: str
    title: str


@dataclass(slots=True)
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
    # They follow from the source and the prologue, so equal chunks have like leaves. Read only.
    leaves: Sequence[Leaf] = field(default=(), compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.source)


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
