"""A burst is text that arrives in one read with no paste markers.

It may be a paste, the output of an input method, or typing that a slow link held up.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.text.controls import unify_line_breaks

# A burst may be fast typing, so this much of its first line stays keys and can type through
# a closer of ours.
_MOST_TYPED = 64
_BLANKS = {Keys.ControlM: "\r", Keys.ControlJ: "\n", Keys.ControlI: "\t"}
_PREFIXES = (Keys.Escape, Keys.ControlX, Keys.Ignore)


class BurstKey(KeyPress):
    """A key that came in one read with other text."""


def mark_bursts(keys: list[KeyPress]) -> list[KeyPress]:
    """Turns each burst among the keys of one read into `BurstKey`s."""
    marked: list[KeyPress] = []
    for is_text, run in _runs(keys):
        marked += _marked(run) if is_text and len(run) > 1 else run
    return marked


def paste_bursts(keys: list[KeyPress], continued: bool = False) -> list[KeyPress]:
    """Turns each burst among the keys of one read into a paste.

    A last Enter stays a key if it is the only line break. `continued` says that this read is
    the rest of a paste.
    """
    result: list[KeyPress] = []
    for is_text, run in _runs(keys):
        result += _pasted(run, continued) if is_text and (len(run) > 1 or continued) else run
    return result


def _pasted(run: list[KeyPress], continued: bool) -> list[KeyPress]:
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
    return _marked(run[:typed]) + [BurstKey(Keys.BracketedPaste, rest)] * bool(rest) + last


def _marked(run: list[KeyPress]) -> list[KeyPress]:
    return [BurstKey(key.key, key.data) for key in run]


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
