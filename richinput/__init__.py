"""A live Markdown and math preview for any prompt_toolkit input."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from richinput.installation import check_assist as _check_assist
from richinput.installation import version as _version

# Each name's module is imported when the name is first used.
_HOMES = {
    "MATH_GUIDELINE": "tex",
    "Attachment": "ui.attach",
    "Chat": "ui.chat.chat",
    "Config": "config.options",
    "Markdown": "rendered",
    "MarkdownArea": "ui.area",
    "MarkdownProcessor": "ui.processor",
    "MarkdownSession": "ui.session",
    "Message": "ui.chat.messages",
    "Rendered": "rendered",
    "Reply": "transcript.activities",
    "ThinkingRule": "transcript.rules",
    "ToolCall": "transcript.activities",
    "Transcript": "ui.transcript.transcript",
    "attach": "ui.attach",
    "edit_settings": "ui.settings.menu",
    "edit_settings_async": "ui.settings.menu",
    "prompt": "ui.session",
    "prompt_async": "ui.session",
    "render": "rendered",
    "stream": "transcript.streaming",
    "stream_async": "transcript.streaming",
}
# IPython looks for these in the package that `%load_ext` names.
_IPYTHON_HOOKS = ("load_ipython_extension", "unload_ipython_extension")


if TYPE_CHECKING:
    from richinput.config.options import Config as Config
    from richinput.rendered import Markdown as Markdown
    from richinput.rendered import Rendered as Rendered
    from richinput.rendered import render as render
    from richinput.tex import MATH_GUIDELINE as MATH_GUIDELINE
    from richinput.transcript.activities import Reply as Reply
    from richinput.transcript.activities import ToolCall as ToolCall
    from richinput.transcript.rules import ThinkingRule as ThinkingRule
    from richinput.transcript.streaming import stream as stream
    from richinput.transcript.streaming import stream_async as stream_async
    from richinput.ui.area import MarkdownArea as MarkdownArea
    from richinput.ui.attach import Attachment as Attachment
    from richinput.ui.attach import attach as attach
    from richinput.ui.chat.chat import Chat as Chat
    from richinput.ui.chat.messages import Message as Message
    from richinput.ui.processor import MarkdownProcessor as MarkdownProcessor
    from richinput.ui.session import MarkdownSession as MarkdownSession
    from richinput.ui.session import prompt as prompt
    from richinput.ui.session import prompt_async as prompt_async
    from richinput.ui.settings.menu import edit_settings as edit_settings
    from richinput.ui.settings.menu import edit_settings_async as edit_settings_async
    from richinput.ui.transcript.transcript import Transcript as Transcript

    __version__: str
else:  # A type checker that saw `__getattr__` would accept any name.
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name == "__version__":
            return _version()
        if name in _IPYTHON_HOOKS:
            return getattr(import_module(f"{__name__}.integrations.ipython"), name)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, "__version__"})


_check_assist()
