"""YAML between two `---` lines at the very start of a document."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock

from assist.grammar import FRONT_MATTER_END, FRONT_MATTER_START
from richinput.syntax.rules.lines import note_read


def front_matter(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `front_matter` token. `env["mid_document"]` says that the source is not the start."""
    if start or state.level or state.env.get("mid_document") or not state.src.startswith("---"):
        return False
    if not FRONT_MATTER_START.match(state.src):
        note_read(state, start, min(end, 10) if state.src.count("\n#", 0, 20) else 2)
        return False
    for line in range(1, end):
        if FRONT_MATTER_END.fullmatch(state.src, state.bMarks[line], state.eMarks[line]):
            state.line = line + 1
            token = state.push("front_matter", "", 0)
            token.map = [start, state.line]
            token.content = state.getLines(1, line, 0, True)
            return True
    note_read(state, start, end)
    return False
