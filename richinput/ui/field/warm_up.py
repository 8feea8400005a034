"""Loads the slow libraries on a thread, shortly before a key would stall on them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from threading import Thread

from richinput.faults import contained


def _markdown() -> None:
    import richinput.syntax.scanner
    from richinput.rendering.chunks import chunk_items  # noqa: F401

    richinput.syntax.scanner.next_chunk("a", 0, "")


def _math() -> None:
    from richinput.tex.formula import parse

    parse("x")


@cache
def _start(load: Callable[[], None]) -> None:
    def run() -> None:
        with contained("loading a library"):
            load()

    Thread(target=run, name="richinput-warm-up").start()


def warm_up(text: str, caret: int) -> None:
    """An empty draft is about to need Markdown, and one with an opener just typed, math."""
    if not text:
        _start(_markdown)
    elif text.endswith(("$", "\\"), 0, caret):
        _start(_math)
