"""Reads the syntax to find which pictures a text has. Nothing is laid out, read or drawn."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from heapq import merge
from itertools import accumulate
from typing import NamedTuple

from assist.grammar import columns_of
from richinput.config import Config
from richinput.editor.draft import NEARBY, Draft
from richinput.rendering.containers import task_box
from richinput.rendering.images import local_path, path_on_line, paths_in_sentence
from richinput.rendering.leaves import formula_of
from richinput.rendering.pictures import PictureKind, PictureRequest
from richinput.rendering.tables import cell_slices
from richinput.syntax.chunk import Chunk, Reference, references_in
from richinput.syntax.inlines import Run, runs_of
from richinput.syntax.leaf import Leaf, Slice
from richinput.syntax.scanner import chunks
from richinput.text.changes import Change
from richinput.text.controls import as_document
from richinput.text.line_index import line_end, line_start
from richinput.text.patterns import lazy_pattern

_ReadRuns = Callable[[str], Sequence[Run]]


class Found(NamedTuple):
    """A picture, and the range of the source that asks for it."""

    start: int
    end: int
    kind: PictureKind
    source: str
    in_sentence: bool = False

    @property
    def request(self) -> PictureRequest:
        return PictureRequest(self.kind, self.source, 0)

    def moved(self, by: int) -> Found:
        return self._replace(start=self.start + by, end=self.end + by)

    def distance(self, position: int) -> int:
        return max(self.start - position, position - self.end, 0)


def pictures_in(text: str, config: Config) -> list[PictureRequest]:
    """Lists each picture once, in order. Inline formulas count only if there is nothing larger."""
    every = every_picture(text, config)
    unique = list(dict.fromkeys(found.request for found in every if not found.in_sentence))
    return [request for request in unique if request.kind != "inline-math"] or unique


def every_picture(text: str, config: Config) -> Iterator[Found]:
    """Yields a whole text's pictures in order. Offsets count from the start of each one's chunk."""
    parsed = list(chunks(as_document(text)))
    references = references_in(parsed)
    for chunk in parsed:
        yield from pictures_of(chunk, references, config)


def pictures_of(
    chunk: Chunk, references: Mapping[str, Reference], config: Config
) -> Iterator[Found]:
    """Offsets count from the chunk's start. A formula that would stay source is no picture."""
    read = partial(runs_of, references=references, literal=config.literal)
    for leaf in () if chunk.oversized or chunk.kind == "gap" else chunk.leaves:
        for found in _in_leaf(leaf, read):
            if found.kind in ("image", "mermaid"):
                yield found
            elif config.math and (tex := _for_typesetter(found, config.macros)):
                yield found._replace(source=tex)


def _in_leaf(leaf: Leaf, read: _ReadRuns) -> Iterator[Found]:
    start, end = leaf.lines[0].offset, leaf.lines[-1].end
    if (tex := formula_of(leaf)) is not None:
        after = leaf.after.strip()
        is_punctuation = after in (".", ",", ";")
        yield from _in_prose([Slice(start, leaf.before)], read)
        start += len(leaf.before)
        yield Found(start, end - len(leaf.after), "math", tex + after if is_punctuation else tex)
        yield from _in_prose([Slice(end - len(leaf.after), leaf.after)], read)
    elif leaf.kind == "fence":
        if leaf.language == "mermaid" and leaf.closed and leaf.first_line >= 0:
            yield Found(start, end, "mermaid", "\n".join(line.text for line in leaf.body))
    elif leaf.kind == "table":
        columns = len(columns_of(leaf.lines[0].text, leaf.lines[1].text))
        for cell in (cell for row in leaf.own_lines for cell in cell_slices(row, columns)):
            # A cell has no room for an image's card.
            yield from (found for found in _in_prose([cell], read) if found.kind != "image")
    elif leaf.kind in ("paragraph", "heading"):
        yield from sorted(_in_prose(_words_of(leaf), read))


def _words_of(leaf: Leaf) -> list[Slice]:
    """Returns the lines of a paragraph or heading, less a task's box or the opening hashes."""
    first, *rest = leaf.own_lines
    if leaf.markup.startswith("#"):
        skipped = len(leaf.markup)
    else:
        skipped = task.end() if (task := task_box(leaf)) else 0
    return [Slice(first.offset + skipped, first.text[skipped:]), *rest]


