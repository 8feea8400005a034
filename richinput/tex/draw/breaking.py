"""Fits a displayed formula to a width, by breaking it before relations and operators."""

from __future__ import annotations

import re
from typing import NamedTuple

from richinput.tex.draw import shapes
from richinput.tex.draw.boxes import Box, beside, blank, stacked
from richinput.tex.draw.cells import equation_column, run_together
from richinput.tex.draw.display import Layout, Style
from richinput.tex.draw.grids import TAG_GAP, grid, table_cells
from richinput.tex.draw.inline import flat
from richinput.tex.draw.spacing import Atom, has_own_blank
from richinput.tex.tree import (
    EMPTY,
    Enclosed,
    Fenced,
    Node,
    Scripts,
    Symbol,
    Table,
    Text,
    row_of,
)

# What a break costs, by where it falls. Each bracket around it adds to that.
_AT_GAP, _AT_CLAUSE, _AT_RELATION = 0, 1, 2
_AT_SUM, _AT_PRODUCT, _AT_BLANK, _AT_WORST = 9, 11, 14, 30
_IN_BRACKETS = 12
_PER_LINE = 3
_INDENT = 2
_MAX_NESTING = 4  # brackets, boxes and tables to break within
_MAX_PIECES_PER_LINE = 60
_IMPLICATIONS = frozenset("⇒⇐⇔⟹⟸⟺")
_ONE_ROW_PIECE = re.compile(r"( *)((?:[−+=] )?[^ ](?:[^ +−]|(?<=[(])[+−])*)")


class _Piece(NamedTuple):
    box: Box
    gap: int
    cost: int | None  # of a break before it, or None where there can be none


def fitted(layout: Layout, node: Node, width: int, depth: int = 0) -> Box | None:
    """`node` in two dimensions, on as many lines as it needs."""
    whole = layout.box(node, Style.DISPLAY)
    return whole if whole.width <= width else _joined(_broken(layout, node, width, depth))


def fitted_row(layout: Layout, node: Node, width: int) -> Box | None:
    """The one-row form of `node`, on as many lines as it needs."""
    pieces: list[_Piece] = []
    depth, last = 0, ""
    for blanks, text in _ONE_ROW_PIECE.findall(flat(node).strip()):
        cost = _AT_RELATION if text[0] == "=" else _AT_SUM if text[0] in "+−" else _AT_BLANK
        cost = _AT_GAP if last == ";" else cost + _IN_BRACKETS * depth
        pieces.append(_Piece(layout.text(text), len(blanks), cost))
        depth = max(0, depth + sum(map(text.count, "([{")) - sum(map(text.count, ")]}")))
        last = text[-1]
    return _joined(_lines(pieces, width))


def _broken(layout: Layout, row: Node, width: int, depth: int) -> list[Box]:
    return _lines(_pieces(layout, row, width, depth), width)


def _pieces(layout: Layout, row: Node, width: int, depth: int) -> list[_Piece]:
    pieces: list[_Piece] = []
    before: Atom | None = None
    clause = 0  # atoms since the last comma, text, implication or wide gap
    for atom, box in layout.atoms(row, Style.DISPLAY):
        cost = _cost(before, atom)
        if cost == _AT_RELATION and clause == 1:  # `for all x` / `> 0` reads badly
            cost = _AT_BLANK
        clause = 1 if cost in (_AT_GAP, _AT_CLAUSE) else clause + 1
        if isinstance(atom.node, Text) or (cost == _AT_CLAUSE and atom.kind == "rel"):
            clause = 0
        lead = 0 if before is None else _INDENT + (cost is None or cost == _AT_WORST) * 2
        first, *rest = _split(layout, atom.node, box, width - lead, depth)
        pieces += [_Piece(first.box, atom.gap + first.gap, cost), *rest]
        if atom.node is not EMPTY:
            before = atom
    return pieces


def _cost(before: Atom | None, atom: Atom) -> int | None:
    if before is None or atom.kind in ("punct", "close") or before.kind in ("open", "sign"):
        return None
    apart = atom.gap or has_own_blank(before, atom)
    if before.kind in ("rel", "bin", "op"):
        return _AT_WORST if apart else None
    if atom.gap > 1:
        return _AT_GAP
    if before.kind == "punct" or (apart and isinstance(atom.node, Text)):
        return _AT_CLAUSE
    if atom.kind == "rel":
        return _AT_CLAUSE if flat(atom.node) in _IMPLICATIONS else _AT_RELATION
    if atom.kind == "bin":
        return _AT_SUM if flat(atom.node) in ("+", "−", "±", "∓") else _AT_PRODUCT
    closed = before.node.base if isinstance(before.node, Scripts) else before.node
    stop = isinstance(atom.node, Symbol) and not atom.node.text.isalnum()
    return _AT_BLANK if apart or (isinstance(closed, Fenced) and not stop) else None


