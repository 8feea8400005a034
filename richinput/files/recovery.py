"""Unsaved text, kept in the user's state folder until they restore or discard it."""

from __future__ import annotations

import hashlib
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from richinput.files.atomic import write_atomically
from richinput.files.errors import naming


class Recovery(NamedTuple):
    path: Path
    text: str
    written: datetime

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def keep(document: Path, text: str) -> Path:
    """Store `text` for `document`, beside any earlier recovery, and say where."""
    folder = _folder()
    path = folder / f"{_key(document)}-{time.time_ns()}.md"
    with naming(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, text.encode("utf-8", "surrogatepass"), new_mode=0o600)
    return path


def newest(document: Path) -> Recovery | None:
    """The last text kept for `document` that can still be read."""
    with suppress(OSError):
        for path in sorted(_folder().glob(f"{_key(document)}-*.md"), reverse=True):
            with suppress(OSError, UnicodeError):
                text = path.read_bytes().decode("utf-8", "surrogatepass")
                return Recovery(path, text, datetime.fromtimestamp(path.stat().st_mtime))
    return None


def _folder() -> Path:
    from platformdirs import user_state_path

    return user_state_path("richinput", appauthor=False) / "recovery"


def _key(document: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(document))).hexdigest()[:16]
