"""Answers and thinking, drawn as they arrive."""

from richinput.ui.transcript.streaming import stream
from richinput.ui.transcript.transcript import Transcript

__all__ = ["Transcript", "stream"]
