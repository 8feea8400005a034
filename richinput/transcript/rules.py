"""Tells a model's raw trace of thought from a summary of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

ThinkingKind = Literal["trace", "summary"]


class Origin(NamedTuple):
    """Where a reply comes from, and how hard the model was asked to think. "" is unknown."""

    api: str = ""
    provider: str = ""
    model: str = ""
    level: str = ""


@dataclass(frozen=True)
class ThinkingRule:
    """Says that thinking is of this `kind` where every selector given matches.

    A selector is a regular expression, searched for without regard to case.
    """

    kind: ThinkingKind
    api: str | None = None
    provider: str | None = None
    model: str | None = None

    def __post_init__(self) -> None:
        if self.kind not in ("trace", "summary"):
            raise ValueError(f'a thinking rule\'s kind is "trace" or "summary", not {self.kind!r}')
        for name, pattern in self._selectors().items():
            try:
                re.compile(pattern, re.IGNORECASE).search("")
            except (re.error, TypeError) as error:
                message = f"a thinking rule's {name} is not a regular expression: {pattern!r}"
                raise ValueError(f"{message} ({error})") from None

    def _selectors(self) -> dict[str, str]:
        named = {"api": self.api, "provider": self.provider, "model": self.model}
        return {name: pattern for name, pattern in named.items() if pattern is not None}

    def _matches(self, origin: Origin) -> bool:
        return all(
            re.search(pattern, getattr(origin, name), re.IGNORECASE)
            for name, pattern in self._selectors().items()
        )

    def _rank(self) -> tuple[int, bool, bool]:
        return len(self._selectors()), self.model is not None, self.provider is not None


@cache
def _built_in_rules() -> tuple[ThinkingRule, ...]:
    """A reply with no thinking loads none of these modules."""
    from richinput.transcript.events import (
        anthropic,
        google_genai,
        google_interactions,
        langchain,
        openai_responses,
        pydantic_ai,
    )

    return (
        ThinkingRule("trace"),
        ThinkingRule("summary", api=openai_responses.API),
        ThinkingRule("summary", api=f"{google_genai.API}|{google_interactions.API}"),
        ThinkingRule("summary", api=anthropic.API, provider="^anthropic$"),
        ThinkingRule(
            "summary", api=f"{pydantic_ai.API}|{langchain.API}", provider="^(anthropic|google)"
        ),
    )


def thinking_kind(origin: Origin, rules: Iterable[ThinkingRule] = ()) -> ThinkingKind:
    """More selectors win, then model over provider over api, then the later rule."""
    # Few events name their provider, and others serve their own models through Anthropic's API.
    if not origin.provider and origin.model.lower().startswith("claude"):
        origin = origin._replace(provider="anthropic")
    matching = [rule for rule in (*_built_in_rules(), *rules) if rule._matches(origin)]
    return max(reversed(matching), key=ThinkingRule._rank).kind
