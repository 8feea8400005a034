"""The renderer's values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from richinput.text.metrics import Metrics

NO_SOURCE = -1
# A word for a span's role. It lets a row end anywhere inside that span.
BREAKABLE = "breakable"
# Starts a word for a span's role that makes it a hyperlink. The address follows, percent-encoded.
HREF = "href:"


class Span(NamedTuple):
    """A run of text in one style.

    `role` is a list of words, later ones winning: names from the theme ("heading strong"), or the
    literal colours of a picture's cells ("fg:#102030", "bg:#102030", "fg:17" for a palette entry).
    `offset` is where the text came from in its block's source. In a `verbatim` span character i
    came from `offset + i`; otherwise the whole span stands for `offset`.
    """

    text: str
    role: str = ""
    offset: int = NO_SOURCE
    verbatim: bool = False


Spans = tuple[Span, ...]


class Line(NamedTuple):
    """One logical line. It has no width, so it can be laid out again at any.

    `prefix` starts its first row and `continuation` each further one. A "fill" line repeats its
    one character to the right edge. An "exact" one is code to be copied: it wraps as "char" does,
    unless it is printed for the terminal to wrap.
    """

    spans: Spans
    prefix: Spans = ()
    continuation: Spans = ()
    wrap: Literal["word", "char", "fill", "exact"] = "word"


class Row(NamedTuple):
    """One screen row, never wider than asked. Its text is safe to print.

    An exact one is a whole line instead, however long, with its tabs and its trailing blanks.
    """

    spans: Spans
    is_exact: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Figure(NamedTuple):
    """A table, display formula, frame or picture: what cannot be drawn without a width.

    `draw` takes the room left by the prefixes. Where it gives None, `fallback` is shown.
    """

    draw: Callable[[int, Metrics], Sequence[Spans] | None]
    fallback: tuple[Line, ...]
    prefix: Spans = ()
    continuation: Spans = ()


Item = Line | Figure
