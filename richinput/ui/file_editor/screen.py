"""The editor's screen: its parts, and the file that is open in them."""

from __future__ import annotations

import os
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.document import Document
from prompt_toolkit.filters import (
    Condition,
    has_selection,
    is_searching,
)
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.layout import (
    ConditionalContainer,
    Dimension,
    FormattedTextControl,
    Layout,
    UIControl,
    VSplit,
    Window,
)
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.styles import DynamicStyle

from richinput.config import Config
from richinput.config.actions import spoken
from richinput.config.options import starts_as_source
from richinput.editor.history import EditHistory
from richinput.files.errors import FileError
from richinput.files.text_file import TextFile
from richinput.text.line_index import LineIndex, line_start
from richinput.ui.area import MarkdownArea
from richinput.ui.file_editor.bars import InputBar, bar_style, margin, status_row
from richinput.ui.file_editor.commands import HelpPanel
from richinput.ui.file_editor.navigation import Navigator
from richinput.ui.file_editor.outline import Outline
from richinput.ui.file_editor.pager import Pager
from richinput.ui.file_editor.questions import QuestionBar
from richinput.ui.file_editor.saving import Saver
from richinput.ui.file_editor.search import Search
from richinput.ui.host.lazy_document import LazyDocument
from richinput.ui.keys.unbound import guard_stock_inputs
from richinput.ui.keys.vi import mode_name, use_vi_mode
from richinput.ui.paint import columns, wrapped
from richinput.ui.toolkit.buffers import keep_two_documents
from richinput.ui.toolkit.key_processor import watch_keys
from richinput.ui.toolkit.stack import Stack
from richinput.ui.tty.assembler import ESCAPE_SECONDS
from richinput.ui.tty.link import TerminalLink

_SCROLL_MARGIN = 4


def _is_same(path: Path, other: Path) -> bool:
    return os.path.realpath(path) == os.path.realpath(other)


class FileKind(NamedTuple):
    """How a file is treated. `comment` starts a comment line, and `scissors` is git's last line."""

    is_markdown: bool = True
    comment: str = ""
    scissors: str = ""
    offers_recovery: bool = True


MARKDOWN = FileKind()


