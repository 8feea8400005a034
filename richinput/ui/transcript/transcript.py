"""`Transcript`: a chat's entries, above an input that stays live."""

from __future__ import annotations

import asyncio
import io
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent import futures
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import split_lines, to_formatted_text
from prompt_toolkit.key_binding import merge_key_bindings
from prompt_toolkit.styles import Style

from richinput.config.actions import spoken
from richinput.config.options import Config
from richinput.lines.model import Line, Span
from richinput.lines.styles import HOST_STYLE
from richinput.rendered import Markdown, Rendered
from richinput.transcript.activities import LoopAlarm, Parts, Reply, ToolCall, is_on, wait_async
from richinput.transcript.conversation import FRAME_SECONDS, Conversation, Entry
from richinput.transcript.display import MakeAlarm, ThreadAlarm, wait
from richinput.transcript.entries import FinishedLines, UserMessage
from richinput.transcript.flow import DrawContext, Flow
from richinput.transcript.program_output import read_lines, without_other_controls
from richinput.transcript.questions import Question, checked_choices
from richinput.transcript.rules import Origin, ThinkingRule
from richinput.transcript.running import Running
from richinput.transcript.tools import ToolRun, finished_tool_lines, with_invisibles_named
from richinput.transcript.turn import Turn
from richinput.ui.attach import input_window
from richinput.ui.control.projected import ProjectedControl
from richinput.ui.toolkit.application import what_is_missing
from richinput.ui.toolkit.output import taking_proxied_text
from richinput.ui.transcript.display import Pause, PromptDisplay
from richinput.ui.transcript.listener import Listener, interrupt_sequence, transcript_bindings

_BODY_MARGIN = 4  # A question's bar, and the indent of its body.


