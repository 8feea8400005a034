"""Changes a `Buffer` in ways that it has no documented call for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.selection import SelectionState

Action = Callable[[], None]


def replace_undo(buffer: Buffer, undo: Action, redo: Action, after_reset: Action) -> None:
    """Replaces methods on the instance, since PromptSession and TextArea make their own buffer."""
    stock_reset = buffer.reset

    def reset(*arguments: Any, **keywords: Any) -> None:
        stock_reset(*arguments, **keywords)
        after_reset()

    vars(buffer).update(
        save_to_undo_stack=lambda clear_redo_stack=True: None, undo=undo, redo=redo, reset=reset
    )


def shift_selection() -> SelectionState:
    """A selection like one that Shift with an arrow starts, which typing replaces."""
    selection = SelectionState()
    selection.enter_shift_mode()
    return selection


def can_redo(buffer: Buffer) -> bool:
    """Says whether the stock `redo` has anything to restore."""
    return bool(buffer._redo_stack)