def _split(layout: Layout, node: Node, box: Box, width: int, depth: int) -> list[_Piece]:
    """An atom as the pieces that it may break into."""
    whole = [_Piece(box, 0, None)]
    if isinstance(node, Text):
        words = re.findall(r"( *)([^ ]+ *$|[^ ]+)", node.text)
        return [_Piece(layout.text(word), len(gap), _AT_PRODUCT) for gap, word in words] or whole
    if box.width <= width * 2 // 3 or depth >= _MAX_NESTING:
        return whole
    if isinstance(node, Table) and box.width > width:
        return [_Piece(_narrow_table(layout, node, width, depth) or box, 0, None)]
    if isinstance(node, Enclosed) and node.notation == "box" and box.width > width:
        body = fitted(layout, node.body, width - 4, depth + 1)
        return [_Piece(shapes.framed(body), 0, None)] if body else whole
    pair = node.base if isinstance(node, Scripts) and not node.stacked else node
    if not isinstance(pair, Fenced) or pair.body is EMPTY:
        return whole
    if isinstance(pair.body, Table):
        table = _narrow_table(layout, pair.body, width - 4, depth) if box.width > width else None
        if table is None or pair is not node:
            return whole
        return [_Piece(layout.fenced(pair.left, table, pair.right, pair.body), 0, None)]
    inside = [
        piece if piece.cost is None else piece._replace(cost=piece.cost + _IN_BRACKETS)
        for piece in _pieces(layout, pair.body, width - 2, depth + 1)
    ]
    body = layout.box(pair.body, Style.DISPLAY)
    right = layout.delimiter(pair.right, body)
    if isinstance(node, Scripts):
        right = layout.with_scripts(right, node)
    return [_Piece(layout.delimiter(pair.left, body), 0, None), *inside, _Piece(right, 0, None)]


def _narrow_table(layout: Layout, table: Table, width: int, depth: int) -> Box | None:
    """Equations or cases with their rows broken. A matrix cannot be."""
    equations = not table.rules and all(equation_column(table, row) for row in table.rows)
    if table.style not in ("aligned", "lines", "cases") and not equations:
        return None
    depth += 2  # a table is tried in two ways
    box = _still_aligned(layout, table, width, depth) or _unaligned(layout, table, width, depth + 1)
    return box and box._replace(baseline=(box.height - 1) // 2)


def _still_aligned(layout: Layout, table: Table, width: int, depth: int) -> Box | None:
    """Equations with only their right sides broken, if the left sides leave room for that."""
    if table.style != "aligned" or len(table.aligns) - table.tagged != 2:
        return None
    cells = layout.cells(table, Style.DISPLAY)
    taken = max(row[0].width for row in cells)
    if table.tagged:
        taken += TAG_GAP + max(row[-1].width for row in cells)
    if taken > width // 3:
        return None
    for row, boxes in zip(table_cells(table), cells, strict=True):
        boxes[1] = fitted(layout, row[1], width - taken, depth) or boxes[1]
    box = grid(table, cells)
    return box if box.width <= width else None


def _unaligned(layout: Layout, table: Table, width: int, depth: int) -> Box | None:
    """Each row as a formula of its own. One that continues the row above is indented."""
    lines: list[Box] = []
    for row in table.rows:
        indent = _INDENT if row[0] is EMPTY and lines else 0
        broken = _broken(layout, row_of(run_together(table, row)), width - indent, depth)
        if not broken:
            return None
        lines += [beside([blank(indent), line]) for line in broken]
    return _joined(lines)


def _lines(pieces: list[_Piece], width: int) -> list[Box]:
    """The cheapest way to break `pieces`, or no lines if none fits."""
    starts = [index for index, piece in enumerate(pieces) if index == 0 or piece.cost is not None]
    # The right side of an aligned equation starts with the blank before its relation.
    indent = _INDENT + (len(pieces) > 1 and not pieces[0].box.width and pieces[1].gap == 1)
    ends = [0]
    for piece in pieces:
        ends.append(ends[-1] + piece.gap + piece.box.width)
    # For each place where a line may start: the least cost of all that follows, and its next start.
    best: dict[int, tuple[float, int]] = {len(pieces): (0, 0)}
    stops = [*starts, len(pieces)]
    for position in reversed(range(len(starts) if pieces else 0)):
        start = starts[position]
        lead = indent - pieces[start].gap if start else 0
        for stop in stops[position + 1 : position + 1 + _MAX_PIECES_PER_LINE]:
            used = ends[stop] - ends[start] + lead
            if used > width:
                break
            if stop in best:
                cost = best[stop][0]
                if stop < len(pieces):
                    cost += _PER_LINE + (pieces[stop].cost or 0) + 4 * (1 - used / width) ** 2
                if start not in best or cost <= best[start][0]:
                    best[start] = cost, stop
    if 0 not in best:
        return []
    lines: list[Box] = []
    start = 0
    while start < len(pieces):
        stop = best[start][1]
        parts = [part for piece in pieces[start:stop] for part in (blank(piece.gap), piece.box)]
        if start:
            parts[0] = blank(indent)
        lines.append(beside(parts))
        start = stop
    return lines


def _joined(lines: list[Box]) -> Box | None:
    if any(line.height > 1 for line in lines):
        lines = [part for line in lines for part in (blank(0), line)][1:]
    return stacked(lines, 0, "l") if lines else None
