"""Fits a paste to where it lands: an item after our marker, or an address over a selection."""

from __future__ import annotations

import re

from assist.draft import Edit, PlannedDraft
from assist.grammar import LIST_MARKER
from assist.nearby_list import NearbyList
from assist.prefixes import continuation
from assist.regions import region_at

_ITEM = re.compile(rf"([ \t>]*)({LIST_MARKER})[ \t]")
_ADDRESS = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*://|mailto:)[^\s<>]+")
# Text that follows one of these is already part of a link, or of an address.
_IN_LINK = re.compile(r"(?:\[[^\]]*|\]\([^)]*|\]:\s*\S*|://\S*)\Z")
_NO_LINK_TEXT = re.compile(r"[\[\]\n]|://|\\\Z")


def paste_item(draft: PlannedDraft, text: str) -> bool:
    """Pastes items in place of the marker that we generated, and at that marker's depth."""
    offer, pasted = draft.offer, _ITEM.match(text)
    if not (offer and pasted and not offer.declined and offer.end == draft.cursor):
        return False
    line = draft.line
    generated = _ITEM.match(draft.text, line.start, draft.cursor + 1)
    if not generated or not line.item:
        return False
    start = line.start if pasted[1] else generated.start(2)
    lead = continuation(draft.text, line, start)
    text = re.sub(r"\n(?=.)", "\n" + lead, text)
    leaves_list = pasted[2][-1] != line.item.marker[-1]
    gap = NearbyList(draft).closing_gap() if leaves_list else []
    draft.apply([Edit(start, draft.cursor, text), *gap])
    return True


def paste_link(draft: PlannedDraft, end: int, text: str) -> bool:
    """Makes a link of the words from the caret to `end`, if `text` is an address."""
    address, selected = text.strip(), draft.text[draft.cursor : end]
    words = selected.strip()
    if not (words and _ADDRESS.fullmatch(address)) or _NO_LINK_TEXT.search(words):
        return False
    start = draft.cursor + selected.index(words)
    draft.put_caret(start + len(words))
    if region_at(draft).kind != "prose" or (draft.line.leaf == "table" and "|" in words):
        return False  # The link would cut a code span, a formula or a row's cells.
    draft.put_caret(start)
    before = draft.before(200).rpartition("\n")[2]
    if region_at(draft).kind != "prose" or start < draft.line.body or _IN_LINK.search(before):
        return False
    if re.search(r"[()]", re.sub(r"\([^()]*\)", "", address)):
        address = f"<{address}>"
    # After an exclamation mark, the link would be an image.
    escape = [Edit(start - 1, start - 1, "\\")] if before.endswith("!") else []
    draft.apply([*escape, Edit(start, start + len(words), f"[{words}]({address})")])
    draft.put_caret(start + len(escape) + len(f"[{words}]({address})"))
    return True
