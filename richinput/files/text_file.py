"""A text file that is open for editing."""

from __future__ import annotations

import stat
from pathlib import Path

from richinput.files.atomic import write_atomically
from richinput.files.encoding import Encoding
from richinput.files.errors import FileError, naming
from richinput.files.line_ends import LineEnds

MAX_BYTES = 32 * 1024 * 1024


class ChangedOnDisk(FileError):
    """Something else wrote the file since it was read or saved."""


class CannotEncode(FileError):
    """The file's encoding has no place for `character`."""

    def __init__(self, path: Path, encoding: Encoding, character: str) -> None:
        super().__init__(path, f"{encoding.name} cannot hold {character}")
        self.character = character


class TextFile:
    """A file's `text` as last read or saved, with LF line ends and no byte order mark.

    A missing file is empty until it is saved. Everything that goes wrong is a `FileError`.
    """

    def __init__(self, path: Path, codec: str | None = None) -> None:
        self.path = path
        with naming(path):
            self._data = self._read(MAX_BYTES + 1)
            data = self._data or b""
            if len(data) > MAX_BYTES:
                raise FileError(path, f"is over {MAX_BYTES >> 20} MiB, the most that can be edited")
            self.encoding = Encoding.of(data, codec) if data or codec else Encoding()
            raw = "".join(self.encoding.decode(data))
            # Some encodings that a user may name have two spellings for one character.
            if data and self.encoding.encode(raw) != data:
                raise FileError(path, f"cannot be saved back unchanged as {self.encoding.name}")
        self.line_ends = LineEnds(raw)
        self.text = self.line_ends.text

    @property
    def exists(self) -> bool:
        return self._data is not None

    def save(self, text: str, *, overwrite: bool = False, encoding: Encoding | None = None) -> None:
        """Writes `text`, changing only the bytes of what differs.

        A caller that has not told `line_ends` of its edits is taken to have made one of it all.
        """
        encoding = encoding or self.encoding
        if text != self.line_ends.text:
            self.line_ends.edit(text, 0, len(self.line_ends.text))
        try:
            data = encoding.encode(self.line_ends.restored())
        except UnicodeEncodeError as error:
            raise CannotEncode(self.path, encoding, error.object[error.start]) from error
        with naming(self.path):
            longest = max(len(data), len(self._data or b""))
            if not overwrite and self._read(longest + 1) not in (self._data, data, None):
                raise ChangedOnDisk(self.path, "changed on disk since it was opened")
            write_atomically(self.path, data)
        self._data, self.encoding, self.text = data, encoding, text

    def _read(self, most_bytes: int) -> bytes | None:
        try:
            mode = self.path.stat().st_mode
        except FileNotFoundError:
            return None
        if not stat.S_ISREG(mode):
            reason = "is a directory" if stat.S_ISDIR(mode) else "is not a regular file"
            raise FileError(self.path, reason)
        with self.path.open("rb") as file:
            return file.read(most_bytes)
