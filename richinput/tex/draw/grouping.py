"""Where leaving out parentheses would change what a formula says."""

from __future__ import annotations

import unicodedata

from richinput.tex.alphabets import PRIMES
from richinput.tex.draw.spacing import Atom, is_function
from richinput.tex.symbols import symbol_for
from richinput.tex.tree import (
    EMPTY,
    Accent,
    Classed,
    Enclosed,
    Fenced,
    Fraction,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    Symbol,
    Table,
    Text,
    items_of,
    kind_of,
)

_ADDITIVE = ("+", "−", "±", "∓")
_DIFFERENTIALS = ("d", "∂", "δ", "Δ")


def unwrapped(node: Node) -> Node:
    while isinstance(node, Classed):
        node = node.body
    return node


def printed_items(node: Node) -> list[Node]:
    return [item for item in items_of(node) if not isinstance(item, Space) and item is not EMPTY]


def _text(node: Node) -> str:
    """Returns the characters of a symbol, whatever its scripts and font."""
    node = node.base if isinstance(node, Scripts) else node
    return unicodedata.normalize("NFKC", node.text) if isinstance(node, (Symbol, Text)) else ""


def _is_operand(node: Node) -> bool:
    """Whether one item holds together on one row."""
    if isinstance(node, Symbol):
        natural = symbol_for(node.text).kind
        return node.kind == natural == "ord" and not set(node.text) & set(" /|‖\\")
    if isinstance(node, Text):
        return node.text.isalpha() or node.text.isdigit()
    if isinstance(node, Scripts):
        return _is_operand(node.base) or base_needs_parentheses(node, one_row=True)
    if isinstance(node, Fenced):
        return bool(node.left and node.right)
    if isinstance(node, Enclosed):
        return node.notation == "box" or is_factor(node.body)
    if isinstance(node, Classed):
        return node.kind in ("ord", "inner") and is_factor(node.body)
    if isinstance(node, Accent) and node.mark.continuous:  # a thin line is too faint to group a sum
        return is_product(node.body)
    return isinstance(node, (Root, Accent))


def _factors(node: Node) -> int | None:
    """Counts the things that `node` multiplies, or returns None if it is not a product."""
    items = printed_items(node)
    if any(isinstance(item, Space) and item.ems >= 0.5 for item in items_of(node)[1:-1]):
        return None
    count = 0
    for index, item in enumerate(items):
        if is_function(item):
            following = items[index + 1] if index + 1 < len(items) else None
            if not (isinstance(following, Fenced) and following.left in ("(", "[")):
                return None
        elif not _is_operand(item):
            return None
        elif not (index and _text(item) in ("!", "°", "%")):
            count += 1
    return count


def is_product(node: Node) -> bool:
    return bool(_factors(node))


def is_factor(node: Node) -> bool:
    return _factors(node) == 1


def is_derivative(fraction: Fraction) -> bool:
    """Whether it has the shape of dy/dx, whose denominator everyone reads as one thing."""
    top, bottom = printed_items(fraction.top), printed_items(fraction.bottom)
    if not top or len(bottom) != 2 or not _is_operand(bottom[1]):
        return False
    if isinstance(bottom[0], Scripts) or (isinstance(top[0], Scripts) and top[0].sub):
        return False  # d₁ and d₂ are variables
    return _text(top[0]) == _text(bottom[0]) and _text(top[0]) in _DIFFERENTIALS


def _is_loose(node: Node) -> bool:
    """Whether it is written with a slash or a separator that nothing encloses."""
    if isinstance(node, Classed) or (isinstance(node, Enclosed) and node.notation == "strike"):
        return _is_loose(node.body)
    if isinstance(node, Fenced) and not (node.left and node.right):
        return False
    if isinstance(node, Row):
        return any(map(_is_loose, node.items))
    return isinstance(node, (Fraction, Table))


def cell_needs_parentheses(cell: Node) -> bool:
    """Whether a matrix entry would read as several on one row."""
    items = printed_items(cell)
    return any(kind_of(item) == "punct" for item in items[:-1]) or any(
        isinstance(item, Table) for item in items
    )


def fraction_needs_parentheses(atoms: list[Atom], index: int, tight: bool) -> bool:
    """Whether a neighbour of atom `index` would seem to be a part of it on one row."""
    node = atoms[index].node
    if not _is_loose(node):
        return False
    # A sign goes with what follows it: a ÷ −(1/2).
    earlier = (atoms[i] for i in range(index - 1, -1, -1))
    before = next((a for a in earlier if a.node is not EMPTY and not _is_sign(a)), None)
    later = (atoms[i] for i in range(index + 1, len(atoms)))
    after = next((a for a in later if a.node is not EMPTY), None)
    if not isinstance(node, Fraction) or not node.bar:
        beside = [atom for atom in (before, after) if atom and atom.kind != "punct"]
        return any(_text(atom.node) != "." and not isinstance(atom.node, Text) for atom in beside)
    wide = after is not None and after.gap > 1
    return not (
        _is_clear(before, tight, atoms[index].gap > 1, -1) and _is_clear(after, tight, wide, 0)
    )


def _is_sign(atom: Atom) -> bool:
    return atom.kind == "sign" and _text(atom.node) in _ADDITIVE


def _is_clear(neighbour: Atom | None, tight: bool, far: bool, facing: int) -> bool:
    """Whether a fraction can stand bare beside `neighbour`, whose end `facing` is the nearer."""
    if neighbour is None or far or neighbour.kind in ("rel", "punct", "open", "close"):
        return True
    node = neighbour.node
    if isinstance(node, Text):
        return node.text[facing] in " .,;"
    if neighbour.kind in ("bin", "sign"):
        return _text(node) in _ADDITIVE or (not tight and _text(node) in ("·", "⋅", "×"))
    if facing == -1:
        return neighbour.kind == "op" and not is_function(node) and not tight
    return _text(node) == "."


def base_needs_parentheses(node: Scripts, one_row: bool) -> bool:
    """Whether the scripts would seem to belong to a part of the base, or to its own scripts."""
    items = [] if isinstance(node.base, Symbol) else printed_items(unwrapped(node.base))
    if not items:
        return False
    last = items[-1]
    if node.stacked:
        operator = kind_of(node) == "op" or all(kind_of(item) == "rel" for item in items)
        spans = not operator and (len(items) > 1 or _is_loose(last))
        return one_row and (spans or _clashes(last, node))
    if isinstance(last, Root) or any(map(_is_loose, items)):
        return True
    return _clashes(last, node) and (one_row or not (isinstance(last, Scripts) and last.stacked))


def _is_overlaid(node: Accent | Enclosed) -> bool:
    """Whether it may be drawn on its content, with nothing to show where that ends."""
    if isinstance(node, Enclosed):
        return node.notation == "strike"
    subscripted = isinstance(node.body, Scripts) and node.body.sup is None
    return bool(node.mark.continuous or (node.mark.combining and subscripted))


def _clashes(inner: Node, outer: Scripts) -> bool:
    if isinstance(inner, (Accent, Enclosed)) and not outer.stacked and _is_overlaid(inner):
        return any(_clashes(last, outer) for last in printed_items(inner.body)[-1:])
    if not isinstance(inner, Scripts):
        return False
    primed = isinstance(inner.sup, Symbol) and inner.sup.text in PRIMES
    return bool((inner.sub and outer.sub) or (inner.sup and outer.sup and not primed))
