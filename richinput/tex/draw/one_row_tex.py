"""A formula's one-row form as TeX again, for a typesetter that has the height of one row.

Fractions get a slash and matrices get separators, with the parentheses that the text form has.
"""

from __future__ import annotations

from collections.abc import Iterator

from richinput.tex.alphabets import PRIMES
from richinput.tex.draw.grouping import (
    base_needs_parentheses,
    cell_needs_parentheses,
    fraction_needs_parentheses,
    is_derivative,
    is_factor,
    is_product,
)
from richinput.tex.draw.spacing import spaced
from richinput.tex.tree import (
    Accent,
    Classed,
    Fenced,
    Fraction,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    Symbol,
    Table,
    TexError,
    Text,
    items_of,
    kind_of,
)

# As characters, these would be TeX's own syntax, be raised twice, or be set upright.
_COMMANDS = str.maketrans(
    {char: "\\" + char for char in "{}$%&#_"}
    | {char: r"\prime " * count for count, char in enumerate(PRIMES, 1)}
    | dict(zip("ϵϑϕϱϖϰ", "𝜖𝜗𝜙𝜚𝜛𝜘", strict=True))
    | {"\\": r"\backslash "}
)
# Accents that stretch have other names than those for one character.
_WIDE = {"hat": "widehat", "tilde": "widetilde", "bar": "overline", "vec": "overrightarrow"}


def one_row_tex(node: Node, tight: bool = False) -> str:
    """Raises TexError for what has no such form. `tight` is for a script or a fraction's part."""
    return "".join(_pieces(items_of(node), tight))


def _pieces(items: tuple[Node, ...], tight: bool) -> Iterator[str]:
    atoms, index = spaced(items, tight), 0
    before: Node | None = None
    for item in items:
        if isinstance(item, Space):
            yield rf"\hspace{{{item.ems:.2f}em}}"
            continue
        # Beside a whole number, "(1/2)" would be a factor and no longer its fractional part.
        if isinstance(item, Fraction) and all(map(_is_number, (before, item.top, item.bottom))):
            raise TexError("a mixed number has no typeset one-row form")
        yield _grouped(_item(item, tight), fraction_needs_parentheses(atoms, index, tight))
        before, index = item, index + 1


def _item(node: Node, tight: bool) -> str:
    match node:
        case Symbol(text, kind, upright):
            is_word = upright or (len(text) > 1 and text.isalpha())
            return _classed(rf"\mathrm{{{_escaped(text)}}}" if is_word else _escaped(text), kind)
        case Text(text) if not set(text) & set("\\^~"):
            return rf"\text{{{_escaped(text)}}}"
        case Row():
            return "{}"
        case Classed(body, kind):
            return _classed(one_row_tex(body, tight), kind)
        # Over an ordinary symbol, a label that was moved to the side would read as a power.
        case Scripts(base, sub, sup, stacked) if not (stacked and sup and kind_of(node) == "ord"):
            tex = _grouped(one_row_tex(base, tight), base_needs_parentheses(node, one_row=True))
            return _classed(f"{{{tex}}}{_script('_', sub)}{_script('^', sup)}", kind_of(node))
        case Fraction(top, bottom, bar=True):
            over = _grouped(one_row_tex(top, True), not is_product(top))
            is_bare = is_factor(bottom) or is_derivative(node)
            return f"{over}/{_grouped(one_row_tex(bottom, True), not is_bare)}"
        case Root(Symbol() as body, None):
            return rf"\sqrt{{{one_row_tex(body)}}}"
        case Root(body, None):
            return rf"\surd({one_row_tex(body, True)})"
        case Fenced("(", Fraction(top, bottom, bar=False), ")"):
            return rf"\mathrm{{C}}({one_row_tex(top, True)},{one_row_tex(bottom, True)})"
        case Fenced(left, body, right) if left and right:
            inside = one_row_tex(body, tight)
            return _classed(_escaped(left), "open") + inside + _classed(_escaped(right), "close")
        case Accent(body, mark):
            name = mark.name if isinstance(body, Symbol) else _WIDE.get(mark.name, mark.name)
            return rf"\{name}{{{one_row_tex(body, tight)}}}"
        case Table(rows, "matrix") if not (node.bars or node.rules or node.tagged):
            return r";\,".join(
                ",".join(_grouped(one_row_tex(c, tight), cell_needs_parentheses(c)) for c in row)
                for row in rows
            )
    raise TexError("it has no typeset one-row form")


def _script(sign: str, node: Node | None) -> str:
    return f"{sign}{{{one_row_tex(node, tight=True)}}}" if node else ""


def _is_number(node: Node | None) -> bool:
    return isinstance(node, Symbol) and node.text.isdigit()


def _classed(tex: str, kind: str) -> str:
    if kind in ("ord", "sign"):
        return f"{{{tex}}}"
    return rf"\math{kind}{{{tex}}}" + r"\nolimits " * (kind == "op")


def _grouped(tex: str, needs_parentheses: bool) -> str:
    return f"({tex})" if needs_parentheses else tex


def _escaped(text: str) -> str:
    return text.translate(_COMMANDS)
