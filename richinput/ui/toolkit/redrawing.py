"""Reaches the private steps by which an application erases and redraws itself."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from prompt_toolkit.application import Application


@contextmanager
def intercepted(
    app: Application[Any],
    *,
    on_resize: Callable[[], None],
    may_redraw: Callable[[], bool],
    before_erase: Callable[[], None],
    keeps_autowrap: Callable[[], bool],
) -> Iterator[None]:
    """Replaces the application's response to a resize, and lets it draw only if `may_redraw`.

    Its last frame is always drawn. `before_erase` runs whenever the renderer erases the prompt.
    The renderer turns the terminal's wrapping off for each frame, unless `keeps_autowrap`.
    """
    redraw, erase, disable_autowrap = app._redraw, app.renderer.erase, app.output.disable_autowrap

    def redraw_if_allowed(render_as_done: bool = False) -> None:
        if render_as_done or may_redraw():
            redraw(render_as_done)

    def erase_after_hook(leave_alternate_screen: bool = True) -> None:
        before_erase()
        erase(leave_alternate_screen)

    def disable_unless_kept() -> None:
        if not keeps_autowrap():
            disable_autowrap()

    with ExitStack() as stack:
        stack.enter_context(_shadowed(app.output, "disable_autowrap", disable_unless_kept))
        stack.enter_context(_shadowed(app, "_on_resize", on_resize))
        stack.enter_context(_shadowed(app, "_redraw", redraw_if_allowed))
        stack.enter_context(_shadowed(app.renderer, "erase", erase_after_hook))
        _renew_resize_handler(app)
        yield
    _renew_resize_handler(app)


def is_intercepted(app: Application[Any]) -> bool:
    """Says whether `app` is inside `intercepted`, whose caller then deals with its resizes."""
    return "_on_resize" in vars(app)


def redraw_now(app: Application[Any]) -> None:
    """Draws a frame without waiting for the event loop. Call it on that loop."""
    app._redraw()


@contextmanager
def _shadowed(owner: object, name: str, stand_in: object) -> Iterator[None]:
    """Sets an attribute for a while. One that someone else has set since is left alone."""
    own = vars(owner)
    before, own[name] = own.get(name), stand_in
    try:
        yield
    finally:
        if own.get(name) is stand_in:
            del own[name]
            own.update({name: before} if before else {})


def _renew_resize_handler(app: Application[Any]) -> None:
    """A running application gave the loop its handler when it started."""
    if app.is_running and app.loop and hasattr(signal, "SIGWINCH"):
        handlers = getattr(app.loop, "_signal_handlers", {})
        if signal.SIGWINCH in handlers:
            with suppress(RuntimeError):  # This is not the main thread.
                app.loop.add_signal_handler(signal.SIGWINCH, app._on_resize)
