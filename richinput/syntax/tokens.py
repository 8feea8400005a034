"""A cheaper form of markdown-it's token, which also knows where it is."""

from __future__ import annotations

from typing import Literal

from markdown_it.token import Token


class PlacedToken(Token):
    """Stands for source[start:end]. Fields that a rule does not set keep the class's defaults."""

    map = children = None
    content = markup = info = ""
    block = hidden = False

    def __init__(self, kind: str, tag: str, nesting: Literal[-1, 0, 1], level: int, start: int):
        self.type, self.tag, self.nesting, self.level = kind, tag, nesting, level
        self.start = self.end = start
        self.meta = {}
