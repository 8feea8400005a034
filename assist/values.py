"""What an editor and the planner hand each other. Offsets count code points."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

TabAction = Literal["complete", "build", "argument", "cell", "leave"]


@dataclass(frozen=True)
class EditPlan:
    """Replace source[start:end] with `insert`, then put the caret at `cursor` in the new text."""

    start: int
    end: int
    insert: str
    cursor: int
    # If this is set, the text between it and `cursor` stays selected.
    anchor: int | None = None

    def apply(self, source: str) -> str:
        return source[: self.start] + self.insert + source[self.end :]


@dataclass(frozen=True)
class Context:
    """A place to start reading, which spares the planner the text before it.

    `start` is the start of the caret's line, or of one shortly before it. `prologue` is a few
    Markdown lines which, put before source[start:], recreate the blocks that are open there.
    """

    start: int = 0
    prologue: str = ""


class Candidates(NamedTuple):
    """Lists the LaTeX names that start with `prefix`; Tab takes the first."""

    prefix: str
    names: tuple[str, ...]
    # The index of the name that Tab has put in the text, if it has.
    chosen: int | None
    are_environments: bool


class NextTab(NamedTuple):
    """Says what Tab would do in the formula at the caret, so that an editor can show it first."""

    action: TabAction | None
    # Where the formula's TeX starts, and what it would become, if Tab would build shorthand.
    start: int
    tex: str | None
    # The names that Tab chooses among, or has just guessed among.
    candidates: Candidates | None
