"""Decides what Tab does in a formula.

Tab has one rule. It does the first of these that applies: complete a half-typed name, build the
shorthand just typed, go to the next argument, go to the next cell, and leave.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from assist import completion, lookalikes, shorthand, tex_structure
from assist.commands import Vocabulary, first_command
from assist.delimiters import MAX_INLINE_LENGTH
from assist.draft import Completion, PlannedDraft, Stop
from assist.formula_bounds import Formula, close_late, closer_for, formula_at
from assist.shorthand import HOLE
from assist.tex_structure import Group, around
from assist.values import NextTab, TabAction

_TEXT_COMMAND = re.compile(shorthand.TEXT)
_LAST_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{3,}\Z")
_LAST_COMMAND = re.compile(r"\\([A-Za-z]*)\Z")
_ENVIRONMENT_HOLE = re.compile(rf"\\begin\{{(\w+)\}} {HOLE}1 \\end\{{\1\}}\Z")
_HOLES = re.compile(f"{HOLE}([1-9])")

# What Tab wrote, if anything, and whether it is then to move on.
_Written = tuple[TabAction | None, bool]


def press_tab(draft: PlannedDraft, vocabulary: Vocabulary) -> bool:
    """Does what Tab does in a formula. Says whether it did anything."""
    formula = formula_at(draft) or close_late(draft, vocabulary)
    action, moves_on = _write_names(draft, formula, vocabulary)
    return bool((formula and moves_on and _move_on(draft, formula, action)) or action)


def try_tab(draft: PlannedDraft, vocabulary: Vocabulary) -> NextTab | None:
    """Presses Tab in a draft that is then thrown away, and describes what came of it."""
    guessed, draft.completion = draft.completion, None
    formula = formula_at(draft) or close_late(draft, vocabulary)
    length = len(draft.text)
    action, moves_on = _write_names(draft, formula, vocabulary)
    typed, candidates = draft.completion if action == "complete" else guessed, None
    if typed and (action == "complete" or not typed.is_clear):
        candidates = completion.candidates(typed, vocabulary, is_taken=action != "complete")
    if not formula:
        return NextTab(action, typed.start, None, candidates) if typed and candidates else None
    end = formula.end + len(draft.text) - length
    tex = re.sub(r"\n[ \t>]*", "\n", draft.text[formula.start : end]) if action == "build" else None
    if moves_on and (not action or draft.rows_in_run):
        action = _move_on(draft, formula, action)
    return NextTab(action, formula.start, tex, candidates)


def _write_names(draft: PlannedDraft, formula: Formula | None, vocabulary: Vocabulary) -> _Written:
    """Completes or builds what it can."""
    if not formula:
        return "complete" if completion.complete(draft, vocabulary, in_math=False) else None, False
    groups = tex_structure.groups_of(draft, formula)
    if any(_TEXT_COMMAND.fullmatch(group.command) for group in around(groups, draft.cursor)):
        return None, True
    if _expand_snippet(draft, vocabulary):
        return "build", False
    if completion.complete(draft, vocabulary):
        return "complete", False
    return _build(draft, formula, groups, vocabulary)


def press_shift_tab(draft: PlannedDraft, taken: Completion | None, vocabulary: Vocabulary) -> bool:
    """Takes the next name if Tab has just guessed one, and else goes back an argument."""
    if taken and not taken.is_clear:
        return completion.cycle(draft, taken, vocabulary)
    formula = formula_at(draft)
    return formula is not None and tex_structure.previous_argument(draft, formula)


def press_newline(draft: PlannedDraft) -> bool:
    """Ends a row of a matrix or an alignment. Says whether no line break is to follow."""
    formula = formula_at(draft) if "\\begin{" in draft.before(MAX_INLINE_LENGTH) else None
    return formula is not None and tex_structure.end_row(draft, formula)


def _move_on(draft: PlannedDraft, formula: Formula, done: TabAction | None) -> TabAction | None:
    if done:  # The formula's end has moved.
        formula = formula_at(draft) or formula
    grid = tex_structure.grid_at(draft, formula)
    if tex_structure.next_argument(draft, formula, grid):
        return "argument"
    if grid and tex_structure.next_cell(draft, formula, grid):
        return "cell"
    if grid:
        tex_structure.leave_grid(draft, grid)
        return "leave"
    return "leave" if _leave(draft, formula) else None


def _leave(draft: PlannedDraft, formula: Formula) -> bool:
    tex = draft.text[formula.start : formula.end]
    closer = closer_for(draft.text, formula.start) if "\n" not in tex else ""
    if not tex.strip():
        return False
    if formula.exit is not None:
        draft.move(formula.exit)
    elif closer and draft.cursor == formula.end and lookalikes.may_follow_closer(draft.after(1)):
        draft.insert(closer)
    else:
        return False
    if closer == "$" and not tex[0].isspace():  # A blank before the closer would make it a price.
        draft.delete(formula.start + len(tex.rstrip()), formula.end)
    return True


def _expand_snippet(draft: PlannedDraft, vocabulary: Vocabulary) -> bool:
    """Expands a snippet that was typed with a backslash."""
    name = _LAST_COMMAND.search(draft.before(40))
    if not name or name[1] not in vocabulary.snippets or name[1] in vocabulary.commands:
        return False
    reading = shorthand.read(name[1], vocabulary)
    if reading:
        _write(draft, draft.cursor - len(name[0]), draft.cursor, reading.tex)
    return reading is not None


def _build(
    draft: PlannedDraft, formula: Formula, groups: list[Group], vocabulary: Vocabulary
) -> _Written:
    """Replaces the run with its LaTeX, or else a last word with the command that it starts."""
    cursor, start = draft.cursor, max(draft.run_start, formula.start)
    arguments = [group for group in around(groups, cursor) if group.command]
    if any(re.fullmatch(shorthand.VERBATIM, group.command) for group in arguments[-1:]):
        return None, True
    # Typing may have gone on into later arguments of a command, or out of them.
    edges = (e + 1 for g in groups if g.command or g.opener < start for e in (g.opener, g.closer))
    is_latex = draft.text.count("\\", start, cursor) > 2 * draft.rows_in_run
    start = max([start, *(edge for edge in edges if edge <= cursor)])
    is_in_name = _LAST_COMMAND.search(draft.text, max(0, start - 40), start) and (
        draft.text[start : start + 1].isalpha() or draft.text[start - 1] == "\\"
    )
    if is_latex or is_in_name or start == cursor:
        word = _LAST_WORD.search(draft.text, max(0, cursor - 40), cursor)
        if not word or not first_command(word[0]) or draft.after(1).isalpha():
            return None, True
        start = word.start()
    if arguments:
        return _complete_argument(draft, start, vocabulary)
    inner = [p for p in draft.closers_ahead() if p.opener in ("(", "[", "{") and p.body > start]
    end = inner[-1].end if inner else cursor
    run = draft.text[start:end]
    tex = "".join(_built_lines(draft, formula, start, run, vocabulary))
    if "".join(tex.split()) == "".join(run.split()):
        return None, True
    _write(draft, start, end, tex)
    # If only earlier rows were built, this Tab is still wanted for the cell that it ends.
    last_row = run.rpartition("\\\\")[2]
    return "build", bool(draft.rows_in_run) and tex.rpartition("\\\\")[2] == last_row


def _built_lines(
    draft: PlannedDraft, formula: Formula, start: int, run: str, vocabulary: Vocabulary
) -> Iterator[str]:
    """Builds each line and row by itself. One that cannot be read is left alone."""
    prefix = r"[ \t>]*" if any(not level.is_item for level in draft.line.containers) else r"[ \t]*"
    parts = re.split(rf"(\A[ \t]+|(?:[ \t]*(?:\\\\|\r?\n{prefix}))+[ \t]*)", run)
    before = draft.text[formula.start : start].rstrip()
    follows_operand = before[-1:].isalnum() or before.endswith((")", "]", "}", "|"))
    is_first = True
    for index, part in enumerate(parts):
        reading = None
        if part and index % 2 == 0:
            reading = shorthand.read(part, vocabulary, follows_operand=follows_operand and is_first)
            is_first = False
        is_last = index == len(parts) - 1
        yield reading.tex if reading and (is_last or HOLE not in reading.tex) else part


def _complete_argument(draft: PlannedDraft, start: int, vocabulary: Vocabulary) -> _Written:
    """Completes a name that is alone in a command's braces. If that fills them, goes on."""
    reading = shorthand.read(draft.text[start : draft.cursor], vocabulary)
    if not reading or reading.lone_name not in ("operand", "function"):
        return None, True
    _write(draft, start, draft.cursor, reading.tex)
    is_filled = reading.lone_name == "operand" and HOLE not in reading.tex and draft.after(1) == "}"
    return "build", is_filled


