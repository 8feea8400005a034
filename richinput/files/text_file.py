"""A text file that is open for editing, or is only read."""

from __future__ import annotations

import hashlib
import re
import stat
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path

from richinput.files.atomic import write_atomically, write_in_place
from richinput.files.encoding import Encoding, decode_stream, likely_encodings
from richinput.files.errors import FileError, naming
from richinput.files.line_ends import LineEnds
from richinput.text.controls import unify_line_breaks

MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mdwn", ".mkd", ".mkdn", ".mdx", ".qmd", ".rmd")
MAX_BYTES = 32 * 1024 * 1024
TOO_LARGE = f"over {MAX_BYTES >> 20} MiB, the most that can be edited"
# Lines that two texts share are set aside, then words and runs, until the rest can be compared.
_UNITS = (r".+", r"(?a)\S+", r"[^\0-\x7f]+")
_MOST_COMPARED = 500_000
# Some text that is not ASCII, with a little of what comes before it in its line.
_STRETCH = r"(?a)(?:\b[ -~]{1,16}|[!-~])?[^\0-\x7f].{0,80}"


class ChangedOnDisk(FileError):
    """Something else wrote the file since it was read or saved."""


class EncodingInDoubt(FileError):
    """A character that is not ASCII would be written in an encoding that is only a guess."""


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
            self._data = _whole(path)
            data = self._data or b""
            self.encoding = Encoding.of(data, codec) if data or codec else Encoding()
            raw = "".join(self.encoding.decode(data))
            # Some encodings that a user may name have two spellings for one character.
            if data and self.encoding.encode(raw) != data:
                raise FileError(path, f"cannot be saved back unchanged as {self.encoding.name}")
        self.line_ends = LineEnds(raw)
        self.text = self.line_ends.text
        self.version = hashlib.sha256(data).hexdigest()
        self.is_in_doubt = self.encoding.is_in_doubt(raw)

    @property
    def exists(self) -> bool:
        return self._data is not None

    @property
    def size(self) -> int:
        return len(self._data or b"")

    def saved_line_ends(self) -> LineEnds:
        """The line ends of `text`, with no edit since."""
        return LineEnds("".join(self.encoding.decode(self._data or b"")))

    def size_of(self, part: str) -> int:
        """How many bytes some of the text takes in the file."""
        return len(part.replace("\n", self.line_ends.usual).encode(self.encoding.codec, "replace"))

    def can_be_in(self, encoding: Encoding) -> bool:
        """Whether that encoding would read the same lines from the file, and write it back."""
        try:
            data = self._data or b""
            is_same = encoding.encode("".join(encoding.decode(data))) == data
            return is_same and encoding.encode("a\r\n") == self.encoding.encode("a\r\n")
        except UnicodeError:
            return False

    def readings(self) -> list[tuple[Encoding, str]]:
        """Each likely encoding, with how it reads the stretch that best tells them apart."""
        stretches = [match[0] for match in islice(re.finditer(_STRETCH, self.text), 500)]
        stretches = stretches or [self.text]  # In a seven-bit encoding, all of it is ASCII.
        likely = likely_encodings(self.encoding.encode("\n".join(stretches)), self.encoding)
        encodings = [*filter(self.can_be_in, likely)]
        samples = [[self._reread(stretch, each) for each in encodings] for stretch in stretches]
        lines = (zip(*(each.split("\n") for each in row), strict=False) for row in samples)
        best = max(chain.from_iterable(lines), key=lambda row: len(set(row)))
        return list(zip(encodings, best, strict=True))

    def confirm(self, encoding: Encoding, text: str) -> str:
        """Takes the file to be in `encoding`, and returns the edited `text` as it then reads.

        What came from the file keeps its bytes, and what was typed keeps its characters.
        Raises UnicodeError, and changes nothing, if an edit has left bytes that it cannot read.
        """
        if encoding.codec != self.encoding.codec:
            typed = _typed(self.text, text)
            spans = pairwise([-1, *typed, len(text)])
            first, *later = (self.encoding.encode(text[start + 1 : end]) for start, end in spans)
            # One decoder reads all the parts, as an encoding may shift between character sets.
            parts = zip_longest(encoding.decode(first, later), (text[at] for at in typed))
            text = "".join(part + (character or "") for part, character in parts)
            self.text = self._reread(self.text, encoding)
            self.line_ends.text = text
        self.encoding, self.is_in_doubt = encoding, encoding.is_guess
        return text

    def save(
        self,
        text: str,
        *,
        overwrite: bool = False,
        encoding: Encoding | None = None,
        keep_copy: Callable[[], object] | None = None,
    ) -> None:
        """Writes `text`, changing only the bytes of what differs.

        With `keep_copy`, which makes the text safe from a crash, the file is written in place.
        A caller that has not told `line_ends` of its edits is taken to have made one of it all.
        """
        encoding = encoding or self.encoding
        if self.is_in_doubt and _typed(self.text, text):
            raise EncodingInDoubt(self.path, f"may not be {encoding.name}; save it as UTF-8")
        if text != self.line_ends.text:
            self.line_ends.edit(text, 0, len(self.line_ends.text))
        try:
            data = encoding.encode(self.line_ends.restored())
        except UnicodeEncodeError as error:
            raise CannotEncode(self.path, encoding, error.object[error.start]) from error
        if len(data) > MAX_BYTES:
            raise FileError(self.path, f"it would be {TOO_LARGE}")
        with naming(self.path):
            on_disk = _read(self.path, max(len(data), self.size) + 1)
            if not overwrite and on_disk not in (self._data, data, None):
                raise ChangedOnDisk(self.path, "changed on disk since it was opened")
            if keep_copy and on_disk is not None:
                keep_copy()
                write_in_place(self.path, data)
            else:
                write_atomically(self.path, data)
        self._data, self.encoding, self.text = data, encoding, text
        self.version = hashlib.sha256(data).hexdigest()

    def _reread(self, part: str, encoding: Encoding) -> str:
        return "".join(encoding.decode(self.encoding.encode(part)))


