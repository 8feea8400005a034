"""Saving, quitting and recovering, with the questions that each may need."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.files import recovery
from richinput.files.encoding import Encoding
from richinput.files.errors import FileError
from richinput.files.text_file import CannotEncode, ChangedOnDisk, TextFile
from richinput.ui.file_editor.questions import Answer, QuestionBar


@dataclass
class Saver:
    file: TextFile
    buffer: Buffer
    questions: QuestionBar
    notify: Callable[[str], None]
    _restored: recovery.Recovery | None = None

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.text

    def save(
        self,
        then: Callable[[], object] = lambda: None,
        overwrite: bool = False,
        encoding: Encoding | None = None,
    ) -> None:
        """`then` runs only once the text is on disk."""
        try:
            self.file.save(self.buffer.text, overwrite=overwrite, encoding=encoding)
        except CannotEncode as error:
            self.buffer.exit_selection()
            self.buffer.cursor_position = self.buffer.text.index(error.character)
            self.questions.ask(
                f"{error.reason}. Save the file as UTF-8?",
                Answer("y", "convert", lambda: self.save(then, overwrite, Encoding())),
                Answer("n", "go back", lambda: self.notify("Not saved")),
            )
        except ChangedOnDisk:
            self.questions.ask(
                "The file has changed on disk. Overwrite it?",
                Answer("y", "overwrite", lambda: self.save(then, True, encoding)),
                Answer("n", "go back", lambda: self.notify("Not saved")),
            )
        except FileError as error:
            self.notify(f"Not saved: {error.reason}. Ctrl+C leaves, and keeps a recovery copy.")
        else:
            self.forget_recovery()
            self.notify("Saved")
            then()

    def leave(self, then: Callable[[], object], doing: str) -> None:
        """Calls `then` once any unsaved changes have been saved or given up."""

        def discard() -> None:
            self.forget_recovery()
            then()

        if self.modified:
            self.questions.ask(
                f"Save changes before {doing}?",
                Answer("y", "save", lambda: self.save(then)),
                Answer("n", "discard", discard),
            )
        else:
            then()

    def offer_recovery(self) -> None:
        while (found := recovery.newest(self.file.path)) and found.text == self.file.text:
            if not found.discard():
                return
        if found:
            self.questions.ask(
                f"Restore the unsaved text from {found.written:%Y-%m-%d %H:%M}?",
                Answer("y", "restore", lambda: self._restore(found)),
                Answer("n", "discard", found.discard),
            )

    def forget_recovery(self) -> None:
        """A restored copy stays on disk until its text is safe somewhere else."""
        if self._restored:
            self._restored.discard()
            self._restored = None

    def _restore(self, found: recovery.Recovery) -> None:
        self._restored = found
        self.buffer.save_to_undo_stack()
        caret = min(self.buffer.cursor_position, len(found.text))
        self.buffer.document = Document(found.text, caret)
        self.notify("Restored; Ctrl+S saves it")
