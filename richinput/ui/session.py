"""Our own prompt."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar, cast

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, create_app_session, get_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.filters import Condition, to_filter
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Container,
    FloatContainer,
    Window,
)
from prompt_toolkit.output import create_output
from prompt_toolkit.output.plain_text import PlainTextOutput

from richinput.config.options import Config
from richinput.terminal.device import terminal_fd
from richinput.ui.attach import Attachment
from richinput.ui.drafts import Drafts
from richinput.ui.field.outside_editor import use_outside_editor
from richinput.ui.field.state import HostKind
from richinput.ui.keys.unbound import guard_stock_inputs
from richinput.ui.keys.vi import ViPrompt, use_vi_mode
from richinput.ui.toolkit.application import existing_input, existing_output
from richinput.ui.toolkit.stack import Stack
from richinput.ui.tty.input import is_readable
from richinput.ui.tty.keyboard_mode import modes_off_if_killed
from richinput.ui.tty.link import TerminalLink
from richinput.ui.tty.plain_input import is_piped

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from richinput.ui.keywords import PromptAsyncKeywords, PromptKeywords, SessionKeywords

_F = TypeVar("_F")
_CALL_KEYWORDS = (
    "default", "accept_default", "pre_run", "set_exception_handler", "handle_sigint",
    "in_thread", "inputhook",
)  # fmt: skip


def _typed_as(model: _F) -> Callable[[Callable[..., Any]], _F]:
    """Has type checkers check the calls of a function as they would those of `model`."""
    return lambda function: cast(_F, function)


class _OneOfTwo(ConditionalContainer):
    """Lists only the content that shows, since a layout is walked five times for each key."""

    def get_children(self) -> list[Container]:
        return [super().get_children()[0 if self.filter() else 1]]


class MarkdownSession(PromptSession[str]):
    """A PromptSession with the preview attached. Enter submits, and Shift+Enter is a newline.

    If stdin is not a terminal, each prompt reads one line from it and prints nothing.
    `draft_file` keeps the unsent draft, and the next prompt starts with it. With
    `ctrl_c_clears`, the prompt after a Ctrl+C starts empty even so, and Up brings the draft back.
    """

    def __init__(
        self,
        message: AnyFormattedText = "",
        *,
        config: Config | None = None,
        draft_file: str | os.PathLike[str] | None = None,
        ctrl_c_clears: bool = False,
        **keywords: Unpack[SessionKeywords],
    ) -> None:
        keywords.setdefault("prompt_continuation", lambda width, *_: " " * width)
        keywords.setdefault("tempfile_suffix", ".md")
        self._is_piped = False
        has_own_mode = "vi_mode" in keywords or "editing_mode" in keywords
        terminal: AbstractContextManager[object] = nullcontext()
        if keywords.get("input") is None:
            # The public `input` would make one, with a warning if stdin is a pipe.
            source = existing_input(get_app_session())
            self._is_piped = is_piped(source)
            if self._is_piped:
                keywords["input"] = DummyInput()
                terminal = _output_without_console()
            elif source is None or terminal_fd(source) is not None:
                keywords.setdefault("enable_suspend", True)
                keywords.setdefault("enable_open_in_editor", True)
                terminal = _terminal_past_stdout()
        elif keywords.get("output") is None:
            # With no output of its own, a PromptSession goes by TERM.
            keywords["output"] = get_app_session().output
        with terminal:
            super().__init__(message, **keywords)
        self._adapt_layout()
        self._attachment = Attachment(self, HostKind.OWN_PROMPT, config, True)
        self._skip_needless_tasks()
        if self._attachment._mount:
            use_outside_editor(self.default_buffer)
            guard_stock_inputs(self.layout)
        if config and config.editing_mode == "vi" and not has_own_mode:
            use_vi_mode(self.app)
            self._attachment._field.addons.append(ViPrompt())
        elif self._attachment._mount and self.editing_mode == EditingMode.VI:
            use_vi_mode(self.app)
        self.app.on_reset += self._note_lines_typed_ahead
        self._drafts = Drafts(self._attachment._field, self.app, self._is_private)
        self._drafts.ctrl_c_clears = ctrl_c_clears
        if draft_file is not None:
            from richinput.files.drafts import DraftFile  # Most prompts do without it.

            self._drafts.use_file(DraftFile(draft_file))

    @property
    def loaded_images(self) -> tuple[str, ...]:
        """The real paths of the draft's images that have been read and are shown."""
        return self._attachment.loaded_images

    @property
    def submitted_images(self) -> tuple[str, ...]:
        """The real paths of the images in the text that was last submitted, in order."""
        return self._attachment.submitted_images

    def allow_image(self, path: str | os.PathLike[str]) -> None:
        """Give consent to read this exact file, such as a clipboard image that the host wrote."""
        self._attachment.allow_image(path)

    def suspended(self) -> AbstractContextManager[None]:
        """Turn the preview and assistance off in a `with` block, as for a yes/no question."""
        return self._attachment.suspended()

    @_typed_as(PromptSession[str].prompt)
    def prompt(self, message: AnyFormattedText = None, **keywords: Any) -> str:
        if self._is_piped:
            return self._submit_line(keywords)
        # A prompt in a thread of its own cannot watch for signals, so this thread does.
        watching = modes_off_if_killed() if keywords.get("in_thread") else nullcontext()
        with watching, self._keeping_draft(keywords) as submitted:
            return submitted(super().prompt(message, **keywords))

    @_typed_as(PromptSession[str].prompt_async)
    async def prompt_async(self, message: AnyFormattedText = None, **keywords: Any) -> str:
        if self._is_piped:
            return await asyncio.to_thread(self._submit_line, keywords)
        if hasattr(self, "show_frame"):  # The stock method would otherwise turn the frame off.
            keywords.setdefault("show_frame", self.show_frame)
        with self._keeping_draft(keywords) as submitted:
            return submitted(await super().prompt_async(message, **keywords))

    def _adapt_layout(self) -> None:
        main, *toolbars = self.layout.container.get_children()
        if isinstance(main, ConditionalContainer) and len(both := main.get_children()) == 2:
            main = _OneOfTwo(both[0], main.filter, both[1])  # With the frame, and without.
        self.layout.container = Stack([main, *toolbars])
        # A window takes all the rows that are left, and a frame would show them.
        has_frame = Condition(lambda: to_filter(getattr(self, "show_frame", False))())
        for container in [*self.layout.walk()]:
            if isinstance(container, Window) and isinstance(container.content, BufferControl):
                # `a | b` is cached in `a`, and a stock `a` would keep this session alive.
                container.dont_extend_height = has_frame | container.dont_extend_height
            elif isinstance(container, FloatContainer):
                container.content = Stack(container.content.get_children())

    def _skip_needless_tasks(self) -> None:
        """A stock prompt starts two tasks at each key, even with no completer or validator."""
        buffer = self.default_buffer
        stock_validator = buffer.validator
        buffer.complete_while_typing &= Condition(self._attachment._field.completes)
        buffer.validate_while_typing &= Condition(
            lambda: self.validator is not None or buffer.validator is not stock_validator
        )

    def _keeping_draft(
        self, keywords: dict[str, Any]
    ) -> AbstractContextManager[Callable[[str], str]]:
        if keywords.get("is_password") is not None:  # PromptSession sets it too late for us.
            self.is_password = keywords["is_password"]
        return self._drafts.prompting(keywords)

    def _is_private(self) -> bool:
        return to_filter(self.is_password)() or self._attachment._suspensions > 0

    def _note_lines_typed_ahead(self, app: Application[str]) -> None:
        """A line typed and entered before the prompt came up is submitted, as in a shell."""
        if sys.platform == "win32":  # A console leaves Enter as it is until a line is read.
            return
        field = self._attachment._field
        if existing_input(self) is None and is_readable(app.input) and field.enabled():
            TerminalLink.of(app).input.has_cooked_lines = True

    def _submit_line(self, keywords: dict[str, Any]) -> str:
        line = self._read_line(keywords)
        self._attachment._submission.note(line)
        return line

    def _read_line(self, keywords: dict[str, Any]) -> str:
        default = keywords.get("default", "")
        if keywords.get("accept_default"):
            return default.text if isinstance(default, Document) else str(default)
        line: str = sys.stdin.readline() if sys.stdin and not sys.stdin.closed else ""
        if not line:
            raise getattr(self, "eof_exception", EOFError)
        return line.removesuffix("\n").removesuffix("\r")


