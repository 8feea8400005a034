"""Google's Interactions API."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    failure,
    fenced,
    field,
    items,
    joined,
    message_end,
    text,
)

API = "google-interactions"
_FAULTS = ("incomplete", "cancelled", "budget_exceeded")


def recognises(event: object) -> bool:
    if kind := text(event, "event_type"):
        return kind.startswith(("interaction.", "step.", "content."))
    return bool(text(event, "status") and field(event, "steps", "errors"))


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    kind = text(event, "event_type")
    if kind == "interaction.created":
        yield Signal("model", text(field(event, "interaction"), "model"))
    elif kind.startswith("interaction.complete"):  # Its steps have all been streamed.
        yield from _end(field(event, "interaction"))
    elif kind.endswith(".start"):
        yield from _step(field(event, "step", "content"))
    elif kind.endswith(".delta"):
        yield from _content(field(event, "delta"))
    elif kind.endswith(".stop"):
        yield Signal("thinking-end")
    elif not kind:
        yield Signal("model", text(event, "model"))
        for step in items(event, "steps"):
            yield from _step(step)
        yield from _end(event)


def _step(step: object) -> Iterator[Signal]:
    kind = text(step, "type")
    if kind == "thought":
        for summary in items(step, "summary") or [None]:
            yield Signal("thinking-part")
            yield Signal("thinking", text(summary, "text"))
    elif kind == "model_output":
        yield Signal("text", joined(items(step, "content")))
        if field(step, "error"):
            yield failure(step)
    else:
        if kind.endswith("_call"):
            yield Signal("tool")
        yield from _content(step)


def _content(content: object) -> Iterator[Signal]:
    kind = text(content, "type")
    if kind == "text":
        yield Signal("text", text(content, "text"))
    elif kind == "thought_summary":
        yield Signal("thinking", text(field(content, "content"), "text"))
    elif kind == "code_execution_call":
        arguments = field(content, "arguments")
        yield from fenced(text(arguments, "code"), text(arguments, "language").lower())
    elif kind == "code_execution_result":
        yield from fenced(text(content, "result") or joined(items(content, "result")))


def _end(interaction: object) -> Iterator[Signal]:
    status = text(interaction, "status")
    if status == "failed":
        yield failure(next(iter(items(interaction, "errors")), None))
    else:
        yield from message_end(status if status in _FAULTS else "")
