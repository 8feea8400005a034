"""A question that one key answers, and the rule for when a key counts as that answer."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Future
from math import inf

from richinput.lines.model import Line, Span
from richinput.transcript.context import Status
from richinput.transcript.conversation import Conversation
from richinput.transcript.entries import OUTCOME, FinishedLines, marked_lines
from richinput.transcript.tools import ToolRun

# Seconds without a key before one can answer: since the question appeared, and since any typing.
_AFTER_SHOWING = 0.4
_AFTER_TYPING = 1.0


class Question:
    """`answer` gets the chosen key, or None if the question is cancelled.

    `call` is the tool call that it is about. The choices and the answer always stand directly
    under that call and the question, so that neither seems to belong to something else.
    """

    def __init__(
        self,
        conversation: Conversation,
        text: str,
        choices: Mapping[str, str],
        call: ToolRun | None = None,
    ) -> None:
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
        self.shown_at = inf
        self._conversation, self._call = conversation, call
        self._lines = list(marked_lines(Span("? ", "alert.warning strong"), text, "strong"))
        self._entry: FinishedLines | None = None

    @property
    def is_posed(self) -> bool:
        return self._entry is not None

    @property
    def is_overtaken(self) -> bool:
        """Whether another entry has been added since it was posed."""
        return self.is_posed and self._entry is not self._conversation.last_entry

    def pose(self) -> None:
        """Adds the question's text. Its choices stay in the status row until it is closed."""
        conversation = self._conversation
        follows_call = self._call is not None and conversation.last_tool is self._call
        self._entry = FinishedLines(iter(self._lines if follows_call else self._with_heading()))
        conversation.add(self._entry, joins=follows_call)
        conversation.last_tool = self._call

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
        line = Line(tuple(spans[1:]), (mark,), (Span("  "),))
        reminder = [Line(()), *self._with_heading()] if self.is_overtaken else []
        return Status(line, is_question=True, reminder=reminder)

    def close(self, key: str | None) -> None:
        if self.is_posed:
            outcome = "Cancelled" if key is None else str(self.choices[key])
            lines = marked_lines(OUTCOME, outcome, "label")
            self._conversation.add(FinishedLines(lines), joins=True)
        self.answer.set_result(key)

    def _with_heading(self) -> list[Line]:
        return [*(self._call.heading() if self._call else ()), *self._lines]
