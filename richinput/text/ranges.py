"""A stretch of a text."""

from typing import NamedTuple


class Range(NamedTuple):
    start: int
    end: int
