"""Zooming and panning, as arithmetic on a View."""

from __future__ import annotations

from typing import NamedTuple

from richinput.media.artwork import fit_view
from richinput.media.jobs import Target, View

MAX_ZOOM = 64.0


class Camera(NamedTuple):
    """Moves the view of an original of `size` on `target`. Distances are in cells."""

    size: tuple[float, float]
    target: Target

    def pan(self, view: View, columns: float, rows: float) -> View:
        width, height = self._extent(view)
        return View(
            view.zoom,
            _within(view.x + columns / width, self.target.columns / width),
            _within(view.y + rows / height, self.target.rows / height),
        )

    def zoom(self, view: View, factor: float, at: tuple[int, int] | None = None) -> View:
        """What is under the cell `at`, by default the middle one, stays there."""
        closer = zoomed(view, factor)
        growth = closer.zoom / view.zoom - 1
        right = at[0] + 0.5 - self.target.columns / 2 if at else 0
        down = at[1] + 0.5 - self.target.rows / 2 if at else 0
        return self.pan(closer, right * growth, down * growth)

    def _extent(self, view: View) -> tuple[float, float]:
        scale = fit_view(self.size, view, self.target).scale
        return (
            self.size[0] * scale / self.target.cell_width,
            self.size[1] * scale / self.target.cell_height,
        )


def zoomed(view: View, factor: float) -> View:
    return view._replace(zoom=min(MAX_ZOOM, max(1.0, round(view.zoom * factor, 6))))


def _within(centre: float, visible: float) -> float:
    """No blank shows at an edge unless the whole picture fits."""
    return 0.5 if visible >= 1 else min(1 - visible / 2, max(visible / 2, centre))
