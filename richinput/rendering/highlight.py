"""Colours code a line at a time, so that a line's colours never wait for a later one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from richinput.syntax.prologue import CLOSERS, OPENERS, open_after
from richinput.text.patterns import lazy_module

if TYPE_CHECKING:
    from pygments import lexers
    from pygments.lexer import Lexer
else:
    lexers = lazy_module("pygments.lexers")

Colored = tuple[tuple[str, str], ...]  # (text, role) pairs that join to the line.

_LONGEST_LINE = 1000
# The first prefix of a Pygments token's name that matches gives its role.
_ROLES = {
    "Comment.Preproc": "token.keyword",
    "Comment": "token.comment",
    "Keyword.Type": "token.type",
    "Keyword.Constant": "token.number",
    "Keyword": "token.keyword",
    "Operator.Word": "token.keyword",
    "Name.Builtin": "token.type",
    "Name.Class": "token.type",
    "Name.Exception": "token.type",
    "Name.Attribute": "token.type",
    "Name.Function": "token.name",
    "Name.Decorator": "token.name",
    "Name.Tag": "token.name",
    "Name.Variable": "token.name",
    "Literal.String": "token.string",
    "Literal.Number": "token.number",
    "Generic.Inserted": "token.inserted",
    "Generic.Deleted": "token.deleted",
    "Generic.Heading": "token.name",
    "Generic.Subheading": "token.name",
    "Generic.Prompt": "token.keyword",
}


def highlight(language: str, lines: Iterable[str]) -> Iterator[Colored]:
    # In these languages an indent changes no colour, so the lexer is spared it.
    opener, indents = "", " \t" if language in OPENERS else ""
    for line in lines:
        code = line.lstrip(indents) or line
        colored, opener = _highlight_line(language, opener, code)
        yield colored if code == line else ((line[: -len(code)], ""), *colored)


@lru_cache(maxsize=2048)
def _highlight_line(language: str, opener: str, line: str) -> tuple[Colored, str]:
    left_open = open_after(language, opener, line)
    if not (language and 0 < len(line) <= _LONGEST_LINE and language in _languages()):
        return ((line, ""),), left_open
    lexer = _lexer(language)
    pieces: list[tuple[str, str]] = []
    start, position, current, length = 0, -len(opener), "", len(line)
    for _, token, value in lexer.get_tokens_unprocessed(f"{opener}{line}{CLOSERS[left_open]}\n"):
        if position <= 0:
            current = _role(token)
        elif value.strip() and (role := _role(token)) != current:
            pieces.append((line[start:position], current))
            start, current = position, role
        position += len(value)
        if position >= length:
            break
    return (*pieces, (line[start:], current)), left_open


@cache
def _role(token: tuple[str, ...]) -> str:
    name = ".".join(token)
    return next((role for prefix, role in _ROLES.items() if name.startswith(prefix)), "")


@cache
def _lexer(language: str) -> Lexer:
    return lexers.get_lexer_by_name(language, startinline=True)


@cache
def _languages() -> frozenset[str]:
    """Asking Pygments for an unknown name would search every installed package for plugins."""
    return frozenset(
        name for _, names, _, _ in lexers.get_all_lexers(plugins=False) for name in names
    )
