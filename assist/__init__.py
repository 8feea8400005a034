"""Plans typing assistance for Markdown and LaTeX as plain edits."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assist.planner import Planner
    from assist.values import Context, EditPlan

__all__ = ["Context", "EditPlan", "Planner"]


def __getattr__(name: str) -> Any:
    """Loads a name on first use, so that a prompt can draw itself before it needs any."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("assist.planner" if name == "Planner" else "assist.values"), name)
