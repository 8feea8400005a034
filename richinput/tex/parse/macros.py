"""Macro expansion, within a budget. Definitions last until the end of their group."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from richinput.tex.parse.packages import TRANSLATORS
from richinput.tex.parse.packages.calls import Call, Translator
from richinput.tex.parse.tokens import Tokens, tokenize
from richinput.tex.parse.vocabulary import TEXT_FONTS
from richinput.tex.symbols import is_word
from richinput.tex.tree import MAX_EXPANSION, MAX_TOKENS, TexError
from richinput.text.patterns import lazy_pattern

_NEW_COMMAND = (r"\newcommand", r"\renewcommand", r"\providecommand")
_DEFINERS = frozenset((*_NEW_COMMAND, r"\gdef", r"\def", r"\let", r"\DeclareMathOperator"))
# A blank beside a word. TeX would drop it, and `see below` would become `seebelow`.
_WORD_GAP = re.compile(
    r" (?:(?<=LL )L|(?<=L )(?<![_^]L )LL|(?<=LLL )\d|(?<=[^\W_] )LLL)".replace("L", r"[^\W\d_]")
)
_TAKES_OPTION = lazy_pattern(r"\\(sqrt|smash|cfrac|x[a-zA-Z]{4,})")


class Macro(NamedTuple):
    body: tuple[str, ...]
    arity: int = 0
    default: tuple[str, ...] | None = None  # of an optional first argument


def arity_of(body: str) -> int:
    """A macro given as text takes as many arguments as its highest `#n`."""
    return int(max(re.findall(r"(?<![\\#])#([1-9])", body), default=0))


@lru_cache(maxsize=512)
def macro_from(body: str) -> Macro:
    return Macro(tuple(tokenize(body)), arity_of(body))


@dataclass(eq=False, repr=False)
class _Group:
    closer: str
    macros: dict[str, Macro]
    is_text: bool = False
    owed: int = 0  # arguments that the last command has yet to get


def expand(
    tokens: list[str],
    given: Mapping[str, str],
    aliases: Mapping[str, str],
    arity: Callable[[str], int | None],
) -> list[str]:
    """Returns `tokens` with the definitions removed, and macros and packages' commands replaced.

    `given` and `aliases` map commands to bodies. The formula's own macros come first, then `given`,
    the packages and `aliases`. `arity` knows the built-in commands: a macro that stands as the
    argument of one expands inside braces, so that it stays one argument. A blank between
    words becomes a space that TeX keeps.
    """
    used = set(tokens)
    is_plain = (
        len(tokens) <= MAX_TOKENS
        and used.isdisjoint(_DEFINERS)
        and TRANSLATORS.keys().isdisjoint(used)
        and aliases.keys().isdisjoint(used)
        and used.isdisjoint(given)
    )
    if is_plain and not (" " in used and _WORD_GAP.search(_initials(tokens))):
        return tokens
    return _Expander(Tokens(tokens), given, aliases, TRANSLATORS, arity, [_Group("", {})]).run()


def _initials(tokens: list[str]) -> str:
    """Writes one character for each token, so that a command's name is no word."""
    return "".join([token[0] for token in tokens])


