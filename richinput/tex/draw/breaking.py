"""Fits a displayed formula to a width, by breaking it before relations and operators."""

from __future__ import annotations

import re
from typing import NamedTuple

from richinput.tex.draw import shapes
from richinput.tex.draw.boxes import Box, beside, blank, stacked
from richinput.tex.draw.display import BoxMaker, Style
from richinput.tex.draw.inline import one_row_text
from richinput.tex.draw.spacing import Atom, has_own_blank
from richinput.tex.draw.tables import TAG_GAP, equation_column, grid, run_together, table_cells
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
from richinput.text.patterns import lazy_pattern

# What a break costs, by where it falls. Each bracket around it adds to that.
_AT_GAP, _AT_CLAUSE, _AT_RELATION = 0, 1, 2
_AT_SUM, _AT_PRODUCT, _AT_BLANK, _AT_WORST = 9, 11, 14, 30
_IN_BRACKETS = 12
_PER_LINE = 3
_INDENT = 2
_MAX_NESTING = 4  # brackets, boxes and tables to break within
_MAX_PARTS_PER_LINE = 60
_IMPLICATIONS = frozenset("⇒⇐⇔⟹⟸⟺")
_ONE_ROW_PART = lazy_pattern(r"( *)((?:[−+=] )?[^ ](?:[^ +−]|(?<=[(])[+−])*)")


class _Part(NamedTuple):
    box: Box
    gap: int
    cost: int | None  # of a break before it, or None where there can be none


def fitted(maker: BoxMaker, node: Node, width: int, depth: int = 0) -> Box | None:
    """Draws `node` in two dimensions, on as many lines as it needs."""
    whole = maker.box(node, Style.DISPLAY)
    return whole if whole.width <= width else _joined(_broken(maker, node, width, depth))


def fitted_row(maker: BoxMaker, node: Node, width: int) -> Box | None:
    """Draws the one-row form of `node`, on as many lines as it needs."""
    parts: list[_Part] = []
    depth, last = 0, ""
    for blanks, text in _ONE_ROW_PART.findall(one_row_text(node).strip()):
        cost = _AT_RELATION if text[0] == "=" else _AT_SUM if text[0] in "+−" else _AT_BLANK
        cost = _AT_GAP if last == ";" else cost + _IN_BRACKETS * depth
        parts.append(_Part(maker.text(text), len(blanks), cost))
        depth = max(0, depth + sum(map(text.count, "([{")) - sum(map(text.count, ")]}")))
        last = text[-1]
    return _joined(_lines(parts, width))


def _broken(maker: BoxMaker, row: Node, width: int, depth: int) -> list[Box]:
    return _lines(_parts(maker, row, width, depth), width)


def _parts(maker: BoxMaker, row: Node, width: int, depth: int) -> list[_Part]:
    parts: list[_Part] = []
    before: Atom | None = None
    clause = 0  # atoms since the last comma, text, implication or wide gap
    for atom, box in maker.atoms(row, Style.DISPLAY):
        cost = _cost(before, atom)
        if cost == _AT_RELATION and clause == 1:  # `for all x` / `> 0` reads badly
            cost = _AT_BLANK
        clause = 1 if cost in (_AT_GAP, _AT_CLAUSE) else clause + 1
        if isinstance(atom.node, Text) or (cost == _AT_CLAUSE and atom.kind == "rel"):
            clause = 0
        lead = 0 if before is None else _INDENT + (cost is None or cost == _AT_WORST) * 2
        first, *rest = _split(maker, atom.node, box, width - lead, depth)
        parts += [_Part(first.box, atom.gap + first.gap, cost), *rest]
        if atom.node is not EMPTY:
            before = atom
    return parts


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
        return _AT_CLAUSE if one_row_text(atom.node) in _IMPLICATIONS else _AT_RELATION
    if atom.kind == "bin":
        return _AT_SUM if one_row_text(atom.node) in ("+", "−", "±", "∓") else _AT_PRODUCT
    closed = before.node.base if isinstance(before.node, Scripts) else before.node
    stop = isinstance(atom.node, Symbol) and not atom.node.text.isalnum()
    return _AT_BLANK if apart or (isinstance(closed, Fenced) and not stop) else None


