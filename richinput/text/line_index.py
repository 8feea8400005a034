"""Lines of a text, found without splitting it. Only LF ends a line."""

from __future__ import annotations

from richinput.text.changes import Change


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def line_end(text: str, position: int) -> int:
    """The offset of the line's break, or the text's length."""
    end = text.find("\n", position)
    return len(text) if end < 0 else end


class LineIndex:
    """Converts between offsets and line numbers, counting on from the place last asked about."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.count = text.count("\n") + 1
        self._position = self._number = 0

    def update(self, text: str, change: Change) -> None:
        self.number_at(change.start)
        self.count += text.count("\n", change.start, change.new_end)
        self.count -= self.text.count("\n", change.start, change.old_end)
        self.text = text

    def number_at(self, position: int) -> int:
        """The line, from 0, that holds `position`."""
        if position >= self._position:
            self._number += self.text.count("\n", self._position, position)
        else:
            self._number -= self.text.count("\n", position, self._position)
        self._position = position
        return self._number

    def start_of(self, number: int) -> int:
        """Where line `number` starts; the nearest line stands in for one out of range."""
        if number <= 0:
            return 0
        if number >= self.count - 1:
            return line_start(self.text, len(self.text))
        position = line_start(self.text, self._position)
        for _ in range(self._number, number):
            position = self.text.index("\n", position) + 1
        for _ in range(number, self._number):
            position = line_start(self.text, position - 1)
        self._position, self._number = position, number
        return position
