"""Replaces a file's content all at once or not at all."""

from __future__ import annotations

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

# COPYFILE_ACL and COPYFILE_XATTR, from macOS's <copyfile.h>.
_COPY_ACL_AND_XATTRS = 1 | 4


def write_atomically(path: Path, data: bytes, *, new_mode: int = 0o666) -> None:
    """Writes through any symlink. An existing file keeps its mode, owner and attributes."""
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)  # A device or a pipe is written to, never replaced.
        return
    # Renaming asks only the folder's permission, so the file's own is checked here.
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    target = Path(os.path.realpath(path))
    if target.parent.is_dir() and not os.access(target.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "Its folder is read-only")
    scratch = target.with_name(f".richinput-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if old else new_mode
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _copy_attributes(target, old, scratch)
        os.replace(scratch, target)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise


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
