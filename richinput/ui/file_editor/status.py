"""The status row."""

from __future__ import annotations

from prompt_toolkit.formatted_text import StyleAndTextTuples
from wcwidth import wcswidth

from richinput.files.text_file import TextFile
from richinput.text.controls import visible
from richinput.ui.paint.hints import columns

_SHORTEST_NAME = 12


def status_row(file: TextFile, modified: bool, place: str, help_key: str) -> StyleAndTextTuples:
    """On a narrow screen the details go first, and then the middle of the name."""
    mark = " ● " if modified else " (new) " if not file.exists else " "
    name = visible(file.path.name).replace("\t", " ")
    details = [f"{file.encoding.name} {file.line_ends.name}", "^S save  ^Q quit"]
    details += [place, f"{help_key} help"]

    def room() -> int:
        return columns() - len(mark) - len("  ".join(details)) - 3

    while details and room() < min(wcswidth(name), _SHORTEST_NAME if len(details) < 3 else 30):
        del details[0]
    while wcswidth(name) > max(1, room()):
        middle = len(name) // 2
        name = f"{name[: max(0, middle - 1)]}…{name[middle + 1 :]}"
    gap = " " * (room() - wcswidth(name) + 1)
    return [("bold", f" {name}"), ("", f"{mark}{gap}{'  '.join(details)} ")]
