"""Finds the pictures that a draft refers to, looking no further than it must."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import merge
from typing import NamedTuple

from richinput.config import Config
from richinput.editor.draft import NEARBY
from richinput.editor.layouts import Layouts
from richinput.lines.model import Span
from richinput.lines.spans import is_picture
from richinput.rendering.options import Options
from richinput.rendering.pictures import Picture, PictureRequest
from richinput.text.changes import Change
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Field

_MAY_HOLD_ANY = re.compile(r"[$]|\\[(\[]|\\begin|mermaid|math|!\[|\.(?:png|jpe?g|gif|webp)", re.I)
_MAY_HOLD_IMAGE = re.compile(r"!\[|\.(?:png|jpe?g|gif|webp)", re.I)
_WIDTH = 200
_PARSE_BUDGET = 300
# How many of the draft's first images are put in order. Some may be missing files.
_ORDERED = 16


def own_layouts() -> Callable[[Config], Layouts]:
    """For rows laid out with another lookup than the field's, which would spoil its cache."""
    return lru_cache(maxsize=1)(lambda config: Layouts())


class Found(NamedTuple):
    """A picture and roughly where its source is."""

    start: int
    end: int
    request: PictureRequest

    def distance(self, position: int) -> int:
        return max(self.start - position, position - self.end, 0)


class Finder:
    """It asks the renderer, so that it counts as a picture exactly what would be shown as one."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._layouts = own_layouts()
        self._sites: dict[str, Found] = {}
        self._first_images: list[str] = []

    def around(self, position: int, *, images_only: bool = False) -> Iterator[Found]:
        """Those in the parsed part of the draft, the nearest chunk's first."""
        draft, index = self._field.draft, self._field.draft.index
        if draft.is_too_long:
            return
        index.extend(position + NEARBY, _PARSE_BUDGET)
        here = index.find(position)
        here = len(index.chunks) if here is None else here
        before = ((position - index.starts[n + 1], n) for n in reversed(range(here)))
        after = ((index.starts[n] - position, n) for n in range(here, len(index.chunks)))
        may_hold = _MAY_HOLD_IMAGE if images_only else _MAY_HOLD_ANY
        for _, number in merge(after, before):
            if may_hold.search(index.chunks[number].source):
                found = self._in_chunk(number)
                yield from (f for f in found if f.request.kind == "image" or not images_only)

    def shown_around(self, position: int, *, images_only: bool = False) -> Iterator[Found]:
        """As `around`, less those in a chunk of which the host masks any part."""
        index = self._field.draft.index
        for found in self.around(position, images_only=images_only):
            number = index.find(found.start)
            assert number is not None
            if not self._field.is_masked(index.starts[number], index.starts[number + 1] - 1):
                yield found

    def leading_to(self, reference: str) -> list[str]:
        """The draft's first images, as far as `reference`."""
        first = self._first_images
        if reference not in first and len(first) < _ORDERED:
            first.clear()
            for found in self.around(0, images_only=True):
                if found.request.source not in first:
                    first.append(found.request.source)
                if len(first) == _ORDERED or found.request.source == reference:
                    break
        return first[: first.index(reference) + 1] if reference in first else first

    def remaining(self, references: set[str], change: Change) -> set[str]:
        """Which of these images the draft still refers to after `change`."""
        sites = {}
        for reference in references:
            site = self._sites.get(reference)
            if site := self._follow(site, change) or self._search(reference, change.start):
                sites[reference] = site
        self._sites = sites
        text = self._field.draft.text
        edited = line_start(text, change.start), line_end(text, change.old_end + change.growth)
        if len(sites) < len(references) or (
            self._first_images and _MAY_HOLD_IMAGE.search(text, *edited)
        ):
            self._first_images = []
        return set(sites)

    def _follow(self, site: Found | None, change: Change) -> Found | None:
        if site is None:
            return None
        is_touched = change.start <= site.end and site.start <= change.old_end
        shift = change.growth if change.old_end <= site.start else 0
        site = site._replace(start=site.start + shift, end=site.end + shift)
        index = self._field.draft.index
        if is_touched:
            index.extend(site.start, _PARSE_BUDGET)
        number = index.find(site.start)
        if number is None:  # Far from the edit, and not parsed again yet.
            return None if is_touched else site
        return next((f for f in self._in_chunk(number) if f.request == site.request), None)

    def _search(self, reference: str, position: int) -> Found | None:
        images = self.around(position, images_only=True)
        return next((found for found in images if found.request.source == reference), None)

    def _in_chunk(self, number: int) -> list[Found]:
        """Each picture is laid out as a number, whose span then says where it came from."""
        config, index = self._field.config, self._field.draft.index
        numbers: dict[PictureRequest, str] = {}

        def numbered(request: PictureRequest) -> Picture:
            label = numbers.setdefault(request._replace(columns=0), str(len(numbers)))
            return Picture(((Span(label, "picture"),),))

        options = Options(config, index.references, pictures=numbered)
        rows = self._layouts(config).rendered(index.chunks[number], options, _WIDTH, Metrics())
        offsets = {s.text: s.offset for row in rows or () for s in row.spans if is_picture(s)}
        found = []
        for request, label in numbers.items():
            start = index.starts[number] + max(0, offsets.get(label, 0))
            found.append(Found(start, start + len(request.source), request))
        return found
