"""Finds out how a text file is encoded, and converts it both ways without changing a byte."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

_SAMPLE_BYTES = 8192
# Python's codec rejects the five bytes that Windows reads as the C1 controls of the same number.
_WINDOWS_1252 = "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(256))
_TO_WINDOWS_1252 = codecs.charmap_build(_WINDOWS_1252)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# How UTF-8's accented letters, quotes and dashes read in Windows-1252.
_MISREAD_UTF_8 = re.compile(f"(Ã|â€)[{_WINDOWS_1252[0x80:0xC0]}]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Encoding:
    """A codec, and the byte order mark that the file starts with."""

    codec: str = "utf-8"
    mark: bytes = b""

    @property
    def name(self) -> str:
        name = "Windows-1252" if self.codec == "cp1252" else self.codec.upper()
        return name + " BOM" * bool(self.mark)

    @property
    def errors(self) -> str:
        """The error handler under which damaged text keeps its bytes."""
        wide = self.codec.startswith(("utf-16", "utf-32"))
        return "surrogatepass" if wide else "surrogateescape"

    def decode(self, data: bytes) -> str:
        return "".join(_decode_as(self, [data]))

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError at the first character that the encoding cannot hold."""
        if self.codec == "cp1252":
            return codecs.charmap_encode(text, "strict", _TO_WINDOWS_1252)[0]
        return self.mark + text.encode(self.codec, self.errors)


# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKED = [
    Encoding(codec, "\ufeff".encode(codec))
    for codec in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
]


def detect(data: bytes, codec: str | None = None, *, whole: bool = True) -> Encoding:
    """The encoding of `data`, which is a file's start unless `whole`.

    A byte order mark wins over `codec`. Raises UnicodeError if the file is binary.
    """
    for encoding in _MARKED:
        if data.startswith(encoding.mark):
            return encoding
    if codec:
        name = codecs.lookup(codec).name.removesuffix("-sig")
        return Encoding(f"{name}-le" if name in ("utf-16", "utf-32") else name)
    if b"\0" in data[:_SAMPLE_BYTES]:
        return _unmarked_utf_16(data[:_SAMPLE_BYTES])
    text = codecs.utf_8_decode(data, "surrogateescape", whole)[0]
    # Windows-1252 text is now and then valid UTF-8 by chance, and UTF-8 now and then damaged.
    strays = len(_STRAY_BYTE.findall(text))
    sound = len(text) - len(text.encode("ascii", "ignore")) - strays
    return Encoding("cp1252" if strays and strays >= sound else "utf-8")


def _unmarked_utf_16(sample: bytes) -> Encoding:
    def plain_share(codec: str) -> float:
        try:
            text = codecs.getincrementaldecoder(codec)().decode(sample)
        except UnicodeError:
            return 0
        if not text or _CONTROL.search(text) or not (text.isascii() or re.search("[ \r\n]", text)):
            return 0
        return len(text.encode("ascii", "ignore")) / len(text)

    share, codec = max((plain_share(codec), codec) for codec in ("utf-16-le", "utf-16-be"))
    if share < 0.02 or _is_utf_8_with_stray_nuls(sample):
        raise UnicodeError("is a binary file, not text: it holds NUL bytes")
    return Encoding(codec)


def _is_utf_8_with_stray_nuls(sample: bytes) -> bool:
    """Read as UTF-16, any two ASCII letters make a Chinese character."""
    text = codecs.utf_8_decode(sample.replace(b"\0", b""), "surrogateescape", False)[0]
    is_sound = not _STRAY_BYTE.search(text) and not _CONTROL.search(text)
    return is_sound and sample.count(0) * 4 < len(sample)


def doubt(encoding: Encoding, text: str) -> str | None:
    """A warning, if `text` does not look like what its author wrote."""
    if encoding.errors == "surrogateescape" and (stray := _STRAY_BYTE.search(text)):
        return f"line {_line_of(stray)} has bytes that are not {encoding.name}"
    if encoding.codec == "cp1252":
        # Western words have an accent here and there. Other scripts, misread, are all accents.
        runs = re.findall("[^\0-\x7f]+", text)
        dense = sum(len(run) for run in runs if len(set(run)) > 2)
        if dense > 8 and dense * 2 > sum(map(len, runs)):
            return "read as Windows-1252, which looks wrong; convert it, or use --encoding"
        if misread := _MISREAD_UTF_8.search(text):
            return f"read as Windows-1252, but line {_line_of(misread)} looks like UTF-8"
    return None


def _line_of(found: re.Match[str]) -> int:
    return len(re.findall("\r\n?|\n", found.string[: found.start()])) + 1


def decode_stream(
    chunks: Iterable[bytes],
    codec: str | None = None,
    warn: Callable[[str], object] = lambda warning: None,
) -> Iterator[str]:
    """Decode bytes as they arrive. The first that are not plain ASCII settle the encoding.

    At the end, `warn` is told of any `doubt`.
    """
    chunks = iter(chunks)
    held = b""
    texts: list[str] = []
    for chunk in chunks:
        held += chunk
        # Wait for the rest of a byte order mark, a UTF-16 unit or a UTF-8 sequence.
        if not texts and len(held) < 4 and not (len(held) > 1 and _is_plain(held)):
            continue
        if not codec and _is_plain(held):
            texts.append(held.decode("ascii"))
            held = b""
            yield texts[-1]
        elif codec or not _is_plain(codecs.utf_8_decode(held, "replace", False)[0].encode()):
            encoding = detect(held, codec, whole=False)
            break
    else:
        encoding = detect(held, codec)
    for text in _decode_as(encoding, chain([held], chunks)):
        texts.append(text)
        yield text
    if warning := doubt(encoding, "".join(texts)):
        warn(warning)


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _decode_as(encoding: Encoding, chunks: Iterable[bytes]) -> Iterator[str]:
    if encoding.codec == "cp1252":
        yield from (codecs.charmap_decode(chunk, "strict", _WINDOWS_1252)[0] for chunk in chunks)
        return
    decoder = codecs.getincrementaldecoder(encoding.codec)(encoding.errors)
    mark = encoding.mark
    try:
        for chunk in chunks:
            yield decoder.decode(chunk.removeprefix(mark))
            mark = b""
        yield decoder.decode(b"", True)
    except UnicodeDecodeError as error:
        raise UnicodeError(f"is not valid {encoding.name}: {error.reason}") from error
