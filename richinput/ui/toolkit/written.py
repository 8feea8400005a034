"""What the renderer writes and keeps: `Output.write`, and the cells of its last `Screen`.

The renderer compares each frame with the one before, and passes every cell that differs to
`Output.write`, by itself. That call is the only sign of which cells it has written.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.output import Output

Rewriter = Callable[[str], str]


class Run(NamedTuple):
    x: int
    y: int
    length: int
    style: str


class _RewritingWrite:
    """Stands in for an output's `write` for as long as it has rewriters."""

    def __init__(self, output: Output, sign: str) -> None:
        self.rewriters: list[Rewriter] = []
        self._write, self._write_raw, self._sign = output.write, output.write_raw, sign

    def __call__(self, text: str) -> None:
        if self._sign not in text:
            self._write(text)
            return
        text = text.replace("\x1b", "?")  # As `write` would.
        for rewrite in self.rewriters:
            text = rewrite(text)
        self._write_raw(text)


def rewrite_writes(output: Output, sign: str, rewrite: Rewriter) -> Callable[[], None]:
    """Has `rewrite` turn written text that holds `sign` into raw output. Returns what ends this."""
    own = vars(output)
    if not isinstance(own.get("write"), _RewritingWrite):
        own["write"] = _RewritingWrite(output, sign)
    write: _RewritingWrite = own["write"]
    write.rewriters.append(rewrite)

    def stop() -> None:
        write.rewriters.remove(rewrite)
        if not write.rewriters and own.get("write") is write:
            del own["write"]

    return stop


def cells_starting_with(screen: Screen, sign: str) -> dict[tuple[int, int], str]:
    """Returns the text of those cells, by column and row."""
    return {
        (x, y): cell.char
        for y, row in screen.data_buffer.items()
        for x, cell in row.items()
        if cell.char.startswith(sign)
    }


def blank_runs(screen: Screen, cells: Iterable[tuple[int, int]], sign: str) -> list[Run]:
    """Joins those of `cells` that hold a space, or start with `sign`, into runs of one style."""
    runs: list[Run] = []
    for x, y in cells:
        cell = screen.data_buffer[y][x]
        if cell.char == " " or cell.char.startswith(sign):
            last = runs[-1] if runs else None
            if last and (last.x + last.length, last.y, last.style) == (x, y, cell.style):
                runs[-1] = last._replace(length=last.length + 1)
            else:
                runs.append(Run(x, y, 1, cell.style))
    return runs


def row_differs(before: Screen, after: Screen, row: int) -> bool:
    old, new = before.data_buffer[row], after.data_buffer[row]
    # Reading a cell that was never set adds a blank one, so equal rows may differ in their keys.
    return old != new and any(old[x] != new[x] for x in {*old, *new})
