"""Checks a formula and rewrites it into the small part of LaTeX that latex2mathml gets right.

latex2mathml passes over unknown commands, unbalanced braces and missing arguments, and garbles
text, operator names and most environments. So it is given only braced arguments and single
symbols. What it cannot carry goes round it as a note: `\\class{3}{...}` comes out as an element
of class 3, and the reader applies note 3 to its content.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from richinput.tex.alphabets import PRIMES, Font, styled
from richinput.tex.errors import MAX_DEPTH, TOO_DEEP, TexError
from richinput.tex.parse.symbols import symbol_commands, symbol_for
from richinput.tex.parse.tokens import Tokens, missing_argument
from richinput.tex.parse.vocabulary import FONT_SWITCHES, IGNORED, INFIX_FRACTIONS
from richinput.tex.tree import Classed, Node, Symbol

Note = Callable[[Node], Node]


class Construct(NamedTuple):
    """A command's rule. It reads the arguments and returns one atom, or "" for none."""

    rewrite: Callable[[Rewriter, str], str]
    arity: int = 0


ROW_ENDS = (r"\\", r"\cr", r"\newline")
_ENDS = frozenset(("", "}", "&", "$", r"\)", r"\right", r"\end", *ROW_ENDS))
_SCRIPTS = ("^", "_", "'", "’")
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


class Rewriter:
    def __init__(self, tokens: list[str], constructs: Mapping[str, Construct]) -> None:
        self.tokens = Tokens(tokens)
        self.constructs = constructs
        self.notes: list[Note] = []
        self.font = Font()
        self.tag = ""  # of the row being read
        self.cells = 0
        self._depth = 0

    def noted(self, note: Note, content: str = "") -> str:
        self.notes.append(note)
        return rf"\class{{{len(self.notes) - 1}}} {{{content}}}"

    def leaf(self, node: Node) -> str:
        return self.noted(lambda _: node)

    def symbol(self, symbol: Symbol) -> str:
        text = styled(symbol.text, self.font)
        if len(text) == 1 and text not in "{}\\^_&%#$~'" and symbol_for(text).kind == symbol.kind:
            return text
        return self.leaf(Symbol(text, symbol.kind))

    @contextmanager
    def nested(self, font: Font | None = None) -> Iterator[None]:
        """One level deeper. A change of font ends with it."""
        if self._depth > MAX_DEPTH:
            raise TexError(TOO_DEEP)
        outer = self.font
        self.font = font or outer
        self._depth += 1
        yield
        self._depth -= 1
        self.font = outer

    def sequence(self, font: Font | None = None) -> str:
        """The atoms before the end of the group, cell or formula, in braces."""
        atoms: list[str] = []
        infix, numerator = "", ""
        with self.nested(font):
            while (token := self.tokens.peek()) not in _ENDS:
                if token in INFIX_FRACTIONS:
                    if infix:
                        raise TexError(f"{infix} and {token} in one group")
                    infix, numerator, atoms = self.tokens.take(), " ".join(atoms), []
                elif token in _SCRIPTS:
                    atoms.append(self._with_scripts("{}"))
                elif atom := self._run() or self.atom():
                    atoms.append(self._with_scripts(atom))
        body = "{" + " ".join(atoms) + "}"
        return fraction(f"{{{numerator}}}", body, *INFIX_FRACTIONS[infix]) if infix else body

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
        """The next argument, in braces."""
        if self.tokens.accept("{"):
            return self.closed_by("}", font)
        token = self.tokens.peek()
        if token in _ENDS or token in _SCRIPTS or token in INFIX_FRACTIONS:
            raise missing_argument(command)
        with self.nested(font):
            atom = self.atom()
        if not atom:
            raise missing_argument(command)
        return f"{{{atom}}}"

    def operand(self, command: str) -> str:
        """An argument that cannot be a bracket: of `x^(n+1)`, TeX would raise only the `(`."""
        if self.tokens.peek() == "(":
            raise TexError(f"{command} takes braces, not parentheses")
        return self.argument(command)

    def option(self) -> str | None:
        """The argument in square brackets, if there is one."""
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
            return self.leaf(Symbol(token[6:-1], upright=True))
        if self.font == Font("ROMAN") and token.isalpha():
            return self.leaf(Symbol(token, upright=True))
        return self.symbol(self.lookup(token))

    def lookup(self, token: str) -> Symbol:
        if token in _MISPLACED or token in (r"\limits", r"\nolimits", r"\hline"):
            raise misplaced(token)
        if token[0] != "\\":
            return symbol_for(token)
        if symbol := symbol_commands().get(token):
            return symbol
        raise TexError(f"unknown command {token}")

    def _run(self) -> str:
        """A whole number, or a whole upright word, if one is next."""
        tokens = self.tokens
        token = tokens.peek()
        if token in _DIGITS:
            text = tokens.matching(_LISTED_NUMBER if tokens.previous == "," else _NUMBER)
            for typed, shown in _SEPARATORS.items():
                text = text.replace(typed + " ", typed).replace(typed, shown)
            if text.isdigit() and self.font == Font():
                return text
            return self.leaf(Symbol("".join(styled(char, self.font) for char in text)))
        if self.font == Font("ROMAN") and token.isalpha():
            text = ""
            while "".join(tokens.upcoming(1)).isalpha():
                text += tokens.next()
            return self.leaf(Symbol(text, upright=True))
        return ""

    def _with_scripts(self, base: str) -> str:
        tokens = self.tokens
        while tokens.peek() in (r"\limits", r"\nolimits"):
            base = self.noted(_with_limits if tokens.take() == r"\limits" else _without, base)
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
            sup = f"{{{PRIMES[primes - 1] if primes <= len(PRIMES) else '′ ' * primes} {sup}}}"
        return base + (sub and f" _ {sub}") + (sup and f" ^ {sup}")


def _with_limits(node: Node) -> Node:
    return Classed(node.body if isinstance(node, Classed) else node, "op", limits=True)


def _without(node: Node) -> Node:
    return Classed(node.body if isinstance(node, Classed) else node, "op")
