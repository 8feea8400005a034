"""Reads AsciiMath, and writes it as LaTeX as a person would.

AsciiMath's grammar has three levels, and `_Reader` has a method for each:

    simple   = symbol | "text" | bracket sequence bracket | command simple...
    scripted = simple _simple ^simple
    term     = scripted / scripted

We depart from it only where its reading is one that nobody means, and comments name those places.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from assist.commands import COMMON_ENVIRONMENTS, Vocabulary
from assist.shorthand_symbols import (
    BRACKETS,
    FUNCTION,
    RELATION,
    Kind,
    Token,
    Unreadable,
    matches,
    own_function,
    table,
    tokenize,
)

MAX_LENGTH = 2000  # characters of one line
_MAX_DEPTH = 25

# A missing argument is written as a *hole*: this character, and a digit that orders it.
HOLE = "\0"


_TALL = r"\\(?:d?frac|binom|sum|prod|i*int|big[a-z]{3,}|begin)(?![a-z])"
# These reach over all that follows, so they are never a factor or a function's name.
_OPERATOR = _TALL + r"|\\(?:lim|max|min|sup|inf)"
_DIFFERENTIAL = r"d(?:[A-Za-z](?:_.*)?|\\.*)"
_SIZE = r"left|right|middle|[bB]igg?[lmr]?"
TEXT = r"text(?!color)[a-z]*|[mhf]box|emph|label|tag"
# An argument of these is a name, words or another notation, and stays as it is typed.
VERBATIM = (
    rf"{TEXT}|color|textcolor|begin|end|array|operatorname"
    r"|math(?:rm|it|sf|tt)|[hm]space|ce|pu|si|SI|unit|qty|num"
)
_WIDE = table(r"\bar \overline  \hat \widehat  \tilde \widetilde  \vec \overrightarrow")
_MATRICES = table("""
    () pmatrix  [] bmatrix  {} Bmatrix  || vmatrix  |||| Vmatrix  {::} matrix  {:} cases
