"""Reads the key processor's undocumented queue."""

from __future__ import annotations

from itertools import islice

from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys


def queued_keys() -> list[KeyPress]:
    """Gives the first few keys that came in one read after the key being handled."""
    queue = islice(get_app().key_processor.input_queue, 4)
    return [
        press for press in queue if isinstance(press, KeyPress) and press.key != Keys.CPRResponse
    ]
