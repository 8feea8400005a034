"""Changes a `Buffer` in ways that it has no documented call for."""

from __future__ import annotations

from asyncio import Task
from collections.abc import Callable
from typing import Any

from prompt_toolkit.buffer import Buffer, EditReadOnlyBuffer
from prompt_toolkit.cache import FastDictCache
from prompt_toolkit.document import Document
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


def before_accept(buffer: Buffer, callback: Callable[[], None]) -> Callable[[], None]:
    """Calls `callback` for a valid text, ahead of the accept handler. Returns what ends this.

    There is no event for this, and a host may replace `accept_handler` at any time.
    """
    own, accept = vars(buffer), buffer.validate_and_handle
    earlier = own.get("validate_and_handle")

    def validate_and_handle() -> None:
        if buffer.validate(set_cursor=True):  # The buffer keeps the verdict for `accept`.
            callback()
        accept()

    def stop() -> None:
        if own.get("validate_and_handle") is validate_and_handle:
            del own["validate_and_handle"]
            own.update({"validate_and_handle": earlier} if earlier else {})

    own["validate_and_handle"] = validate_and_handle
    return stop


def keep_two_documents(buffer: Buffer, make: Callable[..., Document] = Document) -> None:
    """A buffer would keep its last ten texts alive. `make` takes a Document's arguments."""
    buffer._document_cache = FastDictCache(make, size=1)


def run_text_editor(buffer: Buffer, path: str) -> bool:
    """Runs $VISUAL, $EDITOR or one of the system's editors on a file. Says if it exited with 0."""
    return buffer._open_file_in_editor(path)


def replace_open_in_editor(buffer: Buffer, start: Callable[[bool], Task[None]]) -> None:
    """Replaces the method that the stock keys call. `start` is told whether to submit after."""

    def open_in_editor(validate_and_handle: bool = False) -> Task[None]:
        if buffer.read_only():
            raise EditReadOnlyBuffer
        return start(validate_and_handle)

    vars(buffer)["open_in_editor"] = open_in_editor
