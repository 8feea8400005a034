"""Runs latex2mathml and reads its MathML into the checked tree.

An element that the rewriter cannot have caused, or one with the wrong number of children, means
that the converter misread something, and the formula stays source.
"""

from __future__ import annotations

from html import unescape
from typing import TYPE_CHECKING

from richinput.tex.errors import MAX_DEPTH, TOO_DEEP, TexError
from richinput.tex.parse.rewriter import Note
from richinput.tex.parse.rows import make_row
from richinput.tex.parse.symbols import INTEGRALS, symbol_for
from richinput.tex.parse.tokens import printable
from richinput.tex.tree import (
    EMPTY,
    Classed,
    Enclosed,
    Fenced,
    Fraction,
    Node,
    Root,
    Row,
    Scripts,
    Symbol,
    Table,
    levels,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MISREAD = "could not be converted"
# Brackets add levels that the rewriter does not count. One is at most a script, a pair and a row.
_MAX_LEVELS = 3 * MAX_DEPTH + 2


def convert(tex: str, notes: list[Note]) -> Node:
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(tex)
    except Exception as error:  # its errors have no common base
        raise TexError(_MISREAD) from error
    tree = _read(math[0], notes)
    if any(depth >= _MAX_LEVELS for depth, _ in enumerate(levels(tree))):
        raise TexError(TOO_DEEP)
    return tree


def _read(element: Element, notes: list[Note]) -> Node:
    tag = element.tag
    if tag in ("mi", "mn", "mo") and len(element) == 0:
        text = _text(element)
        if "\\" in text or not text:
            raise TexError(_MISREAD)
        return symbol_for(text)
    if tag == "mrow":
        return _row(element, notes)
    if tag == "mtable":
        return Table(tuple(tuple(_read(cell, notes) for cell in row) for row in element))
    match tag, [_read(child, notes) for child in element]:
        case "mtd", [cell]:
            return cell
        case "mfrac", [top, bottom]:
            return Fraction(top, bottom, bar=element.get("linethickness") != "0")
        case "msqrt", [body]:
            return Root(body)
        case "mroot", [body, index]:
            return Root(body, index)
        case "msub", [base, sub]:
            return _scripts(base, sub, EMPTY)
        case "msup", [base, sup]:
            return _scripts(base, EMPTY, sup)
        case "msubsup", [base, sub, sup]:
            return _scripts(base, sub, sup)
        case "munder", [base, under]:
            return Scripts(base, sub=under, stacked=True)
        case "mover", [base, over]:
            return Scripts(base, sup=over, stacked=True)
        case "menclose", [body]:
            return Enclosed(body, "box" if element.get("notation") == "box" else "strike")
        case "mphantom", [body]:
            return Enclosed(body, "phantom")
    raise TexError(_MISREAD)


def _text(element: Element) -> str:
    return printable(unescape(element.text or ""))


def _row(element: Element, notes: list[Note]) -> Node:
    parts = list(element)
    if parts and parts[0].get("form") == "prefix":
        if len(parts) != 3 or parts[2].get("form") != "postfix":
            raise TexError(_MISREAD)
        return Fenced(_text(parts[0]), _read(parts[1], notes), _text(parts[2]))
    atoms = [_read(part, notes) for part in parts]
    if len(atoms) == 1:
        row = atoms[0]
    else:
        # A group of one symbol is still a group: `{,}` and `{=}` take no space.
        row = make_row(
            [
                Row((atom,)) if isinstance(atom, Symbol) and _is_group(part) else atom
                for part, atom in zip(parts, atoms, strict=True)
            ]
        )
    note = element.get("class")
    return row if note is None else notes[int(note)](row)


def _is_group(element: Element) -> bool:
    return element.tag == "mrow" and "class" not in element.attrib


def _scripts(base: Node, sub: Node, sup: Node) -> Node:
    if sub is sup is EMPTY:
        return base
    if isinstance(base, Symbol):
        large = base.kind == "op" and not base.upright and base.text not in INTEGRALS
        stacked = large or (base.stretchy and base.kind == "rel")
    else:
        stacked = isinstance(base, Classed) and base.limits
    return Scripts(base, None if sub is EMPTY else sub, None if sup is EMPTY else sup, stacked)
