"""Editing sees only LF. This puts a file's own line ends back."""

from __future__ import annotations

import re
from collections import Counter
from difflib import SequenceMatcher

_LINE_END = re.compile("(\r\n?|\n)")
_NAMES = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}


class LineEnds:
    """The lines of a text as it was read, and how each one ended."""

    def __init__(self, raw: str) -> None:
        parts = _LINE_END.split(raw)
        self._lines, self._ends = parts[::2], parts[1::2]
        self._kinds = [end for end, _ in Counter(self._ends).most_common()] or ["\n"]
        self.text = "\n".join(self._lines)

    @property
    def name(self) -> str:
        return "+".join(_NAMES[kind] for kind in self._kinds)

    def restore(self, text: str) -> str:
        """`text` with each old line ending as it did, and each new one as most do."""
        usual = self._kinds[0]
        if len(self._kinds) == 1:
            return text.replace("\n", usual)
        lines = text.split("\n")
        old_ends = [*self._ends, usual]
        ends = [usual] * len(lines)
        for old, new in _pair_lines(self._lines, lines):
            ends[new] = old_ends[old]
        ends[-1] = ""
        for index in range(1, len(lines)):
            # CR, an empty line and LF would be read back as one CRLF.
            if ends[index - 1] == "\r" and not lines[index] and ends[index] == "\n":
                ends[index] = "\r\n"
        return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _pair_lines(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Indexes of lines that are the same, or that stand in each other's place."""
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    pairs = [(index, index) for index in range(head)]
    pairs += [(len(old) - back, len(new) - back) for back in range(1, tail + 1)]
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        # From the end: when lines are split or joined, it is the last break that survives.
        count = min(old_end - old_start, new_end - new_start)
        pairs += [(head + old_end - back, head + new_end - back) for back in range(1, count + 1)]
    return pairs


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))
