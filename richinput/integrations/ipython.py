"""The IPython extension: a preview in `%%markdown` cells, and Markdown and math as output."""

from __future__ import annotations

import shutil
from contextlib import ExitStack
from typing import Any

from prompt_toolkit.filters import Condition

from richinput.rendered import render
from richinput.ui.attach import attach

_OUTPUTS = ("Markdown", "Math", "Latex")  # These classes otherwise print only their own names.
_undo = ExitStack()


def load_ipython_extension(shell: Any) -> None:
    """Called by `%load_ext richinput`. It does nothing in a notebook or with `--simple-prompt`."""
    session = getattr(shell, "pt_app", None)
    if session is None:
        return
    is_markdown = Condition(lambda: session.default_buffer.text.startswith("%%markdown\n"))
    _undo.callback(attach(session, enabled=is_markdown).detach)
    formatter = shell.display_formatter.formatters["text/plain"]
    for name in _OUTPUTS:
        formatter.for_type_by_name("IPython.core.display", name, _show)
        _undo.callback(formatter.pop, f"IPython.core.display.{name}", None)


def unload_ipython_extension(shell: Any) -> None:
    _undo.close()


def _show(output: Any, printer: Any, is_cycle: bool) -> None:
    source = str(output.data or "")
    if type(output).__name__ == "Math":
        source = f"$${source.strip('$')}$$"
    # One row follows `Out[1]: `, and IPython starts several on a line of their own.
    printer.text(render(source, shutil.get_terminal_size().columns).ansi)
