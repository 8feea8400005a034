"""The keys that edit: assistance, newlines, pastes and undo."""

from __future__ import annotations

from functools import partial

from prompt_toolkit.filters import (
    Condition,
    emacs_mode,
    has_arg,
    has_completions,
    has_selection,
    is_multiline,
    is_read_only,
    shift_selection_mode,
    vi_navigation_mode,
)
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.keys import Keys

from assist import EditPlan
from richinput.ui.field.host_kind import HostKind
from richinput.ui.field.state import Field
from richinput.ui.keys.assistance import apply, is_assisting, newline, paste, plan_for, press
from richinput.ui.keys.filters import INSERTING, all_of
from richinput.ui.keys.table import KeyTable
from richinput.ui.toolkit.buffers import can_redo
from richinput.ui.toolkit.key_processor import pending_keys

# These accept the text. In a buffer with no accept handler, that would erase it for good.
STOCK_ACCEPT_KEYS = ("c-o", "escape #")
_EDITING = INSERTING | (emacs_mode & has_selection & ~is_read_only)
# Where Enter goes in at the caret, or in place of the selection.
_REPLACING = INSERTING | (_EDITING & shift_selection_mode)


@Condition
def _is_character() -> bool:
    pressed = pending_keys()
    return bool(pressed) and len(pressed[0].key) == 1


def add_editing_keys(table: KeyTable, field: Field) -> None:
    config, buffer = field.config, field.buffer
    owns_keys = field.host_kind is HostKind.OWN_PROMPT

    has_no_taker = Condition(lambda: not buffer.is_returnable)
    for name in STOCK_ACCEPT_KEYS:
        table.add(name, lambda _: None, has_no_taker, mode=emacs_mode)

    # These are ours only when there is a plan; otherwise the key does what it always did.
    planned = _Planned(field)
    table.add(
        Keys.Any,
        planned.apply,
        all_of(_EDITING, ~has_arg, planned.for_key(None)),
        mode=_is_character,
    )
    for name, key in (("tab", "tab"), ("s-tab", "shift-tab")):
        table.add(name, planned.apply, all_of(_EDITING, ~has_completions, planned.for_key(key)))
    for key in ("backspace", "home"):
        table.add(key, planned.apply, all_of(INSERTING, ~has_arg, planned.for_key(key)))

    enter_is_ours = all_of(is_multiline, ~has_completions, Condition(lambda: is_assisting(field)))
    table.add("enter", lambda _: newline(field), enter_is_ours, mode=_REPLACING)
    # A PromptSession's buffer is always multiline; the session binds Enter if that submits.
    enter_submits = Condition(lambda: owns_keys and table.host_binds((Keys.Enter,)))
    alt_enter_submits = Condition(lambda: buffer.is_returnable) & is_multiline & ~enter_submits
    for name in config.keys_for("newline"):
        if name in ("escape enter", "a-enter"):
            table.add(name, lambda _: newline(field), ~alt_enter_submits, mode=_EDITING)
        elif name != "c-j" or owns_keys or "newline" in config.keys:
            table.add(name, lambda _: newline(field), _EDITING)
    for name in config.keys_for("soft-newline"):
        table.add(name, lambda _: newline(field, "soft-newline"), _EDITING)
    for action in ("toggle-task", "move-up", "move-down", "format"):
        for name in config.keys_for(action):
            table.add(name, partial(_press, field, action), _EDITING)
    commanding = vi_navigation_mode & ~is_read_only
    for action, step in (("undo", lambda _: buffer.undo()), ("redo", lambda _: buffer.redo())):
        for name in config.keys_for(action):
            table.add(name, step, _EDITING | commanding)
    # In a host's prompt, Ctrl+R still searches when there is nothing to redo.
    redoes = Condition(lambda: field.host_kind in HostKind.OWN or can_redo(buffer))
    table.add("c-r", lambda _: buffer.redo(), redoes, mode=commanding)
    table.add(Keys.BracketedPaste, lambda event: paste(field, event.data), _EDITING, saves=True)


class _Planned:
    """Asks the planner from a key's filter, but once for each press: the planner keeps state."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._asked: tuple[object, ...] = ()
        self._plan: EditPlan | None = None

    def for_key(self, key: str | None) -> Condition:
        def has_plan() -> bool:
            pressed = pending_keys()
            if not pressed:
                return False
            buffer = self._field.buffer
            asked = (pressed[0], id(buffer.text), buffer.cursor_position)
            if asked[1:] != self._asked[1:] or asked[0] is not self._asked[0]:
                self._asked = asked
                self._plan = plan_for(self._field, key or pressed[0].key)
            return self._plan is not None

        return Condition(has_plan)

    def apply(self, event: KeyPressEvent) -> None:
        plan, self._plan, self._asked = self._plan, None, ()
        if plan:
            apply(self._field, plan)


def _press(field: Field, action: str, event: KeyPressEvent) -> None:
    press(field, action)
