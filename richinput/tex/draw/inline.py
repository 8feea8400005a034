"""A formula on one row. Parentheses keep whatever grouping two dimensions would show."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, pairwise

from richinput.tex.alphabets import PRIMES, RAISED, SUBSCRIPTS, SUPERSCRIPTS, shrunk
from richinput.tex.draw.grouping import (
    base_needs_parentheses,
    cell_needs_parentheses,
    fraction_needs_parentheses,
    is_derivative,
    is_factor,
    is_product,
    unwrapped,
)
from richinput.tex.draw.spacing import Atom, is_function, spaced
from richinput.tex.draw.tables import equation_column, goes_on, run_together
from richinput.tex.symbols import BARS, is_mark
from richinput.tex.tree import (
    EMPTY,
    Accent,
    Classed,
    Enclosed,
    Fenced,
    Fraction,
    Node,
    Root,
    Scripts,
    Space,
    Symbol,
    Table,
    TexError,
    Text,
    items_of,
    kind_of,
)
from richinput.text.metrics import Metrics

_UNKNOWN = Symbol("")
_VULGAR = {unicodedata.normalize("NFKC", char): char for char in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_MIRRORS = dict(zip("([{}])", ")]}{[(", strict=True))


# Scripts and accents try several forms of their content. Uncached, nesting would be exponential.
@lru_cache(maxsize=2048)
def one_row_text(node: Node, tight: bool = False) -> str:
    if isinstance(node, (Symbol, Text)):
        return node.text
    return _row(items_of(node), tight)


def _row(items: Sequence[Node], tight: bool) -> str:
    atoms = spaced(_with_mixed_numbers(items), tight)
    parts: list[str] = []
    before: Atom | None = None
    ending = ""
    for index, atom in enumerate(atoms):
        text = _atom(atom.node, tight)
        gap = atom.gap
        if not isinstance(atom.node, Symbol) and fraction_needs_parentheses(atoms, index, tight):
            text = f"({text})"
            if gap == 1 and before and is_function(before.node):
                gap = 0
        if not gap and before and text and _would_merge(before.node, ending, atom.node, text):
            gap = 1
        parts.append(" " * gap + text)
        if text:
            before, ending = atom, text
    return "".join(parts)


def _with_mixed_numbers(items: Sequence[Node]) -> list[Node]:
    """Writes two and a half as 2½, since 2(1/2) would read as a product."""
    done: list[Node] = []
    for item in items:
        if isinstance(item, Fraction) and item.bar and done:
            thin = len(done) > 1 and isinstance(done[-1], Space) and done[-1].ems < 0.5
            whole, top, bottom = map(_digits, (done[-1 - thin], item.top, item.bottom))
            if whole and top and bottom and int(top) < int(bottom):
                part = f" {small(top, raised=True)}⁄{small(bottom, raised=False)}"
                done[-1 - thin :] = [Symbol(whole + _VULGAR.get(f"{top}⁄{bottom}", part))]
                continue
        done.append(item)
    return done


def _digits(node: Node) -> str:
    text = node.text if isinstance(node, Symbol) else ""
    return text if text.isascii() and text.isdigit() else ""


def _would_merge(before: Node, ending: str, after: Node, text: str) -> bool:
    """Whether `text` would read as a part of the root before it, or the reverse."""
    if isinstance(after, Root) and after.index is not None and text[0] != "√":
        return kind_of(before) in ("ord", "close", "inner") and not ending.endswith("/")
    root = unwrapped(before)
    if isinstance(root, Root) and (radicand_is_bare(root.body) or not ending.endswith(")")):
        return text[0].isalnum() or text[0] in "∂∇∞√(!%" or isinstance(after, Fenced)
    return False


@lru_cache(maxsize=2048)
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
        return one_row_text(node.body, tight)
    if isinstance(node, Enclosed):
        return _enclosed(node, tight)
    return _table(node, tight) if isinstance(node, Table) else ""


@lru_cache(maxsize=1024)
def small(text: str, raised: bool) -> str | None:
    """Writes a script's text in Unicode's raised or lowered characters, if they all exist."""
    if not raised:
        return shrunk(text, SUBSCRIPTS)
    rest = text.lstrip(PRIMES)
    tail = RAISED.get(rest) or shrunk(rest.replace("-", "−"), SUPERSCRIPTS)
    return None if tail is None else text[: len(text) - len(rest)] + tail


def script_text(node: Node | None) -> str:
    return "" if node is None else one_row_text(node, tight=True).strip()


def _is_character(text: str) -> bool:
    return bool(text) and all(map(is_mark, text[1:]))


def _marked(sign: str, text: str) -> str:
    return f"{sign}({text})" if text else ""


def _scripts(node: Scripts, tight: bool) -> str:
    base = one_row_text(node.base, tight)
    sub, sup = script_text(node.sub), script_text(node.sup)
    labelled = isinstance(unwrapped(node.base), Accent) and base.endswith(")")
    if node.stacked and sup and not sub and kind_of(node) == "ord" and not labelled:  # not a power
        return f"overset({sup}, {base})"
    if base_needs_parentheses(node, one_row=True):
        base = f"({base})"
    low, high = small(sub, raised=False), small(sup, raised=True)
    if isinstance(unwrapped(node.base), Accent) and node.stacked and base.endswith(")"):
        labels = [one_row_text(label) for label in (node.sub, node.sup) if label is not None]
        return f"{base[:-1]}, {', '.join(labels)})"
    if high is not None and sup and not sup.strip(PRIMES):
        return base + high + (_marked("_", sub) if low is None else low)
    if node.base is EMPTY and low and high:  # an isotope's mass comes first
        return high + low
    if low is not None:
        return base + low + (_marked("^", sup) if high is None else high)
    if high is not None and kind_of(node) != "op":
        return base + high + _marked("_", sub)
    return base + _marked("_", sub) + _marked("^", sup)


def _fenced(node: Fenced, tight: bool) -> str:
    body = node.body
    if isinstance(body, Fraction) and not body.bar and node.left + node.right == "()":
        comma = "," if tight else ", "
        return f"C({one_row_text(body.top, True)}{comma}{one_row_text(body.bottom, True)})"
    if isinstance(body, Table) or (isinstance(body, Fraction) and not body.bar):
        inside = _atom(body, tight)
        if not (node.left and node.right):  # one row does not show where cases begin and end
            if mirror := _MIRRORS.get(node.left or node.right):
                return (node.left or mirror) + inside + (node.right or mirror)
            inside = f"({inside})"
        return node.left + inside + node.right
    if node.left and node.right:
        return node.left + one_row_text(body, tight).strip() + node.right
    if node.right in BARS and not is_product(body):  # evaluated at
        return f"({one_row_text(body, tight).strip()}){node.right}"
    # Anything may stand beyond the missing delimiter.
    items = (*items_of(body), _UNKNOWN) if node.left else (_UNKNOWN, *items_of(body))
    return node.left + _row(items, tight).strip() + node.right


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
    """Writes an accent as a combining mark, if it is over one character and its subscripts."""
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
    mark, inner = node.mark, node.body
    if isinstance(inner, Scripts) and inner.sup is None and not inner.stacked:
        letter = combined(Accent(inner.base, mark))
        if letter is not None:
            return letter + _marked("_", script_text(inner.sub))
    body = one_row_text(inner, tight or bool(mark.continuous))
    if mark.continuous and mark.under and body.isspace():  # a blank to fill in
        return "_" * len(body)
    body = body.strip()
    if mark.continuous and body and not any(map(is_mark, unicodedata.normalize("NFD", body))):
        return overlaid(body, mark.continuous)
    return f"{mark.name}({body})"


def overlaid(text: str, mark: str) -> str:
    return "".join(char if is_mark(char) else char + mark for char in text)


def _enclosed(node: Enclosed, tight: bool) -> str:
    body = one_row_text(node.body, tight)
    if node.notation == "phantom":
        return " " * Metrics().width(body)
    if node.notation == "strike":
        return overlaid(body, "\u0336")
    return f"[ {body.strip()} ]"


def _table(node: Table, tight: bool) -> str:
    if node.rules - {0, len(node.rows)}:
        raise TexError("a table with rules needs more than one row")
    separator = ", " if node.style == "stack" else "; "
    lines: list[list[tuple[Node, ...]]] = [[node.rows[0]]]
    for above, row in pairwise(node.rows):
        if not goes_on(node, above, row):
            lines.append([])
        lines[-1].append(row)
    text, *others = (_table_line(node, rows, tight) for rows in lines)
    for other in others:
        text = _separated(text.removesuffix(";"), separator) + other
    return text


def _separated(text: str, separator: str) -> str:
    """A separator takes the place of the comma that ends a row or a cell."""
    return text.removesuffix(",") + separator


def _table_line(table: Table, rows: list[tuple[Node, ...]], tight: bool) -> str:
    """Writes a row of the table, together with the rows that continue it."""
    if table.style == "matrix" and not equation_column(table, rows[0]):
        return _entries(table, rows[0], tight)
    items = run_together(table, rows[0])
    for row in rows[1:]:
        items += dropwhile(lambda item: isinstance(item, Space), run_together(table, row))
    return _row(items, tight).strip()


def _entries(table: Table, row: tuple[Node, ...], tight: bool) -> str:
    cells, tag = (row[:-1], one_row_text(row[-1])) if table.tagged else (row, "")
    text = ""
    for index, cell in enumerate(cells):
        if index:
            text = _separated(text, " | " if index in table.bars else ", ")
        entry = one_row_text(cell, tight).strip()
        if len(cells) > 1 and cell_needs_parentheses(cell):
            inside = entry.removesuffix(",")
            entry = f"({inside}){entry[len(inside) :]}"
        text += entry
    return f"{text}  {tag}" if tag else text
