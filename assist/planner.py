"""Turns a key into an edit, and remembers which characters are its own."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping

from assist import formulas, literals, pairing, pasting, prefixes
from assist.commands import Commands, Environments, Vocabulary
from assist.draft import PlannedDraft
from assist.grammar import host_command_end
from assist.keys import (
    MOVES,
    NAMED_KEYS,
    NEWLINES,
    Circumstances,
    Settings,
    may_add_closer,
    press,
    press_over_selection,
)
from assist.tables import Width, unicode_width
from assist.values import Candidates, Context, EditPlan, NextTab


class Planner:
    """Plans typing assistance for one buffer. It edits nothing itself.

    Tell it of every key. It expects the editor to apply the plan, or else to do the key's
    ordinary action; on finding any other source or caret it gives up what it owned.

    `commands` is called when first needed, for the LaTeX commands to complete: each name,
    without its backslash, with its number of arguments. `environments` likewise gives names.
    `pairs` holds the openers that get a closer. `literal` holds regular expressions for tokens
    that get no assistance. `width` counts a text's columns, for padding tables. `snippets`
    maps the writer's own names in math shorthand to LaTeX, with `#1` to `#9` for Tab stops.
    """

    def __init__(
        self,
        commands: Commands | None = None,
        *,
        environments: Environments | None = None,
        pairs: str = pairing.OPENERS,
        literal: Iterable[str | re.Pattern[str]] = (),
        width: Width = unicode_width,
        snippets: Mapping[str, str] | None = None,
    ) -> None:
        vocabulary = Vocabulary(commands, environments, snippets)
        self._settings = Settings(vocabulary, pairs, [re.compile(each) for each in literal], width)
        # The text is a file: code in its fences is indented, and it is never a host's command.
        self.edits_file = False
        self.reset()

    def reset(self) -> None:
        """Gives up all closers and generated prefixes: they are now the writer's text."""
        self._forget_draft()
        # Where the run of typing began, and how many characters follow the caret while it lasts.
        self._run: tuple[int, int] | None = None
        # The text before the last Tab, and its run. If the Tab is undone, typing goes on in it.
        self._run_before_tab: tuple[str, int] | None = None

    def _forget_draft(self) -> None:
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
        host_completes: bool = False,
    ) -> EditPlan | None:
        """Returns the edit for `key`, or None for its ordinary action.

        `key` is a typed character or one of `NAMED_KEYS`. With `passive`, for keys that may not
        have been typed one by one, nothing new is added, but what was added before still gives
        way to them. With `host_completes`, Tab in an item's text is left to the host's completer.
        """
        start, end = _range(source, cursor, selection)
        draft = self._resume(source, cursor)
        self._forget_draft()
        run_start = min(start, self._run_start(source, cursor, key))
        goes_on = len(key) == 1 or key in (*NEWLINES, "backspace")
        self._run = (run_start, len(source) - end) if goes_on else None
        self._run_before_tab = (source, run_start) if key == "tab" and run_start < start else None
        context = self._context(source, start, context)
        if not context or (len(key) != 1 and key not in NAMED_KEYS):
            return None
        moves = draft.moves if draft and key in MOVES else []
        if start < end or not draft:
            is_plain = start == end and len(key) == 1 and not may_add_closer(source, cursor, key)
            if passive or is_plain:
                return None
            draft = PlannedDraft(source, start)
        draft.begin(context, end)
        draft.moves, draft.run_start = moves, run_start
        now = Circumstances(passive, host_completes, self.edits_file)
        if start < end:
            acted = press_over_selection(draft, key, self._settings, now)
            return self._checked(draft, source, backward=cursor == start) if acted else None

        acted = press(draft, key, self._settings, now)
        if goes_on:
            self._run = draft.run_start, len(draft.text) - draft.cursor
        else:
            draft.end_run()
        plan = draft.plan(source)
        if key == "backspace" and plan == EditPlan(cursor - 1, cursor, "", cursor - 1):
            self._deleting, acted = True, False
        typed = "\n" if key in NEWLINES else key
        if not acted or plan == EditPlan(cursor, cursor, typed, cursor + 1):
            if self._deleting or len(typed) == 1 or plan == EditPlan(cursor, cursor, "", cursor):
                self._keep(draft, source)
            return None
        return self._checked(draft, source)

    def plan_paste(
        self,
        source: str,
        cursor: int,
        text: str,
        *,
        selection: tuple[int, int] | None = None,
        context: Context | None = None,
        began: int | None = None,
    ) -> EditPlan | None:
        """Returns the edit for pasting `text`, or None for an ordinary paste.

        If `text` is the rest of a paste that has come in parts, `began` is where that starts.
        """
        start, end = _range(source, cursor, selection)
        resumed = self._resume(source, cursor) if start == end else None
        self._run = None
        began = start if began is None else began
        if context := self._context(source, began, context):
            draft = resumed or PlannedDraft(source, start)
            draft.begin(context)
            draft.forget_last_key()
            tokens = literals.tokens_near(self._settings.literal, source, start)
            if start == end:
                acted = pasting.paste_item(draft, text)
            else:
                is_literal = any(start < token.stop and token.start < end for token in tokens)
                acted = not is_literal and pasting.paste_link(draft, end, text)
            if acted or pasting.keep_inside(draft, began, start, end, text):
                self._forget_draft()
                return self._checked(draft, source)
        if start == end:
            self.expect_insertion(source, cursor, text)
        return None

    def plan_shape(
        self,
        source: str,
        start: int,
        end: int,
        shape: pasting.Shape,
        *,
        context: Context | None = None,
    ) -> EditPlan | None:
        """Returns the edit that makes a fence, quote or table of the paste at source[start:end].

        Returns None if the paste cannot take that shape.
        """
        self._forget_draft()
        draft = PlannedDraft(source, start)
        draft.begin(self._context(source, start, context) or Context())
        return (
            draft.plan(source) if pasting.reshape(draft, end, shape, self._settings.width) else None
        )

    def expect_insertion(self, source: str, cursor: int, text: str) -> None:
        """Says that `text` is about to be pasted at the caret, so that our closers stay ours."""
        draft = self._resume(source, cursor)
        self._forget_draft()
        if draft:
            draft.offer = None
            draft.forget_last_key()
            draft.insert(text)
            self._keep(draft, source)

    def owned_span(self, source: str, cursor: int) -> tuple[int, int] | None:
        """Returns the range of the outermost pair whose closers, all ours, follow the caret."""
        draft = self._resume(source, cursor)
        ahead = draft.closers_ahead() if draft else []
        return (ahead[-1].body - len(ahead[-1].opener), ahead[-1].end) if ahead else None

    def next_tab(
        self, source: str, cursor: int, *, context: Context | None = None
    ) -> NextTab | None:
        """Says what Tab would do in the formula at the caret, by trying it on a copy."""
        resumed = self._resume(source, cursor)
        if not (context := self._context(source, cursor, context)):
            return None
        draft = resumed.copy() if resumed else PlannedDraft(source, cursor)
        draft.begin(context)
        draft.run_start = self._run_start(source, cursor, "tab")
        return formulas.try_tab(draft, self._settings.vocabulary)

    def candidates(
        self, source: str, cursor: int, *, context: Context | None = None
    ) -> Candidates | None:
        """Returns the names that a half-typed LaTeX name may become."""
        tab = self.next_tab(source, cursor, context=context)
        return tab.candidates if tab else None

    def _run_start(self, source: str, cursor: int, key: str) -> int:
        """Typing and deleting backwards leave alone what follows the caret. A move does not."""
        if self._run_before_tab and key != "tab" and source == self._run_before_tab[0]:
            return min(cursor, self._run_before_tab[1])
        if self._run and self._run[1] == len(source) - cursor:
            return min(cursor, self._run[0])
        return cursor

    def _context(self, source: str, position: int, given: Context | None) -> Context | None:
        """Returns where to start reading, or None if there is no assistance at `position`."""
        command_end = 0 if self.edits_file else host_command_end(source)
        is_in_command = command_end > 0 and position <= command_end
        if is_in_command or source[max(0, position - 1) : position + 1] == "\r\n":
            return None
        first = command_end + 1 if command_end else 0
        return given if given and first <= given.start <= position else Context(first)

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
                self._forget_draft()
            return None
        self._deleting, self._pending = False, None
        draft.text = source  # From now on the comparison is by identity.
        return draft if draft.cursor == cursor else None

    def _keep(self, draft: PlannedDraft, source: str) -> None:
        prefixes.expire_offer(draft)
        if draft.is_worth_keeping:
            self._expected, self._pending = draft, source

    def _checked(
        self, draft: PlannedDraft, source: str, *, backward: bool = False
    ) -> EditPlan | None:
        """Returns the draft's plan, unless that would split a character from its marks."""
        plan = draft.plan(source, backward=backward)
        edges = [(source, plan.start), (source, plan.end), (draft.text, plan.cursor)]
        if any(_extends_cluster(text, offset) for text, offset in edges):
            return None
        self._keep(draft, source)
        return plan


def _range(source: str, cursor: int, selection: tuple[int, int] | None) -> tuple[int, int]:
    """Returns the selection's start and end. With nothing selected, both are the caret."""
    if not all(0 <= offset <= len(source) for offset in (cursor, *(selection or ()))):
        raise ValueError(f"the caret or selection is outside the {len(source)} characters")
    is_selecting = selection and selection[0] != selection[1]
    return (min(selection), max(selection)) if selection and is_selecting else (cursor, cursor)


def _extends_cluster(text: str, offset: int) -> bool:
    """Says whether the character at `offset` is a mark, joiner or skin tone on the one before."""
    if not 0 < offset < len(text) or text[offset - 1] == "\n":
        return False
    char = text[offset]
    return unicodedata.category(char)[0] == "M" or char in "\u200c\u200d🏻🏼🏽🏾🏿"
