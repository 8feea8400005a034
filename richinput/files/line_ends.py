"""Editing sees only LF. This carries each line's own end through the edits, for the next save."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from io import StringIO

# Each line's end is kept as one byte, with NUL standing for CRLF.
_CRLF, _LF, _CR = b"\0\n\r"
_TEXTS = {_LF: "\n", _CRLF: "\r\n", _CR: "\r"}
_NAMES = {_LF: "LF", _CRLF: "CRLF", _CR: "CR"}
_OTHER_BYTES = bytes(set(range(256)) - set(_TEXTS))
# In an edit of more lines than this, ends stay by position, since comparing would fill the memory.
_MOST_COMPARED_LINES = 500_000


class LineEnds:
    """Holds a file's `text` with LF line ends, and knows how each line ends on disk."""

    def __init__(self, raw: str) -> None:
        self.text = raw.replace("\r\n", "\n").replace("\r", "\n")
        narrow = raw.encode("ascii", "replace").replace(b"\0", b"?")
        ends = narrow.replace(b"\r\n", b"\0").translate(None, _OTHER_BYTES)
        self._kinds = sorted(filter(ends.count, _TEXTS), key=ends.count, reverse=True) or [_LF]
        self._usual = self._kinds[0]
        # The last line has no end, but gets one if it stops being the last.
        self._ends = bytearray(ends + bytes([self._usual])) if len(self._kinds) > 1 else None

    @property
    def usual(self) -> str:
        """How most lines end, and so how a new one does."""
        return _TEXTS[self._usual]

    @property
    def name(self) -> str:
        """Names the kinds of end that the text has, commonest first, as in `LF+CRLF`."""
        ends = self._ends
        used = [kind for kind in self._kinds if ends is None or ends.find(kind, 0, -1) >= 0]
        return "+".join(_NAMES[kind] for kind in used or self._kinds[:1])

    def edit(self, text: str, start: int, old_end: int) -> Callable[[str], None]:
        """Follows an edit that made `text` by replacing what stood from `start` to `old_end`.

        Returns the function that takes the edit back, given the text as it then is again.
        """
        old, self.text, ends = self.text, text, self._ends
        first, removed, added = 0, bytearray(), bytearray()
        new_end = old_end + len(text) - len(old)
        if ends and (old.count("\n", start, old_end) or text.count("\n", start, new_end)):
            first = old.count("\n", 0, start)
            removed = ends[first : first + old.count("\n", start, old_end) + 1]
            before, after = _whole_lines(old, start, old_end), _whole_lines(text, start, new_end)
            keeps_head = old[start - 1] != "\n" if start else old_end == len(old)
            added = self._carry(removed, before, after, keeps_head)
            ends[first : first + len(removed)] = added
        count = len(added)

        def take_back(restored: str) -> None:
            self.text = restored
            if ends:
                ends[first : first + count] = removed

        return take_back

    def restored(self) -> str:
        """Returns the text with each old line ending as it did, and each new one as most do."""
        if self._ends is None:
            return self.text.replace("\n", self.usual)
        raw, previous = StringIO(newline=""), _LF
        for line, end in zip(StringIO(self.text, newline="\n"), self._ends, strict=False):
            if previous == _CR and end == _LF and line == "\n":
                end = _CRLF  # CR, an empty line and LF would be read back as one CRLF.
            raw.write(line.replace("\n", _TEXTS[end]))
            previous = end
        return raw.getvalue()

    def _carry(self, ends: bytearray, before: str, after: str, keeps_head: bool) -> bytearray:
        """Gives the ends for the lines of `after`, which replace those of `before`."""
        count, usual = after.count("\n") + 1, bytes([self._usual])
        if len(ends) + count > _MOST_COMPARED_LINES:
            return ends[-count:].rjust(count, usual)
        origins = _origins(before.split("\n"), after.split("\n"), keeps_head)
        return bytearray(self._usual if origin is None else ends[origin] for origin in origins)


def _whole_lines(text: str, start: int, end: int) -> str:
    last = text.find("\n", end)
    return text[text.rfind("\n", 0, start) + 1 : len(text) if last < 0 else last]


def _origins(old: list[str], new: list[str], keeps_head: bool) -> list[int | None]:
    """Gives, for each line that an edit left, the index of the line that it was, or None.

    An edit says only which stretch of text it replaced, and that may hold lines that it moved or
    did not touch. With `keeps_head`, equal first lines are the same lines, as they are when the
    edit began in mid-line or replaced the whole text.
    """
    head = 0
    while keeps_head and head < min(len(old), len(new)) and old[head] == new[head]:
        head += 1
    places = defaultdict(list)
    for index in range(head, len(old)):
        places[old[index]].append(index)
    counts = Counter(new[head:])
    kept = {line: indexes for line, indexes in places.items() if len(indexes) == counts[line]}
    free = {index for index in range(head, len(old)) if old[index] not in kept}
    # From the end: when lines are split or joined, it is the last break that survives.
    origins: list[int | None] = []
    below = len(old)
    for line in reversed(new[head:]):
        if line in kept or below - 1 in free:
            below = kept[line].pop() if line in kept else below - 1
            free.discard(below)
            origins.append(below)
        else:
            origins.append(None)
    return [*range(head), *reversed(origins)]
