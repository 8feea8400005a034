"""The keys that act on thinking, on a tool's long output and on the last answer."""

from __future__ import annotations

from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from richinput.pictures.finding import pictures_in
from richinput.transcript.conversation import Conversation
from richinput.transcript.running import Running
from richinput.ui.keys.filters import all_of
from richinput.ui.transcript.pager import open_pager
from richinput.ui.tty.chords import key_sequences
from richinput.ui.tty.clipboard import copy


def transcript_bindings(
    session: PromptSession[Any], conversation: Conversation, running: Running
) -> KeyBindings:
    config = conversation.config
    bindings = KeyBindings()

    def last_answer() -> str:
        return turn.source if (turn := running.last_answer) else ""

    def is_thinking() -> bool:
        return any(not part.finished for part in conversation.last_thoughts)

    def is_for_answer() -> bool:
        return not session.default_buffer.text and running.last_answer is not None

    def full_thinking(event: KeyPressEvent) -> None:
        if is_thinking() and not running.question:
            conversation.shows_all_thinking = not conversation.shows_all_thinking
        else:
            open_pager(event.app, running.pages, conversation.config)

    def copy_answer(event: KeyPressEvent) -> None:
        running.say(copy(event.app, last_answer()))

    def view(event: KeyPressEvent) -> None:
        from richinput.ui.pictures.viewer import open_viewer

        if requests := pictures_in(last_answer(), conversation.config):
            open_viewer(event.app, requests, 0, conversation.config)
        else:
            event.app.output.bell()

    actions = {
        "full-thinking": (lambda: is_thinking() or bool(running.pages), full_thinking),
        "copy-source": (is_for_answer, copy_answer),
        "viewer": (is_for_answer, view),
    }
    for action, (applies, handler) in actions.items():
        for name in config.keys_for(action):
            for keys, when in key_sequences(name):
                active = all_of(when, has_focus(session.default_buffer), Condition(applies))
                # Being eager puts the pager's key before the question, which then keeps the keys.
                eager = (
                    Condition(lambda: bool(running.question))
                    if action == "full-thinking"
                    else False
                )
                bindings.add(*keys, filter=active, eager=eager, save_before=lambda _: False)(
                    handler
                )
    return bindings
