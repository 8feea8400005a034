"""Keeps a key that nothing binds from typing.

prompt_toolkit types the escape sequence of a key that it knows by name only, and the letter of an
unbound Alt+Q or Ctrl+X h.
"""

from __future__ import annotations

from functools import cache
from itertools import islice

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import (
    Condition,
    Filter,
    emacs_mode,
    to_filter,
    vi_insert_mode,
    vi_insert_multiple_mode,
    vi_mode,
)
from prompt_toolkit.filters.app import vi_replace_mode, vi_replace_single_mode
from prompt_toolkit.key_binding import (
    DynamicKeyBindings,
    KeyBindings,
    KeyPress,
    KeyPressEvent,
    merge_key_bindings,
)
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, SearchBufferControl

from richinput.terminal.keyboard import latin_twin
from richinput.text.patterns import lazy_pattern
from richinput.ui.keys.table import KeyTable, all_of
from richinput.ui.paint import VisibleControls
from richinput.ui.toolkit.input import has_binding
from richinput.ui.toolkit.key_processor import pending_keys, queued_keys, take_queued_key
from richinput.ui.tty.assembler import ESCAPE_SECONDS

_TYPING = (
    emacs_mode | vi_insert_mode | vi_insert_multiple_mode | vi_replace_mode | vi_replace_single_mode
)
_NOT_KEYS = (Keys.CPRResponse, Keys.SIGINT, Keys.Vt100MouseEvent)
# What follows the Escape of a key such as the keypad's 5, up to the end of the read or another key.
_REST_OF_KEY = lazy_pattern(r"[O\[][0-?]*[A-Za-z~^$@](?:\Z|\x1b[O\[])")


def _types(press: KeyPress) -> bool:
    return not isinstance(press.key, Keys) or press.key == Keys.Tab


class UnboundKeys:
    """Every other binding of a key outranks these."""

    def __init__(self, active: Filter) -> None:
        # A Ctrl+X whose second key is slow to come. prompt_toolkit would forget it in a second.
        self._waiting: KeyPress | None = None
        table = KeyTable(active)
        is_named = Condition(lambda: any(isinstance(key.key, Keys) for key in pending_keys()[:1]))
        table.add(Keys.Any, lambda _: None, _TYPING, mode=is_named)
        prefixed = KeyBindings()
        is_ours = all_of(active, Condition(lambda: not table.host_binds((Keys.ControlX,))))
        is_alone = Condition(lambda: len(pending_keys()) == 1)
        would_type = Condition(lambda: all(map(_types, pending_keys()[1:])))
        for keys, when, is_eager, handler in (
            (["c-x"], all_of(is_alone, is_ours), False, self._wait),
            (["c-x", Keys.Any], all_of(would_type, is_ours), False, _retry_in_latin),
            ([Keys.Any], Condition(self._is_second_key), True, self._resume),
            (["escape"], all_of(emacs_mode, Condition(_alt_would_type), active), True, _drop_alt),
            (["escape"], all_of(vi_mode, Condition(_starts_unknown_key), active), True, _drop_alt),
        ):
            add = prefixed.add(
                *keys,
                filter=when,
                eager=is_eager,
                save_before=lambda _: False,
                record_in_macro=False,
            )
            add(handler)
        self.bindings = merge_key_bindings([table.bindings, prefixed])

    def _wait(self, event: KeyPressEvent) -> None:
        self._waiting = event.key_sequence[0]

    def _is_second_key(self) -> bool:
        return bool(self._waiting) and not any(key.key in _NOT_KEYS for key in pending_keys())

    def _resume(self, event: KeyPressEvent) -> None:
        assert self._waiting
        keys, self._waiting = [self._waiting, *event.key_sequence], None
        event.key_processor.feed_multiple(keys, first=True)


def _alt_would_type() -> bool:
    """Alt with a character comes as Escape and that character, in one read."""
    queued = queued_keys()
    if not queued or not _types(queued[0]):
        return False
    return not has_binding(get_app(), (Keys.Escape, queued[0].key))


def _starts_unknown_key() -> bool:
    """No fingers type Escape, O and a letter this quickly. A longer burst is vi's commands."""
    rest = "".join(key.data for key in islice(queued_keys(), 16))
    # prompt_toolkit holds keys for `ttimeoutlen`, and then they all seem to come in one read.
    return get_app().ttimeoutlen <= ESCAPE_SECONDS and bool(_REST_OF_KEY.match(rest))


def _drop_alt(event: KeyPressEvent) -> None:
    """A password field has no link to read sequences, so an unknown one comes here too."""
    event.key_sequence.append(last := take_queued_key())
    if last.data in ("[", "O"):
        while queued_keys() and take_queued_key().data in "0123456789;:<=>?":
            pass
    _retry_in_latin(event)


def _retry_in_latin(event: KeyPressEvent) -> None:
    """On a Cyrillic layout a shortcut's letter stands for the Latin one on the same key."""
    prefix, letter = event.key_sequence
    if latin := latin_twin(letter.data):
        event.key_processor.feed_multiple([prefix, KeyPress(latin)], first=True)


def guard_stock_inputs(layout: Layout) -> None:
    """Does the same for each input of a layout that is no field, such as a search row.

    It also keeps their text from acting on the terminal.
    """
    guard = DynamicKeyBindings(cache(lambda: UnboundKeys(to_filter(True)).bindings))
    for control in layout.find_all_controls():
        if isinstance(control, BufferControl) and not hasattr(control, "field"):
            own = control.key_bindings
            control.key_bindings = merge_key_bindings([guard, own]) if own else guard
        if isinstance(control, SearchBufferControl):
            control.input_processors = [*(control.input_processors or []), VisibleControls()]
