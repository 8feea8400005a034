"""What a paste does to a draft."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from richinput.editor.draft import Edit
from richinput.editor.layouts import is_source
from richinput.editor.marks import Mark
from richinput.rendering.chunks import chunk_rows
from richinput.rendering.options import Options
from richinput.syntax.scanner import chunks
from richinput.text.controls import unify_line_breaks
from richinput.text.line_index import line_start
from richinput.text.metrics import UNICODE_METRICS

if TYPE_CHECKING:
    from richinput.editor.editor import Editor

# A paste is judged by this many of its first chunks.
_SAMPLE = 24


class Pastes:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def paste(self, data: str, *, replaces: bool = True) -> Edit:
        """Pastes at the caret or, if it `replaces`, over the selection. A long text is folded."""
        editor, text = self._editor, unify_line_breaks(data)
        selection = editor.selection if replaces else None
        start, end = selection or (editor.caret, editor.caret)
        edit = editor.assistance.plan_paste(text) or Edit.replacing(start, end, text)
        pasted = edit.insert[: edit.caret - edit.start].removesuffix("\n")
        lines, limit = pasted.count("\n") + 1, editor.config.fold_lines
        if not limit or lines <= limit or self._renders(edit.start, pasted):
            return edit
        fold = Mark(edit.start, edit.start + len(pasted), "fold", f"[▸ {lines:,} pasted lines]")
        return edit._replace(adds=(fold,))

    def _renders(self, start: int, pasted: str) -> bool:
        """Whether text that is pasted at `start` would show as something other than its source."""
        draft, options = self._editor.draft, Options(self._editor.config)
        context = draft.context_at(start)
        first = context.start if context else line_start(draft.text, start)
        lead_in = (context.prologue if context else "") + draft.readable[first:start]
        position = start - len(lead_in)
        for chunk in islice(chunks(lead_in + pasted), _SAMPLE):
            position += len(chunk.source)
            if position > start and not chunk.oversized:
                rows = chunk_rows(chunk, options, 1000, UNICODE_METRICS)
                if not is_source(rows, chunk.source):
                    return True
        return False
