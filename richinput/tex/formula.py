"""Parse a formula, then draw it on one row, in two dimensions or as MathML."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape, unescape
from typing import Any

from richinput.text.controls import visible
from richinput.text.metrics import Metrics


class TexError(Exception):
    """Why a formula stays source, in words for the user."""


@dataclass(frozen=True)
class Formula:
    text: str


def _flat(element: Any) -> str:
    parts = [_flat(child) for child in element]
    forms = {"mfrac": "({})/({})", "msup": "{}^({})", "msub": "{}_({})", "msqrt": "√({})"}
    if element.tag in forms:
        return forms[element.tag].format(*parts)
    if element.tag not in ("math", "mrow", "mi", "mn", "mo") or "\\" in (element.text or ""):
        raise TexError("not supported")
    return visible(unescape(element.text or "")) + "".join(parts)


def parse(tex: str, macros: Mapping[str, str] = {}) -> Formula:
    from latex2mathml.converter import convert_to_element

    try:
        return Formula(_flat(convert_to_element(expand_macros(tex, macros))))
    except Exception as error:
        raise TexError("not supported") from error


def inline_text(formula: Formula) -> str:
    return formula.text


def display_rows(formula: Formula, width: int, metrics: Metrics) -> list[str] | None:
    return [formula.text] if metrics.width(formula.text) <= width else None


def mathml(formula: Formula, display: bool) -> str:
    return f"<math><mtext>{escape(formula.text)}</mtext></math>"


def expand_macros(tex: str, macros: Mapping[str, str]) -> str:
    if len(tex) > 500 or "\\def" in tex or "\\new" in tex:
        raise TexError("not supported")
    return tex
