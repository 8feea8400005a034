"""Drives the file editor in the emulator."""

from richinput import Config
from richinput.files.text_file import TextFile
from richinput.testing import Driver, Key, Wait
from richinput.ui.file_editor.editor import FileEditor

SAVE, QUIT, FIND, ESCAPE = Key("c-s"), Key("c-q"), Key("c-f"), (Key("escape"), Wait(1))
UNDO, REDO, REPLACE = Key("c-_"), Key("c-x c-r"), Key("c-x r")


def editing(path, columns=80, rows=12, config=None, codec=None, **options):
    def host(**_):
        return FileEditor(TextFile(path, codec), config or Config(), **options).app

    return Driver(host=host, columns=columns, rows=rows)


def bar(driver):
    """The last rows of the screen, as one line."""
    return " ".join(" ".join(driver.screen().rows[-3:]).split())
