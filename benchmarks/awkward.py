"""The slowest answer to a key in each awkward draft, under a 2 GB cap."""

import asyncio
import resource
import sys
import time
from pathlib import Path

from keystroke import DOWN, LEFT, UP, opened

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))
from awkward_drafts import AWKWARD

KEYS = ["a", LEFT, "\x7f", UP, "$", "x", UP, DOWN, "\r", "*", "\x1f"]
LIMIT_MS = 500


async def main(words):
    print("| Draft | First frame, ms | Slowest key, ms |\n|---|--:|--:|")
    for name, text in AWKWARD.items():
        if not all(word in name for word in words):
            continue
        first = slowest = 0
        for caret in (len(text), len(text) // 2, 0):
            start = time.perf_counter()
            async with opened("ours", text, caret) as prompt:
                first = max(first, (prompt.first_frame - start) * 1000)
                slowest = max(slowest, *[await prompt.press(key) for key in KEYS])
        print(
            f"| {name} | {first:.0f} | {slowest:.0f}{' MISSED' * (slowest > LIMIT_MS)} |",
            flush=True,
        )


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    asyncio.run(main(sys.argv[1:]))
