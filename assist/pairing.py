"""Adds a closer after an opener, types through it or takes it back, and wraps a selection."""

from __future__ import annotations

import re

from assist import lookalikes
from assist.delimiters import MAX_INLINE_LENGTH, is_escaped
from assist.draft import MAX_PAIRS, Edit, Pair, PlannedDraft
from assist.lookalikes import disproves
from assist.pasting import enclose, fence_for
from assist.prefixes import continuation, only_prefix_before
from assist.regions import Region, region_at

OPENERS = "([{`$*~"
BRACKETS = {"(": ")", "[": "]", "{": "}"}
# An input method types these. They wrap a selection, but get no closer otherwise.
_WIDE_PAIRS = dict(zip("（［｛【〔〈《「『“‘«", "）］｝】〕〉》」』”’»", strict=True))
_WRAPPERS = BRACKETS | _WIDE_PAIRS
_DOUBLING = "*_~$`"
_RUN = re.compile(r"(?:\*+|\$+|~+|`+)\Z")
# In mid-line these are as often a glob or a shell variable, so the next character decides.
_LATE_OPENERS = ("**", "***", "$$")
_LEFT = re.compile(r"\\left(\\?)\Z")
# An opener is proved or disproved within this many characters.
_TRIAL_LENGTH = 40
# An input method may close with a full-width bracket what was opened with a plain one.
_CLOSING_BRACKETS = ")]}）］】"


def may_open(text: str, cursor: int, char: str) -> bool:
    """Quickly rules out most characters as the last of an opener."""
    return char in OPENERS or char == "|" or text[cursor - 1 : cursor] in ("*", "$")


def type_opening(draft: PlannedDraft, char: str, pairs: str) -> None:
    """Types `char`, with a closer if that makes an opener beyond doubt, and one of `pairs`."""
    cursor, opener, closer = draft.cursor, "", ""
    body = cursor + 1
    if pairs and may_open(draft.text, cursor, char) and len(draft.pairs) < MAX_PAIRS:
        match = _RUN.search(draft.before(5))
        run = match[0] if match else ""
        if run + char == "```" and char in pairs and _open_fence(draft):
            return
        if char in BRACKETS or char == "|":
            if char.replace("|", "(") in pairs:
                opener, closer = _bracket_pair(draft, char)
        elif char in "*~$`":
            opener = run + char if run.endswith(char) else char
            is_opener = char in pairs and _opens_at_once(draft, opener)
            closer = opener if is_opener and mark_opens(draft, opener, body - len(opener)) else ""
        elif run in _LATE_OPENERS and run[0] in pairs and _opens_late(draft, run, char):
            opener, closer, body = run, run, cursor
    draft.insert(char)
    if closer:
        draft.open_pair(opener, closer, body=body).sealed = opener == "`"


def _open_fence(draft: PlannedDraft) -> bool:
    line = draft.line
    if line.leaf not in ("prose", "table") or draft.text[line.body : line.end].rstrip() != "``":
        return False
    padding = "\n" + continuation(draft.text, line)
    draft.insert("`")
    if draft.line.leaf == "fence" and not lookalikes.awaits_backticks(_above(draft)):
        draft.open_pair("```", "```", padding=padding).sealed = True
    return True


def _above(draft: PlannedDraft) -> str:
    start = draft.line.start
    return draft.text[max(0, start - MAX_INLINE_LENGTH) : start]


def _bracket_pair(draft: PlannedDraft, char: str) -> tuple[str, str]:
    region = region_at(draft)
    escaped = is_escaped(draft.text, draft.cursor)
    if not _has_room(draft, region):
        return "", ""
    left = _LEFT.search(draft.before(6)) if region.kind == "math" else None
    if left and left[1] + char in ("(", "[", "|", "\\{", "\\|"):
        return left[1] + char, "\\right" + left[1] + BRACKETS.get(char, char)
    if char == "|":
        return "", ""
    if region.kind == "math":
        if escaped:
            return ("\\{", "\\}") if char == "{" else ("", "")
        return char, BRACKETS[char]
    if region.kind != "prose" or (escaped and char == "{"):
        return "", ""
    if escaped:
        return "\\" + char, "\\" + BRACKETS[char]
    return ("", "") if lookalikes.makes_bracket_literal(draft.before(5)) else (char, BRACKETS[char])


def _opens_at_once(draft: PlannedDraft, opener: str) -> bool:
    if opener == "$$":
        return draft.line.body == draft.cursor - 1 and not lookalikes.awaits_dollars(_above(draft))
    if opener == "$":
        return not lookalikes.makes_dollar_literal(draft.before(2))
    return opener in ("**", "~~", "`")


def _opens_late(draft: PlannedDraft, run: str, char: str) -> bool:
    start = draft.cursor - len(run)
    if draft.pairs and draft.pairs[-1].body == draft.cursor:
        return False
    starts_body = char.isalpha() or (run == "$$" and char == "\\")
    return starts_body and mark_opens(draft, run, start)


