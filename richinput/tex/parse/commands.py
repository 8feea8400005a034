"""The commands that a formula may use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from richinput.tex.parse import vocabulary as words
from richinput.tex.parse.constructs import CONSTRUCTS
from richinput.tex.parse.environments import ENVIRONMENTS
from richinput.tex.parse.macros import arity_of
from richinput.tex.parse.packages import TRANSLATORS, unicode_math, units
from richinput.tex.symbols import is_word, symbol_commands, symbol_named

_OTHERS = {
    **dict.fromkeys((r"\right", r"\limits", r"\nolimits", r"\hline", r"\hdashline"), 0),
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\DeclareMathOperator"), 2),
    r"\end": 1,
}
_SAMPLE_ARGUMENTS = {
    "ce": ["H2O"],
    "pu": ["3 m/s"],
    "num": ["2e3"],
    "ang": ["30"],
    **{name: ["m/s"] for name in ("si", "unit")},
    **{name: ["3", "m/s"] for name in ("SI", "qty")},
    **{name: ["y", "x"] for name in ("dv", "pdv", "fdv")},
}


_ARITIES = {
    **dict.fromkeys((*words.IGNORED, *words.FONT_SWITCHES, *words.INFIX_FRACTIONS), 0),
    **{name: construct.arity for name, construct in CONSTRUCTS.items()},
    **{name: arity_of(body) for name, body in words.ALIASES.items()},
    **_OTHERS,
}


def arity(command: str) -> int | None:
    """Counts the required arguments of a plain LaTeX command. Returns None if it is not one."""
    return _ARITIES.get(command, 0 if symbol_named(command) else None)


def by_command(macros: Mapping[str, str]) -> dict[str, str]:
    """Puts a backslash before each name that the user wrote without one."""
    return {"\\" + name.removeprefix("\\"): body for name, body in macros.items()}


def renderable_commands(macros: Mapping[str, str] = {}) -> dict[str, int]:
    """Maps each command's name, without its backslash, to its number of required arguments."""
    return {name[1:]: count for name, count in (_offered() | _arities_of(macros)).items()}


def renderable_environments() -> list[str]:
    return list(ENVIRONMENTS)


def sample_of(name: str, macros: Mapping[str, str]) -> str:
    """Writes a short formula that shows what the command `name` does."""
    command, own = "\\" + name, _arities_of(macros)
    count = own.get(command, _offered().get(command, 0))
    arguments: Sequence[str] = "x" if count == 1 else "abcdefghi"[:count]
    if command not in own:
        if arity(command) is None and (symbol := units.symbol_of(command)):
            return rf"\text{{{symbol}}}"
        is_alphabet = command in words.MATH_FONTS or command in unicode_math.TRANSLATORS
        arguments = "A" if is_alphabet else _SAMPLE_ARGUMENTS.get(name, arguments)
    return command + "".join(f"{{{argument}}}" for argument in arguments)


def _arities_of(macros: Mapping[str, str]) -> dict[str, int]:
    return {name: arity_of(body) for name, body in by_command(macros).items()}


@cache
def _offered() -> dict[str, int]:
    packages = {name: translator.arity for name, translator in TRANSLATORS.items()}
    for name in units.ABBREVIATIONS:
        packages.pop(name, None)
    everything = units.COMMANDS | packages | dict.fromkeys(symbol_commands(), 0) | _ARITIES
    return {name: count for name, count in everything.items() if is_word(name)}
