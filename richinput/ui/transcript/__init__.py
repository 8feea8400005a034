"""Answers, thinking, tool calls and questions, drawn as they arrive."""

from richinput.ui.transcript.streaming import stream

__all__ = ["stream"]
