"""Makes the keys that count characters count grapheme clusters."""

from __future__ import annotations

from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import (
    Condition,
    Filter,
    emacs_insert_mode,
    emacs_mode,
    has_selection,
    vi_insert_mode,
    vi_navigation_mode,
    vi_selection_mode,
    vi_waiting_for_text_object_mode,
)
from prompt_toolkit.filters.app import vi_replace_mode, vi_replace_single_mode
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.selection import PasteMode, SelectionType

from richinput.editor.motion import backspace_start
from richinput.text.graphemes import next_boundary, previous_boundary
from richinput.ui.keys.table import INSERTING, KeyTable, all_of
from richinput.ui.toolkit.key_processor import pending_count, pending_keys, set_count

MOVING = (emacs_mode | vi_insert_mode | vi_navigation_mode) & ~has_selection
_VI_MOTION = vi_navigation_mode | vi_selection_mode | vi_waiting_for_text_object_mode

# Stock keys that take a count of code points: those that go forward, those that go back, and when.
_COUNTING = (
    ("delete", "", INSERTING),
    ("c-d c-f", "c-b", emacs_insert_mode),
    ("l space", "h backspace", _VI_MOTION),
    ("right", "left", vi_selection_mode | vi_waiting_for_text_object_mode),
    ("x s delete", "X", vi_navigation_mode),
)


def add_cluster_keys(table: KeyTable, buffer: Buffer) -> None:
    """Apart from Left and Right, these act only where there is a cluster to keep whole."""
    # The stock Left and Right split the whole draft into lines to find the caret's column.
    table.add("left", partial(_step, buffer, -1), mode=MOVING)
    table.add("right", partial(_step, buffer, 1), mode=MOVING)

    takes_cluster = Condition(lambda: abs(_backspace_length(buffer)) > abs(pending_count()))
    table.add_before(
        "backspace", partial(_recount_backspace, buffer), all_of(INSERTING, takes_cluster)
    )
    for forward, back, mode in _COUNTING:
        for names, direction in ((forward, 1), (back, -1)):
            when = all_of(mode, _crosses_cluster(buffer, direction))
            for name in names.split():
                table.add_before(name, partial(_recount, buffer, direction), when)

    on_cluster = Condition(lambda: _distance(buffer, 1) > 1)
    replacing = vi_replace_mode | vi_replace_single_mode
    is_text = Condition(lambda: all(len(k.key) == 1 for k in pending_keys()))
    table.add_before(Keys.Any, partial(_drop_marks, buffer), all_of(replacing, is_text, on_cluster))
    for name in "cdxy":
        table.add_before(name, partial(_select_whole_end, buffer), vi_selection_mode)
    table.add("p", partial(_put_after, buffer), on_cluster, mode=vi_navigation_mode, saves=True)
    near_cluster = on_cluster | Condition(lambda: _distance(buffer, -2) > 2)
    table.add("c-t", partial(_transpose, buffer), near_cluster, mode=emacs_insert_mode, saves=True)


def _distance(buffer: Buffer, clusters: int, *, in_line: bool = False) -> int:
    """Counts the code points in that many clusters after the caret, or before it if negative."""
    text, caret = buffer.text, buffer.cursor_position
    for _ in range(abs(clusters)):
        beyond = (next_boundary if clusters > 0 else previous_boundary)(text, caret)
        if beyond == caret or (in_line and "\n" in text[min(caret, beyond) : max(caret, beyond)]):
            break
        caret = beyond
    return abs(caret - buffer.cursor_position)


def _step(buffer: Buffer, direction: int, event: KeyPressEvent) -> None:
    clusters = direction * event.arg
    distance = _distance(buffer, clusters, in_line=True)
    buffer.cursor_position += -distance if clusters < 0 else distance


def _crosses_cluster(buffer: Buffer, direction: int) -> Filter:
    def crosses() -> bool:
        count = direction * pending_count()
        room = len(buffer.text) - buffer.cursor_position if count > 0 else buffer.cursor_position
        return _distance(buffer, count) > min(abs(count), room)

    return Condition(crosses)


def _recount(buffer: Buffer, direction: int, event: KeyPressEvent) -> None:
    """Turns the count of clusters that was typed into the count of code points in them."""
    count = pending_count()
    set_count(event, _distance(buffer, direction * count) * (-1 if count < 0 else 1))


def _backspace_length(buffer: Buffer) -> int:
    """Counts the code points that Backspace removes, with the count that was typed for it."""
    text, caret, count = buffer.text, buffer.cursor_position, pending_count()
    if count < 0:  # It then deletes forwards.
        return -_distance(buffer, -count)
    for _ in range(min(count, caret)):
        caret = backspace_start(text, caret)
    return buffer.cursor_position - caret


def _recount_backspace(buffer: Buffer, event: KeyPressEvent) -> None:
    set_count(event, _backspace_length(buffer))


def _drop_marks(buffer: Buffer, event: KeyPressEvent) -> None:
    """Leaves one code point for the stock key to overwrite."""
    buffer.save_to_undo_stack()
    text, caret = buffer.text, buffer.cursor_position
    buffer.document = Document(text[: caret + 1] + text[next_boundary(text, caret) :], caret)


def _select_whole_end(buffer: Buffer, event: KeyPressEvent) -> None:
    """Extends a vi selection over its last cluster, of which it would take one code point."""
    selection = buffer.selection_state
    if selection and selection.type == SelectionType.CHARACTERS:
        start, end = sorted((selection.original_cursor_position, buffer.cursor_position))
        last = next_boundary(buffer.text, end) - 1
        if last > end:
            selection.original_cursor_position, buffer.cursor_position = last, start


def _put_after(buffer: Buffer, event: KeyPressEvent) -> None:
    data, mode = event.app.clipboard.get_data(), PasteMode.VI_AFTER
    if data.type == SelectionType.CHARACTERS:
        buffer.cursor_position += _distance(buffer, 1)
        mode = PasteMode.VI_BEFORE
    buffer.paste_clipboard_data(data, mode, event.arg)


def _transpose(buffer: Buffer, event: KeyPressEvent) -> None:
    text = buffer.text
    end = buffer.cursor_position + _distance(buffer, 1, in_line=True)
    middle = previous_boundary(text, end)
    start = previous_boundary(text, middle)
    if buffer.cursor_position and start < middle:
        swapped = text[:start] + text[middle:end] + text[start:middle] + text[end:]
        buffer.document = Document(swapped, end)
