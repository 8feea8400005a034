"""The blocks that the parser finds in a chunk, and the containers that they stand in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from richinput.syntax.chunk import Reference
from richinput.text.patterns import lazy_pattern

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
