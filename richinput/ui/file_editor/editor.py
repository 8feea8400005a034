"""The editor's screen and keys."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.document import Document
from prompt_toolkit.filters import (
    Condition,
    Filter,
    has_focus,
    has_selection,
    is_searching,
    vi_insert_mode,
    vi_mode,
    vi_navigation_mode,
)
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import (
    KeyBindings,
    KeyBindingsBase,
    merge_key_bindings,
)
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.layout import (
    ConditionalContainer,
    Dimension,
    FormattedTextControl,
    HSplit,
    Layout,
    UIControl,
    VSplit,
    Window,
)
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.styles import DynamicStyle

from richinput.config import Config
from richinput.config.actions import key_list, spoken
from richinput.editor.history import EditHistory
from richinput.files.errors import FileError
from richinput.files.text_file import TextFile
from richinput.text.line_index import LineIndex, line_start
from richinput.ui.area import MarkdownArea
from richinput.ui.file_editor.bars import InputBar, bar_style, margin, status_row
from richinput.ui.file_editor.commands import Clipboard, Command, HelpPanel, bind
from richinput.ui.file_editor.navigation import Navigator
from richinput.ui.file_editor.outline import Outline
from richinput.ui.file_editor.pager import Pager
from richinput.ui.file_editor.questions import QuestionBar
from richinput.ui.file_editor.saving import Saver
from richinput.ui.file_editor.search import Replacing, Search
from richinput.ui.host.lazy_document import LazyDocument
from richinput.ui.keys.bindings import STOCK_ACCEPT_KEYS
from richinput.ui.keys.unbound import guard_stock_inputs
from richinput.ui.keys.vi import mode_name, use_vi_mode
from richinput.ui.paint.hints import columns, wrapped
from richinput.ui.toolkit.buffer_documents import replace_documents
from richinput.ui.toolkit.key_processor import watch_keys
from richinput.ui.tty.link import TerminalLink

INTERRUPTED = 130
_SCROLL_MARGIN = 4
# These have no action of their own.
_OTHER_KEYS = [
    ("Shift+arrows", "Select"),
    ("Enter", "In code: keep indent"),
    ("Tab", "In code: indent"),
    ("Shift+Tab", "In code: unindent"),
]


def _is_same(path: Path, other: Path) -> bool:
    return os.path.realpath(path) == os.path.realpath(other)


@contextmanager
def short_collections() -> Iterator[None]:
    """Keeps what outlives a full garbage collection out of the later ones.

    Each would otherwise walk every parsed block, and hold up a key by 0.1 s in a long file.
    """

    def set_aside(phase: str, details: dict[str, int]) -> None:
        if phase == "stop" and details["generation"] == 2:
            gc.freeze()

    gc.freeze()
    gc.callbacks.append(set_aside)
    try:
        yield
    finally:
        gc.callbacks.remove(set_aside)
        gc.unfreeze()


class FileKind(NamedTuple):
    """How a file is treated. `comment` starts a comment line, and `scissors` is git's last line."""

    is_markdown: bool = True
    comment: str = ""
    scissors: str = ""
    offers_recovery: bool = True


_MARKDOWN = FileKind()


