"""Lets one piece of code wait in a coroutine or in a plain thread.

Such code is a generator of `Waits`: it yields the seconds to sleep before it is resumed.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Generator
from contextlib import closing

Waits = Generator[float, None, None]


def wait(waits: Waits) -> None:
    with closing(waits):
        for seconds in waits:
            time.sleep(seconds)


async def wait_async(waits: Waits) -> None:
    with closing(waits):
        for seconds in waits:
            await asyncio.sleep(seconds)


def is_on(loop: asyncio.AbstractEventLoop | None) -> bool:
    """Whether the caller is running on `loop`, and so would hold it up by blocking."""
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False
