"""The mhchem package: formulas and reactions in \\ce, and quantities in \\pu."""

from __future__ import annotations

import re
from typing import Literal

from richinput.tex.parse.packages.calls import Call, Translator
from richinput.tex.parse.packages.siunitx import number, with_unit
from richinput.tex.parse.packages.units import typed_unit
from richinput.tex.parse.vocabulary import IGNORED, SPACES, TEXT_FONTS
from richinput.tex.symbols import symbol_named
from richinput.tex.tree import MAX_DEPTH, TOO_DEEP, TexError

# Each arrow, and the command that stretches it under a label, if there is one.
_ARROWS = {
    "<-->": ("⇄", ""),
    "<=>>": ("⥂", ""),
    "<<=>": ("⥄", ""),
    **dict.fromkeys(("<=>", "⇌"), ("⇌", r"\xrightleftharpoons")),
    "<->": ("↔", r"\xleftrightarrow"),
    **dict.fromkeys(("->", "→", "⟶"), ("→", r"\xrightarrow")),
    "<-": ("←", r"\xleftarrow"),
}
_BONDS = {
    **dict.fromkeys("-1", "-"),
    **dict.fromkeys("=2", "="),
    **dict.fromkeys("#3≡", "≡"),
    **{"->": "→", "<-": "←", "...": r"\mathord⋯", "....": r"\mathord⋯"},
}
# For each argument of these commands: is it chemistry (c), or left as it is (-)?
_ARGUMENTS = {
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\overset", r"\underset"), "cc"),
    **dict.fromkeys((r"\underbrace", r"\overbrace", r"\cancel", r"\boxed"), "c"),
    **dict.fromkeys((*TEXT_FONTS, r"\mathrm", r"\ce", r"\pu", r"\tag"), "-"),
    r"\textcolor": "-c",
}
_ARROW = "|".join(_ARROWS)
_LETTERS = r"[^\W\d_]+"
_PREFIX = r"(?<![A-Za-z_])[a-z]+ ?"  # A word in small letters, as in n-Pr.
_PHASE = r"\((?:[a-z]{1,3})(?:,[^()]*)?\)"
# A sign is a charge if its species ends with it. Otherwise it is a plus or a bond.
_CHARGE = rf"(?:\++|-(?!>))(?=$|[ ,;/)\]&_]|\\[}}\\]|\+|{_PHASE}|{_ARROW})"
_BARE_SCRIPTS = {
    "^": rf"(?:\d+|[a-z]|\.)?{_CHARGE}|\d+[-+](?!>)|-?\d+|[-+](?!\d)|[IVX]+(?![a-z])|[a-z*.]",
    "_": r"-?\d+|[A-Za-z]",
}
_DIGITS = r"(?:\d+(?:[.,]\d+)*|\.\d+)(?:\(\d+\))?"
_EXPONENT = r"(?:[-+]?\d+|\{[-+]?\d+\})"
# The number at the start of a quantity: a power, or digits with an uncertainty and an exponent.
_VALUE = (
    rf"[-+]?\d+\^{_EXPONENT}|(?:\+-|\\pm ?|[-+])?(?:{_DIGITS}(?: ?(?:\+-|\\pm|±) ?{_DIGITS})?)?"
    rf"(?:[eE][-+]?\d+| ?(?:[x*×·]|\\times|\\cdot) ?10\^{_EXPONENT})?"
)
_DASHES = str.maketrans("−–—‐", "----")
_HAIR_SPACE = r"\mkern1.5mu "  # It parts an amount from its formula in print, but takes no cell.

# What came last decides what a digit or a sign means. After "opening", a species may begin.
_Last = Literal["operator", "opening", "amount", "element", "script"]
# A species that starts with a bond may end with one. mhchem reads that last dash as a bond in
# -CH2-, but as a charge once another single bond or a bracket has come, as in -CH2-CH2-.
_LastDash = Literal["charge", "bond", "doubtful"]


def _upright(letters: str) -> str:
    """The blanks keep the letters from being spaced as a word."""
    return rf"\mathrm{{{' '.join(letters)}}}"


