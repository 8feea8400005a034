"""The blocks that the parser finds in a chunk, and the containers that they stand in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from assist.directives import CODE_DIRECTIVES, SIGNS, count_options, opening_directive
from richinput.syntax.chunk import Reference
from richinput.text.patterns import lazy_pattern

# The parser leaves a callout's type as the start of a paragraph's text.
ALERT = lazy_pattern(r"\[!([^\W\d_][\w -]{0,40})(?:\|[^][]*)?\](?![(\[:])(?:[-+](?![\w.]))?[ \t]*")
_NAMED = lazy_pattern(r"\{([\w+-]+)\} *(.*)")
_FAMILIES = {
    "tip": "tip hint success check done",
    "important": "important example",
    "warning": "warning attention question help faq",
    "caution": "caution danger error failure fail missing bug",
}

LeafKind = Literal[
    "paragraph", "heading", "rule", "fence", "code", "math", "table",
    "html", "definition", "front_matter", "source", "blank", "options", "closer",
]  # fmt: skip


def callout_family(kind: str) -> str:
    """The one of GitHub's five alerts whose colour a callout of this type takes."""
    return next((name for name, kinds in _FAMILIES.items() if kind in kinds.split()), "note")


class CalloutTitle(NamedTuple):
    """What a callout's first line says. The author's own title is line[start:end]."""

    name: str
    start: int
    end: int
    details: str = ""


def callout_title(line: str) -> CalloutTitle:
    if alert := ALERT.match(line):
        return CalloutTitle(alert[1].lower(), alert.end(), len(line))
    found = opening_directive(line)
    assert found
    return CalloutTitle(found.name, *found.title, found.details)


def option_text(line: str) -> str:
    """How one line of a directive's options shows. The dashes around YAML show nothing."""
    return "" if line.strip() == "---" else line.strip().removeprefix(":")


def footnote_sign(label: str) -> str:
    """How a footnote's mark shows. A name keeps its caret: `[^abc]` may be a regular expression."""
    return f"[{label}]" if label.isdecimal() else f"[^{label}]"


def slug(heading: str) -> str:
    """A heading's own {#id}, or else its anchor as GitHub makes it. Repeats are not numbered."""
    if given := re.search(r"\{:? *#([\w:.-]+)[^{}]*\}\s*$", heading):
        return given[1]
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
    """A quote, list item, footnote or directive. A directive's marker is its whole first line.

    Its line counts from the chunk's first, as a leaf's does.
    """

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
    def is_item(self) -> bool:
        return self.marker[0] in "-+*0123456789"

    @property
    def is_directive(self) -> bool:
        return self.marker[0] in SIGNS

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
    def label(self) -> str:
        """A fence's info string without its braces: `{r setup}` is "r setup"."""
        if not self.info.startswith("{"):
            return self.info
        if named := _NAMED.match(self.info):
            is_language = named[1] in CODE_DIRECTIVES and named[2]
            return named[2] if is_language else f"{named[1]} {named[2]}".rstrip()
        return self.info.lstrip("{ .=").rstrip("} ")

    @property
    def argument(self) -> str:
        """What follows the name of MyST's directive, as a line of its own, or ""."""
        named = _NAMED.match(self.info)
        return f"{named[2]}\n" if named and named[2] else ""

    @property
    def language(self) -> str:
        """A fence's language, as in `py`, `py,linenos`, `{py}` or `{code-cell} py`."""
        words = self.label.replace(",", " ").replace("{", " ").replace("}", " ").split()
        name = words[0].lstrip(".").lower() if words else ""
        return "python" if name in ("ipython", "ipython3") else name

    @property
    def options(self) -> list[Slice]:
        """The lines of MyST's options that start a fence."""
        if not (self.info.startswith("{") or self.info == "math"):
            return []
        return self.lines[1 : 1 + count_options(line.text for line in self.lines[1:])]

    @property
    def body(self) -> list[Slice]:
        """A fence's lines between its options and its closer."""
        return self.lines[1 + len(self.options) : -1 if self.closed else None]
