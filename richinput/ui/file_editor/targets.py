"""Reads a draft's headings, and the link at a position."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar

from richinput.editor.draft import Draft
from richinput.rendering.options import Options
from richinput.rendering.prose import Prose
from richinput.syntax.leaf import Leaf, Slice, slug

_T = TypeVar("_T")
# Work that yields how far into the draft it has read, so that it can go on between keys.
Reading = Generator[int, None, _T]

# Brackets belong to an address only in pairs, and the punctuation after it is the sentence's.
_BARE_ADDRESS = re.compile(
    r"https?://(?:[^\s<>()\[\]\"`|，。、；：！？（）]|\([^\s()]*\))+(?<![.,;:!?*_~'])",
    re.IGNORECASE,
)
_HASHES = re.compile(r"^#+[ \t]*")
_CLOSING_HASHES = re.compile(r"(?<![^ \t])#+$")


class Heading(NamedTuple):
    """`title` has no markup, and `start` is where it begins in the draft."""

    level: int
    title: str
    line_start: int
    start: int


class Link(NamedTuple):
    """A `page` is a wiki link. A `footnote` is a mark, and a `note` the text that it refers to."""

    kind: Literal["address", "page", "footnote", "note"]
    target: str


def headings(draft: Draft, comment: str = "") -> Iterator[Heading | int]:
    """Yields the headings, and between them how far it has read. No comment is a heading."""
    for start, leaf in _leaves(draft):
        yield start
        if leaf.kind == "heading" and (lines := _title_lines(leaf)):
            first = start + leaf.own_lines[0].offset
            line_start = draft.text.rfind("\n", 0, first) + 1
            level = {"=": 1, "-": 2}.get(leaf.markup, len(leaf.markup))
            if not (comment and draft.text.startswith(comment, line_start)):
                title = _plain(_prose(draft, lines))
                yield Heading(level, title, line_start, start + lines[0].offset)


def anchor_position(draft: Draft, anchor: str) -> Reading[int | None]:
    """Finds a heading by GitHub's name for it or by its title, or else an HTML anchor."""
    wanted, seen = slug(anchor.strip()), Counter[str]()
    for heading in headings(draft):
        if isinstance(heading, int):
            yield heading
            continue
        name = slug(heading.title)
        if wanted == (f"{name}-{seen[name]}" if seen[name] else name):
            return heading.start
        seen[name] += 1
    name = re.escape(anchor)
    # An Obsidian link to a block is `#^id`, and the block ends with ` ^id`.
    pattern = rf"{name}$" if anchor[0] == "^" else rf"""\b(?:id|name)=["']{name}["']"""
    found = re.search(pattern, draft.text, re.MULTILINE)
    return found.start() if found else None


def link_at(draft: Draft, position: int) -> Reading[Link | None]:
    """Returns the link that `position` is in, or else the one that ends there."""
    last_needed = max(position, draft.text.rfind("]:"))  # Its definition may be anywhere.
    if draft.index.frontier <= last_needed:
        yield from takewhile(lambda start: start <= last_needed, (at for at, _ in _leaves(draft)))
    start, chunk = draft.chunk_at(position) or (0, None)
    touched = [
        (end == position - start, end - first, link)
        for leaf in (chunk.leaves if chunk and not chunk.oversized else ())
        for first, end, link in _links_in(draft, leaf)
        if first <= position - start <= end
    ]
    return min(touched)[2] if touched else None


def other_end_of_footnote(draft: Draft, link: Link) -> Reading[int | None]:
    """Returns where a mark's note is, or where a note's first mark is."""
    wanted = "note" if link.kind == "footnote" else "footnote", link.target.casefold()
    for start, leaf in _leaves(draft):
        yield start
        if any(note.footnote for note in leaf.containers) or any(
            "[^" in line.text for line in leaf.lines
        ):
            for first, _, other in _links_in(draft, leaf):
                if (other.kind, other.target.casefold()) == wanted:
                    return start + first
    return None


def _leaves(draft: Draft) -> Iterator[tuple[int, Leaf]]:
    """Yields each leaf of the draft, after the start of its chunk. It parses as it goes."""
    position = 0
    while position < len(draft.text):
        draft.parse_through(position)
        start, chunk = draft.chunk_at(position) or (0, None)
        if chunk is None:
            return
        if not chunk.oversized:
            yield from ((start, leaf) for leaf in chunk.leaves)
        position = start + len(chunk.source)


def _links_in(draft: Draft, leaf: Leaf) -> Iterator[tuple[int, int, Link]]:
    """Yields each link after its start and end in the chunk."""
    lines = leaf.own_lines
    for note in leaf.containers:
        if note.footnote and note.first_line == leaf.first_line >= 0:
            yield note.offset, note.offset + len(note.marker), Link("note", note.footnote)
    if leaf.reference:
        yield lines[0].offset, lines[-1].end, Link("address", leaf.reference.target)
        return
    prose = _prose(draft, lines, in_cell=leaf.kind == "table")
    found = list(_marked_links(prose)) if leaf.kind in ("paragraph", "heading", "table") else []
    for bare in _BARE_ADDRESS.finditer(prose.text):
        if not any(start <= bare.start() < end for start, end, _ in found):
            found.append((*bare.span(), Link("address", bare[0])))
    for start, end, link in found:
        yield prose.locate(start)[1], prose.locate(end)[1], link


def _marked_links(prose: Prose) -> Iterator[tuple[int, int, Link]]:
    opener = 0
    for run in prose.runs:
        if run.kind == "target":
            yield opener, run.end, Link("address", run.target)
        elif run.kind == "wiki":
            yield run.start, run.end, Link("page", run.target)
        elif run.kind == "footnote":
            yield run.start, run.end, Link("footnote", run.value)
        elif "link" not in run.marks.split():
            opener = run.start
            if run.kind == "image":
                yield run.start, run.end, Link("address", run.target)
        elif prose.text[opener] == "<":
            yield opener, run.end + 1, Link("address", prose.text[run.start : run.end])


def _prose(draft: Draft, lines: list[Slice], *, in_cell: bool = False) -> Prose:
    return Prose(lines, Options(references=draft.index.references), in_cell=in_cell)


def _title_lines(leaf: Leaf) -> list[Slice]:
    *lines, last = leaf.own_lines
    if not leaf.markup.startswith("#"):
        return lines
    words = _HASHES.sub("", last.text)
    title = _CLOSING_HASHES.sub("", words.rstrip()).rstrip()
    return [Slice(last.end - len(words), title)] if title else []


def _plain(prose: Prose) -> str:
    words = (
        (run.kind != "math" and run.value) or run.target or prose.text[run.start : run.end]
        for run in prose.runs
        if run.kind not in ("markup", "target", "html", "footnote")
    )
    return " ".join("".join(words).split())
