"""Cuts math shorthand into symbols: AsciiMath's, LaTeX's commands and the writer's own names."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from assist.commands import COMMON_COMMANDS, Vocabulary, first_command

_MAX_LOOSE_LETTERS = 2


def table(entries: str) -> dict[str, str]:
    words = entries.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# AsciiMath's names, where they are not LaTeX's own. These stand between two operands.
_INFIX = table(r"""
    * \cdot  ** \ast  *** \star  // /  xx \times  |>< \ltimes  ><| \rtimes  |><| \bowtie  -: \div
    divide \div  @ \circ  o+ \oplus  ox \otimes  o. \odot  ^^ \wedge  vv \vee  nn \cap  uu \cup
    +- \pm  -+ \mp  != \ne  <= \le  >= \ge  lt <  gt >  lt= \le  gt= \ge  -< \prec  >- \succ
    -<= \preceq  >-= \succeq  !in \notin  sub \subset  sup \supset  sube \subseteq  supe \supseteq
    -= \equiv  ~= \cong  ~~ \approx  ~ \sim  prop \propto  => \Rightarrow  <=> \Leftrightarrow
    |-- \vdash  |== \models  :|: \mid  :. \therefore  :' \because  mod \bmod  uarr \uparrow
    darr \downarrow  rarr \rightarrow  larr \leftarrow  harr \leftrightarrow  rArr \Rightarrow
    lArr \Leftarrow  hArr \Leftrightarrow  -> \to  |-> \mapsto  >-> \rightarrowtail
    ->> \twoheadrightarrow  >->> \twoheadrightarrowtail  <- \leftarrow  <-> \leftrightarrow
    ==> \implies
