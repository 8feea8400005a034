"""A reply and a tool call, as the host feeds them from its tasks and threads."""

from __future__ import annotations

import asyncio
import sys
import warnings
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar, copy_context
from threading import Thread, current_thread
from types import TracebackType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, cast

from richinput.transcript.conversation import Conversation
from richinput.transcript.display import Waits, wait
from richinput.transcript.running import Running, Work
from richinput.transcript.tools import ToolRun
from richinput.transcript.turn import Turn

if TYPE_CHECKING:
    from typing_extensions import Self

_T = TypeVar("_T")
_Work = TypeVar("_Work", Turn, ToolRun)
# A tool's output is drawn by its writer when a frame is this late, as the loop must be blocked.
_OVERDUE_SECONDS = 0.1
# The work whose blocks the current code is in, outermost first. Tasks that it starts inherit this.
_ENCLOSING: ContextVar[tuple[Work, ...]] = ContextVar("enclosing_work", default=())


class Screen(Protocol):
    """What a reply or a tool call needs of the display."""

    def changed(self) -> None: ...

    def show(self) -> None: ...

    def is_late(self, seconds: float) -> bool: ...

    def catch_up(self) -> Waits: ...


class Parts(NamedTuple):
    """What an open transcript consists of."""

    conversation: Conversation
    running: Running
    display: Screen
    entered: list[Reply | ToolCall]  # The ones whose blocks are being run.
    stops_blocking_code: bool

    def enclosing(self) -> list[Work]:
        """Gives the replies and tool calls whose blocks the caller is in, outermost first."""
        entered = [each._work for each in self.entered]
        return [work for work in _ENCLOSING.get() if work in entered]


class _Stop(BaseException):
    """Ends the block of a cancelled activity, which is its argument, where no task can be."""


class _Activity(Generic[_Work]):
    def __init__(self, work: _Work, parts: Parts) -> None:
        self._work: _Work = work
        self._conversation, self._running, self._display, self._entered, self._may_stop = parts
        self._thread: Thread | None = None  # It runs the block.
        self._is_to_stop = False
        self._task: asyncio.Task[Any] | None = None
        self._interrupted = self._has_started = False

    @property
    def ended(self) -> bool:
        """Whether it is over, cancelled or failed, so that code which feeds it can stop."""
        self._note_watcher()
        return self._work.ended

    @property
    def cancelled(self) -> bool:
        """Whether it was cut short by `cancel`, the interrupt key or a cancelled task."""
        self._note_watcher()
        return self._work.cancelled

    def cancel(self) -> None:
        """Keep what has arrived, and ignore the rest.

        Called from outside its block, it also ends that block where it is awaiting something.
        """
        self._take(self._running.cancel, self._work)
        if (task := self._task) and task is not _current_task():
            task.get_loop().call_soon_threadsafe(self._interrupt)
        self._is_to_stop = task is None and self._thread is not current_thread()

    def __enter__(self) -> Self:
        self._enter()
        self._display.show()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        is_our_own = self._leave(error)
        wait(self._display.catch_up())
        self._after_leaving()
        return is_our_own

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        is_our_own = self._leave(error)
        await wait_async(self._display.catch_up())
        self._after_leaving()
        return is_our_own

    def _enter(self) -> None:
        self._task, self._thread = _current_task(), current_thread()
        _ENCLOSING.set((*_ENCLOSING.get(), self._work))
        self._take(self._entered.append, cast("Reply | ToolCall", self))

    def _leave(self, error: BaseException | None) -> bool:
        """Ends the work, and says whether `error` is only the cancellation that we asked for."""
        task, self._task = self._task, None
        _ENCLOSING.set(tuple(work for work in _ENCLOSING.get() if work is not self._work))
        self._take(self._entered.remove, cast("Reply | ToolCall", self))
        self._take(self._work.end, error)
        is_our_own = self._interrupted and isinstance(error, asyncio.CancelledError)
        if sys.version_info >= (3, 11) and task and self._interrupted:
            is_our_own &= task.uncancel() == 0
        return is_our_own or (isinstance(error, _Stop) and error.args == (self,))

    def _after_leaving(self) -> None:
        pass

    def _note_watcher(self) -> None:
        """A block that watches for its end is left to end itself."""
        if self._thread is current_thread():
            self._may_stop = False

    def _feed(self, method: Callable[[_T], None], argument: _T) -> None:
        self._take(method, argument)
        if self._may_stop and self._work.cancelled:
            for each in [*self._entered]:
                if each._is_to_stop and each._may_stop and each._thread is current_thread():
                    each._may_stop = False  # The block's own clean-up may write too.
                    raise _Stop(each)

    def _interrupt(self) -> None:
        if self._task and not self._interrupted:
            self._interrupted = True
            self._task.cancel()

    def _take(self, method: Callable[[_T], None], argument: _T) -> None:
        with self._conversation.lock:
            if not self._has_started:  # It may be fed outside any block, and must still be ended.
                self._has_started = True
                self._running.start(self._work)
            method(argument)
        self._display.changed()


