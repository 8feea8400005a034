"""Hears the keys of a transcript and its questions, whether or not a prompt is running."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition, has_focus, vi_mode, vi_navigation_mode
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from richinput.choosing import ENTER, Choosing
from richinput.pictures.finding import pictures_in
from richinput.transcript.conversation import Conversation
from richinput.transcript.display import MakeAlarm, ThreadAlarm
from richinput.transcript.printer import Mode
from richinput.transcript.running import Running
from richinput.ui.keys.table import all_of
from richinput.ui.pictures.viewer import open_viewer
from richinput.ui.toolkit.input import deliver_keys
from richinput.ui.toolkit.key_processor import pending_keys, queued_keys, watch_keys
from richinput.ui.transcript.display import PromptDisplay
from richinput.ui.transcript.pager import open_pager, run_pager
from richinput.ui.tty.answering import answering_bindings, hear, is_key, is_whole, presses_of
from richinput.ui.tty.assembler import ESCAPE_SECONDS
from richinput.ui.tty.chords import KeySequence, key_sequences
from richinput.ui.tty.clipboard import copy
from richinput.ui.tty.input import is_readable
from richinput.ui.tty.link import TerminalLink
from richinput.ui.tty.plain_input import is_piped

_POLL_SECONDS = 0.025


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
        session: PromptSession[Any],
        conversation: Conversation,
        running: Running,
        display: PromptDisplay,
        make_alarm: MakeAlarm,
        interrupt: KeySequence | None,
        on_interrupt: Callable[[], None],
    ) -> None:
        self._app = app = session.app
        self._draft, self._conversation, self._running = (
            session.default_buffer,
            conversation,
            running,
        )
        self._display, self._interrupt, self._on_interrupt = display, interrupt, on_interrupt
        self._input = TerminalLink.of(app).input
        self._alarm = make_alarm(self.poll)
        self._host_timeout: float | None = None
        # A prompt that starts replays what was typed ahead, which was not meant for a question.
        self._is_replaying = False
        self._has_typeahead = False
        self._pager: asyncio.Task[None] | None = None
        self.bindings = self._make_bindings()
        display.listen, running.has_draft = self._listen, self._has_draft
        running.interrupts_at_once = self._interrupts_at_once
        self._undo = ExitStack()
        self._undo.callback(watch_keys(app, before=self._give_back))
        for event, handler in ((app.on_reset, self._on_reset), (app.before_render, self._on_frame)):
            event.add_handler(handler)
            self._undo.callback(event.remove_handler, handler)

    @property
    def has_keyboard(self) -> bool:
        source = self._input.inner
        return not (is_piped(source) or source.closed)

    def close(self) -> None:
        self._alarm.stop()
        self._undo.close()
        self._give_back()
        if self._host_timeout is not None:
            self._app.ttimeoutlen = self._host_timeout

    def poll(self, *, may_block: bool = False) -> None:
        """Reads what has been typed, if we need keys and no prompt is there to read them.

        A caller that `may_block` is not running the loop, and waits here while the pager is open.
        """
        with self._conversation.lock:
            if (question := self._running.question) and self._input.closed:
                self._running.withdraw(question)
            if not self._listen():
                return
            had_input = is_readable(self._input)
            keys = self._input.read_keys()
            wants_pager = self._act_on(keys if keys or had_input else self._input.flush_keys())
        if wants_pager and (may_block or isinstance(self._alarm, ThreadAlarm)):
            with ThreadPoolExecutor() as thread:
                thread.submit(copy_context().run, asyncio.run, self._page()).result()
        elif wants_pager:
            self._pager = asyncio.create_task(self._page())

    async def _page(self) -> None:
        if question := self._running.question:
            config, source = self._conversation.config, self._app.input
            with self._display.covered():
                draft = get_typeahead(source)  # The pager would take it for its own keys.
                try:
                    await run_pager(self._app, self._running.pages, config, question.answer.done)
                finally:
                    store_typeahead(source, draft + get_typeahead(source))

    def _listen(self) -> Mode:
        if not self._display.prompt():
            self._give_back()
        if not (self._needs_keys() and self._display.has_terminal and self.has_keyboard):
            return Mode.USUAL
        self._alarm.set(_POLL_SECONDS)
        self._look_at_typeahead()
        takes_ctrl_c = self._running.question or self._interrupt_keys() == [Keys.ControlC]
        return Mode.CTRL_C_IS_A_KEY if takes_ctrl_c else Mode.SINGLE_KEYS

    def _needs_keys(self) -> bool:
        return bool(self._running.question or self._interrupt_keys())

    def _interrupt_keys(self) -> list[Keys | str]:
        return list(self._interrupt.keys) if self._interrupt and self._running.work else []

    def _interrupts_at_once(self) -> bool:
        return not (self._interrupt_keys() == [Keys.Escape] and _escape_is_vis())

    def _has_draft(self) -> bool:
        return bool(self._draft.text) if self._app.is_running else self._has_typeahead

    def _look_at_typeahead(self) -> None:
        """Notes what waits for the next prompt, which is the draft while none is running."""
        waiting = get_typeahead(self._app.input)
        store_typeahead(self._app.input, waiting)
        typed: list[str] = []
        for press in filter(is_key, waiting):
            if press.key == Keys.Backspace:
                del typed[-1:]
            else:
                is_text = press.key == Keys.BracketedPaste or not isinstance(press.key, Keys)
                typed.append(press.data if is_text else "⏎" if press.key == Keys.Enter else "")
        self._has_typeahead, self._running.typed_ahead = bool(typed), "".join(typed)

    def _give_back(self) -> None:
        """Gives the draft what was typed at a question that has since been withdrawn."""
        if not self._running.given_back:
            return
        with self._conversation.lock:
            text, self._running.given_back = self._running.given_back, ""
        if self._app.is_running and not self._app.is_done:
            self._draft.insert_text(text.replace(ENTER, "\n"))
        else:
            store_typeahead(self._app.input, presses_of(text))

    def _act_on(self, keys: list[KeyPress]) -> bool:
        """Acts on the keys of one read, and says whether they ask for the pager."""
        pager_names = self._conversation.config.keys_for("full-thinking") if keys else ()
        pager_keys = [list(each.keys) for name in pager_names for each in key_sequences(name)]
        while keys:
            question, wanted = self._running.question, self._interrupt_keys()
            count = len(wanted)
            is_wanted = wanted and [press.key for press in keys[:count]] == wanted
            if is_wanted and is_whole(keys[count - 1], keys[count:]):
                self._on_interrupt()
                keys = keys[count:]
                continue
            if question and [press.key for press in keys] in pager_keys:
                return True
            press, keys = keys[0], keys[1:]
            passed_on = [press]
            if question and is_key(press):
                press = KeyPress(Keys.Escape) if press.key == Keys.ControlC else press
                passed_on = hear(question.choosing, press, keys)
                self._display.changed()
            self._give_back()
            deliver_keys(self._app, passed_on)
            if question:
                self._look_at_typeahead()
        return False

    def _make_bindings(self) -> KeyBindings:
        draft = self._draft
        is_in_draft = has_focus(draft)

        def is_anothers_escape() -> bool:
            """Whether the key is an Escape that closes a menu or a search, or is vi's own."""
            if pending_keys()[-1].key != Keys.Escape:
                return False
            return _escape_is_vis() or draft.complete_state is not None or not is_in_draft()

        def choosing() -> Choosing | None:
            question = self._running.question
            if not question or self._is_replaying or not is_in_draft() or is_anothers_escape():
                return None
            return question.choosing

        @Condition
        def is_interrupt() -> bool:
            keys = pending_keys()
            if not keys or [press.key for press in keys] != self._interrupt_keys():
                return False
            return is_whole(keys[-1], queued_keys()) and not is_anothers_escape()

        @Condition
        def closes_menu() -> bool:
            is_open = draft.complete_state is not None and not vi_mode()
            return is_open and self._wants_escape() and not queued_keys()

        def cancel(event: KeyPressEvent) -> None:
            if question := self._running.question:
                question.choosing.press("escape")

        bindings = answering_bindings(choosing)
        options: dict[str, Any] = {"eager": True, "save_before": lambda event: False}
        is_asking = Condition(lambda: bool(self._running.question)) & is_in_draft
        bindings.add(Keys.ControlC, filter=is_asking, **options)(cancel)
        bindings.add("escape", filter=closes_menu, **options)(lambda _: draft.cancel_completion())
        if self._interrupt:
            keys, when = self._interrupt
            bindings.add(*keys, filter=is_interrupt & when, **options)(
                lambda _: self._on_interrupt()
            )
        return bindings

    def _wants_escape(self) -> bool:
        return bool(self._running.question) or self._interrupt_keys() == [Keys.Escape]

    def _on_reset(self, app: Application[Any]) -> None:
        self._is_replaying, self._has_typeahead, self._running.typed_ahead = True, False, ""

    def _on_frame(self, app: Application[Any]) -> None:
        self._is_replaying = False
        self._give_back()
        self._hasten_escape(app)

    def _hasten_escape(self, app: Application[Any]) -> None:
        """Shortens the wait after Escape for as long as Escape would act."""
        is_wanted = self._wants_escape()
        if is_wanted and self._host_timeout is None:
            self._host_timeout = app.ttimeoutlen
            app.ttimeoutlen = min(app.ttimeoutlen, ESCAPE_SECONDS)
        elif not is_wanted and self._host_timeout is not None:
            app.ttimeoutlen, self._host_timeout = self._host_timeout, None


