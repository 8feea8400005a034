"""Amazon Bedrock's Converse and ConverseStream. An event is a dict whose one key is its kind."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    failure,
    field,
    items,
    joined,
    message_end,
    text,
)

API = "bedrock-converse"
_KINDS = ("messageStart", "contentBlockStart", "contentBlockDelta", "contentBlockStop")


def recognises(event: object) -> bool:
    if not isinstance(event, dict):
        return False
    return bool(field(event, *_KINDS, "messageStop", "stopReason") or _exception(event))


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    if exception := _exception(event):
        yield failure(exception)
    if field(event, "contentBlockStop"):
        yield Signal("thinking-end")
    yield from _block(field(field(event, "contentBlockStart"), "start"))
    yield from _block(field(field(event, "contentBlockDelta"), "delta"))
    for block in items(field(field(event, "output"), "message"), "content"):
        yield from _block(block)
    if reason := text(field(event, "messageStop") or event, "stopReason"):
        yield from message_end(reason)


def _exception(event: object) -> object:
    names = event if isinstance(event, dict) else ()
    return field(event, *(name for name in names if str(name).endswith("Exception")))


def _block(block: object) -> Iterator[Signal]:
    if reasoning := field(block, "reasoningContent"):
        yield Signal("thinking", text(field(reasoning, "reasoningText") or reasoning, "text"))
    elif cited := field(block, "citationsContent"):
        yield Signal("text", joined(items(cited, "content")))
    elif text(field(block, "toolUse"), "name"):
        yield Signal("tool")
    elif answer := text(block, "text"):
        yield Signal("text", answer)
