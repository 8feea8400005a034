"""How the renderer names a picture, and what it may get back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from richinput.lines.model import Spans

PictureKind = Literal["math", "inline-math", "mermaid", "image"]


class PictureRequest(NamedTuple):
    """`source` is TeX, Mermaid code, or an image's reference as the user meant it."""

    kind: PictureKind
    source: str
    columns: int  # The most that it may take.
    # Whether it is an image's path among other words. Only a draft's, naming a file, gets a card.
    in_sentence: bool = False


class Picture(NamedTuple):
    """Ready cells, if any, and a short status or reason to show with or instead of them."""

    rows: tuple[Spans, ...] = ()
    status: str = ""
    # For a formula with no rows: the colour of the typeset ones around it, which its text takes.
    ink: str = ""


# Answers at once from what is ready, and takes the call as a wish for the picture.
# None means that the text form stands. Rows are laid out again when an answer changes.
PictureLookup = Callable[[PictureRequest], Picture | None]
