"""Reads the table at the caret into cells, and writes it back in aligned columns."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, islice

from assist.blocks import SourceLine, read_lines
from assist.draft import Edit, PlannedDraft
from assist.grammar import alignments, split_cells, starts_table
from assist.prefixes import continuation

Width = Callable[[str], int]

# A larger table gets no assistance.
MAX_TABLE_LINES = 500
_MAX_TABLE_LENGTH = 256 * 1024
# A wider cell sticks out, so that it does not pad every other row to its width.
_MAX_COLUMN_WIDTH = 240
_TIGHT_BAR = re.compile(r"[^\s\\]\|\S")


def unicode_width(text: str) -> int:
    """Counts wide characters as two columns, and marks and joiners as none."""
    shown = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in shown)


@dataclass
class TableText:
    """Holds a table's cells and the caret's place among them, for a key to change."""

    lines: list[SourceLine]
    # The header comes first. A row can have more cells than the header, but never fewer.
    rows: list[list[str]]
    # Each column's delimiter with one dash: "-", ":-", "-:" or ":-:".
    rules: list[str]
    row: int
    column: int
    # How far into the cell's text the caret is. None is the text's end.
    offset: int | None


def read_table(draft: PlannedDraft) -> TableText | None:
    """Reads the table whose row the caret is on, if all of it is within reach."""
    lines = _table_lines(draft)
    texts = [draft.text[line.body : line.end] for line in lines]
    if len(lines) < 2 or not starts_table(texts[0], texts[1]):
        return None
    ruled = len(alignments(texts[1]))
    columns = max(ruled, len(split_cells(texts[0], ruled)))
    cells = [_cells(text, columns) for text in texts]
    rows = [[cell for _, cell in row] + [""] * (columns - len(row)) for row in cells]
    rules = [re.sub("-+", "-", rule) or "-" for rule in rows.pop(1)]

    index = next(index for index, line in enumerate(lines) if draft.cursor <= line.end)
    if index == 1:  # The delimiter row counts as the end of the header.
        return TableText(lines, rows, rules, 0, columns - 1, None)
    caret, text = draft.cursor - lines[index].body, texts[index]
    bars = [text.rfind("|", 0, start) for start, _ in cells[index][1:]]
    column = sum(bar < caret for bar in bars)
    offset = max(0, caret - cells[index][column][0]) if cells[index] else 0
    return TableText(lines, rows, rules, max(0, index - 1), column, offset)


def _table_lines(draft: PlannedDraft) -> list[SourceLine]:
    def table_of(line: SourceLine) -> object:
        is_row = line.leaf == "table" and draft.text.find("|", line.body, line.end) >= 0
        return (line.containers,) if is_row else line.start

    if table_of(draft.line) == draft.line.start:
        return []
    for _, group in groupby(read_lines(draft.text, draft.context), table_of):
        lines = list(islice(group, MAX_TABLE_LINES + 1))
        if lines[-1].end >= draft.cursor:
            break
    is_cut = lines[0].start == draft.context.start and "|" in draft.context.prologue
    is_large = len(lines) > MAX_TABLE_LINES or lines[-1].end - lines[0].start > _MAX_TABLE_LENGTH
    return [] if is_cut or is_large or lines[0].start > draft.cursor else lines


def _cells(row: str, columns: int) -> list[tuple[int, str]]:
    """Splits a row as the parser does, unless that would cut code or math in a short row."""
    is_unfinished = row.startswith("|") and not row.rstrip().endswith("|")
    return split_cells(row, 0 if is_unfinished or _TIGHT_BAR.search(row) else columns)


def write_table(draft: PlannedDraft, table: TableText, width: Width) -> bool:
    """Replaces the table's source, unless its cells would then be read differently."""
    rules, text = table.rules, draft.text
    widths = [
        min(_MAX_COLUMN_WIDTH, max(3, *(width(row[column]) for row in table.rows)))
        for column in range(len(rules))
    ]

    def padded(column: int, cell: str) -> str:
        if column >= len(rules) or not cell:
            return cell.ljust(widths[column] if column < len(rules) else 0)
        spare = max(0, widths[column] - width(cell))
        left = {"-:": spare, ":-:": spare // 2}.get(rules[column], 0)
        return " " * left + cell + " " * (spare - left)

    rows = [[padded(*cell) for cell in enumerate(row)] for row in table.rows]
    dashes = zip(rules, widths, strict=True)
    rows.insert(1, [rule.replace("-", "-" * (size - len(rule) + 1)) for rule, size in dashes])
    texts = ["| " + " | ".join(row) + " |" for row in rows]
    read_back = [split_cells(row, len(rules)) for row in (texts[0], *texts[2:])]
    if [[cell for _, cell in row] for row in read_back] != table.rows:
        return False

    header, last = table.lines[0], table.lines[-1]
    between = text[header.end : table.lines[1].start] + continuation(text, table.lines[1])
    start, cell = read_back[table.row][table.column]
    above = texts[: table.row + bool(table.row)]
    caret = header.body + sum(len(row) + len(between) for row in above) + start
    draft.apply([Edit(header.body, last.end, between.join(texts))])
    draft.put_caret(caret + (len(cell) if table.offset is None else min(table.offset, len(cell))))
    return True
