"""The keys that move the caret by screen row and page."""

from __future__ import annotations

from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import (
    Condition,
    emacs_mode,
    has_completions,
    shift_selection_mode,
    vi_mode,
    vi_navigation_mode,
    vi_selection_mode,
    vi_waiting_for_text_object_mode,
)
from prompt_toolkit.key_binding import KeyPressEvent

from richinput.ui.field.state import Field, HostKind
from richinput.ui.keys.clusters import MOVING
from richinput.ui.keys.table import KeyTable, PassedOn, all_of
from richinput.ui.toolkit.key_processor import set_count

# prompt_toolkit ends a selection made with Shift only at an arrow, Home or End.
_OTHER_MOTIONS = (
    "c-a", "c-e", "c-b", "c-f", "c-n", "c-p", "pageup", "pagedown",
    "escape b", "escape f", "escape v", "escape <", "escape >", "escape left", "escape right",
)  # fmt: skip


def add_row_keys(table: KeyTable, field: Field) -> None:
    """Binds every key that moves by rows. The stock ones take each row for a source line."""
    free = ~has_completions
    paging = all_of(free, Condition(lambda: get_app().enable_page_navigation_bindings()))
    for direction, arrow, emacs_line, page, emacs_page, vi_page, vi_half, vi_scroll in (
        (-1, "up", "c-p", "pageup", "escape v", "c-b", "c-u", "c-y"),
        (1, "down", "c-n", "pagedown", "c-v", "c-f", "c-d", "c-e"),
    ):
        table.add(arrow, partial(_by_rows, field, direction), mode=MOVING & free)
        table.add(emacs_line, partial(_by_rows, field, direction), mode=emacs_mode & MOVING & free)
        table.add(page, partial(_by_pages, field, direction), mode=free)
        table.add(emacs_page, partial(_by_pages, field, direction), mode=all_of(emacs_mode, paging))
        table.add(vi_page, partial(_by_pages, field, direction), mode=all_of(vi_mode, paging))
        table.add(vi_half, partial(_by_pages, field, direction / 2), mode=all_of(vi_mode, paging))
        table.add(vi_scroll, partial(_scroll, field, direction), mode=all_of(vi_mode, paging))

    for name in _OTHER_MOTIONS if field.host_kind in HostKind.OWN else ():
        table.add_before(name, lambda _: field.buffer.exit_selection(), shift_selection_mode)

    commanding = vi_navigation_mode | vi_selection_mode
    for share, target, scrolls in ((0, "H", "t + enter"), (0.5, "M", "z"), (1, "L", "b -")):
        go = partial(_go_to_shown_line, field, share)
        table.add(target, go, mode=commanding | vi_waiting_for_text_object_mode)
        for key in scrolls.split():
            table.add(f"z {key}", partial(_scroll_caret_to, field, share), mode=commanding)


def _scroll(field: Field, direction: int, event: KeyPressEvent) -> None:
    field.sync()
    _move(field, field.editor.motion.by_scrolling(direction))


def _by_rows(field: Field, direction: int, event: KeyPressEvent) -> None:
    """Past the first row or the last, it goes through the history."""
    buffer, is_down = field.buffer, direction * event.arg > 0
    for _ in range(abs(event.arg)):
        field.sync()
        if not _move(field, field.editor.motion.by_rows(1 if is_down else -1)):
            (buffer.history_forward if is_down else buffer.history_backward)()
            return


def _by_pages(field: Field, pages: float, event: KeyPressEvent) -> None:
    field.sync()
    _move(field, field.editor.motion.by_pages(pages))


def _move(field: Field, position: int | None) -> bool:
    """A region that was started with the mark, or in vi's visual mode, grows with the move."""
    if position is not None:
        field.buffer.cursor_position = position
    return position is not None


def _scroll_caret_to(field: Field, share: float, event: KeyPressEvent) -> None:
    """Scrolls until the caret is `share` of the way down the screen, from 0 to 1."""
    viewport = field.editor.viewport
    if viewport.shown:
        viewport.put_caret_on(int(share * (len(viewport.shown.rows) - 1)))


def _go_to_shown_line(field: Field, share: float, event: KeyPressEvent) -> None:
    """Goes to the line `share` of the way down. It sends `gg`, so that operators work too."""
    if shown := field.editor.viewport.shown:
        piece, number = shown.rows[int(share * (len(shown.rows) - 1))]
        position = piece.row_start(number)
        line = field.sync().lines.number_at(piece.start if position is None else position)
        set_count(event, line + 1)
        event.key_processor.feed_multiple([PassedOn("g"), PassedOn("g")], first=True)
