"""Reads the table at the caret into cells, changes them, and writes them back aligned."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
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
# What may stand before a number: emphasis, or a sign such as ~ or a currency's.
_LEADING_NUMBER = re.compile(
    r"""([^\w.]*)
    ( [1-9]\d{0,2} (?:[,'\s]\d{3})+ (?!\d) | \d+ | (?=\.\d) )  # Perhaps in thousands.
    (?: [.,] (\d+) )?""",
    re.VERBOSE,
)
_EXPONENT = re.compile(r"(?:[eE][-+]?\d+)?")


def unicode_width(text: str) -> int:
    """Counts wide characters as two columns, and marks and joiners as none."""
    shown = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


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


def _read_table(draft: PlannedDraft) -> TableText | None:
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


def aligned_rows(cells: list[list[str]], rules: list[str], width: Width) -> list[str]:
    """Returns a table's lines, with its delimiter row, padded into columns."""
    widths = [
        min(_MAX_COLUMN_WIDTH, max(3, *(width(row[column]) for row in cells)))
        for column in range(len(rules))
    ]

    def padded(column: int, cell: str) -> str:
        if column >= len(rules) or not cell:
            return cell.ljust(widths[column] if column < len(rules) else 0)
        spare = max(0, widths[column] - width(cell))
        left = {"-:": spare, ":-:": spare // 2}.get(rules[column], 0)
        return " " * left + cell + " " * (spare - left)

    rows = [[padded(*cell) for cell in enumerate(row)] for row in cells]
    dashes = zip(rules, widths, strict=True)
    rows.insert(1, [rule.replace("-", "-" * (size - len(rule) + 1)) for rule, size in dashes])
    return ["| " + " | ".join(row) + " |" for row in rows]


def _write_table(draft: PlannedDraft, table: TableText, width: Width) -> bool:
    """Replaces the table's source, unless its cells would then be read differently."""
    rules, text = table.rules, draft.text
    texts = aligned_rows(table.rows, rules, width)
    read_back = [split_cells(row, len(rules)) for row in (texts[0], *texts[2:])]
    if [[cell for _, cell in row] for row in read_back] != table.rows:
        return False

    header, last = table.lines[0], table.lines[-1]
    between = text[header.end : table.lines[1].start] + continuation(text, table.lines[1])
    start, cell = read_back[table.row][table.column]
    above = texts[: table.row + 1] if table.row else []  # The delimiter row is among them.
    caret = header.body + sum(len(row) + len(between) for row in above) + start
    draft.apply([Edit(header.body, last.end, between.join(texts))])
    draft.put_caret(caret + (len(cell) if table.offset is None else min(table.offset, len(cell))))
    return True


def press(draft: PlannedDraft, key: str, width: Width) -> bool:
    """Does what `key` does in a table, and pads the table. Says whether the caret is in one."""
    if key == "newline" and not _is_inside_cell(draft):
        return False
    if key == "tab":
        _complete_lone_header(draft)
    table = _read_table(draft)
    if not table:
        return False
    if key == "newline" and 0 < table.row == len(table.rows) - 1 and not any(table.rows[-1]):
        _leave(draft, table)
        return True
    ACTIONS[key](table)
    return _write_table(draft, table, width)


def _leave(draft: PlannedDraft, table: TableText) -> None:
    """Replaces the empty last row with a blank line, and a line for the text after the table."""
    row = table.lines[-1]
    prefix, line_break = continuation(draft.text, row), draft.text[table.lines[-2].end : row.start]
    lines = prefix.rstrip() + line_break + prefix
    draft.apply([Edit(row.start, row.end, lines)])
    draft.put_caret(row.start + len(lines))


def _is_inside_cell(draft: PlannedDraft) -> bool:
    """A break at either end of a row stays plain, so that a table can be typed out."""
    line, ahead = draft.line, draft.closers_ahead()
    rest = draft.text[ahead[-1].end if ahead else draft.cursor : line.end]
    return line.body < draft.cursor and bool(rest.strip())


def _complete_lone_header(draft: PlannedDraft) -> None:
    line = draft.line
    if line.leaf != "prose" or not draft.text.startswith("|", line.body) or _is_inside_cell(draft):
        return
    cells = split_cells(draft.text[line.body : line.end], 0)
    is_first_row = draft.text.find("|", line.leaf_start, line.body) < 0
    if is_first_row and draft.cursor > line.body and any(cell for _, cell in cells):
        draft.put_caret(line.end)
        draft.insert("\n" + continuation(draft.text, line) + "|-" * len(cells) + "|")


def _go_to(table: TableText, row: int, column: int) -> None:
    if row == len(table.rows):
        table.rows.append([""] * len(table.rules))
    table.row, table.column, table.offset = row, min(column, len(table.rows[row]) - 1), None


def _next_cell(table: TableText) -> None:
    if table.column + 1 == len(table.rows[table.row]):
        _go_to(table, table.row + 1, 0)
    else:
        _go_to(table, table.row, table.column + 1)


def _previous_cell(table: TableText) -> None:
    if table.column or not table.row:
        _go_to(table, table.row, max(0, table.column - 1))
    else:
        _go_to(table, table.row - 1, len(table.rows[table.row - 1]))


def _insert_row(side: int, table: TableText) -> None:
    row = max(1, table.row + side)
    table.rows.insert(row, [""] * len(table.rules))
    _go_to(table, row, table.column)


def _delete_row(table: TableText) -> None:
    if table.row:
        del table.rows[table.row]
        _go_to(table, min(table.row, len(table.rows) - 1), table.column)


def _move_row(step: int, table: TableText) -> None:
    if table.row and 0 < table.row + step < len(table.rows):
        table.rows.insert(table.row + step, table.rows.pop(table.row))
        table.row += step


def _insert_column(side: int, table: TableText) -> None:
    column = min(table.column + side, len(table.rules))
    table.rules.insert(column, "-")
    for row in table.rows:
        row.insert(column, "")
    _go_to(table, table.row, column)


def _delete_column(table: TableText) -> None:
    if len(table.rules) > 1 and table.column < len(table.rules):
        for row in (table.rules, *table.rows):
            del row[table.column]
        _go_to(table, table.row, table.column)


def _move_column(step: int, table: TableText) -> None:
    if table.column < len(table.rules) and 0 <= table.column + step < len(table.rules):
        for row in (table.rules, *table.rows):
            row.insert(table.column + step, row.pop(table.column))
        table.column += step


def _align(rule: str, table: TableText) -> None:
    if table.column < len(table.rules):
        table.rules[table.column] = rule


def _sort(table: TableText, *, descending: bool = False) -> None:
    """Sorts the body by the caret's column. Empty cells go last, and the caret keeps its row."""
    column, carets_row = min(table.column, len(table.rules) - 1), table.rows[table.row]
    body = sorted(table.rows[1:], key=lambda row: _sort_key(row[column]), reverse=descending)
    table.rows[1:] = sorted(body, key=lambda row: not row[column])
    table.row = next(index for index, row in enumerate(table.rows) if row is carets_row)


def _sort_key(cell: str) -> tuple[bool, float, list[str]]:
    """Puts numbers first, by value. In the rest, `é` goes with `E`, and `a9` before `a10`."""
    value, rest = 0.0, cell.lstrip("*_`[")
    if number := _LEADING_NUMBER.match(rest):
        exponent = _EXPONENT.findall(rest[number.end() :])[0]
        sign = "-" if set(number[1]) & set("-−–") else ""
        whole = re.sub(r"\D", "", number[2])
        value, rest = float(f"{sign}{whole}.{number[3] or 0}{exponent}"), rest[number.end() :]
    words = re.split(r"(\d+)", unicodedata.normalize("NFD", rest.casefold()))
    return not number, value, [word.zfill(20) if word.isdigit() else word for word in words]


ACTIONS: Mapping[str, Callable[[TableText], None]] = {
    "tab": _next_cell,
    "shift-tab": _previous_cell,
    "newline": lambda table: _go_to(table, table.row + 1, table.column),
    "format": lambda table: None,
    "move-up": partial(_move_row, -1),
    "move-down": partial(_move_row, 1),
    "move-left": partial(_move_column, -1),
    "move-right": partial(_move_column, 1),
    "row-above": partial(_insert_row, 0),
    "row-below": partial(_insert_row, 1),
    "delete-row": _delete_row,
    "column-before": partial(_insert_column, 0),
    "column-after": partial(_insert_column, 1),
    "delete-column": _delete_column,
    "align-left": partial(_align, ":-"),
    "align-center": partial(_align, ":-:"),
    "align-right": partial(_align, "-:"),
    "sort": _sort,
    "sort-descending": partial(_sort, descending=True),
}
