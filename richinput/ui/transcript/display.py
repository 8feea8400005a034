"""Decides when a transcript is drawn, and whether inside its prompt or straight to the terminal."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from contextvars import copy_context
from typing import Any

from prompt_toolkit.application import Application, get_app_session, run_in_terminal
from prompt_toolkit.layout import Window
from prompt_toolkit.output.plain_text import PlainTextOutput

from richinput.lines.model import Row
from richinput.terminal.blocks import PATIENCE
from richinput.terminal.blocks_frames import FRAME_START
from richinput.transcript.conversation import FRAME_SECONDS, Conversation
from richinput.ui.transcript.host_theme import HostTheme
from richinput.ui.transcript.live_area import LiveArea
from richinput.ui.transcript.presenter import Presenter, Target, Update
from richinput.ui.transcript.printer import Printer
from richinput.ui.tty.link import TerminalLink


class Display:
    """Draws a conversation from the event loop that made it. `status` gives the status row."""

    def __init__(
        self,
        app: Application[Any],
        field: Window,
        conversation: Conversation,
        status: Callable[[], str],
        expand_key: str,
    ) -> None:
        self._app, self._conversation = app, conversation
        self._status, self._expand_key = status, expand_key
        self._loop, self._context = asyncio.get_running_loop(), copy_context()
        self._session = get_app_session()
        self._link = TerminalLink.of(app)
        self._presenter = Presenter(conversation, self.changed)
        self._printer = Printer()
        self._area = LiveArea(app, field)
        self._timer: asyncio.TimerHandle | None = None
        self._drawn_at = -FRAME_SECONDS
        self._is_requested = self._is_closed = self._has_stepped_aside = False
        self._unsubscribe = self._link.subscribe(self._receive)
        app.before_render += self._before_frame
        app.after_render += self._after_frame

    def changed(self) -> None:
        """Ask for a frame, from any thread. Changes that come close together share one."""
        self._has_stepped_aside = False
        if not self._is_requested:
            self._is_requested = True
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._pace, context=self._context)

    def flush(self) -> None:
        """With no prompt running, print what is ready now, and no status until the next change.

        The host may be about to print, or to ask a question.
        """
        self.changed()
        try:
            is_on_loop = asyncio.get_running_loop() is self._loop
        except RuntimeError:
            is_on_loop = False
        if is_on_loop and not self._app.is_running:
            self._has_stepped_aside = True
            self._draw()

    async def catch_up(self) -> None:
        """Like `flush`, but it also waits for a backlog and for pictures."""
        self.flush()
        while not self._app.is_running and self._is_behind():
            await asyncio.sleep(0 if self._conversation.is_behind else FRAME_SECONDS)
            self._draw()

    async def close(self) -> None:
        """Print all that is left, and take ourselves out of the application."""
        try:
            self._draw()
            while not self._presenter.is_idle:
                await asyncio.sleep(0 if self._can_hurry() else FRAME_SECONDS)
                self._draw()
        finally:
            self._is_closed = True
            self._write(self._presenter.close())
            self._unsubscribe()
            self._link.remove_if_unused()
            self._area.remove()
            self._app.before_render -= self._before_frame
            self._app.after_render -= self._after_frame
            self._app.invalidate()
            if self._timer:
                self._timer.cancel()

    def _is_behind(self) -> bool:
        return self._conversation.is_behind or self._presenter.lacks_pictures

    def _can_hurry(self) -> bool:
        return self._conversation.is_behind and not self._app.is_running

    def _receive(self, sequence: str) -> None:
        if sequence.startswith(FRAME_START):
            self._presenter.client.receive(sequence)
            self.changed()

    def _pace(self) -> None:
        with self._conversation.lock:
            self._draw_in(self._drawn_at + self._conversation.frame_seconds - self._loop.time())

    def _draw_in(self, seconds: float) -> None:
        when = self._loop.time() + max(0.0, seconds)
        if self._is_closed or (self._timer and self._timer.when() <= when):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(when, self._on_timer, context=self._context)

    def _on_timer(self) -> None:
        self._timer = None
        self._draw()

    def _draw(self) -> None:
        app, other = self._app, self._session.app
        if self._is_closed:
            return
        if app.is_running and self._is_live():
            if app.is_done:  # It has drawn its last frame, but still holds the terminal.
                self._draw_in(FRAME_SECONDS)
            app.invalidate()
        elif other is not None and other.is_running and self._is_live():
            self._printer.forget()
            target = self._target(room=0)
            if text := self._printer.paint(self._update(target), target):
                self._context.copy().run(run_in_terminal, lambda: self._write(text))
        else:
            target = self._target(app.output.get_size().rows - 1)
            self._write(self._printer.paint(self._update(target), target))

    def _before_frame(self, app: Application[Any]) -> None:
        if not self._is_live():
            return
        self._has_stepped_aside = False
        if self._conversation.config.block_protocol and not app.is_done:
            self._presenter.offer_blocks()
        target = self._target(self._area.make_room(bool(self._status())) - 1)
        update = self._update(target)
        # A blank row keeps the prompt apart from what is above it.
        gap = [] if self._status() or self._conversation.is_blank else [Row(())]
        update = update._replace(live=[] if app.is_done else update.live + gap)
        self._area.show(update, target, before=self._printer.paint(Update([], []), target))

    def _after_frame(self, app: Application[Any]) -> None:
        if self._is_live():
            self._area.after_frame()
        if app.is_done and not self._presenter.is_idle:
            self._draw_in(FRAME_SECONDS)

    def _update(self, target: Target) -> Update:
        self._is_requested, self._drawn_at = False, self._loop.time()
        with self._conversation.lock:
            update = self._presenter.update(
                target, "" if self._has_stepped_aside else self._status()
            )
            due = self._conversation.next_frame()
        if due is not None:
            self._draw_in(due)
        if self._presenter.client.state == "asking":
            self._draw_in(self._presenter.client.deadline - self._loop.time())
        return update

    def _target(self, room: int) -> Target:
        capabilities, style = self._link.capabilities, self._app.renderer.style
        rows, columns = self._app.output.get_size()
        if not self._is_live():
            return Target(capabilities, None, columns, rows, columns, room=0)
        own = capabilities.theme(self._conversation.config)
        theme = HostTheme(own.background, own.depth, style, style.invalidation_hash())
        return Target(capabilities, theme, columns, rows, columns, max(0, room), self._expand_key)

    def _is_live(self) -> bool:
        return not (isinstance(self._app.output, PlainTextOutput) or self._link.capabilities.dumb)

    def _write(self, text: str) -> None:
        client = self._presenter.client
        text = text.replace("\n", "\r\n") if self._is_live() else text
        if FRAME_START in text and client.awaits_reply and not self._app.is_running:
            with (
                self._app.input.raw_mode()
            ):  # With no prompt to read it, the reply would be echoed.
                self._link.send(text)
                self._link.wait_for(lambda: not client.awaits_reply, PATIENCE / 4)
        elif text:
            self._link.send(text)
