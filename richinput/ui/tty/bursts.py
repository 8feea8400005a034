"""A burst is text that arrives in one read with no paste markers.

It may be a paste, the output of an input method, or typing that a slow link held up.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.text.controls import unify_line_breaks

# What becomes of a burst: nothing; `BurstKey`s; a paste; or a paste unless it is short.
Bursts = Literal["off", "mark", "paste", "edit"]

_LONGEST_SHORT = 8
# A burst may be fast typing, so this much of its first line stays keys and can type through
# a closer of ours.
_MOST_TYPED = 64
_BLANKS = {Keys.ControlM: "\r", Keys.ControlJ: "\n", Keys.ControlI: "\t"}
_PREFIXES = (Keys.Escape, Keys.ControlX, Keys.Ignore)


class BurstKey(KeyPress):
    """A key that came in one read with other text."""


class ShortBurstKey(BurstKey):
    """A key from a burst so short that it is more likely typing than a paste."""


class BurstPaste(BurstKey):
    """`typed` is its start, which has come as keys. If that is "", it goes on from the last."""

    def __init__(self, text: str, typed: str | None) -> None:
        super().__init__(Keys.BracketedPaste, text)
        self.typed = typed


def with_bursts(keys: list[KeyPress], mode: Bursts, continued: bool) -> list[KeyPress]:
    """Treats each burst among the keys of one read as `mode` says.

    `continued` says that this read is the rest of a long burst.
    """
    if mode == "off":
        return keys
    result: list[KeyPress] = []
    for is_text, run in _runs(keys):
        if not is_text or (len(run) == 1 and not continued):
            result += run
            continue
        kind = ShortBurstKey if len(run) <= _LONGEST_SHORT and not continued else BurstKey
        marked: list[KeyPress] = [kind(key.key, key.data) for key in run]
        # No key sends CRLF, so text that has one was pasted.
        is_typing = kind is ShortBurstKey and "\r\n" not in "".join(key.data for key in run)
        if mode == "mark" or (mode == "edit" and is_typing):
            result += marked
        else:
            result += _pasted(run, marked, continued)
    return result


def _pasted(run: list[KeyPress], marked: list[KeyPress], continued: bool) -> list[KeyPress]:
    """Makes a burst a paste. A last Enter stays a key if it is the only line break."""
    text = "".join(key.data for key in run)
    last: list[KeyPress] = []
    typed = 0
    if not continued:
        body = text.removesuffix("\r\n") if text.endswith("\r\n") else text[:-1]
        if text[-1] in "\r\n\t" and "\r" not in body and "\n" not in body:
            text, last = body, [run[len(body)]]
        if len(text) < 2 and text.isprintable():
            return run[: len(text)] + last
        while typed < min(len(text), _MOST_TYPED) and text[typed] not in "\r\n\t":
            typed += 1
    rest = unify_line_breaks(text[typed:])
    paste = BurstPaste(rest, text[:typed] if typed or continued else None)
    return [*marked[:typed], *([paste] if rest else []), *last]


def _runs(keys: list[KeyPress]) -> Iterator[tuple[bool, list[KeyPress]]]:
    """Groups keys into runs, and says which are text. Cursor reports go first, to cut no run."""
    yield False, [key for key in keys if key.key == Keys.CPRResponse]
    keys = [key for key in keys if key.key != Keys.CPRResponse]

    def is_text(index: int) -> bool:
        key = keys[index]
        if index and keys[index - 1].key in _PREFIXES:
            return False
        return key.data == _BLANKS.get(key.key) if isinstance(key.key, Keys) else bool(key.data)

    for text, indexes in groupby(range(len(keys)), is_text):
        yield text, [keys[index] for index in indexes]
