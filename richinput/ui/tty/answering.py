"""Gives prompt_toolkit's keys to a question, and passes on those that are typing."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from richinput.choosing import ENTER, Choosing
from richinput.ui.toolkit.key_processor import pending_keys, queued_keys
from richinput.ui.tty.chords import ChordMark

_NOT_KEYS = (Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.SIGINT)
_NAMES: dict[str, str] = {
    Keys.Enter: ENTER,
    Keys.Tab: "tab",
    Keys.Backspace: "backspace",
    Keys.ControlA: "home",
    Keys.ControlE: "end",
}


def answering_bindings(current: Callable[[], Choosing | None]) -> KeyBindings:
    """Offers each key to the question that `current` gives, before any binding that is not eager.

    `current` may look at `pending_keys`, and give None to keep a key from the question.
    """
    passed_on: list[KeyPress] = []

    @Condition
    def is_offered() -> bool:
        keys = pending_keys()
        if len(keys) != 1 or not is_key(keys[0]) or any(keys[0] is each for each in passed_on):
            return False
        return current() is not None

    def offer(event: KeyPressEvent) -> None:
        if choosing := current():
            passed_on[:] = hear(choosing, event.key_sequence[0], queued_keys())
            event.key_processor.feed_multiple(passed_on, first=True)

    bindings = KeyBindings()
    bindings.add(
        Keys.Any, filter=is_offered, eager=True, save_before=lambda _: False, record_in_macro=False
    )(offer)
    return bindings


def hear(choosing: Choosing, press: KeyPress, following: Sequence[KeyPress]) -> list[KeyPress]:
    """Offers one key to a question, and returns the keys that go where typing was going.

    `following` came in the same read. They make Escape an Alt, and Enter a pasted line break.
    """
    name = _NAMES.get(press.key, press.key.value) if isinstance(press.key, Keys) else press.key
    if press.key == Keys.BracketedPaste:
        held = choosing.paste(press.data)
    elif name == ENTER and following:
        held = choosing.paste("\n")
    else:
        held = choosing.press(name if is_whole(press, following) else "alt")
    return [] if held is None else [*presses_of(held), press]


def presses_of(text: str) -> list[KeyPress]:
    """Gives the keys that type what a question has held back."""
    return [KeyPress(Keys.Enter if each == ENTER else each, each) for each in text]


def is_key(press: KeyPress) -> bool:
    """Whether the user pressed it, as against a click or a report of the terminal's."""
    return isinstance(press, ChordMark) or press.key not in (*_NOT_KEYS, Keys.Ignore)


def is_whole(press: KeyPress, following: Sequence[KeyPress]) -> bool:
    """An Escape that came together with another key is that key's Alt."""
    return press.key != Keys.Escape or not following or following[0].key == Keys.Escape
