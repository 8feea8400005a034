"""The alphabets of the unicode-math package."""

from __future__ import annotations

from functools import partial

from richinput.tex.alphabets import Font, styled
from richinput.tex.parse.packages.calls import Call, Translator, named, template
from richinput.tex.parse.tokens import tokenize, untokenize
from richinput.tex.parse.vocabulary import ACCENTS, SPACES
from richinput.tex.symbols import is_word, symbol_named
from richinput.tex.tree import TexError

_PLAIN_LATEX = {
    "symup symrm": "mathrm",
    "symit symnormal": "mathit",
    "symsf symsfup mathsfup": "mathsf",
    "symtt": "mathtt",
    "symbb": "mathbb",
    "symcal symscr": "mathcal",
    "symfrak": "mathfrak",
}
# Plain LaTeX has no command for these, so each letter becomes Unicode's character for it.
_FAMILIES = {
    "symbf symbfup mathbfup": "BOLD",
    "symbfit": "BOLD ITALIC",
    "symsfit": "SANS-SERIF ITALIC",
    "symbfsf symbfsfup mathbfsf mathbfsfup": "SANS-SERIF BOLD",
    "symbfsfit mathbfsfit": "SANS-SERIF BOLD ITALIC",
    "symbfcal symbfscr mathbfcal mathbfscr": "BOLD SCRIPT",
    "symbffrak mathbffrak": "BOLD FRAKTUR",
    "symbbit mathbbit": "DOUBLE-STRUCK ITALIC",
}


def _restyled(token: str, family: str, command: str) -> str:
    symbol = symbol_named(token)
    if is_word(token) and not (symbol or token in ACCENTS or token in SPACES):
        raise TexError(f"{token} within {command}")  # Its arguments may not be letters to show.
    char = symbol.text if symbol else token
    if command == r"\symbf" and "α" <= char <= "ϵ":  # By default, small Greek stays italic.
        family = "BOLD ITALIC"
    letter = styled(char, Font(family))
    return token if letter == char else letter


def _alphabet(family: str, call: Call) -> str:
    tokens = [_restyled(token, family, call.name) for token in tokenize(call.own_notation())]
    return f"{{{untokenize(tokens)}}}"


TRANSLATORS: dict[str, Translator] = {}
for _names, _command in _PLAIN_LATEX.items():
    TRANSLATORS |= named(_names, template(f"\\{_command}{{#1}}"))
for _names, _family in _FAMILIES.items():
    TRANSLATORS |= named(_names, Translator(partial(_alphabet, _family), 1))
