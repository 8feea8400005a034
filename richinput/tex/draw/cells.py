"""How a table's row reads once its columns are gone, on one row or on a narrow screen."""

from __future__ import annotations

from richinput.tex.draw.grouping import printed_items
from richinput.tex.tree import EMPTY, Kind, Node, Space, Symbol, Table, Text, items_of, kind_of

_COMPARISONS = frozenset("=≠<>≤≥⩽⩾≈≡≔")
_COMMA, _QUAD = Symbol(",", "punct"), Space(1)


def equation_column(table: Table, row: tuple[Node, ...]) -> int:
    """Finds the column of the `=` if the row is one equation, as `a & = & b` is, else 0."""
    found = [
        column
        for column, atoms in enumerate(map(printed_items, row))
        if atoms and isinstance(atoms[0], Symbol) and atoms[0].text in _COMPARISONS
    ]
    if len(found) != 1 or table.bars:
        return 0
    [column] = found
    # In a matrix, a centred `≈ 0` is an entry.
    return column if table.aligns[column] != "c" or len(printed_items(row[column])) == 1 else 0


def run_together(table: Table, row: tuple[Node, ...]) -> list[Node]:
    """Joins the cells of a row, with a separator wherever `&` parts two things."""
    equals = equation_column(table, row)
    items: list[Node] = []
    last: int | None = None
    for column, cell in enumerate(row[:-1] if table.tagged else row):
        if printed_items(cell):
            if last is not None and not _reads_on(table, row, last, column, equals):
                items += _separator(table, printed_items(row[last])[-1], printed_items(cell)[0])
            last = column
        items += items_of(cell)
    if table.tagged and row[-1] is not EMPTY:
        items += [_QUAD, *items_of(row[-1])]
    return items


def _reads_on(table: Table, row: tuple[Node, ...], left: int, right: int, equals: int) -> bool:
    """Whether two cells, with at most blank ones between them, are parts of one expression."""
    end = _kind(row[left], -1)
    kinds = [kind_of(atom) for atom in printed_items(row[right])]
    aligned = table.style == "aligned"
    if kinds[0] == "rel":  # its left side may be in the row above: `a &= b & c &= d \\ &= e &&= f`
        skipped = left < right - 1 and any(printed_items(other[right - 1]) for other in table.rows)
        return bool(equals) or not skipped
    if end in ("rel", "bin") and (aligned or equals):
        return True
    if aligned and right % 2 and (left == right - 1 or _is_term(row[right])):
        return True
    return bool(equals) and kinds[0] == "bin" and (right < equals or len(kinds) == 1)


def _kind(cell: Node, end: int) -> Kind | None:
    atoms = printed_items(cell)
    return kind_of(atoms[end]) if atoms else None


def _is_term(cell: Node) -> bool:
    """With a relation of its own, `−x ≤ 0` is no term of what comes before it."""
    kinds = [kind_of(atom) for atom in printed_items(cell)]
    return kinds[:1] == ["bin"] and "rel" not in kinds


def _separator(table: Table, before: Node, after: Node) -> list[Node]:
    """Parts two cells with a gap beside words, and with a comma elsewhere.

    With only a gap or a line break between them, `1` and `−1 < x` would read as a difference.
    """
    if kind_of(before) == "punct":
        return []
    heading = table.style == "aligned" and (isinstance(before, Text) or kind_of(before) == "op")
    remark = isinstance(after, Text) and after.text.lstrip(" (")[:1].isalpha()
    return [_QUAD if heading or remark else _COMMA]


def goes_on(table: Table, above: tuple[Node, ...], row: tuple[Node, ...]) -> bool:
    """Whether a row of equations continues the one above: `&= b`, or `&+ c` after `a &`."""
    if table.style != "aligned" or len(row) < 2 or row[0] is not EMPTY:
        return False
    if any(map(printed_items, above[2:])):  # a remark or a tag stands between them
        return False
    if _kind(row[1], 0) == "rel" or _kind(above[1], -1) == "bin":
        return True
    return _is_term(row[1]) and table.rows[0][0] is not EMPTY
