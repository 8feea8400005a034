"""Tab in math: completing commands, and moving between their arguments."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from assist.commands import COMMON_COMMANDS, ENVIRONMENTS, FIRST_COMMANDS, matching
from assist.delimiters import MAX_INLINE_LENGTH, is_escaped
from assist.draft import PlannedDraft
from assist.prefixes import continuation, offer_line
from assist.regions import Region, region_at

Commands = Callable[[], Mapping[str, int]]

_WORD = re.compile(r"[A-Za-z]+\Z")
_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_BEGIN = re.compile(r"\\begin\{([A-Za-z]+\*?)(\}?)\Z")
_BRACE = re.compile(r"\\sqrt\[|\\.|[{}\]]")


def tab(draft: PlannedDraft, commands: Commands) -> bool:
    region = region_at(draft)
    if region.kind in ("math", "prose") and _complete_environment(draft, region):
        return True
    if region.kind != "math":
        return False
    word = _WORD.search(draft.before(40))
    name = word[0] if word and not draft.after(1).isalpha() else ""
    if name and is_escaped(draft.text, draft.cursor - len(name)):
        names: Mapping[str, int] = FIRST_COMMANDS
        if not matching(name, names):
            names = {**commands(), "begin": 1}
        return _complete(draft, name, names, "") or _next_argument(draft, region)
    return _next_argument(draft, region) or (
        len(name) >= 3 and _complete(draft, name, FIRST_COMMANDS, "\\")
    )


def _complete(draft: PlannedDraft, prefix: str, names: Mapping[str, int], backslash: str) -> bool:
    found = matching(prefix, names)
    if len(found) > 1:  # \partial is not held up by \partialmeetcontraction.
        found = [name for name in found if name in COMMON_COMMANDS]
    if len(found) != 1:
        return False
    name = found[0]
    arguments = 0 if draft.after(1) in ("{", "[") else names[name]
    if name == prefix and not (arguments or backslash):
        return False
    draft.delete(draft.cursor - len(prefix), draft.cursor)
    draft.insert(backslash + name + "{" * bool(arguments))
    for _ in range(arguments - 1):
        draft.open_pair("", "}").sealed = True
        draft.open_pair("", "{").sealed = True
    if arguments:
        draft.open_pair("{", "}").sealed = True
    return True


def _complete_environment(draft: PlannedDraft, region: Region) -> bool:
    begin = _BEGIN.search(draft.before(40))
    if not begin:
        return False
    line, start = draft.line, draft.cursor - len(begin[0])
    if region.kind == "prose" and start != line.body:
        return False
    found = [begin[1]] if begin[2] or "*" in begin[1] else matching(begin[1], ENVIRONMENTS)
    if len(found) != 1:
        return False
    opener, closer = f"\\begin{{{found[0]}}}", f"\\end{{{found[0]}}}"
    rest = draft.after(MAX_INLINE_LENGTH).partition("\n\n")[0]
    if rest.count(closer) > rest.count(opener):
        return False
    prefix = continuation(draft.text, line)
    draft.delete(start, draft.cursor + (not begin[2] and draft.after(1) == "}"))
    draft.insert(opener)
    own_lines = start == line.body and draft.cursor == draft.line.end
    draft.open_pair("", closer, padding="\n" + prefix if own_lines else " ").sealed = True
    if found[0] == "array":  # Its columns come first.
        draft.insert("{")
        draft.open_pair("{", "}").sealed = True
    elif own_lines:
        offer_line(draft, prefix)
    else:
        draft.insert(" ")
    return True


def _groups(draft: PlannedDraft, region: Region) -> dict[int, int]:
    """Maps each opening brace in the formula to the brace that closes it."""
    start = max(region.start, draft.cursor - MAX_INLINE_LENGTH)
    groups, opened = {}, []
    for brace in _BRACE.finditer(draft.text, start, region.end):
        if brace[0] in ("{", "\\sqrt["):
            opened.append(brace.end() - 1)
        elif opened and draft.text[opened[-1]] + brace[0] in ("{}", "[]"):
            groups[opened.pop()] = brace.start()
    return groups


def _enclosing(groups: dict[int, int], cursor: int) -> int | None:
    return max((start for start, end in groups.items() if start < cursor <= end), default=None)


def _next_argument(draft: PlannedDraft, region: Region) -> bool:
    groups = _groups(draft, region)
    current = _enclosing(groups, draft.cursor)
    if current is not None:
        after = groups[current] + 1
        draft.move(groups.get(after, after))
    elif draft.before(1) == "}" and draft.cursor in groups:
        draft.move(groups[draft.cursor])
    elif draft.pairs and draft.pairs[-1].closer.startswith("\\end"):
        draft.move(draft.pairs[-1].end)
    else:
        return False
    return True


def shift_tab(draft: PlannedDraft) -> bool:
    """Goes to the end of the argument before, or from the first one out to its command."""
    region = region_at(draft)
    if region.kind != "math":
        return False
    groups = _groups(draft, region)
    ends = set(groups.values())
    current = draft.cursor if draft.cursor - 1 in ends else _enclosing(groups, draft.cursor)
    if current is None:
        return False
    if current - 1 in ends:
        draft.move(current - 1)
    else:
        command = _COMMAND.search(draft.text, max(0, current - 40), current)
        draft.move(command.start() if command else current)
    return True
