"""One buffer's preview state: what the control, the keys and the add-ons share."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, Filter, FilterOrBool, to_filter, vi_navigation_mode
from prompt_toolkit.key_binding import KeyBindingsBase, KeyPressEvent
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.selection import SelectionType

import assist
from richinput.config.options import Config, require_config
from richinput.editor.draft import Draft
from richinput.editor.focus import Focus
from richinput.editor.held_columns import HeldColumns
from richinput.editor.layouts import Layouts
from richinput.editor.scene import MaskCheck
from richinput.editor.viewport import Viewport
from richinput.lines.model import Row
from richinput.rendering.options import Options, Reveal
from richinput.rendering.pictures import PictureLookup
from richinput.text.changes import Change
from richinput.text.graphemes import cluster_at, is_boundary
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import UNICODE_METRICS, Metrics
from richinput.text.ranges import Range
from richinput.ui.field.host_kind import HostKind
from richinput.ui.field.undo import WordUndo
from richinput.ui.tty.link import TerminalLink

if TYPE_CHECKING:
    from assist.values import Candidates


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

    def act(self, action: str, event: KeyPressEvent) -> None:
        pass

    def changed(self, change: Change) -> None:
        """Is called after the draft has been edited, cleared or replaced."""

    def close(self) -> None:
        pass


class Field:
    def __init__(
        self, buffer: Buffer, host_kind: HostKind, config: Config | None, enabled: FilterOrBool
    ) -> None:
        self.buffer, self.host_kind = buffer, host_kind
        self.draft = Draft()
        self.viewport = Viewport()
        self.held_columns = HeldColumns()
        # What `Config.reveal` means here by "auto".
        self.default_reveal: Reveal = "block"
        # The text is a file and no prompt, so code in its fences is indented.
        self.edits_file = False
        # The host's last suggestion inside a pair of ours, and the document that it was for.
        self.suggested: tuple[Document, str] | None = None
        # Lines that start with this are comments, as in git's message files.
        self.comment = ""
        # From this whole line on, the text is plain, as below git's scissors.
        self.scissors = ""
        # If not, source mode shows the text with no style at all.
        self.is_markdown = True
        # Where relative image paths start, if not in the working directory.
        self.directory: str | None = None
        # Says whether the host hides a range. The control sets it for each frame.
        self.is_masked: MaskCheck = lambda start, end: False
        self.addons: list[Addon] = []
        self.undo: WordUndo | None = None
        self.config = config or Config()
        self.enabled: Filter = Condition(lambda: self._config.enabled) & to_filter(enabled)
        self._caret = buffer.cursor_position
        self._parsing: asyncio.Task[None] | None = None
        buffer.on_text_changed += self._on_text_changed
        buffer.on_cursor_position_changed += self._snap_caret

    @property
    def config(self) -> Config:
        return self._config

    @config.setter
    def config(self, config: Config) -> None:
        self._config = require_config(config)
        self.shows_source = config.input == "source"
        self._reveal: Reveal | None = None if config.reveal == "auto" else config.reveal
        self.layouts = Layouts()
        self._planner: assist.Planner | None = None

    @property
    def planner(self) -> assist.Planner:
        """It is made on first use, so that an empty field's first frame need not load it."""
        self._planner = self._planner or _make_planner(self._config)
        self._planner.edits_file = self.edits_file
        return self._planner

    def candidates(self) -> Candidates | None:
        """Returns what Tab would offer for a half-typed LaTeX name at the caret."""
        text, caret = self.buffer.text, self.buffer.cursor_position
        if not self.config.assist or "\\" not in text[max(0, caret - 40) : caret]:
            return None
        context = self.draft.context_at(caret)
        return self.planner.candidates(text, caret, context=context) if context else None

    def suggestion(self) -> str:
        """Returns what the host suggests in place of the closers that follow the caret."""
        document, text = self.suggested or (None, "")
        return text if document and document == self.buffer.document else ""

    @property
    def reveal(self) -> Reveal:
        """How much opens at the caret: as `Config.reveal` says, until the user switches."""
        return self._reveal or self.default_reveal

    def toggle_reveal(self) -> None:
        self._reveal = "span" if self.reveal == "block" else "block"

    def options(self) -> Options:
        """What the renderer is told. A submitted draft is only read, so it hides no link target."""
        return Options(self.config, editing=None if get_app().is_done else self.reveal)

    def sync(self) -> Draft:
        """Brings the draft up to date and returns it. A buffer fires no event when it is reset."""
        change = self.draft.replace(self.buffer.text, self.buffer.cursor_position)
        if change:
            self.viewport.note_edit(change.start)
            for addon in self.addons:
                addon.changed(change)
        return self.draft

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
        span = self._planner and self._planner.owned_span(document.text, caret)
        return Focus(caret, unfinished=Range(*span) if span else None, suggestion=self.suggestion())

    def source_from(self) -> int | None:
        """The offset past which nothing renders: 0 in source mode, or git's scissors line."""
        if self.shows_source:
            return 0
        found = self.draft.text.find(f"\n{self.scissors}\n") if self.scissors else -1
        return found + 1 if found >= 0 else None

    def parse_in_background(self) -> None:
        """Starts a task that parses, between keys, what the frames had no budget for."""
        app = get_app()
        is_idle = self._parsing is None or self._parsing.done()
        if is_idle and app.is_running and self.draft.parse_goal() is not None:
            self._parsing = app.create_background_task(self._parse())

    def close(self) -> None:
        self.buffer.on_text_changed -= self._on_text_changed
        self.buffer.on_cursor_position_changed -= self._snap_caret
        if self._parsing:
            self._parsing.cancel()
        for addon in self.addons:
            addon.close()

    async def _parse(self) -> None:
        references = self.draft.index.references
        while self.sync().parse_goal() is not None:
            if self.draft.parse_slice():
                get_app().invalidate()
            await asyncio.sleep(0)
        if self.draft.index.references is not references:
            get_app().invalidate()

    def _on_text_changed(self, buffer: Buffer) -> None:
        self._caret = buffer.cursor_position
        if self.enabled():
            self.sync()

    def _snap_caret(self, buffer: Buffer) -> None:
        """Moves a caret that has landed inside a cluster on to the cluster's edge."""
        before, caret = self._caret, buffer.cursor_position
        self._caret = caret
        if (
            not is_boundary(buffer.text, caret)
            and self.enabled()
            and (before != caret or vi_navigation_mode())
        ):
            start, end = cluster_at(buffer.text, caret)
            if start != caret:
                # vi's cursor stands on a character, so one that it only reached is not passed.
                crosses = caret > before and (before == start or not vi_navigation_mode())
                buffer.cursor_position = end if crosses else start


def _make_planner(config: Config) -> assist.Planner:
    def commands() -> Mapping[str, int]:
        from richinput.tex.parse.commands import renderable_commands

        return renderable_commands(config.macros)

    def environments() -> Iterable[str]:
        from richinput.tex.parse.commands import renderable_environments

        return renderable_environments()

    return assist.Planner(
        commands,
        environments=environments,
        pairs=config.pairs,
        literal=config.literal,
        width=UNICODE_METRICS.width,
    )
