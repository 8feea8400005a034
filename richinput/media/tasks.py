"""The worker's entry points, by name, so that only the worker loads the drawing libraries."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module

from richinput.media.jobs import Job
from richinput.media.worker import Task

_DEADLINES = {"mermaid": 10.0}


@dataclass(frozen=True)
class _Entry:
    module: str
    function: str

    def __call__(self, argument: object) -> object:
        return getattr(import_module(f"richinput.media.{self.module}"), self.function)(argument)


draw = _Entry("painting", "paint")
close_view = _Entry("painting", "close_view")
cut = _Entry("encoding", "cropped")
check_image = _Entry("photos", "check_image")
page_image = _Entry("photos", "page_image")
page_svg = _Entry("diagrams", "page_svg")


def drawing_task(job: Job) -> Task:
    return Task(draw, job, _DEADLINES.get(job.kind, 5.0))
