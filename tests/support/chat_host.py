"""A chat host on the emulator, whose replies a test feeds by hand."""

import asyncio

from prompt_toolkit import PromptSession

import richinput
from richinput.testing import Driver


class Chat(Driver):
    """`prompting=False` runs no prompt. `plain=True` uses a session with no preview."""

    def __init__(
        self, *, prompting=True, plain=False, rules=(), session=None, interrupt=None, **options
    ):
        self.config = richinput.Config(**options.pop("config", {}))
        self.submitted, self.outcomes = [], []
        self._options = prompting, plain, rules, session or {}
        self._interrupt = interrupt
        super().__init__(host=self._host, **options)

    async def _host(self, **terminal):
        prompting, plain, rules, keywords = self._options
        if plain:
            self.session = PromptSession("> ", **terminal, **keywords)
        else:
            self.session = richinput.MarkdownSession(
                "> ", config=self.config, **terminal, **keywords
            )
        self.leave = asyncio.Event()
        config = self.config if plain else None
        async with richinput.Transcript(
            self.session, config=config, rules=rules, interrupt=self._interrupt
        ) as self.transcript:
            if not prompting:
                await self.leave.wait()
            while not self.leave.is_set():
                self.submitted.append(await self.session.prompt_async(set_exception_handler=False))
                self.transcript.user(self.submitted[-1])

    @property
    def app(self):
        return self._app or self.session.app

    def spawn(self, coroutine):
        return self.call(asyncio.ensure_future, coroutine)

    def begin(self, **names):
        async def run():
            async with self.transcript.reply(**names) as self.reply:
                await ending
            return "went on"

        self.ending = ending = self.call(lambda: asyncio.get_running_loop().create_future())
        self.task = self.spawn(run())
        self.task.add_done_callback(self._note_outcome)
        return self

    def _note_outcome(self, task):
        self.outcomes.append("cancelled" if task.cancelled() else task.exception() or task.result())

    def say(self, *chunks):
        for chunk in chunks:
            self.call(self.reply.feed, chunk)
        return self

    def think(self, text):
        self.call(self.reply.thinking, text)
        return self

    def end(self):
        self.call(self.ending.set_result, None)
        return self

    def tool_call(self, *arguments, **keywords):
        """Starts one, which `finish` ends."""
        return self.call(self.transcript.tool_call(*arguments, **keywords).__enter__)

    def finish(self, call, error=None):
        self.call(call.__exit__, type(error) if error else None, error, None)
        return self

    def ask(self, question="Sure?"):
        return self.spawn(self.transcript.ask_async(question, {"y": "yes", "n": "no"}))

    @property
    def filled_rows(self):
        """The rows that are neither blank nor an empty prompt."""
        return [row for row in self.all_rows if row not in ("", ">")]

    @property
    def rows(self):
        return self.screen().rows

    @property
    def all_rows(self):
        screen = self.screen()
        return screen.scrollback + screen.rows

    @property
    def text(self):
        return "\n".join(self.all_rows)

    def style_at(self, text):
        row = next(index for index, row in enumerate(self.rows) if text in row)
        return self.screen().style(self.rows[row].index(text), row)
