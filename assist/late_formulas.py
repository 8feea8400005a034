"""Closes a formula such as `$2x+\\alpha`, which could be a price until its first command."""

from __future__ import annotations

import re

from assist import lookalikes
from assist.commands import first_command
from assist.completion import Vocabulary
from assist.draft import MAX_PAIRS, PlannedDraft
from assist.pairing import mark_opens
from assist.regions import region_at

_REACH = 200
_TO_FIRST_COMMAND = re.compile(r"\$([^$\n\\]+)\\([A-Za-z]*)\Z")
# After anything else, a backslash may start a path or an escape, or continue a shell's line.
_OPERATORS = tuple("+-*=<^_({[")


def follow_command(draft: PlannedDraft, vocabulary: Vocabulary, *, may_add: bool) -> None:
    """Adds the closer once the command being typed proves a formula, or takes it back."""
    found = _TO_FIRST_COMMAND.search(draft.text, max(0, draft.cursor - _REACH), draft.cursor)
    if not found:
        return
    algebra, name = found.groups()
    if lookalikes.starts_like_math(algebra) or not lookalikes.leads_to_command(algebra + "\\"):
        return
    body = found.start(1)
    if algebra.rstrip().endswith(_OPERATORS):
        is_proof = not name
    elif len(name) < 2 or any(command.startswith(name) for command in vocabulary.commands):
        # The mere start of a name, such as `\bin` or `\var`, is more often a folder.
        is_proof = len(name) >= 2 and (name in vocabulary.commands or bool(first_command(name)))
    else:
        draft.take_back(pair for pair in draft.closers_ahead() if pair.body == body)
        return
    if is_proof and may_add and len(draft.pairs) < MAX_PAIRS:
        _close(draft, body)


def _close(draft: PlannedDraft, body: int) -> None:
    cursor, inner = draft.cursor, [pair for pair in draft.pairs if pair.body >= body]
    if any(pair.is_math or pair not in draft.closers_ahead() for pair in inner):
        return
    region = region_at(draft)
    if not (region.kind == "math" and region.certain) and mark_opens(draft, "$", body - 1):
        # Our brackets inside the formula close before it does.
        draft.move(inner[0].end if inner else cursor)
        draft.open_pair("$", "$", body=body)
        draft.cursor, draft.pairs = cursor, draft.pairs + inner
