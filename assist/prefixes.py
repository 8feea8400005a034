"""The prefix that a new line gets, and how one typed by hand replaces it."""

from __future__ import annotations

import re

from assist.blocks import SourceLine
from assist.draft import Edit, Offer, PlannedDraft
from assist.grammar import FENCE_MARKER, HEADING, LIST_MARKER
from assist.nearby_list import NearbyList

_OWN_PREFIX = re.compile(rf"[ \t>]|{LIST_MARKER}[ \t]")
_OTHER_BLOCK = re.compile(rf"{HEADING.pattern}|{FENCE_MARKER}|---")
# These end the directive that a list or quote is in.
_CLOSERS = ("</", ":::", "///")
_OWN_BOX = re.compile(r"\[[ xX]\] ")
_MAY_GROW_INTO_PREFIX = re.compile(r"[-+*_>#`~</:\[\]xX0-9.) \t]{0,200}")
_ONLY_PREFIX = re.compile(r"\n[ \t>]*\Z")


def continuation(text: str, line: SourceLine, end: int | None = None) -> str:
    """The prefix of `line`, up to `end`, with its list markers blanked."""
    return re.sub(r"[^\s>]", " ", text[line.start : line.body if end is None else end])


def only_prefix_before(draft: PlannedDraft, position: int) -> bool:
    """Says whether only indentation and quote marks lie between a line break and `position`."""
    return bool(_ONLY_PREFIX.search(draft.text, max(0, position - 200), position))


def offer_line(draft: PlannedDraft, prefix: str, start: int | None = None) -> None:
    """Breaks the line and writes `prefix`. Replacing it also undoes all from `start` on."""
    cursor = draft.cursor
    draft.insert("\n" + prefix)
    if prefix:
        draft.offer = Offer(cursor if start is None else start, cursor + 1, draft.cursor)


def expire_offer(draft: PlannedDraft) -> None:
    """Leaves a generated prefix for good, once what follows it cannot become another prefix."""
    offer = draft.offer
    if offer and not (
        offer.end <= draft.cursor
        and _MAY_GROW_INTO_PREFIX.fullmatch(draft.text, offer.end, draft.cursor)
    ):
        draft.offer = None
        draft.types_prefixes &= offer.declined


def before_newline(draft: PlannedDraft) -> None:
    """Notes whether the writer types prefixes out. If so, a blank line of theirs stays blank."""
    if draft.displaced and draft.displaced == draft.text[draft.line.start : draft.line.body]:
        draft.types_prefixes = True
    yield_to_typed(draft, "\n")
    draft.displaced = ""


def yield_to_typed(draft: PlannedDraft, char: str) -> None:
    """Removes the generated prefix if `char`, about to be typed, completes one typed by hand."""
    offer = draft.offer
    if not offer or offer.declined:
        return
    generated = draft.text[offer.line_start : offer.end]
    typed = draft.text[offer.end : draft.cursor] + char
    if generated.endswith("[ ] ") and _OWN_BOX.fullmatch(typed):
        draft.delete(offer.end - 4, offer.end)
    elif _replaces(draft, generated, typed):
        edits = [
            Edit(offer.start, offer.line_start, "\n" * offer.breaks),
            Edit(offer.line_start, offer.end),
        ]
        draft.displaced = generated.partition("[")[0]
        if typed.strip() != draft.displaced.strip():
            edits += NearbyList(draft).closing_gap()
        draft.apply(edits)
        start = offer.start + offer.breaks
        draft.offer = Offer(start, start, start, declined=True)


def _replaces(draft: PlannedDraft, generated: str, typed: str) -> bool:
    if typed == "\n":
        return draft.types_prefixes
    if typed.endswith("\n"):
        return typed[:-1] in ("-", "+", "*", "***", "___", generated.strip())
    if _OWN_PREFIX.fullmatch(typed):
        return len(typed) == 1 or draft.line.leaf != "math"
    return typed in _CLOSERS or (bool(_OTHER_BLOCK.fullmatch(typed)) and not generated.isspace())
