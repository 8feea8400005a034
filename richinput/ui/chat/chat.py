"""`Chat`: a `Transcript` that owns its input, and gives the host one message after another."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar, cast
from weakref import ref

from prompt_toolkit.history import FileHistory, History
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.plain_text import PlainTextOutput
from prompt_toolkit.utils import is_dumb_terminal

from richinput.config.options import Config
from richinput.threads import on_a_thread
from richinput.ui.chat.composer import Composer
from richinput.ui.chat.mentions import Folder
from richinput.ui.chat.messages import Message, UnknownCommand
from richinput.ui.chat.stray_output import StrayOutput
from richinput.ui.session import MarkdownSession
from richinput.ui.transcript.transcript import Transcript
from richinput.ui.tty.keyboard_mode import modes_off_if_killed

if TYPE_CHECKING:
    from richinput.transcript.activities import Reply, ToolCall
    from richinput.ui.transcript.display import Pause

_Work = TypeVar("_Work", bound="Reply | ToolCall")
_STATUS_SECONDS = 1.0
_SIZE_POLL_SECONDS = 0.1


class Chat(Transcript):
    """A whole chat's input and output. Enter it, and loop over it for the user's messages.

    Use `async with` and `async for`, or `with` and `for`. The input stays live in both.
    `commands` maps each name to its description, and `mentions` is the folder in which `@` finds
    files. `history` is a file's path or a prompt_toolkit `History`. `status`, which can be set at
    any time, is the text under the input or a function that gives it.
    """

    def __init__(
        self,
        *,
        commands: Mapping[str, str] | None = None,
        mentions: str | os.PathLike[str] | None = None,
        history: str | os.PathLike[str] | History | None = None,
        draft_file: str | os.PathLike[str] | None = None,
        status: str | Callable[[], str] | None = None,
        config: Config | None = None,
    ) -> None:
        names = _checked_commands(commands or {})
        folder = None if mentions is None else Folder(mentions)
        past = _history_from(history)
        session = MarkdownSession(
            "> ", config=config, history=past, draft_file=draft_file, ctrl_c_clears=True
        )
        super().__init__(session, config=config, interrupt="escape", stops_blocking_code=True)
        self._own_session, self._app = session, session.app
        self._is_piped = type(self._app.input) is DummyInput
        is_plain = isinstance(self._app.output, PlainTextOutput) or is_dumb_terminal()
        self._is_live = not (self._is_piped or is_plain)
        self._composer = Composer(
            session, config or Config(), names, folder, self._status_text, self._cancel_work
        )
        self._inbox = self._composer.inbox
        self._work: list[ref[Reply | ToolCall]] = []
        self._stray: StrayOutput | None = None
        self._exits: ExitStack | AsyncExitStack | None = None
        self.status = status

    @property
    def status(self) -> str | Callable[[], str] | None:
        """The text under the input. A function is called for each frame, and once a second."""
        return self._status

    @status.setter
    def status(self, status: str | Callable[[], str] | None) -> None:
        self._status = status
        self._own_session.refresh_interval = _STATUS_SECONDS if callable(status) else 0
        self._app.invalidate()

    def reply(
        self, *, api: str = "", provider: str = "", model: str = "", level: str = ""
    ) -> Reply:
        return self._noted(super().reply(api=api, provider=provider, model=model, level=level))

    def tool_call(
        self, name: str, detail: str = "", max_lines: int = 10, language: str | None = None
    ) -> ToolCall:
        return self._noted(super().tool_call(name, detail, max_lines, language))

    def ask(self, question: str, choices: Mapping[str, str], body: object = None) -> str | None:
        with self._composer.beside_question():
            return super().ask(question, choices, body)

    async def ask_async(
        self, question: str, choices: Mapping[str, str], body: object = None
    ) -> str | None:
        with self._composer.beside_question():
            return await super().ask_async(question, choices, body)

    def ask_text(self, question: str, secret: bool = False) -> str | None:
        with self._composer.beside_question():
            return super().ask_text(question, secret)

    async def ask_text_async(self, question: str, secret: bool = False) -> str | None:
        with self._composer.beside_question():
            return await super().ask_text_async(question, secret)

    def paused(self) -> Pause:
        pause = super().paused()
        return cast("Pause", self._stray.released_during(pause)) if self._stray else pause

    def __enter__(self) -> Chat:
        with ExitStack() as exits:
            super().__enter__()
            exits.callback(super().__exit__)
            if self._is_live:
                exits.enter_context(self._around_prompts())
                exits.enter_context(modes_off_if_killed())
                exits.enter_context(self._prompting_on_a_thread())
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        exits, self._exits = self._exits, None
        cast(ExitStack, exits).close()

    async def __aenter__(self) -> Chat:
        async with AsyncExitStack() as exits:
            await super().__aenter__()
            exits.push_async_callback(super().__aexit__)
            if self._is_live:
                exits.enter_context(self._around_prompts())
                is_up = asyncio.Event()
                prompting = asyncio.create_task(self._composer.run(is_up.set))
                exits.push_async_callback(asyncio.wait, [prompting])
                exits.callback(prompting.cancel)
                await is_up.wait()
            self._exits = exits.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        exits, self._exits = self._exits, None
        await cast(AsyncExitStack, exits).aclose()

    def __iter__(self) -> Chat:
        if isinstance(self._exits, AsyncExitStack):
            raise RuntimeError("a plain `for` would block the input: use `async for`")
        return self

    def __next__(self) -> Message:
        message = None
        while not (message or self._is_over()):
            if self._is_live:
                self._wait_for_message().result()
            else:
                self._read_line()
            message = self._take()
        if message is None:
            raise StopIteration
        return message

    def __aiter__(self) -> Chat:
        return self

    async def __anext__(self) -> Message:
        message = None
        while not (message or self._is_over()):
            if self._is_live:
                await asyncio.wrap_future(self._wait_for_message())
            else:
                await asyncio.wrap_future(on_a_thread(self._read_line, "richinput-chat"))
            message = self._take()
        if message is None:
            raise StopAsyncIteration
        return message

    def _is_over(self) -> bool:
        if self._exits is None:
            raise RuntimeError("use the Chat inside `with` or `async with`")
        if self._inbox.failure:
            raise self._inbox.failure
        return self._inbox.is_ending and not self._inbox.queued

    def _wait_for_message(self) -> Future[None]:
        arrival = self._inbox.arrival()
        self._app.invalidate()
        return arrival

    def _take(self) -> Message | None:
        message = self._inbox.take()
        if message and self._is_live:
            self.user(message.text)
        return message

    def _read_line(self) -> None:
        """With no terminal to draw on, each line of standard input is a message."""
        try:
            text = self._own_session.prompt() if self._is_piped else input("> ")
            if text.strip():
                self._inbox.put(self._composer.message(text.removeprefix("\ufeff")))
        except EOFError:
            self._inbox.end()
        except UnknownCommand as error:
            print(error, file=sys.stderr)

    def _status_text(self) -> str:
        try:
            return str((self._status() if callable(self._status) else self._status) or "")
        except Exception as error:  # Raising it would fail every frame, and so the whole input.
            return f"The status failed: {error!r}"

    def _noted(self, work: _Work) -> _Work:
        self._work = [*(each for each in self._work if each()), ref(work)]
        return work

    def _cancel_work(self) -> bool:
        """Says whether there was any. A reply ends the calls that it made."""
        had_work = False
        for reference in self._work:
            if (work := reference()) and not work.ended:
                work.cancel()
                had_work = True
        return had_work

    @contextmanager
    def _around_prompts(self) -> Iterator[None]:
        """Catches stray output. At the end it prints what was never taken, so that none is lost."""
        self._inbox.is_ending = False
        try:
            with closing(StrayOutput(self._app)) as self._stray:
                yield
        finally:
            self._inbox.end(at_once=True)
            while self._inbox.unsent:
                self.print(f"Not sent: {self._inbox.unsent.pop(0).text}")

    @contextmanager
    def _prompting_on_a_thread(self) -> Iterator[None]:
        started: Future[asyncio.Task[Any]] = Future()

        async def run() -> None:
            task = cast("asyncio.Task[None]", asyncio.current_task())
            with suppress(asyncio.CancelledError):
                await self._composer.run(lambda: started.set_result(task))

        # Only the main thread hears of a resize, so this one has to look.
        self._app.terminal_size_polling_interval = _SIZE_POLL_SECONDS
        ended = on_a_thread(lambda: asyncio.run(run()), "richinput-chat")
        task = started.result()
        try:
            yield
        finally:
            with suppress(RuntimeError):  # The terminal has closed, and the loop with it.
                task.get_loop().call_soon_threadsafe(task.cancel)
            ended.result()


def _checked_commands(commands: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(commands, Mapping):
        raise TypeError('commands maps each name to its description, as {"quit": "leave"} does')
    names = {str(name).removeprefix("/"): str(does or "") for name, does in commands.items()}
    for name in names:
        if name.split() != [name] or "/" in name:
            raise ValueError(f"a command's name is one word, not {name!r}")
    return names


def _history_from(history: str | os.PathLike[str] | History | None) -> History | None:
    if history is None or isinstance(history, History):
        return history
    path = os.path.abspath(os.path.expanduser(history))
    os.makedirs(os.path.dirname(path), exist_ok=True)
    os.close(os.open(path, os.O_CREAT | os.O_APPEND | os.O_WRONLY, 0o600))
    return FileHistory(path)
