"""Unicode's bold, script and blackboard letters, and its raised and lowered ones."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Font(NamedTuple):
    """`family` is a word of the characters' Unicode names. ROMAN has no characters of its own."""

    family: str = "ITALIC"
    bold: bool = False


ITALIC, ROMAN = Font(), Font("ROMAN")

# The letters that Unicode had before its mathematical alphabets go by older names.
_OLDER_NAMES = {"FRAKTUR": "BLACK-LETTER"}
_BOLD_FAMILIES = {
    "ROMAN": "BOLD",
    "SANS-SERIF": "SANS-SERIF BOLD",
    "DOUBLE-STRUCK": "DOUBLE-STRUCK",
}


@lru_cache(maxsize=2048)
def styled(char: str, font: Font) -> str:
    """Returns `char` in `font`, or as it is where Unicode has no such character."""
    family, bold = font
    if not bold and family in ("ITALIC", "ROMAN"):
        return char
    letter = re.sub(r"LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(char[0], ""))
    if family == "ITALIC" and "Α" <= char <= "Ω":  # TeX sets Greek capitals upright
        family = "ROMAN"
    style = _BOLD_FAMILIES.get(family, f"BOLD {family}") if bold else family
    names = [f"MATHEMATICAL {style} {letter}"]
    if bold:
        names.append(f"MATHEMATICAL BOLD {letter}")
    else:
        names.append(f"{_OLDER_NAMES.get(family, family)} {letter}")
    for name in names:
        try:
            return unicodedata.lookup(name) + char[1:]
        except KeyError:
            continue
    return char


def _table(plain: str, small: str) -> dict[str, str]:
    table = dict(zip(plain + " ", small + " ", strict=True))
    # At this size a sans-serif letter looks like any other.
    return table | {styled(char, Font("SANS-SERIF")): table[char] for char in plain}


SUPERSCRIPTS = _table(
    "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ⊤⊺",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡᵀᵀ",
)
SUBSCRIPTS = _table(
    "0123456789+−=()aehijklmnoprstuvxβγρφχ",
    "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ",
)
# Superscripts that already stand high, when they are all there is.
RAISED = {"∘": "°", "°": "°", "∗": "*", "∗∗": "**", "†": "†", "‡": "‡"}
PRIMES = "′″‴⁗"


def shrunk(text: str, table: dict[str, str]) -> str | None:
    """Returns `text` in the small characters of `table`, or None if one is missing."""
    try:
        return "".join([table[char] for char in text])
    except KeyError:
        return None
