"""What a paste does to a draft, the menu that changes it, and pastes of the clipboard's image."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from assist.paste_kinds import is_markdown, likely_pastes
from assist.pasting import Shape, is_in_fence_or_formula, prefix_at
from assist.values import Context
from richinput.config.actions import spoken
from richinput.config.options import Config
from richinput.editor.clipboard import NoImage, clipboard_images
from richinput.editor.draft import Edit
from richinput.editor.editor import Editor, Surface
from richinput.editor.folds import fold_of
from richinput.editor.marks import Mark, Marks, command_marks, remembered_marks
from richinput.editor.panels import Menu
from richinput.editor.projection import Projection
from richinput.lines.model import Line
from richinput.text.controls import unify_line_breaks
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics
from richinput.text.ranges import Range

_SHAPES: dict[str, Shape] = {"f": "fence", "q": "quote", "t": "table"}
_IMAGE_PATH = re.compile(r"""['"]?(?:[~.]*/|\w:\\|file:).*\.(?:png|jpe?g|gif|webp)['"]? *""", re.I)
_BLANK_LINES = re.compile(r"\s*(?=\n.*\S)")
_LONGEST_DROP = 4096
# Up to this many lines of a paste in a quote or an item are marked one by one.
_MOST_MARKED_LINES = 40


def marks_for(text: str, config: Config, width: int) -> Marks:
    """The marks of a text that comes back, as from history. Those of an unknown one are guessed."""
    marks = remembered_marks(text)
    if marks is None:
        marks = ()
        for number, (start, end) in enumerate(likely_pastes(text), 1):
            marks += Mark(start, end, "paste", str(number)), Mark(start, end, "verbatim")
            marks += fold_of(text[start:end], start, config.fold_lines, width)
    return marks


def runs_as_typed(
    text: str, config: Config, width: int, metrics: Metrics
) -> Iterator[tuple[int, int, Iterator[Line]]]:
    """Finds the whole lines of a message that hold a command or a paste, as a field shows them.

    A run takes in the blank lines that part it from the text around it.
    """
    marks = marks_for(text, config, width)
    as_typed = [
        mark for mark in (*command_marks(text), *marks) if mark.kind in ("token", "verbatim")
    ]
    if not as_typed:
        return
    editor = Editor(config=config)
    editor.reset(text, marks=marks)
    editor.shows_source = False
    editor.draft.parse_through(len(text))
    projection = editor.project(Surface(width, metrics, is_submitted=True), None)
    runs: list[Range] = []
    for mark in sorted(as_typed):
        start, end = projection.piece_at(mark.start).start, projection.piece_at(mark.end).end
        above = len(text[:start].rstrip())
        start = line_end(text, above) + 1 if above else line_start(text, start)
        end = blanks.end() if (blanks := _BLANK_LINES.match(text, end)) else line_end(text, end)
        if runs and start <= runs[-1].end + 1:
            start = runs.pop().start
        runs.append(Range(start, end))
    for start, end in runs:
        yield start, end, _lines_of(projection, start, end)


def _lines_of(projection: Projection, position: int, end: int) -> Iterator[Line]:
    while position <= end:
        piece = projection.piece_at(position)
        yield from (Line(row.spans, wrap="char") for row in piece.rows)
        position = piece.stop


