"""Reads what a program writes for a terminal, keeping its colours and obeying nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from richinput.lines.model import Span, Spans
from richinput.text.patterns import lazy_pattern

# Colours, with the character set that `tput sgr0` selects, and the erasing that goes with a
# colour or a carriage return in the output of grep, compilers and progress bars.
_OBEYED = lazy_pattern(r"\x1b\[([0-9;:]{0,64})m|\x1b\(B|\x1b\[[012]?K|\r|\n")
_UNFINISHED = lazy_pattern(r"\x1b(?:\[[0-9;:]{0,64}|\()?\Z")
_OTHER_CONTROLS = lazy_pattern(
    r"\x1b\[[0-?]*[ -/]*[@-ln-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[78]|\x07"
)
_ROLES = {1: "strong", 2: "label", 3: "emphasis", 4: "underline", 9: "strike"}
_CANCELS = {22: (1, 2), 23: (3,), 24: (4,), 29: (9,), 39: (38,), 49: (48,)}
_LAYERS = {38: "fg", 48: "bg"}

_Style = tuple[tuple[int, str], ...]  # Each code in force, with the role that it gives.


class ProgramOutput:
    """Turns chunks into `lines` of spans. The last line is the one still being written.

    Text after a carriage return replaces its line. Any other control stays in the text, where
    wrapping makes it visible.
    """

    def __init__(self) -> None:
        self.lines: list[list[Span]] = [[]]
        self._held = ""
        self._has_returned = False
        self._style: _Style = ()
        self._role = ""

    @property
    def count(self) -> int:
        """The number of lines, leaving out an empty last one."""
        return len(self.lines) - (not self.lines[-1])

    def write(self, chunk: str) -> None:
        text, self._held = self._held + chunk, ""
        if unfinished := _UNFINISHED.search(text, max(0, len(text) - 70)):
            text, self._held = text[: unfinished.start()], unfinished[0]
        start = 0
        for control in _OBEYED.finditer(text):
            self._add(text[start : control.start()])
            start = control.end()
            if control[0] == "\n":
                self.lines.append([])
                self._has_returned = False
            elif control[0] == "\r":
                self._has_returned = True
            elif control[1] is not None:
                self._style, self._role = _restyled(self._style, control[1])
        self._add(text[start:])

    def finish(self) -> None:
        """Shows the start of an escape sequence that never ended, as text."""
        held, self._held = self._held, ""
        self._add(held)

    def take(self, count: int) -> list[Spans]:
        """Removes and returns the first `count` lines. Later text goes on in the same colours."""
        taken = [tuple(line) for line in self.lines[:count]]
        self.lines = self.lines[count:] or [[]]
        return taken

    def _add(self, text: str) -> None:
        if not text:
            return
        if self._has_returned:
            self.lines[-1], self._has_returned = [], False
        line = self.lines[-1]
        # Joining short spans keeps a line that comes a letter at a time cheap to draw.
        if line and line[-1].role == self._role and len(line[-1].text) < 1024:
            text = line.pop().text + text
        line.append(Span(text, self._role))


def read_lines(text: str) -> list[Spans]:
    """Reads output that is already whole."""
    output = ProgramOutput()
    output.write(text)
    output.finish()
    return output.take(output.count)


def without_other_controls(text: str) -> str:
    """Drops the cursor moves, links and bells of a host's own output, which are not for reading."""
    return _OTHER_CONTROLS.sub("", text)


@lru_cache(maxsize=1024)
def _restyled(before: _Style, parameters: str) -> tuple[_Style, str]:
    """Gives the style after a colour code, and the role for text in that style."""
    style, groups = dict(before), iter(parameters.split(";"))
    for group in groups:
        code, *details = (int(number or 0) for number in group.split(":"))
        if code == 0:
            style.clear()
        elif code in (38, 48, 58):  # The last is an underline's colour, which is not shown.
            color = _color(iter(details) if details else _numbers(groups), len(details) > 4)
            if color and code in _LAYERS:
                style[code] = f"{_LAYERS[code]}:{color}"
        elif code in _CANCELS or (code, details) == (4, [0]):
            for cancelled in _CANCELS.get(code, (4,)):
                style.pop(cancelled, None)
        elif code in _ROLES:
            style[code] = _ROLES[code]
        elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
            layer = 38 if code // 10 in (3, 9) else 48
            style[layer] = f"{_LAYERS[layer]}:{code % 10 + 8 * (code >= 90)}"
    after = tuple(sorted(style.items()))
    return after, " ".join(role for _, role in after)


def _numbers(groups: Iterator[str]) -> Iterator[int]:
    return (int(group.partition(":")[0] or 0) for group in groups)


def _color(numbers: Iterator[int], has_color_space: bool) -> str:
    """Reads "5, entry" or "2, red, green, blue". Anything else gives no colour."""
    form = next(numbers, 0)
    wanted = {5: 1, 2: 3 + has_color_space}.get(form, 0)
    values = [next(numbers, 256) for _ in range(wanted)][-3:]
    if not values or max(values) > 255:
        return ""
    return str(values[0]) if form == 5 else "#" + bytes(values).hex()
