"""Reads and sets the undocumented state of the key processor, and of vi and Emacs modes."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import Any

from prompt_toolkit.application import Application, get_app, get_app_or_none
from prompt_toolkit.key_binding import KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys


def watch_keys(
    app: Application[Any],
    before: Callable[[], None] = lambda: None,
    after: Callable[[], None] = lambda: None,
) -> Callable[[], None]:
    """Calls `before` and `after` around each key press. Returns the function that stops that."""
    keys = app.key_processor
    on_before, on_after = (lambda _: before()), (lambda _: after())
    keys.before_key_press += on_before
    keys.after_key_press += on_after

    def stop() -> None:
        keys.before_key_press -= on_before
        keys.after_key_press -= on_after

    return stop


def pending_keys() -> list[KeyPress]:
    """The keys that a binding is being sought or run for. Filters may ask too."""
    app = get_app_or_none()
    return app.key_processor.key_buffer if app else []


def queued_keys() -> list[KeyPress]:
    """Gives the first few keys that were read with the one being handled, as after Alt's Escape."""
    queue = islice(get_app().key_processor.input_queue, 4)
    return [
        press for press in queue if isinstance(press, KeyPress) and press.key != Keys.CPRResponse
    ]


def take_queued_key() -> KeyPress:
    """Removes the first of `queued_keys`, so that it is not handled."""
    press = queued_keys()[0]
    get_app().key_processor.input_queue.remove(press)
    return press


def pending_count() -> int:
    """The count typed for the next key, times that of a vi operator that waits for the key."""
    typed, vi = get_app().key_processor.arg, get_app().vi_state
    return (-1 if typed == "-" else int(typed or 1)) * ((vi.operator_func and vi.operator_arg) or 1)


def keep_count(event: KeyPressEvent) -> None:
    """Lets the next key have the count that this one would use up."""
    event.key_processor.arg = str(event.arg) if event.arg_present else None


def set_count(event: KeyPressEvent, count: int) -> None:
    """Gives the next key exactly this count, whatever a waiting vi operator had."""
    event.app.vi_state.operator_arg = None
    event.key_processor.arg = str(count)


def is_mid_command() -> bool:
    """Whether a count, the start of a key sequence, or vi's Ctrl+O still waits for a key."""
    app = get_app()
    return bool(app.key_processor.arg or pending_keys() or app.vi_state.temporary_navigation_mode)


def take_recorded_keys() -> list[KeyPress]:
    """Ends the recording that `start_macro` began, without replacing the user's last macro."""
    state = get_app().emacs_state
    keys, state.current_recording = state.current_recording, None
    return keys or []
