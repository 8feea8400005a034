"""The worker process's main loop."""

from __future__ import annotations

import contextlib
import faulthandler
import os
import pickle
import sys

from richinput.media.jobs import PictureError

MEMORY_CAP = 1536 * 1024 * 1024
_GRACE = 2.0


def main() -> None:
    """Answer calls from stdin until it closes."""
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
