"""A question that one key answers, and the rule for when a key counts as that answer."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Future
from math import inf

from richinput.lines.model import Line, Span
from richinput.transcript.context import Status
from richinput.transcript.conversation import Conversation
from richinput.transcript.entries import OUTCOME, FinishedLines, marked_lines

# Seconds without a key before one can answer: since the question appeared, and since any typing.
_AFTER_SHOWING = 0.4
_AFTER_TYPING = 1.0


class Question:
    """`answer` gets the chosen key, or None if the question is cancelled."""

    def __init__(self, conversation: Conversation, text: str, choices: Mapping[str, str]) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a question is a str, not {type(text).__name__}")
        if not isinstance(choices, Mapping):
            raise TypeError("choices must map each key to its meaning, as in {'y': 'yes'}")
        if not choices:
            raise ValueError("a question needs at least one choice")
        for key in choices:
            if not (isinstance(key, str) and len(key) == 1 and key.isprintable()):
                raise ValueError(f"the key of a choice is one printable character, not {key!r}")
        self.choices = dict(choices)
        self.answer: Future[str | None] = Future()
        self.answer.set_running_or_notify_cancel()  # Only `close` may end it.
        self.is_posed = False
        self.shown_at = inf
        self._conversation, self._text = conversation, text

    def pose(self) -> None:
        """Adds the question's text. Its choices stay in the status row until it is closed."""
        self.is_posed = True
        lines = marked_lines(Span("? ", "alert.warning strong"), self._text, "strong")
        self._conversation.add(FinishedLines(lines), joins=bool(self._conversation.last_tool))

    def listens_at(self, typed_at: float) -> float:
        return max(self.shown_at + _AFTER_SHOWING, typed_at + _AFTER_TYPING)

    def status(self, is_listening: bool) -> Status:
        """Gives the choices, which are muted until a key would count."""
        key_role, role = ("alert.warning strong", "") if is_listening else ("label", "label")
        spans = []
        for key, meaning in self.choices.items():
            name = "Space" if key == " " else key
            spans += [Span(" · ", "label"), Span(name, key_role), Span(f" {meaning}", role)]
        mark = Span("› " if is_listening else "  ", key_role)
        return Status(Line(tuple(spans[1:]), (mark,), (Span("  "),)), is_question=True)

    def close(self, key: str | None) -> None:
        if self.is_posed:
            outcome = "Cancelled" if key is None else str(self.choices[key])
            lines = marked_lines(OUTCOME, outcome, "label")
            self._conversation.add(FinishedLines(lines), joins=True)
        self.answer.set_result(key)
