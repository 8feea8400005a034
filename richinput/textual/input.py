"""`MarkdownInput`: Textual's keys and clicks go to an `Editor`, and its frames come back."""

from __future__ import annotations

import asyncio
import string
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events, work
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.css.scalar import Scalar
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from richinput.config.actions import ACTIONS
from richinput.editor import Editor, Host, Surface
from richinput.editor.frames import Frame
from richinput.editor.marks import Mark, remembered_marks
from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection, Styling
from richinput.lines.model import Span, Spans
from richinput.lines.spans import split_at_column, text_of
from richinput.terminal.keyboard import Chord
from richinput.text.controls import require_text, unify_line_breaks
from richinput.text.metrics import clusters
from richinput.textual.rows import METRICS, MarkdownRows, with_role

_CURSOR, _SELECTION = "markdown--cursor", "markdown--selection"
_PREFIXES = {"ctrl": "c-", "alt": "a-", "shift": "s-"}
# Textual calls a sign by its name in Unicode, or by a shorter one.
_SIGNS = {unicodedata.name(sign).lower().replace(" ", "_"): sign for sign in string.punctuation}
_SIGNS |= {"minus": "-", "underscore": "_", "slash": "/", "backslash": "\\", "plus": "+", "at": "@"}
# Under kitty's protocol these are reported as keys in their own right.
_MODIFIER_KEYS = ("left_", "right_", "iso_level", "caps_lock", "num_lock")


class _Host(Host, Styling):
    def __init__(self, widget: MarkdownInput) -> None:
        self._widget = widget

    def copy(self, text: str, what: str) -> str:
        self._widget.app.copy_to_clipboard(text)
        return f"Copied {what}, if the terminal allows it."

    def styles(self, start: int, end: int) -> Sequence[Mark]:
        selection = self._widget._editor.selection
        if selection is None or selection.end <= start or end <= selection.start:
            return ()
        return [Mark(max(start, selection.start), min(end, selection.end), "style", _SELECTION)]


@dataclass
class _TextMessage(Message):
    input: MarkdownInput
    text: str

    @property
    def control(self) -> MarkdownInput:
        return self.input