def prompt(message: AnyFormattedText = "", **keywords: Unpack[PromptKeywords]) -> str:
    """Read Markdown with a live preview, and return its source.

    The keywords are `config`, `draft_file` and those of a PromptSession and its `prompt`.
    """
    session, call = _split_keywords(keywords)
    return MarkdownSession(message, **session).prompt(**call)


async def prompt_async(
    message: AnyFormattedText = "", **keywords: Unpack[PromptAsyncKeywords]
) -> str:
    """Does what `prompt` does, inside a running event loop."""
    session, call = _split_keywords(keywords)
    return await MarkdownSession(message, **session).prompt_async(**call)


def _output_without_console() -> AbstractContextManager[object]:
    """On Windows, prompt_toolkit raises for a stdout that is a pipe. Elsewhere it writes text."""
    is_piped_out = sys.stdout is not None and not sys.stdout.isatty()
    if sys.platform == "win32" and is_piped_out and not existing_output(get_app_session()):
        return create_app_session(DummyInput(), PlainTextOutput(sys.stdout))
    return nullcontext()


def _terminal_past_stdout() -> AbstractContextManager[object]:
    """In `text=$(python ask.py)`, stdout is for the result and the prompt is drawn on stderr."""
    session = get_app_session()
    if existing_output(session) or (sys.stdout and sys.stdout.isatty()):
        return nullcontext()
    return create_app_session(session.input, create_output(always_prefer_tty=True))


def _split_keywords(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns the keywords for the session, and those for its `prompt`."""
    rest = dict(keywords)
    return rest, {name: rest.pop(name) for name in _CALL_KEYWORDS if name in rest}