class Transcript:
    """A context manager around a session's prompts, for `with` or `async with`.

    Inside it a submitted prompt is erased, since `user` shows the message in its right place.
    `config` defaults to the input's own. `rules` add to the table that tells traces from summaries.
    `interrupt` names a key that cancels the running reply. Any thread may call the methods.
    With `stops_blocking_code`, a cancelled block that awaits nothing ends when it next adds text.
    """

    def __init__(
        self,
        session: PromptSession[Any],
        *,
        config: Config | None = None,
        rules: Iterable[ThinkingRule] = (),
        interrupt: str | None = None,
        stops_blocking_code: bool = False,
    ) -> None:
        if not isinstance(session, PromptSession):
            raise TypeError(f"a Transcript needs a PromptSession, not {type(session).__name__}")
        window = input_window(session)
        if window is None:
            raise ValueError("this session's layout does not show its input")
        if missing := what_is_missing(session.app, session.default_buffer):
            raise RuntimeError(missing)
        self._window = window
        self._session, self._config, self._rules = session, config, tuple(rules)
        self._interrupt_keys = None if interrupt is None else interrupt_sequence(interrupt)
        self._interrupt_name = spoken(interrupt or "")
        self._stops_blocking_code = stops_blocking_code
        self._parts: Parts | None = None
        self._display: PromptDisplay
        self._listener: Listener
        self._undo = ExitStack()

    def user(self, text: str) -> None:
        """Show a user's message. It waits below whatever a reply is still writing."""
        conversation, _, display = self._opened()
        with conversation.lock:
            conversation.add(UserMessage(conversation.config, _checked(text, "a message")))
        display.step_aside()

    def reply(
        self, *, api: str = "", provider: str = "", model: str = "", level: str = ""
    ) -> Reply:
        """Make a reply to feed. The names are for the rules, and `level` for the header."""
        parts = self._entered()
        parts.conversation.config = self._current_config()
        origin = Origin(*(name or "" for name in (api, provider, model, level)))
        return Reply(Turn(parts.conversation, origin), parts)

    def answer(self, text: str | None, thinking: str | None = None) -> None:
        """Show a reply that is already finished, as when a conversation is resumed."""
        conversation, running, display = self._opened()
        text, thinking = _checked(text or "", "an answer"), _checked(thinking or "", "thinking")
        with conversation.lock:
            conversation.config = self._current_config()
            turn = Turn(conversation, Origin(), timed=False)
            running.cut()
            running.start(turn)
            turn.thinking(thinking)
            turn.text(text)
            turn.end()
        display.step_aside()

    def tool(self, name: str, output: object = "") -> None:
        """Show a finished tool's whole output. During a reply, the reply goes on below it."""
        conversation, running, display = self._opened()
        text = output.decode(errors="replace") if isinstance(output, bytes) else str(output)
        lines = finished_tool_lines(str(name), text)
        with conversation.lock:
            running.end_message()
            running.cut()
            conversation.add(FinishedLines(lines))
        display.step_aside()

    def tool_call(
        self, name: str, detail: str = "", max_lines: int = 10, language: str | None = None
    ) -> ToolCall:
        """Make a tool call to write to. It shows the last `max_lines`, coloured as `language`."""
        if not isinstance(max_lines, int):
            raise TypeError(f"max_lines must be an int, not {type(max_lines).__name__}")
        if max_lines < 0:
            raise ValueError(f"max_lines must be at least 0, not {max_lines}")
        parts = self._entered()
        language = _checked(language or "", "a language").lower()
        run = ToolRun(parts.conversation, str(name), str(detail or ""), max_lines, language)
        return ToolCall(run, parts)

    def print(self, thing: object = "") -> None:
        """Show plain text, formatted text, a `Rendered` or a Rich renderable, after all so far."""
        conversation, running, display = self._opened()
        columns = self._session.app.output.get_size().columns
        entry = entry_for(thing, conversation.config, columns)
        with conversation.lock:
            running.cut()
            conversation.add_printed(entry)
        display.changed()
        if not self._session.app.is_running:
            display.draw()

    def ask(self, question: str, choices: Mapping[str, str], body: object = None) -> str | None:
        """Wait for one of the keys in `choices` to be confirmed, and return it, or None if not.

        `body` is shown with the question, and is anything that `print` takes. Raises RuntimeError
        if there is no terminal to ask on.
        """
        return self._wait_for(Question(question, checked_choices(choices), self._lines_of(body)))

    async def ask_async(
        self, question: str, choices: Mapping[str, str], body: object = None
    ) -> str | None:
        """`ask`, for a coroutine."""
        return await self._await(Question(question, checked_choices(choices), self._lines_of(body)))

    def ask_text(self, question: str, secret: bool = False) -> str | None:
        """Wait for a line of text, and return it, or None. A `secret` one is never shown."""
        return self._wait_for(Question(question, None, is_secret=secret))

    async def ask_text_async(self, question: str, secret: bool = False) -> str | None:
        """`ask_text`, for a coroutine."""
        return await self._await(Question(question, None, is_secret=secret))

    def paused(self) -> Pause:
        """Lend the terminal to a `with` block, as for an editor or a program that reads keys."""
        conversation, _, display = self._opened()
        return Pause(conversation, display)

    def __enter__(self) -> Transcript:
        self._open(None)
        return self

    def __exit__(self, *error: object) -> None:
        display = self._end_all()
        prompt = display.prompt()
        with self._undo:
            if prompt and is_on(prompt.loop):  # It cannot draw while we wait, so it steps aside.
                with self.paused():
                    pass
            wait(display.drain())

    async def __aenter__(self) -> Transcript:
        self._open(asyncio.get_running_loop())
        return self

    async def __aexit__(self, *error: object) -> None:
        display = self._end_all()
        with self._undo:
            await wait_async(display.drain())

    def _open(self, loop: asyncio.AbstractEventLoop | None) -> None:
        if self._parts:
            raise RuntimeError("this Transcript is already open")
        app, config = self._session.app, self._current_config()
        with ExitStack() as undo:
            make_alarm: MakeAlarm = partial(LoopAlarm, loop) if loop else ThreadAlarm
            conversation = Conversation(config, loop.time if loop else time.monotonic, self._rules)
            running = Running(conversation, self._interrupt_name)
            expand_key = next(map(spoken, config.keys_for("full-thinking")), "")
            self._display = display = PromptDisplay(
                app, self._window, conversation, running, make_alarm, expand_key
            )
            undo.callback(display.close)
            self._listener = Listener(
                self._session,
                conversation,
                running,
                display,
                make_alarm,
                self._interrupt_keys,
                self._interrupt,
            )
            undo.callback(self._listener.close)
            # Later bindings win, so the host's do, except over the listener's eager ones.
            bindings = [self._listener.bindings]
            bindings.append(transcript_bindings(self._session, conversation, running))
            merged = merge_key_bindings([*bindings, *filter(None, [app.key_bindings])])
            undo.enter_context(_replaced(app, "key_bindings", merged))
            undo.enter_context(_replaced(app, "erase_when_done", True))
            self._parts = Parts(conversation, running, display, [], self._stops_blocking_code)
            undo.callback(setattr, self, "_parts", None)
            undo.enter_context(
                taking_proxied_text(app.output, partial(_write_stdout, *self._opened()))
            )
            self._undo = undo.pop_all()

    def _end_all(self) -> PromptDisplay:
        conversation, running, display = self._opened()
        with conversation.lock:
            running.cancel_all()
        return display

    def _current_config(self) -> Config:
        control = self._window.content
        own = control.field.config if isinstance(control, ProjectedControl) else Config()
        return self._config or own

    def _opened(self) -> tuple[Conversation, Running, PromptDisplay]:
        parts = self._entered()
        return parts.conversation, parts.running, self._display

    def _entered(self) -> Parts:
        if self._parts is None:
            raise RuntimeError("use the Transcript inside `with` or `async with`")
        return self._parts

    def _lines_of(self, body: object) -> list[Line]:
        config = self._entered().conversation.config
        width = max(1, self._session.app.output.get_size().columns - _BODY_MARGIN)
        return [] if body is None else body_lines(body, config, width)

    def _wait_for(self, question: Question) -> str | None:
        _, _, display = self._opened()
        if (prompt := display.prompt()) and is_on(prompt.loop):
            raise RuntimeError("this would block the prompt that must read the key: use ask_async")
        with self._asking(question):
            while not futures.wait([question.answer], FRAME_SECONDS).done:
                if not display.prompt():  # The loop that would do this may be the caller's own.
                    display.draw()
                    self._listener.poll(may_block=True)
        return question.answer.result()

    async def _await(self, question: Question) -> str | None:
        with self._asking(question):
            return await asyncio.wrap_future(question.answer)

    @contextmanager
    def _asking(self, question: Question) -> Iterator[None]:
        conversation, running, display = self._opened()
        if not (display.outlet.is_live and self._listener.has_keyboard):
            raise RuntimeError(f"there is no terminal on which to ask {question.text!r}")
        with conversation.lock:
            enclosing = self._entered().enclosing()
            if any(work.cancelled for work in enclosing):  # Code that blocks has run on.
                question.answer.set_result(None)
            else:
                running.ask(question, running.call_asking(enclosing))
        try:
            display.show()
            yield
        finally:
            with conversation.lock:
                running.withdraw(question)
            display.show()

    def _interrupt(self) -> None:
        """Cancels the running replies with their tool calls, or else the tool calls."""
        conversation, running, display, entered, _ = self._entered()
        with conversation.lock:
            under_way = [each for each in entered if not each.ended]
            for each in [each for each in under_way if isinstance(each, Reply)] or under_way:
                each.cancel()
            running.cancel_all()
        display.changed()


