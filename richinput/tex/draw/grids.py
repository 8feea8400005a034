"""Sets drawn cells in rows and columns."""

from __future__ import annotations

from richinput.tex.draw.boxes import Box, beside, blank, padded
from richinput.tex.tree import EMPTY, Node, Row, Table, items_of, kind_of

TAG_GAP = 4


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
