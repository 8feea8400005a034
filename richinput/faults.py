"""The one place where a fault in the preview is kept from ending the host's program."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained(work: str) -> Iterator[None]:
    """Logs an exception from the block, and goes on with the caller's fallback after it.

    The record goes to the `richinput` logger, which prints nothing until the host gives it a
    handler. With `RICHINPUT_RAISE_FAULTS` set, as under test, the exception is raised instead.
    """
    try:
        yield
    except Exception:
        if os.environ.get("RICHINPUT_RAISE_FAULTS"):
            raise
        import logging

        logger = logging.getLogger("richinput")
        if logger.hasHandlers():  # Otherwise, logging would write over the prompt on stderr.
            logger.exception("A fault in %s; the text is shown without it", work)
