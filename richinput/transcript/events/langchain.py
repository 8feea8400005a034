"""LangChain's AI messages and their chunks, bare or as its and LangGraph's streams wrap them."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    field,
    items,
    lenient_end,
    text,
    unfinished,
)

API = "langchain"
_MESSAGES = ("ai", "AIMessageChunk")
_BLOCK_EVENTS = ("message-start", "content-block-start", "content-block-delta", "message-finish")


def recognises(event: object) -> bool:
    return text(_unwrapped(event), "type") in _MESSAGES or text(event, "event") in _BLOCK_EVENTS


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    if text(event, "event") in _BLOCK_EVENTS:  # Version 3 of `stream_events`.
        yield from _block(field(event, "content", "delta"))
        if text(event, "event") == "message-finish":
            yield from lenient_end(text(event, "normalized_finish_reason", "finish_reason"))
    else:
        yield from _message(_unwrapped(event))


def _unwrapped(event: object) -> object:
    if text(event, "event") == "on_chat_model_stream":
        return field(field(event, "data"), "chunk")
    # LangGraph pairs a message with its metadata, and may put the mode or a namespace first.
    inner = field(event, "data") if text(event, "type") == "messages" else event
    while isinstance(inner, tuple) and inner:
        inner = inner[-1] if isinstance(inner[-1], tuple) else inner[0]
    return inner


def _message(message: object) -> Iterator[Signal]:
    about = field(message, "response_metadata")
    yield Signal("provider", text(about, "model_provider"))
    yield Signal("model", text(about, "model_name", "model"))
    # An object gives each provider's content in standard blocks. A dict has only the content.
    blocks = items(message, "content_blocks") or items(message, "content")
    if not any(text(block, "type") == "reasoning" for block in blocks):
        yield Signal("thinking", text(field(message, "additional_kwargs"), "reasoning_content"))
    if not blocks:
        yield Signal("text", text(message, "content"))
    for block in blocks:
        yield from _block(block)
    reason = text(field(about, "incomplete_details"), "reason")
    reason = reason or text(about, "finish_reason", "stop_reason", "stopReason", "done_reason")
    if reason or text(message, "type") == "ai" or text(message, "chunk_position") == "last":
        yield from lenient_end(reason)


def _block(block: object) -> Iterator[Signal]:
    block = field(block, "value") if text(block, "type") == "non_standard" else block
    kind = text(block, "type").removesuffix("-delta")
    if isinstance(block, str):
        yield Signal("text", block)
    elif kind == "text":
        yield Signal("text", text(block, "text"))
    elif kind == "refusal":
        yield Signal("text", text(block, "refusal"))
        yield unfinished("refusal")
    elif kind in ("reasoning", "thinking"):
        if field(block, kind) == "" and field(block, "index") is not None:
            yield Signal("thinking-part")
        yield Signal("thinking", text(block, kind))
    elif "tool_call" in kind:
        yield Signal("tool")
