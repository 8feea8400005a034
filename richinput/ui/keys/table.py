"""Bindings that give way to the host's.

A control's bindings survive whatever a host passes to `prompt()`, but they also outrank it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import (
    Condition,
    Filter,
    FilterOrBool,
    emacs_insert_mode,
    to_filter,
    vi_insert_mode,
    vi_mode,
)
from prompt_toolkit.key_binding import KeyBindings, KeyBindingsBase, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Container

from richinput.ui.toolkit.key_processor import keep_count, pending_keys
from richinput.ui.tty.chords import KeySequence, key_sequences

Handler = Callable[[KeyPressEvent], object]
INSERTING = vi_insert_mode | emacs_insert_mode


def all_of(*filters: FilterOrBool) -> Filter:
    """Asks them in order, and no further than the first that is false.

    `a & b` is cached in `a`. Where `a` is one of prompt_toolkit's own, that would keep `b`, and the
    whole prompt that it refers to, for as long as the process lives.
    """
    asked = [to_filter(each) for each in filters if each is not True]
    return Condition(lambda: all(each() for each in asked))


class PassedOn(KeyPress):
    """A key that we have seen, on its way to the stock binding."""


@Condition
def _is_passed_on() -> bool:
    return any(isinstance(key, PassedOn) for key in pending_keys())


@Condition
def _escape_may_be_alt() -> bool:
    """In vi mode Escape must act at once, unless it came as part of one key's sequence."""
    return not vi_mode() or any(len(key.data) > 1 for key in pending_keys()[:1])


class KeyTable:
    def __init__(self, active: Filter) -> None:
        self.bindings = KeyBindings()
        self._active = active
        self._handlers: set[object] = set()

    def add(
        self,
        name: str,
        handler: Handler,
        when: FilterOrBool = True,
        *,
        mode: FilterOrBool = True,
        saves: bool = False,
    ) -> None:
        """Binds a key. `mode` is asked first, and `when` only if the key is otherwise ours.

        `saves` makes an undo point before the handler runs.
        """
        sequences = (
            [KeySequence((Keys(name),), to_filter(True))]
            if name[0] == "<" and name[1:]
            else key_sequences(name)
        )

        def handle(event: KeyPressEvent) -> None:
            handler(event)

        self._handlers.add(handle)
        for keys, is_pressed in sequences:
            if keys[0] == Keys.Escape and len(keys) > 1:
                is_pressed &= _escape_may_be_alt
            is_free = Condition(lambda keys=keys: not self.host_binds(keys))  # type: ignore[misc]
            condition = all_of(mode, self._active, is_pressed, is_free, when)
            self.bindings.add(*keys, filter=condition, save_before=lambda _: saves)(handle)

    def add_before(self, name: str, prepare: Handler, mode: Filter) -> None:
        """Binds a key to call `prepare`, and then do what it always does."""

        def handle(event: KeyPressEvent) -> None:
            keep_count(event)
            prepare(event)
            again: list[KeyPress] = [PassedOn(key.key, key.data) for key in event.key_sequence]
            event.key_processor.feed_multiple(again, first=True)

        self.add(name, handle, mode=all_of(~_is_passed_on, mode))

    def host_binds(self, keys: tuple[Keys | str, ...]) -> bool:
        """Whether the host binds this sequence, or its first key, which ours would delay."""
        is_lead_in = keys[0] in (Keys.Escape, Keys.Ignore)
        return any(
            binding.keys == wanted and binding.handler not in self._handlers and binding.filter()
            for bindings in _host_bindings()
            for wanted in {keys, keys if is_lead_in else keys[:1]}
            for binding in bindings.get_bindings_for_keys(wanted)
        )


def _host_bindings() -> Iterator[KeyBindingsBase]:
    app = get_app()
    container: Container | None = app.layout.current_window
    while container and (container := app.layout.get_parent(container)):
        if bindings := container.get_key_bindings():
            yield bindings
        if container.is_modal():
            return
    if app.key_bindings:
        yield app.key_bindings
