"""The keys that act on thinking, on a tool's long output and on the last answer."""

from __future__ import annotations

from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from richinput.pictures.finding import pictures_in
from richinput.transcript.conversation import Conversation, Page
from richinput.transcript.running import Running
from richinput.ui.keys.filters import all_of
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

    def pages() -> list[Page]:
        return [
            page
            for page in [*conversation.pages]
            if not isinstance(page, list) or any(part.has_text for part in page)
        ]

    def is_for_answer() -> bool:
        return not session.default_buffer.text and running.last_answer is not None

    def full_thinking(event: KeyPressEvent) -> None:
        from richinput.ui.transcript.pager import open_pager

        if is_thinking():
            conversation.shows_all_thinking = not conversation.shows_all_thinking
        else:
            open_pager(event.app, pages(), conversation.config)

    def copy_answer(event: KeyPressEvent) -> None:
        running.say(copy(event.app, last_answer()))

    def view(event: KeyPressEvent) -> None:
        from richinput.ui.pictures.viewer import open_viewer

        if requests := pictures_in(last_answer(), conversation.config):
            open_viewer(event.app, requests, 0, conversation.config)
        else:
            event.app.output.bell()

    actions = {
        "full-thinking": (lambda: is_thinking() or bool(pages()), full_thinking),
        "copy-source": (is_for_answer, copy_answer),
        "viewer": (is_for_answer, view),
    }
    for action, (applies, handler) in actions.items():
        for name in config.keys_for(action):
            for keys, when in key_sequences(name):
                active = all_of(when, has_focus(session.default_buffer), Condition(applies))
                bindings.add(*keys, filter=active, save_before=lambda event: False)(handler)
    return bindings
