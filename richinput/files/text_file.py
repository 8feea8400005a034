"""A text file that is open for editing."""

from __future__ import annotations

import stat
from pathlib import Path

from richinput.files.atomic import write_atomically
from richinput.files.encoding import Encoding
from richinput.files.errors import FileError, naming
from richinput.files.line_ends import LineEnds


class ChangedOnDisk(FileError):
    """Something else wrote the file since it was read or saved."""


class CannotEncode(FileError):
    """The file's encoding has no place for `character`."""

    def __init__(self, path: Path, encoding: Encoding, character: str) -> None:
        super().__init__(path, f"{encoding.name} cannot hold {character}")
        self.character = character


class TextFile:
    """A file's text, with LF line ends and no byte order mark, and the way to save it again.

    A missing file is empty until it is saved. Everything that goes wrong is a `FileError`.
    """

    def __init__(self, path: Path, codec: str | None = None) -> None:
        self.path = path
        with naming(path):
            self._data = self._read()
            self.encoding = (
                Encoding.of(self._data or b"", codec) if self._data or codec else Encoding()
            )
            raw = "".join(self.encoding.decode(self._data or b""))
            # Some encodings that a user may name have two spellings for one character.
            if self._data and self.encoding.encode(raw) != self._data:
                raise FileError(path, f"cannot be saved back unchanged as {self.encoding.name}")
        self.line_ends = LineEnds(raw)

    @property
    def text(self) -> str:
        """The text as it was last read or saved."""
        return self.line_ends.text

    @property
    def exists(self) -> bool:
        return self._data is not None

    def save(self, text: str, *, overwrite: bool = False, encoding: Encoding | None = None) -> None:
        """Write `text`, changing only the bytes of what differs."""
        encoding = encoding or self.encoding
        raw = self.line_ends.restore(text)
        try:
            data = encoding.encode(raw)
        except UnicodeEncodeError as error:
            raise CannotEncode(self.path, encoding, raw[error.start]) from error
        with naming(self.path):
            if not overwrite and self._read() not in (self._data, data, None):
                raise ChangedOnDisk(self.path, "changed on disk since it was opened")
            write_atomically(self.path, data)
        self._data, self.encoding, self.line_ends = data, encoding, LineEnds(raw)

    def _read(self) -> bytes | None:
        try:
            mode = self.path.stat().st_mode
        except FileNotFoundError:
            return None
        if not stat.S_ISREG(mode):
            reason = "is a directory" if stat.S_ISDIR(mode) else "is not a regular file"
            raise FileError(self.path, reason)
        return self.path.read_bytes()
