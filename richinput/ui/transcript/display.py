"""Draws a transcript inside its prompt, or on that prompt's terminal while it is not running."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout import Window
from prompt_toolkit.output.plain_text import PlainTextOutput
from prompt_toolkit.styles import ANSI_COLOR_NAMES, BaseStyle, DummyStyle

from richinput.config.options import Config, is_accessible
from richinput.lines.model import Row
from richinput.lines.styles import style_of
from richinput.lines.theme import Color, Look, Theme
from richinput.terminal.blocks import PATIENCE
from richinput.terminal.blocks_frames import FRAME_START
from richinput.terminal.device import terminal_fd
from richinput.transcript.activities import is_on, wait_async
from richinput.transcript.conversation import FRAME_SECONDS, Conversation
from richinput.transcript.display import POLL_SECONDS, Display, MakeAlarm, Waits, wait
from richinput.transcript.presenter import Destination, Status, Update
from richinput.transcript.printer import Mode, is_in_background
from richinput.transcript.running import Running
from richinput.ui.toolkit.application import intercepted, is_lent, lent, redraw_now
from richinput.ui.transcript.beside import prompt_of, running_app
from richinput.ui.transcript.live_area import LiveArea
from richinput.ui.tty.link import TerminalLink


class PromptDisplay(Display):
    """Draws inside the application while it runs, and else straight on its terminal.

    Any thread may call it. While no prompt runs, `listen` is called before each frame. It returns
    the terminal mode that it needs in order to read keys.
    """

    def __init__(
        self,
        app: Application[Any],
        field: Window,
        conversation: Conversation,
        running: Running,
        make_alarm: MakeAlarm,
        expand_key: str,
    ) -> None:
        self.outlet = AppOutlet(app, lambda: self._presenter.client.awaits_reply, expand_key)
        super().__init__(conversation, self.outlet, make_alarm)
        self.listen: Callable[[], Mode] = lambda: Mode.USUAL
        self.pauses = 0  # How many blocks of the host's have been lent the terminal.
        self._app, self._running, self._link = app, running, TerminalLink.of(app)
        self._context = copy_context()
        self._presenter.has_questions = True
        self._area = LiveArea(app, field, self._on_click)
        self._is_closed = self._has_stepped_aside = self._is_drawing = self._is_covered = False

        undo = self._undo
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

    @property
    def has_terminal(self) -> bool:
        """Whether the terminal is ours to read: no prompt, and nothing of the host's, has it."""
        is_taken = self._is_aside or self._is_closed or self.prompt()
        return not (is_taken or is_in_background(self.outlet.fd))

    def prompt(self) -> Application[Any] | None:
        """Gives the running application: ours, one that runs inside it, or another session's."""
        innermost = self._context.copy().run(running_app)
        return innermost or (self._app if self._app.is_running else None)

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
        while not (self.prompt() or self.pauses or self._is_closed) and self._is_behind():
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

    def _pause_between_frames(self) -> float:
        can_hurry = self._conversation.is_behind and not self._app.is_running
        return 0 if can_hurry and not self._is_resizing() else FRAME_SECONDS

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
                self._print(prompt_of(prompt))
                if prompt and self._running.question:  # It shows once that prompt has ended.
                    self._alarm.set(FRAME_SECONDS)
            finally:
                self._is_drawing = False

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
            config = self._conversation.config
            if config.block_protocol and not (app.is_done or is_accessible(config)):
                self._presenter.offer_blocks()
            if app.is_done:  # The host may print where the notice would be.
                self._running.say("")
            is_busy = bool(self._status())
            self._area.share_screen(is_busy)
            is_empty = self._presenter.is_idle and not is_busy  # A key then measures nothing.
            destination = self._destination(1 if is_empty else self._area.room() - 1)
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

    def _mode(self) -> Mode:
        return self.listen()

    def _update(self, destination: Destination) -> Update:
        if self._status() and is_accessible(self._conversation.config):
            self._running.announce()
        update, client = super()._update(destination), self._presenter.client
        if seconds := self._running.notice_seconds:
            self._alarm.set(seconds)
        if client.state == "asking":
            self._alarm.set(client.deadline - self._conversation.clock())
        return update


_LENDING_POLL_SECONDS = 0.005
_CURSOR_REPORT_POLLS = 200


