"""`llm rich`: a `Chat` with any of llm's models, which shares llm's logs, keys and tools."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from contextvars import copy_context
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread
from typing import Any

import click
import llm
import pydantic
import sqlite_utils
from llm import cli, parts
from llm.migrations import migrate
from llm.utils import Fragment, instantiate_from_spec, mimetype_from_path

import richinput

_COMMANDS = {
    "model": "switch to a model, or list them",
    "attach": "add a file or URL to the next message",
    "new": "start a new conversation",
    "quit": "leave",
}
_CHOICES = {"y": "yes", "n": "no", "a": "always this tool"}
_LARGEST_TEXT = 10 * 2**20
_POLL_SECONDS = 0.05
_BAD_OPTIONS = (llm.UnknownModelError, cli.FragmentNotFound, OSError, SyntaxError, ValueError)


@dataclass
class Options:
    """The command's options, by llm's names for them."""

    system: str | None
    model_id: str | None
    _continue: bool
    conversation_id: str | None
    fragments: tuple[str, ...]
    options: tuple[tuple[str, str], ...]
    no_stream: bool
    key: str | None
    database: str | None
    tools: tuple[str, ...]
    python_tools: tuple[str, ...]
    chain_limit: int
    attachments: tuple[llm.Attachment, ...]
    no_log: bool


class LlmChat:
    """Raises `click.ClickException` for bad options, before anything is drawn."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._logs = not options.no_log and cli.logs_on()
        self._database = Path(options.database or cli.logs_db_path())
        self._allowed_tools: set[str] = set()
        try:
            earlier = None
            if options.conversation_id or options._continue:
                earlier = cli.load_conversation(options.conversation_id, database=self._database)
            self._conversation: Any = earlier or llm.Conversation(llm.get_model(options.model_id))
            self._use(llm.get_model(options.model_id) if options.model_id else self._model)
            self._tools = _tools_named(options.tools or _tools_used_in(earlier), self._model)
            self._tools += [tool for code in options.python_tools for tool in _functions_in(code)]
            self._pending: list[Any] = [*options.attachments, *self._fragments(options.fragments)]
        except _BAD_OPTIONS as error:
            raise click.ClickException(_reason(error)) from None
        folder = llm.user_dir()
        self._chat = richinput.Chat(
            commands=_COMMANDS,
            mentions=".",
            history=folder / "rich-history" if self._logs else None,
            draft_file=folder / "rich-draft.md" if self._logs else None,
            status=self._status,
            config=richinput.Config.load(),
        )

    def run(self) -> None:
        with self._chat as chat:
            if sys.stdin.isatty():
                self._replay()
            for message in chat:
                if message.command == "quit":
                    break
                if message.command:
                    self._obey(message.command, message.argument)
                else:
                    self._answer(message)

    @property
    def _model(self) -> Any:
        return self._conversation.model

    def _use(self, model: Any) -> None:
        """Raises ValueError, changing nothing, if the model does not take the options."""
        given = cli.get_model_options(model.model_id) | dict(self._options.options)
        self._model_options = model.Options(**given).model_dump(exclude_unset=True)
        self._conversation.model = model

    def _fragments(self, names: tuple[str, ...]) -> list[Any]:
        if not names:
            return []
        with closing(self._open_logs()) as logs:
            return [*cli.resolve_fragments(logs, names, allow_attachments=True)]

    def _open_logs(self) -> sqlite_utils.Database:
        self._database.parent.mkdir(parents=True, exist_ok=True)
        logs = sqlite_utils.Database(self._database)
        migrate(logs)
        return logs

    def _status(self) -> str:
        waiting = f" · {len(self._pending)} attached" if self._pending else ""
        return f"{self._model.model_id}{waiting}"

    def _replay(self) -> None:
        """Shows the conversation that is being continued."""
        history = self._conversation.loaded_messages or []
        if not history and self._conversation.responses:  # An older llm logged it.
            last = self._conversation.responses[-1]
            history = [*last.prompt.messages, *last.messages()]
        for message in history:
            for part in message.parts:
                if isinstance(part, parts.ToolResultPart):
                    self._chat.tool(part.name, part.output)
                elif isinstance(part, parts.ReasoningPart):
                    self._chat.answer("", thinking=part.text)
                elif isinstance(part, parts.TextPart) and message.role == "user":
                    self._chat.user(part.text)
                elif isinstance(part, parts.TextPart) and message.role == "assistant":
                    self._chat.answer(part.text)

    def _obey(self, command: str, argument: str) -> None:
        try:
            if command == "new":
                self._conversation = llm.Conversation(self._model)
                self._chat.print("Started a new conversation.")
            elif command == "attach" and not argument:
                self._chat.print("Name a file or a URL: /attach chart.png")
            elif command == "attach" and "://" in argument:
                self._pending.append(cli.resolve_attachment(argument))
            elif command == "attach":
                name = argument.removeprefix("@").strip("\"'").replace("\\ ", " ")
                self._pending.append(self._content_of(os.path.expanduser(name)))
            elif argument:
                self._use(llm.get_model(argument))
            else:
                self._chat.print("\n".join(model.model_id for model in llm.get_models()))
        except (llm.UnknownModelError, cli.AttachmentError, OSError, ValueError) as error:
            self._chat.print(_reason(error))

    def _content_of(self, path: str) -> llm.Attachment | Fragment:
        """A file of a type that the model takes is an attachment. Any other must be text."""
        if not os.path.isfile(path):
            raise ValueError(f"There is no file {path!r}")
        kind = mimetype_from_path(path) if os.path.getsize(path) else None
        if kind in self._model.attachment_types:
            return llm.Attachment(type=kind, path=os.path.abspath(path))
        name = os.path.basename(path)
        if os.path.getsize(path) > _LARGEST_TEXT:
            raise ValueError(f"{name} is over 10 MiB, which is too much to send as text")
        try:
            text = Path(path).read_text("utf-8-sig")
        except UnicodeDecodeError:
            raise ValueError(
                f"{self._model.model_id} cannot take {name}: it is not UTF-8"
            ) from None
        return Fragment(f'<file name="{name}">\n{text}\n</file>', path)

    def _answer(self, message: richinput.Message) -> None:
        # A failure is shown under the reply, and the chat goes on.
        with suppress(Exception), self._chat.reply(model=self._model.model_id) as reply:
            paths = dict.fromkeys(message.files + message.images)
            content = [*self._pending, *map(self._content_of, paths)]
            self._pending = []
            turn = _Turn(self._chat, reply, self._conversation, self._allowed_tools)
            try:
                turn.run(message.text, self._arguments(content))
            finally:
                self._conversation = turn.conversation_after()
            if self._logs and turn.is_complete:
                with closing(self._open_logs()) as logs:
                    for response in turn.responses:
                        response.log_to_db(logs)

    def _arguments(self, content: list[Any]) -> dict[str, Any]:
        options, conversation = self._options, self._conversation
        is_first = not (conversation.responses or conversation.loaded_messages)
        return {
            "attachments": [each for each in content if isinstance(each, llm.Attachment)],
            "fragments": [each for each in content if isinstance(each, Fragment)],
            "system": options.system if is_first else None,
            "stream": self._model.can_stream and not options.no_stream,
            "key": options.key,
            "options": self._model_options,
            "tools": self._tools,
            "chain_limit": options.chain_limit,
        }


