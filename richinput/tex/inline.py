"""A formula on one row. Parentheses keep whatever grouping two dimensions would show."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from richinput.tex.alphabets import PRIMES, RAISED, SUBSCRIPTS, SUPERSCRIPTS, shrunk
from richinput.tex.errors import TexError
from richinput.tex.grouping import (
    base_needs_parentheses,
    fraction_needs_parentheses,
    is_derivative,
    is_factor,
    is_product,
    unwrapped,
)
from richinput.tex.rows import BARS
from richinput.tex.spacing import Atom, is_function, spaced
from richinput.tex.tokens import is_mark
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
from richinput.text.metrics import Metrics

_UNKNOWN = Symbol("")


# Scripts and accents try several forms of their content. Uncached, nesting would be exponential.
@lru_cache(maxsize=2048)
def flat(node: Node, tight: bool = False) -> str:
    if isinstance(node, (Symbol, Text)):
        return node.text
    return _row(items_of(node), tight)


def _row(items: Sequence[Node], tight: bool) -> str:
    atoms = spaced(items, tight)
    parts: list[str] = []
    before: Atom | None = None
    ending = ""
    for index, atom in enumerate(atoms):
        text = _atom(atom.node, tight)
        gap = atom.gap
        if fraction_needs_parentheses(atoms, index, tight):
            text = f"({text})"
            if gap == 1 and before and is_function(before.node):
                gap = 0
        if not gap and before and text and _would_merge(before.node, ending, atom.node, text):
            gap = 1
        parts.append(" " * gap + text)
        if text:
            before, ending = atom, text
    return "".join(parts)


def _would_merge(before: Node, ending: str, after: Node, text: str) -> bool:
    """Whether `text` would read as a part of the root before it, or the reverse."""
    if isinstance(after, Root) and after.index is not None and text[0] != "√":
        return kind_of(before) in ("ord", "close", "inner")
    goes_on = text[0].isalnum() or text[0] in "∂∇∞√"
    if isinstance(unwrapped(before), Root):
        return not ending.endswith(")") and (goes_on or text[0] in "(!")
    return False


def _atom(node: Node, tight: bool) -> str:
    if isinstance(node, (Symbol, Text)):
        return node.text
    if isinstance(node, Scripts):
        return _scripts(node, tight)
    if isinstance(node, Fenced):
        return _fenced(node, tight)
    if isinstance(node, Fraction):
        return _fraction(node)
    if isinstance(node, Root):
        return _root(node)
    if isinstance(node, Accent):
        return _accent(node, tight)
    if isinstance(node, Classed):
        return flat(node.body, tight)
    if isinstance(node, Enclosed):
        return _enclosed(node, tight)
    return _table(node, tight) if isinstance(node, Table) else ""


def small(text: str, raised: bool) -> str | None:
    """A script's text in Unicode's raised or lowered characters, if they all exist."""
    if not raised:
        return shrunk(text, SUBSCRIPTS)
    rest = text.lstrip(PRIMES)
    tail = RAISED.get(rest) or shrunk(rest.replace("-", "−"), SUPERSCRIPTS)
    return None if tail is None else text[: len(text) - len(rest)] + tail


def script_text(node: Node | None) -> str:
    return "" if node is None else flat(node, tight=True).strip()


def _is_character(text: str) -> bool:
    return bool(text) and all(map(is_mark, text[1:]))


def _marked(sign: str, text: str) -> str:
    return f"{sign}({text})" if text else ""


def _scripts(node: Scripts, tight: bool) -> str:
    base = _atom(node.base, tight) if isinstance(node.base, Fraction) else flat(node.base, tight)
    if base_needs_parentheses(node, one_row=True):
        base = f"({base})"
    sub, sup = script_text(node.sub), script_text(node.sup)
    low, high = small(sub, raised=False), small(sup, raised=True)
    if isinstance(unwrapped(node.base), Accent) and node.stacked and base.endswith(")"):
        labels = [flat(label) for label in (node.sub, node.sup) if label is not None]
        return f"{base[:-1]}, {', '.join(labels)})"
    if high is not None and sup and not sup.strip(PRIMES):
        return base + high + (_marked("_", sub) if low is None else low)
    if low is not None:
        return base + low + (_marked("^", sup) if high is None else high)
    if high is not None and kind_of(node) != "op":
        return base + high + _marked("_", sub)
    return base + _marked("_", sub) + _marked("^", sup)


def _fenced(node: Fenced, tight: bool) -> str:
    body = node.body
    if isinstance(body, Fraction) and not body.bar and node.left + node.right == "()":
        return f"C({flat(body.top, True)},{'' if tight else ' '}{flat(body.bottom, True)})"
    if isinstance(body, Table) or (isinstance(body, Fraction) and not body.bar):
        inside = _atom(body, tight)
        if not (node.left and node.right):  # one row does not show where cases begin and end
            left, right = node.left or _mirror(node.right), node.right or _mirror(node.left)
            return left + inside + right
        return node.left + inside + node.right
    if node.left and node.right:
        return node.left + flat(body, tight).strip() + node.right
    if node.right in BARS and not is_product(body):  # evaluated at
        return f"({flat(body, tight).strip()}){node.right}"
    # Anything may stand beyond the missing delimiter.
    items = (*items_of(body), _UNKNOWN) if node.left else (_UNKNOWN, *items_of(body))
    return node.left + _row(items, tight).strip() + node.right


def _mirror(delimiter: str) -> str:
    return {"{": "}", "}": "{"}.get(delimiter, "")


def _fraction(node: Fraction) -> str:
    top, bottom = script_text(node.top), script_text(node.bottom)
    if not node.bar:
        return f"{top}; {bottom}"
    if not is_product(node.top):
        top = f"({top})"
    if not (is_factor(node.bottom) or is_derivative(node)):
        bottom = f"({bottom})"
    return f"{top}/{bottom}"


def radicand_is_bare(body: Node) -> bool:
    """Whether a root's sign alone shows what it covers."""
    if isinstance(body, Scripts):
        return body.sup is None and isinstance(body.base, Symbol) and is_factor(body)
    return isinstance(body, (Symbol, Accent)) and is_factor(body)


