"""The checked tree as MathML, in the elements that browsers implement."""

from __future__ import annotations

from html import escape

from richinput.tex.draw.tables import table_cells
from richinput.tex.tree import (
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
    children,
    kind_of,
)

_ALIGNS = {"l": "left", "c": "center", "r": "right"}
_ENCLOSURES = {
    "box": '<mrow style="border:1px solid;padding:0.25em">{}</mrow>',
    "strike": '<mrow style="background:linear-gradient(to top left,transparent 47%,'
    'currentColor 50%,transparent 53%)">{}</mrow>',
    "phantom": "<mphantom>{}</mphantom>",
}
_MARKS = {".": "˙", "..": "¨", "...": "\u20db", "....": "\u20dc"}
_THIN = '<mspace width="0.17em"/>'


def math_element(node: Node, display: bool) -> str:
    mode = "block" if display else "inline"
    return (
        f'<math xmlns="http://www.w3.org/1998/Math/MathML" display="{mode}">{_markup(node)}</math>'
    )


def _element(tag: str, content: str, **attributes: str) -> str:
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{content}</{tag}>"


def _inside(node: Node) -> str:
    return "".join(map(_markup, children(node)))


def _markup(node: Node) -> str:
    """Writes `node` as exactly one element."""
    match node:
        case Symbol():
            return _symbol(node)
        case Text(text):
            return _element("mtext", escape(text).replace(" ", "\xa0"))
        case Space(ems):
            return f'<mspace width="{max(0, ems):.2f}em"/>'
        case Row(items):
            return _element("mrow", _row(items))
        case Classed(Symbol(text), kind, limits) if kind != "ord":
            operator = {"lspace": "0", "rspace": "0"} if text.isascii() and kind == "op" else {}
            return _element("mo", escape(text), movablelimits=str(limits).lower(), **operator)
        case Classed(body):
            return _markup(body)
        case Scripts(_, sub, sup, stacked):
            names = ("under", "over") if stacked else ("sub", "sup")
            return _element("m" + names[0] * bool(sub) + names[1] * bool(sup), _inside(node))
        case Fraction(bar=bar):
            return _element("mfrac", _inside(node), **({} if bar else {"linethickness": "0"}))
        case Root(body, index):
            return _element(
                "mroot" if index else "msqrt", _markup(body) + (_markup(index) if index else "")
            )
        case Fenced(left, body, right, sized):
            opening, closing = _fence(left, "prefix", sized), _fence(right, "postfix", sized)
            return _element("mrow", opening + _markup(body) + closing)
        case Accent(body, mark):
            content = _markup(body) + _element("mo", _MARKS.get(mark.glyph, mark.glyph))
            if mark.under:
                return _element("munder", content, accentunder="true")
            return _element("mover", content, accent="true")
        case Enclosed(body, notation):
            return _ENCLOSURES[notation].format(_markup(body))
        case Table():
            return _table(node)


def _row(items: tuple[Node, ...]) -> str:
    """Writes `items`, with the space beside a function's name that browsers leave out."""
    parts: list[str] = []
    for before, item in zip((None, *items), items, strict=False):
        kinds = {kind_of(item), kind_of(before)} if before else set()
        if "op" in kinds and kinds <= {"op", "ord"} and not isinstance(item, Fenced):
            parts.append(_THIN)
        parts.append(_markup(item))
    return "".join(parts)


def _symbol(node: Symbol) -> str:
    text = escape(node.text)
    if node.upright:
        return _element("mi", text, mathvariant="normal")
    if node.text[:1].isdigit():
        return _element("mn", text)
    if node.kind == "ord" and node.text not in "′|‖":
        return _element("mi", text)
    return _element("mo", text, stretchy=str(node.stretchy).lower())


def _fence(text: str, form: str, sized: bool) -> str:
    return text and _element("mo", escape(text), form=form, stretchy=str(sized).lower())


def _table(table: Table) -> str:
    rows = []
    for number, row in enumerate(table_cells(table)):
        cells = []
        for column, cell in enumerate(row):
            align = _ALIGNS[table.aligns[column]]
            # Chromium aligns the content of a cell only by the prefixed value.
            style = f"text-align:{align};text-align:-webkit-{align}"
            if table.tagged and column == len(row) - 1:
                style += ";padding-left:2em"
            elif table.style == "aligned":
                style += ";padding-left:0" if column % 2 else ";padding-right:0"
            borders = {
                "left": column in table.bars,
                "right": column + 1 == len(row) and len(row) in table.bars,
                "top": number in table.rules,
                "bottom": number + 1 == len(table.rows) and len(table.rows) in table.rules,
            }
            style += "".join(f";border-{side}:1px solid" for side, on in borders.items() if on)
            cells.append(_element("mtd", _markup(cell), style=style))
        rows.append(_element("mtr", "".join(cells)))
    large = str(table.style in ("aligned", "lines")).lower()
    return _element("mtable", "".join(rows), displaystyle=large)
