"""The typing benchmark with formulas on screen as pictures, and the worker kept busy.

Each terminal's name selects a protocol. Give names as arguments to run only those.
"""

import asyncio
import itertools
import sys
import threading
import time

import drafts
import keystroke

from richinput.pictures.lookup import Pictures
from richinput.pictures.surface import Surface
from richinput.rendering.pictures import PictureRequest
from richinput.ui.tty.link import TerminalLink

OURS = keystroke.HOSTS["ours"]
# What a terminal answers that has sixel and cells of 10 by 20 pixels, and how its pictures begin.
REPLIES = "\x1b[6;20;10t", "\x1b[?62;4c"
TERMINALS = {
    "kitty": "\x1b_Ga=T",
    "foot": "\x1bP0;1;0q",
    "XTerm": "\x1bP0;1;0q",
    "WezTerm": "File=",
}


class Sink(keystroke.Sink):
    """Counts the pictures that are sent."""

    start, pictures = "", 0

    def write(self, text):
        Sink.pictures += text.count(Sink.start)
        return len(text)


def on(name):
    def host(**terminal):
        session = OURS(**terminal)
        for reply in (f"\x1bP>|{name}(400)\x1b\\", *REPLIES):
            TerminalLink.of(session.app).receive(reply)
        return session

    return host


def keep_busy():
    pictures = Pictures()
    for number in itertools.count():
        request = PictureRequest("mermaid", f"flowchart LR\n  A[{number}] --> B --> C", 100)
        assert pictures.settle(Surface("kitty"), lambda: pictures(request)).rows  # noqa: B023


async def settle(prompt, settle_plainly=keystroke.Prompt.settle):
    """Also waits until the pictures on screen are drawn."""
    attachment, deadline = getattr(prompt.session, "_attachment", None), time.monotonic() + 60
    while attachment and attachment._pictures._pictures.waiting and time.monotonic() < deadline:
        await asyncio.sleep(0.02)
    await settle_plainly(prompt)


async def main(names):
    keystroke.Sink, keystroke.Prompt.settle = Sink, settle
    threading.Thread(target=keep_busy, daemon=True).start()
    print("| Case | richinput, ms | Plain, ms | | Ratio | Target | p99 / median |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in names:
        keystroke.HOSTS["ours"], Sink.start = on(name), TERMINALS[name]
        for label, size, target, _ in keystroke.SIZES:
            text, Sink.pictures = drafts.mixed(size), 0
            caret = keystroke.in_prose(text)
            times = await keystroke.time_keys(["ours", "plain"], text, caret, "typing")
            assert Sink.pictures, "no picture was on screen"
            keystroke.report(f"{name}, {label}, {Sink.pictures} pictures sent", times, target)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or TERMINALS))