class Pastes:
    """Each paste of several lines has a "paste" mark, whose value counts up from 1."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        # Where the last paste began, and the caret and the length of the text after it.
        self._last = 0, -1, -1
        # The text and the marks from before each choice that changed only marks.
        self._choices: list[tuple[str, Marks]] = []
        self._own_markdown = ""

    def note_copy(self, start: int, end: int) -> None:
        """Markdown that is copied from the draft is still Markdown when it is pasted back."""
        verbatim = self._editor.marks_of("verbatim")
        is_verbatim = any(mark.start < end and start < mark.end for mark in verbatim)
        self._own_markdown = "" if is_verbatim else self._editor.text[start:end]

    def marks_of(self, text: str) -> Marks:
        return marks_for(text, self._editor.config, self._editor.surface.width)

    def paste(self, data: str, *, replaces: bool = True, typed: str | None = None) -> None:
        """Pastes at the caret or, if it `replaces`, over the selection.

        A terminal that marks no pastes gives one in parts. Then `typed` is the part that has
        just come as keys, or "" if this goes on from the last part that was pasted.
        """
        editor, text = self._editor, unify_line_breaks(data)
        if not replaces and ("\n" in text.strip() or "|" in text):  # An address still links it.
            editor.anchor = None
        start, end = editor.selection if replaces and editor.selection else (editor.caret,) * 2
        began = start
        if typed and editor.text.endswith(typed, 0, start):
            began -= len(typed)
        elif typed == "" and self._last[1:] == (editor.caret, len(editor.text)):
            began = self._last[0]
        is_literal = is_in_fence_or_formula(editor.draft.readable, began, self._context_at(began))
        edit = editor.assistance.plan_paste(text, began) or Edit.replacing(start, end, text)
        began = min(began, edit.start)
        pasted = editor.text[began : edit.start] + edit.insert[: edit.caret - edit.start]
        whole = editor.text[began:start] + text
        # What an earlier part of it was taken for is decided anew.
        earlier = tuple(mark for mark in editor.marks if began <= mark.start < mark.end <= start)
        marks = () if is_literal else self._new_marks(began, pasted.removesuffix("\n"), whole)
        editor.apply(edit._replace(adds=marks, removes=earlier if marks else ()))
        self._last = began, editor.caret, len(editor.text)
        if marks:
            self._hint(any(mark.kind == "verbatim" for mark in marks))

    def _new_marks(self, start: int, pasted: str, original: str) -> Marks:
        """`pasted` is `original` as it stands in the draft, with any prefixes that it got."""
        editor = self._editor
        is_drop = len(original) < _LONGEST_DROP and all(
            map(_IMAGE_PATH.fullmatch, original.strip().split("\n"))
        )
        is_one_line = "\n" not in pasted.strip("\n") and not self._fold(start, pasted)
        if is_drop or is_one_line or not editor.is_markdown:
            return ()
        number = max((int(mark.value) for mark in editor.marks_of("paste")), default=0) + 1
        paste = Mark(start, start + len(pasted), "paste", str(number))
        is_in_verbatim = any(m.start < start < m.end for m in editor.marks_of("verbatim"))
        is_rendered = original == self._own_markdown or is_markdown(original)
        if editor.edits_file or (is_rendered and not is_in_verbatim):
            return (paste,)
        return (paste, *self._verbatim(start, pasted))

    def _context_at(self, position: int) -> Context:
        draft = self._editor.draft
        return draft.context_before(position) or Context(line_start(draft.text, position))

    def _fold(self, start: int, pasted: str) -> Marks:
        editor = self._editor
        return fold_of(pasted, start, editor.config.fold_lines, editor.surface.width)

    def _verbatim(self, start: int, pasted: str) -> Marks:
        """The prefixes of a short paste stay readable, so that its quote or list goes on."""
        fold = self._fold(start, pasted)
        prefix = prefix_at(self._editor.draft.readable, start, self._context_at(start))
        if fold or not prefix or pasted.count("\n") > _MOST_MARKED_LINES:
            return (Mark(start, start + len(pasted), "verbatim"), *fold)
        lines = re.finditer(
            rf"(?:\A|\n(?:{re.escape(prefix)}|{re.escape(prefix.rstrip())})?)(.*)", pasted
        )
        return tuple(
            Mark(start + at.start(1), start + at.end(1), "verbatim") for at in lines if at[1]
        )

    def _hint(self, is_verbatim: bool) -> None:
        editor = self._editor
        keys = editor.config.keys_for("paste-menu")
        if keys and not editor.surface.is_one_row:
            shown = "Pasted" if editor.edits_file else "Verbatim" if is_verbatim else "Markdown"
            editor.panels.say(f"{shown} · {spoken(keys[0])} for options")

    def open_menu(self) -> None:
        """Offers what can be made of the paste at the caret, or else of the last one."""
        editor = self._editor
        pastes = editor.marks_of("paste")
        if not pastes:
            editor.panels.say("There is no paste of several lines.")
            return
        caret = editor.caret
        paste = max(pastes, key=lambda mark: (mark.touches(caret, caret), int(mark.value)))
        choices = {key: partial(self._shaped, paste, shape) for key, shape in _SHAPES.items()}
        hints = [(key, str(shape)) for key, shape in _SHAPES.items()]
        if not editor.edits_file:
            choices["v"] = partial(self._shown, paste, verbatim=True)
            choices["m"] = partial(self._shown, paste, verbatim=False)
            hints[:0] = ("v", "verbatim"), ("m", "Markdown")
        editor.panels.close()
        editor.panels.menu = Menu(choices, hints)

    def _inside(self, paste: Mark) -> Marks:
        """The marks that say how a paste shows."""
        return tuple(
            mark
            for mark in self._editor.marks
            if mark.kind in ("verbatim", "fold") and paste.start <= mark.start < paste.end
        )

    def _shown(self, paste: Mark, *, verbatim: bool) -> Edit | None:
        editor, old = self._editor, self._inside(paste)
        new = self._verbatim(paste.start, editor.text[paste.start : paste.end]) if verbatim else ()
        if sorted(new) == sorted(old):
            return None
        if not editor.keeps_history:
            self._choices.append((editor.text, editor.marks))
        return Edit.moving(editor.caret, editor.anchor)._replace(adds=new, removes=old)

    def _shaped(self, paste: Mark, shape: Shape) -> Edit | None:
        editor = self._editor
        context = self._context_at(paste.start)
        plan = editor.assistance.planner.plan_shape(
            editor.text, paste.start, paste.end, shape, context=context
        )
        if plan is None:
            editor.panels.say("It has no rows of tab- or comma-separated values.")
            return None
        editor.remember()  # A host's undo brings back only the text.
        edit = Edit(plan.start, plan.end, plan.insert, plan.cursor)
        start = edit.start + len(edit.insert) - len(edit.insert.lstrip("\n"))
        shaped = paste._replace(start=start, end=edit.start + len(edit.insert.rstrip(" \n>")))
        return edit._replace(adds=(shaped,), removes=(paste, *self._inside(paste)))

    def step_hosts_history(self, step: Callable[[], None], *, forward: bool) -> None:
        """Undoes or redoes by `step`, which knows only text, and brings the marks back too."""
        editor = self._editor
        if not forward and self._choices and self._choices[-1][0] == editor.text:
            editor.marks = self._choices.pop()[1]
            return
        editor.remember()
        step()
        if (marks := remembered_marks(editor.text)) is not None:
            editor.marks = marks

    def paste_image(self, allow: Callable[[str], None]) -> Edit | None:
        """Inserts the path of a private copy of the clipboard's image, and has `allow` admit it."""
        editor = self._editor
        try:
            paths = clipboard_images()
            for path in paths:
                allow(path)
        except (NoImage, ValueError) as error:
            editor.panels.say(str(error))
            return None
        start, end = editor.selection or (editor.caret, editor.caret)
        lead = " " if editor.text[start - 1 : start].strip() else ""
        words = (f'"{path}"' if " " in path else path for path in paths)
        return Edit.replacing(start, end, f"{lead}{' '.join(words)} ")
