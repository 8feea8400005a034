"""The worker's entry points. They import the drawing libraries only once they run there."""

from __future__ import annotations

from richinput.media.jobs import Crop, Drawing, File, Job
from richinput.media.worker import Task

_DEADLINES = {"mermaid": 10.0}


def drawing_task(job: Job) -> Task:
    return Task(draw, job, _DEADLINES.get(job.kind, 5.0))


def draw(job: Job) -> Drawing:
    from richinput.media.painting import paint

    return paint(job)


def cropping_task(crop: Crop) -> Task:
    return Task(cut, crop)


def cut(crop: Crop) -> Drawing:
    from richinput.media.encoding import cropped

    return cropped(crop)


def check_image(file: File) -> bool:
    """Raises PictureError unless a card could show the file."""
    from richinput.media.photos import Photo

    return bool(Photo(file))


def close_view(_: None) -> None:
    """Let go of the original that the viewer had open."""
    from richinput.media.painting import viewed

    viewed.cache_clear()
