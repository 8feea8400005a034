"""The argument of \\text and its kin: words, with formulas between dollars."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

from richinput.tex.alphabets import ITALIC, Font, styled
from richinput.tex.parse.parser import Parser, misplaced
from richinput.tex.parse.rows import group
from richinput.tex.parse.tokens import missing_argument
from richinput.tex.parse.vocabulary import FONT_SWITCHES, IGNORED, SPACES, TEXT_ACCENTS, TEXT_FONTS
from richinput.tex.tree import Node, TexError, Text

_LIGATURES = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"))
_FORMULA_ENDS = {"$": "$", r"\(": r"\)"}


def text_argument(parser: Parser, command: str) -> Node:
    bold = TEXT_FONTS.get(command)
    tokens = parser.tokens
    if command == r"\texttt":  # which has no dashes: --flag keeps its hyphens
        typed = tokens.argument(command)
        tokens.push([*(part for t in typed for part in ((t, "{", "}") if t == "-" else (t,))), "}"])
    elif not tokens.accept("{"):
        tokens.push([*tokens.argument(command), "}"])
    return _group(parser, parser.font.bold if bold is None else bold)


def _group(parser: Parser, bold: bool) -> Node:
    """Reads text up to and including its closing brace."""
    tokens = parser.tokens
    atoms: list[Node] = []
    words = ""

    def end_words() -> None:
        nonlocal words
        if words:
            atoms.append(_text(words, parser.font))
        words = ""

    outer = parser.descend(Font("ROMAN", bold))
    while (token := tokens.next()) != "}":
        characters = _characters(parser, token)
        if characters is not None:
            words += characters
            continue
        end_words()
        if token == "{":
            atoms.append(_group(parser, parser.font.bold))
        elif token in _FORMULA_ENDS:
            atoms.append(group([parser.closed_by(_FORMULA_ENDS[token], ITALIC)]))
        elif token in FONT_SWITCHES:
            parser.font = Font("ROMAN", FONT_SWITCHES[token].bold)
        else:
            tokens.push([token])
            atoms += filter(None, [parser.atom()])
    end_words()
    parser.ascend(outer)
    return group(atoms)


@lru_cache(maxsize=256)
def _text(words: str, font: Font) -> Text:
    for typed, joined in _LIGATURES:
        words = words.replace(typed, joined)
    return Text("".join([styled(char, font) for char in words]))


def _characters(parser: Parser, token: str) -> str | None:
    """Returns what `token` adds to the words, or None if it is more than characters."""
    if token.isalnum() or token == " ":
        return token
    if not token:
        raise TexError("missing }")
    if token in SPACES:
        return " " * round(SPACES[token] * 2 + 0.3)
    if token in TEXT_ACCENTS:
        return accented(parser, token)
    if token in IGNORED:
        return ""
    if token in ("{", *_FORMULA_ENDS) or token in FONT_SWITCHES or token in parser.constructs:
        return None
    if token in (r"\\", r"\)"):
        raise misplaced(token)
    if token.startswith(r"\verb"):
        return None
    return parser.lookup(token).text if token[0] == "\\" else token


def accented(parser: Parser, command: str) -> str:
    """Returns the letter that a text accent such as \\' makes of its argument."""
    letter = parser.tokens.word(command)
    letter = {r"\i": "i", r"\j": "j"}.get(letter, letter)
    if len(letter) != 1 or not letter.isalpha():
        raise missing_argument(command)
    return unicodedata.normalize("NFC", letter + TEXT_ACCENTS[command])
