"""Finds the formula that the caret is in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from richinput.editor.draft import Draft
from richinput.rendering.options import Options
from richinput.syntax.chunk import Chunk
from richinput.text.line_index import line_end

_CLOSERS = {"$$": "$$", "$": "$", "\\(": "\\)", "\\[": "\\]"}


class Formula(NamedTuple):
    """`start` and `end` take in the delimiters, and `tex` does not."""

    start: int
    end: int
    tex: str
    is_display: bool


def still_typed(last: Formula, text: str, caret: int) -> Formula | None:
    """Follows the last formula through a state in which the parser does not take it for one.

    `$a + $` is no formula, but whoever typed that space is still writing one.
    """
    from assist.delimiters import MAX_INLINE_LENGTH, find_closer

    opener = next((mark for mark in _CLOSERS if text.startswith(mark, last.start)), None)
    if opener is None or last.is_display:
        return None
    body = last.start + len(opener)
    limit = min(line_end(text, body), body + MAX_INLINE_LENGTH)
    end = find_closer(text, _CLOSERS[opener], body, limit)
    if text.startswith("\\" + _CLOSERS[opener], caret - 1, limit) and not 0 <= end < caret:
        end = caret  # The backslash of a new command escapes the closer until its first letter.
    if not body <= caret <= end:
        return None
    return Formula(last.start, end + len(opener), text[body:end], False)


def formula_at(draft: Draft, caret: int, options: Options) -> Formula | None:
    found = draft.chunk_at(caret)
    if found is None or found[1].oversized:
        return None
    start, chunk = found
    if not any(sign in chunk.source for sign in ("$", "\\", "math")):
        return None
    for formula in _formulas_near(chunk, caret - start, options):
        if formula.start + (not formula.is_display) <= caret - start < formula.end:
            return formula._replace(start=start + formula.start, end=start + formula.end)
    return None


def _formulas_near(chunk: Chunk, offset: int, options: Options) -> Iterator[Formula]:
    from assist.grammar import columns_of
    from richinput.rendering.leaves import formula_of
    from richinput.rendering.prose import Prose
    from richinput.rendering.tables import cell_slices
    from richinput.syntax.blocks import leaves_of

    for leaf in leaves_of(chunk):
        start, end = leaf.lines[0].offset, leaf.lines[-1].end
        if not start <= offset < end:
            continue
        if (tex := formula_of(leaf)) is not None:
            yield Formula(start + len(leaf.before), end - len(leaf.after), tex, True)
        texts = [leaf.lines] if leaf.kind in ("paragraph", "heading") else []
        if leaf.kind == "table":
            columns = len(columns_of(leaf.lines[0].text, leaf.lines[1].text))
            rows = [line for line in leaf.lines if line.offset <= offset <= line.end]
            texts = [[cell] for row in rows for cell in cell_slices(row, columns)]
        for prose in (Prose(lines, options) for lines in texts):
            for run in prose.runs:
                if run.kind == "math":
                    first, last = prose.locate(run.start)[1], prose.locate(run.end - 1)[1]
                    yield Formula(first, last + 1, run.value, False)
