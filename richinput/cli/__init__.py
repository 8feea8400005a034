"""The richinput command: arguments, files and exit codes."""

from __future__ import annotations

import atexit
import errno
import gc
import os
import signal
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from importlib import import_module

from richinput.cli.arguments import parse
from richinput.cli.console import CommandError, complain, prepare_streams
from richinput.files.errors import FileError


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code. Each is the `run` of the module of its name."""
    prepare_streams()
    try:
        arguments = parse(argv)
        with _sparing_the_collector() if argv is None else nullcontext():
            command = import_module(f"richinput.cli.{arguments.command}")
        code: int = command.run(arguments)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except (CommandError, FileError) as error:
        complain(str(error))
    except OSError as error:
        is_unread = _is_broken_pipe(error)
        _drop_output()
        if is_unread:
            return 0
        complain(error.strerror or str(error))
    except Exception as error:
        if os.environ.get("RICHINPUT_DEBUG"):
            raise
        complain(f"internal error: {error!r}; RICHINPUT_DEBUG=1 shows where")
    return 1


@contextmanager
def _sparing_the_collector() -> Iterator[None]:
    """Modules leave no garbage, so the collector need not search them, even as the process ends."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        atexit.register(gc.freeze)


def _is_broken_pipe(error: OSError) -> bool:
    """Windows reports a write to a pipe that nobody reads as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """Python flushes stdout once more as it exits, and would report the same failure."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
