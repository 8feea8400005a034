"""Which stars, underscores, tildes and equals signs are markup.

Code uses them all, so two tests come on top of CommonMark's: a mark must stand where prose puts
one in a word, and a pair of marks must enclose something that is whole. markdown-it pairs them.
"""

from __future__ import annotations

import re
from functools import lru_cache

from markdown_it.common.utils import isMdAsciiPunct, isPunctChar, isWhiteSpace
from markdown_it.rules_inline.state_inline import Delimiter

from assist.delimiters import is_balanced
from richinput.syntax.rules.inline_state import InlineState, is_unspaced, word_around

# The marks that come in twos, and their tags.
_DOUBLED = {"~": "s", "=": "mark"}
# Stars around part of a word, as in *re*read, the *n*th and un*believ*able, but not a*b*c.
_PART_OF_WORD = re.compile(
    r"\W*(?:\*L+\*L{2,}|\*L{2,}\*L|L{2,}\*L+\*|L{2}\*L{3,}\*L{2,})\W*".replace("L", r"[^\W\d_]")
)
# Beside a light mark, these show that it is part of a path, a pattern or an expression.
_NEVER_BEFORE_OPENER = frozenset("/\\.)]}$@%&^+<!?#")
_NEVER_AFTER_OPENER = re.compile(r"[)\]},;:/|>%?^+]|=(?!=)|\.(?!\.)|!(?!\[)|\\\s")
_NEVER_BEFORE_CLOSER = frozenset("([{/\\|<")
_NEVER_AFTER_CLOSER = re.compile(r"[({/+$@^%>]|\[(?!\^)|=(?!=)|[.?,]\w|\.\*(?!\*)|->")
# Whole words in stars are prose whatever touches them: *t*(12), *p*=0.03, *a*/*b* and so...*no*.
_STARRED_WORDS = re.compile(
    r"(?:L+\.\.\.)? \*L+\* (?: (?:/|\.\.\.) \*L+\* )* (?: [(\[=>].* | [.,;:!?]* )".replace(
        "L", r"[^\W\d_]"
    ),
    re.VERBOSE,
)
_NAME = re.compile(r"(?![A-Z][a-z]+$)\w+", re.ASCII)
_SNAKE_CASE = re.compile(r"[A-Za-z0-9]+_[A-Za-z0-9]")
_WORD_THEN_MARKS = re.compile(r"[A-Za-z0-9]+(\*+|_+)[^\w*]")
_AFTER_NAME = re.compile(r"""['"](?![a-z])| ?=""")
_SEPARATOR = re.compile(r"[,;=] ")
_ENDS_STATEMENT = re.compile(r"(?= ?\w* ?[,)=]).{0,200}(?:\);|\) ?\{)| \w+;$", re.MULTILINE)
# A shell's `*.gz | *zip*)` closes a bracket that nothing opened.
_ENDS_PATTERN = re.compile(r"(?: ?\| ?[^\s()]+)* ?\)")
# So do a list's label, as in *a) first*, and a smiley, but they are prose.
_LONE_BRACKET = re.compile(r"^\w{1,2}\) | [:;]-?[()]")


def delimiter_run(state: InlineState, silent: bool) -> bool:
    """One token for each star or underscore of a run, or one for `~~` or `==`."""
    source, start = state.src, state.pos
    mark, end = source[start], start + 1
    while end < state.posMax and source[end] == mark:
        end += 1
    size = 2 if mark in _DOUBLED else 1
    if not silent and (size == 1 or end - start == size):
        opens, closes = _roles(source, start, end, state.posMax)
        if opens or closes:
            state.push("text", "", 0)  # Delimiters whose tokens are neighbours count as one run.
            length = end - start if size == 1 else 0
            for state.pos in range(start, end, size):
                token = len(state.tokens)
                state.delimiters.append(Delimiter(ord(mark), length, token, -1, opens, closes))
                state.push("text", "", 0).meta["run"] = start, end
    state.pos = end
    return True


def _is_light(mark: str, length: int) -> bool:
    """Light marks are the ones that are common in code, and so are judged more strictly."""
    return length == 1 or mark in "_="


