"""The keys that act on thinking and on the last answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from richinput.pictures.finding import pictures_in
from richinput.transcript.conversation import Conversation
from richinput.ui.keys.filters import all_of
from richinput.ui.tty.chords import key_sequences
from richinput.ui.tty.clipboard import copy


def transcript_bindings(
    session: PromptSession[Any], conversation: Conversation, last_answer: Callable[[], str]
) -> KeyBindings:
    config = conversation.config
    bindings = KeyBindings()

    def has_thinking() -> bool:
        return any(part.has_text or not part.finished for part in conversation.last_thoughts)

    def is_for_answer() -> bool:
        return not session.default_buffer.text and bool(last_answer())

    def full_thinking(event: KeyPressEvent) -> None:
        from richinput.ui.transcript.pager import open_pager

        thoughts = conversation.last_thoughts
        if thoughts[-1].finished:
            source = "\n\n".join(part.source.rstrip() for part in thoughts if part.has_text)
            open_pager(event.app, source, conversation.config)
        else:
            conversation.shows_all_thinking = not conversation.shows_all_thinking

    def view(event: KeyPressEvent) -> None:
        from richinput.ui.pictures.viewer import open_viewer

        if requests := pictures_in(last_answer(), conversation.config):
            open_viewer(event.app, requests, 0, conversation.config)
        else:
            event.app.output.bell()

    actions = {
        "full-thinking": (has_thinking, full_thinking),
        "copy-source": (is_for_answer, lambda event: copy(event.app, last_answer())),
        "viewer": (is_for_answer, view),
    }
    for action, (applies, handler) in actions.items():
        for name in config.keys_for(action):
            for keys, when in key_sequences(name):
                active = all_of(when, has_focus(session.default_buffer), Condition(applies))
                bindings.add(*keys, filter=active, save_before=lambda event: False)(handler)
    return bindings
