"""Saving, quitting and recovering, with the questions that each may need."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.files import recovery
from richinput.files.encoding import Encoding
from richinput.files.errors import FileError
from richinput.files.kept_text import KeptText
from richinput.files.text_file import (
    MAX_BYTES,
    TOO_LARGE,
    CannotEncode,
    ChangedOnDisk,
    EncodingInDoubt,
    TextFile,
)
from richinput.text.changes import find_change
from richinput.text.line_index import LineIndex, line_end, line_start
from richinput.ui.file_editor.questions import Answer, QuestionBar

# As CRLF takes in UTF-32.
_MOST_BYTES_A_CHARACTER = 8


@dataclass
class Saver:
    """Keeps a recovery copy in step with the buffer. `start_over` shows a text, with no undo."""

    file: TextFile
    buffer: Buffer
    questions: QuestionBar
    notify: Callable[[str], None]
    start_over: Callable[[Document], None]

    def __post_init__(self) -> None:
        self._copy = recovery.new_copy(self.file.path)
        self._spare = recovery.spare_copy(self.file.path)
        self._offers_recovery = False
        self._offered: recovery.Recovery | None = None
        self._before_restore: str | None = None  # The text that the offered one replaced.
        self.buffer.on_text_changed += lambda _: self._follow()

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.text

    def open(self, file: TextFile, *, offers_recovery: bool) -> None:
        self._let_go()
        self.file, self._spare = file, recovery.spare_copy(file.path)
        self._use(recovery.new_copy(file.path))
        self._offers_recovery = offers_recovery

    def offer_recovery(self) -> None:
        """It does so once for each file."""
        if not self._offers_recovery:
            return
        self._offers_recovery = False
        self._offered = found = recovery.newest(self.file)
        if found:
            which = "older" if found.is_stale else "the"
            question = f"Restore {which} unsaved text from {found.written:%Y-%m-%d %H:%M}?"
            if found.is_stale:
                question += " The file has changed since, and its newer text would be replaced."
            self.questions.put(
                question,
                Answer("y", "restore it", partial(self._restore, found)),
                Answer("n", "delete it", found.copy.discard),
            )

    def close(self) -> Path | None:
        """Returns where unsaved text is kept, if there is any. Raises FileError if it is not."""
        try:
            self._follow()
            self._copy.flush()
        except FileError:
            if self.modified:
                raise
        finally:
            self._let_go()
        return self._copy.path if self.modified else None

    def is_too_large(self, text: str) -> bool:
        """Whether a file of this text could not be opened again. It tells the user if so."""
        if (len(text) + 1) * _MOST_BYTES_A_CHARACTER <= MAX_BYTES:
            return False
        file = self.file
        start, old_end, new_end = find_change(file.text, text)
        growth = file.size_of(text[start:new_end]) - file.size_of(file.text[start:old_end])
        if file.size + growth <= MAX_BYTES:
            return False
        self.notify(f"Not changed: the file would be {TOO_LARGE}")
        return True

    def save(
        self,
        then: Callable[[], object] = lambda: None,
        overwrite: bool = False,
        encoding: Encoding | None = None,
    ) -> None:
        """`then` runs only once the text is on disk."""
        go_back = Answer("n", "go back", lambda: self.notify("Not saved"))
        self.questions.withdraw()
        try:
            self.file.save(
                self.buffer.text, overwrite=overwrite, encoding=encoding, keep_copy=self._keep_now
            )
        except EncodingInDoubt:
            self._ask_for_encoding(lambda: self.save(then))
        except CannotEncode as error:
            self.questions.put(
                f"{error.reason}. Save the file as UTF-8?",
                Answer("y", "convert all of it", lambda: self.save(then, False, Encoding())),
                go_back._replace(action=partial(self._go_to, error.character)),
            )
        except ChangedOnDisk:
            self.questions.put(
                "The file has changed on disk. Overwrite it?",
                Answer("y", "overwrite it", lambda: self.save(then, True, encoding)),
                go_back,
            )
        except FileError as error:
            self.notify(f"Not saved: {error.reason}. Ctrl+C leaves, and keeps a recovery copy.")
        else:
            self._forget()
            self.notify("Saved")
            then()

    def discard(self) -> None:
        """Gives up the unsaved changes, and their copy."""
        text = self.file.text
        self.file.line_ends = self.file.saved_line_ends()
        self.start_over(Document(text, min(self.buffer.cursor_position, len(text))))
        self._forget()

    def leave(self, then: Callable[[], object], doing: str) -> None:
        """Calls `then` once any unsaved changes have been saved or given up."""

        def discard() -> None:
            self.discard()
            then()

        if self.modified:
            self.questions.ask(
                f"Save changes before {doing}?",
                Answer("y", "save", lambda: self.save(then)),
                Answer("n", "discard", discard),
            )
        else:
            then()

    def _follow(self) -> None:
        """Edits go on in a restored copy. An undo puts it back as it was, until a redo."""
        text, notes, found = self.buffer.text, recovery.notes_on(self.file), self._offered
        if found and self._before_restore is not None:
            # Text that came from an older file must say so again, if it is offered again.
            origin = {"sha256": None} if found.is_stale else {}
            if text == found.text and self._copy is not found.copy:
                self._copy.discard()
                self._use(found.copy)
            elif text == self._before_restore and self._copy is found.copy:
                found.copy.follow(found.text, {**found.notes, **origin})
                self._use(recovery.new_copy(self.file.path))
            if self._copy is found.copy:
                notes = {**notes, **origin}
        self._copy.follow(text if self.modified else None, notes)

    def _use(self, copy: KeptText) -> None:
        self._copy = copy
        copy.on_failure = lambda error: self.notify(f"No recovery copy can be kept: {error.reason}")

    def _keep_now(self) -> None:
        """With no state folder, a copy stands beside the file until it is saved, if one can."""
        for copy in (self._copy, self._spare):
            copy.follow(self.buffer.text, recovery.notes_on(self.file))
            with suppress(FileError):
                copy.flush()
                break

    def _forget(self) -> None:
        self._before_restore = None
        self._copy.discard()
        self._spare.discard()

    def _let_go(self) -> None:
        self.questions.withdraw()
        for copy in (self._copy, self._offered and self._offered.copy):
            if copy:
                with suppress(FileError):
                    copy.flush()
                copy.release()
        self._offered = self._before_restore = None

    def _restore(self, found: recovery.Recovery) -> None:
        encoding = found.encoding
        if encoding and self.file.can_be_in(encoding):
            # A file that was converted since stays so, unless the copy's own reading was a guess.
            stays = found.is_stale and not (self.file.is_in_doubt or encoding.is_guess)
            if not stays and not self._read_as(encoding):
                return
        self._before_restore = self.buffer.text
        self.buffer.document = Document(
            found.text, min(self.buffer.cursor_position, len(found.text))
        )
        self.notify("Restored. Ctrl+S saves it, and undo takes it back.")

    def _ask_for_encoding(self, then: Callable[[], None]) -> None:
        def choose(encoding: Encoding) -> None:
            if self._read_as(encoding):
                then()

        answers = [
            Answer(str(number), f"{encoding.name:<13} {sample}", partial(choose, encoding))
            for number, (encoding, sample) in enumerate(self.file.readings(), 1)
        ]
        self.questions.put("Not saved yet. Which encoding reads this file right?", *answers)

    def _read_as(self, encoding: Encoding) -> bool:
        """Says whether it could, and tells the user if not."""
        old, caret = self.buffer.text, self.buffer.cursor_position
        try:
            text = self.file.confirm(encoding, old)
        except UnicodeError as error:
            self.notify(f"Nothing was done: the edited text {error}")
            return False
        if text != old:
            start = LineIndex(text).start_of(old.count("\n", 0, caret))
            caret = min(start + caret - line_start(old, caret), line_end(text, start))
            self.start_over(Document(text, caret))
            self._follow()
        return True

    def _go_to(self, character: str) -> None:
        self.buffer.exit_selection()
        self.buffer.cursor_position = max(0, self.buffer.text.find(character))
        self.notify("Not saved")
