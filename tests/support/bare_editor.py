"""Runs keystroke scripts on an `Editor` with no toolkit, as `Driver` does on a prompt."""

from typing import NamedTuple

from richinput.editor import Editor, Surface
from richinput.editor.pieces import Cell
from richinput.testing import Click, Key, Paste

_NAMES = {"\n": "c-j", "\t": "tab"}


class Shown(NamedTuple):
    source: str
    caret: int
    rows: list[str]
    cursor: tuple[int, int]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def marked(self):
        return f"{self.source[: self.caret]}‸{self.source[self.caret :]}"


class Bare:
    """`‸` in the text is the caret. A frame is drawn after each key, as a toolkit would."""

    def __init__(self, marked="‸", config=None, columns=80, rows=24):
        self.editor, self._height = Editor(marked.replace("‸", ""), config), rows
        self.editor.caret = marked.index("‸")
        self.editor.surface = Surface(columns - 1)
        self._draw()

    def send(self, *steps):
        for step in steps:
            match step:
                case str():
                    self._press(_NAMES.get(character, character) for character in step)
                case Key(name, times):
                    self._press(name.replace("a-", "escape\xa0").split(" ") * times)
                case Paste(text):
                    self.editor.paste(text)
                    self._draw()
                case Click(column, row):
                    self.editor.apply(self.editor.pointer.press(self.frame, Cell(row, column)))
                    self._draw()
                case _:
                    raise TypeError(f"{step!r} needs a terminal")
        return self

    def screen(self):
        rows = [self.frame.row(number).text.rstrip() for number in range(self.frame.height)]
        while rows and not rows[-1]:
            rows.pop()
        row, column = self.frame.cursor
        return Shown(self.editor.text, self.editor.caret, rows, (column, row))

    def _press(self, keys):
        for key in keys:
            self.editor.press(key.replace("\xa0", " ") if len(key) > 1 else key)
            self._draw()

    def _draw(self):
        editor = self.editor
        self.frame = editor.frame(editor.host.projection(editor), self._height)
        if any(list(editor.draft.parse_in_slices())):
            self.frame = editor.frame(editor.host.projection(editor), self._height)
        editor.viewport.show(self.frame.view)


def after(before, *steps, **options):
    """The text after `steps`, with `‸` at the caret."""
    return Bare(before, **options).send(*steps).screen().marked
