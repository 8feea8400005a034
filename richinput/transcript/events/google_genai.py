"""Google's `GenerateContentResponse`, in the SDK's spelling or that of its JSON."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    fenced,
    field,
    first_alternative,
    in_words,
    items,
    message_end,
    text,
)

API = "google-genai"


def recognises(event: object) -> bool:
    return bool(items(event, "candidates") or field(event, "prompt_feedback", "promptFeedback"))


def read(response: object) -> Iterator[Signal]:
    yield Signal("api", API)
    yield Signal("model", text(response, "model_version", "modelVersion"))
    candidate = first_alternative(response, "candidates")
    for part in items(field(candidate, "content"), "parts"):
        yield from _part(part)
    feedback = field(response, "prompt_feedback", "promptFeedback")
    if reason := text(feedback, "block_reason", "blockReason"):
        yield Signal("unfinished", f"The provider blocked the request: {in_words(reason)}")
        yield Signal("message-end")
    elif reason := text(candidate, "finish_reason", "finishReason"):
        yield from message_end(reason)


def _part(part: object) -> Iterator[Signal]:
    if words := text(part, "text"):
        yield Signal("thinking" if field(part, "thought") else "text", words)
    elif code := field(part, "executable_code", "executableCode"):
        language = text(code, "language").lower().removeprefix("language_unspecified")
        yield from fenced(text(code, "code"), language)
    elif result := field(part, "code_execution_result", "codeExecutionResult"):
        yield from fenced(text(result, "output"))
    elif field(part, "function_call", "functionCall", "tool_call", "toolCall"):
        yield Signal("tool")
    elif field(part, "inline_data", "inlineData", "file_data", "fileData"):
        yield Signal("message-end")