def _write(draft: PlannedDraft, start: int, end: int, tex: str) -> None:
    """Puts `tex` in place of text[start:end], and the caret in its first hole or after it."""
    draft.move(end)
    draft.delete(start, end)
    if tex[:1].isalpha() and _LAST_COMMAND.search(draft.before(40)):
        tex = " " + tex
    if environment := _ENVIRONMENT_HOLE.search(tex):
        draft.insert(tex[: environment.start()])
        completion.write_environment(draft, environment[1])
        return
    head, *rest = _HOLES.split(tex)
    numbers, tails = rest[::2], rest[1::2]
    draft.insert(head)
    if not rest:
        completion.end_name(draft)
    elif numbers == sorted(set(numbers)) and set(tails[:-1]) <= {"}{"} and tails[-1] == "}":
        completion.open_arguments(draft, len(numbers))
    else:
        _write_stops(draft, numbers, tails)


def _write_stops(draft: PlannedDraft, numbers: list[str], tails: list[str]) -> None:
    holes = []
    for number, tail in zip(numbers, tails, strict=True):
        holes.append((number, draft.cursor))
        draft.insert(tail)
    holes.sort()
    stops = [
        Stop(position, is_copy=index > 0 and holes[index - 1][0] == number)
        for index, (number, position) in enumerate(holes)
    ]
    draft.stops = [*stops, Stop(draft.cursor, is_last=True), *draft.stops]
    stops[0].is_entered, draft.cursor = True, stops[0].position
