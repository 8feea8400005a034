"""Matrices, cases and aligned equations, and the formula as a whole."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import NamedTuple

from richinput.tex.parse.parser import ROW_ENDS, Parser, fence, misplaced
from richinput.tex.parse.rows import group, make_row, ungrouped
from richinput.tex.parse.vocabulary import EMS_PER_UNIT
from richinput.tex.symbols import symbol_named
from richinput.tex.tree import EMPTY, MAX_CELLS, Node, Space, Table, TableStyle, TexError
from richinput.text.patterns import lazy_pattern


class _Shape(NamedTuple):
    style: TableStyle
    aligns: str  # repeated across the columns; empty if an argument gives them
    left: str = ""
    right: str = ""
    gap: int = 2


ENVIRONMENTS = {
    **dict.fromkeys(("matrix", "smallmatrix"), _Shape("matrix", "c")),
    "pmatrix": _Shape("matrix", "c", "(", ")"),
    "bmatrix": _Shape("matrix", "c", "[", "]"),
    "Bmatrix": _Shape("matrix", "c", "{", "}"),
    "vmatrix": _Shape("matrix", "c", "|", "|"),
    "Vmatrix": _Shape("matrix", "c", "‖", "‖"),
    **dict.fromkeys(("array", "darray"), _Shape("matrix", "")),
    "subarray": _Shape("stack", ""),
    **dict.fromkeys(("cases", "dcases"), _Shape("cases", "l", "{")),
    **dict.fromkeys(("rcases", "drcases"), _Shape("cases", "l", "", "}")),
    **dict.fromkeys(("aligned", "align", "split", "flalign"), _Shape("aligned", "rl", gap=4)),
    **dict.fromkeys(("alignat", "alignedat"), _Shape("aligned", "rl", gap=0)),
    "eqnarray": _Shape("cases", "rcl", gap=1),
    **dict.fromkeys(("gathered", "gather", "equation", "displaymath"), _Shape("lines", "c")),
    **dict.fromkeys(("multline", "multlined"), _Shape("lines", "l")),
}
_COLUMN_SPACING = lazy_pattern(r"@\{(?:[ ~]|\\[,:;! ]|\\q?quad|\\hspace\{[^{}]*\})*\}")
_REPEATED = lazy_pattern(r"\*\{(\d\d?)\}\{([lcr|]{1,4})\}")
_ROW_SPACING = lazy_pattern(rf"\[ ?-?[\d.]+ ?({'|'.join(EMS_PER_UNIT)}) ?\]")


class _Grid(NamedTuple):
    rows: list[list[Node]]
    tags: list[Node | None]
    rules: set[int]


def whole_formula(parser: Parser) -> Node:
    grid = _read_grid(parser, columns=False)
    parser.expect("")
    return _table(parser, grid, ENVIRONMENTS["multline"])


def environment(parser: Parser, command: str) -> Node:
    tokens = parser.tokens
    name = tokens.word(command)
    shape = ENVIRONMENTS.get(name.removesuffix("*"))
    if shape is None:
        raise TexError(f"unknown environment {name[:30]}")
    if re.match(r"\[[tbclr]\]", "".join(tokens.upcoming(3))):
        if name.endswith("matrix*"):
            shape = shape._replace(aligns=_columns("".join(tokens.optional() or ()))[0])
        elif name in ("array", "aligned", "gathered", "alignedat"):
            tokens.optional()  # where it sits against the line
    if name.removesuffix("*").endswith("at") and not tokens.word(name).isdigit():
        raise TexError(f"{name} needs its number of columns")
    bars: frozenset[int] = frozenset()
    declared = not shape.aligns
    if declared:
        aligns, bars = _columns(tokens.word(name))
        shape = shape._replace(aligns=aligns)
    outer_tag, parser.tag = parser.tag, None
    grid = _read_grid(parser, columns=shape.style != "lines")
    parser.tag = outer_tag
    closer = tokens.take()
    if closer not in ("", "}", r"\end"):
        raise misplaced(closer)
    if closer != r"\end" or tokens.word(closer) != name:
        raise TexError(rf"missing \end{{{name}}}")
    if declared and any(len(row) > len(shape.aligns) for row in grid.rows):
        raise TexError(f"more cells than {name} has columns")
    return fence(shape.left, _table(parser, grid, shape, bars), shape.right)


def _columns(specification: str) -> tuple[str, frozenset[int]]:
    specification = _COLUMN_SPACING.sub("", specification)
    specification = _REPEATED.sub(lambda match: match[2] * int(match[1]), specification)
    if not re.fullmatch(r"[|: ]*[lcr][lcr|: ]*", specification):
        raise TexError("columns must be l, c, r or |")
    aligns, bars = "", set()
    for char in specification.replace(" ", ""):
        if char in "|:":
            bars.add(len(aligns))
        else:
            aligns += char
    return aligns, frozenset(bars)


def _read_grid(parser: Parser, columns: bool) -> _Grid:
    tokens = parser.tokens
    grid = _Grid([], [], set())
    while True:
        while columns and (tokens.accept(r"\hline") or tokens.accept(r"\hdashline")):
            grid.rules.add(len(grid.rows))
        row = [parser.sequence()]
        while columns and tokens.accept("&"):
            row.append(parser.sequence())
        more = tokens.peek() in ROW_ENDS
        if more or row != [EMPTY] or parser.tag or not grid.rows:
            grid.rows.append(row)
            grid.tags.append(parser.tag)
        parser.tag = None
        if not more:
            return grid
        tokens.take()
        if not columns:
            _check_not_escaped(parser)
        if _ROW_SPACING.match("".join(tokens.upcoming(16)).lstrip()):
            tokens.optional()


def _check_not_escaped(parser: Parser) -> None:
    r"""Text escaped twice has `\\frac`, which TeX reads as a new line and four letters."""
    name = "".join(takewhile(str.isalpha, parser.tokens.upcoming(24)))
    command = "\\" + name
    if len(name) > 1 and (command in parser.constructs or symbol_named(command)):
        raise TexError(f"two backslashes before {name}")


def _table(parser: Parser, grid: _Grid, shape: _Shape, bars: frozenset[int] = frozenset()) -> Node:
    if shape.style == "lines" and len(grid.rows) == 1:
        [[line]], [tag] = grid.rows, grid.tags
        return make_row([group([line]), Space(2), tag]) if tag else line
    count = max(max(map(len, grid.rows)), max(bars, default=0))
    parser.cells += count * len(grid.rows)
    if parser.cells > MAX_CELLS:
        raise TexError(f"more than {MAX_CELLS} cells")
    rows = [row + [EMPTY] * (count - len(row)) for row in grid.rows]
    aligns = (shape.aligns * count)[:count]
    if tagged := any(grid.tags):
        rows = [[*row, ungrouped(tag or EMPTY)] for row, tag in zip(rows, grid.tags, strict=True)]
        aligns += "r"
    cells = tuple(map(tuple, rows))
    return Table(cells, shape.style, aligns, bars, frozenset(grid.rules), tagged, shape.gap)
