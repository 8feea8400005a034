"""The rule for each command that is more than a symbol."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from typing import cast

from richinput.tex.alphabets import ROMAN, Font
from richinput.tex.errors import MAX_SPACE, TexError
from richinput.tex.parse import vocabulary as words
from richinput.tex.parse.converter import NOTHING
from richinput.tex.parse.environments import environment
from richinput.tex.parse.rewriter import Construct, Rewriter, fence, fraction
from richinput.tex.parse.text_mode import accented, text_argument
from richinput.tex.parse.tokens import missing_argument, printable
from richinput.tex.symbols import is_mark, negated, symbol_commands, symbol_for
from richinput.tex.tree import (
    Accent,
    Classed,
    Enclosed,
    Kind,
    Node,
    Row,
    Space,
    Symbol,
    Text,
    items_of,
    kind_of,
)

Rule = Callable[[Rewriter, str], str]

CONSTRUCTS: dict[str, Construct] = {}
_LENGTH = re.compile(rf" ?([-+]?) ?(\d+\.?\d*|\.\d+) ?({'|'.join(words.EMS_PER_UNIT)})", re.ASCII)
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
def _text_accent(r: Rewriter, command: str) -> str:
    return r.stand_in(Text(accented(r, command)))


@_rule(words.FRACTIONS, 2)
def _fraction(r: Rewriter, command: str) -> str:
    if command == r"\cfrac":
        _skip_placement(r)
    return fraction(r.operand(command), r.operand(command), *words.FRACTIONS[command])


@_rule(r"\genfrac", 6)
def _general_fraction(r: Rewriter, command: str) -> str:
    left, right = (_delimiter_for(r.tokens.word(command) or ".", command) for _ in range(2))
    thickness = r.tokens.word(command)
    if r.tokens.word(command) not in ("", *"0123"):
        raise TexError(rf"{command} needs a style from 0 to 3")
    bar = not thickness or _ems(thickness, command) > 0
    return fraction(r.argument(command), r.argument(command), left, right, bar)


@_rule(r"\sqrt", 1)
def _root(r: Rewriter, command: str) -> str:
    index = r.option()
    option = f"[{index}]" if index not in (None, NOTHING) else ""
    return rf"{{\sqrt {option} {r.operand(command)}}}"


@_rule(r"\overset \underset", 2)
def _stack(r: Rewriter, command: str) -> str:
    label = r.argument(command)
    return r.noted(_same, f"{command} {label} {{{r.noted(_as_one, r.argument(command))}}}")


@_rule(words.ARROWS, 1)
def _arrow(r: Rewriter, command: str) -> str:
    arrow = r.stand_in(Symbol(words.ARROWS[command], "rel", stretchy=True))
    below = r.option() or NOTHING
    return r.noted(_same, r.scripted(arrow, below, r.argument(command)))


@_rule([*words.ACCENTS, *words.BRACES], 1)
def _accent(r: Rewriter, command: str) -> str:
    def apply(body: Node) -> Node:
        if command in words.BRACES:
            return Classed(Accent(body, words.BRACES[command]), "inner", limits=True)
        return Accent(body, words.ACCENTS[command])

    return r.noted(apply, r.argument(command))


@_rule(words.ENCLOSURES, 1)
def _enclosure(r: Rewriter, command: str) -> str:
    return r.noted(lambda body: Enclosed(body, words.ENCLOSURES[command]), r.argument(command))


@_rule(r"\vphantom", 1)
def _tall_phantom(r: Rewriter, command: str) -> str:
    r.argument(command)
    return NOTHING


@_rule(r"\not", 1)
def _not(r: Rewriter, command: str) -> str:
    def apply(body: Node) -> Node:
        if isinstance(body, Symbol) and len(body.text) == 1:
            return negated(body)
        if all(isinstance(item, Space) for item in items_of(body)):
            raise missing_argument(command)
        return Enclosed(body, "strike")

    while r.tokens.accept(r"\!"):  # it only moves the slash, as in \not\!p
        pass
    return r.noted(apply, r.argument(command))


@_rule(words.MATH_FONTS, 1)
def _font(r: Rewriter, command: str) -> str:
    font = words.MATH_FONTS[command]
    return r.argument(command, font._replace(bold=font.bold or r.font == Font(bold=True)))


@_rule(r"\boldsymbol \bm \pmb", 1)
def _bold(r: Rewriter, command: str) -> str:
    return r.noted(_same, r.argument(command, r.font._replace(bold=True)))


@_rule(words.FUNCTIONS)
def _function(r: Rewriter, command: str) -> str:
    return r.stand_in(Symbol(command[1:], "op", upright=True))


@_rule(words.FUNCTIONS_WITH_LIMITS)
def _function_with_limits(r: Rewriter, command: str) -> str:
    name = Symbol(words.FUNCTIONS_WITH_LIMITS[command], upright=True)
    return r.stand_in(Classed(name, "op", limits=True))


@_rule(r"\operatorname", 1)
def _operator_name(r: Rewriter, command: str) -> str:
    limits = r.tokens.accept("*")
    return r.noted(lambda body: Classed(body, "op", limits), r.argument(command, ROMAN))


@_rule(r"\mathop \mathbin \mathrel \mathord \mathopen \mathclose \mathpunct \mathinner", 1)
def _classed(r: Rewriter, command: str) -> str:
    kind = cast(Kind, command.removeprefix(r"\math"))
    return r.noted(lambda body: Classed(body, kind, limits=kind == "op"), r.argument(command))


@_rule(r"\left")
def _left(r: Rewriter, command: str) -> str:
    left = _delimiter_for(r.tokens.take(), command)
    body = r.closed_by(r"\right")
    return fence(left, body, _delimiter_for(r.tokens.take(), r"\right"))


@_rule([r"\middle", *_BIG])
def _big(r: Rewriter, command: str) -> str:
    token = r.tokens.word(command)
    text = _delimiter_for(token, command)
    sides: dict[str, Kind] = {"l": "open", "r": "close", "m": "rel", "e": "rel"}
    kind = sides.get(command[-1]) or symbol_for(text).kind
    if text in ("/", "\\"):
        kind = "ord"
    return r.stand_in(Symbol(text, kind, stretchy=True))


@_rule(r"\dots")
def _dots(r: Rewriter, command: str) -> str:
    """Dots sit on the line between commas, and are centred before an operator."""
    token = r.tokens.peek()
    following = symbol_commands().get(token) or symbol_for(token)
    return r.stand_in(Symbol("⋯" if following.kind in ("bin", "rel") else "…", "inner"))


@_rule(words.SPACES)
def _space(r: Rewriter, command: str) -> str:
    return r.stand_in(Space(words.SPACES[command]))


@_rule(r"\hspace \mspace \kern \mkern \hskip \mskip", 1)
def _measured_space(r: Rewriter, command: str) -> str:
    r.tokens.accept("*")
    length = r.tokens.matching(_LENGTH) or r.tokens.word(command)
    return r.stand_in(Space(_ems(length, command)))


@_rule(r"\tag", 1)
def _tag(r: Rewriter, command: str) -> str:
    bare = r.tokens.accept("*")
    if r.tag:
        raise TexError(r"two \tag on one line")
    label = r.tokens.argument(command)
    r.tokens.push(["{", *(label if bare else ["(", *label, ")"]), "}"])
    r.tag = text_argument(r, command)
    return ""


@_rule(r"\label \color", 1)
def _invisible(r: Rewriter, command: str) -> str:
    name = r.tokens.word(command)
    if not re.fullmatch(r"[^\\{}]+" if command == r"\label" else r"[-\w:.!#, ]+", name):
        raise TexError(f"{command} needs a name")
    return ""


@_rule(r"\textcolor", 2)
def _coloured(r: Rewriter, command: str) -> str:
    _invisible(r, command)
    return _plain(r, command)


@_rule(r"\smash \mathclap \mathllap \mathrlap \vcenter \ensuremath", 1)
def _plain(r: Rewriter, command: str) -> str:
    if command == r"\smash":
        _skip_placement(r)
    return r.noted(_same, r.argument(command))


@_rule(r"\unicode", 1)
def _code_point(r: Rewriter, command: str) -> str:
    number = re.fullmatch(r'(?:0?x|")([0-9a-fA-F]{1,6})|([0-9]{1,7})', r.tokens.word(command))
    code = -1 if number is None else int(number[1], 16) if number[1] else int(number[2])
    if not 0 <= code <= sys.maxunicode:
        raise TexError(rf"{command} needs a code point")
    if is_mark(printable(chr(code))):
        raise TexError("stray combining mark")
    return r.stand_in(Symbol(chr(code), symbol_for(chr(code)).kind))


def _same(body: Node) -> Node:
    """As a note, this keeps braces from making an operator into an ordinary symbol."""
    return body


def _as_one(body: Node) -> Node:
    """As a note, this makes `\\arg\\min` one operator and `:=` one relation."""
    kinds = {kind_of(item) for item in items_of(body) if not isinstance(item, Space)}
    whole = isinstance(body, Row) and kinds in ({"op"}, {"rel"})
    return Classed(body, kinds.pop()) if whole else body


def _skip_placement(r: Rewriter) -> None:
    if "".join(r.tokens.optional() or ()) not in ("", "l", "c", "r", "t", "b", "tb"):
        raise TexError("unknown placement")


def _delimiter_for(token: str, command: str) -> str:
    symbol = symbol_commands().get(token) if token.startswith("\\") else symbol_for(token)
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
