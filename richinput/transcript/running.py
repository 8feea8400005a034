"""Keeps track of the replies, tool calls and questions that have not ended."""

from __future__ import annotations

from asyncio import CancelledError
from collections.abc import Callable
from functools import partial
from math import inf

from richinput.config.options import is_accessible
from richinput.lines.model import Line, Row, Span
from richinput.transcript.conversation import Conversation, Page
from richinput.transcript.entries import FinishedLines, status_row
from richinput.transcript.flow import DrawContext
from richinput.transcript.question_marks import disarmed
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
        self.has_draft: Callable[[], bool] = lambda: False
        self.interrupts_at_once: Callable[[], bool] = lambda: True
        self.typed_ahead = ""  # The draft, while no prompt is running to show it.
        self.given_back = ""  # Typed at a question that was then withdrawn. The draft must get it.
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
    def pages(self) -> list[Page]:
        """What the pager has. An open question comes last, which is where the pager opens."""
        pages = [
            page
            for page in [*self._conversation.pages]
            if not isinstance(page, list) or any(part.has_text for part in page)
        ]
        if question := self.question:
            return [*(page for page in pages if page is not question.call), question]
        return pages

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

    def ask(self, question: Question, call: ToolRun | None) -> None:
        question.listen(
            partial(self._answer, question), lambda: self.has_draft(), self._conversation.clock
        )
        self._cut_replies()
        if call:
            question.belong_to(call)
            if is_accessible(self._conversation.config):
                call.cut()
            call.begin_question()
        self._questions.append(question)

    def withdraw(self, question: Question, outcome: str | None = "Cancelled") -> None:
        """Ends a question that the user has not answered, if it is still open."""
        if question in self._questions:
            self.given_back += question.withdraw()
            self._close(question, outcome, None)
            question.answer.set_result(None)

    def cancel_questions(self) -> None:
        """Ends them with no label, since what they were asked for is about to get one."""
        for question in [*self._questions]:
            self.withdraw(question, None)

    @property
    def is_busy(self) -> bool:
        return bool(self._questions or self.notice_seconds or self.work)

    def status_rows(self, context: DrawContext) -> list[Row]:
        """Gives what stands under the entries: the question, or else a row on what is going on."""
        if question := self.question:
            draft = status_row(f"> {self.typed_ahead[-context.width // 2 :]}", context)
            draft = draft if self.typed_ahead else []
            waiting = len(self._questions) - 1
            note = f" · {waiting} more to answer" if waiting else ""
            return question.rows(context._replace(rows=context.rows - len(draft)), note) + draft
        # A summary's headline is the model's own text.
        return [disarmed(row, context.metrics) for row in status_row(self._status(), context)]

    def announce(self) -> None:
        """Prints what is new in the question or the notice, where no row can be live."""
        conversation = self._conversation
        if self.notice_seconds:
            conversation.add_printed(FinishedLines(iter([Line((Span(self._notice, "label"),))])))
            self._notice = ""
        if not (question := self.question):
            return
        is_new, call = not question.is_announced, question.call
        if lines := question.news():
            is_under_call = call is not None and conversation.last_tool is call
            heading = call.heading if call and is_new and not is_under_call else []
            self.cut()
            conversation.add(
                FinishedLines(iter(heading + lines)), joins=is_under_call or not is_new
            )
            conversation.last_tool = call

    def _status(self) -> str:
        if self.notice_seconds or not (running := self.work):
            return self._notice
        names = dict.fromkeys(each.name for each in running if isinstance(each, ToolRun))
        first = running[0]
        if isinstance(first, Turn) and not names:
            text = first.status(self._conversation.clock())
        else:
            text = f"Running {', '.join(names)}…"
        keys = self._interrupt_key if self.interrupts_at_once() else f"{self._interrupt_key} twice"
        return f"{text} · {keys} to interrupt" if self._interrupt_key else text

    def _answer(self, question: Question, answer: str | None) -> None:
        with self._conversation.lock:
            if question in self._questions:
                is_refusal = answer in (None, "n") if question.choices else None
                self._close(question, question.outcome(answer), is_refusal)
                question.answer.set_result(answer)

    def _close(self, question: Question, outcome: str | None, is_refusal: bool | None) -> None:
        self._questions.remove(question)
        self._cut_replies()
        record = question.record(outcome)
        if (call := question.call) and not call.ended:
            call.end_question(record, is_refusal)
        else:
            heading = call.heading if call and not question.is_announced else []
            entry = FinishedLines(iter(heading + record))
            self._conversation.add(entry, joins=question.is_announced)

    def _cut_replies(self) -> None:
        for work in self.work:
            if isinstance(work, Turn):
                work.cut()
