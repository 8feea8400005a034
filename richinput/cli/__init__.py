"""The richinput command: arguments, files and exit codes."""

from __future__ import annotations

import atexit
import errno
import gc
import os
import signal
import stat
import sys
from collections.abc import Sequence
from importlib import import_module

from richinput.cli.arguments import parse
from richinput.cli.console import CommandError, complain, prepare_streams
from richinput.files.errors import FileError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code. Each is the `run` of the module of its name."""
    prepare_streams()
    if argv is None:
        _spare_the_collector()
    try:
        arguments = parse(argv)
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


def _spare_the_collector() -> None:
    """A command mostly makes modules and rows, which are no garbage, even as the process ends."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _is_broken_pipe(error: OSError) -> bool:
    """Windows reports a write to a pipe that nobody reads as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """Python flushes stdout once more as it exits, and would report the same failure."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
