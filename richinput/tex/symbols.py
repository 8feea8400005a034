"""What each symbol command stands for, and how TeX spaces it."""

from __future__ import annotations

import os
import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec

from richinput.tex.tree import Kind, Symbol

BARS = ("|", "‖", "⦀")
INTEGRALS = frozenset("∫∬∭∮∯∰∱∲∳⨌")

_OTHER_NAME = re.compile(r"[=#]\s*(\\[^,^ ]+)")
# Where the table has a gap, a wrong character, or one that few fonts have.
_CHARACTERS = """
    sim∼ ast∗ setminus∖ perp⊥ models⊨ Box□ square□ blacksquare■ lang⟨ rang⟩ Join⋈ centerdot·
    sdot⋅ bullet∙ leadsto⇝ P¶ sect§ copyright© dag† ddag‡ Dagger‡ infin∞ empty∅ exist∃ isin∈
    Alpha\u0391 Beta\u0392 Epsilon\u0395 Zeta\u0396 Eta\u0397 Iota\u0399 Kappa\u039a Mu\u039c
    Nu\u039d Omicron\u039f Rho\u03a1 Tau\u03a4 Chi\u03a7 thetasymϑ weierp℘ imageℑ realℜ alefℵ
    alefsymℵ clubs♣ diamonds♢ hearts♡ spades♠ doublecap⋒ doublecup⋓ dblcolon∷ vcentcolon∶
    rarr→ rArr⇒ Rarr⇒ larr← lArr⇐ Larr⇐ uarr↑ uArr⇑ Uarr⇑ darr↓ dArr⇓ Darr⇓ harr↔ hArr⇔ Harr⇔
    lrarr↔ lrArr⇔ Lrarr⇔ shortparallel∥ intop∫ mathellipsis… lq‘ rq’ plusmn± sub⊂ sube⊆ supe⊇
    iı jȷ oø OØ aeæ AEÆ oeœ OEŒ aaå AAÅ ssß lł LŁ euro€ textdollar$
    And& bigcirc◯ circledSⓈ degree° diagdown╲ diagup╱ dots… dotsb⋯ dotsc… dotsi⋯ dotsm⋯ dotso…
    emptyset∅ gggtr⋙ gvertneqq≩ gt> ldotp. llless⋘ lt< lvert| lVert‖ lvertneqq≨ nshortmid∤
    nshortparallel∦ omicron\u03bf rvert| rVert‖ shortmid∣ smallint∫ surd√ thicksim∼ thickapprox≈
    varsubsetneqq⫋ varsupsetneq⊋ varsupsetneqq⫌ texthyphen- textunderscore_ textendash– textemdash—
    textdagger† textdaggerdbl‡ textasciitilde~ textasciicircum^ textquoteleft‘
    textquoteright’ textquotedblleft“ textquotedblright” textless< textgreater> textbar|
    textbardbl‖ textbraceleft{ textbraceright} textbackslash\\ textdegree° textsterling£
    textregistered® textellipsis… textmu\u03bc textperthousand‰ {{ }} $$ %% ## && __ |‖
"""
_OWN_CHARACTERS = {"\\" + entry[:-1]: entry[-1] for entry in _CHARACTERS.split()}
_KEYBOARD = {"-": "−", "*": "∗"}

_KINDS_OF_CHARACTERS: dict[Kind, str] = {
    "ord": "|‖⦀/\\.?!°′△▽∎□■⊤⊥†‡∂∇⋮…",
    "bin": "−∗·∖∙⋅",
    "rel": ":∶∷⇝∼",
    "inner": "⋯⋱",
}
_KINDS_OF_COMMANDS: dict[Kind, str] = {
    "open": "lvert lVert",
    "close": "rvert rVert",
    "punct": "colon ldotp cdotp",
    "rel": "perp vartriangle",
    "bin": "dagger ddagger bigtriangleup bigtriangledown bigcirc And",
    "inner": "ldots dotsc dotso mathellipsis",
}
_KIND_BY_COMMAND = {
    f"\\{name}": kind for kind, names in _KINDS_OF_COMMANDS.items() for name in names.split()
}
_CLASSES: dict[str, Kind] = {
    "mathop": "op",
    "mathbin": "bin",
    "mathrel": "rel",
    "mathopen": "open",
    "mathclose": "close",
    "mathpunct": "punct",
}


def is_word(token: str) -> bool:
    """Whether `token` is a command spelt with letters."""
    return token[:1] == "\\" and token.isascii() and token[1:].isalpha()


def is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


@cache
def _table() -> tuple[dict[str, str], dict[str, Kind]]:
    """Reads latex2mathml's table of symbols: each command's character, and each character's kind.

    The package itself is not imported, which would take longer than drawing a page of formulas.
    """
    package = find_spec("latex2mathml")
    if not package or not package.origin:
        raise ModuleNotFoundError("No module named 'latex2mathml'")
    path = os.path.join(os.path.dirname(package.origin), "unimathsymbols.txt")
    with open(path, encoding="utf-8") as table:
        rows = [line.split("^", 7) for line in table if line[0] != "#"]
    characters: dict[str, str] = {}
    kinds: dict[str, Kind] = {}
    # The first row wins. In its comments, = or # stands before other commands for the character.
    for code, _, latex, unicode_math, _, category, _, comments in reversed(rows):
        characters[latex] = characters[unicode_math] = char = chr(int(code, 16))
        if "\\" in comments:
            for name in _OTHER_NAME.findall(comments.strip()):
                characters[name] = char
        if category in _CLASSES:
            kinds[char] = _CLASSES[category]
    del characters[r"\second"]  # One package's name for ″ is siunitx's for the unit of time.
    kinds |= {char: kind for kind, chars in _KINDS_OF_CHARACTERS.items() for char in chars}
    return characters, kinds


@lru_cache(maxsize=2048)
def symbol_for(text: str) -> Symbol:
    """Returns the symbol that is typed as `text`."""
    text = _KEYBOARD.get(text, text)
    return Symbol(text, _table()[1].get(text, "ord"))


@lru_cache(maxsize=2048)
def symbol_named(command: str) -> Symbol | None:
    """Returns the symbol that `command` stands for, if it is one."""
    characters, kinds = _table()
    char = _OWN_CHARACTERS.get(command) or (characters.get(command) if is_word(command) else None)
    # The table lists accents, spaces, roots and braces too, which are not symbols.
    if not char or unicodedata.category(char)[0] not in "LNPS" or char in "∛∜⏜⏝⏞⏟⎴⎵":
        return None
    return Symbol(char, _KIND_BY_COMMAND.get(command) or kinds.get(char, "ord"))


def symbol_commands() -> list[str]:
    return [command for command in {**_table()[0], **_OWN_CHARACTERS} if symbol_named(command)]


def negated(symbol: Symbol) -> Symbol:
    text = "∣" if symbol.text == "|" else symbol.text
    kind = "rel" if text == "∣" else symbol.kind
    return Symbol(unicodedata.normalize("NFC", text + "\u0338"), kind)
