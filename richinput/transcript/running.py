"""Keeps track of the replies, tool calls and questions that have not ended."""

from __future__ import annotations

from asyncio import CancelledError
from math import inf

from richinput.transcript.context import Status
from richinput.transcript.conversation import Conversation
from richinput.transcript.questions import Question
from richinput.transcript.tools import ToolRun
from richinput.transcript.turn import Turn

Work = Turn | ToolRun
_NOTICE_SECONDS = 3


class Running:
    """Orders what is under way around other entries, and words the status row.

    Callers hold the conversation's lock. `interrupt_key` names the key that cancels, if one does.
    """

    def __init__(self, conversation: Conversation, interrupt_key: str = "") -> None:
        self.typed_at = -inf
        self._conversation, self._interrupt_key = conversation, interrupt_key
        self._work: list[Work] = []
        self._questions: list[Question] = []
        self._last_answer: Turn | None = None
        self._notice, self._notice_ends = "", -inf

    @property
    def work(self) -> list[Work]:
        """The replies and tool calls under way, in the order that they began."""
        return [each for each in self._work if not each.ended]

    @property
    def question(self) -> Question | None:
        """The question on show. Any others wait for it."""
        return self._questions[0] if self._questions else None

    @property
    def is_listening(self) -> bool:
        """Whether a key would now answer the question."""
        question = self.question
        return bool(question and self._conversation.clock() >= question.listens_at(self.typed_at))

    @property
    def last_answer(self) -> Turn | None:
        turns = (each for each in self._work[::-1] if isinstance(each, Turn) and each.has_answer)
        return next(turns, self._last_answer)

    @property
    def notice_seconds(self) -> float | None:
        """How much longer the status row shows a notice, if it shows one."""
        left = self._notice_ends - self._conversation.clock()
        return left if self._notice and left > 0 else None

    def say(self, notice: str) -> None:
        """Puts `notice` in the status row for a few seconds, in place of any earlier one."""
        self._notice, self._notice_ends = notice, self._conversation.clock() + _NOTICE_SECONDS

    def start(self, work: Work) -> None:
        self._last_answer, self._work = self.last_answer, self.work
        if isinstance(work, ToolRun):
            self.end_message()
            work.start()
        self._work.append(work)

    def cancel(self, work: Work) -> None:
        """Ends `work`, and what it began: a reply's tool calls, and any question."""
        running = self.work
        if work in running:
            self.cancel_questions()
            later = running[running.index(work) + 1 :] if isinstance(work, Turn) else []
            for call in later:
                if isinstance(call, ToolRun):
                    call.end(CancelledError())
        work.end(CancelledError())

    def cancel_all(self) -> None:
        self.cancel_questions()
        for work in self.work[::-1]:
            work.end(CancelledError())
        self._conversation.finish_printing()

    def cut(self) -> None:
        """Finishes all that is on screen, so that the next entry is printed straight after it."""
        for work in self.work:
            work.cut()

    def end_message(self) -> None:
        """Ends the message that the latest reply is writing, as a tool call does."""
        for turn in [each for each in self.work if isinstance(each, Turn)][-1:]:
            turn.end_message()

    def call_asking(self, enclosing: list[Work]) -> ToolRun | None:
        """Gives the call that a question is about: the innermost around it, or the only one."""
        if around := [each for each in enclosing if isinstance(each, ToolRun)]:
            return around[-1]
        calls = [each for each in self.work if isinstance(each, ToolRun)]
        return calls[0] if len(calls) == 1 and not enclosing else None

    def ask(self, question: Question) -> None:
        self._questions.append(question)
        self._pose_next()

    def close_question(self, question: Question, key: str | None) -> None:
        if question in self._questions:
            self._questions.remove(question)
            if question.is_overtaken:
                self._pose(question)
            question.close(key)
            self._pose_next()

    def cancel_questions(self) -> None:
        """Ends them with no label, since what they were asked for is about to get one."""
        questions, self._questions = self._questions, []
        for question in questions:
            question.answer.set_result(None)

    def note_all_shown(self) -> float | None:
        """Starts the pause before a question listens, and returns the seconds left of it."""
        if not (question := self.question):
            return None
        now = self._conversation.clock()
        question.shown_at = min(question.shown_at, now)
        left = question.listens_at(self.typed_at) - now
        return left if left > 0 else None

    def status(self) -> Status | None:
        if question := self.question:
            return question.status(self.is_listening)
        if self.notice_seconds:
            return Status.saying(self._notice)
        if not (running := self.work):
            return None
        names = dict.fromkeys(each.name for each in running if isinstance(each, ToolRun))
        first = running[0]
        if isinstance(first, Turn) and not names:
            text = first.status(self._conversation.clock())
        else:
            text = f"Running {', '.join(names)}…"
        hint = f" · {self._interrupt_key} to interrupt" if self._interrupt_key else ""
        return Status.saying(text + hint)

    def _pose_next(self) -> None:
        if (question := self.question) and not question.is_posed:
            self._pose(question)

    def _pose(self, question: Question) -> None:
        self.cut()
        question.pose()
