"""The blanks between the atoms of a row: TeX's rules, rounded to cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from richinput.tex.tree import (
    BEFORE_OPERAND,
    EMPTY,
    Classed,
    Fenced,
    Kind,
    Node,
    Scripts,
    Space,
    Symbol,
    Text,
    kind_of,
)

_ORDINALS = ("st", "nd", "rd", "th")


@dataclass(slots=True, eq=False, repr=False)
class Atom:
    node: Node
    kind: Kind
    gap: int = 0  # blank cells before it


def spaced(items: Sequence[Node], tight: bool) -> list[Atom]:
    """Works out the gap before each item. In `tight` rows, such as scripts, operators get none."""
    atoms: list[Atom] = []
    before: Atom | None = None
    asked = 0.0
    for item in items:
        if isinstance(item, Space):
            asked += item.ems
            continue
        kind = item.kind if isinstance(item, Symbol) else kind_of(item)
        if kind == "bin" and (before is None or _expects_operand(before)):
            kind = "sign"
        elif kind == "op":  # Closed up, `cos x + 1` would read as the cosine of x + 1.
            tight = False
        elif before and before.kind == "bin" and kind in ("rel", "close", "punct"):
            before.kind = "ord"
        atoms.append(before := Atom(item, kind, _cells(asked) if asked else 0))
        asked = 0.0
    if before and before.kind == "bin":
        before.kind = "ord"
    if asked > 0:
        atoms.append(Atom(EMPTY, "close", _cells(asked)))
    for index in range(1, len(atoms)):
        before, atom = atoms[index - 1], atoms[index]
        node = atom.node
        if atom.gap or _apart(before, atom, tight):
            atom.gap = 0 if atom.gap < 2 and has_own_blank(before, atom) else atom.gap or 1
        if (
            isinstance(node, Scripts)
            and node.base is EMPTY
            and _is_prescript(before, atoms[index + 1 :])
        ):
            atom.gap = max(1, atom.gap)
    return atoms


def _expects_operand(atom: Atom) -> bool:
    return atom.kind in BEFORE_OPERAND or (isinstance(atom.node, Symbol) and atom.node.text == "/")


def _is_prescript(before: Atom, later: list[Atom]) -> bool:
    """Whether scripts on an empty base belong to what follows, but could be taken for others'."""
    if not later or isinstance(before.node, Scripts):
        return False
    return before.kind == later[0].kind == "ord"


def has_own_blank(before: Atom, after: Atom) -> bool:
    """Whether one is text that already has a blank on that side."""
    return _core_text(before.node)[-1:] == " " or _core_text(after.node)[:1] == " "


def _cells(ems: float) -> int:
    return 0 if ems < 0.1 else max(1, round(ems * 2))


def _apart(before: Atom, after: Atom, tight: bool) -> bool:
    left, right = before.kind, after.kind
    if left == "open" or right in ("close", "punct") or left == "sign":
        return False
    if left == "op" and right not in ("rel", "bin"):
        # A function touches its bracket; a large operator or one with limits does not.
        return not (_is_bracketed(after) and is_function(before.node))
    if "rel" in (left, right):
        return left != right and not tight
    if "bin" in (left, right) or left == "punct":
        return not tight
    if right == "op":
        return _core_text(before.node)[-1:] not in ("/", "|")
    if "inner" in (left, right):
        return not tight and _core_text(after.node)[:1] != "."
    if _is_starred(before.node):  # z*z would be a product
        return _core_text(after.node)[:1].isalnum()
    if not (_is_upright(before.node) or _is_upright(after.node)) or _is_compound(
        before.node, after.node
    ):
        return False
    # Upright words look like variables here, so they need a blank where print needs none.
    if _is_word(before.node, -1):
        return _core_text(after.node)[:1].isalnum() and not _is_bracketed(after)
    ends_operand = _core_text(before.node)[-1:].isalnum() or _is_bracketed(before)
    return ends_operand and _is_word(after.node, 0)


def _is_starred(node: Node) -> bool:
    return isinstance(node, Scripts) and isinstance(node.sup, Symbol) and node.sup.text == "∗"


def _is_compound(before: Node, after: Node) -> bool:
    """Whether two upright parts make one name, as in H₂SO₄, or a prefix and a unit, as in μmol."""
    if isinstance(before, Scripts):
        counted = isinstance(before.sub, Symbol) and before.sub.text.isdigit()
        return counted and not before.sup and _is_upright(before) and _is_upright(after)
    return isinstance(before, Symbol) and before.text == "μ"


@lru_cache(maxsize=2048)
def _is_upright(node: Node) -> bool:
    core = _core(node)
    return core.upright if isinstance(core, Symbol) else isinstance(core, Text)


def _is_bracketed(atom: Atom) -> bool:
    node = atom.node.base if isinstance(atom.node, Scripts) else atom.node
    return atom.kind == "open" or (isinstance(node, Fenced) and node.left in ("(", "[", "{"))


def is_function(node: Node) -> bool:
    """Whether `node` is a named operator, such as sin or log₂, rather than a large one."""
    if isinstance(node, Scripts):
        return not node.stacked and is_function(node.base)
    if isinstance(node, Classed) and node.kind == "op":
        return not (isinstance(node.body, Symbol) and node.body.kind == "op")
    return isinstance(node, Symbol) and node.kind == "op" and node.upright


def _core(node: Node) -> Node:
    while isinstance(node, (Scripts, Classed)):
        node = node.base if isinstance(node, Scripts) else node.body
    return node


@lru_cache(maxsize=2048)
def _core_text(node: Node) -> str:
    core = _core(node)
    return core.text if isinstance(core, (Symbol, Text)) else ""


def _is_word(node: Node, end: int) -> bool:
    text = _core_text(node)
    letters = text[-2:] if end else text[:2]
    return _is_upright(node) and len(letters) == 2 and letters.isalpha() and text not in _ORDINALS
