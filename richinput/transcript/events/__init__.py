"""Reads events and whole responses, as SDK objects or dicts, changing neither.

Each module reads one API and imports no SDK. Its `recognises` says whether an event has that API's
shape, and its `read` gives the event's signals.
"""

from __future__ import annotations

from collections.abc import Iterator

from richinput.text.patterns import lazy_module
from richinput.transcript.events.signals import Signal

__all__ = ["Signal", "read_event"]

# The first two have fields named `error` that do not mean a failed reply.
_APIS = (
    "pydantic_ai claude_agent errors openai_responses anthropic openai_chat openai_agents "
    "langchain llm google_genai google_interactions bedrock ollama"
)
# A stream of plain text loads none of them.
_READERS = [lazy_module(f"{__name__}.{name}") for name in _APIS.split()]


def read_event(event: object) -> Iterator[Signal]:
    """Gives what `event` says, in order. An event of no known shape gives nothing."""
    for reader in _READERS:
        if reader.recognises(event):
            yield from reader.read(event)
            return