class Reply(_Activity[Turn]):
    """A model's reply, for `with` or `async with`. Its methods can be called from any thread.

    If the block ends by an exception or a cancelled task, what has arrived stays, with a label.
    """

    @property
    def source(self) -> str:
        """The answer's Markdown so far, without the thinking. A blank line parts its messages."""
        return self._work.source

    def text(self, delta: str | None) -> None:
        """Add to the answer."""
        self._feed(self._work.text, _checked(delta))

    def thinking(self, delta: str | None) -> None:
        """Add to the thinking."""
        self._feed(self._work.thinking, _checked(delta))

    def feed(self, event: object) -> None:
        """Take a provider's stream event or whole response, as an SDK object or a dict."""
        self._feed(self._work.feed, event)

    def _after_leaving(self) -> None:
        if warning := self._work.warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=3)


class ToolCall(_Activity[ToolRun]):
    """A running tool, for `with` or `async with`. Its methods can be called from any thread.

    It ends with its block: as declined, cancelled, failed after `fail` or an exception, or done.
    """

    def write(self, chunk: str | bytes) -> None:
        """Add to the output, as text or UTF-8."""
        if not isinstance(chunk, str | bytes | bytearray):
            raise TypeError(f"a tool's output is a str or bytes, not {type(chunk).__name__}")
        self._feed(self._work.write, chunk)
        if self._display.is_late(_OVERDUE_SECONDS):
            self._display.show()

    def fail(self, message: object = "") -> None:
        """Have the call end as failed, with this message."""
        self._take(self._work.fail, str(message))

    def decline(self) -> None:
        """Have the call end as declined, as it does by itself after the answer `n` or Escape."""
        self._work.is_declined = True


def _checked(delta: str | None) -> str:
    if not isinstance(delta, str | None):
        raise TypeError(f"expected a str, not {type(delta).__name__}; feed() takes events")
    return delta or ""


def _current_task() -> asyncio.Task[Any] | None:
    try:
        return asyncio.current_task()
    except RuntimeError:
        return None


class LoopAlarm:
    """An `Alarm` that calls `ring` on the host's event loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop, ring: Callable[[], None]) -> None:
        self._loop, self._ring, self._context = loop, ring, copy_context()
        self._timer: asyncio.TimerHandle | None = None
        self._is_stopped = False

    def set(self, seconds: float) -> None:
        when = self._loop.time() + max(0.0, seconds)
        if is_on(self._loop):
            self._set_for(when)
        else:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._set_for, when)

    def stop(self) -> None:
        self._is_stopped = True

    def _set_for(self, when: float) -> None:
        if self._timer and self._timer.when() <= when:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(when, self._on_timer, context=self._context)

    def _on_timer(self) -> None:
        self._timer = None
        if not self._is_stopped:
            self._ring()


async def wait_async(waits: Waits) -> None:
    with closing(waits):
        for seconds in waits:
            await asyncio.sleep(seconds)


def is_on(loop: asyncio.AbstractEventLoop | None) -> bool:
    """Whether the caller is running on `loop`, and so would hold it up by blocking."""
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False