def _in_prose(lines: Sequence[Slice], read: _ReadRuns) -> Iterator[Found]:
    starts = [*accumulate((len(line.text) + 1 for line in lines), initial=0)]
    runs = read("\n".join(line.text for line in lines))
    for run in runs:
        number = bisect_right(starts, run.start) - 1
        shift = lines[number].offset - starts[number]
        if run.kind == "math":
            yield Found(run.start, run.end, "inline-math", run.value).moved(shift)
        elif run.kind == "image" and local_path(run.target):
            yield Found(run.start, run.end, "image", run.target).moved(shift)
    for line, begins in zip(lines, starts, strict=False):
        if path := path_on_line(line.text):
            yield Found(line.offset, line.end, "image", path)
            continue
        for start, end, path in paths_in_sentence(line.text):
            holder = next(run for run in runs if run.end > begins + start)
            if holder.kind in ("text", "literal"):
                yield Found(start, end, "image", path, in_sentence=True).moved(line.offset)


def _for_typesetter(formula: Found, macros: Mapping[str, str]) -> str | None:
    from richinput.tex.formula import TexError, expand_macros, inline_text, parse

    try:
        parsed = parse(formula.source, macros, display=formula.kind == "math")
        if formula.kind == "inline-math":
            inline_text(parsed)
        return expand_macros(formula.source, macros)
    except TexError:
        return None


_MAY_HOLD_IMAGE = lazy_pattern(r"!\[|\.(?:png|jpe?g|gif|webp)", re.I)
_MAY_HOLD_ANY = lazy_pattern(rf"[$]|\\[(\[]|\\begin|mermaid|math|{_MAY_HOLD_IMAGE.pattern}", re.I)
# How many of the draft's first images are put in order. Some may be missing files.
_ORDERED = 16


class DraftFinder:
    """Finds a draft's pictures, looking no further than it must. Offsets count from its start."""

    def __init__(self, draft: Draft, config: Callable[[], Config]) -> None:
        self._draft, self._config = draft, config
        self._sites: dict[str, Found] = {}
        self._first_images: list[str] = []

    def around(self, position: int, *, images_only: bool = False) -> Iterator[Found]:
        """Yields the pictures in the parsed part of the draft, the nearest chunk's first."""
        if self._draft.is_too_long:
            return
        self._draft.parse_towards(position + NEARBY)
        index = self._draft.index
        here = index.find(position)
        here = len(index.chunks) if here is None else here
        before = ((position - index.starts[n + 1], n) for n in reversed(range(here)))
        after = ((index.starts[n] - position, n) for n in range(here, len(index.chunks)))
        may_hold = _MAY_HOLD_IMAGE if images_only else _MAY_HOLD_ANY
        for _, number in merge(after, before):
            if may_hold.search(index.chunks[number].source):
                found = self._in_chunk(number)
                yield from (each for each in found if each.kind == "image" or not images_only)

    def leading_to(self, reference: str) -> list[str]:
        """Lists the draft's first images in order, as far as `reference`."""
        first = self._first_images
        if reference not in first and len(first) < _ORDERED:
            first.clear()
            for found in self.around(0, images_only=True):
                if found.source not in first:
                    first.append(found.source)
                if len(first) == _ORDERED or found.source == reference:
                    break
        return first[: first.index(reference) + 1] if reference in first else first

    def remaining(self, references: set[str], change: Change) -> set[str]:
        """Returns those of these images that the draft still refers to after `change`."""
        sites = {}
        for reference in references:
            site = self._sites.get(reference)
            if site := self._follow(site, change) or self._search(reference, change.start):
                sites[reference] = site
        self._sites = sites
        text = self._draft.text
        edited = line_start(text, change.start), line_end(text, change.new_end)
        if len(sites) < len(references) or (
            self._first_images and _MAY_HOLD_IMAGE.search(text, *edited)
        ):
            self._first_images = []
        return set(sites)

    def _follow(self, site: Found | None, change: Change) -> Found | None:
        if site is None:
            return None
        is_touched = change.start <= site.end and site.start <= change.old_end
        site = site.moved(change.position(site.start) - site.start)
        if is_touched:
            self._draft.parse_towards(site.start)
        number = self._draft.index.find(site.start)
        if number is None:  # Far from the edit, and not parsed again yet.
            return None if is_touched else site
        return next((f for f in self._in_chunk(number) if f.request == site.request), None)

    def _search(self, reference: str, position: int) -> Found | None:
        images = self.around(position, images_only=True)
        return next((found for found in images if found.source == reference), None)

    def _in_chunk(self, number: int) -> Iterator[Found]:
        index = self._draft.index
        for found in pictures_of(index.chunks[number], index.references, self._config()):
            yield found.moved(index.starts[number])
