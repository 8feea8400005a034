"""Checks a formula and rewrites it into the small part of LaTeX that latex2mathml gets right.

latex2mathml passes over unknown commands, unbalanced braces and missing arguments. So every
command is checked here, and each method returns one atom of LaTeX for the `Converter`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_letters
from typing import NamedTuple

from richinput.tex.alphabets import ITALIC, PRIMES, ROMAN, Font, styled
from richinput.tex.errors import MAX_DEPTH, TOO_DEEP, TexError
from richinput.tex.parse.converter import NOTHING, Converter
from richinput.tex.parse.tokens import Tokens, missing_argument
from richinput.tex.parse.vocabulary import FONT_SWITCHES, IGNORED, INFIX_FRACTIONS
from richinput.tex.symbols import symbol_commands, symbol_for
from richinput.tex.tree import Classed, Node, Symbol


class Construct(NamedTuple):
    """A command's rule. It reads the arguments and returns one atom, or "" for none."""

    rewrite: Callable[[Rewriter, str], str]
    arity: int = 0


ROW_ENDS = (r"\\", r"\cr", r"\newline")
_ENDS = frozenset(("", "}", "&", "$", r"\)", r"\right", r"\end", *ROW_ENDS))
_SCRIPTS = ("^", "_", "'", "’")
_LIMITS = (r"\limits", r"\nolimits")
_ATTACHED = frozenset((*_SCRIPTS, *_LIMITS))
_PLAIN_CHARACTERS = frozenset(ascii_letters + "+-=<>()[]|/,.;:!")
_DIGITS = frozenset("0123456789")
# Commas part thousands only if all of them in a run of digits can: 1,2,300 is a list.
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)"
_SEPARATORS = {"{,}": ",", r",\!": ",", r"\,": " "}
_PLAIN = rf"\d+(?:(?:{'|'.join(map(re.escape, _SEPARATORS))}) ?\d{{3}}(?!\d))*"
_LISTED_NUMBER = re.compile(rf"{_PLAIN}(?:\.\d+)*", re.ASCII)
_NUMBER = re.compile(rf"(?:{_GROUPED}|{_PLAIN})(?:\.\d+)*", re.ASCII)
_ESCAPED = {"{": r"\{", "}": r"\}", "\\": r"\backslash", "": "."}
_MISPLACED = {
    "}": "unmatched }",
    r"\right": r"\right without \left",
    r"\end": r"\end without \begin",
    "&": "& outside a table",
    "%": r"% starts a comment; \% is the sign",
    "#": r"# outside a macro; \# is the sign",
    "\\": "unfinished command",
}


def misplaced(token: str) -> TexError:
    return TexError(_MISPLACED.get(token, f"misplaced {token}"))


def fence(left: str, body: str, right: str) -> str:
    if not left and not right:
        return f"{{{body}}}"
    return rf"{{\left {_ESCAPED.get(left, left)} {body} \right {_ESCAPED.get(right, right)} }}"


def fraction(top: str, bottom: str, left: str, right: str, bar: bool) -> str:
    return fence(left, rf"\frac {top} {bottom}" if bar else rf"{{{top} \atop {bottom}}}", right)


