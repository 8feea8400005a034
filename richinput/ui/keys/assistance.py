"""Asks the planner about keys, and applies its plans to the buffer."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import (
    Completer,
    ConditionalCompleter,
    DummyCompleter,
    DynamicCompleter,
)
from prompt_toolkit.document import Document
from prompt_toolkit.filters import shift_selection_mode, vi_insert_mode, vi_mode

from assist import Context, EditPlan
from richinput.editor.folds import fold_paste
from richinput.rendering.options import Options
from richinput.text.controls import unify_line_breaks
from richinput.text.graphemes import is_boundary
from richinput.ui.field.state import Field
from richinput.ui.tty.link import TerminalLink

# How many characters around an edit are read, for its clusters and for the text above it.
_NEIGHBOURS = 512
# The planner reads no further than this from the caret, in a list or a table.
_LINES_ABOVE = 500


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
    source, caret, selection = buffer.text, buffer.cursor_position, _selection(buffer)
    context = context_at(field, _first_needed(source, selection[0], key))
    if context is None:
        field.planner.reset()
        return None
    plan = field.planner.plan(
        source,
        caret,
        key,
        selection=selection,
        context=context,
        passive=_is_passive(field, key),
        host_completes=key == "tab" and _completes(buffer.completer),
    )
    return _if_clusters_stay_whole(field, plan)


def press(field: Field, key: str) -> None:
    """Does what the planner says for a key that has no ordinary action."""
    if plan := plan_for(field, key):
        apply(field, plan)


def _selection(buffer: Buffer) -> tuple[int, int]:
    caret = buffer.cursor_position
    return buffer.document.selection_range() if buffer.selection_state else (caret, caret)


def _first_needed(source: str, position: int, key: str) -> int:
    """Looks back for the keys that must see a table's header or a list's first item."""
    if len(key) == 1 or key in ("backspace", "home"):
        return position
    nearby = source[max(0, position - _NEIGHBOURS) : position].rpartition("\n")[2]
    nearby += source[position : position + _NEIGHBOURS].partition("\n")[0]
    for _ in range(_LINES_ABOVE if key == "format" or "|" in nearby else 0):
        above = source.rfind("\n", 0, position)
        if above < 0 or (key != "format" and "|" not in nearby):
            break
        position = source.rfind("\n", 0, above) + 1
        nearby = source[position:above]
    return position


def _is_passive(field: Field, key: str) -> bool:
    """Says whether the key may be part of a paste, or be meant for the completion menu."""
    buffer, app = field.buffer, get_app()
    # A completer that is still looking has a state, but no menu.
    if buffer.complete_state and buffer.complete_state.completions:
        return True
    if not app.is_running or not (link := TerminalLink.of(app)).in_burst:
        return False
    # A slow link delivers typing a few keys at a time. These are the ones that it would hurt.
    is_needed = bool(buffer.selection_state) or (field.edits_file and len(key) > 1)
    return not (is_needed and link.in_short_burst)


def _completes(completer: Completer | None) -> bool:
    """A PromptSession wraps its completer even when it has none."""
    if isinstance(completer, DynamicCompleter):
        return _completes(completer.get_completer())
    if isinstance(completer, ConditionalCompleter):
        return completer.filter() and _completes(completer.completer)
    return completer is not None and not isinstance(completer, DummyCompleter)


def context_at(field: Field, position: int) -> Context | None:
    """Finds where the planner may start reading. Returns None if it is not to be asked."""
    if not is_assisting(field) or (draft := field.sync()).is_too_long:
        return None
    # Blank lines have no context, so this takes that of the last text before them.
    first = max(0, position - _NEIGHBOURS)
    return draft.context_at(first + len(draft.text[first:position].rstrip()))


def _if_clusters_stay_whole(field: Field, plan: EditPlan | None) -> EditPlan | None:
    if plan and not _keeps_clusters_whole(field.buffer.text, plan):
        field.planner.reset()
        return None
    return plan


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
    selection = buffer.selection_state
    buffer.exit_selection()
    if buffer.text[plan.start : plan.end] == plan.insert:
        buffer.cursor_position = plan.cursor
    else:
        _edit(field, plan)
    if selection and plan.anchor is not None:
        selection.original_cursor_position = plan.anchor
        buffer.selection_state = selection


def _edit(field: Field, plan: EditPlan) -> None:
    buffer = field.buffer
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
    start, end = _selection(field.buffer)
    apply(field, plan_for(field, key) or EditPlan(start, end, "\n", start + 1))


def paste(field: Field, data: str) -> None:
    """Pastes at the caret or over the selection, and folds a long text."""
    buffer, text = field.buffer, unify_line_breaks(data)
    start, end = _selection(buffer)
    plan = None
    if context := context_at(field, start):
        caret = buffer.cursor_position
        plan = field.planner.plan_paste(
            buffer.text, caret, text, selection=(start, end), context=context
        )
    if plan := _if_clusters_stay_whole(field, plan):
        apply(field, plan)
        start, end = plan.start, plan.cursor
    else:
        # As in Emacs, a region that was started with the mark is not replaced.
        if shift_selection_mode():
            buffer.cut_selection()
        start = buffer.cursor_position
        buffer.insert_text(text)
        end = start + len(text) if buffer.text.startswith(text, start) else start
    fold_paste(field.sync(), start, end, Options(field.config))
