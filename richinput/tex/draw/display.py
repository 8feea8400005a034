"""A formula in two dimensions, at its natural width."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from richinput.tex.alphabets import PRIMES
from richinput.tex.draw import shapes
from richinput.tex.draw.boxes import Box, beside, blank, drawn, stacked
from richinput.tex.draw.grouping import base_needs_parentheses, unwrapped
from richinput.tex.draw.inline import combined, overlaid, radicand_is_bare, script_text, small
from richinput.tex.draw.spacing import Atom, has_own_blank, spaced
from richinput.tex.draw.tables import grid, table_cells
from richinput.tex.symbols import BARS
from richinput.tex.tree import (
    EMPTY,
    Accent,
    Classed,
    Enclosed,
    Fenced,
    Fraction,
    Node,
    Root,
    Scripts,
    Symbol,
    Table,
    Text,
    items_of,
    kind_of,
)
from richinput.text.metrics import Metrics

_REMEMBERED = 2048
_INTEGRAL_SIGNS = {"∫": 1, "∬": 2, "∭": 3}


class Style(IntEnum):
    DISPLAY = 0
    TEXT = 1  # within a fraction or a matrix: limits move to the side if they fit on the row
    SCRIPT = 2  # operators take no space


class BoxMaker:
    """Draws nodes as boxes."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        # Formulas share their parts, and breaking one draws its parts again at each level.
        self.box = lru_cache(_REMEMBERED)(self._box)
        self.atoms = lru_cache(_REMEMBERED)(self._atoms)
        self.text = lru_cache(_REMEMBERED)(self._text)
        self._atom = lru_cache(_REMEMBERED)(self._draw_atom)

    def _text(self, text: str) -> Box:
        return Box((text,), self._metrics.width(text))

    def _box(self, node: Node, style: Style) -> Box:
        if isinstance(node, (Symbol, Text)):
            return self.text(node.text)
        atoms = self.atoms(node, style)
        return beside([box for _, box in atoms], [atom.gap for atom, _ in atoms])

    def _atoms(self, row: Node, style: Style) -> list[tuple[Atom, Box]]:
        """Draws each atom of a row, and settles the gap before it."""
        atoms = spaced(items_of(row), tight=style == Style.SCRIPT)
        boxes = [self._atom(atom.node, style) for atom in atoms]
        if tall := [box for box in boxes if box.tall]:
            for index, atom in enumerate(atoms):
                boxes[index] = self._stretched(atom.node, tall, style) or boxes[index]
        for index, (before, atom) in enumerate(pairwise(atoms), 1):
            if not atom.gap and _crowded(before, atom, boxes[index]):
                atom.gap = 1 if boxes[index - 1].width and boxes[index].width else 0
        return list(zip(atoms, boxes, strict=True))

    def delimiter(self, text: str, body: Box) -> Box:
        grown = shapes.grown(text, body.height, body.baseline) if body.tall else None
        return grown or self.text(text)

    def _stretched(self, node: Node, tall: list[Box], style: Style) -> Box | None:
        """Grows a lone \\big or \\middle delimiter to the height of its row."""
        symbol = node.base if isinstance(node, Scripts) and not node.stacked else node
        if not isinstance(symbol, Symbol) or not symbol.stretchy:
            return None
        above, below = max(box.baseline for box in tall), max(box.depth for box in tall)
        grown = shapes.grown(symbol.text, above + below + 1, above)
        return self.with_scripts(grown, node) if grown and isinstance(node, Scripts) else grown

    def _draw_atom(self, node: Node, style: Style) -> Box:
        if isinstance(node, (Symbol, Text)):
            return self.text(node.text)
        if isinstance(node, Scripts):
            return self._scripts(node, style)
        if isinstance(node, Fenced):
            body = self.box(node.body, style)
            if not node.sized and body.height == 2:  # a limit under `max` is not worth growing for
                body = body._replace(tall=body.tall and isinstance(node.body, Table))
            return self.fenced(node.left, body, node.right, node.body)
        if isinstance(node, Fraction):
            return self._fraction(node, max(style, Style.TEXT))
        if isinstance(node, Root):
            return self._root(node, style)
        if isinstance(node, Accent):
            text = combined(node)
            return self.text(text) if text else shapes.marked(self.box(node.body, style), node.mark)
        if isinstance(node, Classed):
            return self.box(node.body, style)
        if isinstance(node, Enclosed):
            return _enclosed(node, self.box(node.body, style))
        if isinstance(node, Table):
            return grid(node, self.cells(node, style))
        return blank(0)

    def cells(self, table: Table, style: Style) -> list[list[Box]]:
        if table.style in ("matrix", "cases"):
            style = max(style, Style.TEXT)
        return [[self.box(cell, style) for cell in row] for row in table_cells(table)]

    def fenced(self, left: str, body: Box, right: str, content: Node = EMPTY) -> Box:
        items = items_of(content) or (EMPTY,)
        before, after = blank(_stands_off(left, items[0])), blank(_stands_off(right, items[-1]))
        return beside(
            [self.delimiter(left, body), before, body, after, self.delimiter(right, body)]
        )

    def _fraction(self, node: Fraction, style: Style) -> Box:
        top, bottom = self.box(node.top, style), self.box(node.bottom, style)
        width = max(top.width, bottom.width, 1)
        # The main bar is the longest.
        if any(_has_bar(item) for part in (node.top, node.bottom) for item in items_of(part)):
            width += 2
        return stacked([top, drawn([("─" if node.bar else " ") * width]), bottom], 1)

    def _root(self, node: Root, style: Style) -> Box:
        body = self.box(node.body, style)
        index = _small_script(node.index, raised=True)
        if index is not None and body.height == 1 and radicand_is_bare(node.body):
            return beside([self.text(index + "√"), body])
        root = shapes.radical(body, index or "")
        if index is None and (above := self._script(node.index)):
            raised = stacked([above, blank(0, root.baseline - 1), blank(0)], 2)
            return beside([raised, root])._replace(tall=root.tall)
        return root

    def _script(self, node: Node | None) -> Box | None:
        """Draws a script in full-size characters: on one row, unless it has rows or scripts."""
        if node is None:
            return None
        if not _has_table(node):
            text = script_text(node)
            if "^" not in text and "_" not in text:
                return self.text(text)
        return self.box(node, Style.SCRIPT)

    def _scripts(self, node: Scripts, style: Style) -> Box:
        core = unwrapped(node.base)
        signs = _INTEGRAL_SIGNS.get(core.text) if isinstance(core, Symbol) else None
        if signs and not node.stacked and style == Style.DISPLAY:
            return self.with_scripts(drawn([stroke * signs for stroke in "⌠⎮⌡"], 1), node)
        base = self.box(node.base, style)
        if base_needs_parentheses(node, one_row=False):
            base = self.fenced("(", base, ")")
        at_side = style != Style.DISPLAY and kind_of(node) == "op" and None not in _small(node)
        if not node.stacked or at_side:
            return self.with_scripts(base, node)
        return self._limits(base, node)

    def with_scripts(self, base: Box, node: Scripts) -> Box:
        low, high = _small(node)
        if base.tall:
            # Only a prime or an exponent looks right in small type beside something this large.
            raised = high and kind_of(node) != "op" and node.sub is None
            top = self.text(high or "") if raised else self._script(node.sup)
            return shapes.scripted(base, self._script(node.sub), top)
        if low is not None and high is not None:
            high_first = node.base is EMPTY or not high.strip(PRIMES)
            return beside([base, self.text(high + low if high_first else low + high)])
        below = self._script(node.sub) if low is None else None
        above = self._script(node.sup) if high is None else None
        column = [box for box in (above, self.text(low or high or ""), below) if box]
        scripts = stacked(column, 1 if above else 0, "l")
        return beside([base, scripts._replace(tall=False)])

    def _limits(self, base: Box, node: Scripts) -> Box:
        label = isinstance(unwrapped(node.base), Accent)
        over, under = (
            self.box(part, Style.TEXT) if label and part else self._script(part)
            for part in (node.sup, node.sub)
        )
        if isinstance(node.base, Symbol) and node.base.stretchy:
            width = max(box.width for box in (over, under) if box) + 2
            base = shapes.long_arrow(node.base.text, width) or base
        return stacked([box for box in (over, base, under) if box], 1 if over else 0)


