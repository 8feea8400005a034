"""Changes a `Buffer` in ways that it has no documented call for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from prompt_toolkit.buffer import Buffer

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


def start_shift_selection(buffer: Buffer) -> None:
    """Starts a selection as Shift with an arrow does, so that typing replaces it."""
    buffer.start_selection()
    assert buffer.selection_state
    buffer.selection_state.enter_shift_mode()


def can_redo(buffer: Buffer) -> bool:
    """Says whether the stock `redo` has anything to restore."""
    return bool(buffer._redo_stack)
