"""The state of one input, and the way in for whatever toolkit shows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from richinput.config.actions import ACTIONS, actions_by_key, with_escape_for_alt
from richinput.config.options import Config, require_config, starts_as_source
from richinput.editor.assistance import Assistance
from richinput.editor.draft import Draft, Edit
from richinput.editor.focus import Focus, HeldColumns
from richinput.editor.frames import Frame, Viewport
from richinput.editor.history import EditHistory, Restored
from richinput.editor.layouts import Layouts
from richinput.editor.marks import (
    Kind,
    Mark,
    MarkFinder,
    Marks,
    command_marks,
    comment_marks,
    marks_after,
    remember_marks,
)
from richinput.editor.panels import Panels
from richinput.editor.projection import Projection, Styling
from richinput.faults import contained
from richinput.lines.model import Line, Row, Span
from richinput.lines.wrap import lay_out
from richinput.rendering.options import Options, Reveal
from richinput.rendering.pictures import PictureLookup
from richinput.text.changes import Change, find_change
from richinput.text.metrics import UNICODE_METRICS, Metrics
from richinput.text.ranges import Range

if TYPE_CHECKING:
    from richinput.editor.formula_preview import FormulaPreview
    from richinput.editor.motion import Motion
    from richinput.editor.pastes import Pastes
    from richinput.editor.pointer import Pointer

_PAUSED = Line((Span("Preview paused: the draft is over 4 Mi characters.", "label"),))


class Surface(NamedTuple):
    """Where a draft is drawn."""

    width: int = 80
    metrics: Metrics = UNICODE_METRICS
    styling: Styling = Styling()
    pictures: PictureLookup | None = None
    is_one_row: bool = False
    # No row may be added or removed.
    line_for_line: bool = False
    # A submitted draft is only read, so it hides no link target.
    is_submitted: bool = False


class Host:
    """What an editor asks of its toolkit. These are the answers where there is none."""

    def is_read_only(self) -> bool:
        return False

    def takes_assistance(self) -> bool:
        return not self.is_read_only()

    def is_passive(self, key: str) -> bool:
        """Whether `key` may be part of a paste, or be meant for the host's menu."""
        return False

    def completes(self) -> bool:
        """Whether the host has a use for Tab in an item's text."""
        return False

    def undo_group(self) -> object:
        """Edits in a row that get the same object here, other than None, are one undo step."""
        return None

    def step_history(self, *, forward: bool) -> None:
        """Undoes or redoes, for an editor that keeps no history of its own."""

    def offers(self, action: str) -> bool:
        """Whether it carries out an action that has no function in the table."""
        return False

    def copy(self, text: str, what: str) -> str:
        """Puts `text` on the clipboard and returns a notice. `what` is such as "3 lines"."""
        return "There is no clipboard here."

    def projection(self, editor: Editor) -> Projection:
        """How the draft shows just now."""
        return editor.project(editor.surface, editor.focus())


