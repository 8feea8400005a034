"""Runs an application on the emulator, one step at a time."""

from __future__ import annotations

import asyncio
import contextvars
import inspect
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.document import Document

from richinput.testing.emulator import Emulator
from richinput.testing.loop import SteppedLoop
from richinput.testing.steps import Click, Key, Paste, Raw, Resize, Step, Wait, key_bytes
from richinput.testing.wires import ScriptedInput, emulated_output
from richinput.ui.session import MarkdownSession
from richinput.ui.toolkit.input import report_resize

T = TypeVar("T")


@dataclass(frozen=True)
class Screen:
    """The state after a script. `rows` has no trailing blanks, and `cursor` is (column, row).

    `submitted` is the host's result, or None while it runs. `raised` is the KeyboardInterrupt or
    EOFError that ended it, if one did.
    """

    source: str
    caret: int
    rows: list[str]
    cursor: tuple[int, int]
    scrollback: list[str]
    submitted: Any
    raised: BaseException | None
    _emulator: Emulator = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    def style(self, column: int, row: int) -> dict[str, Any]:
        """A cell's bold, italic, underline, strikethrough, inverse, fg and bg, as they are now."""
        return self._emulator.style(column, row)


class Driver:
    """A running host, for use in a `with` statement. It is idle whenever a method returns.

    `host(input=, output=, **keywords)` returns a PromptSession, an Application or a coroutine.
    `default` and `caret` start a PromptSession's draft. `terminal` holds the emulator's options.
    An exception in the host is raised by the step that caused it.
    """

    def __init__(
        self,
        *,
        columns: int = 80,
        rows: int = 24,
        host: Callable[..., Any] | None = None,
        default: str = "",
        caret: int | None = None,
        terminal: dict[str, Any] | None = None,
        **keywords: Any,
    ) -> None:
        self._loop = SteppedLoop()
        self._errors: list[BaseException] = []
        self._loop.set_exception_handler(self._note_error)
        self._input = ScriptedInput(self._loop)
        self._emulator = Emulator(columns, rows, self._input.send, **(terminal or {}))
        output = emulated_output(self._emulator)
        self._context = contextvars.copy_context()
        self._stack = ExitStack()
        self._app_session = self._context.run(
            self._stack.enter_context, create_app_session(self._input, output)
        )
        self._app: Application[Any] | None = None
        self._result: Any = None
        self._raised: BaseException | None = None
        try:
            host = host or MarkdownSession
            self.host = self.call(host, input=self._input, output=output, **keywords)
            self.start(default, caret)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Driver:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def app(self) -> Application[Any]:
        """The application that is running, or that ran last."""
        host: Any = self.host
        app = self._app or (host.app if isinstance(host, PromptSession) else host)
        return cast("Application[Any]", app)

    def start(self, default: str = "", caret: int | None = None, **keywords: Any) -> None:
        """Run the host again once it has finished. `keywords` go to `prompt_async`."""
        running = self.host
        if isinstance(self.host, PromptSession):
            draft = Document(default, caret)
            running = self.host.prompt_async(default=draft, set_exception_handler=False, **keywords)
        elif isinstance(self.host, Application):
            running = self.host.run_async(set_exception_handler=False)
        self._result = self._raised = None
        self._context.run(self._loop.create_task, self._run(running))
        self._settle()

    def send(self, *steps: Step) -> Driver:
        """A str is typed key by key, as it is: "\\r" is Enter, "\\n" Ctrl+J and "\\t" Tab."""
        for step in steps:
            match step:
                case str():
                    for character in step:
                        self._press(character)
                case Key(name, times):
                    for part in name.split() * times:
                        self._press(key_bytes(part, self._emulator.kitty_keyboard))
                case Paste(text):
                    self._press(f"\x1b[200~{text}\x1b[201~")
                case Click(column, row):
                    for action in "Mm" if self._emulator.modes()["mouse"] else "":
                        self._press(f"\x1b[<0;{column + 1};{row + 1}{action}")
                case Resize(columns, rows):
                    self._emulator.core.resize(columns, rows)
                    if self.app.is_running:
                        self.call(report_resize, self.app)
                case Raw(data):
                    self._input.send(data)
                    self._settle()
                case Wait(seconds):
                    self._settle(seconds)
                case _:
                    raise TypeError(f"{step!r} is not a step")
        return self

    def call(self, function: Callable[..., T], /, *args: Any, **keywords: Any) -> T:
        """Call `function` on the event loop, as the host would."""
        results: list[T] = []
        self._loop.call_soon(
            lambda: results.append(function(*args, **keywords)), context=self._context
        )
        self._settle()
        return results[0]

    def wait_until(self, condition: Callable[[Screen], object], timeout: float = 20) -> Screen:
        """Wait in real time, for what another thread or process brings."""
        deadline = time.monotonic() + timeout
        while not condition(screen := self.screen()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting; the screen shows:\n{screen.text}")
            self._loop.wait_for_threads(0.05)
            self._raise_errors()
        return screen

    def screen(self) -> Screen:
        app = self.app
        buffer = app.current_buffer if isinstance(app, Application) else None
        if isinstance(self.host, PromptSession):
            buffer = self.host.default_buffer
        return Screen(
            source=buffer.text if buffer else "",
            caret=buffer.cursor_position if buffer else 0,
            rows=self._emulator.rows(),
            cursor=self._emulator.core.cursor,
            scrollback=self._emulator.scrollback(),
            submitted=self._result,
            raised=self._raised,
            _emulator=self._emulator,
        )

    def close(self) -> None:
        if self._loop.is_closed():
            return
        try:
            for task in asyncio.all_tasks(self._loop):
                task.cancel()
            self._settle(2)
        finally:
            self._context.run(self._stack.close)
            self._loop.close()

    async def _run(self, running: Any) -> None:
        try:
            if not inspect.isawaitable(running):
                raise TypeError("host must return a PromptSession, an Application or a coroutine")
            self._result = await running
        except (KeyboardInterrupt, EOFError) as error:
            self._raised = error
        except Exception as error:
            self._errors.append(error)

    def _press(self, data: str) -> None:
        self._input.send(data)
        self._settle()
        if data == "\x1b":  # Only a pause tells Escape from the start of a sequence.
            self._settle(self.app.ttimeoutlen)

    def _settle(self, seconds: float = 0) -> None:
        self._loop.settle(seconds)
        self._app = self._app_session.app or self._app
        self._raise_errors()

    def _note_error(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        self._errors.append(context.get("exception") or RuntimeError(context["message"]))

    def _raise_errors(self) -> None:
        if self._errors:
            first = self._errors[0]
            self._errors.clear()
            raise first


def drive(script: Step | Iterable[Step], **options: Any) -> Screen:
    """Run `script` and return the screen as its last step left it. `options` are `Driver`'s."""
    steps = [script] if isinstance(script, Step) else script
    with Driver(**options) as driver:
        screen = driver.send(*steps).screen()
        # Closing ends the host, which repaints. The result keeps the cells as they were.
        driver._emulator.freeze()
        return screen
