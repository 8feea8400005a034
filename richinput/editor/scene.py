"""Everything that decides how a draft shows in one frame."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from richinput.editor.added_text import added_around
from richinput.editor.draft import Draft
from richinput.editor.focus import Focus, RenderableChunks
from richinput.editor.held_columns import EditedTable, HeldColumns
from richinput.editor.layouts import Layouts
from richinput.editor.styling import Styling
from richinput.faults import contained
from richinput.lines.spans import width_of
from richinput.rendering.options import Options
from richinput.text.metrics import Metrics
from richinput.text.ranges import Range

# Whether the host hides any of the lines that two offsets touch. Those are never rendered.
MaskCheck = Callable[[int, int], bool]


@dataclass
class Scene:
    """A draft with its caret, its width and its host's settings, and what follows from those."""

    draft: Draft
    layouts: Layouts
    options: Options
    width: int
    metrics: Metrics
    # None if the field is not being edited, so that every block is rendered.
    focus: Focus | None
    # Nothing from this position on is rendered.
    source_from: int | None = None
    # A chunk with a line that starts with this is not rendered.
    comment: str = ""
    # A prompt's draft may be a `!shell` or `/command`, and a file's text may not.
    may_be_command: bool = True
    styling: Styling = field(default_factory=Styling)
    is_masked: MaskCheck = lambda start, end: False
    # In a field of one row, a chunk that would take more is not rendered.
    is_one_row: bool = False
    held_columns: HeldColumns = field(default_factory=HeldColumns)

    def __post_init__(self) -> None:
        self.renderable = RenderableChunks(self.draft, self.focus, self.options.by_span)
        # The folds that are shut, which are those that the caret and the selection do not touch.
        self.folds: list[Range] = []
        if self.focus and self.source_from != 0:
            start, end = self.focus.selection or (self.focus.caret, self.focus.caret)
            self.folds = [f for f in self.draft.folds if f.end <= start or end < f.start]
        self.options = self.options._replace(references=self.draft.index.references)
        self.command_end = _command_end(self.draft.text) if self.may_be_command else 0

    @cached_property
    def edited_table(self) -> EditedTable | None:
        found = self.focus and self.renderable.at(self.focus.caret)
        caret = self.focus.caret if self.focus and found else sys.maxsize
        width = self.width
        if found and not found.start:
            width -= width_of(added_around(self.styling, self.draft.text, 0, 0)[0], self.metrics)
        with contained("measuring a table"):
            return self.held_columns.around(self.draft, caret, self.options, width, self.metrics)
        return None


def _command_end(text: str) -> int:
    """How much of the draft is a `!shell` or `/command`, which shows as source."""
    if not text.startswith(("!", "/", " ")):  # The first frame does without the grammar.
        return 0
    from assist.grammar import host_command_end

    return host_command_end(text)