class _Turn:
    """One message's responses and tools. They run on a thread, which an interrupt leaves behind."""

    def __init__(
        self, chat: richinput.Chat, reply: richinput.Reply, before: Any, allowed_tools: set[str]
    ) -> None:
        self.responses: list[Any] = []
        self.is_complete = False
        self._chat, self._reply, self._allowed_tools = chat, reply, allowed_tools
        # The thread adds to a copy, so that it can do no harm once it has been left behind.
        self._before, self._copy = before, replace(before, responses=[*before.responses])
        self._said_before = 0
        self._failure: Exception | None = None
        self._open_call = ExitStack()

    def run(self, text: str, arguments: dict[str, Any]) -> None:
        chain = self._copy.chain(
            text, before_call=self._before_call, after_call=self._after_call, **arguments
        )
        thread = Thread(target=copy_context().run, args=[self._stream, chain], daemon=True)
        thread.start()
        while thread.is_alive() and not self._reply.ended:
            thread.join(_POLL_SECONDS)
        if self._failure:
            raise self._failure

    def conversation_after(self) -> Any:
        """The model remembers an interrupted turn as far as it got, but not a refused request."""
        if self.is_complete:
            return self._copy
        if not self.responses or (self._failure and len(self.responses) == 1):
            return self._before
        said = self._reply.source[self._said_before :].strip()
        last = parts.Message("assistant", [parts.TextPart(f"{said}\n\n[Interrupted]".strip())])
        return replace(self._before, loaded_messages=[*self.responses[-1].prompt.messages, last])

    def _stream(self, chain: Any) -> None:
        try:
            with self._open_call:
                for response in chain.responses():
                    if self._reply.ended:
                        return
                    self.responses.append(response)
                    self._said_before = len(self._reply.source)
                    for event in response.stream_events():
                        self._reply.feed(event)
                        if self._reply.ended:
                            return
            self.is_complete = True
        except Exception as error:
            self._failure = error

    def _before_call(self, tool: object, request: llm.ToolCall) -> None:
        if self._reply.ended:
            raise llm.CancelToolCall("the user interrupted")
        if tool is None:  # llm tells the model that there is none, and calls no `after_call`.
            return
        detail = json.dumps(request.arguments, ensure_ascii=False, default=repr)
        self._call = self._open_call.enter_context(self._chat.tool_call(request.name, detail))
        if request.name in self._allowed_tools:
            return
        try:
            answer = self._chat.ask("Run this tool?", _CHOICES)
        except RuntimeError:  # There is no terminal, and so nobody to allow it.
            answer = None
        if answer == "a":
            self._allowed_tools.add(request.name)
        elif answer != "y":
            self._call.decline()
            self._open_call.close()
            raise llm.CancelToolCall("the user declined")

    def _after_call(self, tool: object, request: llm.ToolCall, result: llm.ToolResult) -> None:
        if result.exception:
            self._call.fail(result.exception)
        else:
            self._call.write(result.output)
        self._open_call.close()


