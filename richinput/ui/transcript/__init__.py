"""Answers and thinking, drawn as they arrive."""

from richinput.transcript.rules import ThinkingRule
from richinput.ui.transcript.streaming import stream
from richinput.ui.transcript.transcript import Transcript

__all__ = ["ThinkingRule", "Transcript", "stream"]
