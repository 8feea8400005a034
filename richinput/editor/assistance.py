"""Asks the planner about keys, and turns its plans into edits."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import assist
from richinput.editor.draft import Edit
from richinput.editor.marks import Marks
from richinput.text.changes import Change
from richinput.text.graphemes import is_boundary
from richinput.text.metrics import UNICODE_METRICS
from richinput.text.patterns import lazy_module
from richinput.text.ranges import Range

if TYPE_CHECKING:
    from assist.values import NextTab
    from richinput.editor.editor import Editor
    from richinput.tex.parse import commands as tex_names
else:  # Only a completion needs it.
    tex_names = lazy_module("richinput.tex.parse.commands")

# How many characters around an edit are read, for its clusters and for a table's bars.
_NEIGHBOURS = 512
# The planner reads no further than this from the caret, in a list or a table.
_LINES_ABOVE = 500
# Nor further than this in a formula.
_FORMULA_LENGTH = 4096


class Assistance:
    """The planner of one editor, for one `Config`. It neither reads nor edits verbatim text."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    @cached_property
    def planner(self) -> assist.Planner:
        config = self._editor.config
        return assist.Planner(
            lambda: tex_names.renderable_commands(config.macros),
            environments=lambda: tex_names.renderable_environments(),
            pairs=config.pairs,
            snippets=config.snippets,
            literal=config.literal,
            width=UNICODE_METRICS.width,
        )

    @property
    def is_on(self) -> bool:
        editor = self._editor
        return editor.config.assist and not editor.shows_source and editor.host.takes_assistance()

    def plan(self, key: str) -> Edit | None:
        """Tells the planner of `key`. The caller then applies the edit, or the ordinary action."""
        editor = self._editor
        source, selection = editor.draft.readable, self._selection()
        context = self._context_at(_first_needed(source, selection.start, key))
        # A quote or list goes on from the end of a paste that is in it.
        if context is None or self._is_verbatim(or_at_edge=not key.endswith("newline")):
            self.planner.reset()
            return None
        plan = self.planner.plan(
            source,
            editor.caret,
            key,
            selection=selection,
            context=context,
            passive=editor.host.is_passive(key),
            host_completes=key == "tab" and editor.host.completes(),
        )
        return self._checked(plan)

    def plan_paste(self, text: str, began: int) -> Edit | None:
        """`began` is before the caret if the start of this paste is already in the draft."""
        editor, selection = self._editor, self._selection()
        context = self._context_at(began)
        if context is None or self._is_verbatim(or_at_edge=False, position=began):
            return None
        plan = self.planner.plan_paste(
            editor.draft.readable,
            editor.caret,
            text,
            selection=selection,
            context=context,
            began=began,
        )
        return self._checked(plan)

    def plan_move(self, key: str) -> Edit | None:
        """Moves a block, item or row. A verbatim paste counts as a paragraph, marks and all."""
        editor, selection = self._editor, self._selection()
        pastes = _runs_of_verbatim(editor.marks)
        context = self._context_at(editor.draft.start_of_neighbour(selection.start))
        if context is None:
            return None
        source = editor.text
        for filler, (start, end) in pastes.items():
            source = source[:start] + filler * (end - start) + source[end:]
        context = assist.Context() if pastes else context
        plan = self.planner.plan(source, editor.caret, key, selection=selection, context=context)
        if plan is None:
            return None
        insert, adds, removes = plan.insert, [], []
        for filler, (start, end) in pastes.items():
            if (at := insert.find(filler)) >= 0:
                insert = insert[:at] + editor.text[start:end] + insert[at + end - start :]
                inside = [mark for mark in editor.marks if start <= mark.start < mark.end <= end]
                removes += inside
                adds += [mark.moved(plan.start + at - start) for mark in inside]
        return Edit(
            plan.start, plan.end, insert, plan.cursor, plan.anchor, tuple(adds), tuple(removes)
        )

    def newline(self, key: str = "newline") -> Edit:
        """Breaks the line, continuing its list or quote."""
        return self.plan(key) or Edit.replacing(*self._selection(), "\n")

    def is_in_table(self) -> bool:
        # Only a table has columns to align.
        is_in_table = self.plan("align-left") is not None
        self.planner.reset()
        return is_in_table

    def unfinished(self) -> Range | None:
        """The pair being typed, if all that follows the caret in it is closers that we added."""
        if "planner" not in vars(self):  # No key has come, and the first frame does without it.
            return None
        span = self.planner.owned_span(self._editor.draft.readable, self._editor.caret)
        return Range(*span) if span else None

    def next_tab(self) -> NextTab | None:
        """Says what Tab would do in the formula at the caret."""
        source, caret = self._editor.draft.readable, self._editor.caret
        context = self._context_at(_first_needed(source, caret, "tab"))
        return self.planner.next_tab(source, caret, context=context) if context else None

    def _selection(self) -> Range:
        return self._editor.selection or Range(self._editor.caret, self._editor.caret)

    def _context_at(self, position: int) -> assist.Context | None:
        """Finds where the planner may start reading. Returns None if it is not to be asked."""
        editor, draft = self._editor, self._editor.draft
        if not self.is_on or draft.is_too_long:
            return None
        self.planner.edits_file = editor.edits_file
        return draft.context_before(position)

    def _is_verbatim(self, *, or_at_edge: bool, position: int | None = None) -> bool:
        """Whether the selection, or else `position`, reaches into verbatim text."""
        start, end = self._selection() if position is None else (position, position)
        return any(
            mark.touches(start, end) if or_at_edge else mark.start < end and start < mark.end
            for mark in self._editor.marks_of("verbatim")
        )

    def _checked(self, plan: assist.EditPlan | None) -> Edit | None:
        """Refuses a plan that would split a cluster or rewrite verbatim text."""
        if plan is None:
            return None
        editor, change = self._editor, Change(plan.start, plan.end, plan.start + len(plan.insert))
        rewrites = any(change.alters(mark.start, mark.end) for mark in editor.marks_of("verbatim"))
        if rewrites or not _keeps_clusters_whole(editor.text, plan):
            self.planner.reset()
            return None
        return Edit(plan.start, plan.end, plan.insert, plan.cursor, plan.anchor)


