"""A question that takes the status row's place until one key answers it."""

from __future__ import annotations

import string
from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, Window

from richinput.ui.paint.hints import hints, wrapped


def take_every_key(
    keys: KeyBindings, handler: Callable[[KeyPressEvent], None], when: Filter
) -> None:
    """Binds all keys but Ctrl+C and what the terminal sends of itself."""
    others = {Keys.ControlC, Keys.SIGINT, Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.Ignore}
    for key in {*Keys, *string.printable} - others:
        keys.add(key, filter=when, eager=key != Keys.Any, save_before=lambda _: False)(handler)


class Answer(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]


_CANCEL = Answer("Esc", "cancel", lambda: None)


class QuestionBar:
    """The text keeps the focus meanwhile, so that what is open in it stays open."""

    def __init__(self) -> None:
        self._question = ""
        self._answers: tuple[Answer, ...] = ()
        self.is_open = Condition(lambda: bool(self._answers))
        window = Window(
            FormattedTextControl(self._fragments),
            style="class:richinput.bar",
            dont_extend_height=True,
        )
        self.container = ConditionalContainer(window, self.is_open)

    def ask(self, question: str, *answers: Answer, escape: Answer = _CANCEL) -> None:
        self._question, self._answers = question, (*answers, escape)

    def add_keys(self, keys: KeyBindings) -> None:
        take_every_key(keys, self._answer, self.is_open)

    def _answer(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = _CANCEL.key if key == Keys.Escape else key.lower()
        if chosen := [answer for answer in self._answers if answer.key == name]:
            self._answers = ()
            chosen[0].action()

    def _fragments(self) -> StyleAndTextTuples:
        choices = [(answer.key, answer.label) for answer in self._answers]
        return [*wrapped(self._question, "bold"), ("", "\n"), *hints(*choices)]
