"""One use of a package's command, and the ways to take its arguments."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from richinput.tex.parse.tokens import Tokens, untokenize
from richinput.tex.tree import TexError

_SIZES = (r"\big", r"\Big", r"\bigg", r"\Bigg")


@dataclass(eq=False, repr=False)
class Call:
    """The command `name` has just been read. The token `before` led it, and `tokens` follow it."""

    name: str
    before: str
    tokens: Tokens
    is_macro: Callable[[str], object]  # Has the formula or the user defined this command?
    expand_own_macros: Callable[[list[str]], list[str]]

    def argument(self) -> str:
        """Takes an argument that is math. Of `\\abs(x)`, TeX would take only the bracket."""
        if self.tokens.peek() in ("(", "[", "^", "_", "&"):
            raise TexError(f"{self.name} takes braces")
        return untokenize(self.tokens.argument(self.name))

    def further_argument(self) -> str | None:
        """Takes an argument that is there only if a brace follows."""
        return self.argument() if self.tokens.peek() == "{" else None

    def own_notation(self) -> str:
        """Takes an argument in the package's own notation, with the user's macros replaced."""
        return untokenize(self.expand_own_macros(self.tokens.argument(self.name))).strip()

    def option(self) -> str:
        return untokenize(self.tokens.optional() or []).strip()

    def skip_sizing(self) -> None:
        """Passes over the stars and sizes that only say how far brackets grow."""
        while self.tokens.peek() in ("*", *_SIZES):
            self.tokens.take()


class Translator(NamedTuple):
    """`translate` returns plain LaTeX, or None if the command is to keep its plain meaning.

    `arity` is the number of arguments that completion offers.
    """

    translate: Callable[[Call], str | None]
    arity: int = 0


def named(names: str, translator: Translator) -> dict[str, Translator]:
    return {"\\" + name: translator for name in names.split()}


def template(body: str) -> Translator:
    """Makes a translator that puts its arguments in place of `#1`, `#2` and so on."""
    arity = int(max(re.findall(r"#(\d)", body), default=0))

    def translate(call: Call) -> str:
        if arity:
            call.skip_sizing()
        arguments = [call.argument() for _ in range(arity)]
        return re.sub(r"#(\d)", lambda place: arguments[int(place[1]) - 1], body)

    return Translator(translate, arity)