def _runs_of_verbatim(marks: Marks) -> dict[str, Range]:
    """Gives each a character to stand for it, from a plane that is for private use."""
    runs: list[Range] = []
    for mark in marks:
        if mark.kind == "verbatim" and runs and mark.start < runs[-1].end:
            runs[-1] = Range(runs[-1].start, max(runs[-1].end, mark.end))
        elif mark.kind == "verbatim":
            runs.append(Range(mark.start, mark.end))
    return {chr(0x10FFFD - number): run for number, run in enumerate(runs)}


def _first_needed(source: str, position: int, key: str) -> int:
    """Looks back for the keys that must see a table's header, or a list's or matrix's start."""
    if len(key) == 1 or key in ("backspace", "home"):
        return position
    begin = source.rfind("\\begin{", max(0, position - _FORMULA_LENGTH), position)
    if begin >= 0 and source.find("\n\n", begin, position) < 0:
        position = begin
    nearby = source[max(0, position - _NEIGHBOURS) : position].rpartition("\n")[2]
    nearby += source[position : position + _NEIGHBOURS].partition("\n")[0]
    for _ in range(_LINES_ABOVE if key == "format" or "|" in nearby else 0):
        above = source.rfind("\n", 0, position)
        if above < 0 or (key != "format" and "|" not in nearby):
            break
        position = source.rfind("\n", 0, above) + 1
        nearby = source[position:above]
    return position


def _keeps_clusters_whole(source: str, plan: assist.EditPlan) -> bool:
    first = max(0, min(plan.start, plan.cursor) - _NEIGHBOURS)
    edited = (
        source[first : plan.start]
        + plan.insert
        + source[plan.end : max(plan.end, plan.cursor) + _NEIGHBOURS]
    )
    ends_are_whole = is_boundary(source, plan.start) and is_boundary(source, plan.end)
    return ends_are_whole and is_boundary(edited, plan.cursor - first)
