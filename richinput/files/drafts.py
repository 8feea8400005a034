"""A prompt's unsent draft, kept in a file that several processes may name."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from richinput.files.errors import FileError
from richinput.files.kept_text import KeptText, Notes

_OTHER = ".unsent-"


class DraftFile:
    """One prompt's share of `path`. While another holds that, it uses `NAME.unsent-2`, and so on.

    Nothing here raises. What first goes wrong is left in `failure`, and `on_failure` is called,
    perhaps on another thread.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(os.path.abspath(os.path.expanduser(path)))
        self._kept: KeptText | None = None
        self.failure: FileError | None = None
        self.on_failure: Callable[[], object] = lambda: None

    def resume(self) -> tuple[str, Notes] | None:
        """Takes over the newest draft that no running prompt has, and returns it."""
        for path in self.stored():
            kept = KeptText(path, self._fail)
            if not kept.claim():
                continue
            try:
                text, notes = kept.read()
            except FileError as error:
                self._fail(error)
            else:
                if text:
                    self.clear()
                    self._kept = kept
                    return text, notes
            kept.release()
        return None

    def stored(self) -> list[Path]:
        """The files that hold a draft, newest first."""
        found = []
        others = self._path.parent.glob(f"{glob.escape(self._path.name)}{_OTHER}*[0-9]")
        with suppress(OSError):
            for path in (self._path, *others):
                with suppress(OSError):
                    status = path.stat()
                    if status.st_size:
                        found.append((status.st_mtime_ns, path))
        return [path for _, path in sorted(found, reverse=True)]

    def follow(self, text: str, notes: Notes) -> None:
        """Has the draft written soon. An empty one leaves no file."""
        if text and self._kept is None:
            self._kept = self._free_file()
        if self._kept:
            self._kept.follow(text or None, notes)

    def clear(self) -> None:
        if self._kept:
            self._kept.discard()
            self._kept = None

    def flush(self) -> bool:
        """Writes now what is outstanding, and says whether that worked."""
        try:
            if self._kept:
                self._kept.flush()
        except FileError as error:
            self._fail(error)
            return False
        return True

    def close(self) -> None:
        """Leaves the draft to the next prompt."""
        self.flush()
        if self._kept:
            self._kept.release()
            self._kept = None

    def prune(self, most: int) -> None:
        """Deletes all but the newest drafts."""
        for kept in map(KeptText, self.stored()[most:]):
            if kept.claim():
                kept.discard()

    def _fail(self, error: FileError) -> None:
        self.failure = self.failure or error
        self.on_failure()

    def _free_file(self) -> KeptText:
        numbers, path = count(2), self._path
        while True:
            kept = KeptText(path, self._fail)
            if kept.claim() and path not in self.stored():
                return kept
            kept.release()
            path = self._path.with_name(f"{self._path.name}{_OTHER}{next(numbers)}")
