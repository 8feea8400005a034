"""Answers the renderer with the pictures that are ready, and orders the rest from the worker."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import cache
from importlib.util import find_spec
from typing import TypeVar

from richinput.config import Config
from richinput.lines.model import Spans
from richinput.media.jobs import Drawing, File, Job, NotFound, PictureError
from richinput.media.scheduler import SETTLE_SECONDS, Client
from richinput.media.tasks import close_view, drawing_task
from richinput.media.worker import Task
from richinput.pictures.backend import Backend, Placeholders
from richinput.pictures.consent import ImageAccess, NeedsConsent
from richinput.pictures.painted import Painted
from richinput.pictures.surface import Surface
from richinput.rendering.pictures import Picture, PictureRequest
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.graphics import MAX_CELLS

FIELD_BUDGET = 8
TRANSCRIPT_BUDGET = 64

_MATH_ROWS = 40
_IMAGE_ROWS = 12
_CARD_ROWS = 3
_DIAGRAM_ROWS = 30
_HARD_TO_READ = 0.6
_REMEMBERED_SIZES = 64

_T = TypeVar("_T")


class Pictures:
    """The pictures of one field, viewer or transcript.

    A pass is `begin`, any number of lookups, then `end`. It orders at most `budget` new
    pictures, those looked up first. `on_ready` is called from another thread when a later pass
    would get a new answer. Relative paths start at `base`.
    """

    def __init__(
        self,
        budget: int = TRANSCRIPT_BUDGET,
        on_ready: Callable[[], None] = lambda: None,
        *,
        base: str | None = None,
    ) -> None:
        self.client = Client(budget, on_ready)
        self.access = ImageAccess(self.client, base)
        self.surface = Surface()
        self.backend = Backend()
        self._escapes = ""
        self._answers: dict[tuple[PictureRequest, int], Picture | None] = {}
        self._loaded: set[File] = set()
        self._last_jobs: dict[str | File, Job] = {}
        self._has_viewed = False

    @property
    def waiting(self) -> bool:
        """Whether the last pass lacked something that is on its way."""
        return self.client.waiting

    @property
    def loaded_images(self) -> tuple[str, ...]:
        """The real paths of the images that have been read and are still referred to."""
        files = dict.fromkeys(self.access.files.values())
        return tuple(file.path for file in files if file in self._loaded)

    def begin(self, surface: Surface) -> None:
        if surface != self.surface:
            self._change_to(surface)
        self.client.begin()
        self.backend.begin()
        self._answers = {}

    def begin_printing(self, terminal: Capabilities, config: Config, rows: int) -> None:
        self.begin(Surface.of(terminal, config, rows, printing=True))

    def __call__(self, request: PictureRequest, rows: int = MAX_CELLS) -> Picture | None:
        """An image or a diagram shrinks so that, with its labels, it takes at most `rows`."""
        if (request, rows) not in self._answers:
            if request.kind == "image":
                answer = self._image(request, rows - _CARD_ROWS)
            elif request.kind == "mermaid":
                answer = self._diagram(request, rows - 1)
            else:
                answer = self._math(request)
            self._answers[request, rows] = answer
        return self._answers[request, rows]

    def end(self) -> None:
        self.client.end()

    def escapes(self) -> str:
        """What to write to the terminal, raw, before the last pass's rows."""
        if gone := self._loaded.difference(self.access.files.values()):
            self._loaded -= gone
            self.backend.remove(lambda job: job.source in gone)
        earlier, self._escapes = self._escapes, ""
        return earlier + self.backend.escapes()

    def printable(self, text: str) -> str:
        """`text`, the last pass's rows encoded, with its pictures, which then stay for good."""
        printed = self.escapes() + self.backend.printable(text)
        self.backend.release_shown()
        return printed

    def settle(
        self, surface: Surface, lay_out: Callable[[], _T], timeout: float = SETTLE_SECONDS
    ) -> _T:
        """Run passes until nothing is missing. It blocks, so it is not for the UI thread."""

        def one_pass() -> _T:
            self.begin(surface)
            return lay_out()

        return self.client.settle(one_pass, timeout)

    def keep_images(self, references: Container[str] = ()) -> None:
        """End consent for every other image, and drop its pictures."""
        self.access.keep_only(references)
        self._answers = {}

    def close(self) -> str:
        """Drop consent and queued work. Returns what removes the pictures that were not printed."""
        self.keep_images()
        self.client.forget(lambda task: True)
        if self._has_viewed:
            self.client.post(Task(close_view, None))
        self.backend.remove()
        escapes, self.backend = self.escapes(), self._new_backend()
        return escapes

    def draw(self, job: Job) -> Drawing | PictureError | None:
        self._has_viewed |= job.view is not None
        result = self.client.ask(drawing_task(job))
        return result if isinstance(result, Drawing | PictureError) else None

    def cells(self, job: Job, drawing: Drawing) -> tuple[Spans, ...]:
        return self.backend.cells(job, drawing) if drawing.png else drawing.cells

    def _change_to(self, surface: Surface) -> None:
        old, self.surface = self.surface, surface
        if not surface.images:
            self.keep_images()
        if not surface.mermaid:
            self.backend.remove(lambda job: job.kind == "mermaid")
        if _backend_settings(old) != _backend_settings(surface):
            self.backend.remove()
            self._escapes += self.backend.escapes()
            self.backend = self._new_backend()

    def _new_backend(self) -> Backend:
        surface = self.surface
        if surface.graphics == "kitty":
            return Placeholders(surface.depth, surface.passthrough)
        if surface.graphics:
            return Painted(self.client, surface.kept_pictures, lambda: self.surface.rows)
        return Backend()

    def _pixels_or_text(self, job: Job) -> tuple[Job, Drawing | PictureError | None]:
        """Falls back on the text form if the pixels would leave a hole."""
        job, drawing = self._draw_or_keep(job)
        if isinstance(drawing, Drawing) and not self.backend.can_show(job):
            job = job._replace(target=job.target._replace(form="text"))
            drawing = self.draw(job)
        return job, drawing

    def _draw_or_keep(self, job: Job) -> tuple[Job, Drawing | PictureError | None]:
        """After a resize the old drawing stays, if it fits, until the new one is ready."""
        drawing = self.draw(job)
        if drawing:
            self._last_jobs.pop(job.source, None)
            self._last_jobs[job.source] = job
            if len(self._last_jobs) > _REMEMBERED_SIZES:
                del self._last_jobs[next(iter(self._last_jobs))]
        elif (last := self._last_jobs.get(job.source)) and last.target.form == job.target.form:
            old = self.client.peek(drawing_task(last))
            if isinstance(old, Drawing) and old.columns <= job.target.columns:
                return last, old
        return job, drawing

    def _missing(self, error: PictureError | None, progress: str) -> Picture:
        """Says why there is no picture. A word of progress is not left in scrollback."""
        return Picture(status=str(error) if error else "" if self.surface.printing else progress)

    def _math(self, request: PictureRequest) -> Picture | None:
        surface = self.surface
        is_wanted = surface.display_math if request.kind == "math" else surface.inline_math
        if not (is_wanted and surface.graphics and _has_typesetter()):
            return None
        # A painted picture is put in place from its last row, so its first must be on the screen.
        rows = _MATH_ROWS if surface.graphics == "kitty" else min(_MATH_ROWS, surface.rows - 2)
        # Most formulas fit at their natural size, and one drawing then serves every width.
        for columns in (MAX_CELLS, request.columns):
            job = Job(request.kind, request.source, surface.target(columns, rows))
            drawing = self.draw(job)
            if drawing is None:
                return Picture(status="drawing…", ink=surface.ink)
            if isinstance(drawing, PictureError):
                break
            if drawing.columns <= request.columns and self.backend.can_show(job):
                return Picture(self.cells(job, drawing))
        return Picture(ink=surface.ink)

    def _diagram(self, request: PictureRequest, rows: int) -> Picture | None:
        surface = self.surface
        if not surface.mermaid:
            return None
        rows = min(rows, _DIAGRAM_ROWS, surface.rows * 2 // 3)
        job = Job("mermaid", request.source, surface.target(request.columns, rows))
        job, drawing = self._pixels_or_text(job)
        if not isinstance(drawing, Drawing):
            return self._missing(drawing, "drawing…")
        is_small = drawing.scale < _HARD_TO_READ and surface.viewer_hint
        status = f"{surface.viewer_hint} enlarges it" if is_small else ""
        if drawing.png and surface.is_forgetful and surface.printing:
            status = "Mermaid diagram"  # This stays when the terminal has dropped the pixels.
        return Picture(self.cells(job, drawing), status)

    def _image(self, request: PictureRequest, rows: int) -> Picture | None:
        surface = self.surface
        if request.in_sentence and not (surface.is_draft and surface.images):
            return None
        if not surface.images:
            return Picture(status="images are off")
        file = self.access.resolve(request.source)
        if request.in_sentence and (file is None or isinstance(file, NotFound)):
            return None
        if isinstance(file, NeedsConsent) and surface.printing:
            return Picture(status=f"{file}, not loaded")
        if isinstance(file, NeedsConsent) and surface.consent_hint:
            return Picture(status=f"{file}: {surface.consent_hint} loads it")
        if not isinstance(file, File):
            return self._missing(file, "loading…")
        if surface.depth < 8:
            return Picture(status="too few colours for a preview")
        rows = min(rows, _IMAGE_ROWS, surface.rows // 2)
        job, drawing = self._pixels_or_text(
            Job("image", file, surface.target(request.columns, rows))
        )
        if not isinstance(drawing, Drawing):
            return self._missing(drawing, "loading…")
        self._loaded.add(file)
        status = "{:g}×{:g}".format(*drawing.size)
        note = "" if drawing.png else ", half-block preview"
        return Picture(self.cells(job, drawing), status + note)


def _backend_settings(surface: Surface) -> tuple[object, ...]:
    return surface.graphics, surface.depth, surface.passthrough, surface.kept_pictures


@cache
def _has_typesetter() -> bool:
    return find_spec("mathra") is not None
