"""What reaches the terminal: the renderer's place and its writes, and a host's `print`.

The renderer compares each frame with the one before, and passes every cell that differs to
`Output.write`, by itself. That call is the only sign of which cells it has written.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.output import Output
from prompt_toolkit.patch_stdout import StdoutProxy


def erase_and_print(app: Application[Any], text: str, height: int | None) -> None:
    """Erases the prompt and writes `text` in its place, so that the next frame is drawn below.

    `height` is the number of rows in `text`, or None if the terminal has to be asked.
    """
    renderer = app.renderer
    top = renderer.rows_above_layout if renderer.height_is_known else None
    renderer.erase()
    app.output.write_raw(text)
    if app.is_done:
        return
    if top is None or height is None or renderer.waiting_for_cpr:
        renderer.request_absolute_cursor_position()
    else:  # Asking would hide a bottom toolbar until the answer came.
        renderer.report_absolute_cursor_row(min(app.output.get_size().rows, top + height + 1))


def used_width(app: Application[Any], screen: Screen, y: int) -> int:
    """Measures row `y` of a drawn screen, up to its last character or coloured blank."""
    row = screen.data_buffer[y]
    spaces = {cell.style for cell in row.values() if cell.char == " "}
    looks = {style: app.renderer.style.get_attrs_for_style_str(style) for style in spaces}
    seen = {style for style, look in looks.items() if look.bgcolor or look.reverse}
    used = (x + cell.width for x, cell in row.items() if cell.char != " " or cell.style in seen)
    return max(used, default=0)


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


_stock_write = StdoutProxy.write
_takers: list[tuple[Output, Callable[[str, bool], None]]] = []


@contextmanager
def taking_proxied_text(output: Output, take: Callable[[str, bool], None]) -> Iterator[None]:
    """Gives `take` the text that a proxy would print on `output`, and whether the proxy is raw.

    A proxy of `patch_stdout` prints on a thread, some time later. Only its `write` is called in
    order with the rest of the program, and one may be made at any time, so the class's is replaced.
    """
    _takers.append((output, take))
    StdoutProxy.write = _write  # type: ignore[method-assign]
    try:
        yield
    finally:
        _takers.remove((output, take))
        if not _takers:
            StdoutProxy.write = _stock_write  # type: ignore[method-assign]


def _write(self: StdoutProxy, data: str) -> int:
    for output, take in reversed(_takers):
        if _same_destination(output, self._output):
            if data:
                take(data, self.raw)
            return len(data)
    return _stock_write(self, data)


def _same_destination(one: Output, other: Output) -> bool:
    return one is other or (one.stdout is not None and one.stdout is other.stdout)