""")


class _Item(NamedTuple):
    """Holds the LaTeX for a part of the run, and the tokens at its two ends."""

    tex: str
    first: Token
    last: Token
    kind: Kind = "operand"
    inside: tuple[_Item, ...] | None = None  # The content of a pair of brackets.


class Reading(NamedTuple):
    """Holds the LaTeX for a run, in which `HOLE` marks each missing argument."""

    tex: str
    # It holds a name or an operator, no loose word, and does not stop at an operator.
    is_algebra: bool
    # The kind of name that it is, if it is one name and nothing else.
    lone_name: Kind | None


def read(run: str, vocabulary: Vocabulary, *, follows_operand: bool = False) -> Reading | None:
    """Reads one line. Returns None if it cannot be read."""
    if len(run) > MAX_LENGTH or "\\" in run or HOLE in run:
        return None
    try:
        tokens = tokenize(run, vocabulary)
        reader = _Reader(run, tokens, vocabulary)
        items = reader.whole()
    except Unreadable:
        return None
    tex = _joined(items, follows_operand=follows_operand)
    is_name = len(tokens) == 1 and tokens[0].typed.isalpha() and tex != tokens[0].typed
    last = tokens[-1].typed if tokens else ""
    ends_in_name = last in vocabulary.snippets or (len(last) > 3 and last.isalpha())
    is_whole = ends_in_name or (bool(items) and HOLE not in tex and items[-1].kind != "infix")
    return Reading(
        tex, is_whole and _is_algebra(tokens, reader.words), tokens[0].kind if is_name else None
    )


def _is_algebra(tokens: list[Token], words: list[Token]) -> bool:
    if any(word.is_spaced or word.start <= 1 for word in words):
        return False
    is_multiple = tokens[0].typed[0].isdigit() and not any(token.is_spaced for token in tokens)
    return (is_multiple and tokens[-1].typed.isalpha()) or any(
        token.kind in ("infix", "mark") or (token.tex[1:2].isalpha() and not token.is_prose)
        for token in tokens
        if not token.typed.isalpha() or token.tex not in (token.typed, own_function(token.typed))
    )


class _Reader:
    def __init__(self, run: str, tokens: list[Token], vocabulary: Vocabulary) -> None:
        self._run, self._vocabulary = run, vocabulary
        self._ahead = tokens[::-1]
        self._depth = 0
        self._holes = 0
        # Runs of letters that look like a word or a variable's name, and not like a product.
        self.words: list[Token] = []

    def whole(self) -> list[_Item]:
        items = self._sequence()
        if self._ahead:
            raise Unreadable
        return items

    def _next_is(self, *typed: str) -> bool:
        return bool(self._ahead) and self._ahead[-1].typed in typed

    @property
    def _starts_operand(self) -> bool:
        return bool(self._ahead) and self._ahead[-1].kind not in ("infix", "close", "mark")

    def _sequence(self) -> list[_Item]:
        items: list[_Item] = []
        while self._ahead and self._ahead[-1].kind != "close":
            items.append(self._applied())
            if items[-1].kind != "infix" and self._next_is("/"):
                items.append(self._fraction(items))
        return items

    def _fraction(self, items: list[_Item]) -> _Item:
        """Takes the numerator off `items`.

        A slash between blanks takes a whole product on each side, as in `2x / 3y`.
        """
        top, slash = [items.pop()], self._ahead.pop()
        is_derivative = _bare(top[0]).startswith("d")
        bottom = [self._argument(slash, lambda: self._applied(may_be_apart=is_derivative))]
        if slash.is_spaced and bottom[0].first.is_spaced:
            while items and not top[0].first.is_spaced and _is_factor(items[-1]):
                top.insert(0, items.pop())
            while self._starts_operand and _starts_factor(self._ahead[-1]):
                bottom.append(self._applied(may_be_apart=False))
        above, below = (_joined(side) if side[1:] else _bare(side[0]) for side in (top, bottom))
        return _Item(rf"\frac{{{above}}}{{{below}}}", top[0].first, bottom[-1].last)

    def _applied(self, *, may_be_apart: bool = True) -> _Item:
        """Reads a function with its argument, or a differential, as one side of a fraction.

        AsciiMath takes only f and g for functions, and would read `P(A)/P(B)` as P (A/P) (B).
        With `may_be_apart`, `d x` is a differential too.
        """
        item = self._scripted()
        if item.kind == "infix" or not self._starts_operand:
            return item
        name, after = item.first, self._ahead[-1]
        is_letter = item.inside is None and name.typed[-1].isalpha() and name.kind != "text"
        is_letter = is_letter and not re.match(_OPERATOR, item.tex)
        is_call = is_letter and after.typed == "(" and not after.is_spaced
        is_near = not after.is_spaced or (may_be_apart and after.kind == "operand")
        is_d = is_near and matches(r"d(?:\^.)?", item.tex)
        is_differential = (is_d or item.tex in (r"\Delta", r"\delta")) and after.typed.isalpha()
        if not (is_call or is_differential or item.kind == "function"):
            return item
        argument = self._nested(self._applied if item.kind == "function" else self._scripted)
        return _Item(_joined([item, argument]), item.first, argument.last)

    def _scripted(self) -> _Item:
        token = self._ahead[-1]
        item = _Item("", token, token) if token.typed in "_^'" else self._simple()
        if item.first.typed + item.last.typed == "{::}" and item.inside and self._next_is("_", "^"):
            item = item._replace(tex=f"{{{item.tex}}}")
        taken = ""
        while self._next_is("_", "^", "'", "!") and item.tex not in ("&", ","):
            mark = self._ahead.pop()
            if mark.typed in "'!":
                taken = "" if mark.typed == "!" else taken
                item = _Item(item.tex + mark.typed, item.first, mark, item.kind)
                continue
            if mark.typed in taken:
                raise Unreadable
            taken += mark.typed
            is_braced = self._next_is("{")
            script = self._argument(mark, partial(self._script, mark))
            tex = "*" if script.first.typed == "*" and script.inside is None else _bare(script)
            if is_braced or not matches(rf"\w|[-+*]|(?!{FUNCTION}|\\m[ai][xn])\\[A-Za-z]+", tex):
                tex = f"{{{tex}}}"
            item = _Item(item.tex + mark.typed + tex, item.first, script.last, item.kind)
        return item

    def _script(self, mark: Token) -> _Item:
        is_doubled = mark.typed == "_" and matches(r"([a-z])\1", self._ahead[-1].typed)
        item = self._simple(letters=2 if is_doubled else 1)
        if item.kind != "function" or not self._next_is("(") or item.tex == r"\partial":
            return item
        argument = self._simple()
        return _Item(_joined([item, argument]), item.first, argument.last)

    def _argument(self, owner: Token, read: Callable[[], _Item]) -> _Item:
        """Reads what `owner` needs next. At the end of the run, that is a hole."""
        if not self._ahead:
            self._holes = min(9, self._holes + 1)
            return _Item(f"{HOLE}{self._holes}", owner, owner)
        if self._next_is("-") and self._ahead[-2:-1] and not self._ahead[-2].is_spaced:
            sign = self._ahead.pop()
            if not self._starts_operand:
                return _Item("-", sign, sign)
            item = self._nested(read)
            return _Item("-" + item.tex, sign, item.last)
        may_be_sign = owner.typed != "/" and self._ahead[-1].kind == "infix"
        if not (self._starts_operand or may_be_sign) or self._next_is("&", ","):
            raise Unreadable
        return self._nested(read)

    def _nested(self, read: Callable[[], _Item]) -> _Item:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise Unreadable
        item = read()
        self._depth -= 1
        return item

    def _simple(self, letters: int = 0) -> _Item:
        """With `letters`, takes no more than that of a word that is no name."""
        token = self._ahead.pop()
        if token.kind == "open":
            return self._nested(lambda: self._bracketed(token))
        if letters and token.tex == token.typed and token.typed.isalpha() and token.typed[letters:]:
            rest = token.typed[letters:]
            self._ahead.append(Token(rest, rest, "operand", token.start + letters, 0))
            token = token._replace(typed=token.typed[:letters], tex=token.typed[:letters])
        is_loose = token.tex == token.typed and matches("[a-z]{3,}|[A-Z]{4,}", token.typed)
        is_after_amount = token.is_prose and matches(r"\d[^=<>]*", self._run[: token.start])
        if is_loose or is_after_amount:
            self.words.append(token)
        if matches(_SIZE, token.typed):
            return self._sized(token)
        if token.tex.startswith(r"\begin{") and token.typed not in self._vocabulary.snippets:
            return self._environment(token)
        if count := max(map(int, re.findall(r"(?<!\\)#([1-9])", token.tex)), default=0):
            return self._command(token, count)
        if token.typed == "not" and self._ahead and matches(RELATION, self._ahead[-1].tex):
            relation = self._ahead.pop()
            tex = r"\notin" if relation.typed == "in" else r"\not" + relation.tex
            return _Item(tex, token, relation, "infix")
        if token.typed == "..." and self._next_is("+", "-", "*", "xx", "=", "<", "<=", ">", ">="):
            return _Item(r"\cdots", token, token)
        return _Item(token.tex, token, token, "infix" if token.kind == "mark" else token.kind)

    def _sized(self, size: Token) -> _Item:
        """Reads `left(`, `big|` and the like. A closer's size is that of its opener."""
        if not self._ahead or self._ahead[-1].typed not in BRACKETS:
            raise Unreadable
        bracket = self._ahead[-1]
        if bracket.kind == "close":
            return _Item("", size, size, "close")
        self._ahead.pop()
        if bracket.kind == "open":
            return self._nested(lambda: self._bracketed(bracket, size.typed))._replace(first=size)
        if size.typed in ("left", "right"):
            raise Unreadable
        return _Item(size.tex + BRACKETS[bracket.typed], size, bracket, bracket.kind)

    def _bracketed(self, opener: Token, size: str = "") -> _Item:
        inside = tuple(item for item in self._sequence() if item.kind != "close")
        if not self._ahead:
            raise Unreadable
        closer = self._ahead.pop()
        name = _MATRICES.get(opener.typed + closer.typed)
        rows = _rows(inside, is_matrix=opener.typed != "{:" and name != "cases")
        is_set = name == "Bmatrix" and rows and inside[0].first.typed == "("
        if name and len(rows) > 1 and not is_set:
            starts = (_joined(row[1]) for row in rows if row[1:])
            if name == "matrix" and any(
                re.match(rf"[=<>]|(?:{RELATION})(?![a-z])", start) for start in starts
            ):
                name = "aligned"
            if "matrix" not in name or len(set(map(len, rows))) == 1:
                return _Item(_begun(name, _cells(rows)), opener, closer)
        if opener.typed == "(" and inside[1:] and inside[0].tex == r"\bmod":
            return _Item(rf"\pmod{{{_joined(inside[1:])}}}", opener, closer)
        body = _joined(inside)
        if opener.typed == "{" and body in ("", ","):  # These are LaTeX's own, as in {}^{14}C.
            return _Item(f"{{{body}}}", opener, closer, inside=inside)
        return _Item(_fenced(opener.tex, body, closer.tex, size), opener, closer, inside=inside)

    def _environment(self, token: Token) -> _Item:
        """Reads a name such as `cases`, and its rows in brackets. With none, it holds a hole."""
        if COMMON_ENVIRONMENTS.get(token.typed):
            raise Unreadable
        argument = self._argument(token, partial(self._rows_as_typed, token.typed))
        return argument._replace(tex=_begun(token.typed, argument.tex), first=token)

    def _rows_as_typed(self, name: str) -> _Item:
        opener = self._ahead.pop()
        inside = tuple(self._sequence()) if opener.kind == "open" else ()
        rows = _rows(inside, is_matrix="matrix" in name)
        if not rows or not self._ahead:
            raise Unreadable
        return _Item(_cells(rows), opener, self._ahead.pop())

    def _command(self, token: Token, count: int) -> _Item:
        template = token.tex
        name = re.sub(r"\\?(\w*).*", r"\1", template, flags=re.DOTALL)
        is_own = token.typed in self._vocabulary.snippets
        parts: list[_Item] = []
        for number in range(count):
            is_verbatim = (
                not is_own and matches(VERBATIM, name) and (not number or name != "textcolor")
            )
            read = self._verbatim if is_verbatim else lambda: self._simple(letters=1)
            parts.append(self._argument(token, read))
        arguments = [_bare(part) for part in parts]
        if not is_own and token.typed != "mathbf":
            template, arguments = _as_written(template, arguments)
        is_text = template.startswith(r"\text") and name != "textcolor"
        kind: Kind = "function" if name == "operatorname" else "text" if is_text else "operand"
        return _Item(_filled(template, arguments), token, parts[-1].last, kind)

    def _verbatim(self) -> _Item:
        first = last = self._ahead.pop()
        depth = 1 if first.kind == "open" else 0
        while depth:
            last = self._ahead.pop()
            depth += {"open": 1, "close": -1}.get(last.kind, 0)
        if first is last:
            text = first.typed.strip('"')
        else:
            text = self._run[first.start + len(first.typed) : last.start]
        return _Item(re.sub("[%#&$]", r"\\\g<0>", text), first, last)


