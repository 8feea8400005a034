"""Keeps text from acting on the terminal."""

from __future__ import annotations

import re

from richinput.text.patterns import lazy_pattern

# C0 and C1 controls, line and paragraph separators, bidi embeddings, overrides and isolates,
# lone surrogates, and the cell that kitty replaces with a picture.
_UNSAFE = lazy_pattern(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U0010eeee]"
)


def _stand_in(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else "␡" if code == 0x7F else "\ufffd"


def visible(text: str) -> str:
    """Replace each control, a line break included, by one printable character.

    Offsets are unchanged. Tabs stay: wrapping turns them into blanks.
    """
    return _UNSAFE.sub(_stand_in, text)


def unify_line_breaks(text: str) -> str:
    """CR and CRLF as LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
