"""Decides which rule each key goes to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from assist import (
    completion,
    fences,
    formula_bounds,
    formulas,
    items,
    lists,
    literals,
    pairing,
    prefixes,
    structure,
    tables,
    tex_structure,
    toggles,
)
from assist.commands import Vocabulary
from assist.draft import PlannedDraft
from assist.regions import region_at
from assist.tables import Width

NEWLINES = ("newline", "soft-newline")
MOVES = ("move-up", "move-down")
NAMED_KEYS = frozenset(
    {
        *NEWLINES,
        "backspace",
        "home",
        "toggle-task",
        *tables.ACTIONS,
        *toggles.ACTIONS,
    }
)
_TABS = ("tab", "shift-tab")


class Settings(NamedTuple):
    """Holds the options of a `Planner`, which describes them."""

    vocabulary: Vocabulary
    pairs: str
    literal: Sequence[re.Pattern[str]]
    width: Width


class Circumstances(NamedTuple):
    """Holds what the editor says about one key press, as `Planner` describes."""

    passive: bool
    host_completes: bool
    edits_file: bool


def may_add_closer(text: str, cursor: int, char: str) -> bool:
    """Quickly rules out most typed characters, so that the text need not be read for them."""
    may_be_command = char == "\\" or completion.may_be_half_typed(text, cursor)
    return may_be_command or pairing.may_open(text, cursor, char)


def press(draft: PlannedDraft, key: str, settings: Settings, now: Circumstances) -> bool:
    """Does what `key` does, its ordinary action included. Returns False if it is the host's."""
    taken, draft.completion = draft.completion, None
    if len(key) == 1:
        if taken and key.isalpha() and draft.before(1).isalpha():
            draft.insert(" ")  # The letter would join the name that Tab completed.
        _type(draft, key, settings, now)
        return True
    draft.wrapped, draft.replaced = None, ""
    pairing.continue_closer(draft, key)
    if key == "newline" and not now.passive and formulas.press_newline(draft):
        return True
    if key in NEWLINES:
        prefixes.before_newline(draft)
        pairing.before_newline(draft)
        if now.passive or not _break_line(draft, key, settings, now):
            draft.insert("\n")
        return True
    if key == "backspace":
        return _backspace(draft, now)
    if now.passive or (key in _TABS and _is_in_token(draft, settings, now)):
        return False
    if key == "home":
        return items.go_home(draft)
    if key == "tab" and formulas.press_tab(draft, settings.vocabulary):
        return True
    if key == "shift-tab" and formulas.press_shift_tab(draft, taken, settings.vocabulary):
        return True
    return _revise(draft, key, settings, now)


def press_over_selection(
    draft: PlannedDraft, key: str, settings: Settings, now: Circumstances
) -> bool:
    """Does what `key` does to the selection, at whose start the caret is."""
    start, end = draft.marks
    if key in NEWLINES:
        draft.delete(start, end)
        is_code = now.edits_file and fences.break_line(draft)
        return is_code or lists.break_line(draft, soft=key == "soft-newline")
    if len(key) == 1:
        tokens = literals.tokens_near(settings.literal, draft.text, start)
        is_in_token = any(start in token[1:] or end in token[1:] for token in tokens)
        return not is_in_token and pairing.wrap_selection(draft, start, end, key)
    return key not in ("backspace", "home") and _revise(draft, key, settings, now)


def _type(draft: PlannedDraft, char: str, settings: Settings, now: Circumstances) -> None:
    tex_structure.yield_row_end(draft, char)
    if pairing.wrap_again(draft, char) or pairing.continue_closer(draft, char):
        return
    prefixes.yield_to_typed(draft, char)
    fence = draft.pairs[-1] if draft.pairs and draft.pairs[-1].is_fence else None
    if pairing.type_closing(draft, char):
        if now.edits_file and fence and fence.body < draft.line.start:
            fences.align_closer(draft)
        return
    pairing.take_back_disproved(draft, char)
    pairs = "" if now.passive else settings.pairs
    pairing.type_opening(draft, char, pairs)
    formula_bounds.follow_command(draft, settings.vocabulary, may_add="$" in pairs)
    literals.take_back_closers(draft, settings.literal)


def _break_line(draft: PlannedDraft, key: str, settings: Settings, now: Circumstances) -> bool:
    return (
        (now.edits_file and fences.break_line(draft))
        or (key == "newline" and tables.press(draft, key, settings.width))
        or lists.break_line(draft, soft=key == "soft-newline")
    )


def _backspace(draft: PlannedDraft, now: Circumstances) -> bool:
    if pairing.delete_empty_pair(draft) or (not now.passive and lists.delete_marker(draft)):
        return True
    if not draft.cursor:
        return False
    draft.delete(draft.cursor - 1, draft.cursor)
    return True


def _is_in_token(draft: PlannedDraft, settings: Settings, now: Circumstances) -> bool:
    """A token's end counts too, if the host may want to complete it."""
    tokens = literals.tokens_near(settings.literal, draft.text, draft.cursor)
    reach = 1 if now.host_completes else 0
    return any(token.start < draft.cursor < token.stop + reach for token in tokens)


def _revise(draft: PlannedDraft, key: str, settings: Settings, now: Circumstances) -> bool:
    """Handles the keys that restructure the text, and that keep a selection."""
    cursor = draft.cursor
    if key in MOVES and structure.move(draft, up=key == "move-up"):
        draft.anchor, draft.cursor = draft.marks[:2]
        return True
    moves, draft.moves = draft.moves, []
    nests = key in _TABS and items.is_at_item_start(draft)
    if key in tables.ACTIONS and not nests and tables.press(draft, key, settings.width):
        return True
    if key in _TABS:
        acted = _shift(draft, key == "tab", now)
    elif key == "toggle-task":
        acted = items.toggle_tasks(draft)
    elif key in toggles.ACTIONS:
        acted = toggles.ACTIONS[key](draft)
    elif draft.line.leaf == "table":
        acted = False
    elif key in MOVES:
        acted = items.move_items(draft, up=key == "move-up")
    else:
        acted = key == "format" and items.renumber_list(draft)
    if acted:
        draft.anchor, draft.cursor = draft.marks[:2]
    else:
        draft.cursor, draft.moves = cursor, moves
    return acted


def _shift(draft: PlannedDraft, inward: bool, now: Circumstances) -> bool:
    if now.edits_file and fences.shift_lines(draft, inward=inward):
        return True
    is_in_item = any(level.is_item for level in draft.line.containers)
    if draft.marks[0] == draft.marks[1] and not items.is_at_text_start(draft):
        region = region_at(draft)
        is_math = region.kind == "math" and region.certain
        if (
            is_math
            or draft.line.leaf not in ("prose", "heading")
            or (inward and now.host_completes)
        ):
            return False
    if not is_in_item and structure.shift_headings(draft, inward=inward):
        return True
    return items.shift_items(draft, inward=inward)
