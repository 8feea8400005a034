"""Loads slow modules on a thread, after a frame is drawn and before a key would stall on them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from threading import Thread

from prompt_toolkit.application import get_app

from richinput.faults import contained

_FOR_ANY_TEXT = ("assist.planner", "richinput.rendering.chunks", "richinput.ui.pictures.addon")


def warm_up(text: str, caret: int) -> None:
    """An empty draft is about to need Markdown, and one with an opener just typed, math."""
    if (loop := get_app().loop) and (not text or text.endswith(("$", "\\"), 0, caret)):
        loop.call_soon(_start, _math if text else _markdown)


def _markdown() -> None:
    from richinput.syntax.scanner import next_chunk

    next_chunk("a", 0, "")
    for name in _FOR_ANY_TEXT:
        import_module(name)


def _math() -> None:
    from richinput.tex.formula import parse

    parse("x")


@cache
def _start(load: Callable[[], None]) -> None:
    Thread(target=contained("loading a library")(load), name="richinput-warm-up").start()
