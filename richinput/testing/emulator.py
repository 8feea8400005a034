"""Ghostty's emulator core, read as rows of text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

try:
    from pyghostty import Terminal, ffi, lib
except ImportError as error:
    raise ImportError(
        "richinput.testing needs pyghostty, which the `testing` extra installs on Linux and macOS"
    ) from error

_CELL_SIZE_QUERY = b"\x1b[16t"
_OWN_VERSION = b"\x1bP>|libghostty\x1b\\"


class Emulator:
    """A terminal with no window. `reply` gets its answers to the program's queries.

    `name` is what it calls itself, such as "kitty(0.41.1)"; by default, a terminal with no
    pictures. `clusters` turns on mode 2027. A `background` of None is never reported.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        reply: Callable[[bytes], None],
        *,
        name: str = "emulator",
        clusters: bool = False,
        background: tuple[int, int, int] | None = (0, 0, 0),
    ) -> None:
        foreground = background and tuple(255 - part for part in background)
        self.core = Terminal(columns, rows, scrollback=100_000, fg=foreground, bg=background)
        lib.ghostty_terminal_set(
            self.core._t[0], lib.GHOSTTY_TERMINAL_OPT_SCROLLBACK_MAX_BYTES, ffi.NULL
        )
        self.written = bytearray()
        self._reply = reply
        self._frozen = False
        version = f"\x1bP>|{name}\x1b\\".encode()
        self.core.on_reply(lambda data: reply(version if data == _OWN_VERSION else data))
        if clusters:
            self.core.feed("\x1b[?2027h")

    def feed(self, data: bytes) -> None:
        if self._frozen:
            return
        self.written += data
        if _CELL_SIZE_QUERY in data:
            self._reply(b"\x1b[6;20;10t")
        self.core.feed(data)

    def freeze(self) -> None:
        """Ignore all further output."""
        self._frozen = True

    def rows(self) -> list[str]:
        """The screen, less trailing blanks and trailing empty rows."""
        return [row.rstrip(" ") for row in self.core.text().rstrip("\n ").split("\n")]

    def scrollback(self) -> list[str]:
        """The rows that have left the top of the screen."""
        count = self.core.get("scrollback_rows", "size_t")
        if not count:
            return []
        selection = ffi.new("GhosttySelection*", {"size": ffi.sizeof("GhosttySelection")})
        selection.start = self.core.ref(0, 0, "screen")[0]
        selection.end = self.core.ref(self.core.size[0] - 1, count - 1, "screen")[0]
        rows = [row.rstrip(" ") for row in self.core._format_sel(selection).split("\n")]
        return (rows + [""] * count)[:count]

    def style(self, column: int, row: int) -> dict[str, Any]:
        """A cell's bold, italic, underline, strikethrough, inverse, fg, bg and so on."""
        return dict(self.core.style(column, row))

    @property
    def kitty_keyboard(self) -> bool:
        return bool(self.core.get("kitty_keyboard_flags", "uint8_t"))

    def modes(self) -> dict[str, bool]:
        """The modes that a program must leave as it found them."""
        numbers = {"wrap": 7, "cursor": 25, "mouse": 1000, "alternate": 1049, "paste": 2004}
        modes = {name: self.core.mode(number) for name, number in numbers.items()}
        return modes | {"kitty_keyboard": self.kitty_keyboard}
