"""Keeps a prompt's unsent draft: for Up in the next prompt, and in its `draft_file`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, get_args
from weakref import WeakKeyDictionary

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, emacs_mode, vi_navigation_mode
from prompt_toolkit.key_binding import DynamicKeyBindings, KeyBindings

from richinput.editor.marks import Kind, Mark, Marks
from richinput.lines.model import Line, Row, Span
from richinput.lines.wrap import wrap
from richinput.text.controls import unify_line_breaks
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.table import KeyTable

if TYPE_CHECKING:
    from richinput.files.drafts import DraftFile


class Unsent(NamedTuple):
    text: str = ""
    caret: int = 0
    marks: Marks = ()

    @classmethod
    def stored(cls, text: str, notes: Mapping[str, Any]) -> Unsent:
        """Notes that were written for another text, or are damaged, are left out."""
        with suppress(LookupError, TypeError, ValueError):
            marks = [Mark(int(a), int(b), kind, str(value)) for a, b, kind, value in notes["marks"]]
            places = [caret := int(notes["caret"]), *(at for mark in marks for at in mark[:2])]
            if notes["length"] == len(text) and all(0 <= at <= len(text) for at in places):
                return cls(text, caret, tuple(m for m in marks if m.kind in get_args(Kind)))
        text = unify_line_breaks(text.removeprefix("\ufeff"))  # Another editor may have saved it.
        return cls(text, len(text))

    @property
    def notes(self) -> Mapping[str, Any]:
        return {"length": len(self.text), "caret": self.caret, "marks": self.marks}


# There is one for each terminal, so a server's users never get one another's.
_abandoned: WeakKeyDictionary[AppSession, Unsent] = WeakKeyDictionary()


class Drafts(Addon):
    """`is_private` says that the input is a password or a passing question, and no draft."""

    def __init__(self, field: Field, app: Application[Any], is_private: Callable[[], bool]) -> None:
        self._field, self._app, self._is_private = field, app, is_private
        self._file: DraftFile | None = None
        self._is_on = self._waits_for_up = self._may_recall = False
        self._terminal = get_app_session()
        self._last = Unsent()
        self._marks_to_restore: Marks = ()
        self._has_shown_failure = self._was_cleared = False
        # After Ctrl+C the next prompt starts empty, and the file holds the draft until typing.
        self.ctrl_c_clears = False
        self.key_bindings = DynamicKeyBindings(lambda: self._keys if self._may_recall else None)
        field.addons.append(self)

    def use_file(self, file: DraftFile, *, waits_for_up: bool = False) -> None:
        """With `waits_for_up`, no prompt starts with the stored draft, and no submit clears it."""
        self._file, self._waits_for_up = file, waits_for_up
        file.on_failure = self._app.invalidate
        self._field.buffer.on_text_changed += self._follow
        self._app.after_render += self._follow  # A reset and a change of marks have no event.
        self._app.on_reset += self._restore_marks

    @contextmanager
    def prompting(self, keywords: dict[str, Any]) -> Iterator[Callable[[str], str]]:
        """Surrounds one prompt, and may give it a `default`. It yields what takes the result."""
        file, self._terminal, self._last = self._file, get_app_session(), Unsent()
        self._is_on = not (self._is_private() or keywords.get("accept_default"))
        if not self._is_on:
            yield lambda result: result
            return
        self._may_recall = self._terminal in _abandoned or self._waits_for_up
        default = keywords.get("default")
        has_default = bool(default.text if isinstance(default, Document) else default)
        resumes = not (has_default or self._waits_for_up or self._was_cleared)
        self._was_cleared = False
        if file and resumes and (stored := file.resume()):
            text, caret, self._marks_to_restore = self._last = Unsent.stored(*stored)
            keywords["default"] = Document(text, caret)
        try:
            yield self._submitted
        except BaseException as error:
            self._was_cleared = self.ctrl_c_clears and isinstance(error, KeyboardInterrupt)
            if self._shows_history():
                buffer = self._field.buffer
                buffer.go_to_history(len(buffer.history.get_strings()))
            if self._keep() and (self._was_cleared or not file):
                _abandoned[self._terminal] = self._last
            raise
        finally:
            self._is_on = self._may_recall = False
            if file and (self._waits_for_up or self._was_cleared):
                file.flush()
            elif file:
                file.close()

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        """A failed write is shown once, until that prompt ends."""
        failure = self._file and self._file.failure
        if not failure or self._has_shown_failure:
            return ()
        if self._app.is_done:
            self._has_shown_failure = True
            return ()
        return wrap(Line((Span(f"Cannot keep the draft in {failure}", "label"),)), width, metrics)

    def _submitted(self, result: str) -> str:
        _abandoned.pop(self._terminal, None)
        self._keep()
        # A host's key may end the prompt with something other than the draft.
        is_sent = isinstance(result, str) and self._last.text.strip() in result
        if self._file and is_sent and not self._waits_for_up:
            self._file.clear()
        return result

    def _keep(self) -> bool:
        """Notes the draft as it is now, and says whether there is one."""
        buffer = self._field.buffer
        if (buffer.text or self._last.text) and not self._is_private():
            marks = self._field.sync().marks
            self._last = Unsent(buffer.text, buffer.cursor_position, marks)
            if self._file:
                self._file.follow(self._last.text, self._last.notes)
        return bool(self._last.text)

    def _follow(self, _: object) -> None:
        field, last = self._field, self._last
        has_changed = (field.buffer.text, field.editor.marks) != (last.text, last.marks)
        if self._is_on and has_changed and not self._shows_history():
            self._keep()

    def _shows_history(self) -> bool:
        """Whether an earlier message shows, unedited. The draft then waits below it."""
        buffer = self._field.buffer
        entries, index = buffer.history.get_strings(), buffer.working_index
        return index < len(entries) and entries[index] == buffer.text

    def _restore_marks(self, _: object) -> None:
        marks, self._marks_to_restore = self._marks_to_restore, ()
        if marks:
            self._field.sync()
            self._field.editor.marks = marks

    @cached_property
    def _keys(self) -> KeyBindings:
        table, buffer = KeyTable(self._field.enabled), self._field.buffer
        is_empty = Condition(lambda: not buffer.text and not buffer.complete_state)
        for key, mode in (("up", True), ("c-p", emacs_mode), ("k", vi_navigation_mode)):
            table.add(key, lambda _: self._recall(), is_empty, mode=mode)
        return table.bindings

    def _recall(self) -> None:
        self._may_recall = False
        stored = self._file.resume() if self._file and self._waits_for_up else None
        draft = Unsent.stored(*stored) if stored else _abandoned.pop(self._terminal, None)
        if draft:
            self._field.buffer.document = Document(draft.text, draft.caret)
            self._marks_to_restore = draft.marks
            self._restore_marks(None)
