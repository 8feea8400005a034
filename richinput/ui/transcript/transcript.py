"""`Transcript`: a chat's entries, above an input that stays live."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import merge_key_bindings

from richinput.config.options import Config
from richinput.transcript.conversation import Conversation, Entry
from richinput.transcript.entries import FinishedLines, UserMessage, tool_lines
from richinput.transcript.rules import Origin, ThinkingRule
from richinput.transcript.turn import Turn
from richinput.ui.attach import input_window
from richinput.ui.control.projected import ProjectedControl
from richinput.ui.paint.hints import spoken
from richinput.ui.transcript.display import Display
from richinput.ui.transcript.keys import transcript_bindings
from richinput.ui.transcript.reply import Reply


class Transcript:
    """An async context manager around a session's prompts.

    Inside it a submitted prompt is erased, since `user` shows the message in its right place.
    `config` defaults to the input's own. `rules` add to the table that tells traces from summaries.
    """

    def __init__(
        self,
        session: PromptSession[Any],
        *,
        config: Config | None = None,
        rules: Iterable[ThinkingRule] = (),
    ) -> None:
        if not isinstance(session, PromptSession):
            raise TypeError(f"a Transcript needs a PromptSession, not {type(session).__name__}")
        window = input_window(session)
        if window is None:
            raise ValueError("this session's layout does not show its input")
        self._window = window
        self._session, self._config, self._rules = session, config, tuple(rules)
        self._turns: list[Turn] = []
        self._last_answer: Turn | None = None
        self._parts: tuple[Conversation, Display] | None = None
        self._undo = AsyncExitStack()

    def user(self, text: str) -> None:
        """Show a user's message. During a reply it waits below that reply."""
        if not isinstance(text, str):
            raise TypeError(f"a message is a str, not {type(text).__name__}")
        conversation, _ = self._entered()
        self._add(UserMessage(conversation.config, text))

    def tool(self, name: str, output: object = "") -> None:
        """Show a tool's output as it is. During a reply, the reply goes on below it."""
        conversation, _ = self._entered()
        with conversation.lock:
            for turn in self._turns[-1:]:
                turn.interrupt()
            self._add(FinishedLines(tool_lines(str(name), str(output))))

    def reply(
        self, *, api: str = "", provider: str = "", model: str = "", level: str = ""
    ) -> Reply:
        """A reply, for `async with`. The names are for the rules, and `level` for the header."""
        conversation, display = self._entered()
        conversation.config = self._current_config()
        turn = Turn(conversation, Origin(*(name or "" for name in (api, provider, model, level))))
        return Reply(turn, conversation, display, partial(self._start, turn))

    async def __aenter__(self) -> Transcript:
        if self._parts:
            raise RuntimeError("this Transcript is already open")
        app, config = self._session.app, self._current_config()
        conversation = Conversation(config, asyncio.get_running_loop().time, self._rules)
        expand_key = next(map(spoken, config.keys_for("full-thinking")), "")
        bindings = transcript_bindings(self._session, conversation, self._last_source)
        # Later bindings win, so the host's do.
        host_bindings = [app.key_bindings] if app.key_bindings else []
        self._replace("key_bindings", merge_key_bindings([bindings, *host_bindings]))
        self._replace("erase_when_done", True)
        display = Display(app, self._window, conversation, self._status, expand_key)
        self._undo.push_async_callback(display.close)
        self._parts = conversation, display
        return self

    async def __aexit__(self, *error: object) -> None:
        conversation, _ = self._entered()
        with conversation.lock:
            for turn in self._turns:
                turn.end(asyncio.CancelledError())
        try:
            await self._undo.aclose()
        finally:
            self._parts = None

    def _current_config(self) -> Config:
        control = self._window.content
        own = control.field.config if isinstance(control, ProjectedControl) else Config()
        return self._config or own

    def _entered(self) -> tuple[Conversation, Display]:
        if self._parts is None:
            raise RuntimeError("use the Transcript inside `async with`")
        return self._parts

    def _add(self, entry: Entry) -> None:
        conversation, display = self._entered()
        with conversation.lock:
            conversation.add(entry)
        display.flush()

    def _start(self, turn: Turn) -> None:
        self._last_answer = self._latest_answer()
        self._turns = [*(earlier for earlier in self._turns if not earlier.ended), turn]

    def _latest_answer(self) -> Turn | None:
        return next((turn for turn in self._turns[::-1] if turn.has_answer), self._last_answer)

    def _last_source(self) -> str:
        turn = self._latest_answer()
        return turn.source if turn else ""

    def _status(self) -> str:
        conversation, _ = self._entered()
        running = [turn for turn in self._turns if not turn.ended]
        return running[0].status(conversation.clock()) if running else ""

    def _replace(self, name: str, value: object) -> None:
        """Set an attribute of the application until we leave, unless someone else sets it later."""
        app = self._session.app
        before = getattr(app, name)
        setattr(app, name, value)

        @self._undo.callback
        def restore() -> None:
            if getattr(app, name) is value:
                setattr(app, name, before)
