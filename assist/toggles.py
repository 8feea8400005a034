"""Puts a mark on the word, the selection or the lines, or takes it off."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from assist.blocks import SourceLine
from assist.delimiters import MAX_INLINE_LENGTH, Delimited, match_code, match_math
from assist.draft import Edit, PlannedDraft
from assist.grammar import split_cells
from assist.items import HEADING_MARKS, marker_start, own_text_start, selected_lines, text_start
from assist.pasting import enclose, fence_for
from assist.structure import block_at, replace_underline

_TOKEN = re.compile(r"\\[^(]|\\\(|`+|\$\$?|\*+|_+|~~|==|\]\([^()\n]*\)")
# A link's address counts as a span, in which nothing is marked.
_ADDRESS = "]("
_BARE_ADDRESS = re.compile(
    r"<[\w.+-]+[:@][^<>]+>|(?:\b[A-Za-z]+://|\bwww\.)[^<>]+"
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    re.ASCII,
)
_BLANK_LINE = re.compile(r"\n[ \t>]*\r?\n")
_SAME_MARK = {"_": "*", "__": "**", "\\(": "$", "$$": "$"}
# Code and math take all up to the nearest spaces, but for a sentence's punctuation.
_LEADING_PUNCTUATION = "\"'“‘"
_TRAILING_PUNCTUATION = ".,;:!?\"'”’"


def _toggle_span(mark: str, draft: PlannedDraft) -> bool:
    text, (start, end), lines = draft.text, draft.marks[:2], selected_lines(draft)
    ours = draft.closers_ahead()[:1]
    if ours and _SAME_MARK.get(ours[0].opener, ours[0].opener) == mark:
        return _finish_pair(draft)
    if start == end and _is_empty_pair(text, start, mark):
        draft.delete(start - len(mark), start + len(mark))
        return True
    if (mark, lines[0].leaf) in (("`", "fence"), ("$", "math")):
        return _unwrap_block(draft, lines[0])
    if mark in "`$" and len(lines) > 1:
        return _wrap_block(draft, lines, mark)

    pieces = [piece for line in lines for piece in _selected_pieces(text, line, start, end)]
    if not pieces:
        return False
    spans = list(_spans(text, max(lines[0].leaf_start, start - MAX_INLINE_LENGTH), lines[-1].end))
    closed = {"`": (_ADDRESS, "$"), "$": (_ADDRESS, "`")}.get(mark, (_ADDRESS,))
    if any(kind in closed and span.start < start < span.end for kind, span in spans):
        return False
    same = [span for kind, span in spans if kind == mark]
    around = [[s for s in same if s.start <= first and last <= s.end] for first, last in pieces]
    if all(around):
        draft.apply({edit for found in around for edit in _without_marks(text, found[0])})
        return True
    edits = []
    for first, last in (piece for piece, found in zip(pieces, around, strict=True) if not found):
        if start == end:
            word = _word_at(text, start, lines[0], is_token=mark in "`$")
            if mark not in "`$":
                word = _address_at(text, start, lines[0]) or word
            first, last = _between_spans(word, start, [span for _, span in spans])
        if mark == "$" and text[first - 1 : first] == text[last : last + 1] == "$":
            # These were put around words that do not read as a formula.
            draft.apply([Edit(first - 1, first), Edit(last, last + 1)])
            return True
        edits += _with_marks(text, first, last, mark, spans)
    if start == end == edits[0].start == edits[-1].start:
        draft.insert(edits[0].insert)
        draft.open_pair(edits[0].insert, edits[0].insert).sealed = mark == "`"
        draft.marks = [draft.cursor, draft.cursor]
        return True
    draft.apply(edits)
    if start < end and draft.text.endswith(edits[-1].insert, 0, draft.marks[1]):
        draft.marks[1] -= len(edits[-1].insert)  # The same text stays selected.
    return True


def _is_empty_pair(text: str, position: int, mark: str) -> bool:
    around = text[max(0, position - 4) : position + 4].split()
    return (
        text.endswith(mark, 0, position) and text.startswith(mark, position) and mark * 2 in around
    )


def _finish_pair(draft: PlannedDraft) -> bool:
    """Steps out of the pair that is being typed in, or removes it if it is empty."""
    pair = draft.pairs[-1]
    if pair.body == pair.start:
        draft.delete(pair.body - len(pair.opener), pair.end)
    else:
        draft.move(pair.end)
    draft.marks = [draft.cursor, draft.cursor]
    return True


def _selected_pieces(text: str, line: SourceLine, start: int, end: int) -> list[tuple[int, int]]:
    """Returns the selected text of a line, or of each of its cells, without spaces at its ends."""
    if line.leaf not in ("prose", "heading", "table"):
        return []
    if start == end:
        return [(start, end)]
    first = own_text_start(text, line)
    parts = [(0, text[first : line.end])]
    if line.leaf == "table":
        parts = [part for part in split_cells(parts[0][1], 0) if part[1].strip(":-")]
    pieces = []
    for offset, part in parts:
        left, right = max(start, first + offset), min(end, first + offset + len(part))
        if words := text[left:right].strip():
            left = text.index(words, left)
            pieces.append((left, left + len(words)))
    return pieces


def _word_at(text: str, position: int, line: SourceLine, *, is_token: bool) -> tuple[int, int]:
    def belongs(index: int) -> bool:
        char = text[index]
        if is_token:
            return not (char.isspace() or char in "$、。，") and (
                char != "|" or line.leaf != "table"
            )
        joins = char in "'’_\u200c\u200d" and text[index - 1 : index + 2 : 2].isalnum()
        return joins or unicodedata.category(char)[0] in "LMN"

    limit = own_text_start(text, line)
    start = end = max(position, limit)
    while start > max(limit, position - MAX_INLINE_LENGTH) and belongs(start - 1):
        start -= 1
    while end < min(line.end, position + MAX_INLINE_LENGTH) and belongs(end):
        end += 1
    word = text[start:end].lstrip(_LEADING_PUNCTUATION)
    if word.startswith("[") and "]" not in word.partition(_ADDRESS)[0]:  # It starts a link.
        word = word[1:]
    start, word = end - len(word), word.rstrip(_TRAILING_PUNCTUATION)
    # Brackets and emphasis around the word stay outside.
    while len(word) > 2 and word[0] + word[-1] in ("()", "**", "~~") and ")" not in word[:-1]:
        start, word = start + 1, word[1:-1]
    return (start, start + len(word)) if word else (max(position, limit),) * 2


def _address_at(text: str, position: int, line: SourceLine) -> tuple[int, int] | None:
    """A web or mail address is one word, since a mark inside it would break it."""
    found = _BARE_ADDRESS.finditer(text, *_word_at(text, position, line, is_token=True))
    return next((each.span() for each in found if each.start() <= position <= each.end()), None)


def _between_spans(word: tuple[int, int], caret: int, spans: list[Delimited]) -> tuple[int, int]:
    """Cuts a word off at the marks of the span that it is in, and at those beside it."""
    start, end = word
    for span in spans if start < end else ():
        if span.body_start <= caret <= span.body_end and span.start < caret:
            start, end = max(start, span.body_start), min(end, span.body_end)
        elif span.end <= caret and end > span.end:
            start = max(start, span.end)
        elif caret <= span.start and start < span.start:
            end = min(end, span.start)
    return start, max(start, end)


def _spans(text: str, start: int, end: int) -> Iterator[tuple[str, Delimited]]:
    """Finds the spans from `start` to the end of the paragraph at `end`, inner ones first."""
    blank = _BLANK_LINE.search(text, end, end + MAX_INLINE_LENGTH)
    end = blank.start() if blank else min(len(text), end + MAX_INLINE_LENGTH)
    openers: list[tuple[int, str]] = []
    while token := _TOKEN.search(text, start, end):
        run, (first, start) = token[0], token.span()
        if run.startswith(_ADDRESS):
            yield _ADDRESS, Delimited(first, first, start, start)
            continue
        if run[0] in "`$" or run == "\\(":
            if span := (match_code if run[0] == "`" else match_math)(text, first, end):
                start = span.end
                yield "`" if run[0] == "`" else "$", span
            continue
        before, after = text[first - 1 : first], text[start : start + 1]
        if run[0] == "\\" or (run[0] == "_" and before.isalnum() and after.isalnum()):
            continue
        while run and before.strip() and openers and openers[-1][1][0] == run[0]:
            at, opener = openers.pop()
            if _BLANK_LINE.search(text, at, first):
                continue
            size = min(2, len(opener), len(run))
            body = at + len(opener)
            yield (
                _SAME_MARK.get(run[:size], run[:size]),
                Delimited(body - size, body, first, first + size),
            )
            openers += [(at, opener[size:])] if opener[size:] else []
            run, first = run[size:], first + size
        if run and after.strip():
            openers.append((first, run))


def _without_marks(text: str, span: Delimited) -> list[Edit]:
    # Code that starts or ends with a backtick is padded with a space.
    body = text[span.body_start : span.body_end]
    pad = 1 if text[span.start] == "`" and "`" in body and body[0] == body[-1] == " " else 0
    return [Edit(span.start, span.body_start + pad), Edit(span.body_end - pad, span.end)]


def _with_marks(
    text: str, start: int, end: int, mark: str, spans: list[tuple[str, Delimited]]
) -> list[Edit]:
    """Marks text[start:end], grown so that it cuts no span. It takes in those of its own kind."""
    removals = []
    for kind, span in spans:
        is_inside = span.body_start <= start and end <= span.body_end and kind not in ("`", "$")
        overlaps = span.start < end and start < span.end
        adjoins = kind == mark and (start == span.end or end == span.start)
        if (overlaps or adjoins) and not is_inside:
            start, end = min(start, span.start), max(end, span.end)
            removals += _without_marks(text, span) if kind == mark else []
    opener = closer = mark
    if mark == "*" and not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
        # Underscores work only around whole words, and code keeps those beside its own.
        opener = closer = "*" if "_" in text[start:end] else "_"
    elif mark == "`" and not removals and "`" in text[start:end]:
        ticks = "`" * (max(map(len, re.findall("`+", text[start:end]))) + 1)
        opener, closer = ticks + " ", " " + ticks
    return [Edit(start, start, opener), *removals, Edit(end, end, closer)]


def _wrap_block(draft: PlannedDraft, lines: list[SourceLine], mark: str) -> bool:
    start, end = lines[0].start, max(lines[-1].end, draft.marks[1])
    if lines[0].containers == lines[-1].containers:  # It goes inside the quote or item of both.
        start = lines[0].offset(draft.text, lines[0].edges[-1])
    marker = fence_for(draft.text[start:end]) if mark == "`" else "$$"
    draft.marks = list(enclose(draft, start, end, marker))
    return True


def _unwrap_block(draft: PlannedDraft, line: SourceLine) -> bool:
    """Removes the first and last lines of the fence or formula that `line` is in."""
    text, block = draft.text, block_at(draft, line)
    if not block or line.containers or line.is_in_directive:
        return False
    first, *rest = text[block.start : block.end].split("\n")
    is_closed = bool(rest) and rest[-1].strip() and not rest[-1].strip(" \t\r`~$\\]")
    if not (is_closed and first.lstrip().startswith(("```", "~~~", "$$", "\\["))):
        return False
    if line.leaf == "math" and first.strip() not in ("$$", "\\["):
        return False
    body = block.start + len(first) + 1
    last_break = text.rfind("\n", 0, block.end)
    last_break -= 1 if text[last_break - 1] == "\r" else 0
    draft.apply([Edit(block.start, body), Edit(max(body, last_break), block.end)])
    return True


def _lines_with_text(draft: PlannedDraft) -> list[SourceLine]:
    lines = selected_lines(draft)
    filled = [i for i, line in enumerate(lines) if draft.text[line.start : line.end].strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else lines[:1]


def _toggle_quote(draft: PlannedDraft) -> bool:
    text, lines = draft.text, _lines_with_text(draft)
    if len(lines) == 1 and lines[0].leaf in ("fence", "math", "html", "front_matter"):
        return False  # One line of these cannot be quoted apart from the rest.
    edits = []
    for line in lines:
        depth = next((i for i, level in enumerate(line.prefixed) if level.is_quote), None)
        if depth is not None:
            start, end = (line.offset(text, edge) for edge in line.edges[depth : depth + 2])
            edits.append(Edit(start, end))
    if len(edits) < len([line for line in lines if text[line.start : line.end].strip()] or lines):
        is_one = len(lines) == 1
        edits = [
            Edit(line.start, line.start, "> " if line.start < line.end or is_one else ">")
            for line in lines
            if not (line.prefixed and line.prefixed[0].is_quote)
        ]
    draft.apply(edits)
    return True


def _toggle_list(draft: PlannedDraft) -> bool:
    text, lines = draft.text, _lines_with_text(draft)
    lines = [line for line in lines if line.leaf in ("prose", "heading") or line.item]
    lines = [line for line in lines if line.body < line.end or line.item] or lines
    plain = [line for line in lines if not any(level.is_item for level in line.prefixed)]
    if plain:
        draft.apply(Edit(line.body, line.body, "- ") for line in plain)
        return True
    edits = []
    for line in lines:
        if line.item and len(lines) == 1:
            edits.append(Edit(marker_start(text, line), text_start(text, line)))
        else:  # Without its marker, an indented line could be read as code.
            depth = next(i for i, level in enumerate(line.prefixed) if level.is_item)
            edits.append(Edit(line.offset(text, line.edges[depth]), text_start(text, line)))
    draft.apply(edits)
    return bool(edits)


def _cycle_heading(draft: PlannedDraft) -> bool:
    """Goes from plain text through the six levels, and back to plain text."""
    replace_underline(draft)
    text = draft.text
    lines = [line for line in _lines_with_text(draft) if line.leaf in ("prose", "heading")]
    edits = []
    for line in [line for line in lines if line.body < line.end] or lines:
        marks = HEADING_MARKS.match(text, line.body, line.end)
        hashes, end = (marks[1], marks.end()) if marks else ("", line.body)
        edits.append(Edit(line.body, end, hashes + "# " if len(hashes) < 6 else ""))
    draft.apply(edits)
    return bool(edits)


ACTIONS: Mapping[str, Callable[[PlannedDraft], bool]] = {
    "toggle-bold": partial(_toggle_span, "**"),
    "toggle-italic": partial(_toggle_span, "*"),
    "toggle-code": partial(_toggle_span, "`"),
    "toggle-math": partial(_toggle_span, "$"),
    "toggle-strike": partial(_toggle_span, "~~"),
    "toggle-highlight": partial(_toggle_span, "=="),
    "toggle-quote": _toggle_quote,
    "toggle-list": _toggle_list,
    "cycle-heading": _cycle_heading,
}
