"""The keystroke benchmark on a kitty terminal, with formulas typeset and the worker kept busy."""

import asyncio
import itertools
import threading

import drafts
import keystroke

from richinput.pictures.lookup import Pictures
from richinput.pictures.surface import Surface
from richinput.rendering.pictures import PictureRequest
from richinput.ui.tty.link import TerminalLink

OURS = keystroke.HOSTS["ours"]


def on_kitty(**terminal):
    session = OURS(**terminal)
    link = TerminalLink.of(session.app)
    link.receive("\x1bP>|kitty(0.41.1)\x1b\\")
    return session


def keep_busy():
    pictures = Pictures()
    for number in itertools.count():
        request = PictureRequest("mermaid", f"flowchart LR\n  A[{number}] --> B --> C", 100)
        assert pictures.settle(Surface("kitty"), lambda: pictures(request)).rows  # noqa: B023


async def main():
    keystroke.HOSTS["ours"] = on_kitty
    threading.Thread(target=keep_busy, daemon=True).start()
    print("| Case | richinput, ms | Plain, ms | | Ratio | Target | p99 / median |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, size, target in (("1 KB", 1000, 1.0), ("16 KB", 16_000, 1.0), ("1 MB", 10**6, 0.5)):
        text = drafts.mixed(size)
        times = await keystroke.time_keys(
            ["ours", "plain"], text, keystroke.in_prose(text), "typing"
        )
        keystroke.report(f"{name}, typing", times, target)


if __name__ == "__main__":
    asyncio.run(main())
