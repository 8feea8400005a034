"""What completion shows beside a command or an environment."""

import pytest

from richinput.tex.formula import command_symbol, environment_symbol
from richinput.tex.parse.commands import renderable_commands, renderable_environments

SYMBOLS = "partial:∂ frac:a/b sqrt:√x hat:x̂ mathbb:𝔸 symbfit:𝑨 abs:|x| ce:H₂O dv:dy/dx ohm:Ω"


@pytest.mark.parametrize("pair", [*SYMBOLS.split(), "sin:", "left:", "quad:", "text:", "nosuch:"])
def test_a_command_shows_its_symbol_or_a_sample_or_nothing(pair):
    name, _, symbol = pair.partition(":")
    assert command_symbol(name) == symbol


def test_the_users_macros_show_what_they_make():
    macros = {"ce": r"\alpha", r"\pair": r"(#1,#2)", "long": "a+" * 20 + "a", "bad": "\x1b"}
    assert [command_symbol(name, macros) for name in ("ce", "pair", "long", "bad")] == [
        "α",
        "(a, b)",
        "",
        "",
    ]


def test_every_symbol_is_short_and_printable():
    symbols = [command_symbol(name) for name in renderable_commands()]
    assert all(symbol.isprintable() and len(symbol) <= 12 for symbol in symbols)
    assert sum(map(bool, symbols)) > 0.8 * len(symbols)


def test_an_environment_shows_its_brackets_and_shape():
    names = ("pmatrix", "cases", "align*", "nosuch")
    assert list(map(environment_symbol, names)) == ["(⋮⋮)", "{⋮", "⋮=⋮", ""]
    assert all(map(environment_symbol, renderable_environments()))