class FileScreen:
    """With `pages` it starts as a pager."""

    def __init__(
        self, file: TextFile, config: Config, line: int, kind: FileKind, pages: bool
    ) -> None:
        self._notice = ""
        self._first_file, self._kind = file, kind
        self._questions, self._input, self._help = QuestionBar(), InputBar(), HelpPanel()
        self._search = Search(lambda: self._area.buffer, self._notify)
        self._area = area = MarkdownArea(
            config=replace(config, max_height=None),
            search_field=self._search.toolbar,
            read_only=Condition(lambda: self._questions.is_open() or self._pager.is_on()),
            # It takes what the bars leave, so no frame is laid out only to be measured.
            height=Dimension(min=1, preferred=1),
            width=lambda: Dimension.exact(max(1, columns() - margin() + 1)),
            get_line_prefix=lambda *_: " " * margin(),
        )
        self._field = field = area._field
        field.editor.default_reveal = "span"
        field.editor.edits_file = True
        # The stock keys split the whole text into lines, which a large file has no memory for.
        keep_two_documents(
            area.buffer, lambda *state: LazyDocument(Document(*state), copy(field.sync().lines))
        )
        area.buffer.on_text_changed += lambda _: self._search.unmark()
        self.saver = Saver(file, area.buffer, self._questions, self._notify, self._start_over)
        self._navigator = Navigator(field, self.saver, self._open, self._notify)
        self._outline = Outline(self._navigator.go_to)
        self._pager = Pager(field, self._search, self._navigator)
        self._help_key = spoken([*config.keys_for("help"), "c-g"][0])
        # A block cursor would undo the highlight on the first letter of a match to be replaced.
        is_replacing = self._questions.is_open & has_selection
        area.window.always_hide_cursor = self._pager.is_on | is_replacing
        self._search.highlight_in(area.control)
        self._hear_of_clicks(area.control)
        self.app: Application[int] = Application(
            Layout(self._screen(), area),
            style=DynamicStyle(lambda: bar_style(link.capabilities.theme(config))),
            full_screen=True,
            mouse_support=~self._questions.is_open,
        )
        guard_stock_inputs(self.app.layout)
        self.app.ttimeoutlen = ESCAPE_SECONDS
        if config.editing_mode == "vi":
            use_vi_mode(self.app)
            self.app.pre_run_callables.append(self._enter_normal_mode)
        watch_keys(self.app, before=self._before_key, after=self._after_key)
        link = TerminalLink.of(self.app)
        link.kitty_keyboard = config.kitty_keyboard is not False
        link.input.bursts = "edit"
        if pages:
            self._pager.start()
        self._load(file, line)

    @property
    def _history(self) -> EditHistory:
        return self._field.editor.history

    def _load(self, file: TextFile, line: int = 1) -> None:
        field, kind = self._field, MARKDOWN
        if _is_same(file.path, self._first_file.path):
            self._first_file, kind = file, self._kind  # A save may change its encoding.
        self._navigator.note_trail()
        self.saver.open(file, offers_recovery=kind.offers_recovery)
        self._start_over(Document(file.text, LineIndex(file.text).start_of(line - 1)))
        self._navigator.mark_trail()
        if self._pager.is_on():
            field.editor.viewport.shown = None
            self._pager.start()
        else:
            self._begin_editing()
        field.editor.comment, field.editor.scissors = kind.comment, kind.scissors
        field.editor.is_markdown = kind.is_markdown
        field.editor.shows_source = not kind.is_markdown or starts_as_source(field.config)
        field.directory = str(file.path.absolute().parent)
        # Below git's scissors, a diff may hold bytes of any encoding.
        own_text = file.text.partition(kind.scissors)[0] if kind.scissors else file.text
        self._notify(file.encoding.warning(own_text) or "")

    def _begin_editing(self) -> None:
        if self._pager.is_on():
            self._pager.stop()
        self._field.editor.viewport.margin = _SCROLL_MARGIN
        self.saver.offer_recovery()

    def _hear_of_clicks(self, control: UIControl) -> None:
        handle = control.mouse_handler

        def on_mouse(event: MouseEvent) -> object:
            self._field.editor.viewport.margin = 0  # The text must stay under the pointer.
            result = handle(event)
            if event.event_type == MouseEventType.MOUSE_UP and self._pager.is_on():
                self._pager.click()
            return result

        vars(control)["mouse_handler"] = on_mouse

    def _enter_normal_mode(self) -> None:
        self.app.vi_state.input_mode = InputMode.NAVIGATION

    def _start_over(self, document: Document) -> None:
        self._area.buffer.reset(document)
        self._history.follower = self.saver.file.line_ends.edit
        self._accepted = document

    def _before_key(self) -> None:
        self._notice = ""
        self._field.editor.viewport.margin = _SCROLL_MARGIN
        if not self._outline.is_open():
            self._navigator.stop_reading()
        self._accepted = Document(self._area.buffer.text, self._area.buffer.cursor_position)

    def _after_key(self) -> None:
        """Takes back an edit that made the file too large to be opened again."""
        self._pager.settle()
        buffer = self._area.buffer
        if buffer.text is not self._accepted.text and self.saver.is_too_large(buffer.text):
            self._history.join_next()
            buffer.set_document(self._accepted, bypass_readonly=True)

    def _open(self, path: Path, then: Callable[[], None]) -> None:
        """Edits `path` in place of the open file, once that is saved or given up."""
        if _is_same(path, self.saver.file.path):
            then()
            return
        # An encoding that was named for the first file holds whenever we return to that file.
        first = self._first_file
        is_named = _is_same(path, first.path) and not first.encoding.is_guess
        try:
            file = TextFile(path, first.encoding.codec if is_named else None)
        except FileError as error:
            self._notify(f"{path.name}: {error.reason}")
            return

        def switch() -> None:
            self._load(file)
            then()

        self.saver.leave(switch, f"opening {path.name}")

    def _notify(self, notice: str) -> None:
        """It may be called from another thread."""
        self._notice = notice
        self.app.invalidate()

    def _screen(self) -> Stack:
        notice = Window(
            FormattedTextControl(lambda: wrapped(self._notice[:300], "bold")),
            style="class:richinput.bar",
            dont_extend_height=True,
        )
        status = Window(FormattedTextControl(self._status), height=1)
        is_asking = self._questions.is_open | self._input.is_open | self._outline.is_open
        is_free = ~is_asking & ~is_searching
        has_notice = Condition(lambda: bool(self._notice))
        # The field leaves its last column to the cursor.
        page = VSplit([self._area, Window(width=lambda: margin() - 1)])
        return Stack(
            [
                ConditionalContainer(page, ~self._help.is_open & ~self._outline.is_open),
                self._help.container,
                self._outline.container,
                self._search.container,
                self._input.container,
                self._questions.container,
                ConditionalContainer(notice, is_free & has_notice),
                ConditionalContainer(status, is_free & ~has_notice),
            ]
        )

    def _status(self) -> StyleAndTextTuples:
        draft, caret, file = self._field.sync(), self._area.buffer.cursor_position, self.saver.file
        if self._pager.is_on():
            details = ["/ find  o outline", "e edit  q quit", self._pager.place, "h help"]
        else:
            line, column = draft.lines.number_at(caret), caret - line_start(draft.text, caret)
            details = [f"{file.encoding.name} {file.line_ends.name}", "^S save  ^Q quit"]
            details += [
                f"{mode_name()}  {line + 1}:{column + 1}".lstrip(),
                f"{self._help_key} help",
            ]
        if (read_to := self._navigator.read_to) is not None:
            details[-1] = f"reading… {100 * read_to // len(draft.text)}%"
        elif draft.awaited is not None and draft.awaited >= draft.index.frontier:
            details[-1] = "reading…"
        mark = "●" if self.saver.modified else "" if file.exists else "(new)"
        return status_row(file.path.name, mark, details)