def read_text(path: Path) -> str:
    """A `TextFile`'s text, for a caller that will not save it and so needs no encoding's name."""
    with naming(path):
        return unify_line_breaks("".join(decode_stream([_whole(path) or b""])))


def _whole(path: Path) -> bytes | None:
    data = _read(path, MAX_BYTES + 1)
    if data and len(data) > MAX_BYTES:
        raise FileError(path, f"is {TOO_LARGE}")
    return data


def _read(path: Path, most_bytes: int) -> bytes | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise FileError(path, "is a directory" if stat.S_ISDIR(mode) else "is not a regular file")
    with path.open("rb") as file:
        return file.read(most_bytes)


def _typed(old: str, new: str) -> list[int]:
    """Where `new` has a character that is not ASCII and that did not come from `old`."""
    if re.sub("[\0-\x7f]+", "", new) == re.sub("[\0-\x7f]+", "", old):
        return []
    gone, added = old, [(0, len(new))]
    for unit in map(re.compile, _UNITS):
        spare = Counter(part for part in unit.findall(gone) if not part.isascii())
        parts = [part for span in added for part in unit.finditer(new, *span)]
        added = []
        for part in parts:
            if spare[part[0]]:
                spare[part[0]] -= 1
            elif not part[0].isascii():
                added.append(part.span())
        gone, rest = "\n".join(spare.elements()), "".join(new[slice(*span)] for span in added)
        if len(gone) * len(rest) <= _MOST_COMPARED:
            rest = _without_shared(rest, gone)
            break
    places = (at for span in added for at in range(*span))
    return [at for at, character in zip(places, rest, strict=True) if not character.isascii()]


def _without_shared(text: str, other: str) -> str:
    """Blanks each stretch of `text` that `other` has too, longest first, wherever it stands."""
    while not text.isascii():
        at, other_at, size = SequenceMatcher(None, text, other, False).find_longest_match()
        if size < 2:
            break
        text = text[:at] + "\0" * size + text[at + size :]
        other = other[:other_at] + "\1" * size + other[other_at + size :]
    return text
