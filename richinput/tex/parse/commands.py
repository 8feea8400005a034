"""The commands that a formula may use."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from richinput.tex.parse import vocabulary as words
from richinput.tex.parse.constructs import CONSTRUCTS
from richinput.tex.parse.macros import macro_from
from richinput.tex.symbols import is_word, symbol_commands

_OTHERS = {
    **dict.fromkeys((r"\right", r"\limits", r"\nolimits", r"\hline", r"\hdashline"), 0),
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\DeclareMathOperator"), 2),
    r"\end": 1,
}


@cache
def arities() -> dict[str, int]:
    """Maps every command, with its backslash, to its number of required arguments."""
    plain = (*symbol_commands(), *words.IGNORED, *words.FONT_SWITCHES, *words.INFIX_FRACTIONS)
    return {
        **dict.fromkeys(plain, 0),
        **{name: construct.arity for name, construct in CONSTRUCTS.items()},
        **{name: macro_from(body).arity for name, body in words.ALIASES.items()},
        **_OTHERS,
    }


def by_command(macros: Mapping[str, str]) -> dict[str, str]:
    """Puts a backslash before each name that the user wrote without one."""
    return {"\\" + name.removeprefix("\\"): body for name, body in macros.items()}


def renderable_commands(macros: Mapping[str, str] = {}) -> dict[str, int]:
    """Maps each command's name, without its backslash, to its number of required arguments."""
    own = {name: macro_from(body).arity for name, body in by_command(macros).items()}
    return {name[1:]: count for name, count in (arities() | own).items() if is_word(name)}
