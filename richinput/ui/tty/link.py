"""Asks an application's terminal what it can do, and switches its keyboard mode."""

from __future__ import annotations

import os
import sys
import time
from asyncio import to_thread
from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import ColorDepth, Output

from richinput.terminal.capabilities import Capabilities, CellSizeSource, is_last_reply
from richinput.terminal.device import cell_size, terminal_fd
from richinput.terminal.tmux import ask_tmux, with_tmux_answer
from richinput.text.metrics import Metrics
from richinput.ui.toolkit.input import deliver_keys, parser_of
from richinput.ui.toolkit.key_processor import pending_keys
from richinput.ui.tty.bursts import BurstKey, ShortBurstKey
from richinput.ui.tty.input import LinkedInput, is_readable
from richinput.ui.tty.keyboard_mode import KeyboardMode

_DEPTHS = {
    ColorDepth.DEPTH_1_BIT: 1,
    ColorDepth.DEPTH_4_BIT: 4,
    ColorDepth.DEPTH_8_BIT: 8,
    ColorDepth.DEPTH_24_BIT: 24,
}
# Seconds after a query until we stop expecting its reply.
_REPLY_TIME = 1.0
# The cursor's place is asked for just before our queries, so their replies follow its report.
_AFTER_CURSOR_REPORT = 0.25


