"""Keeps text from acting on the terminal."""

from __future__ import annotations

import re
from codecs import getincrementaldecoder

from richinput.text.patterns import lazy_pattern

# C0 and C1 controls, line and paragraph separators, bidi embeddings, overrides and isolates,
# lone surrogates, and the cell that kitty replaces with a picture.
CONTROL = lazy_pattern(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U0010eeee]"
)
# Unicode's line and paragraph separators. They end a row of prose, but no line of Markdown.
SEPARATOR = lazy_pattern("[\u2028\u2029]")
_SIGNS = {"\x7f": "␡", "\u2028": "␤", "\u2029": "␤"}


def _stand_in(match: re.Match[str]) -> str:
    code = ord(match[0])
    if code < 0x20:
        return chr(0x2400 + code)
    if 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    return _SIGNS.get(match[0]) or f"<U+{code:04X}>"


def visible(text: str) -> str:
    """Names each control, a line break included: by its sign, as `␛`, or else as `<U+202E>`.

    Tabs stay: wrapping turns them into blanks.
    """
    return CONTROL.sub(_stand_in, text)


def require_text(value: object, name: str = "text") -> str:
    """Returns what a caller passed as `name`, or raises TypeError if it is not a str."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value


def unify_line_breaks(text: str) -> str:
    """CR and CRLF as LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


class CodeUnits:
    """Joins surrogate pairs, which a server that counts in UTF-16 may cut between two deltas."""

    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf-16-le")("surrogatepass")

    def join(self, text: str) -> str:
        return self._decoder.decode(text.encode("utf-16-le", "surrogatepass"))

    def finish(self) -> str:
        return self._decoder.decode(b"", final=True)


def as_document(text: str) -> str:
    """A whole text as the parser takes it: with LF line ends and no byte order mark."""
    return unify_line_breaks(text.removeprefix("\ufeff"))
