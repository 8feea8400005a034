"""Finds the pictures that a draft refers to, looking no further than it must."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from heapq import merge
from typing import TYPE_CHECKING

from richinput.config import Config
from richinput.editor.draft import NEARBY, Draft
from richinput.text.changes import Change
from richinput.text.line_index import line_end, line_start

if TYPE_CHECKING:
    from richinput.pictures.finding import Found

_MAY_HOLD_IMAGE = re.compile(r"!\[|\.(?:png|jpe?g|gif|webp)", re.I)
_MAY_HOLD_ANY = re.compile(rf"[$]|\\[(\[]|\\begin|mermaid|math|{_MAY_HOLD_IMAGE.pattern}", re.I)
# How many of the draft's first images are put in order. Some may be missing files.
_ORDERED = 16


class DraftFinder:
    """Offsets in what it finds count from the draft's start."""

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
        site = site.moved(change.growth if change.old_end <= site.start else 0)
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
        from richinput.pictures.finding import pictures_of  # It loads the parser.

        index = self._draft.index
        for found in pictures_of(index.chunks[number], index.references, self._config()):
            yield found.moved(index.starts[number])