def _write_stdout(
    conversation: Conversation, running: Running, display: PromptDisplay, text: str, is_raw: bool
) -> None:
    """Puts what the host prints under `patch_stdout` in its place among the entries."""
    with conversation.lock:
        if not display.pauses:
            running.cut()
        if not display.write_past(text if is_raw else text.replace("\x1b", "?")):
            conversation.write(without_other_controls(text) if is_raw else text)
            display.changed()


def _checked(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} is a str, not {type(text).__name__}")
    return text


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    """Sets an attribute for a while. A value that someone else has set since is left alone."""
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if getattr(owner, name) is value:
            setattr(owner, name, before)


def entry_for(thing: object, config: Config, columns: int) -> Entry:
    """A Rich renderable is drawn now, at `columns`, since its owner may go on to change it."""
    if isinstance(thing, Markdown):
        flow = Flow(thing.config or config)
        flow.add(thing.source)
        flow.finish()
        return flow
    if isinstance(thing, Rendered):
        lines = [Line(spans, wrap="char") for spans in thing._trimmed_rows()]
    elif _is_formatted_text(thing):
        lines = _formatted_lines(thing)
    elif hasattr(thing, "__rich_console__") or hasattr(thing, "__rich__"):
        text = without_other_controls(_drawn_by_rich(thing, columns))
        lines = [Line(spans, wrap="char") for spans in read_lines(text)]
    else:
        lines = [Line(spans) for spans in read_lines(f"{thing}\n")]
    return FinishedLines(iter(lines))


def body_lines(thing: object, config: Config, width: int) -> list[Line]:
    """Draws what a question shows. In text, no carriage return hides what came before it."""
    if isinstance(thing, str):
        thing = thing.replace("\r\n", "\n").replace("\r", "␍").removesuffix("\n")
    elif isinstance(thing, Markdown):
        thing = Markdown(with_invisibles_named(thing.source), thing.config)
    entry, lines, done = entry_for(thing, config, width), [], False
    while not done:
        settled, _, done = entry.draw(DrawContext(width))
        lines += settled
    return lines


def _is_formatted_text(thing: object) -> bool:
    if isinstance(thing, list) and thing:
        return all(
            isinstance(part, tuple) and [*map(type, part[:2])] == [str, str] for part in thing
        )
    return hasattr(thing, "__pt_formatted_text__")


def _formatted_lines(thing: Any) -> list[Line]:
    fragments = [part for part in to_formatted_text(thing) if "[ZeroWidthEscape]" not in part[0]]
    for style in {part[0] for part in fragments}:  # A bad colour raises here, and not in a frame.
        Style([]).get_attrs_for_style_str(style)
    return [
        Line(tuple(Span(text, HOST_STYLE + style) for style, text, *_ in line if text))
        for line in split_lines(fragments)
    ]


def _drawn_by_rich(thing: object, columns: int) -> str:
    from rich.console import Console

    drawn = io.StringIO()
    console = Console(
        file=drawn, width=columns, height=25, color_system="truecolor", force_terminal=True,
        force_jupyter=False, legacy_windows=False,
    )  # fmt: skip
    console.print(thing)
    return drawn.getvalue()
