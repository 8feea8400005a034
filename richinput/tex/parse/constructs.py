"""The rule for each command that is more than a symbol."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import cast

from richinput.tex.alphabets import ROMAN, Font
from richinput.tex.parse import vocabulary as words
from richinput.tex.parse.environments import environment
from richinput.tex.parse.parser import Construct, Parser, fence, fraction
from richinput.tex.parse.rows import group, with_scripts
from richinput.tex.parse.text_mode import accented, text_argument
from richinput.tex.parse.tokens import missing_argument, printable
from richinput.tex.symbols import is_mark, negated, symbol_for, symbol_named
from richinput.tex.tree import (
    EMPTY,
    MAX_SPACE,
    Accent,
    Classed,
    Enclosed,
    Kind,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    Symbol,
    TexError,
    Text,
    items_of,
    kind_of,
)
from richinput.text.patterns import lazy_pattern

Rule = Callable[[Parser, str], Node | None]

CONSTRUCTS: dict[str, Construct] = {}
_LENGTH = lazy_pattern(rf"(?a) ?([-+]?) ?(\d+\.?\d*|\.\d+) ?({'|'.join(words.EMS_PER_UNIT)})")
_BOLD_ITALIC = Font(bold=True)
_BIG = [f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lmr")]


def _rule(names: str | Iterable[str], arity: int = 0) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        for name in names.split() if isinstance(names, str) else names:
            CONSTRUCTS[name] = Construct(rule, arity)
        return rule

    return register


_rule(r"\begin", 1)(environment)
_rule(words.TEXT_FONTS, 1)(text_argument)


@_rule(words.TEXT_ACCENTS, 1)
def _text_accent(parser: Parser, command: str) -> Node:
    return Text(accented(parser, command))


@_rule(words.FRACTIONS, 2)
def _fraction(parser: Parser, command: str) -> Node:
    if command == r"\cfrac":
        _skip_placement(parser)
    return fraction(parser.operand(command), parser.operand(command), *words.FRACTIONS[command])


@_rule(r"\genfrac", 6)
def _general_fraction(parser: Parser, command: str) -> Node:
    left, right = (_delimiter_for(parser.tokens.word(command) or ".", command) for _ in range(2))
    thickness = parser.tokens.word(command)
    if parser.tokens.word(command) not in ("", *"0123"):
        raise TexError(rf"{command} needs a style from 0 to 3")
    bar = not thickness or _ems(thickness, command) > 0
    return fraction(parser.argument(command), parser.argument(command), left, right, bar)


@_rule(r"\sqrt", 1)
def _root(parser: Parser, command: str) -> Node:
    index = parser.option()
    return Root(parser.operand(command), None if index is EMPTY else index)


@_rule(r"\overset \underset", 2)
def _stack(parser: Parser, command: str) -> Node:
    label, base = parser.argument(command), _as_one(parser.argument(command))
    if command == r"\overset":
        return Scripts(base, sup=label, stacked=True)
    return Scripts(base, sub=label, stacked=True)


@_rule(words.ARROWS, 1)
def _arrow(parser: Parser, command: str) -> Node:
    below = parser.option() or EMPTY
    arrow = Symbol(words.ARROWS[command], "rel", stretchy=True)
    return with_scripts(arrow, below, parser.argument(command))


@_rule(words.ACCENTS, 1)
def _accent(parser: Parser, command: str) -> Node:
    return _accented(parser.argument(command), command)


@lru_cache(maxsize=256)
def _accented(body: Node, command: str) -> Node:
    return Accent(body, words.ACCENTS[command])


@_rule(words.BRACES, 1)
def _brace(parser: Parser, command: str) -> Node:
    return Classed(Accent(parser.argument(command), words.BRACES[command]), "inner", limits=True)


@_rule(words.ENCLOSURES, 1)
def _enclosure(parser: Parser, command: str) -> Node:
    return Enclosed(parser.argument(command), words.ENCLOSURES[command])


@_rule(r"\vphantom", 1)
def _tall_phantom(parser: Parser, command: str) -> Node:
    parser.argument(command)
    return EMPTY


@_rule(r"\not", 1)
def _not(parser: Parser, command: str) -> Node:
    while parser.tokens.accept(r"\!"):  # It only moves the slash, as in \not\!p.
        pass
    body = parser.argument(command)
    if isinstance(body, Symbol) and len(body.text) == 1:
        return negated(body)
    if all(isinstance(item, Space) for item in items_of(body)):
        raise missing_argument(command)
    return Enclosed(body, "strike")


@_rule(words.MATH_FONTS, 1)
def _font(parser: Parser, command: str) -> Node:
    font = words.MATH_FONTS[command]
    if parser.font == _BOLD_ITALIC:
        font = font._replace(bold=True)
    return group([parser.argument(command, font)])


@_rule(r"\boldsymbol \bm \pmb", 1)
def _bold(parser: Parser, command: str) -> Node:
    return parser.argument(command, parser.font._replace(bold=True))


# These commands stand for the same node wherever they are.
_CONSTANTS: dict[str, Node] = {
    **{command: Symbol(command[1:], "op", upright=True) for command in words.FUNCTIONS},
    **{
        command: Classed(Symbol(name, upright=True), "op", limits=True)
        for command, name in words.FUNCTIONS_WITH_LIMITS.items()
    },
    **{command: Space(ems) for command, ems in words.SPACES.items()},
}
_rule(_CONSTANTS)(lambda _, command: _CONSTANTS[command])


@_rule(r"\operatorname", 1)
def _operator_name(parser: Parser, command: str) -> Node:
    limits = parser.tokens.accept("*")
    return Classed(parser.argument(command, ROMAN), "op", limits)


@_rule(r"\mathop \mathbin \mathrel \mathord \mathopen \mathclose \mathpunct \mathinner", 1)
def _classed(parser: Parser, command: str) -> Node:
    kind = cast(Kind, command.removeprefix(r"\math"))
    return Classed(parser.argument(command), kind, limits=kind == "op")


@_rule(r"\left")
def _left(parser: Parser, command: str) -> Node:
    left = _delimiter_for(parser.tokens.take(), command)
    body = parser.closed_by(r"\right")
    return fence(left, body, _delimiter_for(parser.tokens.take(), r"\right"))


@_rule([r"\middle", *_BIG])
def _big(parser: Parser, command: str) -> Node:
    token = parser.tokens.word(command)
    text = _delimiter_for(token, command)
    sides: dict[str, Kind] = {"l": "open", "r": "close", "m": "rel", "e": "rel"}
    kind = sides.get(command[-1]) or symbol_for(text).kind
    if text in ("/", "\\"):
        kind = "ord"
    return Symbol(text, kind, stretchy=True)


@_rule(r"\dots")
def _dots(parser: Parser, command: str) -> Node:
    """Dots sit on the line between commas, and are centred before an operator."""
    token = parser.tokens.peek()
    following = symbol_named(token) or symbol_for(token)
    return Symbol("⋯" if following.kind in ("bin", "rel") else "…", "inner")


@_rule(r"\hspace \mspace \kern \mkern \hskip \mskip", 1)
def _measured_space(parser: Parser, command: str) -> Node:
    parser.tokens.accept("*")
    length = parser.tokens.matching(_LENGTH) or parser.tokens.word(command)
    return Space(_ems(length, command))


@_rule(r"\tag", 1)
def _tag(parser: Parser, command: str) -> None:
    bare = parser.tokens.accept("*")
    if parser.tag:
        raise TexError(r"two \tag on one line")
    label = parser.tokens.argument(command)
    parser.tokens.push(["{", *(label if bare else ["(", *label, ")"]), "}"])
    parser.tag = text_argument(parser, command)


@_rule(r"\label \color", 1)
def _invisible(parser: Parser, command: str) -> None:
    name = parser.tokens.word(command)
    if not re.fullmatch(r"[^\\{}]+" if command == r"\label" else r"[-\w:.!#, ]+", name):
        raise TexError(f"{command} needs a name")


@_rule(r"\textcolor", 2)
def _coloured(parser: Parser, command: str) -> Node:
    _invisible(parser, command)
    return parser.argument(command)


@_rule(r"\smash \mathclap \mathllap \mathrlap \vcenter \ensuremath", 1)
def _plain(parser: Parser, command: str) -> Node:
    if command == r"\smash":
        _skip_placement(parser)
    return parser.argument(command)


@_rule(r"\unicode", 1)
def _code_point(parser: Parser, command: str) -> Node:
    number = re.fullmatch(r'(?:0?x|")([0-9a-fA-F]{1,6})|([0-9]{1,7})', parser.tokens.word(command))
    code = -1 if number is None else int(number[1], 16) if number[1] else int(number[2])
    if not 0 <= code <= sys.maxunicode:
        raise TexError(rf"{command} needs a code point")
    if is_mark(printable(chr(code))):
        raise TexError("stray combining mark")
    return Symbol(chr(code), symbol_for(chr(code)).kind)


def _as_one(body: Node) -> Node:
    """Makes `\\arg\\min` one operator and `:=` one relation."""
    kinds = {kind_of(item) for item in items_of(body) if not isinstance(item, Space)}
    whole = isinstance(body, Row) and kinds in ({"op"}, {"rel"})
    return Classed(body, kinds.pop()) if whole else body


def _skip_placement(parser: Parser) -> None:
    if "".join(parser.tokens.optional() or ()) not in ("", "l", "c", "r", "t", "b", "tb"):
        raise TexError("unknown placement")


def _delimiter_for(token: str, command: str) -> str:
    symbol = symbol_named(token) if token.startswith("\\") else symbol_for(token)
    if token == ".":
        return ""
    if symbol and token not in ("{", "}"):
        text = {"<": "⟨", ">": "⟩", "∣": "|", "∥": "‖"}.get(symbol.text, symbol.text)
        if symbol_for(text).kind in ("open", "close") or text in tuple("|‖⦀/\\↑↓↕⇑⇓⇕"):
            return text
    raise TexError(f"{command} needs a delimiter")


def _ems(length: str, command: str) -> float:
    match = _LENGTH.fullmatch(length)
    if match is None:
        raise TexError(f"{command} needs a length")
    ems = float(match[1] + match[2]) * words.EMS_PER_UNIT[match[3]]
    if abs(ems) > MAX_SPACE:
        raise TexError(f"a space wider than {MAX_SPACE} em")
    return ems
