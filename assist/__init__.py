"""Plans typing assistance for Markdown and LaTeX as plain edits."""

from assist.planner import Planner
from assist.values import Context, EditPlan

__all__ = ["Context", "EditPlan", "Planner"]
