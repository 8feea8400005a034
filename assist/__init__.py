"""Plans typing assistance for Markdown and LaTeX as plain edits."""

from typing import TYPE_CHECKING

from assist.values import Context, EditPlan

if TYPE_CHECKING:
    from assist.planner import Planner

__all__ = ["Context", "EditPlan", "Planner"]


def __getattr__(name: str) -> "type[Planner]":
    """Loads the planner on first use. Much of the package's grammar is wanted without it."""
    if name != "Planner":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from assist.planner import Planner

    return Planner
