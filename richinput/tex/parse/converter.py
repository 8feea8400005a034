"""Runs latex2mathml on a formula's structure, and reads its MathML into the checked tree.

latex2mathml is slow for each token, and garbles text and names. So it never sees a symbol. A run
of finished nodes passes through it as a *stand-in*, which is one private-use character. A step that
it cannot take passes as a *note*: `\\class{3}{...}` comes out as an element of class 3, and note 3
is applied to its content.

An element that we cannot have caused, or one with the wrong number of children, means that
latex2mathml misread something, and the formula stays source.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import unescape
from itertools import chain, groupby
from typing import TYPE_CHECKING

from richinput.tex.errors import TexError
from richinput.tex.parse.rows import as_group, make_row, with_scripts
from richinput.tex.tree import EMPTY, Fenced, Fraction, Node, Root, Scripts, Table

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Note = Callable[[Node], Node]

_FIRST_STAND_IN = 0xF0000
NOTHING = chr(_FIRST_STAND_IN)  # It stands for an empty group.
_MISREAD = "could not be converted"


def _is_stand_in(tex: str) -> bool:
    return len(tex) == 1


def _are_stand_ins(atoms: Sequence[str]) -> bool:
    return len("".join(atoms)) == len(atoms)


class Converter:
    """Writes the LaTeX for one formula's parts, and then converts the whole."""

    def __init__(self) -> None:
        self._nodes: dict[str, tuple[Node, ...]] = {NOTHING: (EMPTY,)}
        self._notes: list[Note] = []

    def stand_in(self, *nodes: Node) -> str:
        char = chr(_FIRST_STAND_IN + len(self._nodes))
        self._nodes[char] = nodes
        return char

    def noted(self, note: Note, tex: str) -> str:
        """Writes one atom that will be `note` applied to the tree of `tex`."""
        if _is_stand_in(tex):
            return self.stand_in(note(self.tree(tex)))
        self._notes.append(note)
        return rf"\class{{{len(self._notes) - 1}}} {{{tex}}}"

    def scripted(self, base: str, sub: str, sup: str) -> str:
        if _are_stand_ins((base, sub, sup)):
            return self.stand_in(with_scripts(self.tree(base), self.tree(sub), self.tree(sup)))
        return f"{base} _ {sub} ^ {sup}"

    def group(self, atoms: list[str]) -> str:
        """Writes `atoms` in braces, with one stand-in for each run of them that is finished."""
        if _are_stand_ins(atoms):
            return self.stand_in(as_group(make_row(self._all(atoms)))) if atoms else NOTHING
        parts: list[str] = []
        for finished, members in groupby(atoms, _is_stand_in):
            run = list(members)
            parts += [self.stand_in(*self._all(run))] if finished else run
        return "{" + " ".join(parts) + "}"

    def _all(self, stand_ins: list[str]) -> list[Node]:
        return [*chain.from_iterable(map(self._nodes.__getitem__, stand_ins))]

    def tree(self, tex: str) -> Node:
        if _is_stand_in(tex):
            return make_row(self._nodes[tex])
        from latex2mathml.converter import convert_to_element

        try:
            math = convert_to_element(tex)
        except Exception as error:  # Its errors have no common base.
            raise TexError(_MISREAD) from error
        return self._read(math[0])

    def _read(self, element: Element) -> Node:
        if element.text in self._nodes:
            return make_row(self._nodes[element.text])
        if element.tag == "mrow":
            return self._row(element)
        if element.tag == "mtable":
            return Table(tuple(tuple(map(self._read, row)) for row in element))
        match element.tag, [self._read(child) for child in element]:
            case "mtd", [cell]:
                return cell
            case "mfrac", [top, bottom]:
                return Fraction(top, bottom, bar=element.get("linethickness") != "0")
            case "msqrt", [body]:
                return Root(body)
            case "mroot", [body, index]:
                return Root(body, index)
            case "msubsup", [base, sub, sup]:
                return with_scripts(base, sub, sup)
            case "munder", [base, under]:
                return Scripts(base, sub=under, stacked=True)
            case "mover", [base, over]:
                return Scripts(base, sup=over, stacked=True)
        raise TexError(_MISREAD)

    def _row(self, element: Element) -> Node:
        if len(element) and element[0].get("form") == "prefix":
            if len(element) != 3 or element[2].get("form") != "postfix":
                raise TexError(_MISREAD)
            left, body, right = element
            return Fenced(unescape(left.text or ""), self._read(body), unescape(right.text or ""))
        atoms: list[Node] = []
        for part in element:
            if part.text in self._nodes:
                atoms += self._nodes[part.text]
            elif part.tag == "mrow" and "class" not in part.attrib:
                atoms.append(as_group(self._row(part)))
            else:
                atoms.append(self._read(part))
        note = element.get("class")
        return make_row(atoms) if note is None else self._notes[int(note)](make_row(atoms))
