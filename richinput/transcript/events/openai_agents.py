"""The OpenAI Agents SDK, which passes on the events of Responses whatever the model."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events import openai_responses
from richinput.transcript.events.signals import (
    Signal,
    failure,
    field,
    items,
    text,
)

_KINDS = ("raw_response_event", "run_item_stream_event", "agent_updated_stream_event")


def recognises(event: object) -> bool:
    return text(event, "type") in _KINDS or bool(items(event, "raw_responses"))


def read(event: object) -> Iterator[Signal]:
    """A run's items only repeat its raw events, so they say nothing."""
    yield Signal("api", openai_responses.API)
    raw = field(event, "data")
    if text(raw, "type") == "error":
        yield failure(raw)
    elif openai_responses.recognises(raw):
        yield from openai_responses.read(raw)
    for response in items(event, "raw_responses"):
        yield from openai_responses.read_output(response)
