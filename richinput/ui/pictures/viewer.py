"""The full-screen viewer: zoom and pan over a picture, a diagram or a formula."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from prompt_toolkit.application import Application, get_app, in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, merge_key_bindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from richinput.config import Config
from richinput.lines.model import Line, Span, Spans
from richinput.lines.spans import blank, split_at_column, width_of
from richinput.lines.wrap import lay_out
from richinput.media.jobs import Drawing, File, Job, PictureError, Target, View, fit_view
from richinput.pictures.consent import NeedsConsent
from richinput.rendering.images import image_name
from richinput.rendering.pictures import PictureRequest
from richinput.text.controls import visible
from richinput.text.metrics import Metrics
from richinput.ui.paint import BAR_STYLE, fragments_of, hints
from richinput.ui.pictures.live import LivePictures
from richinput.ui.pictures.question import ConsentQuestion
from richinput.ui.tty.assembler import ESCAPE_SECONDS
from richinput.ui.tty.clipboard import copy
from richinput.ui.tty.link import TerminalLink

_ZOOM_STEP = 1.5
_PAN_COLUMNS, _PAN_ROWS = 8, 4


def open_viewer(
    app: Application[Any],
    requests: Sequence[PictureRequest],
    index: int,
    config: Config,
    *,
    base: str | None = None,
    allowed: Iterable[File | str] = (),
) -> None:
    """Show the viewer over a running application, which comes back as it was.

    `allowed` holds files that have consent, or references that the user named. Others must ask.
    """
    control = ViewerControl(requests, index, config, base)
    control.allowed.update(allowed)

    async def run() -> None:
        async with in_terminal():
            viewer = _application(
                control, input=app.input, output=app.output, color_depth=app.color_depth
            )
            viewer.clipboard = app.clipboard
            await viewer.run_async(handle_sigint=False, set_exception_handler=False)

    app.create_background_task(run())


def run_viewer(
    requests: Sequence[PictureRequest],
    config: Config,
    *,
    base: str | None = None,
    allowed: Iterable[str] = (),
) -> None:
    """The viewer by itself, until the user closes it."""
    control = ViewerControl(requests, 0, config, base)
    control.allowed.update(allowed)
    _application(control).run()


def _application(control: ViewerControl, **terminal: Any) -> Application[None]:
    def title() -> StyleAndTextTuples:
        return [("", " " + visible(control.title))]

    def keys() -> StyleAndTextTuples:
        more = [("n p", "next, previous")] if control.has_several else []
        return hints(("+ -", "zoom"), ("arrows", "pan"), ("0", "fit"), *more, ("q", "close"))

    bar = partial(Window, style="class:richinput.bar", dont_extend_height=True)
    layout = HSplit(
        [Window(control), bar(FormattedTextControl(title)), bar(FormattedTextControl(keys))]
    )
    app: Application[None] = Application(
        Layout(layout),
        key_bindings=merge_key_bindings([_key_bindings(control), control.question.key_bindings]),
        style=BAR_STYLE,
        full_screen=True,
        mouse_support=True,
        **terminal,
    )
    app.ttimeoutlen = ESCAPE_SECONDS
    return app


def _key_bindings(control: ViewerControl) -> KeyBindings:
    bindings = KeyBindings()
    viewing = ~Condition(control.question.is_open)

    def bind(keys: str, action: Callable[[Application[Any]], object]) -> None:
        def handle(event: Any) -> None:
            action(event.app)

        for key in keys.split():
            bindings.add(key, filter=viewing, eager=True)(handle)

    bind("q escape enter c-c", lambda app: app.exit())
    bind("+ =", lambda _: control.zoom(_ZOOM_STEP))
    bind("- _", lambda _: control.zoom(1 / _ZOOM_STEP))
    bind("0", lambda _: control.show_all())
    bind("left h", lambda _: control.pan(-_PAN_COLUMNS, 0))
    bind("right l", lambda _: control.pan(_PAN_COLUMNS, 0))
    bind("up k", lambda _: control.pan(0, -_PAN_ROWS))
    bind("down j", lambda _: control.pan(0, _PAN_ROWS))
    bind("n space pagedown", lambda _: control.step(1))
    bind("p pageup", lambda _: control.step(-1))
    bind("c", lambda app: copy(app, control.source))
    bind("c-l", lambda app: app.renderer.clear())
    return bindings


_WHEEL_STEP = 1.25
_NAMES = {"math": "Formula", "inline-math": "Formula", "mermaid": "Diagram"}


class ViewerControl(UIControl):
    """Shows one of `requests`. The last drawing stays until that of the latest view is ready."""

    def __init__(
        self, requests: Sequence[PictureRequest], index: int, config: Config, base: str | None
    ) -> None:
        self.live = LivePictures(base=base)
        self.question = ConsentQuestion(self.live.pictures.access)
        self.allowed: set[File | str] = set()
        self._requests = requests
        self._config = config
        self._grip: tuple[int, int] | None = None
        self._size = 1, 1
        self._index = index
        self.step(0)

    @property
    def title(self) -> str:
        request = self._requests[self._index]
        parts = [_NAMES.get(request.kind) or image_name(request.source)]
        if self.has_several:
            parts.append(f"{self._index + 1} of {len(self._requests)}")
        if self._camera and self._shown:
            parts.append(f"zoom {(self._shown[0].view or View()).zoom:.3g}×")
            if self._shown[1].cells:
                parts.append("half-block preview")
        return " · ".join(parts)

    @property
    def source(self) -> str:
        return self._requests[self._index].source

    @property
    def has_several(self) -> bool:
        return len(self._requests) > 1

    def step(self, by: int) -> None:
        self._index = (self._index + by) % len(self._requests)
        self._shown: tuple[Job, Drawing] | None = None
        self._camera: Camera | None = None
        self._has_asked = False
        self.live.pictures.keep_images({self.source})
        self.show_all()

    def show_all(self) -> None:
        self._view, self._scroll = View(), (0, 0)

    def zoom(self, factor: float, at: tuple[int, int] | None = None) -> None:
        if self._camera:
            self._view = self._camera.zoom(self._view, factor, at)
        elif not self._shown:
            self._view = zoomed(self._view, factor)

    def pan(self, columns: int, rows: int) -> None:
        if self._camera:
            self._view = self._camera.pan(self._view, columns, rows)
        elif self._shown:  # A text diagram has one size, and scrolls.
            drawing, (width, height) = self._shown[1], self._size
            self._scroll = (
                max(0, min(self._scroll[0] + columns, drawing.columns - width)),
                max(0, min(self._scroll[1] + rows, drawing.rows - height)),
            )

    def is_focusable(self) -> bool:
        return True

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        kind, at = mouse_event.event_type, (mouse_event.position.x, mouse_event.position.y)
        if kind == MouseEventType.SCROLL_UP:
            self.zoom(_WHEEL_STEP, at)
        elif kind == MouseEventType.SCROLL_DOWN:
            self.zoom(1 / _WHEEL_STEP, at)
        elif kind == MouseEventType.MOUSE_DOWN:
            self._grip = at
        elif self._grip and mouse_event.button != MouseButton.NONE:
            self.pan(self._grip[0] - at[0], self._grip[1] - at[1])
            self._grip = None if kind == MouseEventType.MOUSE_UP else at

    def create_content(self, width: int, height: int) -> UIContent:
        self._size = width, height
        capabilities = TerminalLink.of(get_app()).capabilities
        metrics, theme = capabilities.metrics, capabilities.theme(self._config)
        self.live.for_frame(self._config)
        title = self.title
        reason = self._draw(width, height)
        if self.title != title:  # Its bar was measured before this.
            get_app().invalidate()
        lines = self.question.lines() or ([Line((Span(reason, "label"),))] if reason else [])
        rows = [row.spans for row in lay_out(lines, width, metrics)] or self._cells(metrics)
        rows += [()] * (height - len(rows))

        def get_line(index: int) -> StyleAndTextTuples:
            # The mouse reports only cells that hold something.
            spans = rows[index] + blank(width - width_of(rows[index], metrics))
            return fragments_of(spans, theme, metrics)

        return UIContent(get_line, line_count=len(rows), show_cursor=False)

    def _draw(self, width: int, height: int) -> str:
        """Order the current view. Returns why there is nothing to show, if so."""
        pictures, request = self.live.pictures, self._requests[self._index]
        source = self._resolve(request)
        if not isinstance(source, str | File):
            return str(source or "loading…")
        job = Job(request.kind, source, pictures.surface.target(width, height), self._view)
        drawing = pictures.draw(job)
        if isinstance(drawing, PictureError):
            return str(drawing)
        if drawing:
            if all(drawing.size) and pictures.surface.depth < 8:
                return "too few colours for a picture"
            self._shown = job, drawing
            self._camera = Camera(drawing.size, job.target) if all(drawing.size) else None
        return "" if self._shown else "drawing…"

    def _resolve(self, request: PictureRequest) -> str | File | PictureError | None:
        if request.kind != "image":
            return request.source
        if not self._config.images:
            return PictureError("images are off")
        access = self.live.pictures.access
        file = access.resolve(request.source)
        if not isinstance(file, NeedsConsent):
            return file
        if not self._has_asked:
            self._has_asked = True
            waiting = access.awaiting_consent()
            if request.source in self.allowed or self.allowed.issuperset(waiting):
                access.allow(waiting)
                return access.resolve(request.source)
            self.question.open()
        return PictureError(f"{file}, not loaded")

    def _cells(self, metrics: Metrics) -> list[Spans]:
        assert self._shown
        (left, top), (width, height) = self._scroll, self._size
        pictures = self.live.pictures
        rows = pictures.cells(*self._shown)[top : top + height]
        pictures.backend.remove_hidden()
        self.live.upload()
        if self._camera:
            return list(rows)
        rests = (split_at_column(row, left, metrics)[1] for row in rows)
        return [split_at_column(rest, width, metrics)[0] for rest in rests]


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
