"""Unsaved text, kept in the user's state folder until they restore or discard it."""

from __future__ import annotations

import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from richinput.files.folders import private_path, write_private


class Recovery(NamedTuple):
    path: Path
    text: str
    written: datetime

    def discard(self) -> bool:
        """Deletes the copy, and says whether that worked."""
        with suppress(OSError):
            self.path.unlink()
            return True
        return False


def keep(document: Path, text: str) -> Path:
    """Store `text` for `document`, beside any earlier recovery, and say where."""
    path = private_path("recovery", document, f"-{time.time_ns()}.md")
    write_private(path, text.encode("utf-8", "surrogatepass"))
    return path


def newest(document: Path) -> Recovery | None:
    """The last text kept for `document` that can still be read."""
    pattern = private_path("recovery", document, "-*.md")
    with suppress(OSError):
        for path in sorted(pattern.parent.glob(pattern.name), reverse=True):
            with suppress(OSError, UnicodeError):
                text = path.read_bytes().decode("utf-8", "surrogatepass")
                return Recovery(path, text, datetime.fromtimestamp(path.stat().st_mtime))
    return None