class TerminalLink:
    """Queries the terminal after the first frame, and keeps every reply out of the draft.

    Set `kitty_keyboard` to have Shift+Enter told apart while the application has the terminal.
    `users` counts the fields that need the link.
    """

    @classmethod
    def of(cls, app: Application[Any]) -> TerminalLink:
        """The application's link, made at the first call."""
        link = getattr(app.input, "link", None)
        return link if isinstance(link, cls) and link.app is app else cls(app)

    def __init__(self, app: Application[Any]) -> None:
        self.app = app
        self.kitty_keyboard = False
        self.users = 0
        self._host_input = app.input
        self._subscribers: list[Callable[[str], None]] = []
        self._capabilities = _first_guess(app.output)
        # The window's size and the questions, when we last asked.
        self._asked: tuple[object, str] | None = None
        # When we stop expecting replies: None once all have come, and 0 if they never did.
        self._replies_due: float | None = None
        self._has_terminal = self._tmux_answered = False
        self._keyboard = KeyboardMode(app)
        if isinstance(app.input, LinkedInput):  # This application runs inside another.
            self._capabilities = app.input.link.capabilities
        self._capabilities = self._capabilities.with_screen(alternate=app.full_screen)
        app.input = self.input = LinkedInput(app.input, self)
        app.before_render += self._before_frame
        app.after_render += self._after_frame

    @property
    def capabilities(self) -> Capabilities:
        depth = _DEPTHS[self.app.color_depth]
        if depth != self._capabilities.depth:
            self._capabilities = self._capabilities._replace(depth=depth)
        return self._capabilities

    @property
    def has_terminal(self) -> bool:
        """False from when the terminal is lent or given back until the end of the next frame."""
        return self._has_terminal

    @property
    def in_burst(self) -> bool:
        """Whether the key being handled came in one read with other text."""
        return any(isinstance(key, BurstKey) for key in pending_keys())

    @property
    def in_short_burst(self) -> bool:
        """Whether that text was only a few characters, as when a slow link bunches typing."""
        return any(isinstance(key, ShortBurstKey) for key in pending_keys())

    def subscribe(self, callback: Callable[[str], None]) -> Callable[[], None]:
        """Call `callback` with each whole reply. Returns the function that ends this."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def send(self, text: str) -> None:
        self.app.output.write_raw(text)
        self.app.output.flush()

    def wait_for(self, done: Callable[[], bool], timeout: float) -> None:
        """Block, reading replies, until `done()`. Keys typed meanwhile are kept."""
        deadline = time.monotonic() + timeout
        keys: list[KeyPress] = []
        with self.input.inner.raw_mode():
            while not done():
                keys += self.input.read_keys()
                wait = deadline - time.monotonic()
                if done() or wait <= 0 or not is_readable(self.input, wait):
                    break
        deliver_keys(self.app, keys)

    def remove_if_unused(self) -> None:
        """Give the application its own input back, unless someone has replaced ours since."""
        if self.users or self._subscribers:
            return
        self.release()
        self.app.before_render -= self._before_frame
        self.app.after_render -= self._after_frame
        if self.app.input is self.input:
            self.app.input = self._host_input

    def receive(self, sequence: str) -> None:
        """Learns from one whole reply of the terminal's, and passes it to the subscribers."""
        size = self.app.output.get_size()
        found = self._capabilities.with_reply(sequence, size.columns, size.rows)
        self._learn(found.with_screen(alternate=self.app.full_screen))
        if is_last_reply(sequence):
            self._replies_due = None
            if self._has_terminal:
                self._ask_if_due()
        for callback in list(self._subscribers):
            callback(sequence)

    def note_cursor_report(self) -> None:
        if self._replies_due:
            self._replies_due = min(self._replies_due, time.monotonic() + _AFTER_CURSOR_REPORT)
            if self.app.is_done and self.app.loop:
                self.app.loop.call_soon(self.release)

    def release(self) -> None:
        """Hands the terminal over: turns our keyboard mode off, and reads replies still due."""
        self._let_go()
        if self._replies_due is not None and (wait := self._replies_due - time.monotonic()) > 0:
            self.wait_for(lambda: self._replies_due is None, wait)
            self._replies_due = self._replies_due and 0.0
        self.input.hand_over()

    def _let_go(self) -> None:
        self._has_terminal = False
        self._keyboard.switch(None)

    def _before_frame(self, app: Application[Any]) -> None:
        if app.is_done and app.renderer.waiting_for_cpr:
            self._let_go()  # prompt_toolkit waits for its cursor report, and we wait from then.
        elif app.is_done:
            self.release()

    def _after_frame(self, app: Application[Any]) -> None:
        if app.is_done or not app.renderer.last_rendered_screen:
            return
        resumed, self._has_terminal = not self._has_terminal, True
        self._keyboard.switch(self._capabilities if self.kitty_keyboard else None)
        self._ask_if_due()
        if self._capabilities.name == "tmux" and not self._tmux_answered and resumed:
            app.create_background_task(self._ask_tmux())

    def _ask_if_due(self) -> None:
        """Asks again when there are new questions, or after a resize, which may be a new font."""
        output = self.app.output
        asking = output.get_size(), self._capabilities.queries
        if self._replies_due is not None or asking == self._asked:
            return  # A terminal that never answered is left alone.
        self._asked = asking
        if (fd := terminal_fd(output)) is not None:
            self._learn(self._capabilities.with_cell_size(*cell_size(fd), CellSizeSource.DRIVER))
            # A real terminal's replies would not come back through an input that the host made up.
            if terminal_fd(self.input) is None:
                return
        # prompt_toolkit never asks a Windows console for its cursor, so that tells nothing there.
        is_console = sys.platform == "win32" and fd is not None and parser_of(self.input.inner)
        if self._capabilities.queries and (output.responds_to_cpr or is_console):
            self._replies_due = time.monotonic() + _REPLY_TIME
            self.send(self._capabilities.queries)

    async def _ask_tmux(self) -> None:
        answer = await to_thread(ask_tmux)
        self._tmux_answered = True
        self._learn(with_tmux_answer(self._capabilities, answer))

    def _learn(self, capabilities: Capabilities) -> None:
        if capabilities != self._capabilities:
            before, self._capabilities = self._capabilities.metrics, capabilities
            if _was_misdrawn(self.app, before, capabilities.metrics):
                self.app.output.write_raw("\r")  # Its column was miscounted too.
                self.app.renderer.erase(leave_alternate_screen=False)
                self.app.renderer.request_absolute_cursor_position()
            self.app.invalidate()


def _was_misdrawn(app: Application[Any], assumed: Metrics, real: Metrics) -> bool:
    """Whether the terminal has put the last frame's cells elsewhere than the renderer thinks."""
    screen = app.renderer.last_rendered_screen
    if screen is None or app.is_done or assumed.width_rule == real.width_rule:
        return False
    cells = {str.__str__(cell.char) for row in screen.data_buffer.values() for cell in row.values()}
    return any(assumed.width(cell) != real.width(cell) for cell in cells)


def _first_guess(output: Output) -> Capabilities:
    """The environment describes this process's own terminal, not one that the host made."""
    if terminal_fd(output) is not None:
        return Capabilities.from_environment()
    switch = os.environ.get("RICHINPUT_GRAPHICS", "")
    return Capabilities.from_environment({"RICHINPUT_GRAPHICS": switch})
