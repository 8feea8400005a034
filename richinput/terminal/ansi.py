"""Spans as text with colour codes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from math import dist
from zlib import crc32

from richinput.lines.model import HREF, Spans
from richinput.lines.spans import address_in
from richinput.lines.theme import ENTRIES, Color, Look, Theme, rgb

# tmux copies the screen to its history if it is erased from the top left corner, so go round that.
ERASE_FROM_THIS_ROW = "\x1b[2K\x1b[B\x1b[J"
_RESET = "\x1b[0m"
_END_LINK = "\x1b]8;;\x1b\\"


def encode(rows: Iterable[Spans], theme: Theme) -> list[str]:
    """Rows whose text is already safe to print. None of them leaves a style or link switched on."""
    codes_of = _codes_by_role(theme)
    return [_encode_row(spans, codes_of) if spans else "" for spans in rows]


def _encode_row(spans: Spans, codes_of: Callable[[str], tuple[str, str]]) -> str:
    row = current = link = last_role = ""
    for span in spans:
        if span.role != last_role and span.text:
            last_role = span.role
            codes, next_link = codes_of(last_role)
            if next_link != link:
                row += _END_LINK + next_link if link else next_link
                link = next_link
            if codes != current:
                row += _RESET + codes if current else codes
                current = codes
        row += span.text
    if link:
        row += _END_LINK
    return row + _RESET if current else row


@cache
def _codes_by_role(theme: Theme) -> Callable[[str], tuple[str, str]]:
    @lru_cache(maxsize=4096)
    def codes_of(role: str) -> tuple[str, str]:
        if HREF in role and (address := address_in(role)):  # All links share a few looks.
            codes, _ = codes_of(role.replace(HREF + address, ""))
            return codes, _link(address) if theme.links else ""
        return _codes(theme.look(role), theme.depth), ""

    return codes_of


def _link(address: str) -> str:
    """Starts an OSC 8 hyperlink. Its id makes the rows of a wrapped one light up together."""
    return f"\x1b]8;id={crc32(address.encode()):x};{address}\x1b\\"


def _codes(look: Look, depth: int) -> str:
    flags = zip("1349", (look.bold, look.italic, look.underline, look.strike), strict=True)
    codes = [code for code, on in flags if on]
    for color, base in ((look.foreground, 30), (look.background, 40)):
        if color is not None:
            codes.append(_color_code(color, base, depth))
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _color_code(color: Color, base: int, depth: int) -> str:
    if isinstance(color, str):
        if depth == 24:
            return "{};2;{};{};{}".format(base + 8, *rgb(color))
        color = _nearest(color, range(16, 256) if depth == 8 else range(16))
    elif color >= 16 and depth < 8:
        color = _nearest(color, range(16))
    if color >= 16:
        return f"{base + 8};5;{color}"
    return str(base + color if color < 8 else base + 52 + color)


@lru_cache(maxsize=4096)
def _nearest(color: Color, entries: range) -> int:
    wanted = rgb(color)
    if (entry := ENTRIES.get(wanted, -1)) in entries:  # The theme's own colours are all entries.
        return entry
    return min(entries, key=lambda entry: dist(wanted, rgb(entry)))