def _small(node: Scripts) -> tuple[str | None, str | None]:
    """Writes the subscript and superscript in small characters. Each is None if it cannot be."""
    return _small_script(node.sub, raised=False), _small_script(node.sup, raised=True)


def _small_script(node: Node | None, raised: bool) -> str | None:
    if node is None:
        return ""
    return None if _has_table(node) else small(script_text(node), raised)


def _has_table(node: Node) -> bool:
    return any(isinstance(item, Table) for item in items_of(node))


def _has_bar(node: Node) -> bool:
    return isinstance(node, Fraction) and node.bar


def _stands_off(delimiter: str, neighbour: Node) -> bool:
    """Whether a blank parts them: a brace from its cases, or an upright bar from a fraction."""
    if isinstance(neighbour, Table):
        return delimiter in ("{", "}") and len(neighbour.rows) > 1
    return delimiter in BARS and _has_bar(neighbour)


def _is_framed(node: Node) -> bool:
    return isinstance(node, Table) or (isinstance(node, Enclosed) and node.notation == "box")


def _is_marked(node: Node) -> bool:
    """Whether it has an accent on a row of its own."""
    return isinstance(node, Accent) and combined(node) is None


def _crowded(before: Atom, after: Atom, box: Box) -> bool:
    """Whether two atoms that TeX sets close would run together in cells. `box` is the second."""
    if isinstance(before.node, Symbol) and isinstance(after.node, Symbol):
        return False
    if before.kind == "open" or after.kind in ("close", "punct") or has_own_blank(before, after):
        return False
    if _has_bar(after.node) or (isinstance(after.node, Root) and after.node.index):
        return True
    if before.kind == "sign":
        side_scripts = isinstance(after.node, Scripts) and not after.node.stacked
        return box.tall and side_scripts and after.kind == "op"
    if _is_framed(after.node) or (_is_marked(before.node) and _is_marked(after.node)):
        return True
    stop = isinstance(after.node, Symbol) and after.node.text == "."
    return not stop and (
        _has_bar(before.node) or _is_framed(before.node) or isinstance(before.node, Root)
    )


def _enclosed(node: Enclosed, body: Box) -> Box:
    if node.notation == "box":
        return shapes.framed(body)
    if node.notation == "phantom":
        return body._replace(rows=blank(body.width, body.height).rows)
    return body._replace(rows=tuple(overlaid(row, "\u0336") for row in body.rows))