""")
# These are operands, or take the arguments that they number.
_OPERANDS = table(r"""
    epsi \epsilon  lamda \lambda  Lamda \Lambda  del \partial  grad \nabla  oo \infty  O/ \emptyset
    AA \forall  EE \exists  not \neg  TT \top  _|_ \bot  /_ \angle  ... \ldots  ^^^ \bigwedge
    vvv \bigvee  nnn \bigcap  uuu \bigcup  CC \mathbb{C}  NN \mathbb{N}  QQ \mathbb{Q}
    RR \mathbb{R}  ZZ \mathbb{Z}  abs |#1|  Abs |#1|  norm \|#1\|  floor \lfloor#1\rfloor
    ceil \lceil#1\rceil  root \sqrt[#1]{#2}  ul \underline{#1}  ubrace \underbrace{#1}
    obrace \overbrace{#1}  overarc \overparen{#1}  color \textcolor{#1}{#2}  bb \mathbf{#1}
    bbb \mathbb{#1}  cc \mathcal{#1}  cal \mathcal{#1}  tt \mathtt{#1}  fr \mathfrak{#1}
    sf \mathsf{#1}  rm \mathrm{#1}  # \#
""")
# Among small letters these are only part of a word, as in `line`, `more` or `loop`.
_IN_WORDS = ("in", "to", "le", "ge", "ne", "lt", "gt", "not", "oo", "ox", "ul")
# The words that join the parts of a statement. Between a sign and its operand, `as` is a product.
_WORD = (
    r"(?:and|or|if|for|all|any|some|each|every|where|when|with|then|else|otherwise|since|such that"
    r"|(?<=[\w)\]|] )(?:as|is)(?= [\w(|]))"
)
_PHRASE = rf"(?<![_^/])(?<![_^][({{]){_WORD}(?: {_WORD})*(?![A-Za-z_^/])"
# With no vowel after its first letter, a word before a bracket is a product, as in `xyz(x+y)`.
_OWN_FUNCTION = r"(?<![_^])(?=[A-Za-z]{3})[A-Za-z]+?[aeiou][A-Za-z]*[(\[{]"
_BLACKBOARD = r"EE[\[_]|PP[(\[]|FF_"
_SUPREMUM = r"sup[_^]|(?<![\w)\]}|])(?<![\w)\]}|] )sup\b"
# A subscript such as that of `u_xx`. `oo` is infinity, and `bb`, `cc` or `tt` may have an argument.
_TWO_INDICES = r"""(?<=_)(?!oo|(?:bb|cc|tt) ?[\w("])([a-z])\1(?![A-Za-z])"""
_UNLISTED_FUNCTIONS = (
    "lcm|lub|glb|Lim|Log|Ln|(?:Arc)?(?:Sin|Cos|Tan)h?|Arc(?:sin|cos|tan)|Cot|Sec|Csc"
)
BRACKETS = table(r"""
    ( (  ) )  [ [  ] ]  { \{  } \}  (: \langle  :) \rangle  << \langle  >> \rangle  |__ \lfloor
    __| \rfloor  |~ \lceil  ~| \rceil  | |  || \|
""") | {"{:": "", ":}": ""}
_OPENERS = ("(", "[", "{", "(:", "{:", "<<", "|__", "|~")
_BARS = ("|", "||")
_UNPAIRED = {"<<": r"\ll", ">>": r"\gg"}
_SIGNS = "|".join(
    re.escape(sign)
    for sign in sorted((*_INFIX, *_OPERANDS, *BRACKETS), key=len, reverse=True)
    if not sign.isalpha() and sign not in (">-", "<-", "!in")
)
# In `x>-1` the sign is a minus, and in `a_o+b` or `x^-+y` a script is one character.
_SYMBOL = (
    rf"""(\s*)("[^"]*"|(?P<phrase>{_PHRASE})|(?!(?<=[_^])[-+oO])(?:{_SIGNS})|[<>]-(?=\s)|!in"""
    r"|[A-Za-z]+|\d+(?:\.\d+)?|\S)"
)

FUNCTION = (
    r"\\(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|exp|log|lg|ln|det|gcd|partial|operatorname.*)"
)
RELATION = (
    r"\\(?:n?(?:[lg]eq?|in|mid|sim|parallel)|ne|neq|to|ni|ll|gg|notin|su[bp]set(?:eq)?|approx|equiv"
    r"|simeq|cong|propto|perp|iff|implies|mapsto|[a-zA-Z]*arrow)|[=<>:]"
)
_OPERATION = r"\\(?:pm|mp|cdot|times|div|circ|cap|cup|setminus|o(?:plus|times|dot)|q?quad)"
# Any other two letters are more often a product, as in `AC` or `u dv`, than the command.
_SHORT_NAMES = ("Pr", "Re", "Im", "tr", "Tr", "lg", "ll", "gg", "ni", "wp")

Kind = Literal["operand", "function", "infix", "text", "open", "close", "mark"]


class Unreadable(Exception):
    pass


class Token(NamedTuple):
    typed: str
    tex: str
    kind: Kind
    start: int
    blanks: int  # How many come before it.

    @property
    def is_spaced(self) -> bool:
        return self.blanks > 0

    @property
    def is_prose(self) -> bool:
        """Whether it is words that were typed without quotes."""
        return self.kind == "text" and not self.typed.startswith('"')


def tokenize(run: str, vocabulary: Vocabulary) -> list[Token]:
    """Raises `Unreadable` if a bracket or a quote is not closed."""
    return _paired(_Lexer(run, vocabulary).tokens())


class _Lexer:
    """Cuts a run into symbols."""

    def __init__(self, run: str, vocabulary: Vocabulary) -> None:
        self._run, self._vocabulary = run, vocabulary

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        for found in re.finditer(_SYMBOL, self._run):
            start, blanks = found.start(2), len(found[1])
            if found["phrase"] and found[2] not in self._vocabulary.snippets:
                tokens.append(Token(found[2], rf"\text{{{found[2]}}}", "text", start, blanks))
                continue
            is_word = found[2].isascii() and found[2].isalpha()
            for typed, tex in self._names(found) if is_word else [(found[2], "")]:
                tex, kind = _classified(typed, tex, self._run[:start])
                tokens.append(Token(typed, tex, kind, start, blanks))
                start, blanks = start + len(typed), 0
        return tokens

    def _names(self, found: re.Match[str]) -> list[tuple[str, str]]:
        """Splits a word into names and letters, each with its LaTeX."""
        word, before, after = found[2], self._run[: found.start(2)], self._run[found.end() :]
        # A label, as in `x_(in)` or `v_(rel)`, is letters, though they may spell a command.
        is_label = before.endswith(("_(", "_{", "^(", "^{")) and after[:1] in (")", "}")
        tex = self._by_place(found) or self._common(word) or self._rare(word, after, is_label)
        if not tex and not is_label and len(word) > 2 and (name := first_command(word)):
            tex = self._common(name)
        parts = [(word, tex)] if tex else self._split(word)
        if not tex and parts == [(word, word)] and self._is_at(found, _OWN_FUNCTION):
            return [(word, own_function(word))]
        ends = (_classified(*parts[end], "")[1] for end in (0, -1))
        if is_label and len(word) < 7 and "infix" in ends:
            return parts if len(parts) == 1 and len(word) > 3 else [(word, word)]
        return parts

    def _is_at(self, found: re.Match[str], pattern: str) -> bool:
        return bool(re.compile(pattern).match(self._run, found.start(2)))

    def _by_place(self, found: re.Match[str]) -> str:
        """Reads the few names that mean something else where they stand."""
        word = found[2]
        if word in self._vocabulary.snippets:
            return ""
        if self._is_at(found, _BLACKBOARD):
            return rf"\mathbb{{{word[0]}}}"
        if self._is_at(found, _SUPREMUM):
            return r"\sup"
        return word if self._is_at(found, _TWO_INDICES) else ""

    def _common(self, name: str) -> str:
        vocabulary = self._vocabulary
        if tex := vocabulary.snippets.get(name) or _INFIX.get(name) or _OPERANDS.get(name):
            return tex
        if re.fullmatch(_UNLISTED_FUNCTIONS, name):
            return own_function(name)
        return (
            _template(name, COMMON_COMMANDS[name])
            if name in COMMON_COMMANDS and name != "begin"
            else ""
        )

    def _rare(self, name: str, after: str, is_label: bool) -> str:
        """Finds a command that counts only as a whole word."""
        if len(name) < 2 or name in ("begin", "end") or (is_label and len(name) < 7):
            return ""
        if len(name) > 4 and name in self._vocabulary.environments:
            return rf"\begin{{{name}}}"
        count = self._vocabulary.commands.get(name)
        if count is None:
            return ""
        is_called = count > 0 and re.match(rf"(?:\([^()]*\)){{{count}}}", after)
        return _template(name, count) if len(name) > 2 or name in _SHORT_NAMES or is_called else ""

    def _split(self, word: str) -> list[tuple[str, str]]:
        """Takes the longest name at each place, as in `2pir`, unless that cuts up a mere word."""
        parts: list[tuple[str, str]] = []
        start = loose = 0
        while start < len(word) and loose <= _MAX_LOOSE_LETTERS:
            names = (word[start:end] for end in range(min(len(word), start + 16), start + 1, -1))
            name = next(filter(self._common, names), None)
            is_argument = bool(parts) and "#" in parts[-1][1]
            if name is None and not is_argument:
                loose += 1
            parts.append((name, self._common(name)) if name else (word[start], word[start]))
            start += len(parts[-1][0])
        is_english = loose and word.islower() and any(name in _IN_WORDS for name, _ in parts)
        is_plain = is_english or loose > _MAX_LOOSE_LETTERS or len(parts) == len(word)
        return [(word, word)] if is_plain else parts


def own_function(name: str) -> str:
    return rf"\operatorname{{{name}}}"


def _template(name: str, count: int) -> str:
    return "\\" + name + "".join(f"{{#{number + 1}}}" for number in range(count))


def _classified(typed: str, tex: str, before: str) -> tuple[str, Kind]:
    if typed in BRACKETS:
        return BRACKETS[typed], "open" if typed in _OPENERS else "close"
    if typed[0] == '"' and len(typed) > 1:
        return rf"\text{{{_escaped(typed[1:-1])}}}", "text"
    if typed in '"$`' or (typed == "%" and not before[-1:].isdigit()):
        raise Unreadable
    tex = tex or _INFIX.get(typed) or _OPERANDS.get(typed) or typed.replace("%", r"\%")
    if typed in ("_", "^", "/", "'", "!"):
        return tex, "mark"
    is_named = tex != typed and (
        tex == _INFIX.get(typed) or matches(f"{RELATION}|{_OPERATION}", tex)
    )
    if is_named or typed in tuple("+-=<>,;:&"):
        return tex, "infix"
    return tex, "function" if matches(FUNCTION, tex) and "#" not in tex else "operand"


def matches(pattern: str, tex: str) -> bool:
    return bool(re.fullmatch(pattern, tex))


def _escaped(text: str) -> str:
    """Escapes what TeX would not print. A formula between dollars stays one."""
    return re.sub(r"\$[^$]+\$|([%#&$_{}])", lambda s: "\\" + s[1] if s[1] else s[0], text)


def _paired(tokens: list[Token]) -> list[Token]:
    """Decides which bars are brackets, and makes a plain symbol of a `<<` or `>>` that is alone."""
    opened: list[int] = []

    def unpair(index: int) -> None:
        token, after = tokens[index], tokens[index + 1 : index + 2]
        is_apart = token.is_spaced and (not after or after[0].is_spaced)
        tex = r"\mid" if token.typed == "|" and is_apart else _UNPAIRED.get(token.typed, token.tex)
        is_evaluation = after and after[0].typed in "_^"
        tokens[index] = token._replace(tex=tex, kind="operand" if is_evaluation else "infix")

    for index, token in enumerate(tokens):
        top = tokens[opened[-1]].typed if opened else ""
        is_after_operand = index and tokens[index - 1].kind not in ("infix", "open")
        if (token.typed in _BARS and token.typed == top and is_after_operand) or (
            token.typed == ">>" and top == "<<"
        ):
            opened.pop()
        elif token.typed in _BARS and not any(t.is_spaced for t in tokens[index + 1 : index + 2]):
            tokens[index] = token._replace(kind="open")
            opened.append(index)
        elif token.typed in (*_BARS, ">>"):
            unpair(index)
        elif token.kind == "open":
            opened.append(index)
        elif token.kind == "close":
            while opened and tokens[opened[-1]].typed in (*_BARS, "<<"):
                unpair(opened.pop())
            if not opened:
                raise Unreadable
            opened.pop()
    for index in opened:
        if tokens[index].typed not in (*_BARS, "<<"):
            raise Unreadable
        unpair(index)
    return tokens
