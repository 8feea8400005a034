"""Asks the planner about keys, and applies its plans to the buffer."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.document import Document
from prompt_toolkit.filters import vi_insert_mode, vi_mode

from assist import Context, EditPlan
from richinput.editor.folds import fold_paste
from richinput.rendering.options import Options
from richinput.text.controls import unify_line_breaks
from richinput.text.graphemes import is_boundary
from richinput.ui.field.state import Field
from richinput.ui.tty.link import TerminalLink

# How many characters around an edit are read, for its clusters and for the text above it.
_NEIGHBOURS = 512


def is_assisting(field: Field) -> bool:
    return (
        field.config.assist
        and not field.shows_source
        and field.enabled()
        and not field.buffer.read_only()
        and (vi_insert_mode() or not vi_mode())
    )


def plan_for(field: Field, key: str) -> EditPlan | None:
    """Tells the planner of `key`. The caller must then apply the plan, or the ordinary action."""
    buffer = field.buffer
    source, caret = buffer.text, buffer.cursor_position
    selection = buffer.document.selection_range() if buffer.selection_state else None
    start = selection[0] if selection else caret
    context = _context_at(field, start) if is_assisting(field) else None
    if context is None or field.draft.is_too_long:
        field.planner.reset()
        return None
    app = get_app()
    # A completer that is still looking has a state, but no menu.
    has_menu = bool(buffer.complete_state and buffer.complete_state.completions)
    passive = has_menu or (app.is_running and TerminalLink.of(app).in_burst)
    plan = field.planner.plan(
        source, caret, key, selection=selection, context=context, passive=passive
    )
    if plan and not _keeps_clusters_whole(source, plan):
        field.planner.reset()
        return None
    return plan


def _context_at(field: Field, position: int) -> Context | None:
    """Finds the context of the last text before `position`, since blank lines have none."""
    draft, first = field.sync(), max(0, position - _NEIGHBOURS)
    return draft.context_at(first + len(draft.text[first:position].rstrip()))


def _keeps_clusters_whole(source: str, plan: EditPlan) -> bool:
    first = max(0, min(plan.start, plan.cursor) - _NEIGHBOURS)
    edited = (
        source[first : plan.start]
        + plan.insert
        + source[plan.end : max(plan.end, plan.cursor) + _NEIGHBOURS]
    )
    ends_are_whole = is_boundary(source, plan.start) and is_boundary(source, plan.end)
    return ends_are_whole and is_boundary(edited, plan.cursor - first)


def apply(field: Field, plan: EditPlan) -> None:
    """Makes the plan's edit as one undo step, or only moves the caret if the text stays."""
    buffer = field.buffer
    buffer.exit_selection()
    if buffer.text[plan.start : plan.end] == plan.insert:
        buffer.cursor_position = plan.cursor
        return
    buffer.save_to_undo_stack()
    if field.undo:
        field.undo.history.end_word()
    # `insert_text` is what starts completion and suggestion.
    caret = buffer.cursor_position
    if plan == EditPlan(caret, caret, plan.insert, caret + len(plan.insert)):
        buffer.insert_text(plan.insert)
    else:
        buffer.document = Document(plan.apply(buffer.text), plan.cursor)
        buffer.insert_text("", fire_event=bool(plan.insert))
    if field.undo:
        field.undo.history.end_word()


def newline(field: Field, key: str = "newline") -> None:
    """Breaks the line, continuing its list or quote."""
    buffer = field.buffer
    start = end = buffer.cursor_position
    if buffer.selection_state:
        start, end = buffer.document.selection_range()
    apply(field, plan_for(field, key) or EditPlan(start, end, "\n", start + 1))


def paste(field: Field, data: str) -> None:
    buffer = field.buffer
    if buffer.selection_state:
        buffer.cut_selection()
    text, start = unify_line_breaks(data), buffer.cursor_position
    field.planner.expect_insertion(buffer.text, start, text)
    buffer.insert_text(text)
    if buffer.text.startswith(text, start):
        fold_paste(field.sync(), start, start + len(text), Options(field.config))