def _script(source: str) -> str:
    """Translates a script's content, where a lone small letter is a variable."""

    def written(part: re.Match[str]) -> str:
        math, text, command, letters = part.groups()
        if letters:
            return letters if re.fullmatch("[a-z]", letters) else _upright(letters)
        return rf"\text{{{text}}}" if text else math or command or r"\bullet "

    kept = r"\\[A-Za-z]+ ?(?:\{[^{}]*\})*"
    return re.sub(rf"\$(.+?)\$|\{{([^{{}}]+)\}}|({kept})|({_LETTERS})|\.(?!\d)", written, source)


class _Reaction:
    """Translates the content of one \\ce, from left to right."""

    def __init__(self, source: str, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise TexError(TOO_DEEP)
        self._source, self._position, self._depth = source.strip().translate(_DASHES), 0, depth
        self._last: _Last = "operator"
        self._after_blank = False
        self._has_atom = False
        self._last_dash: _LastDash = "charge"
        self.tex = ""
        while self._position < len(self._source):
            if self._take(" +"):
                self._after_blank, self._has_atom, self._last_dash = True, False, "charge"
            elif not (self._suffix() or self._operator() or self._operand()):
                raise TexError(rf"{self._source[self._position]} in \ce")

    def _take(self, pattern: str) -> str:
        found = re.compile(pattern).match(self._source, self._position)
        self._position = found.end() if found else self._position
        return found[0] if found else ""

    def _enclosed(self, opener: str, closer: str) -> str | None:
        """Takes what is between a pair of brackets, if one opens here."""
        start, depth = self._position, 0
        if not self._source.startswith(opener, start):
            return None
        for found in re.compile(r"\\.|.").finditer(self._source, start):
            depth += (found[0] == opener) - (found[0] == closer)
            if not depth:
                self._position = found.end()
                return self._source[start + 1 : found.start()]
        raise TexError(f"missing {closer}")

    def _inner(self, source: str | None) -> str:
        return _Reaction(source or "", self._depth + 1).tex

    def _add(self, tex: str, kind: _Last) -> bool:
        if kind != "operator" and self._last != "operator" and self._after_blank:
            self.tex += "\\ "
        elif kind == "element" and self._last == "amount":
            self.tex += _HAIR_SPACE
        self.tex += tex + " "
        self._last, self._after_blank = kind, False
        self._has_atom = kind == "element" or (self._has_atom and kind != "operator")
        if kind == "operator":
            self._last_dash = "charge"
        elif self._last_dash == "bond" and tex in ("{-}", r"\text{-}", "(", "["):
            self._last_dash = "doubtful"
        return True

    @property
    def _in_species(self) -> bool:
        return self._last in ("element", "script") and not self._after_blank

    def _suffix(self) -> bool:
        """Reads a count, a charge or a script. With nothing before it, a script is an isotope's."""
        scripts: dict[str, str] = {}
        if self._in_species:
            if self._take(r"0[.,]\d"):
                raise TexError(r"a decimal count needs _{…} in \ce")
            if count := self._take(r"\d+"):
                scripts["_"] = count
            elif self._take(rf"(?:\{{\}})?_(?=\{{{_PHASE}\}})"):  # A phase goes on the line.
                return self._add(self._inner(self._enclosed("{", "}")), "element")
            elif charge := self._charge():
                scripts["^"] = charge
        while not scripts or not self._in_species:
            mark = self._take(r"_|\^(?![ )]|$)")
            if not mark:
                break
            if mark in scripts:
                raise TexError("double subscript" if mark == "_" else "double superscript")
            scripts[mark] = self._script_content(mark)
        if not scripts:
            return False
        base = "" if self._in_species and self._last == "element" else "{}"
        tex = "".join(f"{mark}{{{content}}}" for mark, content in scripts.items())
        return self._add(base + tex, "script" if self._in_species else "opening")

    def _before(self, pattern: str, skipped: int = 0) -> bool:
        """Whether `pattern` ends here, or `skipped` characters back."""
        end = self._position - skipped
        return bool(re.search(f"(?:{pattern})$", self._source[max(0, end - 24) : end]))

    def _charge(self) -> str:
        ahead = self._source[self._position :]
        if ahead[:1] == "-" and self._before(r"\^\{\d+\}"):  # R^{1}- is a bond to mhchem.
            self._last_dash = "doubtful"
        if ahead[:1] == "-" and self._last_dash != "charge":
            is_last = re.match(_CHARGE, ahead) and not ahead.startswith("-)")
            if is_last and self._last_dash == "doubtful":
                raise TexError(r"the last - needs ^- or \bond{-} in \ce")
            return ""
        # TeX drops the blank after a command, so `\alpha + X` comes here as `\alpha+ X`.
        if re.match(r"\+ [A-Z\d^\\]", ahead) and self._before(r"\\[A-Za-z]+"):
            return ""
        in_salt = rf"(?<![-+])\+(?=[A-Z(\[][^ +]*{_CHARGE})"  # As in Na+Cl-.
        if charge := self._take(f"{_CHARGE}|{in_salt}"):
            return charge
        # mhchem would raise this plus, but in a reaction typed with no blanks it is a sum.
        if ahead[:1] == "+" and not re.search(_ARROW, self._source):
            raise TexError(r"+ needs blanks or ^{…} in \ce")
        return ""

    def _script_content(self, mark: str) -> str:
        content = self._enclosed("{", "}")
        if content is None:
            bare = _BARE_SCRIPTS[mark]
            if self._before(_PREFIX, 1):  # The dash of η^2-C2H4 or sp^3-C is a hyphen.
                bare = rf"\d+(?=-\w)|{bare}"
            content = self._take(rf"\$.+?\$|\\[A-Za-z]+ ?|{bare}")
            if not content:
                raise TexError(rf"{mark} needs braces in \ce")
        return _script(content)

    def _operator(self) -> bool:
        if arrow := self._take(_ARROW):
            return self._add(self._labelled(*_ARROWS[arrow]), "operator")
        spaced = self._after_blank or self._last == "operator"
        if spaced and self._take(r"\+/?-(?!>)"):
            return self._add("±", "operator")
        if sign := self._take(r"[+<>&±]|\\\\") or (spaced and self._take(r"[-=](?= |$|-?\d)")):
            return self._add(sign, "operator")
        if self._take(r"\.\.\."):
            return self._add("{⋯}", "opening")
        if self._take(r"[*·⋅•]|\\cdot(?![a-z])|\."):  # The dot of a hydrate or a radical.
            return self._add(r"{\cdot}", "operator")
        if bond := self._take("[-=#≡]"):
            in_name = self._last == "amount" or self._before(rf"{_PREFIX}(\^\d+)?", 1)
            before_mass = self._in_species and self._source[self._position :][:1].isdigit()
            is_hyphen = bond == "-" and (in_name or before_mass)
            self._add(r"\text{-}" if is_hyphen else f"{{{_BONDS[bond]}}}", "opening")
            if not (self._has_atom or is_hyphen):
                self._last_dash = "bond" if bond == "-" else "doubtful"
            return True
        return False

    def _label(self) -> str:
        """Reads an arrow's label: chemistry, or after T text, and after M math."""
        kind = self._take(r"[CMT](?=\[)")
        label = self._enclosed("[", "]")
        if label and kind == "T":
            return rf"\text{{{label}}}"
        return label if label and kind == "M" else self._inner(label)

    def _labelled(self, arrow: str, stretched: str) -> str:
        above = self._label()
        below = self._label() if self._before(r"\]") else ""
        if stretched and (above or below):
            return stretched + (below and f"[{{{below}}}]") + f"{{{above}}}"
        tex = rf"\underset{{{below}}}{{{arrow}}}" if below else arrow
        tex = rf"\overset{{{above}}}{{{tex}}}" if above else tex
        return tex if stretched else rf"\mathrel{{{tex}}}"  # The typesetter would not space it.

    def _operand(self) -> bool:
        if self._after_blank and (mark := self._take(r"(?:[v^]|\([v^]\))(?=$|[ ,;.])")):
            return self._add("{↓}" if "v" in mark else "{↑}", "opening")
        if not self._in_species and (amount := self._take(r"(?:\d+|[a-z])/\d+|\d+(?:[.,]\d+)?")):
            tex = re.sub("(.+)/(.+)", r"\\tfrac{\1}{\2}", amount.replace(",", "{,}"))
            return self._add(tex, "amount")
        if not self._in_species and (variable := self._take(r"[nmxyz](?=[A-Z(\[]| [A-Z(\[])")):
            return self._add(variable, "amount")
        if letters := self._take(_LETTERS):
            return self._add(_upright(letters), "element")
        if opener := self._take(r"[(\[/,;:@|]|\\\{"):
            return self._add(opener if opener[-1] in "([{" else f"{{{opener}}}", "opening")
        if closer := self._take(r"[)\]]|\\\}|\\%|[°↑↓]"):
            return self._add(f"{{{closer}}}" if closer in "↑↓" else closer, "element")
        if primes := self._take("'+"):
            return self._add(primes if self._last == "element" else "{}" + primes, "script")
        if math := self._take(r"\$.+?\$"):
            return self._add(f"{{{math[1:-1]}}}", "element")
        if (text := self._enclosed("{", "}")) is not None:
            return self._add(rf"\text{{{text}}}", "element") if text else self._add("", "opening")
        command = self._take(r"\\[A-Za-z]+ ?|\\[,:;! ]|~")
        return bool(command) and self._command(command if command == "\\ " else command.strip())

    def _argument(self, command: str, is_chemistry: bool) -> str:
        content = self._enclosed("{", "}")
        if content is None:
            raise TexError(f"{command} takes braces")
        return f"{{{self._inner(content) if is_chemistry else content}}}"

    def _command(self, name: str) -> bool:
        if name == r"\bond":
            if (bond := self._enclosed("{", "}")) not in _BONDS:
                raise TexError("unknown bond")
            return self._add(f"{{{_BONDS[bond]}}}", "opening")
        if name in _ARGUMENTS:
            arguments = (self._argument(name, kind == "c") for kind in _ARGUMENTS[name])
            return self._add(name + "".join(arguments), "element")
        if name == r"\color":  # It colours the group after it, or else all that follows.
            tex = name + self._argument(name, is_chemistry=False)
            if (group := self._enclosed("{", "}")) is None:
                return self._add(tex, "opening")
            return self._add(f"{{{tex} {self._inner(group)}}}", "element")
        if name in SPACES or name in IGNORED or name == r"\ca":
            return self._add("{∼}" if name == r"\ca" else name, "operator")
        symbol = symbol_named(name)
        if symbol is None:
            raise TexError(f"unknown command {name}")
        if name in (r"\uparrow", r"\downarrow"):
            return self._add(f"{{{name}}}", "opening")
        return self._add(name, "operator" if symbol.kind in ("bin", "rel") else "element")


def _reaction(call: Call) -> str:
    tex = _Reaction(call.own_notation()).tex
    return tex if "&" in tex or r"\\" in tex else f"{{{tex}}}"  # Those belong to an outer table.


def _quantity(call: Call) -> str:
    source = call.own_notation().translate(_DASHES)
    found = re.match(_VALUE, source)
    value = found[0] if found else ""
    units = _quotient(source[len(value) :].strip())
    if power := re.fullmatch(r"([-+]?\d+)\^\{?([-+]?\d+)\}?", value):
        return with_unit(f"{power[1]}^{{{power[2]}}}", units)
    return number(re.sub("[x*×·]", r"\\times", value), units) if value else f"{{{units}}}"


def _quotient(source: str) -> str:
    """Translates units. All that follows a `//` is below the line."""
    above, line, below = source.partition("//")
    if line and ("/" in above or "//" in below):
        raise TexError(r"// with another slash before it in \pu")
    if line and not re.fullmatch(r" *(\([^()]*\)|(?!\d)(\\[A-Za-z]+ ?|[^ /*.·~\\])+)", below):
        below = f"({below.strip()})"
    if source.endswith("."):
        raise TexError(r"a last . in \pu")  # mhchem reads it as a product with nothing.
    dotted = re.sub(r"\.(?!\d)", "*", above + line[:1] + below)
    return typed_unit(dotted, bare_powers=True)


TRANSLATORS = {r"\ce": Translator(_reaction, 1), r"\pu": Translator(_quantity, 1)}
