"""Shares the one worker process between clients, so that none of them ever waits for it."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from richinput.media.jobs import Drawing, PictureError
from richinput.media.worker import Task, Worker

MAX_RESULTS = 1024
MAX_RESULT_BYTES = 32 * 1024 * 1024
IDLE_SECONDS = 300.0
SETTLE_SECONDS = 60.0

_T = TypeVar("_T")


class Scheduler:
    """Runs the clients' tasks in turn on one thread. Thread and worker end when long idle."""

    def __init__(self) -> None:
        self.worker = Worker()
        self.changed = threading.Condition()
        self._queues: dict[Client, list[Task]] = {}
        self._running: tuple[Client, Task] | None = None
        self._thread: threading.Thread | None = None

    def order(self, client: Client, tasks: list[Task]) -> None:
        """Replace what `client` has queued."""
        with self.changed:
            queue = [task for task in tasks if (client, task) != self._running]
            if not queue:
                self._queues.pop(client, None)
                return
            self._queues[client] = queue
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="richinput", daemon=True)
                self._thread.start()
            self.changed.notify_all()

    def is_busy_for(self, client: Client) -> bool:
        with self.changed:
            return client in self._queues or bool(self._running and self._running[0] is client)

    def _run(self) -> None:
        if sys.platform != "win32":  # Writing to a dead worker must not kill the host.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with self.changed:
            if not self.changed.wait_for(lambda: self._queues, IDLE_SECONDS):
                self.worker.stop()
                self._thread = None
                return False
            client = next(iter(self._queues))
            task, *rest = self._queues.pop(client)
            if rest:
                self._queues[client] = rest
            self._running = client, task
        result = self.worker.call(task)
        with self.changed:
            is_news = client.deliver(task, result)
            self._running = None
            self.changed.notify_all()
        if is_news:
            client.on_ready()
        return True


def shared_scheduler() -> Scheduler:
    """This process's scheduler: every prompt and transcript uses the one worker."""
    return _scheduler_of(os.getpid())


@lru_cache(maxsize=1)
def _scheduler_of(pid: int) -> Scheduler:
    return Scheduler()


class _Result(NamedTuple):
    value: object
    time: float

    @property
    def weight(self) -> int:
        return self.value.weight if isinstance(self.value, Drawing) else 0


class Client:
    """Orders tasks from the scheduler, and keeps their results, failures included.

    A pass is `begin`, any number of `ask`, then `end`, which orders the first `budget` tasks that
    were missing and drops the earlier pass's. `on_ready` is called from the scheduler's thread.
    """

    def __init__(
        self, budget: int, on_ready: Callable[[], None], scheduler: Scheduler | None = None
    ) -> None:
        self.on_ready = on_ready
        self.waiting = False
        self._budget = budget
        self._scheduler = scheduler or shared_scheduler()
        self._results: OrderedDict[Task, _Result] = OrderedDict()
        self._asked: set[Task] = set()
        self._wishes: dict[Task, None] = {}
        self._ordered: set[Task] = set()
        self._has_grown = False

    def begin(self) -> None:
        self._asked, self._wishes, self.waiting = set(), {}, False

    def ask(self, task: Task, max_age: float | None = None) -> object | None:
        """The result, or None for now. One older than `max_age` seconds is also made again."""
        with self._scheduler.changed:
            self._asked.add(task)
            result = self._results.get(task)
            if result is None:
                self.waiting = True
            else:
                self._results.move_to_end(task)
            is_due = result is None or (max_age and time.monotonic() - result.time > max_age)
            if is_due and len(self._wishes) < self._budget:
                self._wishes[task] = None
            return result.value if result else None

    def peek(self, task: Task) -> object | None:
        """The result if it is at hand. Nothing is ordered."""
        result = self._results.get(task)
        return result.value if result else None

    def end(self) -> None:
        with self._scheduler.changed:
            if self._wishes or self._ordered:
                self._ordered = set(self._wishes)
                self._scheduler.order(self, list(self._wishes))
            if self._has_grown:
                self._trim()

    def settle(self, asking: Callable[[], _T], timeout: float = SETTLE_SECONDS) -> _T:
        """Run passes of `asking` until nothing is missing. It blocks: not for the UI thread."""
        deadline = time.monotonic() + timeout
        while True:
            self.begin()
            result = asking()
            self.end()
            if not self.waiting or (remaining := deadline - time.monotonic()) <= 0:
                return result
            self.wait(remaining)

    def wait(self, timeout: float) -> bool:
        """Block until what was ordered is done."""
        with self._scheduler.changed:
            return self._scheduler.changed.wait_for(
                lambda: not self._scheduler.is_busy_for(self), timeout
            )

    def post(self, task: Task) -> None:
        """Have `task` run for its effect alone."""
        self._scheduler.order(Client(1, self.on_ready, self._scheduler), [task])

    def forget(self, matches: Callable[[Task], bool]) -> None:
        """Drop the matching tasks, done or not."""
        with self._scheduler.changed:
            for task in [task for task in self._results if matches(task)]:
                del self._results[task]
            self._wishes = {task: None for task in self._wishes if not matches(task)}
            self._ordered = {task for task in self._ordered if not matches(task)}
            self._scheduler.order(self, [task for task in self._wishes if task in self._ordered])

    def deliver(self, task: Task, value: object) -> bool:
        """Keep a result unless it is stale. True if it changes an answer."""
        if task not in self._ordered:
            return False
        self._ordered.remove(task)
        self._wishes.pop(task, None)
        old = self._results.get(task)
        self._results[task] = _Result(value, time.monotonic())
        self._has_grown = True
        return old is None or _comparable(old.value) != _comparable(value)

    def _trim(self) -> None:
        """What the pass used stays, or a crowded screen would draw for ever."""
        self._has_grown = False
        weight = sum(result.weight for result in self._results.values())
        while len(self._results) > MAX_RESULTS or weight > MAX_RESULT_BYTES:
            oldest = next(iter(self._results))
            if oldest in self._asked:
                break
            weight -= self._results.pop(oldest).weight


def _comparable(value: object) -> object:
    return value.args if isinstance(value, PictureError) else value
