"""The keys that move through a table and change its rows and columns."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial

from assist.draft import PlannedDraft
from assist.grammar import split_cells
from assist.prefixes import continuation
from assist.table_text import TableText, Width, read_table, write_table

# What may stand before a number: emphasis, or a sign such as ~ or a currency's.
_LEADING_NUMBER = re.compile(
    r"""([^\w.]*)
    ( [1-9]\d{0,2} (?:[,'\s]\d{3})+ (?!\d) | \d+ | (?=\.\d) )  # Perhaps in thousands.
    (?: [.,] (\d+) )?""",
    re.VERBOSE,
)
_EXPONENT = re.compile(r"(?:[eE][-+]?\d+)?")


def press(draft: PlannedDraft, key: str, width: Width) -> bool:
    """Does what `key` does in a table, and pads the table. Says whether the caret is in one."""
    if key == "newline" and not _is_inside_cell(draft):
        return False
    if key == "tab":
        _complete_lone_header(draft)
    table = read_table(draft)
    if table:
        ACTIONS[key](table)
    return table is not None and write_table(draft, table, width)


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
    is_last = table.column + 1 == len(table.rows[table.row])
    _go_to(table, table.row + is_last, 0 if is_last else table.column + 1)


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
    if table.column < len(table.rules) > 1:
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
