"""The Claude Agent SDK. Its messages have no field for their kind, only a class."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events import anthropic
from richinput.transcript.events.signals import (
    Signal,
    field,
    in_words,
    items,
    joined,
    message_end,
    text,
)


def recognises(event: object) -> bool:
    return _kind(event) != ""


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", anthropic.API)
    if field(event, "parent_tool_use_id"):  # A subagent speaks to its parent, not to the user.
        return
    kind = _kind(event)
    if kind == "StreamEvent":
        raw = field(event, "event")
        yield Signal("streamed", text(field(raw, "message"), "id"))
        yield from anthropic.read(raw)
    elif kind == "AssistantMessage":
        yield from _message(event)
    elif field(event, "is_error"):
        reason = "\n".join(map(str, items(event, "errors"))) or text(event, "result")
        yield Signal("error", reason or in_words(text(event, "subtype").removeprefix("error_")))
    else:
        yield from message_end(text(event, "stop_reason"))


def _kind(event: object) -> str:
    name = type(event).__name__
    marks = {"StreamEvent": "event", "AssistantMessage": "model", "ResultMessage": "num_turns"}
    return name if name in marks and hasattr(event, marks[name]) else ""


def _message(message: object) -> Iterator[Signal]:
    """The run's result says how it ended, so a message's own stop reason is left out."""
    blocks = items(message, "content")
    if error := text(message, "error"):
        yield Signal("error", joined(blocks) or in_words(error))
        return
    yield Signal("whole", text(message, "message_id"))
    yield Signal("model", text(message, "model"))
    for block in blocks:
        if field(block, "thinking") is not None:
            yield Signal("thinking-part")
            yield Signal("thinking", text(block, "thinking"))
        elif field(block, "name"):
            yield Signal("tool")
        else:
            yield Signal("text", text(block, "text"))
    yield Signal("message-end")