def _is_factor(item: _Item) -> bool:
    return item.kind == "operand" and item.tex != "." and not re.match(_OPERATOR, item.tex)


def _starts_factor(token: Token) -> bool:
    is_symbol = token.typed[0].isalnum() or token.typed == "("
    return is_symbol and not token.is_spaced and token.kind != "text"


def _as_written(template: str, arguments: list[str]) -> tuple[str, list[str]]:
    """Chooses the form of a command that suits its argument."""
    name, body = template.partition("{")[0], arguments[0]
    if text := re.fullmatch(r"\\text\{([^{}]*)\}", body):
        if name == r"\mathbf":
            return r"\textbf{#1}", [text[1]]
        if name.startswith(r"\math"):
            return template, [text[1]]
    if name == r"\mathbf" and re.match(r"\\(?!math)", body):  # \mathbf has no small Greek.
        return r"\boldsymbol{#1}", arguments
    is_one_symbol = matches(rf"(?:.|{HOLE}.|\\[A-Za-z]+(?:\{{.\}}|\{{\\\w+\}})?)(?:_.*|'+)?", body)
    if name in _WIDE and not is_one_symbol:
        return _WIDE[name] + "{#1}", arguments
    if "{" not in template and re.search(_TALL, body):  # It is a pair of brackets, such as |#1|.
        return r"\left" + template.replace("#1", r"#1\right"), arguments
    return template, arguments


