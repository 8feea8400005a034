"""The one place where a fault in the preview is kept from ending the host's program."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, ContextDecorator


class contained(AbstractContextManager[None], ContextDecorator):
    """Logs an exception from the block, and goes on with the caller's fallback after it.

    The record goes to the `richinput` logger, which prints nothing until the host gives it a
    handler. With `RICHINPUT_RAISE_FAULTS` set, as under test, the exception is raised instead.
    """

    def __init__(self, work: str) -> None:
        self._work = work

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Exception) or os.environ.get("RICHINPUT_RAISE_FAULTS"):
            return False
        import logging

        logger = logging.getLogger("richinput")
        if logger.hasHandlers():  # Otherwise, logging would write over the prompt on stderr.
            message = "A fault in %s; the text is shown without it"
            logger.error(message, self._work, exc_info=error)
        return True
