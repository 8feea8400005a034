"""The editor's questions, in rows above the status row or in its place."""

from __future__ import annotations

import string
from collections.abc import Callable, Set
from functools import partial
from itertools import chain
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.key_binding import KeyBindings, KeyBindingsBase, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from richinput.choosing import Choosing
from richinput.text.controls import visible
from richinput.ui.file_editor.bars import clipped
from richinput.ui.paint import columns, hints, wrapped
from richinput.ui.tty.answering import answering_bindings


def take_every_key(
    keys: KeyBindings,
    handler: Callable[[KeyPressEvent], None],
    when: Filter,
    but: Set[str] = frozenset(),
) -> None:
    """Binds all keys but Ctrl+C and what the terminal sends of itself."""
    others = {Keys.ControlC, Keys.SIGINT, Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.Ignore}
    for key in {*Keys, *string.printable} - others - but:
        keys.add(key, filter=when, eager=key != Keys.Any, save_before=lambda _: False)(handler)


class Answer(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]


_CANCEL = Answer("Esc", "cancel", lambda: None)
_OTHER_ROWS = 3  # One of the text, the rule, and the last row.


def _rows(fragments: Callable[[], StyleAndTextTuples], when: Filter) -> ConditionalContainer:
    control = FormattedTextControl(fragments)
    window = Window(control, style="class:richinput.bar", dont_extend_height=True)
    rule = Window(height=1, char="─", style="class:richinput.rule")
    return ConditionalContainer(HSplit([rule, window]), when)


class QuestionBar:
    """The text keeps the focus meanwhile, so that what is open in it stays open.

    `ask` is for a question that the user's own key raised, which one key answers. `put` is for
    one that they did not expect, and may be typing through.
    """

    def __init__(self) -> None:
        self._question = self._put_question = ""
        self._answers: tuple[Answer, ...] = ()
        self._choosing: Choosing | None = None
        self.is_open = Condition(lambda: bool(self._answers))
        is_put = Condition(lambda: self._choosing is not None) & ~self.is_open
        self.container = HSplit([_rows(self._choices, is_put), _rows(self._keys, self.is_open)])

    def ask(self, question: str, *answers: Answer, escape: Answer = _CANCEL) -> None:
        self._question, self._answers = question, (*answers, escape)

    def put(self, question: str, *answers: Answer) -> None:
        def on_answer(key: str | None) -> None:
            self.withdraw()
            if key:
                actions[key]()

        def clock() -> float:
            loop = get_app().loop
            return loop.time() if loop else 0

        actions = {answer.key: answer.action for answer in answers}
        labels = {answer.key: answer.label for answer in answers}
        self._put_question, self._choosing = question, Choosing(labels, on_answer, clock=clock)

    def withdraw(self) -> None:
        self._choosing = None

    def add_keys(self, keys: KeyBindings) -> None:
        take_every_key(keys, self._answer, self.is_open)

    def choosing_keys(self, when: Filter) -> KeyBindingsBase:
        return answering_bindings(lambda: self._choosing if self._choosing and when() else None)

    def _answer(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = _CANCEL.key if key == Keys.Escape else key.lower()
        if chosen := [answer for answer in self._answers if answer.key == name]:
            self._answers = ()
            chosen[0].action()

    def _keys(self) -> StyleAndTextTuples:
        choices = hints(*((answer.key, answer.label) for answer in self._answers))
        room = get_app().output.get_size().rows - _OTHER_ROWS - choices.count(("", "\n"))
        return [*_first_rows(self._question, max(1, room), "bold"), ("", "\n"), *choices]

    def _choices(self) -> StyleAndTextTuples:
        choosing = self._choosing
        if choosing is None:
            return []
        choosing.show()

        def click(key: str, event: MouseEvent) -> None:
            if event.event_type == MouseEventType.MOUSE_UP:
                choosing.click(key)

        def choice(key: str) -> StyleAndTextTuples:
            mark, style = ("›", "reverse") if key == choosing.selected else (" ", "")
            label = clipped(visible(choosing.choices[key]), columns() - 6)
            return [
                ("", f"\n {mark}"),
                (f"bold {style}", f" {key} ", partial(click, key)),
                (style, f"{label} ", partial(click, key)),
            ]

        # The choices get rows first, then the question, then the hint.
        room = max(2, get_app().output.get_size().rows - _OTHER_ROWS)
        keys = [*choosing.choices]
        first = max(0, keys.index(choosing.selected or keys[0]) + 2 - room)
        shown = keys[first : first + room - 1]
        hidden = f"⋮ {len(keys) - len(shown)} more · " if shown != keys else ""
        fragments = _first_rows(hidden + self._put_question, room - len(shown), "bold")
        fragments += chain.from_iterable(map(choice, shown))
        if (left := room - 1 - fragment_list_to_text(fragments).count("\n")) > 0:
            fragments += [("", "\n"), *_first_rows(choosing.hint, left, "italic")]
        return fragments


def _first_rows(message: str, most: int, style: str) -> StyleAndTextTuples:
    rows = fragment_list_to_text(wrapped(message)).split("\n")
    if len(rows) > most:
        rows[most - 1 :] = [clipped("".join(rows[most - 1 :]) + " …", columns())]
    return [(style, "\n".join(rows))]