@dataclass(eq=False, repr=False)
class _Expander:
    tokens: Tokens
    given: Mapping[str, str]
    aliases: Mapping[str, str]
    translators: Mapping[str, Translator]
    arity: Callable[[str], int | None]
    groups: list[_Group]
    budget: int = MAX_EXPANSION

    def run(self) -> list[str]:
        output: list[str] = []
        size = 0
        while token := self.tokens.next():
            is_translated = token in self.translators and not self._own(token)
            if is_translated and self._translate(token, output):
                continue
            if token[0] == "\\" and (macro := self._find(token)):
                self._call(token, macro)
            elif token in _DEFINERS:
                self._define(token)
            elif token == " ":
                output.append("\\ " if self._parts_words(output[-3:]) else " ")
            else:
                self._track(token, output[-1] if output else "")
                size += 1
                if size > MAX_TOKENS:
                    raise TexError(f"more than {MAX_TOKENS:,} symbols")
                output.append(token)
        return output

    def _parts_words(self, before: list[str]) -> bool:
        """Whether the blank after `before` stands between words in math."""
        group = self.groups[-1]
        if group.is_text or group.owed or not self.translators:  # The last is a package's notation.
            return False
        return bool(
            _WORD_GAP.match(_initials([*before, " ", *self.tokens.upcoming(3)]), len(before))
        )

    def _own(self, name: str) -> Macro | None:
        """Finds the macro that the formula or the user has given this name."""
        body = self.given.get(name)
        return self.groups[-1].macros.get(name) or (None if body is None else macro_from(body))

    def _find(self, name: str) -> Macro | None:
        alias = self.aliases.get(name)
        return self._own(name) or (None if alias is None else macro_from(alias))

    def _translate(self, name: str, output: list[str]) -> bool:
        before = next((token for token in reversed(output) if token != " "), "")
        call = Call(name, before, self.tokens, self._own, self._expand_own_macros)
        tex = self.translators[name].translate(call)
        if tex is not None:
            result = tokenize(f"${tex}$" if self.groups[-1].is_text else tex, MAX_EXPANSION)
            self._spend(1 + len(result))
            self._put_back(result)
        return tex is not None

    def _expand_own_macros(self, tokens: list[str]) -> list[str]:
        groups = [_Group("", self.groups[-1].macros)]
        inner = _Expander(Tokens(tokens), self.given, {}, {}, lambda _: 0, groups, self.budget)
        result = inner.run()
        self.budget = inner.budget
        return result

    def _put_back(self, result: list[str]) -> None:
        self.tokens.push(["{", *result, "}"] if self.groups[-1].owed else result)

    def _track(self, token: str, previous: str) -> None:
        group = self.groups[-1]
        if token == group.closer:
            self.groups.pop()
        elif token == "[" and _TAKES_OPTION.fullmatch(previous):
            self.groups.append(_Group("]", group.macros))
        elif token in ("^", "_"):
            group.owed = 1
        elif token != "*" or not is_word(previous or " "):
            group.owed = (token[0] == "\\" and self.arity(token)) or max(0, group.owed - 1)
            if token == "{":
                is_text = group.is_text or previous in TEXT_FONTS or previous == r"\tag"
                self.groups.append(_Group("}", group.macros, is_text))
            elif token in ("$", r"\(", r"\)"):
                group.is_text = not group.is_text

    def _spend(self, amount: int) -> None:
        self.budget -= amount
        if self.budget < 0:
            raise TexError("macros expand too far")

    def _call(self, name: str, macro: Macro) -> None:
        arguments: list[list[str]] = []
        if macro.default is not None:
            option = self.tokens.optional()
            arguments.append(list(macro.default) if option is None else option)
        while len(arguments) < macro.arity:
            arguments.append(self.tokens.argument(name))
        self._spend(1 + len(macro.body) + sum(map(len, arguments)))
        result: list[str] = []
        body = iter(macro.body)
        for token in body:
            if token != "#":
                result.append(token)
            elif (number := next(body, "")) == "#":
                result.append("#")
            elif number in tuple("123456789"[: len(arguments)]):
                self._spend(len(arguments[int(number) - 1]))
                result += arguments[int(number) - 1]
            else:
                result += ["#", number] if number else ["#"]
        self._put_back(result)

    def _define(self, definer: str) -> None:
        starred = self.tokens.accept("*")
        name = self.tokens.word(definer)
        if not re.fullmatch(r"\\([a-zA-Z]+|.)", name):
            raise TexError(f"{definer} needs a command's name")
        if definer in _NEW_COMMAND:
            macro = self._new_command(definer)
        elif definer == r"\let":
            self.tokens.accept("=")
            target = self.tokens.argument(definer)
            macro = self._find("".join(target)) or Macro(tuple(target))
        elif definer == r"\DeclareMathOperator":
            star = ["*"] if starred else []
            macro = Macro((r"\operatorname", *star, "{", *self.tokens.argument(definer), "}"))
        else:
            macro = self._def(definer)
        if definer == r"\providecommand" and (self._find(name) or self.arity(name) is not None):
            return
        for group in self.groups if definer == r"\gdef" else self.groups[-1:]:
            self._spend(1 + len(group.macros) // 8)
            group.macros = {**group.macros, name: macro}

    def _new_command(self, definer: str) -> Macro:
        count = "".join(self.tokens.optional() or "0").strip()
        if count not in tuple("0123456789"):
            raise TexError(f"{definer} takes 0 to 9 arguments")
        default = self.tokens.optional() if count != "0" else None
        body = tuple(self.tokens.argument(definer))
        return Macro(body, int(count), None if default is None else tuple(default))

    def _def(self, definer: str) -> Macro:
        count = 0
        while self.tokens.accept("#"):
            count += 1
            if self.tokens.take() != str(count):
                raise TexError(f"{definer} must number its arguments in order")
        if self.tokens.peek() != "{":
            raise TexError(f"{definer} needs its body in braces")
        return Macro(tuple(self.tokens.argument(definer)), count)
