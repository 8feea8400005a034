"""Reads tokens into the checked tree. Whatever is unknown, unbalanced or missing is an error.

A method that reads an *atom* returns a lone symbol still in its braces, since `{=}` takes no space
in its row. `make_row` takes those off.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from string import ascii_letters
from typing import NamedTuple

from richinput.tex.alphabets import ITALIC, PRIMES, ROMAN, Font, styled
from richinput.tex.parse.rows import group, make_row, ungrouped, with_scripts
from richinput.tex.parse.tokens import Tokens, missing_argument
from richinput.tex.parse.vocabulary import FONT_SWITCHES, IGNORED, INFIX_FRACTIONS
from richinput.tex.symbols import symbol_for, symbol_named
from richinput.tex.tree import (
    EMPTY,
    MAX_DEPTH,
    TOO_DEEP,
    Classed,
    Fenced,
    Fraction,
    Node,
    Symbol,
    TexError,
)


class Construct(NamedTuple):
    """A command's rule. It reads the arguments and returns one atom, if it makes any."""

    read: Callable[[Parser, str], Node | None]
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
_MISPLACED = {
    "}": "unmatched }",
    r"\right": r"\right without \left",
    r"\end": r"\end without \begin",
    "&": "& outside a table",
    "%": r"% starts a comment; \% is the sign",
    "#": r"# outside a macro; \# is the sign",
    "\\": "unfinished command",
}
_NO_SYMBOLS = frozenset((*_MISPLACED, *_LIMITS, r"\hline"))


def misplaced(token: str) -> TexError:
    return TexError(_MISPLACED.get(token, f"misplaced {token}"))


@lru_cache(maxsize=256)
def fence(left: str, body: Node, right: str) -> Node:
    return Fenced(left, body, right) if left or right else group([body])


@lru_cache(maxsize=256)
def fraction(top: Node, bottom: Node, left: str, right: str, bar: bool) -> Node:
    return fence(left, Fraction(top, bottom, bar), right)


@lru_cache(maxsize=512)
def _in_font(symbol: Symbol, font: Font) -> Symbol:
    return Symbol(styled(symbol.text, font), symbol.kind)


@lru_cache(maxsize=512)
def _number(text: str, font: Font) -> Symbol:
    for typed, shown in _SEPARATORS.items():
        text = text.replace(typed + " ", typed).replace(typed, shown)
    return Symbol("".join([styled(char, font) for char in text]))


class Parser:
    def __init__(self, tokens: list[str], constructs: Mapping[str, Construct]) -> None:
        self.tokens = Tokens(tokens)
        self.constructs = constructs
        self.font = ITALIC
        self.tag: Node | None = None  # of the row being read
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

    def sequence(self, font: Font | None = None) -> Node:
        """Reads the atoms before the end of the group, cell or formula."""
        tokens = self.tokens
        atoms: list[Node] = []
        atom: Node | None
        infix = ""
        numerator: Node = EMPTY
        outer = self.descend(font)
        token = tokens.peek()
        while token not in _ENDS:
            if token in _PLAIN_CHARACTERS and self.font is ITALIC:  # Most tokens need no checks.
                atom = symbol_for(tokens.next())
            elif token in INFIX_FRACTIONS:
                if infix:
                    raise TexError(f"{infix} and {token} in one group")
                infix, numerator, atoms, atom = tokens.take(), make_row(atoms), [], None
            elif token in _SCRIPTS:
                atom = EMPTY
            elif token in _DIGITS:
                pattern = _LISTED_NUMBER if tokens.previous == "," else _NUMBER
                atom = _number(tokens.matching(pattern), self.font)
            elif token.isalpha() and self.font == ROMAN:
                atom = self._upright_word()
            else:
                atom = self.atom()
            token = tokens.peek()
            if atom and token in _ATTACHED:
                atom, token = self._with_scripts(atom), tokens.peek()
            if atom:
                atoms.append(atom)
        self.ascend(outer)
        body = make_row(atoms)
        return fraction(numerator, body, *INFIX_FRACTIONS[infix]) if infix else body

    def closed_by(self, closer: str, font: Font | None = None) -> Node:
        body = self.sequence(font)
        self.expect(closer)
        return body

    def expect(self, closer: str) -> None:
        token = self.tokens.take()
        if token != closer:
            unclosed = closer and token in ("", "}", r"\end", r"\right")
            raise TexError(f"missing {closer}") if unclosed else misplaced(token)

    def argument(self, command: str, font: Font | None = None) -> Node:
        token = self.tokens.peek()
        if token == "{":
            self.tokens.next()
            return self.closed_by("}", font)
        if token in _ENDS or token in _SCRIPTS or token in INFIX_FRACTIONS:
            raise missing_argument(command)
        outer = self.descend(font)
        atom = self.atom()
        self.ascend(outer)
        if not atom:
            raise missing_argument(command)
        return ungrouped(atom)

    def operand(self, command: str) -> Node:
        """Reads an argument that is not a bracket: of `x^(n+1)`, TeX would raise only the `(`."""
        if self.tokens.peek() == "(":
            raise TexError(f"{command} takes braces, not parentheses")
        return self.argument(command)

    def option(self) -> Node | None:
        """Reads the argument in square brackets, if there is one."""
        tokens = self.tokens.optional()
        if tokens is None:
            return None
        self.tokens.push([*tokens, "}"])
        return self.closed_by("}")

    def atom(self) -> Node | None:
        token = self.tokens.take()
        if token == "{":
            return group([self.closed_by("}")])
        if construct := self.constructs.get(token):
            return construct.read(self, token)
        if token in FONT_SWITCHES:
            self.font = FONT_SWITCHES[token]
            return None
        if token in IGNORED:
            return None
        if len(token) > 6 and token.startswith(r"\verb") and not token[5].isalpha():
            return Symbol(token[6:-1], upright=True)
        if token.isalpha() and self.font == ROMAN:
            return Symbol(token, upright=True)
        symbol = self.lookup(token)
        return symbol if self.font == ITALIC else _in_font(symbol, self.font)

    def lookup(self, token: str) -> Symbol:
        if token in _NO_SYMBOLS:
            raise misplaced(token)
        if token[0] != "\\":
            return symbol_for(token)
        if symbol := symbol_named(token):
            return symbol
        raise TexError(f"unknown command {token}")

    def _upright_word(self) -> Node:
        text = ""
        while "".join(self.tokens.upcoming(1)).isalpha():
            text += self.tokens.next()
        return Symbol(text, upright=True)

    def _with_scripts(self, atom: Node) -> Node:
        tokens, base = self.tokens, ungrouped(atom)
        while (token := tokens.peek()) in _LIMITS:
            operator = base.body if isinstance(base, Classed) else base
            base = Classed(operator, "op", limits=tokens.take() == r"\limits")
        scripts: dict[str, Node] = {}
        primes = 0
        while token in _SCRIPTS:
            tokens.next()
            if ("_" if token == "_" else "^") in scripts:
                raise TexError("double subscript" if token == "_" else "double superscript")
            if token in "_^":
                scripts[token] = self.operand(token)
            else:
                primes += 1
            token = tokens.peek()
        if primes:
            marks = PRIMES[primes - 1] if primes <= len(PRIMES) else PRIMES[0] * primes
            raised = [group([scripts["^"]])] if "^" in scripts else []
            scripts["^"] = make_row([*map(symbol_for, marks), *raised])
        return with_scripts(base, scripts.get("_", EMPTY), scripts.get("^", EMPTY))
