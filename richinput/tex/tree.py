"""The checked tree, its limits, and the error that leaves a formula as source.

Every node is complete, and its text is safe to print. Nodes compare by identity, which makes them
cheap keys for the caches used in drawing. They are shared, so nothing may change one; they are not
frozen only because that doubles the time to define and to make them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

MAX_LENGTH = 5000  # characters of source
MAX_TOKENS = 1500  # commands and characters other than blanks, once macros are expanded
MAX_EXPANSION = 10_000  # tokens that macros may produce on the way there
MAX_DEPTH = 25  # groups, arguments and brackets within one another
MAX_CELLS = 600  # table cells, counting those that short rows leave empty
MAX_SPACE = 20  # ems in one space

TOO_DEEP = f"nested more than {MAX_DEPTH} deep"


class TexError(Exception):
    """Why a formula stays source, in a few words for the user."""


# TeX's classes of atom, which decide spacing. "sign" is a binary operator used as a unary one.
Kind = Literal["ord", "op", "bin", "sign", "rel", "open", "close", "punct", "inner"]
BEFORE_OPERAND: frozenset[Kind] = frozenset(("bin", "sign", "op", "rel", "open", "punct"))
Notation = Literal["box", "strike", "phantom"]
TableStyle = Literal["matrix", "cases", "aligned", "lines", "stack"]


@dataclass(slots=True, eq=False, repr=False)
class Symbol:
    """A character, a number or a name such as sin."""

    text: str
    kind: Kind = "ord"
    upright: bool = False
    stretchy: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Text:
    """Words, whose blanks count."""

    text: str


@dataclass(slots=True, eq=False, repr=False)
class Space:
    """A gap that the writer asked for."""

    ems: float


@dataclass(slots=True, eq=False, repr=False)
class Row:
    """Items side by side. A row among them is empty: groups are spliced into their parent."""

    items: tuple[Node, ...] = ()


@dataclass(slots=True, eq=False, repr=False)
class Classed:
    """`body` spaced as one atom of `kind`. With `limits`, its scripts go above and below."""

    body: Node
    kind: Kind
    limits: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Scripts:
    """A base with scripts at its side or, if `stacked`, above and below."""

    base: Node
    sub: Node | None = None
    sup: Node | None = None
    stacked: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Fraction:
    """One part over another. A binomial has no `bar`."""

    top: Node
    bottom: Node
    bar: bool = True


@dataclass(slots=True, eq=False, repr=False)
class Root:
    """A square root, or with `index` another."""

    body: Node
    index: Node | None = None


@dataclass(slots=True, eq=False, repr=False)
class Fenced:
    """A pair of delimiters, either of which may be empty. `sized` ones came from \\left."""

    left: str
    body: Node
    right: str
    sized: bool = True


@dataclass(slots=True, eq=False, repr=False)
class Mark:
    """How an accent is drawn."""

    name: str  # as a function, where one row has no other way
    glyph: str  # on a row of its own
    combining: str = ""  # on one character
    wide: str = ""  # stretched: left end, filler, middle, right end
    continuous: str = ""  # on every character of a row
    under: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Accent:
    """`body` with a mark over or under it."""

    body: Node
    mark: Mark


@dataclass(slots=True, eq=False, repr=False)
class Enclosed:
    """`body` boxed, struck out or invisible."""

    body: Node
    notation: Notation


@dataclass(slots=True, eq=False, repr=False)
class Table:
    """Rows of equal length. If `tagged`, the last column holds equation tags."""

    rows: tuple[tuple[Node, ...], ...]
    style: TableStyle = "matrix"
    aligns: str = ""  # l, c or r for each column
    bars: frozenset[int] = frozenset()  # the columns that have a line before them
    rules: frozenset[int] = frozenset()  # the rows that have a line above them
    tagged: bool = False
    gap: int = 2  # cells between columns, or between pairs of aligned ones


_Leaf: TypeAlias = Symbol | Text | Space
_Wrapper: TypeAlias = Classed | Root | Fenced | Accent | Enclosed
Node: TypeAlias = _Leaf | _Wrapper | Row | Scripts | Fraction | Table

EMPTY = Row()  # the only empty row


def items_of(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Row) else (node,)


def row_of(items: Sequence[Node]) -> Node:
    return Row(tuple(items)) if len(items) > 1 else items[0] if items else EMPTY


def kind_of(node: Node) -> Kind:
    while isinstance(node, Scripts):
        node = node.base
    return node.kind if isinstance(node, (Symbol, Classed)) else "ord"


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, _Leaf):
        return ()
    if isinstance(node, Row):
        return node.items
    if isinstance(node, Scripts):
        return tuple(part for part in (node.base, node.sub, node.sup) if part is not None)
    if isinstance(node, Fraction):
        return node.top, node.bottom
    if isinstance(node, Table):
        return tuple(cell for row in node.rows for cell in row)
    if isinstance(node, Root) and node.index is not None:
        return node.index, node.body
    return (node.body,)


def depth_of(node: Node) -> int:
    """Counts the levels of the tree, without recursion."""
    depth, level = 0, [node]
    while level:
        depth, level = depth + 1, [child for parent in level for child in children(parent)]
    return depth
