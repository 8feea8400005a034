"""Turns a key into an edit, and remembers which characters are its own."""

from __future__ import annotations

import unicodedata
from functools import cache

from assist import closers, formulas, items, lists, openers, prefixes
from assist.commands import COMMON_COMMANDS
from assist.draft import PlannedDraft
from assist.grammar import host_command_end
from assist.values import Context, EditPlan

_NEWLINES = ("newline", "soft-newline")
_NAMED_KEYS = (*_NEWLINES, "tab", "shift-tab", "backspace", "toggle-task")


class Planner:
    """Plans typing assistance for one buffer. It edits nothing itself.

    Tell it of every key. It expects the editor to apply the plan, or else to do the key's
    ordinary action; on finding any other source or caret it gives up what it owned.

    `commands` is called when Tab first needs it, for the LaTeX commands to complete: each
    name, without its backslash, with its number of arguments.
    """

    def __init__(self, commands: formulas.Commands | None = None) -> None:
        self._commands = cache(commands or (lambda: COMMON_COMMANDS))
        self.reset()

    def reset(self) -> None:
        """Gives up all closers and generated prefixes: they are now the writer's text."""
        self._expected: PlannedDraft | None = None
        # The source that the last key has yet to change, as far as we have seen.
        self._pending: str | None = None
        # An ordinary Backspace may take a whole grapheme cluster, not just a code point.
        self._deleting = False

    def plan(
        self,
        source: str,
        cursor: int,
        key: str,
        *,
        selection: tuple[int, int] | None = None,
        context: Context | None = None,
        passive: bool = False,
    ) -> EditPlan | None:
        """Returns the edit for `key`, or None for its ordinary action.

        `key` is a typed character, "newline", "soft-newline", "tab", "shift-tab", "backspace"
        or "toggle-task". With `passive`, for keys that may not have been typed one by one,
        nothing new is added, but what was added before still gives way to them.
        """
        if not all(0 <= offset <= len(source) for offset in (cursor, *(selection or ()))):
            raise ValueError(f"the caret or selection is outside the {len(source)} characters")
        draft = self._resume(source, cursor)
        self.reset()
        if (len(key) != 1 and key not in _NAMED_KEYS) or host_command_end(source):
            return None
        if source[max(0, cursor - 1) : cursor + 1] == "\r\n":
            return None
        context = context if context and context.start <= cursor else Context()
        if selection and selection[0] != selection[1]:
            start, end = sorted(selection)
            return None if passive else self._over_selection(source, start, end, key, context)
        if not draft:
            before = source[max(0, cursor - 1) : cursor]
            if passive or (len(key) == 1 and not openers.may_open(before, key)):
                return None
            draft = PlannedDraft(source, cursor)

        draft.begin(context)
        acted = self._press(draft, key, passive)
        plan = draft.plan(source)
        if key == "backspace" and plan == EditPlan(cursor - 1, cursor, "", cursor - 1):
            self._deleting, acted = True, False
        typed = "\n" if key in _NEWLINES else key
        if not acted or plan == EditPlan(cursor, cursor, typed, cursor + 1):
            if self._deleting or len(typed) == 1 or plan == EditPlan(cursor, cursor, "", cursor):
                self._keep(draft, source)
            return None
        return self._checked(draft, source, plan)

    def expect_insertion(self, source: str, cursor: int, text: str) -> None:
        """Says that `text` is about to be pasted at the caret, so that our closers stay ours."""
        draft = self._resume(source, cursor)
        self.reset()
        if draft:
            draft.offer = draft.wrapped = None
            draft.insert(text)
            self._keep(draft, source)

    def owned_span(self, source: str, cursor: int) -> tuple[int, int] | None:
        """Returns the range of the outermost pair whose closers, all ours, follow the caret."""
        draft = self._resume(source, cursor)
        ahead = draft.closers_ahead() if draft else []
        return (ahead[-1].body - len(ahead[-1].opener), ahead[-1].end) if ahead else None

    def _resume(self, source: str, cursor: int) -> PlannedDraft | None:
        """Returns what we remember of the draft, if the editor has the text that we expected."""
        draft = self._expected
        if not draft:
            return None
        shorter = self._deleting and 0 < draft.cursor - cursor == len(draft.text) - len(source)
        if shorter and source == draft.text[:cursor] + draft.text[draft.cursor :]:
            draft.delete(cursor, draft.cursor)
        if draft.text != source:
            if source is not self._pending:
                self.reset()
            return None
        self._deleting, self._pending = False, None
        draft.text = source  # From now on the comparison is by identity.
        return draft if draft.cursor == cursor else None

    def _keep(self, draft: PlannedDraft, source: str) -> None:
        prefixes.expire_offer(draft)
        if draft.is_worth_keeping:
            self._expected, self._pending = draft, source

    def _checked(self, draft: PlannedDraft, source: str, plan: EditPlan) -> EditPlan | None:
        edges = [(source, plan.start), (source, plan.end), (draft.text, plan.cursor)]
        if any(_extends_cluster(text, offset) for text, offset in edges):
            return None
        self._keep(draft, source)
        return plan

    def _over_selection(
        self, source: str, start: int, end: int, key: str, context: Context
    ) -> EditPlan | None:
        draft = PlannedDraft(source, start)
        draft.begin(context if context.start <= start else Context())
        if key in _NEWLINES:
            draft.delete(start, end)
            acted = lists.break_line(draft, soft=key == "soft-newline")
        else:
            acted = len(key) == 1 and openers.wrap_selection(draft, start, end, key)
        return self._checked(draft, source, draft.plan(source)) if acted else None

    def _press(self, draft: PlannedDraft, key: str, passive: bool) -> bool:
        """Does what `key` does, its ordinary action included. False if it is the host's."""
        if len(key) == 1:
            _type(draft, key, passive)
            return True
        draft.wrapped = None
        closers.continue_closer(draft, key)
        if key in _NEWLINES:
            prefixes.before_newline(draft)
            closers.before_newline(draft)
            if passive or not lists.break_line(draft, soft=key == "soft-newline"):
                draft.insert("\n")
            return True
        if key == "backspace":
            if closers.delete_empty_pair(draft) or (not passive and lists.delete_marker(draft)):
                return True
            if draft.cursor:
                draft.delete(draft.cursor - 1, draft.cursor)
                return True
        if passive or key == "backspace":
            return False
        if key == "tab":
            return formulas.tab(draft, self._commands) or items.shift_item(draft, inward=True)
        if key == "shift-tab":
            return formulas.shift_tab(draft) or items.shift_item(draft, inward=False)
        return items.toggle_task(draft)


def _type(draft: PlannedDraft, char: str, passive: bool) -> None:
    if openers.wrap_again(draft, char) or closers.continue_closer(draft, char):
        return
    prefixes.yield_to_typed(draft, char)
    if closers.type_closing(draft, char):
        return
    closers.take_back_disproved(draft, char)
    if passive:
        draft.insert(char)
    else:
        openers.type_opening(draft, char)


def _extends_cluster(text: str, offset: int) -> bool:
    """Says whether the character at `offset` is a mark, joiner or skin tone on the one before."""
    if not 0 < offset < len(text) or text[offset - 1] == "\n":
        return False
    char = text[offset]
    return unicodedata.category(char)[0] == "M" or char in "\u200c\u200d🏻🏼🏽🏾🏿"
