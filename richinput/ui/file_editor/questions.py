"""The editor's questions, in rows above the status row or in its place."""

from __future__ import annotations

import string
from collections.abc import Callable, Set
from functools import partial
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyBindingsBase, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from richinput.choosing import Choosing
from richinput.text.controls import visible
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
                next(answer for answer in answers if answer.key == key).action()

        def clock() -> float:
            loop = get_app().loop
            return loop.time() if loop else 0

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
        choices = [(answer.key, answer.label) for answer in self._answers]
        return [*wrapped(self._question, "bold"), ("", "\n"), *hints(*choices)]

    def _choices(self) -> StyleAndTextTuples:
        choosing = self._choosing
        if choosing is None:
            return []
        choosing.show()

        def click(key: str, event: MouseEvent) -> None:
            if event.event_type == MouseEventType.MOUSE_UP:
                choosing.click(key)

        fragments = wrapped(self._put_question, "bold")
        for key, label in choosing.choices.items():
            mark, style = ("›", "reverse") if key == choosing.selected else (" ", "")
            fragments += [("", f"\n {mark}"), (f"bold {style}", f" {key} ", partial(click, key))]
            fragments.append((style, f"{visible(label)[: columns()]} ", partial(click, key)))
        return [*fragments, ("", "\n"), *wrapped(choosing.hint, "italic")]
