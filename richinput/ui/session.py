"""Our own prompt."""

from __future__ import annotations

from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import AnyFormattedText

from richinput.config.options import Config
from richinput.ui.attach import Attachment

_CALL_KEYWORDS = (
    "default", "accept_default", "pre_run", "set_exception_handler", "handle_sigint",
    "in_thread", "inputhook",
)  # fmt: skip


class MarkdownSession(PromptSession[str]):
    """A PromptSession with the preview attached. Enter submits, and Shift+Enter is a newline."""

    def __init__(
        self, message: AnyFormattedText = "", *, config: Config | None = None, **keywords: Any
    ) -> None:
        keywords.setdefault("prompt_continuation", lambda width, *_: " " * width)
        super().__init__(message, **keywords)
        self._attachment = Attachment(self, config, True, is_ours=True)


def prompt(message: AnyFormattedText = "", **keywords: Any) -> str:
    """Read Markdown with a live preview, and return its source."""
    call = _take_call_keywords(keywords)
    return MarkdownSession(message, **keywords).prompt(**call)


async def prompt_async(message: AnyFormattedText = "", **keywords: Any) -> str:
    call = _take_call_keywords(keywords)
    return await MarkdownSession(message, **keywords).prompt_async(**call)


def _take_call_keywords(keywords: dict[str, Any]) -> dict[str, Any]:
    return {name: keywords.pop(name) for name in _CALL_KEYWORDS if name in keywords}