def mark_opens(draft: PlannedDraft, mark: str, start: int) -> bool:
    """Says whether `mark`, whose closer looks the same, opens a span at `start`."""
    after_opener = bool(draft.pairs) and draft.pairs[-1].body == start
    if not (after_opener or lookalikes.may_precede(draft.text[max(0, start - 8) : start], mark)):
        return False
    region = region_at(draft, start)
    return region.kind == "prose" and mark not in region.unclosed and _has_room(draft, region)


def _has_room(draft: PlannedDraft, region: Region) -> bool:
    return (
        bool(draft.closers_ahead())
        or lookalikes.may_follow_closer(draft.after(1))
        or (region.kind == "math" and draft.cursor == region.end)
    )


def wrap_selection(draft: PlannedDraft, start: int, end: int, char: str) -> bool:
    """Puts the pair that `char` opens around text[start:end], and the caret after it."""
    if char not in _WRAPPERS and char not in _DOUBLING and char != "=":
        return False
    draft.move(start)
    kind, selected = region_at(draft).kind, draft.text[start:end]
    if kind != "prose" and char in "`$" and _is_alone_between(draft.text, start, end, char):
        draft.apply([Edit(start - 1, start), Edit(end, end + 1)])
        draft.put_caret(end - 1)
        return True
    may_be_fenced = char == "`" and "\n" in selected.strip() and draft.line.leaf != "fence"
    if not (kind == "prose" or may_be_fenced or (kind == "math" and char in BRACKETS)):
        return False
    if char == "=":  # One alone is no mark, so it replaces the selection as any character does.
        draft.delete(start, end)
        draft.insert(char)
        draft.replaced = selected if any(map(str.isalnum, selected)) else ""
        return True
    if char in _DOUBLING:  # These do not work with a space on their inner side.
        if not selected.strip():
            return False
        start, end = end - len(selected.lstrip()), start + len(selected.rstrip())
    _wrap(draft, start, end, char)
    return True


def _is_alone_between(text: str, start: int, end: int, char: str) -> bool:
    """Says whether text[start:end] has one `char` on each side, and none in it."""
    is_between = text.endswith(char, 0, start) and text.startswith(char, end)
    return is_between and text.count(char, max(0, start - 2), end + 2) == 2


def wrap_again(draft: PlannedDraft, char: str) -> bool:
    """Doubles the delimiters that the last key put around a selection, if `char` is that key.

    If the selection already had that pair around it, both pairs go. Three backticks around
    several lines make a fence.
    """
    span, draft.wrapped = draft.wrapped, None
    replaced, draft.replaced = draft.replaced, ""
    if replaced and char == "=":
        words, start = replaced.strip(), draft.cursor - 1
        draft.apply([Edit(start, draft.cursor, replaced.replace(words, f"={words}=", 1))])
        start += replaced.index(words)
        span = start, start + len(words) + 2
    elif not span or char not in _DOUBLING or draft.text[span[0]] != char:
        return False
    (start, end), text, pair = span, draft.text, char * 2
    is_double = text.startswith(pair, start)
    if char == "`" and is_double and "\n" in text[start:end]:
        _fence_lines(draft, start, end)
    elif not is_double and text.endswith(pair, 0, start) and text.startswith(pair, end):
        draft.apply([Edit(start - 2, start + 1), Edit(end - 1, end + 2)])
        draft.put_caret(end - 4)
    else:
        _wrap(draft, start, end, char)
    return True


def _wrap(draft: PlannedDraft, start: int, end: int, char: str) -> None:
    draft.apply([Edit(start, start, char), Edit(end, end, _WRAPPERS.get(char, char))])
    draft.move(end + 2)
    draft.wrapped = start, end + 2


def _fence_lines(draft: PlannedDraft, start: int, end: int) -> None:
    """Turns the two backticks at each end into a fence. The caret waits for its language."""
    draft.apply([Edit(start, start + 2), Edit(end - 2, end)])
    line_start = draft.text.rfind("\n", 0, start) + 1
    if not draft.text[line_start:start].strip():  # The first line keeps its indent.
        start = line_start
    first, _ = enclose(draft, start, end - 4, fence_for(draft.text[start : end - 4]))
    draft.put_caret(draft.text.rindex("\n", 0, first))


def continue_closer(draft: PlannedDraft, key: str) -> bool:
    """Handles a key when the caret is inside a closer such as `**`. True if `key` goes on in it."""
    pair = draft.pairs[-1] if draft.pairs else None
    if not pair or pair.start >= draft.cursor:
        return False
    if key == draft.after(1):
        draft.move(draft.cursor + 1)
        return True
    passed = draft.cursor - pair.start
    if pair.closer.startswith("\\right") and passed > len("\\right"):
        draft.delete(draft.cursor, pair.end)  # The writer is closing with another delimiter.
        return False
    closes_inner = pair.closer[0] == "*" and "*" in region_at(draft, pair.start).unclosed
    if pair.closer[0] == "\\" or draft.text[pair.start - 1].isspace() or closes_inner:
        # What was typed starts something else, as in \(\pi\) or **a *b* c**.
        draft.pairs.pop()
        cursor = draft.cursor
        draft.insert(pair.closer[:passed])
        draft.cursor = cursor
        draft.pairs.append(pair)
    else:
        pair.closer = pair.closer[passed:]
    pair.start = draft.cursor
    return False


