"""Hears the interrupt key and the answer to a question, whether or not a prompt is running."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition, vi_insert_mode
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from richinput.transcript.conversation import Conversation
from richinput.transcript.running import Running
from richinput.ui.toolkit.input import deliver_keys
from richinput.ui.toolkit.key_processor import pending_keys, queued_keys, watch_keys
from richinput.ui.transcript.clock import Alarm
from richinput.ui.transcript.display import Display
from richinput.ui.transcript.tty_modes import Mode
from richinput.ui.tty.bursts import BurstKey
from richinput.ui.tty.chords import KeySequence, key_sequences
from richinput.ui.tty.input import is_readable
from richinput.ui.tty.link import TerminalLink
from richinput.ui.tty.plain_input import is_piped

_POLL_SECONDS = 0.025
_ESCAPE_SECONDS = 0.05  # How long Escape waits to see whether it starts another key.


def interrupt_sequence(name: str) -> KeySequence:
    """Reads the name of the interrupt key. Raises ValueError for a bad one."""
    if not isinstance(name, str):
        raise TypeError(f'interrupt names a key, such as "escape", not {name!r}')
    if len(name.split()) != 1 or len(name) == 1:
        raise ValueError(f'interrupt is one key that types nothing, such as "escape", not {name!r}')
    return key_sequences(name)[0]


class Listener:
    """In a prompt it works through `bindings`. With none running, it reads the terminal itself.

    Keys that it reads and has no use for go to the next prompt.
    """

    def __init__(
        self,
        app: Application[Any],
        conversation: Conversation,
        running: Running,
        display: Display,
        loop: asyncio.AbstractEventLoop,
        interrupt: KeySequence | None,
        on_interrupt: Callable[[], None],
    ) -> None:
        self._app, self._conversation, self._running = app, conversation, running
        self._display, self._interrupt, self._on_interrupt = display, interrupt, on_interrupt
        self._input = TerminalLink.of(app).input
        self._alarm = Alarm(loop, self.poll)
        self._host_timeout: float | None = None
        self.bindings = self._make_bindings()
        display.listen = self._listen
        self._stop_watching = watch_keys(app, after=self._note_key)
        app.before_render += self._hasten_escape

    @property
    def has_keyboard(self) -> bool:
        source = self._input.inner
        return not (is_piped(source) or source.closed)

    def close(self) -> None:
        self._alarm.stop()
        self._stop_watching()
        self._app.before_render -= self._hasten_escape
        if self._host_timeout is not None:
            self._app.ttimeoutlen = self._host_timeout

    def poll(self) -> None:
        """Reads what has been typed, if we need keys and no prompt is there to read them."""
        with self._conversation.lock:
            if self._running.question and self._input.closed:
                self._answer(None)
            if not self._listen():
                return
            had_input = is_readable(self._input)
            keys = self._input.read_keys()
            keys = keys if keys or had_input else self._input.flush_keys()
            deliver_keys(self._app, self._act_on(keys))

    def _listen(self) -> Mode:
        if not (self._needs_keys() and self._display.has_terminal and self.has_keyboard):
            return Mode.USUAL
        self._alarm.set(_POLL_SECONDS)
        takes_ctrl_c = self._running.question or self._interrupt_keys() == [Keys.ControlC]
        return Mode.CTRL_C_IS_A_KEY if takes_ctrl_c else Mode.SINGLE_KEYS

    def _needs_keys(self) -> bool:
        return bool(self._running.question or self._interrupt_keys())

    def _interrupt_keys(self) -> list[Keys | str]:
        return list(self._interrupt.keys) if self._interrupt and self._running.work else []

    def _act_on(self, keys: list[KeyPress]) -> list[KeyPress]:
        """Acts on the keys of one read, and returns the others."""
        others: list[KeyPress] = []
        while keys:
            wanted = self._interrupt_keys()
            count = len(wanted)
            is_wanted = wanted and [press.key for press in keys[:count]] == wanted
            if is_wanted and _is_whole(keys[count - 1], keys[count:]):
                self._on_interrupt()
                keys = keys[count:]
                continue
            press, keys = keys[0], keys[1:]
            if self._closes_question(press, keys):
                self._answer(press)
            else:
                others.append(press)
            self._note_key()
        return others

    def _closes_question(self, press: KeyPress, following: Sequence[KeyPress]) -> bool:
        if not (question := self._running.question):
            return False
        if press.key in (Keys.ControlC, Keys.Escape):
            return _is_whole(press, following)
        is_alone = not (following or isinstance(press, BurstKey))
        return press.key in question.choices and is_alone and self._running.is_listening

    def _answer(self, press: KeyPress | None) -> None:
        with self._conversation.lock:
            if question := self._running.question:
                key = press.key if press and press.key in question.choices else None
                self._running.close_question(question, key)
        self._display.changed()

    def _make_bindings(self) -> KeyBindings:
        def leaves_insert_mode() -> bool:
            return pending_keys()[-1].key == Keys.Escape and vi_insert_mode()

        @Condition
        def is_for_question() -> bool:
            keys = pending_keys()
            if len(keys) != 1 or leaves_insert_mode():
                return False
            return self._closes_question(keys[0], queued_keys())

        @Condition
        def is_interrupt() -> bool:
            keys = pending_keys()
            if not keys or [press.key for press in keys] != self._interrupt_keys():
                return False
            return _is_whole(keys[-1], queued_keys()) and not leaves_insert_mode()

        def answer(event: KeyPressEvent) -> None:
            self._answer(event.key_sequence[0])

        bindings = KeyBindings()
        options: dict[str, Any] = {"eager": True, "save_before": lambda event: False}
        bindings.add(Keys.Any, filter=is_for_question, **options)(answer)
        if self._interrupt:
            keys, when = self._interrupt
            bindings.add(*keys, filter=is_interrupt & when, **options)(
                lambda _: self._on_interrupt()
            )
        return bindings

    def _note_key(self) -> None:
        """An answer counts as typing too, or a key that is held would answer the next question."""
        self._running.typed_at = self._conversation.clock()
        if self._running.question:
            self._display.changed()

    def _hasten_escape(self, app: Application[Any]) -> None:
        """Shortens the wait after Escape for as long as Escape would act."""
        is_wanted = self._running.question or self._interrupt_keys() == [Keys.Escape]
        if is_wanted and self._host_timeout is None:
            self._host_timeout = app.ttimeoutlen
            app.ttimeoutlen = min(app.ttimeoutlen, _ESCAPE_SECONDS)
        elif not is_wanted and self._host_timeout is not None:
            app.ttimeoutlen, self._host_timeout = self._host_timeout, None


def _is_whole(press: KeyPress, following: Sequence[KeyPress]) -> bool:
    """An Escape that came together with another key is that key's Alt."""
    return press.key != Keys.Escape or not following or following[0].key == Keys.Escape
