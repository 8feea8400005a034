"""Drives the file editor in the emulator."""

from contextlib import suppress

from richinput import Config
from richinput.files.errors import FileError
from richinput.files.text_file import TextFile
from richinput.testing import Driver, Key, Wait
from richinput.ui.file_editor.editor import FileEditor

SAVE, QUIT, FIND, ESCAPE = Key("c-s"), Key("c-q"), Key("c-f"), (Key("escape"), Wait(1))
UNDO, REDO, REPLACE = Key("c-_"), Key("c-x c-r"), Key("c-x r")


def answer(key):
    """The steps that answer a question which the user did not call up."""
    return key, Wait(0.5), "\r"


class editing(Driver):
    """Closes the `editor` at the end, as the command does."""

    def __init__(self, path, columns=80, rows=12, config=None, codec=None, **options):
        def host(**_):
            self.editor = FileEditor(TextFile(path, codec), config or Config(), **options)
            return self.editor.app

        super().__init__(host=host, columns=columns, rows=rows)

    def close(self):
        super().close()
        with suppress(FileError):
            self.editor.saver.close()


def bar(driver):
    """The last rows of the screen, as one line."""
    return " ".join(" ".join(driver.screen().rows[-3:]).split())
