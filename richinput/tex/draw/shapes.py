"""Delimiters, roots, integrals, braces and arrows, drawn at any size."""

from __future__ import annotations

from richinput.tex.draw.boxes import Box, beside, blank, drawn, stacked
from richinput.tex.tree import Mark

# Top, filler, middle, bottom.
_TALL = {
    "(": "⎛⎜⎜⎝",
    ")": "⎞⎟⎟⎠",
    "[": "⎡⎢⎢⎣",
    "]": "⎤⎥⎥⎦",
    "{": "⎧⎪⎨⎩",
    "}": "⎫⎪⎬⎭",
    "⌊": "⎢⎢⎢⎣",
    "⌋": "⎥⎥⎥⎦",
    "⌈": "⎡⎢⎢⎢",
    "⌉": "⎤⎥⎥⎥",
    "⟦": "╓║║╙",
    "⟧": "╖║║╜",
    "|": "││││",
    "‖": "║║║║",
    "↑": "↑│││",
    "↓": "│││↓",
    "↕": "↑││↓",
    "⇑": "⇑║║║",
    "⇓": "║║║⇓",
    "⇕": "⇑║║⇓",
    "∫": "⌠⎮⎮⌡",
}
_MAX_DIAGONAL = 5  # rows; a taller root has an upright stroke
_TWO_ROWS = {"{": "⎰⎱", "}": "⎱⎰"}
_ANGLES = {"⟨": "╱╲", "⟩": "╲╱"}
# Left end, filler, middle, right end.
_LONG = {
    **{arrow: "───" + arrow for arrow in "→↠⇀⇁"},
    **{arrow: arrow + "───" for arrow in "←↞↼↽"},
    **{"↔": "←──→", "⇒": "═══⇒", "⇐": "⇐═══", "⇔": "⇐══⇒", "↦": "├──→", "=": "════"},
}


def _run(parts: str, length: int, middle: int) -> str:
    first, filler, centre, last = tuple(parts)
    return first + "".join(centre if i == middle else filler for i in range(1, length - 1)) + last


def grown(delimiter: str, height: int, baseline: int) -> Box | None:
    """Draws `delimiter` over `height` rows, or returns None if it cannot grow."""
    if height == 2 and delimiter in _TWO_ROWS:
        return drawn(_TWO_ROWS[delimiter], baseline)
    if height > 1 and delimiter in _TALL:
        middle = baseline if 0 < baseline < height - 1 else height // 2
        return drawn(_run(_TALL[delimiter], height, middle), baseline)
    if height > 1 and delimiter in _ANGLES:
        return _angle(delimiter, height, baseline)
    return None


def _angle(delimiter: str, height: int, baseline: int) -> Box:
    upper, lower = tuple(_ANGLES[delimiter])
    half = height // 2
    width = half + height % 2
    steps = [(width - 1 - row, upper) for row in range(half)]
    steps += [(0, delimiter)] * (height % 2) + [(step, lower) for step, _ in reversed(steps)]
    rows = [(" " * step + stroke).ljust(width) for step, stroke in steps]
    return drawn(rows if delimiter == "⟨" else [row[::-1] for row in rows], baseline)


def long_arrow(arrow: str, width: int) -> Box | None:
    return drawn([_run(_LONG[arrow], width, 0)]) if arrow in _LONG else None


def marked(body: Box, mark: Mark) -> Box:
    """Draws `body` with an accent on a row of its own."""
    if not mark.wide:
        line = mark.glyph
    elif body.width > 1:
        line = _run(mark.wide, body.width, (body.width - 1) // 2)
    elif mark.wide[1] != mark.wide[2]:
        line = _run(mark.wide, 3, 1)
    else:
        line = mark.wide[0] if len(set(mark.wide)) == 1 else mark.glyph
    parts = [body, drawn([line])]
    box = stacked(parts, 0) if mark.under else stacked(parts[::-1], 1)
    return box._replace(tall=body.tall)


def radical(body: Box, index: str) -> Box:
    """Draws a root sign over `body`, with an index in raised characters."""
    height = body.height
    if height == 1:
        strokes = [" " * len(index + "√"), index + "√"]
    elif height > _MAX_DIAGONAL:
        strokes = ["", index + "│", *"│" * (height - 2), "╲│"]
        strokes = [stroke.rjust(max(1, len(index)) + 1) for stroke in strokes]
    else:
        strokes = [(" " * (height - row) + "╱").ljust(height + 1) for row in range(height)]
        strokes = ["", index + "╱", *strokes[1:-1], "╲" + strokes[-1][1:]]
        strokes = [stroke.rjust(max(height, len(index)) + 1) for stroke in strokes]
    box = beside([drawn(strokes, body.baseline + 1), stacked([drawn(["_" * body.width]), body], 1)])
    return box._replace(tall=body.tall)


def framed(body: Box) -> Box:
    line = "─" * (body.width + 2)
    rows = (f"┌{line}┐", *(f"│ {row} │" for row in body.rows), f"└{line}┘")
    return Box(rows, body.width + 4, body.baseline + 1, True)


def scripted(base: Box, low: Box | None, high: Box | None) -> Box:
    """Puts scripts at the right of a tall `base`, level with its ends where there is room."""
    overlap = int(base.height > 2 or not (low and high))
    between = blank(0, base.height - overlap * (bool(low) + bool(high)))
    column = stacked([box for box in (high, between, low) if box], 0, "l")
    above = base.baseline + (high.height - overlap if high else 0)
    return beside([base, column._replace(baseline=above)])
