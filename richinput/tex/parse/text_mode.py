"""The argument of \\text and its kin: words, with formulas between dollars."""

from __future__ import annotations

import unicodedata

from richinput.tex.alphabets import ITALIC, Font, styled
from richinput.tex.errors import TexError
from richinput.tex.parse.rewriter import Rewriter, misplaced
from richinput.tex.parse.tokens import missing_argument
from richinput.tex.parse.vocabulary import FONT_SWITCHES, IGNORED, SPACES, TEXT_ACCENTS, TEXT_FONTS
from richinput.tex.tree import Text

_LIGATURES = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"))
_FORMULA_ENDS = {"$": "$", r"\(": r"\)"}


def text_argument(rewriter: Rewriter, command: str) -> str:
    bold = TEXT_FONTS.get(command)
    tokens = rewriter.tokens
    if command == r"\texttt":  # which has no dashes: --flag keeps its hyphens
        typed = tokens.argument(command)
        tokens.push([*(part for t in typed for part in ((t, "{", "}") if t == "-" else (t,))), "}"])
    elif not tokens.accept("{"):
        tokens.push([*tokens.argument(command), "}"])
    return _group(rewriter, rewriter.font.bold if bold is None else bold)


def _group(rewriter: Rewriter, bold: bool) -> str:
    """Reads text up to and including its closing brace."""
    tokens = rewriter.tokens
    atoms: list[str] = []
    words = ""

    def end_words() -> None:
        nonlocal words
        for typed, joined in _LIGATURES:
            words = words.replace(typed, joined)
        if words:
            atoms.append(rewriter.stand_in(Text("".join(styled(c, rewriter.font) for c in words))))
        words = ""

    outer = rewriter.descend(Font("ROMAN", bold))
    while (token := tokens.next()) != "}":
        characters = _characters(rewriter, token)
        if characters is not None:
            words += characters
            continue
        end_words()
        if token == "{":
            atoms.append(_group(rewriter, rewriter.font.bold))
        elif token in _FORMULA_ENDS:
            atoms.append(rewriter.closed_by(_FORMULA_ENDS[token], ITALIC))
        elif token in FONT_SWITCHES:
            rewriter.font = Font("ROMAN", FONT_SWITCHES[token].bold)
        else:
            tokens.push([token])
            atoms += filter(None, [rewriter.atom()])
    end_words()
    rewriter.ascend(outer)
    return rewriter.group(atoms)


def _characters(rewriter: Rewriter, token: str) -> str | None:
    """Returns what `token` adds to the words, or None if it is more than characters."""
    if not token:
        raise TexError("missing }")
    if token in SPACES:
        return " " * round(SPACES[token] * 2 + 0.3)
    if token in TEXT_ACCENTS:
        return accented(rewriter, token)
    if token in IGNORED:
        return ""
    if token in ("{", *_FORMULA_ENDS) or token in FONT_SWITCHES or token in rewriter.constructs:
        return None
    if token in (r"\\", r"\)"):
        raise misplaced(token)
    if token.startswith(r"\verb"):
        return None
    return rewriter.lookup(token).text if token[0] == "\\" else token


def accented(rewriter: Rewriter, command: str) -> str:
    """Returns the letter that a text accent such as \\' makes of its argument."""
    letter = rewriter.tokens.word(command)
    letter = {r"\i": "i", r"\j": "j"}.get(letter, letter)
    if len(letter) != 1 or not letter.isalpha():
        raise missing_argument(command)
    return unicodedata.normalize("NFC", letter + TEXT_ACCENTS[command])
