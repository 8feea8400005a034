"""One reply: sorts what arrives into stretches of thinking and of answer."""

from __future__ import annotations

import re
from codecs import getincrementaldecoder

from richinput.transcript.conversation import Conversation
from richinput.transcript.entries import FinishedLines, label_lines
from richinput.transcript.events import Signal, read_event
from richinput.transcript.flow import Flow
from richinput.transcript.rules import Origin, thinking_kind
from richinput.transcript.thinking import Thinking

_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")


class Turn:
    """Adds one reply's entries to a conversation, and ignores whatever comes after `end`.

    What `origin` leaves unknown is learnt from the events.
    """

    def __init__(self, conversation: Conversation, origin: Origin) -> None:
        self.ended = False
        self.thoughts: list[Thinking] = []
        self._conversation, self._origin = conversation, origin
        self._pieces: list[str] = []
        self._open: Flow | Thinking | None = None
        self._blanks = ""  # They are no answer yet, and must not stop the timer.
        self.has_begun = False
        self._decoder = getincrementaldecoder("utf-8")("replace")

    @property
    def source(self) -> str:
        return "".join(self._pieces)

    @property
    def has_answer(self) -> bool:
        return bool(self._pieces)

    def status(self, now: float) -> str:
        if isinstance(self._open, Thinking) and self._open.timer.running:
            return self._open.headlines.current(now) or "Thinking…"
        return "Responding…" if self.has_begun else "Waiting…"

    def feed(self, chunk: object) -> None:
        """Take Markdown, as text or UTF-8, or a provider's event."""
        if isinstance(chunk, str):
            self.text(chunk)
        elif isinstance(chunk, bytes | bytearray | memoryview):
            self.text(self._decoder.decode(chunk))
        else:
            for signal in read_event(chunk):
                self._follow(signal)

    def text(self, text: str) -> None:
        if self.ended or not text:
            return
        self._pieces.append(text)
        if isinstance(self._open, Flow):
            self._open.add(text)
        elif text.isspace():
            self._blanks += text
        else:
            self._start_answer(text)

    def thinking(self, text: str) -> None:
        if text.strip():
            self._start_thinking()
        if isinstance(self._open, Thinking):
            self._open.add(text)

    def interrupt(self) -> None:
        """Finish the open stretch, so that something else can follow it."""
        if isinstance(self._open, Thinking):
            self._open.timer.stop(self._conversation.clock())
        if self._open:
            self._open.finish()
        self._open = None

    def end(self, error: BaseException | None = None) -> None:
        """`error` is what cut the reply short, if anything did."""
        self.text(self._decoder.decode(b"", final=True))
        if self.ended:
            return
        if self._blanks and not self.has_begun:
            self._start_answer("")
        self.interrupt()
        self.ended = True
        if isinstance(error, Exception):
            self._label(f"Error: {str(error).strip() or type(error).__name__}", "error")
        elif error is not None:
            self._label("Cancelled", "label")

    def _follow(self, signal: Signal) -> None:
        kind, text = signal
        if self.ended:
            return
        if kind == "text":
            self.text(text)
        elif kind == "text-end":
            if isinstance(self._open, Flow):
                self.interrupt()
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
            self.interrupt()
        elif kind == "error":
            self.end(RuntimeError(text))
        elif text and not getattr(self._origin, kind):
            self._origin = self._origin._replace(**{str(kind): text})

    def _start_answer(self, text: str) -> None:
        text, self._blanks = self._blanks + text, ""
        if self.has_begun:  # A gap already separates it from what came before.
            text = _LEADING_BLANK_LINES.sub("", text)
        answer = Flow(self._conversation.config)
        answer.add(text)
        self._begin(answer)

    def _start_thinking(self) -> None:
        if isinstance(self._open, Thinking):
            self._open.timer.resume()
        elif not self.ended:
            talk, origin = self._conversation, self._origin
            kind = thinking_kind(origin, talk.rules)
            thinking = Thinking(talk.config, kind, origin.level, talk.clock())
            self.thoughts.append(thinking)
            talk.last_thoughts = self.thoughts
            self._begin(thinking)

    def _begin(self, entry: Flow | Thinking) -> None:
        self.interrupt()
        self._open, self.has_begun = entry, True
        self._conversation.add(entry)

    def _label(self, text: str, role: str) -> None:
        self._conversation.add(FinishedLines(label_lines(text, role)))
