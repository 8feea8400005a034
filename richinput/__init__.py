"""A live Markdown and math preview for any prompt_toolkit input."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from richinput.config.options import Config
    from richinput.rendered import render
    from richinput.tex.guideline import MATH_GUIDELINE
    from richinput.transcript.rules import ThinkingRule
    from richinput.ui.area import MarkdownArea
    from richinput.ui.attach import attach
    from richinput.ui.processor import MarkdownProcessor
    from richinput.ui.session import MarkdownSession, prompt, prompt_async
    from richinput.ui.settings.menu import edit_settings, edit_settings_async
    from richinput.ui.transcript import Transcript, stream

__all__ = [
    "MATH_GUIDELINE",
    "Config",
    "MarkdownArea",
    "MarkdownProcessor",
    "MarkdownSession",
    "ThinkingRule",
    "Transcript",
    "attach",
    "edit_settings",
    "edit_settings_async",
    "prompt",
    "prompt_async",
    "render",
    "stream",
]

# Each name's module is imported when the name is first used.
_HOMES = {
    "MATH_GUIDELINE": "tex.guideline",
    "Config": "config.options",
    "MarkdownArea": "ui.area",
    "MarkdownProcessor": "ui.processor",
    "MarkdownSession": "ui.session",
    "ThinkingRule": "transcript.rules",
    "Transcript": "ui.transcript",
    "attach": "ui.attach",
    "edit_settings": "ui.settings.menu",
    "edit_settings_async": "ui.settings.menu",
    "prompt": "ui.session",
    "prompt_async": "ui.session",
    "render": "rendered",
    "stream": "ui.transcript",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
