"""A question that takes the status row's place until one key answers it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, Window

from richinput.ui.hints import hints, wrapped


def take_every_key(keys: KeyBindings, handler: Callable[[KeyPressEvent], None]) -> None:
    """All but Ctrl+C and what the terminal sends of itself."""
    others = {Keys.ControlC, Keys.SIGINT, Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.Ignore}
    for key in set(Keys) - others:
        keys.add(key, eager=key != Keys.Any)(handler)


class Answer(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]


class QuestionBar:
    """It holds the focus meanwhile, so no key reaches the text. Escape answers nothing."""

    def __init__(self) -> None:
        self._question = ""
        self._answers: tuple[Answer, ...] = ()
        self.is_open = Condition(lambda: bool(self._answers))
        keys = KeyBindings()
        take_every_key(keys, self._answer)
        self.window = Window(
            FormattedTextControl(self._fragments, focusable=True, key_bindings=keys),
            style="class:richinput.bar",
            always_hide_cursor=True,
            dont_extend_height=True,
        )
        self.container = ConditionalContainer(self.window, self.is_open)

    def ask(self, question: str, *answers: Answer) -> None:
        self._question, self._answers = question, answers
        get_app().layout.focus(self.window)

    def _answer(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key == Keys.Escape:
            self._close()
        for answer in self._answers:
            if key.lower() == answer.key:
                self._close()
                answer.action()

    def _close(self) -> None:
        self._answers = ()
        get_app().layout.focus_last()

    def _fragments(self) -> StyleAndTextTuples:
        choices = [(answer.key, answer.label) for answer in self._answers]
        return [*wrapped(self._question, "bold"), ("", "\n"), *hints(*choices, ("Esc", "cancel"))]
