"""Delimiters, roots, integrals, braces and arrows, drawn at any size."""

from __future__ import annotations

from richinput.tex.boxes import Box, beside, blank, drawn, padded, stacked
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
_TWO_ROWS = {"{": "⎰⎱", "}": "⎱⎰"}
_ANGLES = {"⟨": "╱╲", "⟩": "╲╱"}
# Left end, filler, middle, right end.
_LONG = {
    "→": "───→",
    "←": "←───",
    "↔": "←──→",
    "⇒": "═══⇒",
    "⇐": "⇐═══",
    "⇔": "⇐══⇒",
    "↦": "├──→",
    "↠": "───↠",
    "↞": "↞───",
    "⇀": "───⇀",
    "⇁": "───⇁",
    "↼": "↼───",
    "↽": "↽───",
    "=": "════",
}


def _run(parts: str, length: int, middle: int) -> str:
    first, filler, centre, last = parts
    return first + "".join(centre if i == middle else filler for i in range(1, length - 1)) + last


def grown(delimiter: str, height: int, baseline: int) -> Box | None:
    """`delimiter` over `height` rows, or None if it cannot grow."""
    if height == 2 and delimiter in _TWO_ROWS:
        return drawn(_TWO_ROWS[delimiter], baseline)
    if height > 1 and delimiter in _TALL:
        middle = baseline if 0 < baseline < height - 1 else height // 2
        return drawn(_run(_TALL[delimiter], height, middle), baseline)
    if height > 1 and delimiter in _ANGLES:
        return _angle(delimiter, height, baseline)
    return None


def _angle(delimiter: str, height: int, baseline: int) -> Box:
    upper, lower = _ANGLES[delimiter]
    half = height // 2
    width = half + height % 2
    steps = [(width - 1 - row, upper) for row in range(half)]
    steps += [(0, delimiter)] * (height % 2) + [(step, lower) for step, _ in reversed(steps)]
    rows = [(" " * step + stroke).ljust(width) for step, stroke in steps]
    return drawn(rows if delimiter == "⟨" else [row[::-1] for row in rows], baseline)


def long_arrow(arrow: str, width: int) -> Box | None:
    return drawn([_run(_LONG[arrow], width, 0)]) if arrow in _LONG else None


def marked(body: Box, mark: Mark) -> Box:
    """`body` with an accent on a row of its own."""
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


def radical(body: Box, index: Box | None) -> Box:
    """A root sign over `body`."""
    height = body.height
    if height == 1:
        sign = drawn([" ", "√"], 1)
        roof = "_" * body.width
    else:
        strokes = [(" " * (height - row) + "╱").ljust(height + 1) for row in range(height)]
        strokes[-1] = "╲" + strokes[-1][1:]
        sign = drawn([" " * (height + 1), *strokes], body.baseline + 1)
        roof = "_" * body.width
    box = beside([sign, stacked([drawn([roof]), body], 1)])._replace(tall=body.tall)
    if index is None:
        return box
    # The index rests on the hook of the sign.
    lead = max(0, index.width - 1)
    top = box.height - 1 - index.height
    rows = [" " * lead + row for row in (" " * box.width,) * max(0, -top) + box.rows]
    for offset, row in enumerate(padded(index, lead + 1).rows, max(0, top)):
        rows[offset] = row + rows[offset][lead + 1 :]
    return Box(tuple(rows), box.width + lead, box.baseline + max(0, -top), box.tall)


def framed(body: Box) -> Box:
    line = "─" * (body.width + 2)
    rows = (f"┌{line}┐", *(f"│ {row} │" for row in body.rows), f"└{line}┘")
    return Box(rows, body.width + 4, body.baseline + 1, True)


def scripted(base: Box, low: Box | None, high: Box | None) -> Box:
    """Scripts at the right of `base`: level with its ends if it is tall, else on new rows."""
    overlap = 1 if base.tall and base.height > 2 else 0
    span = base.height if base.tall else 1
    above = base.baseline if base.tall else 0
    column = [blank(0, span - overlap * (bool(low) + bool(high)))]
    if high:
        column.insert(0, high)
        above += high.height - overlap
    if low:
        column.append(low)
    scripts = stacked(column, 0, "l")._replace(baseline=above)
    return beside([base, scripts])._replace(tall=base.tall)