class Pause:
    """Lends the terminal to a `with` or `async with` block, with everything so far printed."""

    def __init__(self, conversation: Conversation, display: PromptDisplay) -> None:
        self._conversation, self._display = conversation, display
        self._prompt: Application[Any] | None = None
        self._loan = ExitStack()

    def __enter__(self) -> None:
        try:
            wait(self._begin())
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error: object) -> None:
        wait(self._end())

    async def __aenter__(self) -> None:
        try:
            await wait_async(self._begin())
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *error: object) -> None:
        await wait_async(self._end())

    def _begin(self) -> Waits:
        display = self._display
        with self._conversation.lock:
            display.pauses += 1
            if display.pauses > 1:
                return
        if prompt := display.prompt():
            self._prompt = prompt
            yield from _on_loop_of(prompt, lambda: self._borrow_from(prompt))
        yield from display.drain()

    def _end(self) -> Waits:
        try:
            if self._prompt:
                yield from _on_loop_of(self._prompt, self._loan.close)
        finally:
            with self._conversation.lock:
                self._display.pauses -= 1
                self._display.changed()

    def _borrow_from(self, prompt: Application[Any]) -> None:
        if not prompt.is_running or is_lent(prompt):
            return
        link = TerminalLink.of(prompt)
        for _ in range(_CURSOR_REPORT_POLLS if prompt.output.responds_to_cpr else 0):
            if prompt.renderer.waiting_for_cpr:
                link.wait_for(lambda: False, _LENDING_POLL_SECONDS)
        link.remove_if_unused()
        self._loan.enter_context(lent(prompt))


def _on_loop_of(app: Application[Any], function: Callable[[], None]) -> Waits:
    """Calls `function` on the application's loop, unless the application ends first."""
    loop, called = app.loop, Future[None]()

    def call() -> None:
        try:
            function()
        finally:
            called.set_result(None)

    if is_on(loop):
        function()
    elif loop:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(call, context=app.context and app.context.copy())
        while not called.done() and app.loop is loop:
            yield _LENDING_POLL_SECONDS


class AppOutlet:
    """The terminal or pipe of a host's application. `expand_key` names the pager's key."""

    def __init__(
        self, app: Application[Any], awaits_reply: Callable[[], bool], expand_key: str
    ) -> None:
        self.fd = self.own_fd = terminal_fd(app.output)
        self._app, self._awaits_reply, self._expand_key = app, awaits_reply, expand_key
        self._link = TerminalLink.of(app)

    @property
    def is_live(self) -> bool:
        """Whether the output is a terminal that rows can be erased from."""
        return not (isinstance(self._app.output, PlainTextOutput) or self._link.capabilities.dumb)

    def size(self) -> tuple[int, int]:
        return self._app.output.get_size()

    def destination(self, config: Config, room: int) -> Destination:
        capabilities, style = self._link.capabilities, self._app.renderer.style
        rows, columns = self._app.output.get_size()
        if not self.is_live:
            return Destination(capabilities, None, columns, rows, columns, room=0)
        own, room = capabilities.theme(config), max(0, room)
        theme = HostTheme(
            own.background, own.depth, style, style.invalidation_hash(), links=own.links
        )
        return Destination(capabilities, theme, columns, rows, columns, room, self._expand_key)

    def write(self, text: str) -> None:
        text = text.replace("\n", "\r\n") if self.is_live else text
        if FRAME_START in text and self._awaits_reply() and not self._app.is_running:
            # With no prompt to read it, the block protocol's reply would be echoed.
            with self._app.input.raw_mode():
                self._link.send(text)
                self._link.wait_for(lambda: not self._awaits_reply(), PATIENCE / 4)
        elif text:
            self._link.send(text)


@dataclass(frozen=True)
class HostTheme(Theme):
    style: BaseStyle = field(default_factory=DummyStyle, compare=False)
    style_version: Hashable = None

    def look(self, role: str) -> Look:
        return _look(self, role)


@lru_cache(maxsize=4096)
def _look(theme: HostTheme, role: str) -> Look:
    own = Theme(theme.background, theme.depth)
    if "picture" in role.split():  # Its colour may be a picture's id.
        return own.look(role)
    attrs = theme.style.get_attrs_for_style_str(style_of(role, own))
    colors = (_color(attrs.color), _color(attrs.bgcolor)) if theme.depth > 1 else (None, None)
    return Look(*colors, *map(bool, (attrs.bold, attrs.italic, attrs.underline, attrs.strike)))


def _color(name: str | None) -> Color | None:
    if not name or name.endswith("default"):
        return None
    return ANSI_COLOR_NAMES.index(name) - 1 if name in ANSI_COLOR_NAMES else f"#{name.lower()}"
