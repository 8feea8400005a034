"""The siunitx package: numbers, quantities, angles, ranges and lists. Digits stay as typed."""

from __future__ import annotations

import re

from richinput.tex.parse.packages.calls import Call, Translator, named
from richinput.tex.parse.packages.units import (
    ABBREVIATIONS,
    COMMANDS,
    SHARED_NAMES,
    follows_in_unit,
    symbol_of,
    unit,
)
from richinput.tex.tree import TexError

_DIGITS = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_NUMBER = (
    r"(?P<comparison>[<>]|\\(?:approx|sim|[lg]eq?|ll|gg))?"
    r"(?P<sign>[-+]|\\pm|\\mp)?"
    rf"(?P<digits>{_DIGITS}?(?:\\pi)?(?:\(\d+\))?)"
    rf"(?:\\pm(?P<uncertainty>{_DIGITS}))?"
    r"(?:(?:[eEdD]|(?:\\times|\\cdot|^)10\^)(?P<exponent>[-+]?\d+|\{[-+]?\d+\}))?"
)
# These options change only the look. Others, such as rounding, would change what is said.
_STYLE_OPTION = (
    r"per-mode|per-symbol|separate-uncertainty|uncertainty-mode|inter-unit-product|mode|colou?r"
    r"|(range|list|product|group|detect|output|exponent-product|fraction|quantity|tight)[-a-z]*"
)


def _skip_options(call: Call) -> None:
    for option in re.sub(r"\{[^{}]*\}", "", call.option()).split(","):
        name = option.partition("=")[0].strip()
        if name and not re.fullmatch(_STYLE_OPTION, name):
            raise TexError(f"unknown option {name[:30]}")


def number(source: str, units: str = "") -> str:
    """Translates a number, and puts `units`, which are already translated, after it."""
    text = re.sub(r" |\\,", "", source).replace("+-", r"\pm").replace("±", r"\pm").replace("−", "-")
    found = re.fullmatch(_NUMBER, text, re.ASCII)
    if not found or not (found["digits"] or (found["exponent"] and not found["uncertainty"])):
        raise TexError(f"{source[:30] or 'nothing'} is not a number")
    part = {name: value.replace(",", "{,}") for name, value in found.groupdict("").items()}
    value = f"{part['sign']} {part['digits']}"
    if part["uncertainty"]:
        value += rf"\pm {part['uncertainty']}"
        value = f"({value})" if units or part["exponent"] else value
    if part["exponent"]:
        exponent = re.sub(r"^\+?(-?)0*(?=\d)", r"\1", part["exponent"].strip("{}"))
        value += (r"\times " if part["digits"] else "") + f"10^{{{exponent}}}"
    return part["comparison"] + with_unit(value, units)


def with_unit(value: str, units: str) -> str:
    """Joins a number and its units, which are both translated."""
    return f"{{{value}{_gap_before(units)}{units}}}"


def _gap_before(units: str) -> str:
    return "" if re.fullmatch(r"\\mathrm\{[°′″]\}|/.*|", units) else r"\,"


def _product(source: str, units: str = "") -> str:
    return r"\times ".join(number(factor, units) for factor in source.split("x"))


def _number(call: Call) -> str:
    _skip_options(call)
    return _product(call.own_notation())


def _unit(call: Call) -> str:
    _skip_options(call)
    return f"{{{unit(call.own_notation())}}}"


def quantity(call: Call) -> str:
    _skip_options(call)
    value = call.own_notation()
    before = call.option()  # A currency's sign, in `\SI{5}[\$]{}`.
    units = unit(call.own_notation())
    return before + (_product(value, units) if value else f"{{{units}}}")


def has_number_and_unit(call: Call) -> bool:
    """Whether two groups follow, perhaps after options. It takes nothing."""
    tokens = call.tokens
    option = tokens.optional()
    first = tokens.argument(call.name) if tokens.peek() == "{" else None
    found = first is not None and tokens.peek() == "{"
    tokens.push([] if first is None else ["{", *first, "}"])
    tokens.push([] if option is None else ["[", *option, "]"])
    return found


def _units_if_any(call: Call) -> str:
    return "" if call.name.startswith(r"\num") else unit(call.own_notation())


def _range(call: Call) -> str:
    _skip_options(call)
    ends, units = (call.own_notation(), call.own_notation()), _units_if_any(call)
    return r"\text{ to }".join(number(end, units) for end in ends)


def _list(call: Call) -> str:
    _skip_options(call)
    values, units = call.own_notation().split(";"), _units_if_any(call)
    *others, last = (number(value, units) for value in values)
    return r",\ ".join(others) + r"\text{ and }" + last if others else last


def _angle(call: Call) -> str:
    _skip_options(call)
    parts = [part.strip() for part in call.own_notation().split(";")]
    if len(parts) > 3 or not any(parts):
        raise TexError(f"{call.name} takes degrees;minutes;seconds")
    signs = (r"\mathrm{°}", "'", "''")
    return "".join(number(part) + sign for part, sign in zip(parts, signs, strict=False) if part)


def _bare_unit(call: Call) -> str | None:
    """Reads the names of a unit that stand in a formula by themselves, as in `10 \\kilo\\ohm`."""
    tokens, names = call.tokens, [call.name]
    is_after_number = call.before.isdigit() or call.before in ("}", r"\,")
    # Elsewhere, \V or \mA is more likely a macro that we were not given.
    if call.name not in COMMANDS and not is_after_number:
        return None
    if call.name in SHARED_NAMES and not follows_in_unit("", tokens.peek()):
        return None
    while follows_in_unit(names[-1], tokens.peek()) and not call.is_macro(tokens.peek()):
        names.append(tokens.take())
        if COMMANDS.get(names[-1]):
            names[-1] += f"{{{tokens.word(names[-1])}}}"
    if len(names) == 1 and tokens.peek() == "{":  # As in \gray{x}, it is some other command.
        return None
    is_lone = len(names) == 1 and symbol_of(call.name)
    units = rf"\mathrm{{{symbol_of(call.name)}}}" if is_lone else unit("".join(names))
    is_after_value = call.before[:1].isalnum() or call.before in ("}", ")")
    return (_gap_before(units) if is_after_value else "") + f"{{{units}}}"


# Of the names that plain LaTeX has too, only this one can start a unit, before another name.
_STARTS_OF_UNITS = {*COMMANDS, *ABBREVIATIONS} - SHARED_NAMES | {r"\square"}

TRANSLATORS = {
    **dict.fromkeys(_STARTS_OF_UNITS - {r"\tothe", r"\raiseto"}, Translator(_bare_unit)),
    **named("num numproduct", Translator(_number, 1)),
    **named("si unit", Translator(_unit, 1)),
    **named("SI qtyproduct", Translator(quantity, 2)),
    **named("numrange", Translator(_range, 2)),
    **named("SIrange qtyrange", Translator(_range, 3)),
    **named("numlist", Translator(_list, 1)),
    **named("SIlist qtylist", Translator(_list, 2)),
    **named("ang", Translator(_angle, 1)),
}
