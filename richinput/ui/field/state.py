"""Keeps a prompt_toolkit buffer and its `Editor` in step."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from enum import Flag, auto
from typing import TYPE_CHECKING

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import (
    Completer,
    ConditionalCompleter,
    DummyCompleter,
    DynamicCompleter,
)
from prompt_toolkit.document import Document
from prompt_toolkit.filters import (
    Condition,
    Filter,
    FilterOrBool,
    to_filter,
    vi_insert_mode,
    vi_mode,
    vi_navigation_mode,
)
from prompt_toolkit.key_binding import KeyBindingsBase
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.selection import SelectionType

from richinput.config.options import Config
from richinput.editor import Edit, Editor, Host
from richinput.editor.draft import Draft
from richinput.editor.focus import Focus
from richinput.editor.projection import Projection
from richinput.lines.model import Row
from richinput.rendering.pictures import PictureLookup
from richinput.text.changes import Change
from richinput.text.graphemes import cluster_at, is_boundary
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics
from richinput.text.patterns import lazy_module
from richinput.text.ranges import Range
from richinput.ui.toolkit.buffers import replace_undo, shift_selection
from richinput.ui.toolkit.key_processor import pending_keys
from richinput.ui.tty.link import TerminalLink

if TYPE_CHECKING:
    from richinput.ui.tty import clipboard
else:  # The first frame does without it.
    clipboard = lazy_module("richinput.ui.tty.clipboard")


class HostKind(Flag):
    """A field has one of the first five. Ask about a group with `in`."""

    OWN_PROMPT = auto()  # A MarkdownSession.
    OWN_AREA = auto()  # A MarkdownArea.
    ATTACHED_PROMPT = auto()  # A PromptSession that was passed to `attach`.
    ATTACHED_AREA = auto()  # A TextArea that was passed to `attach`.
    PROCESSOR = auto()  # A control that was given a MarkdownProcessor.

    OWN = OWN_PROMPT | OWN_AREA
    PROMPT = OWN_PROMPT | ATTACHED_PROMPT


class Addon:
    """A feature, such as pictures, that a field calls as it draws. Every method is optional."""

    # Bindings beyond the actions of `Config`, as for a question that it asks.
    key_bindings: KeyBindingsBase | None = None

    def begin_frame(self, link: TerminalLink) -> None:
        """Is called first in each frame, even in source mode."""

    def pictures(self) -> PictureLookup | None:
        """Returns what finds the pictures for the frame being drawn."""
        return None

    def rows_above(self, width: int, metrics: Metrics) -> Sequence[Row]:
        return ()

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        return ()

    def offers(self, action: str) -> bool:
        """Whether it would act on the key that `Config` binds to `action`, just now."""
        return False

    def act(self, action: str) -> None:
        pass

    def changed(self, change: Change) -> None:
        """Is called after the draft has been edited, cleared or replaced."""

    def close(self) -> None:
        pass


class Field(Host):
    """The buffer holds the text. Call `sync` before reading the editor, and `act` to change it."""

    def __init__(
        self, buffer: Buffer, host_kind: HostKind, config: Config | None, enabled: FilterOrBool
    ) -> None:
        self.buffer, self.host_kind = buffer, host_kind
        self.editor = Editor(config=config, host=self)
        self.editor.keeps_history = False
        self.editor.listeners.append(self._tell_addons)
        self.addons: list[Addon] = []
        self.enabled: Filter = Condition(lambda: self.editor.config.enabled) & to_filter(enabled)
        # The host's last suggestion inside a pair of ours, and the document that it was for.
        self.suggested: tuple[Document, str] | None = None
        # Where relative image paths start, if not in the working directory.
        self.directory: str | None = None
        # Gives the projection that the control draws.
        self.project: Callable[[], Projection] | None = None
        # It stands for the vi command being typed, with any text that the command inserts.
        self.vi_command = object()
        self._caret, self._entry = buffer.cursor_position, buffer.working_index
        self._followed: tuple[object, ...] = ()
        self._parsing: asyncio.Task[None] | None = None
        buffer.on_text_changed += self._on_text_changed
        buffer.on_cursor_position_changed += self._on_caret_moved

    @property
    def config(self) -> Config:
        return self.editor.config

    def take_over_undo(self) -> None:
        """Has the editor keep the buffer's undo. prompt_toolkit's keeps a copy for each key."""
        buffer, editor = self.buffer, self.editor

        def start_again() -> None:
            editor.reset(buffer.text, buffer.cursor_position)
            self._followed = ()

        editor.keeps_history = True
        start_again()
        replace_undo(buffer, lambda: self.run("undo"), lambda: self.run("redo"), start_again)

    def sync(self) -> Draft:
        """Brings the editor up to date. A buffer has no event for a reset, or for a selection."""
        buffer, editor = self.buffer, self.editor
        selection = buffer.selection_state
        anchor = selection.original_cursor_position if selection else None
        state = buffer.text, buffer.cursor_position, anchor
        # The index also changes with the same text, as the history loads.
        entry, self._entry = self._entry, buffer.working_index
        if state != self._followed:
            self._followed = state
            if entry != self._entry and buffer.text != editor.text:
                editor.recall(buffer.text, buffer.cursor_position)
            else:
                editor.follow(*state)
        return editor.draft

    def act(self, action: Callable[[], object]) -> None:
        """Calls what changes the editor, and gives the buffer the outcome."""
        buffer, editor = self.buffer, self.editor
        self.sync()
        action()
        text, caret, anchor = editor.text, editor.caret, editor.anchor
        selection = buffer.selection_state
        buffer.exit_selection()
        if text == buffer.text:
            buffer.cursor_position = caret
        else:
            is_longer = len(text) > len(buffer.text)
            buffer.save_to_undo_stack()
            buffer.document = Document(text, caret)
            buffer.insert_text("", fire_event=is_longer)  # This starts completion and suggestion.
        if anchor is not None:
            buffer.selection_state = selection = selection or shift_selection()
            selection.original_cursor_position = anchor

    def run(self, name: str) -> None:
        self.act(lambda: self.editor.run(name))

    def apply(self, make: Callable[[], Edit | None]) -> None:
        """Makes the edit that `make` gives, once the editor is up to date."""
        self.act(lambda: self.editor.apply(make()))

    def suggestion(self) -> str:
        """Returns what the host suggests in place of the closers that follow the caret."""
        document, text = self.suggested or (None, "")
        return text if document and document == self.buffer.document else ""

    def focus(self, control: BufferControl, document: Document) -> Focus | None:
        """Says where the user is editing. Returns None if that is not in this control."""
        app, caret = get_app(), document.cursor_position
        if app.is_done or control not in (
            app.layout.current_control,
            app.layout.search_target_buffer_control,
        ):
            return None
        if document.selection:
            start, end = document.selection_range()
            if document.selection.type != SelectionType.CHARACTERS:
                start, end = line_start(document.text, start), line_end(document.text, end)
            return Focus(caret, Range(start, end))
        if caret != self.editor.caret:  # A search is showing its match.
            return Focus(caret)
        return Focus(caret, None, self.editor.assistance.unfinished(), self.suggestion())

    def parse_in_background(self) -> None:
        """Starts a task that parses, between keys, what the frames had no budget for."""
        app = get_app()
        is_idle = self._parsing is None or self._parsing.done()
        if is_idle and app.is_running and self.editor.draft.parse_goal() is not None:
            self._parsing = app.create_background_task(self._parse())

    def close(self) -> None:
        self.buffer.on_text_changed -= self._on_text_changed
        self.buffer.on_cursor_position_changed -= self._on_caret_moved
        if self._parsing:
            self._parsing.cancel()
        for addon in self.addons:
            addon.close()

    def is_read_only(self) -> bool:
        return self.buffer.read_only()

    def takes_assistance(self) -> bool:
        """In the other modes of our own vi a key gets it, but no row offers what Tab would do."""
        is_our_command = self.config.editing_mode == "vi" and bool(pending_keys())
        is_wanted = vi_insert_mode() or not vi_mode() or is_our_command
        return is_wanted and self.enabled() and not self.buffer.read_only()

    def is_passive(self, key: str) -> bool:
        buffer, app = self.buffer, get_app()
        # A completer that is still looking has a state, but no menu.
        if buffer.complete_state and buffer.complete_state.completions:
            return True
        if not app.is_running or not (link := TerminalLink.of(app)).in_burst:
            return False
        # A slow link delivers typing a few keys at a time. These are the ones that it would hurt.
        is_needed = bool(buffer.selection_state) or (self.editor.edits_file and len(key) > 1)
        return not (is_needed and link.in_short_burst)

    def completes(self) -> bool:
        return _completes(self.buffer.completer)

    def undo_group(self) -> object:
        """One key is one step. In vi mode one command is, so `u` takes back a whole insert."""
        keys = pending_keys()
        if not keys:
            return None
        return self.vi_command if vi_mode() else keys[0]

    def step_history(self, *, forward: bool) -> None:
        def step() -> None:
            (self.buffer.redo if forward else self.buffer.undo)()
            self.sync()

        self.editor.pastes.step_hosts_history(step, forward=forward)

    def offers(self, action: str) -> bool:
        return any(addon.offers(action) for addon in self.addons)

    def copy(self, text: str, what: str) -> str:
        return clipboard.copy(get_app(), text, what)

    def projection(self, editor: Editor) -> Projection:
        return self.project() if self.project else super().projection(editor)

    async def _parse(self) -> None:
        for needs_frame in self.editor.draft.parse_in_slices():
            if needs_frame:
                get_app().invalidate()
            await asyncio.sleep(0)
            self.sync()

    def _tell_addons(self, change: Change) -> None:
        for addon in self.addons:
            addon.changed(change)

    def _on_text_changed(self, buffer: Buffer) -> None:
        self._caret = buffer.cursor_position
        if self.editor.keeps_history or self.enabled():
            self.sync()

    def _on_caret_moved(self, buffer: Buffer) -> None:
        """Moves a caret that has landed inside a cluster on to the cluster's edge."""
        before, caret = self._caret, buffer.cursor_position
        self._caret = caret
        if self.editor.keeps_history:  # An undo goes back to the caret from before the edit.
            self.sync()
        has_landed = before != caret or vi_navigation_mode()
        if has_landed and not is_boundary(buffer.text, caret) and self.enabled():
            start, end = cluster_at(buffer.text, caret)
            # vi's cursor stands on a character, so one that it only reached is not passed.
            crosses = caret > before and (before == start or not vi_navigation_mode())
            buffer.cursor_position = end if crosses else start


def _completes(completer: Completer | None) -> bool:
    """A PromptSession wraps its completer even when it has none."""
    if isinstance(completer, DynamicCompleter):
        return _completes(completer.get_completer())
    if isinstance(completer, ConditionalCompleter):
        return completer.filter() and _completes(completer.completer)
    return completer is not None and not isinstance(completer, DummyCompleter)
