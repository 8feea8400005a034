"""The pieces that are not rendered: source lines, and folded pastes."""

from __future__ import annotations

from richinput.editor.added_text import added_around, plain_line
from richinput.editor.folds import folded_line
from richinput.editor.long_lines import segment_at, spans_between
from richinput.editor.pieces import Piece
from richinput.editor.scene import Scene
from richinput.editor.suggestion import with_suggestion
from richinput.lines.model import Line, Span
from richinput.syntax.chunk import MAX_LINE_LENGTH
from richinput.text.line_index import line_end, line_start
from richinput.text.ranges import Range


def source_piece(scene: Scene, position: int) -> Piece:
    """The source line at `position`, or a segment of it if it is very long."""
    text = scene.draft.text
    start, end = line_start(text, position), line_end(text, position)
    line = scene.styling.decorate(start, styled_line(scene, start))
    if scene.focus and scene.focus.suggestion:
        line = line._replace(spans=with_suggestion(line.spans, start, scene))
    stop = end + 1
    if end - start > MAX_LINE_LENGTH:
        segment = segment_at(text, Range(start, end), position)
        line = Line(
            spans_between(line.spans, segment.start - start, segment.end - start, end - start)
        )
        start, end, stop = *segment, stop if segment.end == end else segment.end
    return Piece(start, end, stop, scene.layouts.wrapped(line, scene.width, scene.metrics))


def styled_line(scene: Scene, start: int) -> Line:
    """The source line that starts at `start`."""
    text = scene.draft.text
    if scene.comment and text.startswith(scene.comment, start):
        return Line((Span(text[start : line_end(text, start)], "label", 0, True),))
    found = None if scene.draft.is_too_long else scene.draft.chunk_at(start)
    is_plain = scene.source_from is not None and 0 < scene.source_from <= start
    is_plain |= start < scene.command_end
    line = None
    if found and found[1].kind != "gap" and not found[1].oversized and not is_plain:
        line = scene.layouts.source_line(found[1], scene.options, start - found[0])
    return line or plain_line(text[start : line_end(text, start)])


def folded_piece(scene: Scene, position: int) -> Piece | None:
    """The one line that stands for a folded paste, if `position` is in one."""
    found = folded_line(scene.draft.text, scene.folds, position)
    if found is None:
        return None
    (start, end), line = found
    if scene.is_masked(start, start) or scene.is_masked(end, end):
        return None
    before, _ = added_around(scene.styling, scene.draft.text, start, end)
    line = line._replace(spans=before + line.spans)
    rows = scene.layouts.wrapped(line, scene.width, scene.metrics)
    return Piece(start, end, end + 1, rows, "fold")
