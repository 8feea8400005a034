"""Which stars, underscores, tildes and equals signs are markup.

markdown-it pairs them. The literal rules judge each run of marks before that, and each pair after.
"""

from __future__ import annotations

from functools import lru_cache

from markdown_it.common.utils import isMdAsciiPunct, isPunctChar, isWhiteSpace
from markdown_it.rules_inline.state_inline import Delimiter

from assist.literal_rules import is_literal_at
from richinput.syntax.tokens import InlineState

# The marks that come in twos, and their tags.
_DOUBLED = {"~": "s", "=": "mark"}
# Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese; and Korean, whose endings touch a word.
_UNSPACED = (
    "\u0e00\u109f", "\u1780\u17ff", "\u2e80\u9fff", "\uac00\ud7a3", "\uf900\ufaff",
    "\ufe30\ufe4f", "\uff00\uffef", "\U00020000\U0003ffff",
)  # fmt: skip
# A mark leans to its heavier side.
_BLANK, _PUNCTUATION, _WORD = range(3)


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


def _kind(mark: str, length: int) -> str:
    return "light" if length == 1 or mark in "_=" else "heavy"


def _roles(source: str, start: int, end: int, limit: int) -> tuple[bool, bool]:
    """Whether the run source[start:end] can open a span, and whether it can close one."""
    mark = source[start]
    before = source[start - 1] if start else " "
    after = source[end] if end < limit else " "
    left, right = _weight(before), _weight(after)
    if mark != "_" and (_is_unspaced(before) or _is_unspaced(after)):
        return right != _BLANK, left != _BLANK
    if mark == "_" and left == right == _WORD:
        return False, False
    kind = _kind(mark, end - start)
    ends_label = kind == "heavy" and before in ":.!?)" and after.isalnum()  # **Note:**save first
    opens = right != _BLANK and right >= left
    closes = ends_label or (left != _BLANK and left >= right)
    return (
        opens and not is_literal_at(f"{kind} opener", source, start, end),
        closes and not is_literal_at(f"{kind} closer", source, start, end),
    )


@lru_cache(maxsize=4096)
def _weight(character: str) -> int:
    if isWhiteSpace(ord(character)):
        return _BLANK
    return _PUNCTUATION if isMdAsciiPunct(ord(character)) or isPunctChar(character) else _WORD


@lru_cache(maxsize=4096)
def _is_unspaced(character: str) -> bool:
    """Whether `character` is of a script in which a mark's place in a word says nothing."""
    return any(block[0] <= character <= block[1] for block in _UNSPACED)


def settle_pairs(state: InlineState, delimiters: list[Delimiter]) -> None:
    """Parts the pairs that are not plainly markup, and gives `~~` and `==` their tags."""
    source = state.src
    runs = [state.tokens[delimiter.token].meta["run"] for delimiter in delimiters]
    pairs = []
    for first, opener in enumerate(delimiters):
        last, opener.end = opener.end, -1
        if last >= 0:
            (start, inner_start), (inner_end, end) = runs[first], runs[last]
            kind = _kind(source[start], min(inner_start - start, end - inner_end))
            if not is_literal_at(f"{kind} pair", source, start, end):
                pairs.append((first, last, kind))
    paired = {index for first, last, _ in pairs for index in (first, last)}
    uneven = {run for index, run in enumerate(runs) if index not in paired}
    for first, last, kind in pairs:
        start, end = runs[first][0], runs[last][1]
        is_uneven = kind == "light" and (runs[first] in uneven or runs[last] in uneven)
        if is_uneven and is_literal_at("uneven pair", source, start, end):
            continue
        delimiters[first].end = last
        if tag := _DOUBLED.get(source[start]):
            for index, nesting in ((first, 1), (last, -1)):
                token = state.tokens[delimiters[index].token]
                token.type, token.tag, token.markup = "span", tag, source[start] * 2
                token.nesting = nesting  # type: ignore[assignment]