def _root(node: Root) -> str:
    body = script_text(node.body)
    if not radicand_is_bare(node.body) and not (
        isinstance(node.body, Fenced) and is_factor(node.body)
    ):
        body = f"({body})"
    index = script_text(node.index)
    raised = shrunk(index, SUPERSCRIPTS)
    return f"√[{index}]{body}" if raised is None else f"{raised}√{body}"


def combined(node: Accent) -> str | None:
    """An accent over one character, as a combining mark. Subscripts may follow the character."""
    body, mark = node.body, node.mark.combining
    if not mark:
        return None
    if isinstance(body, Scripts) and body.sup is None and not body.stacked:
        low = small(script_text(body.sub), raised=False)
        base = None if low is None else combined(Accent(body.base, node.mark))
        return None if base is None or low is None else base + low
    if isinstance(body, Accent):
        text = combined(body) or ""
    else:
        text = body.text if isinstance(body, (Symbol, Text)) else ""
    if not _is_character(text) or text[0] == " ":
        return None
    dotted = {"ı": "i", "ȷ": "j"}.get(text, text)
    return unicodedata.normalize("NFC", dotted + mark)


def _accent(node: Accent, tight: bool) -> str:
    if text := combined(node):
        return text
    mark = node.mark
    body = flat(node.body, tight or bool(mark.continuous)).strip()
    if mark.continuous and body and not any(map(is_mark, unicodedata.normalize("NFD", body))):
        return overlaid(body, mark.continuous)
    return f"{mark.name}({body})"


def overlaid(text: str, mark: str) -> str:
    return "".join(char if is_mark(char) else char + mark for char in text)


def _enclosed(node: Enclosed, tight: bool) -> str:
    body = flat(node.body, tight)
    if node.notation == "phantom":
        return " " * Metrics().width(body)
    if node.notation == "strike":
        return overlaid(body, "\u0336")
    return f"[ {body.strip()} ]"


def _table(node: Table, tight: bool) -> str:
    if node.rules - {0, len(node.rows)}:
        raise TexError("a table with rules needs more than one row")
    separator = ", " if node.style == "stack" else "; "
    text = _table_row(node, node.rows[0], tight)
    for row in node.rows[1:]:
        if _goes_on(node, row):
            text += " " + _table_row(node, (Row((EMPTY,)), *row[1:]), tight)
        else:
            text = _separated(text.removesuffix(";"), separator) + _table_row(node, row, tight)
    return text


def _goes_on(table: Table, row: tuple[Node, ...]) -> bool:
    """Whether a row of aligned equations continues the one above: `&= b`, or `&+ c` after `a &`."""
    if table.style != "aligned" or len(row) < 2 or row[0] is not EMPTY:
        return False
    kind = next((kind_of(item) for item in items_of(row[1]) if not isinstance(item, Space)), "")
    return kind == "rel" or (kind == "bin" and table.rows[0][0] is not EMPTY)


def _separated(text: str, separator: str) -> str:
    """A separator takes the place of the comma that ends a row or a cell."""
    return text.removesuffix(",") + separator


def _table_row(table: Table, row: tuple[Node, ...], tight: bool) -> str:
    cells, tag = (row[:-1], flat(row[-1])) if table.tagged else (row, "")
    if table.style == "aligned":
        pairs = [cells[index : index + 2] for index in range(0, len(cells), 2)]
        joined = [[item for cell in pair for item in items_of(cell)] for pair in pairs]
        text = "  ".join(_row(items, tight).strip() for items in joined if items)
    elif table.style == "matrix":
        text = flat(cells[0], tight).strip()
        for index, cell in enumerate(cells[1:], 1):
            text = _separated(text, " | " if index in table.bars else ", ")
            text += flat(cell, tight).strip()
    else:
        text = "  ".join(flat(cell, tight).strip() for cell in cells if cell is not EMPTY)
    return f"{text}  {tag}" if tag else text
