"""Indents code inside a fence. Only a file's editor asks for this: retyped code would differ."""

from __future__ import annotations

import re

from assist.blocks import SourceLine
from assist.draft import Edit, PlannedDraft
from assist.items import selected_lines
from assist.prefixes import continuation

_INDENT = re.compile(r"^[ \t>]*", re.MULTILINE)
# This much of the code before the caret is read for its style of indentation.
_SAMPLE_LENGTH = 2000


def _is_code(line: SourceLine) -> bool:
    return line.leaf == "fence" and line.leaf_start < line.start and not line.closer


def break_line(draft: PlannedDraft) -> bool:
    """Starts a line with this one's indent, and leaves no indent on a line that stays empty."""
    line = draft.line
    if line.leaf != "fence" or (line.closer and draft.cursor > line.body):
        return False
    prefix = continuation(draft.text, line, min(line.body, draft.cursor))
    if line.body == draft.cursor == line.end:
        draft.delete(line.start + len(prefix.rstrip()), line.end)
    draft.insert("\n" + prefix)
    return True


def shift_lines(draft: PlannedDraft, *, inward: bool) -> bool:
    """Indents or outdents the caret's line of code, or the selected ones."""
    text, selected = draft.text, selected_lines(draft)
    if not _is_code(selected[0]):
        return False
    step, edits = _indent_step(text, selected[0], selected[-1].end), []
    for line in filter(_is_code, selected):
        start = line.offset(text, line.edges[-1])
        if not inward:
            size = 1 if text.startswith("\t", start) else len(step.expandtabs(4))
            edits.append(Edit(start, min(line.body, start + size)))
        elif line.body < line.end or len(selected) == 1:
            edits.append(Edit(start, start, step))
    draft.apply(edits)
    return True


def _indent_step(text: str, line: SourceLine, end: int) -> str:
    """Returns a tab or two spaces if the fence's code is indented so, and else four spaces."""
    start = text.find("\n", max(line.leaf_start, line.start - _SAMPLE_LENGTH), line.start) + 1
    indents = _INDENT.findall(text, start or line.start, end)
    own = [indent[line.edges[-1] :] for indent in indents]
    return "\t" if any("\t" in indent for indent in own) else "  " if "  " in own else "    "


def align_closer(draft: PlannedDraft) -> None:
    """Takes the kept indent off a fence's closer that has just been typed in place of ours."""
    line = draft.line
    if line.leaf == "fence" and not draft.text[line.body : line.end].strip("`"):
        draft.delete(line.offset(draft.text, line.edges[-1]), line.body)
