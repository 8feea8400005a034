"""Finds and reads image files, without following a link or reading a file that was swapped."""

from __future__ import annotations

import errno
import os
import stat
import sys
from contextlib import ExitStack
from pathlib import PurePath
from typing import NamedTuple

from richinput.media.jobs import File, Identity, NotFound, PictureError

MIB = 1024 * 1024
MAX_FILE_BYTES = 8 * MIB
_CHANGED = "the file changed"


class Place(NamedTuple):
    """`path` as written, the folder that it is relative to, and the working directory."""

    path: str
    base: str
    root: str | None


def locate(place: Place) -> File:
    """Resolve links and note the file's identity. No content is read."""
    if sys.platform != "win32" and not (hasattr(os, "O_NOFOLLOW") and hasattr(os, "O_NONBLOCK")):
        raise PictureError("not loaded: this system cannot check a file's identity")
    try:
        path = os.path.realpath(os.path.join(place.base, place.path))
        status = os.lstat(path)
    except (OSError, ValueError) as error:
        raise _explain(error) from None
    if not stat.S_ISREG(status.st_mode):
        raise PictureError("not a regular file")
    if status.st_size > MAX_FILE_BYTES:
        raise PictureError(f"over the limit of {MAX_FILE_BYTES // MIB} MiB a file")
    root = place.root and os.path.realpath(place.root)
    return File(path, _identity(status), root if root and _holds(root, path) else None)


def read(file: File) -> bytes:
    """The bytes of exactly that file, as it was when located."""
    try:
        with ExitStack() as stack:
            descriptor = _open(file, stack)
            _check(descriptor, file)
            with open(descriptor, "rb", closefd=False) as stream:
                data = stream.read(file.identity.size)
            _check(descriptor, file)
            return data
    except OSError as error:
        raise _explain(error) from None


def _open(file: File, stack: ExitStack) -> int:
    if sys.platform == "win32":  # It cannot refuse a link, so the check of identity stands alone.
        return stack.enter_context(open(file.path, "rb", buffering=0)).fileno()

    def step(name: str, flags: int, folder: int | None) -> int:
        descriptor = os.open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        stack.callback(os.close, descriptor)
        return descriptor

    # Inside the working directory go folder by folder: one of them may have become a link.
    names = [file.root, *PurePath(file.path).relative_to(file.root).parts] if file.root else []
    folder = None
    for name in names[:-1]:
        folder = step(name, os.O_DIRECTORY | getattr(os, "O_PATH", os.O_RDONLY), folder)
    return step(names[-1] if names else file.path, os.O_RDONLY | os.O_NOCTTY, folder)


def _check(descriptor: int, file: File) -> None:
    status = os.fstat(descriptor)
    if not stat.S_ISREG(status.st_mode) or _identity(status) != file.identity:
        raise PictureError(_CHANGED)


def _holds(folder: str, path: str) -> bool:
    return PurePath(path).is_relative_to(folder)


def _identity(status: os.stat_result) -> Identity:
    # On Windows this is the time of creation for a path, but can be another for an open file.
    changed = 0 if sys.platform == "win32" else status.st_ctime_ns
    return Identity(status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, changed)


def _explain(error: Exception) -> PictureError:
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return NotFound("file not found")
    if getattr(error, "errno", None) == errno.ELOOP:
        return PictureError(_CHANGED)
    return PictureError((getattr(error, "strerror", None) or "cannot be read").lower())