def _split(maker: BoxMaker, node: Node, box: Box, width: int, depth: int) -> list[_Part]:
    """Cuts an atom into the parts between which a line may break."""
    whole = [_Part(box, 0, None)]
    if isinstance(node, Text):
        words = re.findall(r"( *)([^ ]+ *$|[^ ]+)", node.text)
        return [_Part(maker.text(word), len(gap), _AT_PRODUCT) for gap, word in words] or whole
    if box.width <= width * 2 // 3 or depth >= _MAX_NESTING:
        return whole
    if isinstance(node, Table) and box.width > width:
        return [_Part(_narrow_table(maker, node, width, depth) or box, 0, None)]
    if isinstance(node, Enclosed) and node.notation == "box" and box.width > width:
        body = fitted(maker, node.body, width - 4, depth + 1)
        return [_Part(shapes.framed(body), 0, None)] if body else whole
    pair = node.base if isinstance(node, Scripts) and not node.stacked else node
    if not isinstance(pair, Fenced) or pair.body is EMPTY:
        return whole
    if isinstance(pair.body, Table):
        table = _narrow_table(maker, pair.body, width - 4, depth) if box.width > width else None
        if table is None or pair is not node:
            return whole
        return [_Part(maker.fenced(pair.left, table, pair.right, pair.body), 0, None)]
    inside = [
        part if part.cost is None else part._replace(cost=part.cost + _IN_BRACKETS)
        for part in _parts(maker, pair.body, width - 2, depth + 1)
    ]
    body = maker.box(pair.body, Style.DISPLAY)
    right = maker.delimiter(pair.right, body)
    if isinstance(node, Scripts):
        right = maker.with_scripts(right, node)
    return [_Part(maker.delimiter(pair.left, body), 0, None), *inside, _Part(right, 0, None)]


def _narrow_table(maker: BoxMaker, table: Table, width: int, depth: int) -> Box | None:
    """Draws equations or cases with their rows broken. Returns None for a matrix."""
    equations = not table.rules and all(equation_column(table, row) for row in table.rows)
    if table.style not in ("aligned", "lines", "cases") and not equations:
        return None
    depth += 2  # a table is tried in two ways
    box = _still_aligned(maker, table, width, depth) or _unaligned(maker, table, width, depth + 1)
    return box and box._replace(baseline=(box.height - 1) // 2)


def _still_aligned(maker: BoxMaker, table: Table, width: int, depth: int) -> Box | None:
    """Breaks only the right sides of equations, if the left sides leave room for that."""
    if table.style != "aligned" or len(table.aligns) - table.tagged != 2:
        return None
    cells = maker.cells(table, Style.DISPLAY)
    taken = max(row[0].width for row in cells)
    if table.tagged:
        taken += TAG_GAP + max(row[-1].width for row in cells)
    if taken > width // 3:
        return None
    for row, boxes in zip(table_cells(table), cells, strict=True):
        boxes[1] = fitted(maker, row[1], width - taken, depth) or boxes[1]
    box = grid(table, cells)
    return box if box.width <= width else None


def _unaligned(maker: BoxMaker, table: Table, width: int, depth: int) -> Box | None:
    """Draws each row as a formula of its own. One that continues the row above is indented."""
    lines: list[Box] = []
    for row in table.rows:
        indent = _INDENT if row[0] is EMPTY and lines else 0
        broken = _broken(maker, row_of(run_together(table, row)), width - indent, depth)
        if not broken:
            return None
        lines += [beside([blank(indent), line]) for line in broken]
    return _joined(lines)


def _lines(parts: list[_Part], width: int) -> list[Box]:
    """Breaks `parts` into lines in the cheapest way. Returns no lines if no way fits."""
    starts = [index for index, part in enumerate(parts) if index == 0 or part.cost is not None]
    # The right side of an aligned equation starts with the blank before its relation.
    indent = _INDENT + (len(parts) > 1 and not parts[0].box.width and parts[1].gap == 1)
    ends = [0]
    for part in parts:
        ends.append(ends[-1] + part.gap + part.box.width)
    # For each place where a line may start: the least cost of all that follows, and its next start.
    best: dict[int, tuple[float, int]] = {len(parts): (0, 0)}
    stops = [*starts, len(parts)]
    for position in reversed(range(len(starts) if parts else 0)):
        start = starts[position]
        lead = indent - parts[start].gap if start else 0
        for stop in stops[position + 1 : position + 1 + _MAX_PARTS_PER_LINE]:
            used = ends[stop] - ends[start] + lead
            if used > width:
                break
            if stop in best:
                cost = best[stop][0]
                if stop < len(parts):
                    cost += _PER_LINE + (parts[stop].cost or 0) + 4 * (1 - used / width) ** 2
                if start not in best or cost <= best[start][0]:
                    best[start] = cost, stop
    if 0 not in best:
        return []
    lines: list[Box] = []
    start = 0
    while start < len(parts):
        stop = best[start][1]
        boxes = [box for part in parts[start:stop] for box in (blank(part.gap), part.box)]
        if start:
            boxes[0] = blank(indent)
        lines.append(beside(boxes))
        start = stop
    return lines


def _joined(lines: list[Box]) -> Box | None:
    if any(line.height > 1 for line in lines):
        lines = [part for line in lines for part in (blank(0), line)][1:]
    return stacked(lines, 0, "l") if lines else None
