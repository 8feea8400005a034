"""The editor's screen and keys."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from prompt_toolkit.application import Application
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus, is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window

from richinput.config import Config
from richinput.files.text_file import TextFile
from richinput.ui.area import MarkdownArea
from richinput.ui.file_editor.help import HelpPanel, rebound_keys
from richinput.ui.file_editor.questions import QuestionBar
from richinput.ui.file_editor.saving import Saver
from richinput.ui.file_editor.search import Search
from richinput.ui.file_editor.status import status_row
from richinput.ui.keys.editing import STOCK_ACCEPT_KEYS
from richinput.ui.paint.hints import BAR_STYLE, wrapped
from richinput.ui.tty.link import TerminalLink

INTERRUPTED = 130
HUNG_UP = 129


class FileEditor:
    """Edits one file. Lines that start with `comment` are comments, as in git's messages."""

    def __init__(self, file: TextFile, config: Config, *, line: int = 1, comment: str = "") -> None:
        self._notice = file.encoding.warning(file.text) or ""
        self._questions = QuestionBar()
        self._search = Search(self._notify)
        self._area = area = MarkdownArea(
            config=replace(config, max_height=None),
            search_field=self._search.toolbar,
            read_only=self._questions.is_open,
        )
        start = Document(file.text).translate_row_col_to_index(max(0, line - 1), 0)
        area.buffer.reset(Document(file.text, start))
        area._field.comment = comment
        area._field.directory = str(file.path.absolute().parent)
        self._help = HelpPanel(config)
        self.saver = Saver(file, area.buffer, self._questions, self._notify)
        self.app: Application[int] = Application(
            Layout(self._screen(), area),
            key_bindings=self._keys(config),
            style=BAR_STYLE,
            full_screen=True,
            mouse_support=~self._questions.is_open,
        )
        self.app.ttimeoutlen = 0.05
        self.app.key_processor.before_key_press += lambda _: self._notify("")
        self.saver.offer_recovery()
        link = TerminalLink.of(self.app)
        link.kitty_keyboard = config.kitty_keyboard is not False
        link.input.bursts = "paste"

    def run(self) -> int:
        """Runs the editor and returns the exit code, which is 0 only if the user quit."""
        try:
            return self.app.run()
        except KeyboardInterrupt:
            return INTERRUPTED
        except (EOFError, OSError):  # The terminal has gone.
            return HUNG_UP

    def _exit(self, code: int) -> None:
        self.app.exit(result=code)

    def _notify(self, notice: str) -> None:
        self._notice = notice

    def _screen(self) -> HSplit:
        notice = Window(
            FormattedTextControl(lambda: wrapped(self._notice, "bold")),
            style="class:richinput.bar",
            dont_extend_height=True,
        )
        status = Window(FormattedTextControl(self._status), style="class:richinput.bar", height=1)
        is_free = ~self._questions.is_open & ~is_searching
        has_notice = Condition(lambda: bool(self._notice))
        return HSplit(
            [
                ConditionalContainer(self._area, ~self._help.is_open),
                self._help.container,
                self._search.toolbar,
                self._questions.container,
                ConditionalContainer(notice, is_free & has_notice),
                ConditionalContainer(status, is_free & ~has_notice),
            ]
        )

    def _status(self) -> StyleAndTextTuples:
        lines, caret = self._area._field.sync().lines, self._area.buffer.cursor_position
        column = caret - self._area.text.rfind("\n", 0, caret)
        return status_row(self.saver.file, self.saver.modified, lines.number_at(caret) + 1, column)

    def _keys(self, config: Config) -> KeyBindings:
        keys = KeyBindings()
        editing = has_focus(self._area.buffer) & ~self._questions.is_open

        def leave_search_and(action: Callable[[], None]) -> Callable[[object], None]:
            def handler(_: object) -> None:
                self._search.accept()
                action()

            return handler

        for key, action in (
            ("c-s", self.saver.save),
            ("c-q", lambda: self.saver.quit(lambda: self._exit(0))),
        ):
            keys.add(key, filter=editing | is_searching, eager=True)(leave_search_and(action))
        for key in ("c-c", "<sigint>"):
            keys.add(key, eager=True)(lambda _: self._exit(INTERRUPTED))
        keys.add("c-z")(lambda _: self.app.suspend_to_background())
        for key in ("f1", "c-g"):
            keys.add(key, filter=editing)(lambda _: self._help.open())
        for name in STOCK_ACCEPT_KEYS:  # The area guards them only while its preview is on.
            keys.add(*name.split())(lambda _: self._notify("Ctrl+S saves; F1 lists the keys"))
        self._search.add_keys(keys, editing)
        taken = rebound_keys(config)
        keys.bindings[:] = [binding for binding in keys.bindings if binding.keys[0] not in taken]
        self._help.add_keys(keys)
        self._questions.add_keys(keys)
        return keys
