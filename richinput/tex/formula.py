"""Parse a formula, then draw it on one row, in two dimensions or as MathML."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from richinput.tex.draw.breaking import fitted, fitted_row
from richinput.tex.draw.display import BoxMaker
from richinput.tex.draw.inline import one_row_text
from richinput.tex.draw.markup import math_element
from richinput.tex.parse.commands import arity, by_command, sample_of
from richinput.tex.parse.constructs import CONSTRUCTS
from richinput.tex.parse.environments import ENVIRONMENTS, whole_formula
from richinput.tex.parse.macros import expand
from richinput.tex.parse.parser import Parser
from richinput.tex.parse.tokens import tokenize, untokenize, without_comments
from richinput.tex.parse.vocabulary import ALIASES
from richinput.tex.tree import MAX_DEPTH, MAX_LENGTH, TOO_DEEP, Node, TexError, depth_of
from richinput.text.metrics import Metrics

__all__ = [
    "TexError",
    "command_symbol",
    "display_rows",
    "environment_symbol",
    "expand_macros",
    "inline_text",
    "mathml",
    "parse",
]


# Brackets add levels that the parser does not count: at most a script, a pair and a row each.
_MAX_LEVELS = 3 * MAX_DEPTH + 2
_LONGEST_SYMBOL = 12
_SKETCHES = {"matrix": "⋮⋮", "cases": "⋮", "aligned": "⋮=⋮", "lines": "⋮", "stack": "⋮"}


def parse(tex: str, macros: Mapping[str, str] = {}, *, display: bool = False) -> Node:
    """Builds the checked tree. Raises TexError if any part of `tex` is not understood.

    Only a `display` may have comments: within a line, TeX would lose the closing dollar to one.
    """
    tex = without_comments(tex) if display else tex
    # Past the limit one more character is enough to fail, and the cache keeps no huge key.
    result = _parse(tex[: MAX_LENGTH + 1], tuple(macros.items()))
    if isinstance(result, str):
        raise TexError(result)
    return result


@lru_cache(maxsize=512)
def _parse(tex: str, macros: tuple[tuple[str, str], ...]) -> Node | str:
    try:
        tokens = _expanded(tex, dict(macros), ALIASES)
        tree = whole_formula(Parser(tokens, CONSTRUCTS))
    except TexError as error:
        return str(error)
    too_deep = len(tokens) > _MAX_LEVELS and depth_of(tree) > _MAX_LEVELS
    return TOO_DEEP if too_deep else tree


def inline_text(formula: Node) -> str:
    """Draws the formula on one row. Raises TexError if there is no faithful one."""
    text = one_row_text(formula).strip()
    if not text:
        raise TexError("nothing to show")
    return text


def display_rows(formula: Node, width: int, metrics: Metrics) -> list[str] | None:
    """Draws rows of at most `width` cells. Returns None if it does not fit or shows nothing."""
    maker = _box_maker(metrics)
    try:
        box = fitted(maker, formula, width) or fitted_row(maker, formula, width)
    except TexError:
        return None
    rows = [row.rstrip() for row in box.rows] if box else []
    filled = [index for index, row in enumerate(rows) if row]
    if not filled:
        return None
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    return [row[margin:] for row in rows[filled[0] : filled[-1] + 1]]


@lru_cache(maxsize=4)
def _box_maker(metrics: Metrics) -> BoxMaker:
    return BoxMaker(metrics)


def mathml(formula: Node, display: bool) -> str:
    """Writes the formula as a well-formed `<math>` element."""
    return math_element(formula, display)


def expand_macros(tex: str, macros: Mapping[str, str]) -> str:
    """Replaces the macros that `tex` defines, and `macros`, for another typesetter."""
    return untokenize(_expanded(without_comments(tex), macros, {}))


def _expanded(tex: str, macros: Mapping[str, str], aliases: Mapping[str, str]) -> list[str]:
    return expand(tokenize(tex), by_command(macros), aliases, arity)


def command_symbol(name: str, macros: Mapping[str, str] = {}) -> str:
    """Returns what to show beside a command on offer: its symbol, a small sample, or ""."""
    with suppress(TexError):
        text = inline_text(parse(sample_of(name, macros), macros))
        return text if len(text) <= _LONGEST_SYMBOL and text not in (name, "x") else ""
    return ""


def environment_symbol(name: str) -> str:
    """Returns what to show beside an environment on offer: its brackets around its shape."""
    shape = ENVIRONMENTS.get(name.removesuffix("*"))
    return shape.left + _SKETCHES[shape.style] + shape.right if shape else ""
