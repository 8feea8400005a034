"""Joins atoms: splices groups into their row, pairs the brackets and attaches the scripts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from richinput.tex.symbols import BARS, INTEGRALS
from richinput.tex.tree import (
    BEFORE_OPERAND,
    EMPTY,
    Classed,
    Fenced,
    Node,
    Row,
    Scripts,
    Space,
    Symbol,
    Text,
    kind_of,
    row_of,
)


def group(atoms: Sequence[Node]) -> Node:
    """Joins atoms that are in braces. A lone symbol keeps them: `{,}` and `{=}` take no space."""
    node = make_row(atoms)
    return _braced(node) if isinstance(node, Symbol) else node


@lru_cache(maxsize=1024)
def _braced(symbol: Symbol) -> Row:
    return Row((symbol,))


def ungrouped(atom: Node) -> Node:
    return atom.items[0] if isinstance(atom, Row) and len(atom.items) == 1 else atom


def make_row(atoms: Sequence[Node]) -> Node:
    if len(atoms) == 1:
        return ungrouped(atoms[0])
    return _joined(tuple(atoms))


# Notes repeat their terms. With the same node for each, a term is joined and drawn only once.
@lru_cache(maxsize=1024)
def _joined(atoms: tuple[Node, ...]) -> Node:
    items: list[Node] = []
    for atom in atoms:
        if isinstance(atom, Symbol):
            items.append(atom)
            continue
        for item in _spliced(atom) if isinstance(atom, Row) else (atom,):
            if isinstance(item, Text) and items and isinstance(items[-1], Text):
                items[-1] = Text(items[-1].text + item.text)
            else:
                items.append(item)
    return row_of(_paired(items))


@lru_cache(maxsize=1024)
def with_scripts(base: Node, sub: Node, sup: Node) -> Node:
    """Attaches those that are not empty: above and below a large operator, else at the side."""
    if sub is sup is EMPTY:
        return base
    if isinstance(base, Symbol):
        large = base.kind == "op" and not base.upright and base.text not in INTEGRALS
        stacked = large or (base.stretchy and base.kind == "rel")
    else:
        stacked = isinstance(base, Classed) and base.limits
    return Scripts(base, None if sub is EMPTY else sub, None if sup is EMPTY else sup, stacked)


def _spliced(group: Row) -> tuple[Node, ...]:
    """Returns a group's items. As in TeX, an operator at its start has no operand outside it."""
    first, *rest = group.items or (EMPTY,)
    if isinstance(first, Symbol) and rest and first.kind == "bin":
        first = Symbol(first.text, "sign", first.upright, first.stretchy)
    elif isinstance(first, Symbol) and not rest and first.kind in ("bin", "rel", "punct"):
        first = Symbol(first.text, "ord", first.upright, first.stretchy)
    return first, *rest


def _paired(items: list[Node]) -> list[Node]:
    """Makes one node of each pair of brackets and what is between them."""
    done: list[Node] = []
    opened: list[tuple[int, Symbol]] = []
    for item in items:
        symbol = item.base if isinstance(item, Scripts) and not item.stacked else item
        if not isinstance(symbol, Symbol) or (
            symbol.kind not in ("open", "close") and symbol.text not in BARS
        ):
            done.append(item)
            continue
        bar = symbol.text in BARS and symbol.kind == "ord"
        if symbol.kind == "close" and symbol.text not in BARS:
            while opened and opened[-1][1].kind == "ord":
                opened.pop()
        closes = symbol.kind == "close" or (bar and _bar_closes(symbol, opened, done))
        if closes and opened:
            start, opener = opened.pop()
            sized = opener.stretchy or symbol.stretchy
            pair = _fenced(opener.text, tuple(done[start + 1 :]), symbol.text, sized)
            if isinstance(item, Scripts):
                pair = with_scripts(pair, item.sub or EMPTY, item.sup or EMPTY)
            done[start:] = [pair]
            continue
        if item is symbol and (symbol.kind == "open" or bar):
            opened.append((len(done), symbol))
        done.append(item)
    return done


@lru_cache(maxsize=1024)
def _fenced(left: str, items: tuple[Node, ...], right: str, sized: bool) -> Node:
    return Fenced(left, row_of(items), right, sized)


def _bar_closes(bar: Symbol, opened: list[tuple[int, Symbol]], done: list[Node]) -> bool:
    if not opened or opened[-1][1].text != bar.text:
        return False
    inside = [item for item in done[opened[-1][0] + 1 :] if not isinstance(item, Space)]
    return len(inside) == 1 or (bool(inside) and kind_of(inside[-1]) not in BEFORE_OPERAND)
