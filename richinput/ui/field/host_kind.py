"""The kinds of input that a field can live in."""

from __future__ import annotations

from enum import Flag, auto


class HostKind(Flag):
    """A field has one of the first five. Ask about a group with `in`."""

    OWN_PROMPT = auto()  # A MarkdownSession.
    OWN_AREA = auto()  # A MarkdownArea.
    ATTACHED_PROMPT = auto()  # A PromptSession that was passed to `attach`.
    ATTACHED_AREA = auto()  # A TextArea that was passed to `attach`.
    PROCESSOR = auto()  # A control that was given a MarkdownProcessor.

    OWN = OWN_PROMPT | OWN_AREA
    PROMPT = OWN_PROMPT | ATTACHED_PROMPT
