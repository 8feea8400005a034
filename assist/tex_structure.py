"""Moves through a formula's structure: arguments, a snippet's stops, cells and rows."""

from __future__ import annotations

import re
from typing import NamedTuple

from assist.delimiters import MAX_INLINE_LENGTH
from assist.draft import Edit, PlannedDraft
from assist.formula_bounds import Formula

_COMMAND = re.compile(r"\\([A-Za-z]+)\*?\Z")
_BRACE = re.compile(r"\\sqrt\[|\\.|[{}\]]")
_GRID_MARK = re.compile(
    r"\\(begin|end)\{([A-Za-z]+)\*?\}(?:(?<=array\})\{[^{}]*\})?|\\\\(?:\[[^][]*\])?|\\.|[{}&]"
)
_BLANKS = r"(?:[ \t]|\n[ \t>]*|\\hline)*"
_SEPARATORS = re.compile(r"(?:[ \t&]|\\\\|\n[ \t>]*)+\Z")
_HAS_CELLS = re.compile("matrix|cases|align|array|split")
_HAS_ROWS = re.compile(rf"{_HAS_CELLS.pattern}|gather|multline")


class Group(NamedTuple):
    """Says where a pair of braces is, and names the command that takes it, if one does."""

    opener: int
    closer: int
    command: str


class Grid(NamedTuple):
    """Describes the environment that the caret is in."""

    name: str
    # Its `\\begin`, then each `&` and `\\\\` of its own, then its `\\end` if it has one.
    marks: list[re.Match[str]]
    # How many of those come before the caret.
    passed: int

    @property
    def next_mark(self) -> re.Match[str] | None:
        return self.marks[self.passed] if self.passed < len(self.marks) else None


def groups_of(draft: PlannedDraft, formula: Formula) -> list[Group]:
    """Lists the formula's groups by their openers. One that is not closed ends with the formula."""
    text, closers, opened = draft.text, {}, []
    start = max(formula.start, draft.cursor - MAX_INLINE_LENGTH)
    for brace in _BRACE.finditer(text, start, formula.end):
        if brace[0] in ("{", "\\sqrt["):
            opened.append(brace.end() - 1)
            closers[opened[-1]] = formula.end
        elif opened and text[opened[-1]] + brace[0] in ("{}", "[]"):
            closers[opened.pop()] = brace.start()
    groups = []
    commands_by_end: dict[int, str] = {}
    for opener, closer in closers.items():
        command = _COMMAND.search(text, max(0, opener - 40), opener)
        name = command[1] if command else commands_by_end.get(opener, "")
        commands_by_end[closer + 1] = name
        groups.append(Group(opener, closer, name))
    return groups


def around(groups: list[Group], position: int) -> list[Group]:
    """Returns the groups that hold `position`, outermost first."""
    return [group for group in groups if group.opener < position <= group.closer]


def next_argument(draft: PlannedDraft, formula: Formula, grid: Grid | None) -> bool:
    """Goes to the next stop or argument in this cell, or past a closer. Says if there was one."""
    first = grid.marks[grid.passed - 1].end() if grid else formula.start
    last = grid.next_mark.start() if grid and grid.next_mark else formula.end
    groups = [group for group in groups_of(draft, formula) if group.opener >= first]
    closers = {group.opener: group.closer for group in groups if group.closer < formula.end}
    current = max(
        (opener for opener in closers if opener < draft.cursor <= closers[opener]), default=-1
    )
    pair = draft.pairs[-1] if draft.pairs else None
    is_in_brackets = pair and pair.opener and pair.body > max(current + 1, first)
    inner_start = pair.body if pair and is_in_brackets else current + 1
    ahead = [g.closer for g in groups if draft.cursor <= g.opener < last and g.opener in closers]
    if draft.stops and inner_start <= draft.stops[0].position:
        _next_stop(draft)
    elif pair and is_in_brackets:
        draft.move(pair.end)
    elif current >= 0:
        after = closers[current] + 1
        draft.move(closers.get(after, after))
    elif ahead and not draft.text.startswith("\\begin", draft.cursor):
        draft.move(ahead[0])
    else:
        return False
    return True


def _next_stop(draft: PlannedDraft) -> None:
    filled = draft.text[draft.stops.pop(0).position : draft.cursor]
    while draft.stops[0].is_copy:
        position = draft.stops.pop(0).position
        draft.apply([Edit(position, position, filled)])
    stop = draft.stops[0]
    draft.move(stop.position)
    stop.is_entered = True
    if stop.is_last:
        draft.stops.pop(0)


def previous_argument(draft: PlannedDraft, formula: Formula) -> bool:
    """Goes to the end of the argument before, or from the first one out to its command."""
    groups = groups_of(draft, formula)
    ends = {group.closer for group in groups}
    inside = around(groups, draft.cursor)
    if draft.cursor - 1 in ends:
        draft.move(draft.cursor - 1)
    elif not inside:
        return False
    elif (opener := inside[-1].opener) - 1 in ends:
        draft.move(opener - 1)
    else:
        command = _COMMAND.search(draft.text, max(0, opener - 40), opener)
        draft.move(command.start() if command else opener)
    draft.stops = []
    return True


