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
    """All but Ctrl+C and what the terminal sends of itself."""
    others = {Keys.ControlC, Keys.SIGINT, Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.Ignore}
    for key in {*Keys, *string.printable} - others:
        keys.add(key, filter=when, eager=key != Keys.Any, save_before=lambda _: False)(handler)


class Answer(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]


class QuestionBar:
    """The text keeps the focus, so that its open block does not close. Escape answers nothing."""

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

    def ask(self, question: str, *answers: Answer) -> None:
        self._question, self._answers = question, answers

    def add_keys(self, keys: KeyBindings) -> None:
        take_every_key(keys, self._answer, self.is_open)

    def _answer(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        chosen = [answer for answer in self._answers if answer.key == key.lower()]
        if chosen or key == Keys.Escape:
            self._answers = ()
        if chosen:
            chosen[0].action()

    def _fragments(self) -> StyleAndTextTuples:
        choices = [(answer.key, answer.label) for answer in self._answers]
        return [*wrapped(self._question, "bold"), ("", "\n"), *hints(*choices, ("Esc", "cancel"))]
