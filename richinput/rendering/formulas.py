"""Formulas as pictures or text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from richinput.lines.model import Span, Spans
from richinput.lines.spans import blank, standing_for, width_of
from richinput.rendering.options import Options
from richinput.rendering.pictures import Picture
from richinput.text.metrics import Metrics
from richinput.text.patterns import lazy_module

if TYPE_CHECKING:
    from richinput.tex import formula
else:
    formula = lazy_module("richinput.tex.formula")

_INDENT = 2


def inline_formula(tex: str, options: Options, offset: int, marks: str = "") -> Spans | None:
    """One row, or None if the formula stays source."""
    if not options.config.math:
        return None
    picture = None
    try:
        text = formula.inline_text(formula.parse(tex, options.config.macros))
        if options.pictures:
            expanded = formula.expand_macros(tex, options.config.macros)
            picture = options.picture("inline-math", expanded, options.columns)
            if picture and picture.rows:
                return standing_for(picture.rows[0], offset)
    except formula.TexError:
        return None
    return (Span(text, f"{marks} {_text_role(picture)}", offset),) if text.strip() else None


def display_formula(
    tex: str, options: Options, offset: int, width: int, metrics: Metrics
) -> list[Spans] | None:
    """Rows no wider than `width`, or None if the formula stays source."""
    if not options.config.math:
        return None
    try:
        parsed = formula.parse(tex, options.config.macros, display=True)
        expanded = formula.expand_macros(tex, options.config.macros) if options.pictures else tex
        picture = options.picture("math", expanded, width)
        if picture and picture.rows:
            rows = [standing_for(row, offset) for row in picture.rows]
        else:
            rows = [
                (Span(text, _text_role(picture), offset),)
                for text in formula.display_rows(parsed, width, metrics) or ()
            ]
    except formula.TexError:
        return None
    widest = max((width_of(row, metrics) for row in rows), default=0)
    spare = width - widest
    margin = blank(spare // 2 if options.medium == "page" else min(_INDENT, spare))
    return [margin + row for row in rows] if widest else None


def fault_role(options: Options) -> str:
    """The role that marks the source of a formula that could not be drawn, while editing."""
    return "math.faulty" if options.editing and options.config.math else ""


def formula_fault(tex: str, options: Options) -> str:
    """Why a formula that could not be drawn stays source."""
    try:
        formula.inline_text(formula.parse(tex, options.config.macros))
    except formula.TexError as error:
        return str(error)
    return "it does not fit"


def _text_role(picture: Picture | None) -> str:
    """Among typeset formulas, one that stays text takes their colour."""
    return f"math fg:{picture.ink}" if picture and picture.ink else "math"
