"""A document's unsaved text, kept in the user's state folder until they restore or discard it."""

from __future__ import annotations

import codecs
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from richinput.files.encoding import Encoding
from richinput.files.errors import FileError
from richinput.files.folders import private_path
from richinput.files.kept_text import KeptText, Notes
from richinput.files.text_file import TextFile


class Recovery(NamedTuple):
    """`is_stale` says that the document has changed since the copy was made from it."""

    copy: KeptText
    text: str
    notes: Notes
    written: datetime
    is_stale: bool

    @property
    def encoding(self) -> Encoding | None:
        """What the document was read as, and so what the text must be saved in."""
        with suppress(LookupError, TypeError):
            codec = codecs.lookup(self.notes["encoding"]).name
            return Encoding(codec, is_guess=bool(self.notes["in_doubt"]))
        return None


def new_copy(document: Path) -> KeptText:
    """Each has a name of its own, so none overwrites another."""
    return KeptText(private_path("recovery", document, f"-{time.time_ns()}.md"))


def spare_copy(document: Path) -> KeptText:
    """One that its owner will see, as no editor offers it."""
    return KeptText(document.parent / f"richinput-unsaved-{time.time_ns()}.md")


def notes_on(file: TextFile) -> Notes:
    return {"sha256": file.version, "encoding": file.encoding.codec, "in_doubt": file.is_in_doubt}


def newest(file: TextFile) -> Recovery | None:
    """Claims the last copy that differs from the file, and that no running editor is keeping."""
    for copy in _copies(file.path):
        if not copy.claim():
            continue
        with suppress(FileError, OSError):
            text, notes = copy.read()
            written = copy.path.stat().st_mtime
            if text == file.text:
                copy.discard()
                continue
            if "sha256" in notes:
                is_stale = notes["sha256"] != file.version
            else:  # Release 0.1 kept no notes.
                is_stale = file.exists and file.path.stat().st_mtime > written
            return Recovery(copy, text, notes, datetime.fromtimestamp(written), is_stale)
        copy.release()
    return None


def _copies(document: Path) -> Iterator[KeptText]:
    pattern = private_path("recovery", document, "-*.md")
    with suppress(OSError):
        yield from map(KeptText, sorted(pattern.parent.glob(pattern.name), reverse=True))
