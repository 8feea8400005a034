"""Replacing the matches of a search, one by one or all at once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.editor.history import EditHistory
from richinput.text.line_index import line_end, line_start
from richinput.ui.file_editor.questions import Answer, QuestionBar
from richinput.ui.file_editor.search import match_count, pattern_for

# Replacing this many characters at a time keeps millions of matches from filling the memory.
_BLOCK = 1 << 20


@dataclass
class Replacing:
    """One pass from the caret, round the end and back to the caret. All of it is one undo step."""

    buffer: Buffer
    history: EditHistory
    questions: QuestionBar
    notify: Callable[[str], None]
    wanted: str
    replacement: str

    def start(self) -> None:
        self._pattern = pattern_for(self.wanted)
        self._replaced = 0
        self._has_changed = False
        text, caret = self.buffer.text, self.buffer.cursor_position
        if not self._pattern.search(text):
            self.notify(f"Not found: {self.wanted}")
            return
        # A match that the caret is inside comes first.
        matches = self._pattern.finditer(text, line_start(text, caret), line_end(text, caret))
        first = min(caret, next((m.start() for m in matches if m.end() > caret), caret))
        # The start and end of each stretch of text that is left. The later one is done first.
        self._left = [(0, first), (first, len(text))]
        self._ask()

    def _ask(self) -> None:
        while self._left and not (match := self._pattern.search(self.buffer.text, *self._left[-1])):
            self._left.pop()
        if not self._left or not match:
            self._finish()
            return
        start, end = match.span()
        self.buffer.cursor_position = end
        self.buffer.start_selection()
        self.buffer.cursor_position = start
        self.questions.ask(
            f"Replace this one? {match_count(self.buffer.text, self.wanted, start)}",
            Answer("y", "yes", lambda: self._go_on(end, self._replace(start, end))),
            Answer("n", "no", lambda: self._go_on(end, 0)),
            Answer("a", "all", self._replace_rest),
            escape=Answer("Esc", "stop", self._finish),
        )

    def _go_on(self, old_end: int, growth: int) -> None:
        self._left[-1] = (old_end + growth, self._left[-1][1] + growth)
        self._ask()

    def _replace_rest(self) -> None:
        caret = self.buffer.cursor_position
        while self._left:
            start, end = self._left.pop()
            growth = self._replace(start, end)
            caret += growth if end <= caret else 0
        self.buffer.cursor_position = caret
        self._finish()

    def _replace(self, start: int, end: int) -> int:
        """Replaces each match in a stretch of the text, and returns how much that has grown."""
        old = self.buffer.text
        parts, template = [old[:start]], self.replacement.replace("\\", "\\\\")
        while start < end:
            stop = min(end, line_end(old, start + _BLOCK))
            part, count = self._pattern.subn(template, old[start:stop])
            parts.append(part)
            self._replaced += count
            start = stop
        new = "".join([*parts, old[end:]])
        if new != old:
            (self.history.join_next if self._has_changed else self.history.end_word)()
            self._has_changed = True
            self.buffer.document = Document(new, min(self.buffer.cursor_position, len(new)))
            self.history.end_word()
        return len(new) - len(old)

    def _finish(self) -> None:
        self.buffer.exit_selection()
        self.notify(f"Replaced {self._replaced:,}")