def _roles(source: str, start: int, end: int, limit: int) -> tuple[bool, bool]:
    """Whether the run source[start:end] can open a span, and whether it can close one."""
    mark = source[start]
    before = source[start - 1] if start else " "
    after = source[end] if end < limit else " "
    left, right = _weight(before), _weight(after)
    if mark != "_" and (is_unspaced(before) or is_unspaced(after)):
        return right > 0, left > 0
    opens, closes = right >= max(left, 1), left >= max(right, 1)
    if before == after and before in "\"'/-":
        return False, False
    if _is_light(mark, end - start):
        word = word_around(source, start) if mark == "*" and left and right else ""
        if left == right == 2:
            splits = bool(_PART_OF_WORD.fullmatch(word))
            return splits, splits
        if left != right and _STARRED_WORDS.fullmatch(word.lstrip("(")):
            return opens, closes
        opens &= before not in _NEVER_BEFORE_OPENER and not _NEVER_AFTER_OPENER.match(source, end)
        closes &= before not in _NEVER_BEFORE_CLOSER and not _NEVER_AFTER_CLOSER.match(source, end)
        return opens, closes
    if mark == "*" and after.isdigit() and (left == 2 or before in ")]"):  # A power, as in x**2.
        return False, False
    ends_label = before in ":.!?)" and after.isalnum()  # **Note:**save first
    return opens and after not in ")],;", (closes or ends_label) and before not in "([{"


@lru_cache(maxsize=4096)
def _weight(character: str) -> int:
    """0 for a blank, 1 for punctuation and 2 for a word. A mark leans to its heavier side."""
    if isWhiteSpace(ord(character)):
        return 0
    return 1 if isMdAsciiPunct(ord(character)) or isPunctChar(character) else 2


def settle_pairs(state: InlineState, delimiters: list[Delimiter]) -> None:
    """Parts the pairs that are not plainly markup, and gives `~~` and `==` their tags."""
    runs = [state.tokens[delimiter.token].meta["run"] for delimiter in delimiters]
    pairs = [
        (index, opener.end)
        for index, opener in enumerate(delimiters)
        if opener.end >= 0 and _is_span(state.src, runs[index], runs[opener.end])
    ]
    paired = {index for pair in pairs for index in pair}
    uneven = {run for index, run in enumerate(runs) if index not in paired}
    for delimiter in delimiters:
        delimiter.end = -1
    for first, last in pairs:
        ends, mark = {runs[first], runs[last]}, chr(delimiters[first].marker)
        if ends & uneven and any(_is_light(mark, end - start) for start, end in ends):
            continue
        delimiters[first].end = last
        if mark in _DOUBLED:
            opener, closer = (state.tokens[delimiters[index].token] for index in (first, last))
            opener.nesting, closer.nesting = 1, -1
            for token in (opener, closer):
                token.type, token.tag, token.markup = "span", _DOUBLED[mark], mark * 2


def _is_span(source: str, first: tuple[int, int], last: tuple[int, int]) -> bool:
    """Whether what lies between two runs of marks is a whole word or phrase."""
    before, after = source[first[0] - 1 : first[0]] or " ", source[last[1] : last[1] + 1] or " "
    inside = source[first[1] : last[0]]
    if before in "\"'" and re.search(rf"{before}(?!\w)", inside):  # The marks are in two strings.
        return False
    if not _is_light(source[first[0]], min(first[1] - first[0], last[1] - last[0])):
        starts_in_word = before.isalnum() or before in ")]"
        if starts_in_word and (after.isalnum() or after == "(") and not is_unspaced(before):
            return inside.isalpha() or is_unspaced(after)
        if after.isalnum() and inside[-1] in ":)":  # A label is whole: not f(**kw) or (a)**b.
            return is_balanced(inside if before == "(" else _LONE_BRACKET.sub("", inside))
        return not (inside[0] == inside[-1] == "/")
    # The first word has a closer of its own, which was refused, as in __get__/__set__.
    own_closer = _WORD_THEN_MARKS.match(inside)
    if own_closer and own_closer[1] == source[first[0] : first[1]]:
        return False
    if source[first[0]] == "_":
        if _SNAKE_CASE.match(inside):
            return False
        if _NAME.fullmatch(inside):
            return first[1] - first[0] != 2 and not _AFTER_NAME.match(source, last[1])
    if _ENDS_PATTERN.match(source, last[1]) and source.find("(", 0, first[0]) < 0:
        return False
    if _SEPARATOR.search(inside) and _ENDS_STATEMENT.match(source, last[1]):  # f(A *a, B* b);
        return False
    has_words = not inside.isascii() or any(map(str.isalnum, inside))
    return has_words and is_balanced(_LONE_BRACKET.sub("", inside))
