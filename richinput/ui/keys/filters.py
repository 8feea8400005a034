"""Filters that the key tables share, and a way to join them without `&`.

`a & b` is cached in `a`. Where `a` is one of prompt_toolkit's own, that keeps `b`, and the
whole prompt that it refers to, for as long as the process lives.
"""

from __future__ import annotations

from prompt_toolkit.filters import (
    Condition,
    Filter,
    FilterOrBool,
    emacs_insert_mode,
    to_filter,
    vi_insert_mode,
)

INSERTING = vi_insert_mode | emacs_insert_mode


def all_of(*filters: FilterOrBool) -> Filter:
    """Asks them in order, and no further than the first that is false."""
    asked = [to_filter(each) for each in filters if each is not True]
    return Condition(lambda: all(each() for each in asked))
