"""Runs widgets in a headless Textual app, and gives it the steps of a keystroke script."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

import pytest

pytest.importorskip("textual")

from textual import events
from textual.app import App
from textual.geometry import Region

from richinput.terminal.keyboard import ALT, CONTROL, SHIFT, Chord
from richinput.testing import Click, Key, Paste, Resize

_TYPED = {"\n": "ctrl+j", "\r": "enter", "\t": "tab", " ": "space"}


def in_event_loop(test):
    @functools.wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


class Host(App):
    def __init__(self, *widgets, css=""):
        self.CSS = css
        super().__init__()
        self.widgets, self.heard = widgets, []

    def compose(self):
        yield from self.widgets

    def on_markdown_input_changed(self, message):
        self.heard.append(("changed", message.text))

    def on_markdown_input_submitted(self, message):
        self.heard.append(("submitted", message.text))

    def action_note(self, what):
        self.heard.append(("note", what))

    def heard_of(self, kind):
        return [text for each, text in self.heard if each == kind]


@asynccontextmanager
async def running(*widgets, size=(40, 20), css="", app=Host):
    async with app(*widgets, css=css).run_test(size=size) as pilot:
        await settle(pilot)
        yield pilot


async def settle(pilot):
    """One round draws, the next lays out, and the third draws at the new size."""
    for _ in range(3):
        await pilot.pause(0)


async def until(pilot, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        await pilot.pause(0.01)
    await settle(pilot)


async def send(pilot, *steps):
    """The keys of one step come with no pause between them, as over a slow link."""
    for step in steps:
        match step:
            case str():
                for character in step:
                    name = _TYPED.get(character, character if character.isalnum() else "sign")
                    pilot.app.post_message(events.Key(name, character))
            case Key(names, times):
                for name in names.replace("escape ", "a-").split() * times:
                    pilot.app.post_message(_event(Chord.parse(name)))
            case Paste(text):
                pilot.app.post_message(events.Paste(text))
            case Click(column, row):
                await pilot.click(offset=(column, row))
            case Resize(columns, rows):
                await pilot.resize_terminal(columns, rows)
        await settle(pilot)


def _event(chord):
    names = {ALT: "alt", CONTROL: "ctrl", SHIFT: "shift"}
    held = [name for bit, name in names.items() if chord.modifiers & bit]
    key = {"_": "underscore"}.get(chord.key, chord.key)
    return events.Key("+".join([*held, key]), None if held or len(chord.key) > 1 else chord.key)


def strips(widget):
    """The content as Textual would paint it, from its cache where it has one."""
    left, top = widget.gutter.top_left
    return widget.render_lines(Region(left, top, *widget.scrollable_content_region.size))


def rows(widget):
    return [strip.text.rstrip(" ") for strip in strips(widget)]


def style_at(widget, column, row):
    return next(iter(strips(widget)[row].crop(column, column + 1))).style
