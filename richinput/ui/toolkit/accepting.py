"""Hears of a buffer being accepted, by standing in for `Buffer.validate_and_handle`.

There is no event for this, and a host may replace `accept_handler` at any time.
"""

from __future__ import annotations

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer


def before_accept(buffer: Buffer, callback: Callable[[], None]) -> Callable[[], None]:
    """Calls `callback` for a valid text, ahead of the accept handler. Returns what ends this."""
    own, accept = vars(buffer), buffer.validate_and_handle
    earlier = own.get("validate_and_handle")

    def validate_and_handle() -> None:
        if buffer.validate(set_cursor=True):  # The buffer keeps the verdict for `accept`.
            callback()
        accept()

    def stop() -> None:
        if own.get("validate_and_handle") is validate_and_handle:
            del own["validate_and_handle"]
            own.update({"validate_and_handle": earlier} if earlier else {})

    own["validate_and_handle"] = validate_and_handle
    return stop
