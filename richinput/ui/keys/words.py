"""Makes the keys that count words count them by Unicode's rules. The stock ones know only ASCII."""

from __future__ import annotations

from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import (
    Condition,
    emacs_insert_mode,
    emacs_mode,
    has_arg,
    has_selection,
    is_read_only,
    shift_selection_mode,
    vi_insert_mode,
    vi_navigation_mode,
    vi_selection_mode,
    vi_waiting_for_text_object_mode,
)
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.key_binding.vi_state import InputMode

from richinput.text.graphemes import previous_boundary
from richinput.text.line_index import line_end, line_start
from richinput.ui.field.state import Field, HostKind
from richinput.ui.keys.table import INSERTING, KeyTable, PassedOn, all_of
from richinput.ui.toolkit.buffers import shift_selection
from richinput.ui.toolkit.key_processor import set_count

# This much text on either side of the caret says whether it is in plain ASCII.
_NEARBY = 80


def add_word_keys(table: KeyTable, field: Field) -> None:
    """In plain ASCII, vi and a host's own input keep the stock words, which end at any dot."""
    buffer = field.buffer
    is_foreign = Condition(lambda: not _near_caret(buffer).isascii())
    is_ours = True if field.host_kind in HostKind.OWN else is_foreign
    # Alt+F takes a word of the host's suggestion.
    has_suggestion = Condition(lambda: bool(buffer.suggestion or field.suggestion()))
    may_select = emacs_mode & (~has_selection | shift_selection_mode)
    may_delete = INSERTING | (emacs_mode & shift_selection_mode & ~is_read_only)
    for direction, arrow, moving, killing, deleting in (
        (-1, "left", "escape b", "escape backspace", "c-backspace"),
        (1, "right", "escape f", "escape d", "c-delete"),
    ):
        move, kill = partial(_move, field, direction), partial(_kill, field, direction)
        is_free = all_of(is_ours, direction < 0 or ~has_suggestion)
        table.add(moving, move, is_free, mode=emacs_mode)
        table.add(f"c-{arrow}", move, is_ours, mode=emacs_mode | vi_insert_mode)
        table.add(f"c-s-{arrow}", partial(_select, field, direction), is_ours, mode=may_select)
        table.add(killing, kill, is_ours, mode=emacs_insert_mode)
        table.add(deleting, kill, mode=may_delete)

    for key in "wbe":
        moves = all_of(vi_navigation_mode | vi_selection_mode, is_foreign)
        table.add(key, partial(_vi_move, field, key), mode=moves)
    for keys in ("w", "b", "e", "i w", "a w"):
        operates = all_of(vi_waiting_for_text_object_mode, is_foreign)
        table.add(keys, partial(_vi_operate, field, keys), mode=operates)
    if field.config.editing_mode == "vi":
        is_on_word = Condition(lambda: bool(buffer.document.current_char.strip()))
        changes = all_of(vi_navigation_mode, ~is_read_only, ~has_arg, is_on_word)
        table.add("c w", partial(_vi_change_word, field), mode=changes)


def _near_caret(buffer: Buffer) -> str:
    return buffer.text[max(0, buffer.cursor_position - _NEARBY) : buffer.cursor_position + _NEARBY]


def _target(field: Field, words: int) -> int:
    field.sync()
    return field.editor.motion.by_words(words)


def _move(field: Field, direction: int, event: KeyPressEvent) -> None:
    if shift_selection_mode():
        field.buffer.exit_selection()
    field.buffer.cursor_position = _target(field, direction * event.arg)


def _select(field: Field, direction: int, event: KeyPressEvent) -> None:
    buffer = field.buffer
    selection = buffer.selection_state or shift_selection()
    if not buffer.selection_state:
        selection.original_cursor_position = buffer.cursor_position
    buffer.cursor_position = _target(field, direction * event.arg)
    is_empty = buffer.cursor_position == selection.original_cursor_position
    buffer.selection_state = None if is_empty else selection


def _kill(field: Field, direction: int, event: KeyPressEvent) -> None:
    """What a run of these keys takes can be yanked back as one text."""
    edit = field.editor.motion.deleting_to(_target(field, direction * event.arg))
    taken, clipboard = field.buffer.text[edit.start : edit.end], event.app.clipboard
    if taken:
        earlier = clipboard.get_data().text if event.is_repeat else ""
        clipboard.set_text(taken + earlier if direction < 0 else earlier + taken)
        field.apply(lambda: edit)


def _vi_target(field: Field, key: str, count: int) -> int:
    """Where `w` and `b` go, or the end of the word that `e` goes to."""
    field.sync()
    motion = field.editor.motion
    if key == "w":
        return motion.to_word_start(count)
    if key == "b":
        return motion.by_words(-count)
    return motion.by_words(count, motion.by_cluster(1))


def _vi_move(field: Field, key: str, event: KeyPressEvent) -> None:
    target = _vi_target(field, key, event.arg)
    field.buffer.cursor_position = (
        previous_boundary(field.buffer.text, target) if key == "e" else target
    )


def _vi_change_word(field: Field, event: KeyPressEvent) -> None:
    """As in vi, and unlike the stock `cw`, the blank after the word stays."""
    buffer = field.buffer
    if _near_caret(buffer).isascii():
        length = buffer.document.find_boundaries_of_current_word()[1]
    else:
        length = _target(field, 1) - buffer.cursor_position
    event.app.vi_state.input_mode = InputMode.INSERT
    event.app.clipboard.set_text(buffer.delete(length))


def _vi_operate(field: Field, keys: str, event: KeyPressEvent) -> None:
    """Gives the waiting operator the same characters, as a count for `l` from their start."""
    buffer, count = field.buffer, event.arg * (event.app.vi_state.operator_arg or 1)
    text, caret = buffer.text, buffer.cursor_position
    if " " in keys:
        field.sync()
        end = field.editor.motion.by_words(1)
        start = field.editor.motion.by_words(-1, end)
        if start > caret:  # It is on the blanks before a word.
            start, end = caret, start
        elif keys == "a w":
            end = _vi_target(field, "w", 1)
    else:
        start, end = sorted((caret, _vi_target(field, keys, count)))
    start, end = max(start, line_start(text, caret)), min(end, line_end(text, caret))
    buffer.cursor_position, event.app.vi_state.operator_arg = start, None
    set_count(event, end - start)
    event.key_processor.feed(PassedOn("l"), first=True)
