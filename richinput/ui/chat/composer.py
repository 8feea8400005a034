"""A chat's input: one prompt after another, with its keys and the rows around it."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import cast

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.document import Document
from prompt_toolkit.filters import (
    Condition,
    emacs_mode,
    has_focus,
    is_searching,
    to_filter,
    vi_navigation_mode,
)
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Container,
    Dimension,
    Layout,
    Window,
)
from prompt_toolkit.validation import ValidationError, Validator

from richinput.config.actions import spoken
from richinput.config.options import Config, is_accessible
from richinput.ui.chat import rows
from richinput.ui.chat.mentions import Folder
from richinput.ui.chat.menu import Menu
from richinput.ui.chat.messages import Inbox, Message, UnknownCommand, split_command
from richinput.ui.session import MarkdownSession
from richinput.ui.toolkit.stack import Stack
from richinput.ui.tty.assembler import ESCAPE_SECONDS

_SUSPENDING_SECONDS = 0.5
_STOP_AGAIN = "Still busy · Ctrl+C again stops the program"


class Composer(Validator):
    """Puts what is sent into `inbox`. `interrupt` cancels any work, and says if it did."""

    def __init__(
        self,
        session: MarkdownSession,
        config: Config,
        commands: Mapping[str, str],
        folder: Folder | None,
        status: Callable[[], str],
        interrupt: Callable[[], bool],
    ) -> None:
        self.inbox = Inbox()
        self._session, self._config, self._buffer = session, config, session.default_buffer
        self._commands, self._folder = commands, folder
        self._status, self._interrupt = status, interrupt
        self._menu = Menu(session.app, self._buffer, commands, folder)
        self._notice = ""  # It stands in the status row until the draft changes.
        self._was_cleared = False
        self._questions: list[None] = []  # One for each, counted safely from any thread.
        self._is_framed = not is_accessible(config)
        self._buffer.on_text_changed += self._forget_notice
        session.validator, session.validate_while_typing = self, False
        session.key_bindings = self._bindings()
        session.app.ttimeoutlen = ESCAPE_SECONDS
        above = rows.RowsWindow(self._rows_above, gives_way=True)
        below = rows.RowsWindow(self._rows_below)
        session.layout.container = Stack([above, *_input_alone(session.layout), below])

    async def run(self, on_first_prompt: Callable[[], object]) -> None:
        """Prompts until it is cancelled or the terminal closes."""
        loop = asyncio.get_running_loop()
        loop.call_soon(on_first_prompt)
        try:
            # Between two prompts, keys must not be echoed, nor Ctrl+C become a signal.
            with self._session.app.input.raw_mode(), suppress(EOFError):
                while True:
                    await self._prompt(loop)
        except Exception as error:
            self.inbox.failure = error
        finally:
            self.inbox.end()

    def message(self, text: str) -> Message:
        """Reads the text that was just sent. It may raise `UnknownCommand`."""
        command, argument = split_command(text, self._commands)
        files, self._notice = self._folder.files_in(text) if self._folder else ((), "")
        return Message(text, command, argument, files, self._session.submitted_images)

    @contextmanager
    def beside_question(self) -> Iterator[None]:
        """Meanwhile the status row names no keys of the draft's, since a question may have them."""
        self._questions.append(None)
        try:
            yield
        finally:
            self._questions.pop()
            self._session.app.invalidate()

    def validate(self, document: Document) -> None:
        """Keeps a blank draft or an unknown command from being sent."""
        try:
            split_command(document.text, self._commands)
        except UnknownCommand as error:
            self._notice = str(error)
            self._menu.close()
            raise ValidationError(document.cursor_position) from None
        if not document.text.strip():
            raise ValidationError(document.cursor_position)

    async def _prompt(self, loop: asyncio.AbstractEventLoop) -> None:
        # The host hears of a message once the next prompt is up, so that it can always pause one.
        loop.call_soon(self.inbox.announce)
        try:
            text = await self._session.prompt_async(
                handle_sigint=False, set_exception_handler=False
            )
        except KeyboardInterrupt:
            self._was_cleared = True
        else:
            self.inbox.put(self.message(text))
        self._menu.close()

    def _forget_notice(self, _: object) -> None:
        self._notice, self._was_cleared = "", False

    def _bindings(self) -> KeyBindings:
        keys, menu, app = KeyBindings(), self._menu, self._session.app
        in_draft, has_text = has_focus(self._buffer), Condition(lambda: bool(self._buffer.text))

        def bind(key: str, when: Callable[[], bool], action: Callable[[], None]) -> None:
            # While there is a draft, these come before a question's keys, which are eager.
            keys.add(key, filter=Condition(when) & in_draft, eager=has_text)(lambda _: action())

        @Condition
        def is_alone() -> bool:
            """An Escape that came together with another key is that key's Alt."""
            return not app.key_processor.input_queue

        # An Escape that came too late for its reply must not turn the next letter into Alt's.
        is_idle = in_draft & ~has_text & emacs_mode & Condition(lambda: not self._questions)
        keys.add("escape", filter=is_idle & is_alone, eager=True)(lambda _: self._interrupt())
        bind("tab", lambda: menu.is_open, menu.take)
        bind("enter", lambda: menu.takes_enter, menu.take)
        bind("escape", lambda: menu.is_open and is_alone(), menu.close)
        for key, step in (("down", 1), ("c-n", 1), ("up", -1), ("c-p", -1), ("s-tab", -1)):
            bind(key, lambda: bool(menu.choices), partial(menu.move, step))
        bind("up", self._up_takes_back, self._take_back)
        bind("k", lambda: vi_navigation_mode() and self._up_takes_back(), self._take_back)
        bind("c-c", has_text, lambda: app.exit(exception=KeyboardInterrupt()))
        bind("c-c", ~has_text, self._stop)
        bind("c-d", ~has_text, self._leave)
        bind("c-z", _is_off_main_thread, _suspend)
        return keys

    def _up_takes_back(self) -> bool:
        return not (self._buffer.text or self._was_cleared) and bool(self.inbox.queued)

    def _take_back(self) -> None:
        """It is recalled from history if it is there, since that brings its folds back too."""
        buffer, message = self._buffer, self.inbox.take_back()
        while message and buffer.text != message.text:
            if buffer.working_index:
                buffer.history_backward()
            else:
                buffer.document = Document(message.text)

    def _stop(self) -> None:
        """Ctrl+C. The terminal sends no signal for it, so a host that is stuck gets one from us."""
        if self._interrupt():
            return
        if not self.inbox.host_is_busy:
            self._notice = "Ctrl+D quits"
        elif self._notice != _STOP_AGAIN:
            self._notice = _STOP_AGAIN
        elif sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            os.kill(os.getpid(), signal.SIGINT)

    def _leave(self) -> None:
        """Ctrl+D. What has been sent is answered first, unless the key is pressed again."""
        is_repeated, self._notice = self.inbox.is_ending, ""
        self.inbox.end(at_once=is_repeated)
        if is_repeated:
            self._interrupt()

    def _rows_above(self, columns: int) -> rows.Rows:
        return rows.queue_rows(self.inbox.queued, columns) + self._rule(columns)

    def _rows_below(self, columns: int) -> rows.Rows:
        if self._notice:
            status = rows.notice_rows(self._notice, columns)
        elif self.inbox.is_ending and self.inbox.host_is_busy:
            status = rows.status_row("Quitting when done", rows.WARNING, ["Ctrl+D now"], columns)
        elif self._is_framed:
            status = rows.status_row(self._status(), rows.QUIET, self._keys_now(), columns)
        else:  # A screen reader would read it out again at each change.
            status = []
        return self._rule(columns) + rows.menu_rows(self._menu, columns) + status

    def _rule(self, columns: int) -> rows.Rows:
        return [[(rows.QUIET, "─" * columns)]] if self._is_framed else []

    def _keys_now(self) -> list[str]:
        """The keys that apply, the most useful first."""
        if self._menu.is_open:
            return ["Tab take", "↑↓ choose", "Escape close"]
        if self._session.layout.is_searching:
            return ["Enter take", "Ctrl+R earlier", "Ctrl+G cancel"]
        if self._questions:
            return []
        keys_for = self._config.keys_for
        if self._buffer.text:
            # Of the default newline keys, the last is the one that every terminal sends.
            return [
                "Enter queue" if self.inbox.host_is_busy else "Enter send",
                *(f"{spoken(key)} newline" for key in keys_for("newline")[-1:]),
                *(f"{spoken(key)} keys" for key in keys_for("help")[:1]),
            ]
        offers = {
            "↑ bring it back": self._was_cleared,
            "↑ edit queued": self._up_takes_back(),
            "/ commands": bool(self._commands),
            "@ files": self._folder is not None,
            "Ctrl+D quit": True,
        }
        return [hint for hint, applies in offers.items() if applies]


def _input_alone(layout: Layout) -> list[Container]:
    """The draft, or a search in its place, without a prompt's toolbars and floating menus."""
    draft = layout.current_window
    search = Window(cast(BufferControl, draft.content).search_buffer_control)
    for window in (draft, search):
        window.height, window.dont_extend_height = Dimension(min=1), to_filter(True)
    return [ConditionalContainer(search, is_searching), ConditionalContainer(draft, ~is_searching)]


def _is_off_main_thread() -> bool:
    return threading.current_thread() is not threading.main_thread()


def _suspend() -> None:
    """Ctrl+Z. The signal goes to the main thread, so this one must not draw again too soon."""

    def stop() -> None:
        if sys.platform != "win32":
            os.kill(0, signal.SIGTSTP)
            time.sleep(_SUSPENDING_SECONDS)

    run_in_terminal(stop)
