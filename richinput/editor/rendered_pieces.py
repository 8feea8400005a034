"""Lays a chunk out as a rendered piece, unless something requires its source to show."""

from __future__ import annotations

from collections.abc import Sequence

from richinput.editor.added_text import added_around
from richinput.editor.focus import Renderable
from richinput.editor.pieces import Piece
from richinput.editor.scene import Scene
from richinput.editor.suggestion import rows_with_suggestion
from richinput.lines.model import Line, Row, Spans
from richinput.lines.spans import blank, split_at_column, width_of
from richinput.rendering.options import Options
from richinput.text.ranges import Range

_NARROWEST_BLOCK = 8


def rendered_piece(scene: Scene, position: int) -> Piece | None:
    """The rendered chunk at `position`, or None if that shows as source."""
    found = scene.renderable.at(position)
    if found is None:
        return None
    chunk, start, end, revealed = found
    if (
        (scene.source_from is not None and end >= scene.source_from)
        or (scene.comment and f"\n{scene.comment}" in f"\n{chunk.source}")
        or any(fold.start <= end and start <= fold.end for fold in scene.folds)
        or scene.is_masked(start, end)
        or end <= scene.command_end > 0
    ):
        return None
    if start < scene.command_end:
        revealed = (*revealed, Range(0, scene.command_end - 1))
    before, after = added_around(scene.styling, scene.draft.text, start, end)
    width = scene.width - width_of(before, scene.metrics)
    if before and width < _NARROWEST_BLOCK:
        return None
    options = scene.options._replace(revealed=revealed) if revealed else scene.options
    piece = (
        _by_span(scene, found, options, width)
        if options.by_span
        else _laid_out(scene, found, options, width)
    )
    if piece is None or (scene.is_one_row and len(piece.rows) > 1):
        return None
    if options.line_for_line and len(piece.rows) != chunk.source.count("\n", 0, end - start) + 1:
        return None
    rows = scene.styling.restyle(start, end, piece.rows)
    if scene.focus and scene.focus.suggestion:
        rows = rows_with_suggestion(rows, start, scene, width)
    if before or after:
        rows = _surrounded(scene, rows, before, after)
    return piece if rows is piece.rows else piece._replace(rows=rows)


def _laid_out(scene: Scene, found: Renderable, options: Options, width: int) -> Piece | None:
    chunk, start, end, _ = found
    rows = scene.layouts.rendered(chunk, options, width, scene.metrics)
    stop = start + len(chunk.source.removesuffix("\n")) + 1
    return None if rows is None else Piece(start, end, stop, rows, "rendered")


def _by_span(scene: Scene, found: Renderable, options: Options, width: int) -> Piece | None:
    """Also opens what hides a search match. If the caret's character is hidden, gives None."""
    text, start, table = scene.draft.text, found.start, scene.edited_table
    if table and scene.draft.index.find(start) in table.chunks(scene.draft):
        options = options._replace(table_widths=table.widths)
    piece = _laid_out(scene, found, options, width)
    if piece is None:
        return None
    hidden = [
        Range(first, last - 1)
        for first, last in scene.styling.search_matches(start, found.end)
        if not all(piece.shows(start + offset, text) for offset in range(first, last))
    ]
    if hidden:
        options = options._replace(revealed=(*options.revealed, *hidden))
        piece = _laid_out(scene, found, options, width)
    if piece and scene.focus and start <= scene.focus.caret < piece.stop:
        return piece if piece.shows(scene.focus.caret, text) else None
    return piece


def _surrounded(scene: Scene, rows: Sequence[Row], before: Spans, after: Spans) -> list[Row]:
    indent = blank(width_of(before, scene.metrics))
    shown = [Row((indent if number else before) + row.spans) for number, row in enumerate(rows)]
    room = scene.width - width_of(shown[-1].spans, scene.metrics)
    (suffix, *_) = scene.layouts.wrapped(Line(after, wrap="char"), scene.width, scene.metrics)
    shown[-1] = Row(shown[-1].spans + split_at_column(suffix.spans, room, scene.metrics)[0])
    return shown