def grid_at(draft: PlannedDraft, formula: Formula) -> Grid | None:
    """Finds the environment of rows that holds the caret."""
    levels: list[list[re.Match[str]]] = []
    found: list[re.Match[str]] = []
    start = max(formula.start, draft.cursor - MAX_INLINE_LENGTH)
    for mark in _GRID_MARK.finditer(draft.text, start, formula.end):
        if mark[1] == "begin" or mark[0] == "{":
            levels.append([mark])
        elif levels and (mark[1] or mark[0] in "&}" or mark[0].startswith("\\\\")):
            levels[-1].append(mark)
            if mark[1] or mark[0] == "}":
                levels.pop()
        if mark.end() <= draft.cursor:
            found = next((level for level in reversed(levels) if level[0][1]), [])
    if not found or not _HAS_ROWS.search(found[0][2]):
        return None
    return Grid(found[0][2], found, sum(mark.end() <= draft.cursor for mark in found))


def _is_blank(text: str, start: int, end: int) -> bool:
    return bool(re.compile(_BLANKS).fullmatch(text, start, end))


def _cell_end(draft: PlannedDraft, grid: Grid, formula: Formula, number: int) -> int:
    """Finds the end of the text in the cell that follows mark `number`."""
    start = grid.marks[number].end()
    end = grid.marks[number + 1].start() if number + 1 < len(grid.marks) else formula.end
    cell = draft.text[start:end]
    if _is_blank(draft.text, start, end):
        return start + len(re.findall(r"\A(?:[ \t]*\n[ \t>]*| ?)", cell)[0])
    return start + len(re.sub(r"(?:[ \t]|\n[ \t>]*)+\Z", "", cell))


def next_cell(draft: PlannedDraft, formula: Formula, grid: Grid) -> bool:
    """Goes to the next cell, or starts one. Returns False where the grid is to be left instead."""
    rows = "".join("&" if mark[0] == "&" else "\n" for mark in grid.marks[1 : grid.passed])
    first_row, *later_rows = rows.split("\n")
    if later_rows:
        is_full = len(later_rows[-1]) >= max(len(first_row), 1 if "matrix" not in grid.name else 0)
    else:
        is_full = "cases" in grid.name and bool(first_row)
    is_full = is_full or not _HAS_CELLS.search(grid.name)
    mark, start = grid.next_mark, grid.marks[grid.passed - 1].end()
    is_blank = _is_blank(draft.text, start, mark.start() if mark else formula.end)
    is_alignment = "align" in grid.name or grid.name == "split"
    # A row of an alignment often starts with its `&`.
    wants_cell = not is_full and (not is_blank or (is_alignment and not rows.endswith("&")))
    if mark and not mark[1] and (mark[0] == "&" or not (wants_cell and later_rows)):
        draft.move(_cell_end(draft, grid, formula, grid.passed))
    elif wants_cell:
        if not is_blank:
            draft.move(max(draft.cursor, _cell_end(draft, grid, formula, grid.passed - 1)))
        draft.insert(_blank_before(draft) + ("&" if is_alignment else "& "))
    else:
        return False
    return True


def _blank_before(draft: PlannedDraft) -> str:
    return "" if draft.before(1).isspace() else " "


def leave_grid(draft: PlannedDraft, grid: Grid) -> None:
    """Goes past the `\\end`, and takes back an empty last cell or row."""
    body, mark, cursor = grid.marks[0].end(), grid.next_mark, draft.cursor
    unused = _SEPARATORS.search(draft.text, body, cursor)
    if mark:
        draft.move(mark.end())
    else:
        draft.insert(
            _blank_before(draft) + grid.marks[0][0].partition("}")[0].replace("begin", "end") + "}"
        )
    if unused and unused.start() > body and unused[0].strip(" \t\n>"):
        keeps_blank = not draft.text[cursor].isspace()
        draft.apply([Edit(unused.start(), cursor, " " if keeps_blank else "")])


def end_row(draft: PlannedDraft, formula: Formula) -> bool:
    """Writes `\\\\` for the newline key, unless the writer is typing the environment out.

    Says whether that is all: a formula on one line stays on it.
    """
    grid = grid_at(draft, formula)
    if not grid or grid.marks[0].start() >= draft.run_start:
        return False
    row = next(mark for mark in reversed(grid.marks[: grid.passed]) if mark[0] != "&")
    groups = around(groups_of(draft, formula), draft.cursor)
    is_nested = any(group.opener > row.end() for group in groups) or any(
        pair.opener and pair.body > row.end() for pair in draft.pairs
    )
    is_line_blank = _is_blank(draft.text, max(row.end(), draft.line.body), draft.cursor)
    if is_nested or is_line_blank:
        return False
    is_one_line = "\n" not in draft.text[formula.start : formula.end]
    start = draft.cursor
    draft.insert(_blank_before(draft) + ("\\\\ " if is_one_line else "\\\\"))
    draft.row_end = Edit(start, draft.cursor, "\n" if is_one_line else "")
    draft.rows_in_run += 1
    return is_one_line


def yield_row_end(draft: PlannedDraft, char: str) -> None:
    """Takes our `\\\\` back if `char` completes one typed out after it, or an `\\end`."""
    if not draft.row_end:
        return
    typed = (draft.text[draft.row_end.end : draft.cursor] + char).lstrip(" \t\n>")
    is_ours_unwanted = typed in ("\\\\", "\\end")
    if is_ours_unwanted:
        draft.apply([draft.row_end])
    if is_ours_unwanted or not "\\end".startswith(typed):
        draft.row_end = None
