"""The escape sequences of kitty's picture protocol, with its Unicode placeholders, and iTerm2's."""

from __future__ import annotations

import base64
import itertools
import os
from typing import NamedTuple

from richinput.lines.model import Span, Spans

PLACEHOLDER = "\U0010eeee"
_CHUNK = 4096

# The combining marks that the protocol reads as 0, 1, 2 and so on.
_MARK_RANGES = """
305 30D-30E 310 312 33D-33F 346 34A-34C 350-352 357 35B 363-36F 483-487 592-595 597-599 59C-5A1
5A8-5A9 5AB-5AC 5AF 5C4 610-617 657-65B 65D-65E 6D6-6DC 6DF-6E2 6E4 6E7-6E8 6EB-6EC 730 732-733
735-736 73A 73D 73F-741 743 745 747 749-74A 7EB-7F1 7F3 816-819 81B-823 825-827 829-82D 951
953-954 F82-F83 F86-F87 135D-135F 17DD 193A 1A17 1A75-1A7C 1B6B 1B6D-1B73 1CD0-1CD2 1CDA-1CDB 1CE0
1DC0-1DC1 1DC3-1DC9 1DCB-1DCC 1DD1-1DE6 1DFE 20D0-20D1 20D4-20D7 20DB-20DC 20E1 20E7 20E9 20F0
2CEF-2CF1 2DE0-2DFF A66F A67C-A67D A6F0-A6F1 A8E0-A8F1 AAB0 AAB2-AAB3 AAB7-AAB8 AABE-AABF AAC1
FE20-FE26 10A0F 10A38 1D185-1D189 1D1AA-1D1AD 1D242-1D244
"""
MARKS = "".join(
    chr(code)
    for ends in (entry.split("-") for entry in _MARK_RANGES.split())
    for code in range(int(ends[0], 16), int(ends[-1], 16) + 1)
)
MAX_CELLS = len(MARKS)

# All programs on a terminal share its ids, so each process starts at a random one.
_serials = itertools.count(int.from_bytes(os.urandom(6), "big"))
_STRIDE = 1_000_003


class ImageId(NamedTuple):
    """A cell carries the low 24 bits as its colour, and the high byte as its third mark."""

    number: int
    color: str


def new_id(depth: int) -> ImageId:
    """At 256 colours the low bits must be an entry of the colour cube to survive conversion."""
    first, count = (1, 0xFFFFFF) if depth == 24 else (16, 216)
    high, low = divmod(next(_serials) * _STRIDE % (255 * count), count)
    low += first
    return ImageId((high + 1) << 24 | low, f"#{low:06x}" if depth == 24 else str(low))


def cells(image: ImageId, columns: int, rows: int) -> tuple[Spans, ...]:
    """Every cell names its row and column, so a menu over one leaves its neighbours whole."""
    role, high = f"picture fg:{image.color}", MARKS[image.number >> 24]
    return tuple(
        (Span("".join(PLACEHOLDER + row + column + high for column in MARKS[:columns]), role),)
        for row in MARKS[:rows]
    )


def upload(image: ImageId, png: bytes, columns: int, rows: int, tmux: bool) -> str:
    data = base64.b64encode(png).decode()
    first = f"a=T,U=1,f=100,i={image.number},c={columns},r={rows},"
    return "".join(
        _command(
            f"{'' if start else first}q=2,m={int(start + _CHUNK < len(data))};"
            + data[start : start + _CHUNK],
            tmux,
        )
        for start in range(0, len(data), _CHUNK)
    )


def delete(image: ImageId, tmux: bool) -> str:
    return _command(f"a=d,d=I,i={image.number},q=2", tmux)


def _command(body: str, tmux: bool) -> str:
    return f"\x1bPtmux;\x1b\x1b_G{body}\x1b\x1b\\\x1b\\" if tmux else f"\x1b_G{body}\x1b\\"


def inline_image(png: bytes, columns: int, rows: int) -> str:
    """Stretches `png` over these cells, from the cursor. Terminals differ on where that ends up."""
    size = f"size={len(png)};width={columns};height={rows};preserveAspectRatio=0"
    return f"\x1b]1337;File=inline=1;{size};doNotMoveCursor=1:{base64.b64encode(png).decode()}\x07"