def _escape_is_vis() -> bool:
    """Whether Escape would only leave one of vi's modes."""
    return vi_mode() and not vi_navigation_mode()


def transcript_bindings(
    session: PromptSession[Any], conversation: Conversation, running: Running
) -> KeyBindings:
    config = conversation.config
    bindings = KeyBindings()

    def last_answer() -> str:
        return turn.source if (turn := running.last_answer) else ""

    def is_thinking() -> bool:
        return any(not part.finished for part in conversation.last_thoughts)

    def is_for_answer() -> bool:
        return not session.default_buffer.text and running.last_answer is not None

    def full_thinking(event: KeyPressEvent) -> None:
        if is_thinking() and not running.question:
            conversation.shows_all_thinking = not conversation.shows_all_thinking
        else:
            open_pager(event.app, running.pages, conversation.config)

    def copy_answer(event: KeyPressEvent) -> None:
        running.say(copy(event.app, last_answer()))

    def view(event: KeyPressEvent) -> None:
        if requests := pictures_in(last_answer(), conversation.config):
            open_viewer(event.app, requests, 0, conversation.config)
        else:
            event.app.output.bell()

    actions = {
        "full-thinking": (lambda: is_thinking() or bool(running.pages), full_thinking),
        "copy-source": (is_for_answer, copy_answer),
        "viewer": (is_for_answer, view),
    }
    for action, (applies, handler) in actions.items():
        for name in config.keys_for(action):
            for keys, when in key_sequences(name):
                active = all_of(when, has_focus(session.default_buffer), Condition(applies))
                # Being eager puts the pager's key before the question, which then keeps the keys.
                eager = (
                    Condition(lambda: bool(running.question))
                    if action == "full-thinking"
                    else False
                )
                bindings.add(*keys, filter=active, eager=eager, save_before=lambda _: False)(
                    handler
                )
    return bindings
