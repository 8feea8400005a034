"""Makes a row of atoms: splices groups in, finds the signs and pairs the brackets."""

from __future__ import annotations

from dataclasses import replace

from richinput.tex.tree import (
    Fenced,
    Kind,
    Node,
    Row,
    Scripts,
    Space,
    Symbol,
    Text,
    kind_of,
    row_of,
)

BARS = ("|", "‖", "⦀")
# After these, an operand is expected.
BEFORE_OPERAND: frozenset[Kind] = frozenset(("bin", "sign", "op", "rel", "open", "punct"))


def make_row(atoms: list[Node]) -> Node:
    items: list[Node] = []
    for atom in atoms:
        for item in _spliced(atom):
            if isinstance(item, Text) and items and isinstance(items[-1], Text):
                items[-1] = Text(items[-1].text + item.text)
            else:
                items.append(item)
    return row_of(_paired(items))


def _spliced(atom: Node) -> tuple[Node, ...]:
    """A group's items. As in TeX, an operator at its edge has no operand outside it."""
    if not isinstance(atom, Row) or not atom.items:
        return (atom,)
    items = list(atom.items)
    for edge in (0, -1):
        item = items[edge]
        if isinstance(item, Symbol) and item.kind == "bin" and edge == 0 and len(items) > 1:
            items[edge] = replace(item, kind="sign")
        elif isinstance(item, Symbol) and len(items) == 1 and item.kind in ("bin", "rel", "punct"):
            items[edge] = replace(item, kind="ord")
    return tuple(items)


def _paired(items: list[Node]) -> list[Node]:
    """Brackets that have a partner become one node with what is between them."""
    done: list[Node] = []
    opened: list[tuple[int, Symbol]] = []
    for item in items:
        symbol = item.base if isinstance(item, Scripts) and not item.stacked else item
        if not isinstance(symbol, Symbol):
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
            pair = Fenced(opener.text, row_of(done[start + 1 :]), symbol.text, sized)
            done[start:] = [replace(item, base=pair) if isinstance(item, Scripts) else pair]
            continue
        if item is symbol and (symbol.kind == "open" or bar):
            opened.append((len(done), symbol))
        done.append(item)
    return done


def _bar_closes(bar: Symbol, opened: list[tuple[int, Symbol]], done: list[Node]) -> bool:
    if not opened or opened[-1][1].text != bar.text:
        return False
    inside = [item for item in done[opened[-1][0] + 1 :] if not isinstance(item, Space)]
    return len(inside) == 1 or (bool(inside) and kind_of(inside[-1]) not in BEFORE_OPERAND)
