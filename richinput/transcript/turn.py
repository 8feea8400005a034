"""One reply: sorts what arrives into stretches of thinking and of answer."""

from __future__ import annotations

import re
from codecs import getincrementaldecoder
from typing import NamedTuple

from richinput.text.controls import CodeUnits
from richinput.transcript.conversation import Conversation
from richinput.transcript.entries import FinishedLines, label_lines, reason_for
from richinput.transcript.events import Signal, read_event
from richinput.transcript.flow import Flow
from richinput.transcript.rules import Origin, thinking_kind
from richinput.transcript.think_tags import Sorted, ThinkTags
from richinput.transcript.thinking import Thinking

_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")


class _MessageStart(NamedTuple):
    """How the reply stood when its current message began."""

    pieces: int
    has_answer: bool
    time: float


class Turn:
    """Adds one reply's entries to a conversation, and ignores whatever comes after `end`.

    What `origin` leaves unknown is learnt from the events. A reply that is not `timed` was
    finished earlier, so its thinking shows no time.
    """

    def __init__(self, conversation: Conversation, origin: Origin, *, timed: bool = True) -> None:
        self.has_begun = self.has_answer = self.ended = self.cancelled = False
        self.thoughts: list[Thinking] = []
        self._conversation, self._origin, self._timed = conversation, origin, timed
        self._pieces: list[str] = []
        self._open: Flow | Thinking | None = None
        self._rest: Flow | None = None  # Goes on with a block that `cut` divided.
        self._first_flow: Flow | None = None  # The one that the current message began in.
        self._blanks = ""  # They are no answer yet, and must not stop the timer.
        self._starts_message = False
        self._unfinished = ""  # The label that the current message will end with.
        self._last_label = ""
        self._tags = ThinkTags()
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._answer_units, self._thinking_units = CodeUnits(), CodeUnits()
        self._message = _MessageStart(0, False, conversation.clock())
        self._streamed: set[str] = set()  # The ids of messages that came in pieces.
        self._was_understood = False
        self._unknown_type: type | None = None

    @property
    def source(self) -> str:
        return "".join(self._pieces) + self._blanks

    @property
    def is_mid_message(self) -> bool:
        return self._open is not None

    @property
    def warning(self) -> str:
        """Says so if the reply was fed something, and none of it was understood."""
        kind = self._unknown_type
        if kind is None or self._was_understood:
            return ""
        name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
        return (
            f"richinput understood nothing in a stream of {name}: "
            "pass the text of each chunk, or a known provider's events"
        )

    def status(self, now: float) -> str:
        if isinstance(self._open, Thinking) and self._open.timer.running:
            return self._open.headlines.current(now) or "Thinking…"
        return "Responding…" if self.has_begun else "Waiting…"

    def feed(self, chunk: object) -> None:
        """Takes Markdown, as text or UTF-8, or a provider's event."""
        if isinstance(chunk, str):
            self.text(chunk)
        elif isinstance(chunk, bytes | bytearray | memoryview):
            self.text(self._decoder.decode(chunk))
        elif chunk is not None:
            self._unknown_type = self._unknown_type or type(chunk)
            for signal in read_event(chunk):
                if signal.kind == "whole" and signal.text in self._streamed:
                    break
                self._follow(signal)

    def text(self, text: str) -> None:
        if self.ended or not text:
            return
        self._was_understood = True
        self._add(self._tags.split(self._answer_units.join(text)))

    def thinking(self, text: str) -> None:
        self._think(self._thinking_units.join(text))

    def cut(self) -> None:
        """Finishes what is on screen so that something can follow it. The message goes on later."""
        if isinstance(self._open, Flow):
            self._rest = self._open.split()
        self._finish_open()

    def end_message(self) -> None:
        """Finishes the current message. Later text is a new one, after a blank line."""
        self._think(self._thinking_units.finish())
        self._add(self._tags.split(self._answer_units.finish()))
        self._add(self._tags.finish())
        self._finish_rest()
        self._finish_open()
        self._message = _MessageStart(
            len(self._pieces), self.has_answer, self._conversation.clock()
        )
        label, self._unfinished = self._unfinished, ""
        if label and label != self._last_label:  # Some streams say twice how a message ended.
            self._label(label, "alert.warning")

    def end(self, error: BaseException | None = None) -> None:
        """`error` is what cut the reply short, if anything did."""
        if self.ended:
            return
        self.text(self._decoder.decode(b"", final=True))
        self.end_message()
        if self._blanks and not self.has_begun:
            self._start_answer("")
            self._finish_open()
        self.ended = True
        if isinstance(error, Exception):
            self._label(f"Error: {reason_for(error)}", "error")
        elif error is not None:
            self.cancelled = True
            self._label("Cancelled", "label")

    def _follow(self, signal: Signal) -> None:
        kind, text = signal
        if kind in ("api", "error"):
            self._was_understood = True
        if self.ended:
            return
        if kind == "text":
            self.text(text)
        elif kind == "message-end":
            self.end_message()
        elif kind == "thinking":
            self.thinking(text)
        elif kind == "thinking-part":
            self._start_thinking()
            if isinstance(self._open, Thinking):
                self._open.start_paragraph()
        elif kind == "thinking-end":
            if isinstance(self._open, Thinking):
                self._open.timer.stop(self._conversation.clock())
        elif kind == "tool":
            self.has_begun = True
            self.end_message()
        elif kind == "unfinished":
            self._unfinished = text
        elif kind == "error":
            self.end(RuntimeError(text))
        elif kind == "streamed":
            self._streamed |= {text, ""}  # A whole message with no id may repeat any.
        elif kind != "whole" and text and not getattr(self._origin, kind):
            self._origin = self._origin._replace(**{str(kind): text})

    def _add(self, text: Sorted) -> None:
        if text.takes_back:
            self._take_back(text.thinking)
        elif text.thinking:
            self._think(text.thinking)
        self._answer(text.answer)

    def _take_back(self, thought: str) -> None:
        """What passed for this message's answer was thinking. If it is printed, it stays there."""
        shown, start = self._open, self._message
        was_shown = len(self._pieces) > start.pieces
        if not was_shown:
            self._think(thought)
        elif isinstance(shown, Flow) and shown is self._first_flow and not shown.has_settled:
            self._open = thinking = self._new_thinking(start.time)
            thinking.add(thought)
            self._conversation.replace(shown, thinking)
        else:
            seen = len("".join(self._pieces[start.pieces :]).lstrip())
            self._answer(thought.lstrip()[seen:])
            self._finish_rest()
            self._finish_open()
        del self._pieces[start.pieces :]
        self._blanks, self._starts_message, self.has_answer = "", True, start.has_answer

    def _think(self, text: str) -> None:
        if text.strip():
            self._start_thinking()
        if isinstance(self._open, Thinking):
            self._open.add(text)

    def _answer(self, text: str) -> None:
        if text and self._rest:
            rest, self._rest = self._rest, None
            self._begin(rest)
        if isinstance(self._open, Flow):
            self._pieces.append(text)
            self._open.add(text)
        elif text.strip():
            self._start_answer(text)
        else:
            self._blanks += text

    def _start_answer(self, text: str) -> None:
        text, self._blanks = self._blanks + text, ""
        if self._starts_message and self.has_answer:
            before = self.source
            between = before[len(before.rstrip()) :] + text[: len(text) - len(text.lstrip())]
            text = "\n" * (2 - between.count("\n")) + text
        answer = Flow(self._conversation.config)
        if len(self._pieces) == self._message.pieces:
            self._first_flow = answer
        self._pieces.append(text)
        self._starts_message, self.has_answer = False, True
        # A gap already separates a later stretch from what came before.
        answer.add(_LEADING_BLANK_LINES.sub("", text) if self.has_begun else text)
        self._begin(answer)

    def _start_thinking(self) -> None:
        if isinstance(self._open, Thinking):
            self._open.timer.resume()
        elif not self.ended:
            self._finish_rest()
            self._was_understood = True
            self._begin(self._new_thinking(self._conversation.clock()))

    def _new_thinking(self, since: float) -> Thinking:
        talk, origin = self._conversation, self._origin
        kind = thinking_kind(origin, talk.rules)
        self.thoughts.append(Thinking(talk.config, kind, origin.level, since, timed=self._timed))
        talk.keep_thoughts(self.thoughts)
        return self.thoughts[-1]

    def _finish_rest(self) -> None:
        """Closes the answer's stretch for good, showing any of it that `cut` held back."""
        rest, self._rest, self._starts_message = self._rest, None, True
        if rest and rest.has_text:
            self._begin(rest)

    def _finish_open(self) -> None:
        if isinstance(self._open, Thinking):
            self._open.timer.stop(self._conversation.clock())
        if self._open:
            self._open.finish()
        self._open = None

    def _begin(self, entry: Flow | Thinking) -> None:
        self._finish_open()
        self._open, self.has_begun, self._last_label = entry, True, ""
        self._conversation.add(entry)

    def _label(self, text: str, role: str) -> None:
        self.has_begun, self._last_label = True, text
        self._conversation.add(FinishedLines(label_lines(text, role)))
