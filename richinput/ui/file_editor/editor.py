"""What the keys of the editor and the pager do."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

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
from prompt_toolkit.key_binding import KeyBindings, KeyBindingsBase, merge_key_bindings

from richinput.config import Config
from richinput.config.actions import key_list
from richinput.files.text_file import TextFile
from richinput.ui.file_editor.bars import clipped
from richinput.ui.file_editor.commands import Clipboard, Command, bind
from richinput.ui.file_editor.screen import MARKDOWN, FileKind, FileScreen
from richinput.ui.file_editor.search import Replacing
from richinput.ui.keys.bindings import STOCK_ACCEPT_KEYS

INTERRUPTED = 130
# These have no action of their own.
_SELECTING = ("Shift+arrows", "Select")
_IN_CODE = [
    ("Enter", "In code: keep indent"),
    ("Tab", "In code: indent"),
    ("Shift+Tab", "In code: unindent"),
]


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


class FileEditor(FileScreen):
    """With `pages` it starts as a pager, to which quitting an edit goes back."""

    def __init__(
        self,
        file: TextFile,
        config: Config,
        *,
        line: int = 1,
        kind: FileKind = MARKDOWN,
        pages: bool = False,
    ) -> None:
        super().__init__(file, config, line, kind, pages)
        self._pages = pages
        self.app.key_bindings = self._keys(config)

    def run(self) -> int:
        """Runs the editor and returns the exit code, which is 0 only if the user quit."""
        try:
            with short_collections():
                return self.app.run()
        except KeyboardInterrupt:
            return INTERRUPTED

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
            Command("key Z Z", lambda: self._exit(0), reading),
        ]

    def _show_help(self) -> None:
        config = self._field.config
        if self._pager.is_on():
            self._help.open(key_list(config, self._field.offers, "pager"))
        else:
            own = key_list(config, self._field.offers, "file")
            shared = key_list(config, lambda name: name in ("viewer", "allow-images"))
            self._help.open([*own, _SELECTING, *(_IN_CODE if config.assist else ()), *shared])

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
            label = f"Replace [{clipped(search.last, 13)}]" if search.last else "Replace"
            self._input.ask(label, self._ask_for_replacement)

    def _ask_for_replacement(self, typed: str) -> None:
        self._search.last = wanted = typed or self._search.last

        def start(replacement: str) -> None:
            Replacing(
                self._area.buffer, self._history, self._questions, self._notify, wanted, replacement
            ).start()

        if wanted:
            self._input.ask("Replace with", start)
