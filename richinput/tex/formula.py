"""Parse a formula, then draw it on one row, in two dimensions or as MathML."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from richinput.tex.draw.breaking import fitted, fitted_row
from richinput.tex.draw.display import Layout
from richinput.tex.draw.inline import flat
from richinput.tex.draw.markup import math_element
from richinput.tex.errors import MAX_LENGTH, TexError
from richinput.tex.parse.commands import arities
from richinput.tex.parse.constructs import CONSTRUCTS
from richinput.tex.parse.environments import whole_formula
from richinput.tex.parse.macros import expand
from richinput.tex.parse.reader import convert
from richinput.tex.parse.rewriter import Rewriter
from richinput.tex.parse.tokens import tokenize, untokenize
from richinput.tex.parse.vocabulary import ALIASES
from richinput.tex.tree import Node
from richinput.text.metrics import Metrics

__all__ = ["Formula", "TexError", "display_rows", "expand_macros", "inline_text", "mathml", "parse"]


@dataclass(frozen=True, eq=False)
class Formula:
    """A formula that passed every check."""

    tree: Node


def parse(tex: str, macros: Mapping[str, str] = {}) -> Formula:
    """Raises TexError if any part of `tex` is not understood."""
    # Past the limit one more character is enough to fail, and the cache keeps no huge key.
    result = _parse(tex[: MAX_LENGTH + 1], tuple(macros.items()))
    if isinstance(result, str):
        raise TexError(result)
    return result


@lru_cache(maxsize=512)
def _parse(tex: str, macros: tuple[tuple[str, str], ...]) -> Formula | str:
    try:
        rewriter = Rewriter(_expanded(tex, ALIASES | _by_command(dict(macros))), CONSTRUCTS)
        return Formula(convert(whole_formula(rewriter), rewriter.notes))
    except TexError as error:
        return str(error)


def inline_text(formula: Formula) -> str:
    """The one-row form. Raises TexError if there is no faithful one."""
    text = flat(formula.tree).strip()
    if not text:
        raise TexError("nothing to show")
    return text


def display_rows(formula: Formula, width: int, metrics: Metrics) -> list[str] | None:
    """Rows of at most `width` cells, or None if the formula does not fit or shows nothing."""
    layout = Layout(metrics)
    try:
        box = fitted(layout, formula.tree, width) or fitted_row(layout, formula.tree, width)
    except TexError:
        return None
    rows = [row.rstrip() for row in box.rows] if box else []
    filled = [index for index, row in enumerate(rows) if row]
    if not filled:
        return None
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    return [row[margin:] for row in rows[filled[0] : filled[-1] + 1]]


def mathml(formula: Formula, display: bool) -> str:
    """A well-formed `<math>` element."""
    return math_element(formula.tree, display)


def expand_macros(tex: str, macros: Mapping[str, str]) -> str:
    """`tex` with its own macros and `macros` replaced, for another typesetter."""
    return untokenize(_expanded(tex, _by_command(macros)))


def _by_command(macros: Mapping[str, str]) -> dict[str, str]:
    return {"\\" + name.removeprefix("\\"): body for name, body in macros.items()}


def _expanded(tex: str, macros: Mapping[str, str]) -> list[str]:
    return expand(tokenize(tex), macros, arities().get)
