"""DEC's sixel format: bands six pixels high, in which each colour is drawn as one line of text."""

from __future__ import annotations

import re
from collections.abc import Sequence

# A pixel of this value is left as the terminal has it.
CLEAR = 255

_BAND = 6
# A character is 63 plus one bit for each pixel of its column, the lowest bit on top.
_CHARACTERS = bytes((63 + bits) % 256 for bits in range(256))
_REPEAT = re.compile(rb"(.)\1{3,}")


def encode(pixels: bytes, width: int, palette: Sequence[int]) -> str:
    """Returns the escape sequence that draws `pixels` from the cursor.

    `pixels` holds a colour's number for each pixel, row by row. `palette` holds the red, green and
    blue of each colour, from 0 to 255.
    """
    # Unused numbers are defined too, or tmux would pass on a definition that is not valid.
    colors = range(max(set(pixels) - {CLEAR}, default=0) + 1)
    definitions = "".join(
        f"#{color};2;" + ";".join(str(round(part / 2.55)) for part in palette[3 * color :][:3])
        for color in colors
    )
    rows = [pixels[start : start + width] for start in range(0, len(pixels), width)]
    bands = [_band(rows[top : top + _BAND]) for top in range(0, len(rows), _BAND)]
    # The 1 after "P0;" keeps clear pixels clear, and the quoted 1;1 makes pixels square.
    return f'\x1bP0;1;0q"1;1;{width};{len(rows)}{definitions}{"-".join(bands)}\x1b\\'


def _band(rows: list[bytes]) -> str:
    lines = []
    for color in sorted(set().union(*rows) - {CLEAR}):
        is_color = bytes(color) + b"\1" + bytes(255 - color)
        # As one long integer, a whole row's bits are shifted into place at once.
        bits = sum(
            int.from_bytes(row.translate(is_color), "big") << y for y, row in enumerate(rows)
        )
        line = bits.to_bytes(len(rows[0]), "big").rstrip(b"\0").translate(_CHARACTERS)
        lines.append(b"#%d%s" % (color, _REPEAT.sub(_repeated, line)))
    return b"$".join(lines).decode()


def _repeated(run: re.Match[bytes]) -> bytes:
    return b"!%d%s" % (len(run[0]), run[1])
