"""Fits a displayed formula to a width, by breaking it before relations and operators."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from richinput.tex import shapes
from richinput.tex.boxes import Box, beside, blank, stacked
from richinput.tex.display import Layout, Style
from richinput.tex.grids import TAG_GAP, grid, table_cells
from richinput.tex.inline import flat
from richinput.tex.spacing import Atom
from richinput.tex.tree import EMPTY, Enclosed, Fenced, Node, Scripts, Space, Table, Text, items_of

# What a break costs, by where it falls. Each bracket around it adds to that.
_AT_GAP, _AT_RELATION, _AT_SUM, _AT_PRODUCT, _AT_BLANK, _IN_BRACKETS = 0, 1, 3, 5, 9, 6
_PER_LINE = 8
_INDENT = 2
_MAX_PIECES_PER_LINE = 60
_QUAD = Space(1)
_ONE_ROW_PIECE = re.compile(r"( *)((?:[−+=] )?[^ ](?:[^ +−]|(?<=[(])[+−])*)")


class _Piece(NamedTuple):
    box: Box
    gap: int
    cost: int | None  # of a break before it, or None where there can be none


def fitted(layout: Layout, node: Node, width: int) -> Box | None:
    """`node` in two dimensions, on as many lines as it needs."""
    whole = layout.box(node)
    if whole.width <= width:
        return whole
    return _broken(layout, items_of(node), width)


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
    return _lines(pieces, width)


def _broken(layout: Layout, items: Sequence[Node], width: int) -> Box | None:
    return _lines(_pieces(layout, items, width, 0), width)


def _pieces(layout: Layout, items: Sequence[Node], width: int, depth: int) -> list[_Piece]:
    pieces: list[_Piece] = []
    before: Atom | None = None
    for atom, box in layout.atoms(items, Style.DISPLAY):
        cost = _cost(before, atom)
        room = width - _INDENT * bool(pieces or depth) - (_INDENT if cost is None and before else 0)
        first, *rest = _split(layout, atom.node, box, room, depth)
        cost = None if cost is None else cost + _IN_BRACKETS * depth
        pieces += [_Piece(first.box, atom.gap, cost), *rest]
        if atom.node != EMPTY:
            before = atom
    return pieces


def _cost(before: Atom | None, atom: Atom) -> int | None:
    if before is None or atom.kind in ("punct", "close") or before.kind in ("open", "sign"):
        return None
    if atom.gap > 1:
        return _AT_GAP
    if before.kind in ("rel", "bin"):
        return _AT_BLANK * 3 if atom.gap else None
    if atom.kind == "rel":
        return _AT_RELATION
    if atom.kind == "bin":
        return _AT_SUM if flat(atom.node) in "+−±∓" else _AT_PRODUCT
    if before.kind == "punct" or isinstance(before.node, Text) or isinstance(atom.node, Text):
        spaced = atom.gap or flat(atom.node)[:1] == " " if isinstance(atom.node, Text) else True
        return _AT_SUM if before.kind == "punct" else _AT_PRODUCT if spaced else None
    if before.kind == "op":
        return _AT_BLANK * 2 if atom.gap else None
    pair = atom.node.base if isinstance(atom.node, Scripts) else atom.node
    closed = before.node.base if isinstance(before.node, Scripts) else before.node
    if atom.gap or (isinstance(pair, Fenced) and isinstance(closed, Fenced)):
        return _AT_BLANK
    return None


def _split(layout: Layout, node: Node, box: Box, width: int, depth: int) -> list[_Piece]:
    """An atom as the pieces that it may break into."""
    whole = [_Piece(box, 0, None)]
    if isinstance(node, Text):
        words = re.findall(r"( *)([^ ]+ *$|[^ ]+)", node.text)
        cost = _AT_PRODUCT + _IN_BRACKETS * depth
        parts = [_Piece(layout.text(word), len(gap), cost) for gap, word in words]
        if parts:
            parts[0] = _Piece(layout.text("".join(words[0])), 0, None)
        return parts or whole
    if box.width <= width * 2 // 3:
        return whole
    if isinstance(node, Table) and box.width > width:
        return [_Piece(_narrow_table(layout, node, width) or box, 0, None)]
    if isinstance(node, Enclosed) and node.notation == "box" and box.width > width:
        body = fitted(layout, node.body, width - 4)
        return [_Piece(shapes.framed(body), 0, None)] if body else whole
    pair = node.base if isinstance(node, Scripts) and not node.stacked else node
    if not isinstance(pair, Fenced) or pair.body == EMPTY:
        return whole
    if isinstance(pair.body, Table):
        table = _narrow_table(layout, pair.body, width - 4) if box.width > width else None
        if table is None or pair is not node:
            return whole
        return [_Piece(layout.fenced(pair.left, table, pair.right, pair.body), 0, None)]
    inside = _pieces(layout, items_of(pair.body), width - 2, depth + 1)
    body = beside([piece.box for piece in inside])
    right = layout.delimiter(pair.right, body)
    if isinstance(node, Scripts):
        right = layout.with_scripts(right, node)
    return [_Piece(layout.delimiter(pair.left, body), 0, None), *inside, _Piece(right, 0, None)]


def _narrow_table(layout: Layout, table: Table, width: int) -> Box | None:
    """Equations or cases with their rows broken. A matrix cannot be."""
    if table.style not in ("aligned", "lines", "cases"):
        return None
    rows = table_cells(table)
    if table.style == "aligned" and len(table.aligns) - table.tagged == 2:
        cells = layout.cells(table, Style.DISPLAY)
        left = max(row[0].width for row in cells)
        tags = table.tagged and max(row[-1].width for row in cells) + TAG_GAP
        if left + tags <= width // 3:
            room = width - left - tags
            for row, boxes in zip(rows, cells, strict=True):
                boxes[1] = fitted(layout, row[1], room) or boxes[1]
            if (box := grid(table, cells)).width <= width:
                return box
    lines: list[Box] = []
    for original in table.rows:
        items: list[Node] = []
        for column, cell in enumerate(original):
            together = (
                table.style == "aligned" and column % 2 and column < len(rows[0]) - table.tagged
            )
            if items and cell != EMPTY and not together:
                items.append(_QUAD)
            items += items_of(cell)
        goes_on = table.style == "aligned" and original[0] == EMPTY and bool(lines)
        indent = _INDENT * goes_on
        line = _broken(layout, [EMPTY, *items] if goes_on else items, width - indent)
        if line is None:
            return None
        lines.append(beside([blank(max(0, indent - 1)), line]))
    box = _one_under_another(lines)
    return box._replace(baseline=(box.height - 1) // 2)


def _lines(pieces: list[_Piece], width: int) -> Box | None:
    """The cheapest way to break `pieces`, or None if there is none that fits."""
    starts = [index for index, piece in enumerate(pieces) if index == 0 or piece.cost is not None]
    ends = [0]
    for piece in pieces:
        ends.append(ends[-1] + piece.gap + piece.box.width)
    # For each place where a line may start: the least cost of all that follows, and its next start.
    best: dict[int, tuple[float, int]] = {len(pieces): (0, 0)}
    stops = [*starts, len(pieces)]
    for position in reversed(range(len(starts) if pieces else 0)):
        start = starts[position]
        lead = _INDENT - pieces[start].gap if start else 0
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
        return None
    lines: list[Box] = []
    start = 0
    while start < len(pieces):
        stop = best[start][1]
        parts = [part for piece in pieces[start:stop] for part in (blank(piece.gap), piece.box)]
        if start:
            parts[0] = blank(0 if parts[1].rows[parts[1].baseline][:1] == " " else _INDENT)
        lines.append(beside(parts))
        start = stop
    return _one_under_another(lines or [blank(0)])


def _one_under_another(lines: list[Box]) -> Box:
    if any(line.height > 1 for line in lines):
        lines = [part for line in lines for part in (blank(0), line)][1:]
    return stacked(lines, 0, "l")
