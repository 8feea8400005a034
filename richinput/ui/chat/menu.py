"""The menu of commands or files for the word that is being typed."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Mapping
from typing import NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.ui.chat.mentions import Folder, mention_before, mention_for

_COMMAND_SO_FAR = re.compile(r"/([^\s/]*)")
_FRAME_SECONDS = 0.01
_SEARCH_AGAIN_SECONDS = 0.25


class Choice(NamedTuple):
    text: str  # What goes into the draft.
    label: str
    description: str = ""


class _Word(NamedTuple):
    sign: str
    start: int
    query: str


class Menu:
    """Opens when a command or a mention is typed, but not when one is recalled or moved over."""

    def __init__(
        self,
        app: Application[str],
        buffer: Buffer,
        commands: Mapping[str, str],
        folder: Folder | None,
    ) -> None:
        self.choices: list[Choice] = []
        self.index = 0
        self.was_moved_in = False
        self.is_searching = False  # Nothing has been found yet for the word as it now is.
        self._app, self._buffer, self._commands, self._folder = app, buffer, commands, folder
        self._word: _Word | None = None
        self._search: asyncio.Task[None] | None = None
        self._takes_when_found = False
        buffer.on_text_insert += self._follow
        buffer.on_text_changed += self._follow_if_open
        buffer.on_cursor_position_changed += self._follow_if_open

    @property
    def is_open(self) -> bool:
        return bool(self.choices) or self.is_searching

    @property
    def takes_enter(self) -> bool:
        """Enter sends `@name` as typed, unless a file was picked. It completes half a command."""
        if not (self._word and self.choices):
            return False
        is_half_command = self._word.sign == "/" and self._word.query not in self._commands
        return self.was_moved_in or is_half_command

    def move(self, step: int) -> None:
        if self.choices:
            self.index, self.was_moved_in = (self.index + step) % len(self.choices), True

    def take(self) -> None:
        """Puts the chosen entry into the draft. During a search, that waits for its result."""
        if self.is_searching and not self.was_moved_in:
            self._takes_when_found = True
        elif self._word and self.choices:
            buffer, before = self._buffer, self._buffer.text[: self._word.start]
            before += self.choices[self.index].text + " "
            after = buffer.document.text_after_cursor.removeprefix(" ")
            self.close()
            buffer.save_to_undo_stack()
            buffer.document = Document(before + after, len(before))

    def close(self) -> None:
        if self._search:
            self._search.cancel()
        self._word, self._search, self.choices, self.is_searching = None, None, [], False
        self.index, self.was_moved_in, self._takes_when_found = 0, False, False

    def _follow_if_open(self, buffer: Buffer) -> None:
        if self._word:
            self._follow(buffer)

    def _follow(self, buffer: Buffer) -> None:
        word, last, last_choices = self._word_at_caret(), self._word, self.choices
        if word == last:
            return
        self.close()
        self._word = word
        if word and word.sign == "/":
            self.choices = self._commands_like(word.query)
        elif word and self._folder:
            if last and last.start == word.start:
                self.choices = last_choices  # They stay until the search ends, so nothing jumps.
            else:
                self._folder.refresh()
            self.is_searching = True
            self._search = self._app.create_background_task(self._find(self._folder, word.query))

    def _word_at_caret(self) -> _Word | None:
        text, caret = self._buffer.text, self._buffer.cursor_position
        if command := _COMMAND_SO_FAR.fullmatch(text, 0, caret):
            return _Word("/", 0, command[1])
        mention = mention_before(text, caret) if self._folder else None
        return _Word("@", *mention) if mention else None

    def _commands_like(self, query: str) -> list[Choice]:
        wanted = query.casefold()
        names = [name for name in self._commands if wanted in name.casefold()]
        names.sort(key=lambda name: (name != query, not name.casefold().startswith(wanted)))
        return [Choice(f"/{name}", f"/{name}", self._commands[name]) for name in names]

    async def _find(self, folder: Folder, query: str) -> None:
        await asyncio.sleep(_FRAME_SECONDS)  # The key's frame would be put off by a busy loop.
        await folder.listed()
        while True:
            is_last = not folder.is_listing
            paths = await folder.search(query)
            self.is_searching = not (paths or is_last)
            if not self.was_moved_in:
                self.choices = [Choice(mention_for(path), path) for path in paths]
            if self._takes_when_found:
                self.take()
            self._app.invalidate()
            if is_last:
                return
            await asyncio.sleep(_SEARCH_AGAIN_SECONDS)