class Editor:
    """A draft with its caret, selection, marks and undo.

    A toolkit that has a buffer tells it of each change with `follow`, and takes back what an
    action made of the text. One that has none gives its keys to `press`.
    """

    def __init__(
        self, text: str = "", config: Config | None = None, host: Host | None = None
    ) -> None:
        self.host = host or Host()
        self.draft = Draft()
        self.caret = 0
        # The selection's other end, if there is one.
        self.anchor: int | None = None
        self.history = EditHistory()
        # Without this, undo is the host's.
        self.keeps_history = True
        self.viewport = Viewport()
        self.panels: Panels = Panels(self)
        # Where the draft was last drawn.
        self.surface = Surface()
        # Each is called after the text has changed.
        self.listeners: list[Callable[[Change], None]] = []
        # What `Config.reveal` means here by "auto".
        self.default_reveal: Reveal = "block"
        # The text is a file and no prompt, so it is no command, and code in it is indented.
        self.edits_file = False
        # Nothing opens at the caret, as in a pager.
        self.is_only_read = False
        # Lines that start with this are comments, as in git's message files.
        self.comment = ""
        # From this whole line on the text is plain, as below git's scissors.
        self.scissors = ""
        # If not, source mode shows the text with no style at all.
        self.is_markdown = True
        self.config = config or Config()
        self._held_columns = HeldColumns()
        self._undo_group: object = None
        # The keys so far of a sequence that `press` is reading.
        self.prefix = ""
        self.reset(text)

    @property
    def config(self) -> Config:
        return self._config

    @config.setter
    def config(self, config: Config) -> None:
        self._config = require_config(config)
        self.shows_source = starts_as_source(config)
        self._reveal: Reveal | None = None if config.reveal == "auto" else config.reveal
        self.layouts = Layouts()
        self.assistance: Assistance = Assistance(self)
        vars(self).pop("_actions_by_key", None)

    @property
    def text(self) -> str:
        return self.draft.text

    @property
    def selection(self) -> Range | None:
        if self.anchor is None or self.anchor == self.caret:
            return None
        return Range(min(self.anchor, self.caret), max(self.anchor, self.caret))

    @property
    def marks(self) -> Marks:
        return self.draft.marks

    @marks.setter
    def marks(self, marks: Sequence[Mark]) -> None:
        """This is no undo step. An `Edit` that adds or removes marks is one."""
        self.draft.update(self.text, Change(0, 0, 0), tuple(sorted(marks)))

    def marks_of(self, kind: Kind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == kind]

    def reset(self, text: str = "", caret: int | None = None, marks: Sequence[Mark] = ()) -> None:
        """Starts again with another draft, and nothing to undo."""
        caret = len(text) if caret is None else caret
        self.remember()
        self._take(text, find_change(self.text, text), tuple(sorted(marks)), caret, None)
        self.history = EditHistory(text)

    def follow(self, text: str, caret: int, anchor: int | None = None) -> None:
        """Takes what the toolkit's buffer now holds."""
        if text is self.text:
            self.caret, self.anchor = caret, anchor
        else:
            change = find_change(self.text, text, caret)
            self._record(text, change, marks_after(self.marks, change), caret, anchor)

    def remember(self) -> None:
        """Has history and transcripts show this text as it shows here. Call it at a submit."""
        remember_marks(self.text, self.marks)

    def recall(self, text: str, caret: int) -> None:
        """Takes an entry of the host's history in place of the draft, with its own marks."""
        self.remember()
        self._record(text, find_change(self.text, text), self.pastes.marks_of(text), caret, None)

    def apply(self, edit: Edit | None) -> bool:
        """Makes an edit, if there is one, as an undo step of its own."""
        if edit is None:
            return False
        if edit.adds or edit.removes or not self._leaves_text(edit):
            self.history.end_word()
            self._make(edit)
            self.history.end_word()
        else:
            self._make(edit)
        return True

    def run(self, name: str) -> bool:
        """Does an action. Returns False if it has no use here, which leaves its key to the host."""
        action = ACTIONS[name]
        if action.edits and self.host.is_read_only():
            return False
        edit = action.function(self) if action.function else None
        if edit is None and action.ordinary:
            return self._make(action.ordinary(self))
        return self.apply(edit) or (action.function is not None and not action.is_fixed)

    def type(self, character: str) -> bool:
        if self.host.is_read_only():
            return False
        start, end = self.selection or (self.caret, self.caret)
        edit = self.assistance.plan(character)
        return self.apply(edit) or self._make(Edit.replacing(start, end, character))

    def paste(self, text: str) -> bool:
        if self.host.is_read_only():
            return False
        self.pastes.paste(text)
        return True

    def press(self, key: str) -> bool:
        """Takes a character, or a key as `Config.keys` names it. Returns False if it is unused."""
        prefix, self.prefix = self.prefix, ""
        sequence = with_escape_for_alt(f"{prefix} {key}" if prefix else key)
        if self.panels.menu:
            self.panels.choose(key)
        elif key == "escape" and self.panels.shows_help:
            self.panels.close()
        elif sequence in self._actions_by_key:
            return self.run(self._actions_by_key[sequence])
        elif len(sequence) == 1:
            return self.type(key)
        elif key != "escape" and any(k.startswith(f"{sequence} ") for k in self._actions_by_key):
            self.prefix = sequence
        else:
            return bool(prefix)
        return True

    @property
    def awaits_key(self) -> bool:
        """Whether the next key goes on with a sequence, or answers a menu."""
        return bool(self.prefix or self.panels.menu)

    def action_on(self, key: str) -> str | None:
        """The name of the action that this key alone is bound to."""
        return self._actions_by_key.get(with_escape_for_alt(key))

    def undo(self) -> None:
        self._step_history(forward=False)

    def redo(self) -> None:
        self._step_history(forward=True)

    def copy_selection(self, *, cuts: bool = False) -> Edit | None:
        if self.selection is None:
            return None
        start, end = self.selection
        self.host.copy(self.text[start:end], "the selection")
        self.pastes.note_copy(start, end)
        return Edit.replacing(start, end, "") if cuts else Edit.moving(self.caret, self.anchor)

    def copy_block(self) -> None:
        """Copies the source of the caret's block or, from a blank line, of the block above."""
        position = max(0, len(self.text[: self.caret + 1].rstrip()) - 1)
        start, end = self.draft.block_at(position) or (0, 0)
        source = self.text[start:end].rstrip("\r\n")
        if not source:
            self.panels.say("No block to copy.")
        elif self.is_masked(start, start + len(source)):
            self.panels.say("A block with hidden text is not copied.")
        else:
            lines = source.count("\n") + 1
            self.panels.say(self.host.copy(source, f"{lines:,} lines" if lines > 1 else "1 line"))

    @property
    def reveal(self) -> Reveal:
        """How much opens at the caret: as `Config.reveal` says, until the user switches."""
        return self._reveal or self.default_reveal

    def toggle_reveal(self) -> None:
        self._reveal = "span" if self.reveal == "block" else "block"

    def toggle_source(self) -> None:
        self.shows_source = not self.shows_source

    def focus(self) -> Focus:
        selection = self.selection
        return Focus(self.caret, selection, None if selection else self.assistance.unfinished())

    def is_masked(self, start: int, end: int) -> bool:
        """Whether the host hides any text on these lines."""
        masks = self.surface.styling.masks
        return masks is not None and any(masks(start, end))

    def standing_marks(self) -> tuple[Marks, list[MarkFinder]]:
        """The marks that hold however the draft is shown, as a `Projection` takes them."""
        marks = self.marks if self.edits_file else self.marks + command_marks(self.text)
        finders: list[MarkFinder] = []
        if self.scissors and (found := self.text.find(f"\n{self.scissors}\n")) >= 0:
            marks += (Mark(found + 1, len(self.text), "plain"),)
        if self.comment:
            finders.append(partial(comment_marks, self.text, self.comment))
        if self.surface.styling.masks:
            finders.append(self.surface.styling.masks)
        return marks, finders

    def project(self, surface: Surface, focus: Focus | None) -> Projection:
        """How the draft shows on `surface`. With no `focus` it is not being edited."""
        self.surface, focus = surface, None if self.is_only_read else focus
        marks, finders = self.standing_marks()
        if self.shows_source or surface.line_for_line:
            marks = tuple(mark for mark in marks if mark.kind != "fold")
        if self.shows_source:
            marks += (Mark(0, len(self.text), "source" if self.is_markdown else "plain"),)
        options = Options(
            self.config,
            pictures=surface.pictures,
            editing=None if surface.is_submitted else self.reveal,
            line_for_line=surface.line_for_line,
            medium="page" if self.edits_file else "field",
            is_only_read=self.is_only_read,
        )
        return Projection(
            self.draft,
            self.layouts,
            options,
            surface.width,
            surface.metrics,
            focus,
            marks,
            finders,
            surface.styling,
            surface.is_one_row,
            self._held_columns,
        )

    def frame(
        self,
        projection: Projection,
        height: int,
        above: Sequence[Row] = (),
        below: Sequence[Row] = (),
    ) -> Frame:
        """Takes the draft's rows around the caret, and the other rows if there is room.

        Give the view of the frame that is drawn to `viewport.show`.
        """
        config, focus, width = self.config, projection.focus, projection.width
        if self.draft.is_too_long:
            below = [*lay_out([_PAUSED], width, projection.metrics), *below]
        if projection.options.editing is not None:
            below = [*self.panels.rows(width, projection.metrics, height - 1 - len(below)), *below]
        below = below[: height - 1]
        if len(above) + len(below) >= height:
            above = []
        room = min(height - len(above) - len(below), config.max_height or height)
        view = self.viewport.view(projection, focus.caret if focus else self.caret, room)
        rows: list[int | Row] = list(range(len(view.rows)))
        covered: dict[int, Row] = {}
        is_typing = focus and not focus.selection and self.text and not self.shows_source
        if is_typing and config.math and config.math_preview:
            with contained("previewing a formula"):
                tab = self.assistance.next_tab
                if preview := self._formula.of(projection, view, tab, fills_screen=self.edits_file):
                    rows, covered = preview.placed(view, width, room)
        return Frame(projection, view, [*above, *rows, *below], covered)

    # The first frame does without these four, so each is loaded on first use.

    @cached_property
    def motion(self) -> Motion:
        from richinput.editor.motion import Motion

        return Motion(self)

    @cached_property
    def pastes(self) -> Pastes:
        from richinput.editor.pastes import Pastes

        return Pastes(self)

    @cached_property
    def pointer(self) -> Pointer:
        from richinput.editor.pointer import Pointer

        return Pointer(self)

    @cached_property
    def _formula(self) -> FormulaPreview:
        from richinput.editor.formula_preview import FormulaPreview

        return FormulaPreview()

    @cached_property
    def _actions_by_key(self) -> dict[str, str]:
        return actions_by_key(self.config)

    def _leaves_text(self, edit: Edit) -> bool:
        is_as_long = edit.end - edit.start == len(edit.insert)
        return is_as_long and self.text.startswith(edit.insert, edit.start)

    def _make(self, edit: Edit | None) -> bool:
        """Makes an edit, if there is one, which may join the word being typed for undo."""
        if edit is None:
            return False
        text, change = self.text, Change(0, 0, 0)
        if not self._leaves_text(edit):
            text = f"{text[: edit.start]}{edit.insert}{text[edit.end :]}"
            change = Change(edit.start, edit.end, edit.start + len(edit.insert))
        kept = marks_after((mark for mark in self.marks if mark not in edit.removes), change)
        self._record(text, change, tuple(sorted(kept + edit.adds)), edit.caret, edit.anchor)
        return True

    def _record(
        self, text: str, change: Change, marks: Marks, caret: int, anchor: int | None
    ) -> None:
        if self.keeps_history and (not change.is_empty or marks != self.marks):
            group = self.host.undo_group()
            if group is not None and group is self._undo_group:
                self.history.join_next()
            self._undo_group = group
            self.history.record(text, change, (self.caret, caret), self.marks)
        self._take(text, change, marks, caret, anchor)

    def _step_history(self, *, forward: bool) -> None:
        if not self.keeps_history:
            self.host.step_history(forward=forward)
        elif restored := (self.history.redo if forward else self.history.undo)(self.marks):
            self._undo_group = None
            self._restore(self.history.text, restored)

    def _restore(self, text: str, restored: Restored) -> None:
        places = tuple(self.marks_of("place"))
        for change in restored.changes:
            places = marks_after(places, change)
        marks = sorted([*places, *(mark for mark in restored.marks if mark.kind != "place")])
        caret = min(restored.caret, len(text))
        self._take(text, find_change(self.text, text, caret), tuple(marks), caret, None)

    def _take(
        self, text: str, change: Change, marks: Marks, caret: int, anchor: int | None
    ) -> None:
        self.caret, self.anchor, self.prefix = caret, anchor, ""
        if text is not self.text or marks != self.marks:
            self.draft.update(text, change, marks)
        if not change.is_empty:
            self.viewport.note_edit(change.start)
            self.panels.close()
            for listener in self.listeners:
                listener(change)