class FileEditor:
    """With `pages` it starts as a pager, to which quitting an edit goes back."""

    def __init__(
        self,
        file: TextFile,
        config: Config,
        *,
        line: int = 1,
        kind: FileKind = _MARKDOWN,
        pages: bool = False,
    ) -> None:
        self._notice, self._pages = "", pages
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
        replace_documents(area.buffer, lambda stock: LazyDocument(stock, copy(field.sync().lines)))
        area.buffer.on_text_changed += lambda _: self._search.unmark()
        self.saver = Saver(file, area.buffer, self._questions, self._notify, self._start_over)
        self._navigator = Navigator(field, self.saver, self._open, self._notify)
        self._outline = Outline(self._navigator.go_to)
        self._pager = Pager(field, self._search, self._navigator)
        self._help_key = spoken([*config.keys_for("help"), "c-g"][0])
        # A block cursor would undo the highlight on the first letter of a match to be replaced.
        area.window.always_hide_cursor = self._pager.is_on | (
            self._questions.is_open & has_selection
        )
        self._search.highlight_in(area.control)
        self._hear_of_clicks(area.control)
        self.app: Application[int] = Application(
            Layout(self._screen(), area),
            key_bindings=self._keys(config),
            style=DynamicStyle(lambda: bar_style(link.capabilities.theme(config))),
            full_screen=True,
            mouse_support=~self._questions.is_open,
        )
        guard_stock_inputs(self.app.layout)
        self.app.ttimeoutlen = 0.05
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

    def run(self) -> int:
        """Runs the editor and returns the exit code, which is 0 only if the user quit."""
        try:
            with short_collections():
                return self.app.run()
        except KeyboardInterrupt:
            return INTERRUPTED

    @property
    def _history(self) -> EditHistory:
        return self._field.editor.history

    def _load(self, file: TextFile, line: int = 1) -> None:
        field, kind = self._field, _MARKDOWN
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
        field.editor.shows_source = not kind.is_markdown or field.config.input == "source"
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

    def _screen(self) -> HSplit:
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
        return HSplit(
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
            place = (
                f"{draft.lines.number_at(caret) + 1}:{caret - line_start(draft.text, caret) + 1}"
            )
            details = [f"{file.encoding.name} {file.line_ends.name}", "^S save  ^Q quit"]
            details += [f"{mode_name()}  {place}".lstrip(), f"{self._help_key} help"]
        if (read_to := self._navigator.read_to) is not None:
            details[-1] = f"reading… {100 * read_to // len(draft.text)}%"
        elif draft.awaited is not None and draft.awaited >= draft.index.frontier:
            details[-1] = "reading…"
        mark = "●" if self.saver.modified else "" if file.exists else "(new)"
        return status_row(file.path.name, mark, details)

    def _keys(self, config: Config) -> KeyBindingsBase:
        keys = KeyBindings()
        in_text = has_focus(self._area.buffer) & ~self._questions.is_open
        self._pager.add_keys(keys, in_text & self._pager.is_on)
        bind(keys, self._commands(in_text), config)
        keys.add("<sigint>")(lambda _: self._abort())
        for part in (self._search, self._input, self._outline, self._help, self._questions):
            part.add_keys(keys)
        return merge_key_bindings([keys, self._questions.choosing_keys(in_text)])

    def _commands(self, in_text: Filter) -> list[Command]:
        reading, editing = in_text & self._pager.is_on, in_text & ~self._pager.is_on
        in_row = is_searching | self._input.is_open | self._outline.is_open
        typing = (in_text | in_row) & ~self._pager.is_on
        selecting = editing & has_selection
        # Outside vi's insert mode, these keys have meanings of their own.
        inserting = editing & (~vi_mode | vi_insert_mode)
        commanding = editing & vi_navigation_mode
        editor, search, navigator = self._field.editor, self._search, self._navigator
        is_plain = Condition(lambda: editor.shows_source and not editor.is_markdown)
        clipboard = Clipboard(self._area.buffer, self._notify)

        def closing_rows(action: Callable[[], object]) -> Callable[[], None]:
            def close_rows_and_act() -> None:
                search.accept()
                self._input.close()
                self._outline.bar.close()
                action()

            return close_rows_and_act

        def ask_line() -> None:
            self._input.ask(f"Line (1–{self._field.sync().lines.count})", navigator.go_to_line)

        def hint() -> None:
            self._notify(f"Ctrl+S saves; {self._help_key} lists the keys")

        def insert(text: str) -> None:
            self._area.buffer.cut_selection()
            self._area.buffer.insert_text(text)

        def show_outline() -> None:
            navigator.show_outline(self._outline)

        return [
            Command("key enter", lambda: insert("\n"), inserting & is_plain),
            Command("key tab", lambda: insert("\t"), inserting & is_plain),
            # These would accept and clear the text. The area guards them only while it previews.
            *(Command(f"key {keys}", hint, ~vi_mode & ~reading) for keys in STOCK_ACCEPT_KEYS),
            Command("save", closing_rows(self.saver.save), typing),
            Command("quit", closing_rows(self._quit), typing),
            Command("abort", self._abort),
            Command("suspend", lambda: self.app.suspend_to_background()),
            Command("copy", clipboard.copy, in_text & has_selection),
            Command("key escape w", clipboard.copy, selecting & ~vi_mode),
            Command("cut", clipboard.cut, selecting),
            Command("paste", clipboard.paste, typing & ~commanding),
            Command("find", search.start, inserting),
            Command("find-backward", lambda: search.start(backward=True), inserting),
            Command("find-again", search.repeat, in_text),
            Command("replace", self._ask_what_to_replace, editing | (typing & is_searching)),
            Command("go-to-line", ask_line, in_text),
            Command("outline", show_outline, in_text),
            Command("follow-link", navigator.follow_link, in_text),
            Command("go-back", navigator.go_back, in_text),
            Command("help", self._show_help, in_text),
            Command("key c-g", self._show_help, in_text),
            Command("key :", lambda: self._input.ask("Command", self._run_vi_command), commanding),
            Command("key /", search.start, commanding),
            Command("key ?", lambda: search.start(backward=True), commanding),
            Command("key n", search.repeat, commanding),
            Command("key N", lambda: search.repeat(reverse=True), commanding),
            Command("key Z Z", lambda: self._run_vi_command("x"), commanding),
            *(Command(name, run, reading) for name, run in self._pager.actions().items()),
            Command("headings", show_outline, reading),
            Command("edit", self._begin_editing, reading),
            Command("pager-help", self._show_help, reading),
            Command("close", lambda: self._exit(0), reading),
        ]

    def _show_help(self) -> None:
        config = self._field.config
        if self._pager.is_on():
            self._help.open(key_list(config, self._field.offers, "pager"))
        else:
            own = key_list(config, self._field.offers, "file")
            shared = key_list(config, lambda name: name in ("viewer", "allow-images"))
            self._help.open([*own, *_OTHER_KEYS[: None if config.assist else 1], *shared])

    def _run_vi_command(self, typed: str) -> None:
        match typed.strip():
            case "w":
                self.saver.save()
            case "q":
                self._quit()
            case "x" if not self.saver.modified:
                self._quit()
            case "wq" | "x":
                self.saver.save(self._end_editing)
            case "q!":
                self.saver.discard()
                self._end_editing()
            case line if line.isdecimal():
                self._navigator.go_to_line(line)
            case unknown if unknown:
                self._notify(f"Not a command: {unknown}. Use w, q, wq, x, q! or a line number.")

    def _quit(self) -> None:
        self.saver.leave(self._end_editing, "quitting")

    def _end_editing(self) -> None:
        if self._pages:
            self._questions.withdraw()
            self._pager.start()
        else:
            self._exit(0)

    def _abort(self) -> None:
        self._exit(0 if self._pager.is_on() else INTERRUPTED)

    def _exit(self, code: int) -> None:
        if not self.app.is_done:
            self.app.exit(result=code)

    def _ask_what_to_replace(self) -> None:
        """An open search has already said what."""
        search, was_searching = self._search, is_searching()
        search.accept()
        search.unmark()
        self._area.buffer.exit_selection()
        if was_searching and search.last:
            self._ask_for_replacement(search.last)
        else:
            label = f"Replace [{search.last[:12]}{'…' * (len(search.last) > 12)}]"
            self._input.ask(label if search.last else "Replace", self._ask_for_replacement)

    def _ask_for_replacement(self, typed: str) -> None:
        self._search.last = wanted = typed or self._search.last

        def start(replacement: str) -> None:
            parts = self._area.buffer, self._history, self._questions, self._notify
            Replacing(*parts, wanted, replacement).start()

        if wanted:
            self._input.ask("Replace with", start)
