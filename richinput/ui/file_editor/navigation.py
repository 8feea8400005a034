"""Jumps: to a line, to a heading, along a link, and back."""

from __future__ import annotations

import asyncio
import re
import webbrowser
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from prompt_toolkit.application import get_app, run_in_terminal

from richinput.editor.draft import Draft
from richinput.editor.marks import Mark
from richinput.files.errors import FileError
from richinput.text.line_index import line_end
from richinput.ui.field.state import Field
from richinput.ui.file_editor import targets
from richinput.ui.file_editor.links import destination_of, is_web_address
from richinput.ui.file_editor.outline import Outline
from richinput.ui.file_editor.saving import Saver
from richinput.ui.file_editor.targets import Reading

# How many blocks are read with the key, and then in each slice between keys.
_FIRST_SLICE, _SLICE = 80, 20
# Progress is drawn again after this many characters.
_SHOWN_STEP = 50_000


@dataclass
class Navigator:
    """`open_file` calls its second argument once that file is the one being edited."""

    text_field: Field
    saver: Saver
    open_file: Callable[[Path, Callable[[], None]], None]
    notify: Callable[[str], None]
    _trail: list[tuple[Path, int]] = field(default_factory=list)
    _reading: Reading[None] | None = None
    # How far into the text a jump or the outline has read, while one is being worked out.
    read_to: int | None = None

    def go_to(self, position: int) -> None:
        self._add_to_trail(self._place())
        self._show(position)

    def go_to_line(self, typed: str) -> None:
        """Takes a line number, or a line and a column as the status row gives them."""
        if found := re.fullmatch(r"(\d{1,18})(?:[:, ]+(\d{1,18}))?", typed.strip()):
            draft = self.text_field.sync()
            start = draft.lines.start_of(int(found[1]) - 1)
            self.go_to(min(start + max(0, int(found[2] or 0) - 1), line_end(draft.text, start)))
        elif typed.strip():
            self.notify(f"Not a line number: {typed}")

    def show_outline(self, outline: Outline) -> None:
        if draft := self._readable_draft():
            outline.open(self.text_field.buffer.cursor_position)
            self._start(self._list_headings(draft, outline))

    def follow_link(self) -> None:
        if draft := self._readable_draft():
            self._start(self._follow_link(draft))

    def name_link(self) -> None:
        """Says where the link at the caret leads."""

        def name(draft: Draft) -> Reading[None]:
            if link := (yield from targets.link_at(draft, self.text_field.buffer.cursor_position)):
                self.notify(
                    f"Enter opens {'the note ' if link.kind == 'footnote' else ''}{link.target}"
                )

        self._start(name(self.text_field.sync()))

    def go_back(self) -> None:
        if self._trail:
            self.open_file(self._trail[-1][0], self._step_back)
        else:
            self.notify("There is no jump to go back from")

    def note_trail(self) -> None:
        """Takes the trail's positions from their marks, which end when another file opens."""
        for mark in self.text_field.editor.marks_of("place"):
            self._trail[int(mark.value)] = self.saver.file.path, mark.start

    def mark_trail(self) -> None:
        """Has the places in the open file follow its edits."""
        editor = self.text_field.editor
        places = [
            Mark(min(at, len(editor.text)), min(at, len(editor.text)), "place", str(number))
            for number, (path, at) in enumerate(self._trail)
            if path == self.saver.file.path
        ]
        editor.marks = [*places, *(mark for mark in editor.marks if mark.kind != "place")]

    def stop_reading(self) -> None:
        self._reading = self.read_to = None

    def _add_to_trail(self, place: tuple[Path, int]) -> None:
        self.note_trail()
        self._trail.append(place)
        self.mark_trail()

    def _step_back(self) -> None:
        self.note_trail()
        self._show(self._trail.pop()[1])
        self.mark_trail()

    def _start(self, reading: Reading[None]) -> None:
        """Reads a little at once, which is all that most files need, and the rest between keys."""

        async def go_on() -> None:
            shown = 0
            while self._reading is reading:
                self._read(reading, _SLICE)
                if self.read_to is None or self.read_to > shown + _SHOWN_STEP:
                    shown = self.read_to or 0
                    get_app().invalidate()
                await asyncio.sleep(0)

        self._reading = reading
        self._read(reading, _FIRST_SLICE)
        get_app().create_background_task(go_on())

    def _read(self, reading: Reading[None], blocks: int) -> None:
        reached = [*islice(reading, blocks)]
        if self._reading is not reading:  # Its last step has begun another.
            return
        if len(reached) == blocks:
            self.read_to = reached[-1]
        else:
            self.stop_reading()

    def _list_headings(self, draft: Draft, outline: Outline) -> Reading[None]:
        for found in targets.headings(draft, self.text_field.editor.comment):
            if not outline.is_open():
                return
            if isinstance(found, int):
                yield found
            else:
                outline.add(found)
        if not outline.finish():
            self.notify("This file has no headings")

    def _follow_link(self, draft: Draft) -> Reading[None]:
        link = yield from targets.link_at(draft, self.text_field.buffer.cursor_position)
        if link is None:
            self.notify("There is no link at the caret")
        elif is_web_address(link):
            # The browser may be one that needs the terminal, and others print to it.
            run_in_terminal(lambda: self._browse(link.target))
        elif link.kind in ("footnote", "note"):
            yield from self._follow_footnote(draft, link)
        else:
            try:
                path, heading = destination_of(link, self.saver.file.path)
            except FileError as error:
                self.notify(str(error))
            else:
                origin = self._place()
                self.open_file(path, lambda: self._start(self._arrive(origin, heading)))

    def _follow_footnote(self, draft: Draft, link: targets.Link) -> Reading[None]:
        position = yield from targets.other_end_of_footnote(draft, link)
        if position is None:
            missing = "has no note" if link.kind == "footnote" else "is not used in the text"
            self.notify(f"[^{link.target}] {missing}")
        else:
            self.go_to(position)

    def _arrive(self, origin: tuple[Path, int], heading: str) -> Reading[None]:
        position: int | None = 0
        if heading and (draft := self._readable_draft()):
            position = yield from targets.anchor_position(draft, heading)
        if position is None:
            self.notify(f"No such heading: {heading}")
        else:
            self._show(position)
        if self._place() != origin:
            self._add_to_trail(origin)

    def _browse(self, address: str) -> None:
        is_open = webbrowser.open(address)
        self.notify(f"Opened {address}" if is_open else f"No browser could open {address}")

    def _place(self) -> tuple[Path, int]:
        return self.saver.file.path, self.text_field.buffer.cursor_position

    def _show(self, position: int) -> None:
        """Puts the caret there, a few rows below the top so that what follows is in view."""
        self.text_field.buffer.exit_selection()
        self.text_field.buffer.cursor_position = position
        viewport = self.text_field.editor.viewport
        if viewport.shown and viewport.shown.cell_of(position) is None:
            viewport.put_caret_on(min(2, len(viewport.shown.rows) // 4))

    def _readable_draft(self) -> Draft | None:
        draft = self.text_field.sync()
        if self.text_field.editor.shows_source and not self.text_field.editor.is_markdown:
            self.notify("This file is not read as Markdown, so it has no headings or links")
            return None
        if draft.is_too_long:
            self.notify("This file is too long for its headings and links to be read")
            return None
        return draft
