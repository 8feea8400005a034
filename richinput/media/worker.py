"""Runs slow and untrusted work in another process, under a deadline."""

from __future__ import annotations

import atexit
import contextlib
import faulthandler
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from richinput.media.jobs import PictureError

MAX_MISSES = 3
_START_DEADLINE = 30.0
_SLICES = 5
# Not multiprocessing, which would run a host's unguarded script again.
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from richinput.media.worker import serve; serve()"


class Task(NamedTuple):
    """`function(argument)`, allowed `deadline` seconds. The function must be importable."""

    function: Callable[[Any], object]
    argument: object
    deadline: float = 5.0


class _Died(Exception):
    """The process ended before it answered, and before the deadline."""


class Worker:
    """One process, started at the first call and again after a failure. Call it from one thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        # A frozen program's executable is the host itself.
        self._misses = MAX_MISSES if getattr(sys, "frozen", False) else 0

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def is_off(self) -> bool:
        return self._misses >= MAX_MISSES

    def call(self, task: Task) -> object:
        """The task's result. A failure of any kind is returned, as a PictureError."""
        for _attempt in range(2):  # A process that was killed says nothing about this task.
            if self.is_off:
                return PictureError("pictures are off: the worker stopped answering")
            try:
                if self._process is None:
                    self._start()
                result = self._exchange(task, task.deadline)
            except TimeoutError:
                reason = f"took over {task.deadline:g} s"
                break
            except (_Died, OSError):
                reason = "the worker stopped"
            else:
                self._misses = 0
                return result
        self._misses += 1
        return PictureError(reason)

    def stop(self) -> None:
        """End the process and release its pipes."""
        process, self._process = self._process, None
        atexit.unregister(self._switch_off)
        if process and process.stdin and process.stdout:
            process.kill()
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.stdout.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)

    def _start(self) -> None:
        # The working directory is left out: a file there could stand in for a library.
        paths = [path for path in sys.path if os.path.isabs(path)]
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-c", _BOOT, *paths, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=os.path.abspath(os.sep),
            start_new_session=True,  # The terminal's Ctrl+C and Ctrl+Z are for the host.
        )
        atexit.register(self._switch_off)
        self._exchange(None, _START_DEADLINE)

    def _switch_off(self) -> None:
        """At exit. An idle process would end by itself, but a busy one not before its deadline."""
        self._misses = MAX_MISSES
        if process := self._process:
            process.kill()

    def _exchange(self, task: Task | None, deadline: float) -> object:
        process = self._process
        assert process and process.stdin and process.stdout
        answered, expired = threading.Event(), threading.Event()

        def watch() -> None:
            # In slices, so that a host that is suspended for an hour loses only one of them.
            if not any(answered.wait(deadline / _SLICES) for _ in range(_SLICES)):
                expired.set()
                process.kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            if task:
                pickle.dump(tuple(task), process.stdin)
                process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            raise TimeoutError if expired.is_set() else _Died from None
        finally:
            answered.set()


MEMORY_CAP = 1536 * 1024 * 1024
_GRACE = 2.0


def serve() -> None:
    """The worker process's main loop. It answers calls from stdin until it closes."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not reach the answers.
    _lower_limits()
    answer: object = "ready"
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        del answer
        function, argument, deadline = pickle.load(sys.stdin.buffer)
        # Ends a stuck call whose parent is gone, even one that holds the interpreter's lock.
        faulthandler.dump_traceback_later(deadline + _GRACE, exit=True)
        try:
            answer = function(argument)
        except PictureError as error:
            answer = error
        except MemoryError:
            answer = PictureError("needs too much memory")
        except BaseException as error:  # A panic in a Rust library is no Exception.
            answer = PictureError(f"cannot be drawn ({type(error).__name__})")
        faulthandler.cancel_dump_traceback_later()


def _lower_limits() -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(5)
    for kind, cap in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MEMORY_CAP)):
        soft, hard = resource.getrlimit(kind)
        if soft == resource.RLIM_INFINITY or soft > cap:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (cap, hard))