def _tools_used_in(conversation: Any) -> Sequence[str]:
    """A continued conversation keeps the tools that it had from plug-ins."""
    if conversation and conversation.responses:  # An older llm logged it.
        return [tool.name for tool in conversation.responses[0].prompt.tools if tool.plugin]
    return (conversation and conversation.loaded_tools) or ()


def _tools_named(specs: Sequence[str], model: Any) -> list[Any]:
    """Each is a function's name, or a class's with any arguments, as in `SQLite("a.db")`."""
    known: dict[str, Any] = llm.get_tools()
    known |= {kind.__name__: kind for kind in model.supported_server_side_tools}
    tools = []
    for spec in specs:
        tool = known.get(spec.partition("(")[0].strip())
        if tool is None:
            raise ValueError(f"There is no tool {spec}. There are: {', '.join(known)}")
        tools.append(instantiate_from_spec(known, spec) if isinstance(tool, type) else tool)
    return tools


def _functions_in(code: str) -> list[llm.Tool]:
    """Runs the user's `--functions`, which is Python or the path of a file of it."""
    is_path = code.endswith(".py") and "\n" not in code
    names: dict[str, Any] = {}
    exec(Path(code).read_bytes() if is_path else code, names)
    return [
        llm.Tool.function(value)
        for name, value in names.items()
        if callable(value) and not name.startswith("_")
    ]


def _reason(error: Exception) -> str:
    if isinstance(error, pydantic.ValidationError):
        return str(cli.render_errors(error.errors()))
    return str(error.args[0]) if isinstance(error, KeyError) else str(error)
