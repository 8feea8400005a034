"""A paste of a log, and the keys after it, beside a plain prompt at 100x40.

A 1 MB paste should show no later than in the plain prompt, and a key after it should cost what it
does after a paste of 1 KB.
"""

import asyncio
import statistics

from keystroke import TYPING, opened

LINE = "2024-05-01 10:00:{:02} INFO  worker[3]: *retry* of GET /items/{} took 12 ms # slow\n"
ROUNDS = 5


def log(size):
    return "".join(LINE.format(number % 60, number) for number in range(size // len(LINE)))


async def paste_and_type(host, text, keys):
    async with opened(host, "", 0) as prompt:
        prompt.frame.clear()
        loop = asyncio.get_running_loop()
        start = loop.time()
        # A pipe holds less than the paste, so another thread writes it.
        await asyncio.to_thread(prompt.keyboard.send_text, f"\x1b[200~{text}\x1b[201~")
        while len(prompt.session.default_buffer.text) < len(text) or not prompt.frame.is_set():
            prompt.frame.clear()
            await prompt.frame.wait()
        shown = (loop.time() - start) * 1000
        await prompt.settle()
        return shown, statistics.median([await prompt.press(key) for key in keys])


async def main():
    results = {}
    for _ in range(ROUNDS):
        for name, size in (("1 KB", 1000), ("1 MB", 10**6)):
            for host in ("ours", "plain"):
                keys = TYPING[:60] if host == "ours" else TYPING[:5]
                found = await paste_and_type(host, log(size), keys)
                results.setdefault((name, host), []).append(found)
    medians = {
        case: [statistics.median(times) for times in zip(*rounds, strict=True)]
        for case, rounds in results.items()
    }
    for (name, host), (shown, key) in medians.items():
        print(f"{name}, {host:5}  shown in {shown:7.1f} ms, then {key:5.1f} ms a key")
    large, small, plain = medians["1 MB", "ours"], medians["1 KB", "ours"], medians["1 MB", "plain"]
    print(f"1 MB shown, against the plain prompt: {large[0] / plain[0]:.2f} (target 1.0)")
    print(f"A key after 1 MB, against one after 1 KB: {large[1] / small[1]:.2f} (target 1.0)")


if __name__ == "__main__":
    asyncio.run(main())