def _filled(template: str, arguments: list[str]) -> str:
    pieces = re.split(r"(?<!\\)#([1-9])", template)
    tex = pieces[0]
    for number, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        argument = arguments[int(number) - 1]
        if tex.endswith(("^", "_")) and len(argument) > 1:
            argument = f"{{{argument}}}"
        tex = _glued(_glued(tex, argument), rest)
    return tex


def _glued(before: str, after: str) -> str:
    """Joins two pieces, with a blank if a command or a script would run into what follows it."""
    runs_on = after[:1].isalnum() or after[:1] == HOLE
    is_parted = runs_on and re.search(r"(?:\\[A-Za-z]+|[\^_][^{])\Z", before[-40:])
    return before + " " + after if is_parted else before + after


def _fenced(left: str, body: str, right: str, size: str = "") -> str:
    is_lopsided = bool(left) != bool(right)
    if size.startswith(("big", "Big")):
        size = size.rstrip("lmr")
        left, right = f"\\{size}l{left or '.'}", f"\\{size}r{right or '.'}"
    elif size or is_lopsided or (left and re.search(_TALL, body)):
        left, right = rf"\left{left or '.'}", rf"\right{right or '.'}"
    return _glued(_glued(left, body), right)


def _bare(item: _Item) -> str:
    """Takes off the brackets that only said how far an argument reaches."""
    is_plain = item.first.typed + item.last.typed in ("()", "[]", "{}")
    return _joined(item.inside) if item.inside is not None and is_plain else item.tex


