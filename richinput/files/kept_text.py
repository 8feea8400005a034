"""A private file that follows a text as it is typed: the editor's recovery copy, or a draft.

The file holds the text alone, as UTF-8. Beside it, `.NAME.notes` holds a JSON object with a
`version`. Whoever uses the file keeps a lock on the notes, which the system ends with the process.
"""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from io import FileIO
from pathlib import Path
from typing import Any

from richinput.files.atomic import scratch_beside, write_atomically
from richinput.files.errors import FileError, naming

# Seconds from a change to its write. The rest of the promised two is for a slow disk.
DELAY = 0.5
_VERSION = 1

Notes = Mapping[str, Any]


class KeptText:
    """`on_failure` hears of the first write that fails between keys, and on another thread."""

    def __init__(self, path: Path, on_failure: Callable[[FileError], object] | None = None) -> None:
        self.path = path
        self.on_failure = on_failure
        self._notes_path = path.with_name(f".{path.name}.notes")
        self._notes_file: FileIO | None = None
        # Each is a text and its notes. No text stands for no file.
        self._wanted: tuple[str | None, Notes] = (None, {})
        self._written: object = self._wanted
        self._timer: threading.Timer | None = None
        self._writing = threading.RLock()

    def claim(self) -> bool:
        """Takes the file for this object, unless another has it. A fault shows at a write."""
        try:
            self._lock()
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def read(self) -> tuple[str, Notes]:
        """Notes that are missing, damaged or of another version are empty."""
        with naming(self.path):
            text = self.path.read_bytes().decode("utf-8", "surrogatepass")
        with suppress(OSError, ValueError):
            if self._notes_file:
                self._notes_file.seek(0)
                notes = json.loads(self._notes_file.read())
                if isinstance(notes, dict) and notes.get("version") == _VERSION:
                    return text, notes
        return text, {}

    def follow(self, text: str | None, notes: Mapping[str, Any] = {}) -> None:
        """Has `text` written soon, or with None has the file deleted. It never waits."""
        self._wanted = text, notes
        if self._timer is None:
            self._timer = threading.Timer(DELAY, self._write_between_keys)
            self._timer.daemon = True
            self._timer.start()

    def flush(self) -> None:
        """Does now what `follow` asked for. Raises FileError."""
        with self._writing, naming(self.path):
            wanted = text, notes = self._wanted
            if wanted is self._written:
                return
            if text is not None:
                file = self._lock()
                file.seek(0)
                file.write(json.dumps({**notes, "version": _VERSION}).encode())
                file.truncate()
                write_atomically(self.path, text.encode("utf-8", "surrogatepass"), private=True)
            elif self.path.is_file():
                target = self.path.resolve()
                target.unlink()
                scratch_beside(target).unlink(missing_ok=True)
            self._written = wanted

    def discard(self) -> None:
        """Deletes the file now, if that can be done, and lets go of it."""
        self._wanted = None, {}
        with suppress(FileError):
            self.flush()
        self.release()

    def release(self) -> None:
        """Lets go of the file as it stands on disk."""
        with self._writing:
            self._written = self._wanted
            if self._timer:
                self._timer.cancel()
            file, self._notes_file, self._timer = self._notes_file, None, None
            if file is None:
                return
            is_needed = os.path.isfile(self.path) and os.fstat(file.fileno()).st_size > 0
            if sys.platform == "win32":  # An open file cannot be deleted there.
                file.close()
            with closing(file), suppress(OSError):
                if not is_needed:
                    self._notes_path.unlink()

    def _write_between_keys(self) -> None:
        self._timer = None
        try:
            self.flush()
        except FileError as error:
            tell, self.on_failure = self.on_failure, None
            if tell:
                tell(error)

    def _lock(self) -> FileIO:
        """Raises BlockingIOError if another has the lock."""
        if self.path.exists() and not self.path.is_file():  # Writing to a pipe could block.
            raise OSError("Is not a regular file")
        while self._notes_file is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
            file = FileIO(os.open(self._notes_path, flags, 0o600), "r+")
            if not _take_lock(file):
                file.close()
                raise BlockingIOError(0, "Another program is using it")
            # Its last owner may have deleted it between our opening and our locking.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(file.fileno()), self._notes_path.stat()):
                    self._notes_file = file
                    break
            file.close()
        return self._notes_file


def _take_lock(file: FileIO) -> bool:
    """Says whether the file was free. On a file system with no locks, it always is."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
