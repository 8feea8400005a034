"""What one field asks of its application's terminal."""

from __future__ import annotations

from richinput.ui.field.host_kind import HostKind
from richinput.ui.field.state import Addon, Field
from richinput.ui.tty.link import TerminalLink


class TerminalUse(Addon):
    """Sets the terminal up at the field's first frame. A password field never has one."""

    def __init__(self, field: Field, is_supplied_input: bool) -> None:
        self._field = field
        self._is_supplied_input = is_supplied_input
        self._link: TerminalLink | None = None

    def begin_frame(self, link: TerminalLink) -> None:
        owns_terminal = self._field.host_kind is HostKind.OWN_PROMPT
        if link is not self._link:
            self.close()
            self._link = link
            link.users += 1
            if self._is_supplied_input:
                link.input.bursts = "off"
            elif owns_terminal and link.input.bursts == "mark":
                link.input.bursts = "paste"
        wanted = self._field.config.kitty_keyboard
        if owns_terminal or wanted is not None:
            link.kitty_keyboard = wanted is not False

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.users -= 1
            link.remove_if_unused()
