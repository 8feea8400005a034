"""Decides when a transcript is drawn, and whether inside its prompt or straight to the terminal."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout import Window

from richinput.lines.model import Row
from richinput.terminal.blocks_frames import FRAME_START
from richinput.terminal.device import terminal_fd
from richinput.transcript.conversation import FRAME_SECONDS, Conversation
from richinput.transcript.running import Running
from richinput.ui.toolkit.lending import is_lent
from richinput.ui.toolkit.redrawing import intercepted, redraw_now
from richinput.ui.transcript.app_outlet import AppOutlet
from richinput.ui.transcript.clock import Alarm
from richinput.ui.transcript.live_area import LiveArea
from richinput.ui.transcript.outlet import running_app
from richinput.ui.transcript.presenter import Destination, Presenter, Status, Update
from richinput.ui.transcript.printer import Printer
from richinput.ui.transcript.resizing import POLL_SECONDS, SizeWatch
from richinput.ui.transcript.tty_modes import Mode, is_in_background
from richinput.ui.transcript.waiting import Waits, is_on
from richinput.ui.tty.link import TerminalLink


class Display:
    """Draws a conversation on timers of `loop`. Any thread may call it.

    While no prompt runs, `listen` is called before each frame. It returns the terminal mode that
    it needs in order to read keys.
    """

    def __init__(
        self,
        app: Application[Any],
        field: Window,
        conversation: Conversation,
        running: Running,
        loop: asyncio.AbstractEventLoop,
        expand_key: str,
    ) -> None:
        self.listen: Callable[[], Mode] = lambda: Mode.USUAL
        self.pauses = 0  # How many blocks of the host's have been lent the terminal.
        self._app, self._conversation, self._running = app, conversation, running
        self._context = copy_context()
        self._link, self._fd = TerminalLink.of(app), terminal_fd(app.output)
        self._presenter = Presenter(conversation, self._ask_for_frame)
        self._presenter.may_ask = True
        self.outlet = AppOutlet(app, self._presenter.client, expand_key)
        self._printer = Printer(self.outlet.write, self._fd)
        self._area = LiveArea(app, field, self._on_click)
        self._size, self._alarm = SizeWatch(), Alarm(loop, self.draw)
        self._next_frame_at = self._due_at = 0.0
        self._is_requested = self._is_closed = self._has_stepped_aside = self._is_drawing = False
        self._is_covered = False

        self._undo = undo = ExitStack()
        undo.callback(app.invalidate)
        undo.callback(self._area.remove)
        undo.callback(self._link.remove_if_unused)
        undo.callback(self._link.subscribe(self._receive))
        for event, handler in (
            (app.on_reset, self._make_way),
            (app.before_render, self._before_frame),
            (app.after_render, self._after_frame),
        ):
            event.add_handler(handler)
            undo.callback(event.remove_handler, handler)
        undo.enter_context(
            intercepted(
                app,
                on_resize=self._on_resize,
                may_redraw=self._may_redraw,
                before_erase=lambda: self._area.erase(counts_folds=not self._is_resizing()),
                keeps_autowrap=lambda: self._is_drawing and self._area.has_long_rows,
            )
        )
        undo.enter_context(self._printer.handling_ctrl_z(self._ask_for_frame))

    @property
    def has_terminal(self) -> bool:
        """Whether the terminal is ours to read: no prompt, and nothing of the host's, has it."""
        is_taken = self._is_aside or self._is_closed or self.prompt()
        return not (is_taken or is_in_background(self._fd))

    def prompt(self) -> Application[Any] | None:
        """Gives the running application: ours, one that runs inside it, or another session's."""
        innermost = self._context.copy().run(running_app)
        return innermost or (self._app if self._app.is_running else None)

    def is_late(self, seconds: float) -> bool:
        """Whether a frame that was asked for has been due for that long."""
        return self._is_requested and self._conversation.clock() > self._due_at + seconds

    def changed(self) -> None:
        """Asks for a frame. Changes that come close together share one."""
        self._has_stepped_aside = False
        self._ask_for_frame()

    def show(self) -> None:
        """Draws a change at once where this thread can, since its caller may go on to block."""
        self.changed()
        if self._app.is_running and is_on(self._app.loop) and not self._is_drawing:
            redraw_now(self._app)
        else:
            self.draw()

    def step_aside(self) -> None:
        """With no prompt running, prints what is ready now, and no status until the next change.

        The host may be about to print, or to ask a question.
        """
        self.changed()
        if not self._app.is_running:
            self._has_stepped_aside = True
            self.draw()

    def catch_up(self) -> Waits:
        """With no prompt running, prints all that is final, waiting for pictures or a resize."""
        if not self._app.is_running:
            self.draw()
        while not (self._app.is_running or self.pauses or self._is_closed) and self._is_behind():
            yield self._pause_between_frames()
            self.draw()

    def drain(self) -> Waits:
        """Prints everything so far. A running prompt must be lent, or free to draw meanwhile."""
        while self._is_covered:
            yield FRAME_SECONDS
        while True:
            with self._conversation.lock:
                self._has_stepped_aside = True
                self._running.cut()
                self._conversation.finish_printing()
                self._draw()
                if self._presenter.is_idle and not self._is_behind():
                    return
            yield self._pause_between_frames()

    def write_past(self, text: str) -> bool:
        """Writes the host's own text as it is, if nothing of ours has to be printed before it."""
        with self._conversation.lock:
            if self._is_drawing or self._is_covered:
                return False
            if not (self.pauses or self._is_closed):
                if self.prompt():
                    return False
                had_stepped_aside, self._has_stepped_aside = self._has_stepped_aside, True
                self._draw()
                if not self._presenter.is_idle or self._printer.has_live_rows:
                    return False
                if text.endswith("\n"):  # Otherwise, it may be a question for `input`.
                    self._has_stepped_aside = had_stepped_aside
                    self._ask_for_frame()
            self._link.send(text)
        return True

    def draw(self) -> None:
        with self._conversation.lock:
            if self.pauses:
                self._is_requested = False  # The end of the pause asks again.
            else:
                self._draw()

    @contextmanager
    def covered(self) -> Iterator[None]:
        """Meanwhile a full-screen program has the terminal, and nothing is drawn or printed."""
        with self._conversation.lock:
            self.pauses += 1
            self._is_covered = True
            self._printer.erase()
        try:
            yield
        finally:
            with self._conversation.lock:
                self.pauses -= 1
                self._is_covered = False
            self.changed()

    def close(self) -> None:
        """Takes the transcript out of the application."""
        self._alarm.stop()
        with self._conversation.lock, self._undo:
            self._draw()
            self._is_closed = True
            if not self.prompt():
                self._printer.erase()
            self.outlet.write(self._presenter.close())

    def _is_behind(self) -> bool:
        if self._printer.has_live_rows and self._is_resizing():
            return True
        waits_to_print = self._presenter.lacks_pictures or self._printer.has_unsent_rows
        return self._conversation.is_behind or waits_to_print

    def _is_resizing(self) -> bool:
        return self._size.is_moving(self._app.output.get_size(), self._conversation.clock())

    def _pause_between_frames(self) -> float:
        can_hurry = self._conversation.is_behind and not self._app.is_running
        return 0 if can_hurry and not self._is_resizing() else FRAME_SECONDS

    def _ask_for_frame(self) -> None:
        if not self._is_requested:
            self._is_requested, now = True, self._conversation.clock()
            self._due_at = max(now, self._next_frame_at)
            self._alarm.set(self._due_at - now)

    def _receive(self, sequence: str) -> None:
        if sequence.startswith(FRAME_START):
            self._presenter.client.receive(sequence)
            self.changed()

    def _draw(self) -> None:
        with self._conversation.lock:
            if self._is_closed or self._is_drawing:
                self._alarm.set(FRAME_SECONDS)
                return
            prompt = self.prompt() if self.outlet.is_live else None
            if self.pauses and prompt and is_lent(prompt):
                prompt = None
            if prompt and self._app.is_running:
                if self._app.is_done:  # It has drawn its last frame, but still holds the terminal.
                    self._alarm.set(FRAME_SECONDS)
                self._app.invalidate()
                return
            self._is_drawing = True
            try:
                self._draw_outside_prompt(prompt)
            finally:
                self._is_drawing = False

    def _draw_outside_prompt(self, other: Application[Any] | None) -> None:
        if other:
            update = self._update(self._destination(room=0))
            self._context.copy().run(self._printer.print_above, other, update)
            if self._printer.has_unsent_rows or self._running.question:
                self._alarm.set(FRAME_SECONDS)
        elif self._is_resizing() and self._printer.has_live_rows:
            self._alarm.set(POLL_SECONDS)
        else:
            room = 0 if is_in_background(self._fd) else self._app.output.get_size().rows - 1
            destination = self._destination(room)
            mode = self.listen()
            self._printer.paint(self._update(destination), destination, mode)

    def _make_way(self, app: Application[Any]) -> None:
        """Clears our rows and modes before a prompt that is starting looks at the terminal."""
        with self._conversation.lock:
            if self._is_resizing():
                self._printer.erase()
            else:
                self._printer.paint(Update([], []), self._destination(room=0))

    def _on_resize(self) -> None:
        self._is_resizing()
        self._area.is_stale = True
        self._app.invalidate()

    def _may_redraw(self) -> bool:
        if self._is_resizing() and self._area.is_on_screen:
            self._area.is_stale = True
            self._alarm.set(POLL_SECONDS)
            return False
        return True

    def _before_frame(self, app: Application[Any]) -> None:
        if not self.outlet.is_live:
            return
        with self._conversation.lock:
            self._has_stepped_aside, self._is_drawing = False, True
            if self._conversation.config.block_protocol and not app.is_done:
                self._presenter.offer_blocks()
            if app.is_done:  # The host may print where the notice would be.
                self._running.say("")
            is_busy = bool(self._status())
            destination = self._destination(self._area.make_room(is_busy) - 1)
            update = self._update(destination)
        # A blank row keeps the prompt apart from what is above it.
        gap = [] if is_busy or self._conversation.is_blank else [Row(())]
        self._area.show(update._replace(live=[] if app.is_done else update.live + gap), destination)

    def _after_frame(self, app: Application[Any]) -> None:
        self._is_drawing = False
        if self.outlet.is_live:
            self._area.after_frame()
        if app.is_done and (not self._presenter.is_idle or self._status()):
            self._alarm.set(FRAME_SECONDS)

    @property
    def _is_aside(self) -> bool:
        return bool(self.pauses) or (self._has_stepped_aside and not self._running.question)

    def _status(self) -> Status | None:
        return self._running.status_rows if self._running.is_busy and not self._is_aside else None

    def _on_click(self, choice: str | None) -> None:
        if question := self._running.question:
            question.choosing.click(choice)

    def _update(self, destination: Destination) -> Update:
        conversation, client = self._conversation, self._presenter.client
        self._is_requested, now = False, conversation.clock()
        update = self._presenter.update(destination, self._status())
        self._next_frame_at = now + conversation.frame_seconds
        delays = [conversation.next_frame(), self._running.notice_seconds]
        if client.state == "asking":
            delays.append(client.deadline - now)
        for delay in delays:
            if delay is not None:
                self._alarm.set(delay)
        return update

    def _destination(self, room: int) -> Destination:
        return self.outlet.destination(self._conversation.config, room)
