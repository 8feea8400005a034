"""What an event can say, and the ways to read its fields that all readers share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Literal, NamedTuple

_NORMAL_ENDS = (
    *("", "stop", "finish_reason_unspecified", "continuation", "load", "unload"),
    *("end_turn", "stop_sequence", "tool_use", "pause_turn", "compaction"),
)
_LABELS = {
    "Cut off: the length limit was reached": (
        *("length", "model_length", "max_tokens", "max_output_tokens"),
        *("model_context_window_exceeded", "context_exceeded"),
    ),
    "Stopped by the provider's content filter": (
        *("content_filter", "safety", "blocklist", "prohibited_content", "spii", "recitation"),
        *("image_safety", "image_prohibited_content", "image_recitation", "model_armor"),
        *("content_filtered", "guardrail_intervened"),
    ),
    "Refused by the model": ("refusal",),
}


class Signal(NamedTuple):
    """One thing that an event says.

    "thinking-part" starts thinking, or a new paragraph of it. After "message-end", text is a new
    message. "unfinished" carries the label for a message that did not end normally. "api",
    "provider", "model" and "level" carry a name. "streamed" carries the id of a message that
    comes in pieces, and "whole" that of one which may repeat those pieces.
    """

    kind: Literal[
        "text", "message-end", "thinking", "thinking-part", "thinking-end", "tool",
        "unfinished", "error", "api", "provider", "model", "level", "streamed", "whole",
    ]  # fmt: skip
    text: str = ""


def message_end(reason: str = "") -> Iterator[Signal]:
    """Ends a message, with a label unless `reason` is known to be normal."""
    if reason.lower() not in _NORMAL_ENDS:
        yield unfinished(reason.lower())
    yield Signal("message-end")


def lenient_end(reason: str) -> Iterator[Signal]:
    """`message_end` where any server may supply the word, so only known faults get a label."""
    word = reason.lower()
    is_fault = word == "error" or any(word in reasons for reasons in _LABELS.values())
    return message_end(word if is_fault else "")


def unfinished(reason: str) -> Signal:
    known = (label for label, reasons in _LABELS.items() if reason in reasons)
    return Signal("unfinished", next(known, f"Stopped early: {in_words(reason)}"))


def failure(holder: object) -> Signal:
    message = text(field(holder, "error"), "message") or text(holder, "message", "error")
    return Signal("error", message or "the provider reported a failure")


def fenced(code: str, language: str = "") -> Iterator[Signal]:
    """Gives code that the provider ran, or its output, as a message that is one fence."""
    if code := code.strip("\n"):
        marker = max(["``", *re.findall("`+", code)], key=len) + "`"
        yield Signal("message-end")
        yield Signal("text", f"{marker}{language}\n{code}\n{marker}")
        yield Signal("message-end")


def in_words(reason: str) -> str:
    return reason.lower().replace("_", " ")


def first_alternative(event: object, name: str) -> object:
    """A request for several answers streams them interleaved; only number 0 is shown."""
    return next((item for item in items(event, name) if not field(item, "index")), None)


def field(holder: object, *names: str) -> object:
    """Gives the first of the named fields that has something in it, or else the last."""
    value = None
    for name in names:
        value = holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
        if value:
            break
    return value


def text(holder: object, *names: str) -> str:
    """Gives the first of the named fields that is a string with something in it."""
    for name in names:
        if isinstance(value := field(holder, name), str) and value:
            return str(value.value) if isinstance(value, Enum) else value
    return ""


def joined(parts: Iterable[object], *names: str) -> str:
    return "".join(text(part, *names or ["text"]) for part in parts)


def items(holder: object, name: str) -> Sequence[object]:
    value = field(holder, name)
    return value if isinstance(value, list | tuple) else ()
