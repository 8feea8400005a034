"""Completes LaTeX commands and environments, and cycles through the candidates."""

from __future__ import annotations

import re

from assist.commands import (
    COMMON_COMMANDS,
    COMMON_ENVIRONMENTS,
    FIRST_COMMANDS,
    Vocabulary,
    first_command,
    matching,
)
from assist.delimiters import MAX_INLINE_LENGTH, is_escaped
from assist.draft import Completion, PlannedDraft
from assist.prefixes import continuation, offer_line
from assist.regions import region_at
from assist.values import Candidates

# No name is longer than this.
_NAME_LENGTH = 40
_LETTERS = re.compile(r"[A-Za-z]*")
_HALF_TYPED = re.compile(r"\\(?:begin\{([A-Za-z]*\*?)\}?|([A-Za-z]*))\Z")


def _names_for(typed: Completion, vocabulary: Vocabulary) -> list[str]:
    """Returns the candidates. Tab takes the first."""
    if typed.is_environment:
        return matching(typed.prefix, vocabulary.environments)
    first = first_command(typed.prefix)
    return sorted(matching(typed.prefix, vocabulary.commands), key=lambda name: name != first)


def may_be_half_typed(source: str, cursor: int) -> bool:
    return bool(_HALF_TYPED.search(source, max(0, cursor - _NAME_LENGTH), cursor))


def candidates(typed: Completion, vocabulary: Vocabulary, *, is_taken: bool) -> Candidates:
    names = tuple(_names_for(typed, vocabulary))
    return Candidates(typed.prefix, names, typed.index if is_taken else None, typed.is_environment)


def _half_typed(draft: PlannedDraft, vocabulary: Vocabulary, in_math: bool) -> Completion | None:
    """Finds the start of a command, or of an environment's name, that ends at the caret."""
    match = _HALF_TYPED.search(draft.text, max(0, draft.cursor - _NAME_LENGTH), draft.cursor)
    if not match or is_escaped(draft.text, match.start()):
        return None
    is_environment, prefix = match[2] is None, match[1] or match[2] or ""
    if not in_math:
        starts_block = is_environment and match.start() == draft.line.body
        if not starts_block or region_at(draft).kind != "prose":
            return None
    rest = _LETTERS.findall(draft.after(_NAME_LENGTH))[0] if match[0][-1] != "}" else ""
    if rest and (is_environment or prefix + rest in vocabulary.commands):
        return None  # The caret is inside a name that is already whole.
    return Completion(prefix, is_environment, match.start())


def complete(draft: PlannedDraft, vocabulary: Vocabulary, *, in_math: bool = True) -> bool:
    """Completes the name at the caret with its first candidate. Says whether there was one."""
    typed = _half_typed(draft, vocabulary, in_math)
    if not typed:
        return False
    if typed.is_environment:
        return _complete_environment(draft, typed, vocabulary)
    name = first_command(typed.prefix)
    if name:
        typed.is_clear = True
    elif names := _names_for(typed, vocabulary):
        name = names[0]
        rivals = [other for other in names if other in COMMON_COMMANDS]
        typed.is_clear = name == typed.prefix or len(rivals or names) == 1
    if not name or (name == typed.prefix and not _arguments(draft, name, vocabulary)):
        return False
    _take(draft, typed, name, draft.cursor, vocabulary)
    return True


def cycle(draft: PlannedDraft, taken: Completion, vocabulary: Vocabulary) -> bool:
    """Replaces the candidate that the last key took with the next one."""
    names = _names_for(taken, vocabulary)
    if len(names) < 2:
        return False
    taken.index, taken.is_clear = (taken.index + 1) % len(names), False
    _take(draft, taken, names[taken.index], len(draft.text) - taken.tail, vocabulary)
    return True


def _complete_environment(draft: PlannedDraft, typed: Completion, vocabulary: Vocabulary) -> bool:
    is_whole = draft.before(1) in "}*"
    names = [typed.prefix] if is_whole else _names_for(typed, vocabulary)
    if not names or not names[0]:
        return False
    rest = draft.after(MAX_INLINE_LENGTH).partition("\n\n")[0]
    if rest.count(f"\\end{{{names[0]}}}") > rest.count(f"\\begin{{{names[0]}}}"):
        return False
    typed.is_clear = names[0] == typed.prefix or len(names) == 1
    end = draft.cursor + (draft.before(1) != "}" and draft.after(1) == "}")
    _take(draft, typed, names[0], end, vocabulary)
    return True


def _take(
    draft: PlannedDraft, typed: Completion, name: str, end: int, vocabulary: Vocabulary
) -> None:
    """Writes `name` in place of all from its backslash to `end`, and remembers that it did."""
    typed.tail = len(draft.text) - end
    draft.delete(typed.start, end)
    if typed.is_environment:
        write_environment(draft, name)
    else:
        _write_command(draft, name, _arguments(draft, name, vocabulary))
    draft.completion = typed


def _arguments(draft: PlannedDraft, name: str, vocabulary: Vocabulary) -> int:
    """Counts the pairs of braces to add: none if the arguments are already there."""
    if draft.after(1) in ("{", "["):
        return 0
    return (FIRST_COMMANDS if name in FIRST_COMMANDS else vocabulary.commands)[name]


def _write_command(draft: PlannedDraft, name: str, arguments: int) -> None:
    if arguments:
        draft.insert(f"\\{name}{{")
        open_arguments(draft, arguments)
    else:
        draft.insert(f"\\{name}")
        end_name(draft)


def open_arguments(draft: PlannedDraft, count: int) -> None:
    """Writes the rest of `count` empty arguments, whose first brace is before the caret."""
    for _ in range(count - 1):
        draft.open_pair("", "}").sealed = True
        draft.open_pair("", "{").sealed = True
    draft.open_pair("{", "}").sealed = True


def end_name(draft: PlannedDraft) -> None:
    """Keeps letters from joining a name that Tab wrote: those that follow, and one typed next."""
    if _HALF_TYPED.search(draft.before(_NAME_LENGTH)):
        draft.completion = Completion("", False, draft.cursor, is_clear=True)
        if draft.after(1).isalpha():
            draft.insert(" ")
            draft.cursor -= 1


def write_environment(draft: PlannedDraft, name: str) -> None:
    line = draft.line
    own_lines = line.body == draft.cursor == line.end
    prefix = continuation(draft.text, line)
    draft.insert(f"\\begin{{{name}}}")
    padding = "\n" + prefix if own_lines else " "
    draft.open_pair("", f"\\end{{{name}}}", padding=padding).sealed = True
    if COMMON_ENVIRONMENTS.get(name):  # An array's columns come first.
        draft.insert("{")
        draft.open_pair("{", "}").sealed = True
    elif own_lines:
        offer_line(draft, prefix)
    else:
        draft.insert(" ")