class Rewriter(Converter):
    def __init__(self, tokens: list[str], constructs: Mapping[str, Construct]) -> None:
        super().__init__()
        self.tokens = Tokens(tokens)
        self.constructs = constructs
        self.font = ITALIC
        self.tag = ""  # of the row being read
        self.cells = 0
        self._depth = 0

    def descend(self, font: Font | None) -> Font:
        """Goes one level deeper, perhaps in another font. Returns the font for `ascend`."""
        if self._depth > MAX_DEPTH:
            raise TexError(TOO_DEEP)
        self._depth += 1
        outer, self.font = self.font, font or self.font
        return outer

    def ascend(self, outer: Font) -> None:
        self._depth -= 1
        self.font = outer

    def sequence(self, font: Font | None = None) -> str:
        """Reads the atoms before the end of the group, cell or formula, as one group."""
        atoms: list[str] = []
        infix, numerator = "", ""
        outer = self.descend(font)
        while (token := self.tokens.peek()) not in _ENDS:
            if token in _PLAIN_CHARACTERS and self.font == ITALIC:  # Most tokens need no checks.
                atom = self.stand_in(symbol_for(self.tokens.next()))
            elif token in INFIX_FRACTIONS:
                if infix:
                    raise TexError(f"{infix} and {token} in one group")
                infix, numerator, atoms = self.tokens.take(), self.group(atoms), []
                continue
            elif token in _SCRIPTS:
                atom = NOTHING
            elif not (atom := self._number_or_word(token) or self.atom()):
                continue
            atoms.append(self._with_scripts(atom) if self.tokens.peek() in _ATTACHED else atom)
        self.ascend(outer)
        body = self.group(atoms)
        return fraction(numerator, body, *INFIX_FRACTIONS[infix]) if infix else body

    def closed_by(self, closer: str, font: Font | None = None) -> str:
        body = self.sequence(font)
        self.expect(closer)
        return body

    def expect(self, closer: str) -> None:
        token = self.tokens.take()
        if token != closer:
            unclosed = closer and token in ("", "}", r"\end", r"\right")
            raise TexError(f"missing {closer}") if unclosed else misplaced(token)

    def argument(self, command: str, font: Font | None = None) -> str:
        """Reads the next argument, as one group."""
        if self.tokens.accept("{"):
            return self.closed_by("}", font)
        token = self.tokens.peek()
        if token in _ENDS or token in _SCRIPTS or token in INFIX_FRACTIONS:
            raise missing_argument(command)
        outer = self.descend(font)
        atom = self.atom()
        self.ascend(outer)
        if not atom:
            raise missing_argument(command)
        return self.group([atom])

    def operand(self, command: str) -> str:
        """Reads an argument that is not a bracket: of `x^(n+1)`, TeX would raise only the `(`."""
        if self.tokens.peek() == "(":
            raise TexError(f"{command} takes braces, not parentheses")
        return self.argument(command)

    def option(self) -> str | None:
        """Reads the argument in square brackets, if there is one."""
        tokens = self.tokens.optional()
        if tokens is None:
            return None
        self.tokens.push([*tokens, "}"])
        return self.closed_by("}")

    def atom(self) -> str:
        token = self.tokens.take()
        if token == "{":
            return self.closed_by("}")
        if construct := self.constructs.get(token):
            return construct.rewrite(self, token)
        if token in FONT_SWITCHES:
            self.font = FONT_SWITCHES[token]
            return ""
        if token in IGNORED:
            return ""
        if token.startswith(r"\verb") and not token[5:6].isalpha() and len(token) > 6:
            return self.stand_in(Symbol(token[6:-1], upright=True))
        if self.font == ROMAN and token.isalpha():
            return self.stand_in(Symbol(token, upright=True))
        symbol = self.lookup(token)
        if self.font != ITALIC:
            symbol = Symbol(styled(symbol.text, self.font), symbol.kind)
        return self.stand_in(symbol)

    def lookup(self, token: str) -> Symbol:
        if token in _MISPLACED or token in _LIMITS or token == r"\hline":
            raise misplaced(token)
        if token[0] != "\\":
            return symbol_for(token)
        if symbol := symbol_commands().get(token):
            return symbol
        raise TexError(f"unknown command {token}")

    def _number_or_word(self, token: str) -> str:
        """Reads a whole number, or a whole upright word, if `token` starts one."""
        tokens = self.tokens
        if token in _DIGITS:
            text = tokens.matching(_LISTED_NUMBER if tokens.previous == "," else _NUMBER)
            for typed, shown in _SEPARATORS.items():
                text = text.replace(typed + " ", typed).replace(typed, shown)
            return self.stand_in(Symbol("".join(styled(char, self.font) for char in text)))
        if self.font == ROMAN and token.isalpha():
            text = ""
            while "".join(tokens.upcoming(1)).isalpha():
                text += tokens.next()
            return self.stand_in(Symbol(text, upright=True))
        return ""

    def _with_scripts(self, base: str) -> str:
        tokens = self.tokens
        while tokens.peek() in _LIMITS:
            base = self.noted(partial(_as_operator, tokens.take() == r"\limits"), base)
        sub, sup, primes = "", "", 0
        while (token := tokens.peek()) in _SCRIPTS:
            tokens.take()
            if sub if token == "_" else sup:
                raise TexError("double subscript" if token == "_" else "double superscript")
            if token == "_":
                sub = self.operand(token)
            elif token == "^":
                sup = self.operand(token)
            else:
                primes += 1
        if primes:
            marks = PRIMES[primes - 1] if primes <= len(PRIMES) else PRIMES[0] * primes
            atoms = [self.stand_in(symbol_for(mark)) for mark in marks]
            sup = self.group([*atoms, sup] if sup else atoms)
        return self.scripted(base, sub or NOTHING, sup or NOTHING)


def _as_operator(limits: bool, node: Node) -> Node:
    return Classed(node.body if isinstance(node, Classed) else node, "op", limits)