def type_closing(draft: PlannedDraft, char: str) -> bool:
    """Types `char` if it closes a pair of ours or lengthens its opener. Says whether it did."""
    ahead = draft.closers_ahead()
    if not ahead:
        return False
    nearest = ahead[0]
    if nearest.is_fence:
        return _type_in_fence(draft, nearest, char)
    if nearest.body == draft.cursor and char in "*~$" and nearest.opener.startswith(char):
        draft.take_back([nearest])  # The longer run is judged afresh.
        return False
    if char in "$\\" and not nearest.is_code and is_escaped(draft.text, draft.cursor):
        return False
    if char == "$" and not any(pair.is_math for pair in ahead):
        region = region_at(draft)  # A formula whose closer is not ours ends its brackets too.
        if region.kind == "math":
            draft.take_back(p for p in ahead if p.body > region.start and not p.sealed)
            return False

    if draft.before(6) == "\\right" and not char.isalpha():
        for pair in ahead:
            if pair.closer.startswith("\\right"):
                return _type_instead(draft, pair, char)

    reachable = ahead[: next((i for i, p in enumerate(ahead) if p.sealed), len(ahead)) + 1]
    for pair in reachable:
        if pair.closer[0] == "\\" and draft.before(len(pair.closer) - 1) + char == pair.closer:
            return _type_instead(draft, pair, char)
    if char in ")]" and nearest.closer in (")", "]") and any(p.is_math for p in ahead):
        return _type_instead(draft, nearest, char)
    for pair in reachable:
        # These also start other things, so they close nothing from afar.
        if pair.closer[0] == char and (
            char not in "\\{" or pair.start + len(pair.padding) == draft.cursor
        ):
            _type_through(draft, pair)
            return True
    if char in _CLOSING_BRACKETS and _is_other_bracket(nearest, char):
        return _type_instead(draft, nearest, char)
    return False


def _is_other_bracket(pair: Pair, char: str) -> bool:
    return pair.closer in (")", "]") or (pair.closer == "\\" + char and not pair.padding)


def _type_through(draft: PlannedDraft, pair: Pair) -> None:
    """Steps over the first character of the closer, and takes back what stands before it."""
    start = pair.start + len(pair.padding)
    pair.start, pair.padding = start, ""
    if start > draft.cursor:
        draft.delete(draft.cursor, start)
    draft.move(draft.cursor + 1)


def _type_instead(draft: PlannedDraft, pair: Pair, char: str) -> bool:
    draft.delete(draft.cursor, pair.end)
    draft.insert(char)
    return True


def _type_in_fence(draft: PlannedDraft, fence: Pair, char: str) -> bool:
    if char != "`":
        return False
    if fence.body == draft.cursor:
        draft.take_back([fence])
        draft.insert(char)
        marker = fence.opener + char
        draft.open_pair(marker, marker, padding=fence.padding).sealed = True
        return True
    if draft.before(len(fence.closer) - 1) == fence.closer[1:]:  # In mid-line too: it is meant so.
        return _type_instead(draft, fence, char)
    return False


def take_back_disproved(draft: PlannedDraft, typed: str) -> None:
    """Takes back the closers of openers that `typed`, about to go in at the caret, disproves."""
    disproved = []
    for pair in draft.closers_ahead():
        if pair.opener and 0 <= draft.cursor - pair.body < _TRIAL_LENGTH:
            start = pair.body - len(pair.opener)
            body = draft.text[pair.body : draft.cursor] + typed
            in_math = not pair.is_math and any(p.is_math and p.body <= start for p in draft.pairs)
            if not in_math and disproves(draft.text[max(0, start - 1) : start], pair.opener, body):
                disproved.append(pair)
    draft.take_back(disproved)


def before_newline(draft: PlannedDraft) -> None:
    """Takes back closers that would leave their paragraph, and opens `$$` into a block."""
    take_back_disproved(draft, "\n")
    ahead = draft.closers_ahead()
    if ahead and only_prefix_before(draft, draft.cursor):
        draft.take_back(pair for pair in ahead if not pair.padding)
    elif ahead and ahead[0].opener in ("$$", "\\[") and not ahead[0].padding:
        pair, line = ahead[0], draft.line
        if pair.body == draft.cursor == line.body + len(pair.opener) and pair.end == line.end:
            draft.take_back([pair])
            draft.open_pair(pair.opener, pair.closer, padding="\n" + continuation(draft.text, line))


def delete_empty_pair(draft: PlannedDraft) -> bool:
    pair = draft.pairs[-1] if draft.pairs else None
    if not (pair and pair.opener and pair.body == pair.start == draft.cursor):
        return False
    draft.apply([Edit(pair.body - len(pair.opener), pair.end)])
    return True
