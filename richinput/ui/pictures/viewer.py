"""The full-screen viewer: zoom and pan over a picture, a diagram or a formula."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, merge_key_bindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window

from richinput.config import Config
from richinput.media.jobs import File
from richinput.rendering.pictures import PictureRequest
from richinput.text.controls import visible
from richinput.ui.paint.hints import BAR_STYLE, hints
from richinput.ui.pictures.viewer_control import ViewerControl
from richinput.ui.tty.clipboard import copy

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
        more = [("n p", "next, previous")] * control.has_several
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
    app.ttimeoutlen = 0.05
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
