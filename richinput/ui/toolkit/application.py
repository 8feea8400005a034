"""The private parts of an Application: its session, its redrawing, and lending its terminal."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import prompt_toolkit
from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input import Input, ansi_escape_sequences, typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.layout import processors
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.output import Output

from richinput.terminal.splitter import PASTE_START


def what_is_missing(app: Application[Any], buffer: Buffer) -> str:
    """Names the parts that this release of prompt_toolkit lacks, or gives "" if it has them all."""
    parser = Vt100Parser(lambda key: None)
    parser.feed(PASTE_START)  # It has a paste buffer only from then on.
    needed: list[tuple[object, str]] = [
        (app, "_on_resize _redraw _request_absolute_cursor_position context render_counter"),
        (app, "_running_in_terminal _running_in_terminal_f"),
        (app.key_processor, "_bindings arg key_buffer input_queue"),
        (app.key_processor, "before_key_press after_key_press"),
        (app.renderer, "last_rendered_screen rows_above_layout waiting_for_cpr"),
        (app.vi_state, "operator_arg operator_func temporary_navigation_mode"),
        (app.emacs_state, "current_recording"),
        (buffer, "_document_cache _open_file_in_editor _redo_stack"),
        (get_app_session(), "_input _output"),
        (parser, "_in_bracketed_paste _paste_buffer"),
        (Screen(), "data_buffer"),
        (processors, "_MergedProcessor"),
        (ansi_escape_sequences, "REVERSE_ANSI_SEQUENCES"),
        (typeahead, "store_typeahead"),
    ]
    missing = [
        name
        for owner, names in needed
        for name in names.split()
        # A property is not read, since that may raise.
        if name not in vars(owner) and not hasattr(type(owner), name)
    ]
    if not missing:
        return ""
    version = prompt_toolkit.__version__
    return f"richinput needs {', '.join(missing)}, which prompt_toolkit {version} lacks"


def existing_input(session: AppSession | PromptSession[Any]) -> Input | None:
    """The input that a prompt was given, or that an app session has. `input` would make one."""
    return getattr(session, "_input", None)


def existing_output(session: AppSession | PromptSession[Any]) -> Output | None:
    """The same for its output."""
    return getattr(session, "_output", None)


def is_lent(app: Application[Any]) -> bool:
    """Whether the application has stepped aside, as it does for `run_in_terminal`."""
    return app._running_in_terminal


@contextmanager
def lent(app: Application[Any]) -> Iterator[None]:
    """Does what `in_terminal` does, for code on the application's loop that cannot await.

    The caller first has to read any cursor report that is on its way, or it would be echoed.
    """
    assert app.loop is not None
    app._running_in_terminal_f = returned = app.loop.create_future()
    app.renderer.erase()
    app._running_in_terminal = True
    try:
        with app.input.detach(), app.input.cooked_mode():
            yield
    finally:
        app._running_in_terminal = False
        returned.set_result(None)
        if app.is_running:
            app.renderer.reset()
            app._request_absolute_cursor_position()
            app.invalidate()


def holds_terminal(app: Application[Any]) -> bool:
    """Says whether `app` is running, and has not lent the terminal out with `in_terminal`."""
    return app.is_running and not app.is_done and not is_lent(app)


def call_from_signal(app: Application[Any], action: Callable[[], object]) -> None:
    """Has a running `app` call `action` between two frames."""
    if app.loop and app.context is not None:
        app.loop.call_soon_threadsafe(action, context=app.context.copy())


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
