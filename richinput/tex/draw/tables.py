"""Tables: their cells in rows and columns, and how a row reads once its columns are gone."""

from __future__ import annotations

from richinput.tex.draw.boxes import Box, beside, blank, padded
from richinput.tex.draw.grouping import printed_items
from richinput.tex.tree import EMPTY, Kind, Node, Row, Space, Symbol, Table, Text, items_of, kind_of

TAG_GAP = 4
_COMPARISONS = frozenset("=≠<>≤≥⩽⩾≈≡≔")
_COMMA, _QUAD = Symbol(",", "punct"), Space(1)


def table_cells(table: Table) -> list[list[Node]]:
    """Returns the cells, with an empty operand added wherever an operator touches an aligning `&`.

    The operator is then spaced as if the `&` were not there.
    """
    rows = [list(row) for row in table.rows]
    if table.style == "aligned":
        for row in rows:
            for index in range(1, len(row) - table.tagged, 2):
                left, right = items_of(row[index - 1]), items_of(row[index])
                if left and kind_of(left[-1]) in ("rel", "bin", "punct"):
                    row[index - 1] = Row((*left, EMPTY))
                elif right:
                    row[index] = Row((EMPTY, *right))
                if right and kind_of(right[-1]) in ("rel", "bin") and not table.gap:
                    row[index] = Row((*items_of(row[index]), EMPTY))
    return rows


def _gap(table: Table, column: int) -> int:
    """Counts the blank cells before `column`."""
    if table.tagged and column == len(table.aligns) - 1:
        return TAG_GAP
    return 0 if table.style == "aligned" and column % 2 else table.gap


def grid(table: Table, cells: list[list[Box]]) -> Box:
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    count = len(widths)
    separators = [
        ("│ " if column == 0 else " │" if column == count else " │ ")
        if column in table.bars
        else " " * (_gap(table, column) if 0 < column < count else 0)
        for column in range(count + 1)
    ]

    def line(texts: list[str]) -> str:
        return "".join(a + b for a, b in zip(separators, [*texts, ""], strict=True))

    def rule(crossings: str) -> str:
        text = line([" " * width for width in widths]).replace(" ", "─")
        first, middle, last = tuple(crossings)
        ends = (first if text[:1] == "│" else text[:1], last if text[-1:] == "│" else text[-1:])
        return ends[0] + text[1:-1].replace("│", middle) + ends[1] if len(text) > 1 else text

    airy = _is_airy(table, cells)
    rows: list[str] = []
    baseline = 0
    for index, row in enumerate(cells):
        if index in table.rules:
            rows.append(rule("├┼┤" if index else "┌┬┐"))
        elif index and airy:
            rows.append(line([" " * width for width in widths]))
        above, below = max(cell.baseline for cell in row), max(cell.depth for cell in row)
        strut = blank(0, above + below + 1)._replace(baseline=above)
        columns = [
            beside([strut, padded(cell, width, align, lean=1)]).rows
            for cell, width, align in zip(row, widths, table.aligns, strict=True)
        ]
        baseline = len(rows) + above
        rows += [line(list(texts)) for texts in zip(*columns, strict=True)]
    if len(cells) in table.rules:
        rows.append(rule("└┴┘"))
    if len(cells) > 1:
        baseline = (len(rows) - 1) // 2
    width = sum(widths) + sum(map(len, separators))
    return Box(tuple(rows), width, baseline, len(rows) > 1)


def _is_airy(table: Table, cells: list[list[Box]]) -> bool:
    """Whether to leave a blank row between rows: to keep tall ones apart, or to have a middle."""
    if table.style == "stack":
        return False
    if any(cell.height > 1 for row in cells for cell in row):
        return True
    return len(cells) == 2 and table.style in ("matrix", "cases")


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
