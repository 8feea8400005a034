"""Writes a file so that a failure leaves its old content: by replacing it, or in place."""

from __future__ import annotations

import errno
import os
import stat
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

# COPYFILE_ACL and COPYFILE_XATTR, from macOS's <copyfile.h>.
_COPY_ACL_AND_XATTRS = 1 | 4


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replaces the file in one step, through any symlink.

    It keeps its mode, owner and attributes, unless it is to be `private`: for its owner alone.
    """
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)  # A device or a pipe is written to, never replaced.
        return
    # Renaming asks only the folder's permission, so the file's own is checked here.
    if old:
        _require_writable(path, "The file")
    target = Path(os.path.realpath(path))
    if target.parent.is_dir():
        _require_writable(target.parent, "Its folder")
    if private:  # With one name, the next write clears away what a killed one left.
        scratch = scratch_beside(target)
        scratch.unlink(missing_ok=True)
    else:
        scratch = target.with_name(f".richinput-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if old or private else 0o666
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old and not private:
            _copy_attributes(target, old, scratch)
        os.replace(scratch, target)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise


def scratch_beside(path: Path) -> Path:
    """Where the next content of a private file stands until it is whole."""
    return path.with_name(f".{path.name}.tmp")


def write_in_place(path: Path, data: bytes) -> None:
    """Writes into the file itself, so that its other names and its open readers see `data`.

    A crash can leave part of each content, so the caller keeps a copy of the text first.
    """
    _require_writable(path, "The file")
    with open(path, "r+b", buffering=0) as file:
        old = file.read(len(data))
        try:
            # A full disk shows as the file grows, which is before any old byte has changed.
            _write_at(file, len(old), data[len(old) :])
            _write_at(file, 0, data[: len(old)])
        except BaseException:
            with suppress(OSError):
                if len(old) < len(data):
                    file.truncate(len(old))
                _write_at(file, 0, old)
            raise
        file.truncate(len(data))
        os.fsync(file.fileno())


def _require_writable(path: Path, name: str) -> None:
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, f"{name} is read-only")


def _write_at(file: FileIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
    os.fsync(file.fileno())


def _copy_attributes(source: Path, status: os.stat_result, target: Path) -> None:
    # Not every system has these, and only root may give a file away.
    for owner in (-1, status.st_uid):
        with suppress(OSError, AttributeError):
            os.chown(target, owner, status.st_gid)
    if sys.platform == "darwin":  # Python has no calls for extended attributes there.
        import ctypes

        copyfile = ctypes.CDLL(None).copyfile
        copyfile(os.fsencode(source), os.fsencode(target), None, _COPY_ACL_AND_XATTRS)
    else:
        with suppress(OSError, AttributeError):
            for name in os.listxattr(source):
                with suppress(OSError):  # One that only root may set must not cost the others.
                    os.setxattr(target, name, os.getxattr(source, name))
    os.chmod(target, stat.S_IMODE(status.st_mode))