class MarkdownInput(MarkdownRows, can_focus=True, inherit_bindings=False):
    """An input with a live Markdown and math preview. It grows as far as its `max-height`."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Submit", show=False),
        Binding("ctrl+z,super+z", "edit('undo')", "Undo", show=False),
        Binding("ctrl+y,ctrl+shift+z,super+y", "edit('redo')", "Redo", show=False),
        Binding("ctrl+c,super+c", "edit('copy-selection')", "Copy", show=False),
        Binding("shift+delete,super+x", "edit('cut-selection')", "Cut", show=False),
        Binding("ctrl+v", "paste", "Paste", show=False),
        Binding("f7,ctrl+shift+a", "edit('select-all')", "Select all", show=False),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {_CURSOR, _SELECTION}
    DEFAULT_CSS = """
    MarkdownInput {
        max-height: 50vh;
        overflow-y: hidden;
        border: tall $border-blurred;
        padding: 0 1;
        background: $surface;
        &:focus { border: tall $border; }
        & > .markdown--cursor {
            color: $input-cursor-foreground;
            background: $input-cursor-background;
            text-style: $input-cursor-text-style;
        }
        & > .markdown--selection { background: $input-selection-background; }
        &:ansi > .markdown--selection { background: transparent; text-style: reverse; }
    }
    """

    class Changed(_TextMessage):
        """The text has changed, by the user's doing or the program's."""

    class Submitted(_TextMessage):
        """Enter was pressed. The text stays in the input until the app clears it."""

    def _start(self, text: str) -> None:
        host = _Host(self)
        self._editor = editor = Editor(config=self._config, host=host)
        editor.surface = Surface(metrics=METRICS, styling=host)
        if not editor.config.enabled:
            editor.shows_source, editor.is_markdown = True, False
        self._frame: Frame | None = None
        self._rows: list[Spans] = []
        # The most rows that the last layout could give, and how many it was asked for.
        self._room = self._wanted = 0
        self._drawn_for = Size()
        # The app's own inline `max-height`, while ours stands in its place.
        self._held_limit: list[Scalar | None] = []
        self.text = text
        editor.listeners.append(lambda _: self._post(self.Changed))

    @property
    def text(self) -> str:
        """The source. Setting it puts the caret at the end, and leaves nothing to undo."""
        return self._editor.text

    @text.setter
    def text(self, text: str) -> None:
        text = unify_line_breaks(require_text(text))
        # A text that comes back, as from the app's history, has its pastes and folds again.
        self._editor.reset(text, marks=remembered_marks(text) or ())
        self._schedule()

    def action_submit(self) -> None:
        self._editor.remember()
        self._post(self.Submitted)

    def action_edit(self, name: str) -> None:
        """Does one of the editor's actions. If that has no use here, the key goes on."""
        if name not in ACTIONS:
            raise ValueError(f"edit() takes an action such as 'newline' or 'undo', not {name!r}")
        if not self._editor.run(name):
            raise SkipAction
        self._schedule()

    def action_paste(self) -> None:
        """Pastes what was last copied in this app."""
        if self.app.clipboard:
            self._editor.paste(self.app.clipboard)
            self._schedule()

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        return bool(_typed(key, character))

    async def on_key(self, event: events.Key) -> None:
        if event.key.startswith(_MODIFIER_KEYS) and not event.character:
            return
        if await self._take_key(event):
            event.stop()
            event.prevent_default()
        self._schedule()

    async def _take_key(self, event: events.Key) -> bool:
        """Runs our bindings too. Left to the app, they would run after keys that came later."""
        editor = self._editor
        if typed := _typed(event.key, event.character):
            return all(map(editor.press, typed))
        key = _key_name(event.key, editor)
        if len(key) == 1:  # An older terminal sends a plain comma for Ctrl+comma, which would type.
            return False
        # In a TextArea, Ctrl+X would have cut. Here it does once the next key ends no sequence.
        if editor.prefix == "c-x" and key != "escape" and not editor.action_on(f"c-x {key}"):
            editor.run("cut-selection")
        action = editor.action_on(key)
        if editor.awaits_key or action in editor.config.keys:
            return editor.press(key)
        bound = self.screen.active_bindings.get(event.key)
        if bound and bound.node is self and await self.app.run_action(bound.binding.action, self):
            return True
        # As in a TextArea, the usual editing keys are ours. The others yield to the app's.
        yields = bound and action and not ACTIONS[action].is_fixed
        is_used = not yields and editor.press(key)
        if editor.prefix == "c-x" and editor.selection:
            editor.panels.say("Ctrl+X again cuts.")
        return is_used

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._editor.paste(event.text)
        self._schedule()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._frame and event.button == 1:
            self.capture_mouse()
            self._editor.apply(self._editor.pointer.press(self._frame, self._cell_under(event)))
            self._schedule()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._frame and self.app.mouse_captured is self:
            self._editor.apply(self._editor.pointer.drag(self._frame, self._cell_under(event)))
            self._schedule()

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()

    on_hide = on_mouse_up

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(event, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(event, 1)

    def _scroll(self, event: events.MouseEvent, direction: int) -> None:
        """A draft that is at its edge leaves the wheel to the container."""
        motion = self._editor.motion
        if motion.can_scroll(direction):
            event.stop()
            self._editor.apply(motion.to(motion.by_scrolling(direction)))
            self._draw()

    def _cell_under(self, event: events.MouseEvent) -> Cell:
        column, row = event.screen_offset - self.content_region.offset
        return Cell(row, column)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._place_cursor())

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self._schedule()

    def on_idle(self) -> None:
        if self._is_due:
            self._draw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        limit = self.styles.max_height
        self._room = max(1, int(limit.value) if limit and limit.is_cells else viewport.height)
        self._wanted = self._editor.frame(self._project(width), self._room).height
        return self._wanted

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._draw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strip(self._rows[y] if y < len(self._rows) else ())

    def _post(self, kind: type[_TextMessage]) -> None:
        self.post_message(kind(self, self.text))

    def _project(self, width: int) -> Projection:
        """The last column is left for the cursor."""
        editor = self._editor
        surface = editor.surface._replace(width=max(1, width - 1))
        return editor.project(surface, editor.focus() if self.has_focus else None)

    def _draw(self) -> None:
        """Repaints the rows that differ, and asks for a layout only if the height does."""
        editor, size = self._editor, self.size
        if not size:
            return
        self._is_due, self._drawn_for = False, size
        self._make_room_for_help()
        projection = self._project(size.width)
        frame = editor.frame(projection, self._room or size.height)
        if self._room and frame.height != self._wanted:
            self._wanted = frame.height
            self.refresh(layout=True)
        if frame.height > size.height:
            frame = editor.frame(projection, size.height)
        editor.viewport.show(frame.view)
        old, self._frame = self._rows, frame
        self._rows = [self._spans_of(frame, number) for number in range(frame.height)]
        self._refresh_changed(old, self._rows)
        self._place_cursor()
        if editor.draft.parse_goal() is not None:
            self._parse()

    def _make_room_for_help(self) -> None:
        """The list of keys may pass `max-height`, which would cut it short."""
        if self._editor.panels.shows_help == bool(self._held_limit):
            return
        if self._held_limit:
            self.styles.max_height = self._held_limit.pop()
        else:
            self._held_limit.append(self.styles.inline.max_height)
            self.styles.max_height = "100vh"

    def _spans_of(self, frame: Frame, number: int) -> Spans:
        spans, cursor, selection = frame.row(number).spans, frame.cursor, self._editor.selection
        if self.has_focus and cursor and cursor.row == number:
            spans += (Span(" "),)
            before, after = map(text_of, split_at_column(spans, cursor.column, METRICS))
            under = next(clusters(after), "")
            return with_role(spans, len(before), len(before) + len(under), _CURSOR)
        place = frame.place_of(number)
        if selection and place and selection.start <= place.piece.start < selection.end:
            return spans if text_of(spans) else (Span(" ", _SELECTION),)
        return spans

    def _place_cursor(self) -> None:
        """An input method shows its candidates at the terminal's own cursor, which is hidden."""
        if self.has_focus and self._frame and (cursor := self._frame.cursor):
            self.app.cursor_position = self.content_region.translate(cursor[::-1]).offset

    @work(group="richinput", exclusive=True)
    async def _parse(self) -> None:
        """Parses, between keys, what the frames had no budget for."""
        for needs_frame in self._editor.draft.parse_in_slices():
            if needs_frame:
                self._schedule()
            await asyncio.sleep(0)


def _typed(key: str, character: str | None) -> str:
    """The text that a key types, if any. A joiner is text, though Python calls it unprintable."""
    is_chord = "+" in key.removeprefix("shift+")
    is_text = character and unicodedata.category(character[0]) != "Cc"
    return character if character and is_text and not is_chord else ""


def _key_name(key: str, editor: Editor) -> str:
    """Textual's name for a key, as `Config.keys` writes it."""
    *held, name = key.split("+")
    if not set(held) <= set(_PREFIXES):
        return key
    name = _SIGNS.get(name, name)
    exact = "".join(prefix for word, prefix in _PREFIXES.items() if word in held) + name
    if len(name) > 1 or editor.action_on(exact):
        return exact
    return " ".join(Chord.parse(exact).legacy_keys())
