"""What 1,000 prompts of 100 keys leave behind, and how cost grows with the draft."""

import asyncio
import gc
import os
import threading
import time
import tracemalloc
from random import Random

import drafts
from keystroke import LEFT, UP, opened

import richinput


def resident_megabytes():
    with open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


async def many_prompts():
    print("| Prompts | Keys | Resident, MB | Threads | Descriptors |\n|--:|--:|--:|--:|--:|")
    random, text = Random(0), drafts.mixed(300_000)
    keys = [*"abcdefg   *`$(\\", "\r", "\x7f", UP, LEFT]
    for count in range(1, 1001):
        start = random.randrange(len(text) - 500)
        async with opened("ours", text[start : start + 500], 500) as prompt:
            for _ in range(10):
                await prompt.press("".join(random.choices(keys, k=10)))
        if count % 250 == 0:
            gc.collect()
            held = resident_megabytes(), threading.active_count(), len(os.listdir("/dev/fd"))
            print(
                "| {:,} | {:,} | {:.0f} | {} | {} |".format(count, count * 100, *held), flush=True
            )


async def growth():
    print("\n| Draft | Parsing it all, s | `render`, s | Held by a prompt, MB |\n|--:|--:|--:|--:|")
    for size in (100_000, 1_000_000):
        text = drafts.mixed(size)
        start = time.process_time()
        async with opened("ours", text, len(text)):
            parsed = time.process_time()
        richinput.render(text)
        rendered = time.process_time()
        tracemalloc.start()
        async with opened("ours", text, len(text)):
            held = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        print(f"| {size:,} | {parsed - start:.2f} | {rendered - parsed:.2f} | {held:.1f} |")


if __name__ == "__main__":
    asyncio.run(many_prompts())
    asyncio.run(growth())