def _parted(items: tuple[_Item, ...]) -> list[tuple[_Item, ...]]:
    commas = [index for index, item in enumerate(items) if item.tex == ","]
    return [items[start + 1 : end] for start, end in pairwise([-1, *commas, len(items)])]


def _rows(items: tuple[_Item, ...], *, is_matrix: bool) -> list[list[tuple[_Item, ...]]]:
    """Reads `(a,b),(c,d)` as rows of cells. Anything else has no rows.

    Only a matrix's row ends in an empty cell. Elsewhere that comma is the sentence's.
    """
    rows = []
    for part in _parted(items):
        inside = part[0].inside if len(part) == 1 else None
        if inside is None or part[0].first.typed + part[0].last.typed not in ("()", "[]"):
            return []
        cells = _parted(inside)
        if not is_matrix and inside and not cells[-1]:
            cells[-2:] = [(*cells[-2], inside[-1])]
        rows.append(cells)
    return rows


def _cells(rows: list[list[tuple[_Item, ...]]]) -> str:
    return r" \\ ".join(" & ".join(map(_joined, row)).strip() for row in rows)


def _begun(name: str, body: str) -> str:
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


def _joined(items: list[_Item] | tuple[_Item, ...], *, follows_operand: bool = False) -> str:
    tex, is_in_integral = "", False
    for before, item, after in zip((None, *items), items, (*items[1:], None), strict=False):
        piece = item.tex
        is_after_operand = before.kind != "infix" if before else follows_operand
        if gap := before and _gap(before, item):
            tex, is_after_operand = tex + gap, False
        if item.kind == "text" and item.first is item.last:
            piece = _padded(item, is_after_operand, after)
        elif item.first.kind == "text" and item.first.is_spaced and is_after_operand:
            piece = r"\," + piece  # It is a unit with a power.
        elif (
            is_in_integral
            and is_after_operand
            and item.first.is_spaced
            and matches(_DIFFERENTIAL, piece)
        ):
            piece = r"\," + piece
        elif before and not gap and item.first.is_spaced and _keeps_blank(before, item):
            piece = " " + piece
        is_in_integral = is_in_integral or bool(re.match(r"\\[io]+nt", item.tex))
        tex = _glued(tex, piece)
    return tex


def _gap(before: _Item, after: _Item) -> str:
    """Two or three blanks before another statement or a remark part it from the formula."""
    token = after.first
    is_remark = before.kind == "operand" and (token.kind == "text" or token.typed == "(")
    if token.blanks > 1 and (is_remark or (before.tex == "," and token.typed != "&")):
        return r"\quad" if token.blanks == 2 else r"\qquad"
    is_quantifier = token.tex in (r"\forall", r"\exists")
    return r"\;" if is_quantifier and token.is_spaced and before.kind == "operand" else ""


def _padded(text: _Item, is_after_operand: bool, after: _Item | None) -> str:
    """Moves the blanks that were typed around words into them, where they show."""
    words, is_connective = text.tex[len(r"\text{") : -1], text.first.is_prose
    if words.isspace():
        return r"\," if words == " " else r"\quad"
    if is_after_operand and (text.first.is_spaced or is_connective) and words[:1] != " ":
        words = " " + words
    is_before_operand = after and (after.kind != "infix" or after.tex == "-")
    if after and is_before_operand and (after.first.is_spaced or is_connective):
        words = words.removesuffix(" ") + " "
    return rf"\text{{{words}}}"


def _keeps_blank(before: _Item, after: _Item) -> bool:
    """A blank stays beside a sign, and between words or numbers. Others only parted two names."""
    left, right = before.last, after.first
    if any(token.kind == "infix" and not token.typed.isalpha() for token in (left, right)):
        return True
    if left.tex != left.typed or right.tex != right.typed:
        return False
    is_longer = len(left.typed + right.typed) > 2 or (left.typed + right.typed).isdigit()
    return is_longer and before.tex[-1:].isalnum() and after.tex[:1].isalnum()
