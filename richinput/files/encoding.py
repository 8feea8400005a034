"""Turns a file's bytes into text, and that text back into the same bytes."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from richinput.text.patterns import lazy_pattern

# Given a free choice, chardet misreads short Western files as other code pages.
_CANDIDATES = ["ascii", "cp1252", "utf-8", "utf-8-sig"]
_CANDIDATES += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
# Their bytes are all ASCII. Some ASCII looks like them, so they are only offered, never assumed.
_SEVEN_BIT = ["iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext", "iso2022_kr", "hz", "utf-7"]
# chardet's names for a file that starts with a byte order mark.
_MARKED = ("UTF-8-SIG", "UTF-16", "UTF-32")
_PLAIN_BYTES = bytes(range(1, 128))
_STRAY_BYTE = lazy_pattern("[\udc80-\udcff]")
_HALF_PAIR = lazy_pattern("[\ud800-\udc7f\udd00-\udfff]")


class Encoding(NamedTuple):
    """A codec, and the byte order mark that the file starts with."""

    codec: str = "utf-8"
    mark: bytes = b""
    is_guess: bool = False

    @classmethod
    def of(cls, data: bytes, codec: str | None = None) -> Encoding:
        """The encoding of `data`, or of its start. Raises UnicodeError if it is binary.

        A byte order mark wins over `codec`, so one `--encoding` can serve a mixed set of files.
        """
        # After one damaged byte, chardet no longer believes UTF-8's mark.
        is_marked = data.startswith(codecs.BOM_UTF8)
        found = "UTF-8-SIG" if is_marked else _detect(data, _CANDIDATES + _SEVEN_BIT)
        chosen = codec if codec and found not in _MARKED else found
        name = codecs.lookup(chosen).name.removesuffix("-sig")
        if not codec and name.startswith(("iso2022", "hz", "utf-7")):
            name = "ascii" if data.isascii() else "utf-8"
        if name in ("utf-16", "utf-32"):  # These two would write the machine's byte order.
            name += "-be" if data.startswith("\ufeff".encode(f"{name}-be")) else "-le"
        if not codec and "\0" in data[:8192].decode(name, "replace"):
            raise UnicodeError(
                "is a binary file: it holds NUL bytes; if it is text, use --encoding"
            )
        mark = "\ufeff".encode(name) if name.startswith("utf-") else b""
        return cls(name, mark if data.startswith(mark) else b"", is_guess=not codec)

    @property
    def name(self) -> str:
        name = "Windows-1252" if self.codec == "cp1252" else self.codec.upper()
        return f"{name} BOM" if self.mark else name

    @property
    def _errors(self) -> str:
        """The error handler under which damaged text keeps its bytes."""
        is_wide = self.codec.startswith(("utf-16", "utf-32"))
        return "surrogatepass" if is_wide else "surrogateescape"

    def decode(self, first: bytes, later: Iterable[bytes] = ()) -> Iterator[str]:
        """Yields the text of a file's first bytes, of each later chunk, and of what is left."""
        decode = codecs.getincrementaldecoder(self.codec)(self._errors).decode
        try:
            yield from map(decode, chain([first.removeprefix(self.mark)], later))
            yield decode(b"", True)
        except UnicodeDecodeError as error:
            raise UnicodeError(f"is not valid {self.name}: {error.reason}") from error

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError at the first character that the encoding cannot hold."""
        return self.mark + text.encode(self.codec, self._errors)

    def is_in_doubt(self, text: str) -> bool:
        """Whether the file that was read as `text` may well be in another encoding."""
        is_sound_utf_8 = self.codec == "utf-8" and not _STRAY_BYTE.search(text)
        return self.is_guess and not self.mark and not is_sound_utf_8

    def warning(self, text: str) -> str | None:
        """What the user should know about `text`, which was read in this encoding."""
        if stray := _STRAY_BYTE.search(text):
            line = len(re.findall("\r\n?|\n", text[: stray.start()])) + 1
            return f"line {line} has bytes that are not {self.name}; --encoding names another"
        if self.is_in_doubt(text):
            return f"read as {self.name}; if that is wrong, use --encoding"
        return None


def utf_8_bytes(text: str) -> bytes:
    """Stray bytes go out as they came in, and half of a UTF-16 pair becomes U+FFFD."""
    return _HALF_PAIR.sub("\ufffd", text).encode("utf-8", "surrogateescape")


def likely_encodings(sample: bytes, guess: Encoding) -> list[Encoding]:
    """What to offer for a file in doubt: chardet's free choice is often right, but no default."""
    names = [_detect(sample, None), guess.codec, "utf-8", "cp1252"]
    likely = (Encoding(codecs.lookup(name).name) for name in names if name != "ascii")
    return [*dict.fromkeys(likely)]


def _detect(data: bytes, candidates: list[str] | None) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=candidates, no_match_encoding="utf-8"
    )["encoding"]
    # chardet names no encoding for ASCII with escape codes, nor for a note that starts "BMW".
    return "utf-8" if found is None or found == "ascii" else found


def decode_stream(
    chunks: Iterable[bytes],
    codec: str | None = None,
    warn: Callable[[str], object] = lambda warning: None,
) -> Iterator[str]:
    """Decodes bytes as they arrive, and gives `warn` the encoding's warning at the end.

    ASCII passes at once. The encoding is asked for when enough other bytes have come to tell:
    one whole character, or a long sample if NUL bytes show that characters are wide.
    """
    chunks = iter(chunks)
    held = b""
    texts: list[str] = []
    for chunk in chunks:
        held += chunk
        telling = held if codec else held.lstrip(_PLAIN_BYTES)
        if len(telling) >= (4096 if b"\0" in telling else 4):
            break
        if not telling and (texts or len(held) > 1):  # One byte may be half of UTF-16's first two.
            texts.append(held.decode("ascii"))
            held = b""
            yield texts[-1]
    if not held:
        return
    encoding = Encoding.of(held, codec)
    for text in filter(None, encoding.decode(held, chunks)):
        texts.append(text)
        yield text
    if warning := encoding.warning("".join(texts)):
        warn(warning)
