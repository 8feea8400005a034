"""Keystroke to flushed frame, beside a plain prompt and one with Pygments' Markdown lexer.

Each case is a real multiline prompt at 100x40. The prompts take turns, a few keys at a time,
so that a busy moment hits them alike. Give words as arguments to run only the matching cases.
"""

import asyncio
import contextlib
import gc
import io
import statistics
import subprocess
import sys
import time

import drafts
from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.output.vt100 import Vt100_Output
from pygments.lexers.markup import MarkdownLexer

import richinput

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
TYPING = list("so the **mean** of (most) runs is near one, and the rest we can drop. " * 3)
# The keys, and which of them are timed.
SCRIPTS = {
    "typing": (TYPING, None),
    "arrows": (([DOWN] * 15 + [RIGHT] * 5 + [UP] * 15 + [LEFT] * 5) * 3, None),
    "newline": (["a", "\r"] * 120, "\r"),
    "undo": (["a", " "] * 125 + ["\x1f"] * 120, "\x1f"),
    "fence": (["`", "`", "`", "\r", "a", "b", *["\x7f"] * 6] * 10, None),
}
HOSTS = {
    "ours": lambda **terminal: richinput.MarkdownSession("> ", multiline=True, **terminal),
    "span": lambda **terminal: richinput.MarkdownSession(
        "> ", multiline=True, config=richinput.Config(reveal="span"), **terminal
    ),
    "plain": lambda **terminal: PromptSession("> ", multiline=True, **terminal),
    "lexer": lambda **terminal: PromptSession(
        "> ", multiline=True, lexer=PygmentsLexer(MarkdownLexer), **terminal
    ),
}
PEERS = ["ours", "span", "plain"]
# Each draft, the target for typing in it, and the target for other keys.
SIZES = [("1 KB", 1000, 0.6, 1.0), ("16 KB", 16_000, 0.6, 1.0), ("1 MB", 10**6, 0.3, 0.5)]
TURN = 10


class Sink(io.StringIO):
    def write(self, text):
        return len(text)


class Prompt:
    def __init__(self, session, keyboard):
        self.session, self.keyboard = session, keyboard
        self.frame = asyncio.Event()
        session.app.after_render += lambda _: self.frame.set()

    async def press(self, key):
        """Milliseconds of processor time until the frame is flushed."""
        self.frame.clear()
        start = time.process_time()
        self.keyboard.send_text(key)
        await self.frame.wait()
        return (time.process_time() - start) * 1000

    async def settle(self):
        """Until background work is over, which shows as the process going idle."""
        while True:
            start = time.process_time()
            await asyncio.sleep(0.004)
            if time.process_time() - start < 0.001:
                return


@contextlib.asynccontextmanager
async def opened(host, text, caret):
    output = Vt100_Output(Sink(), lambda: Size(40, 100), term="xterm-256color", enable_cpr=False)
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        prompt = Prompt(HOSTS[host](input=keyboard, output=output), keyboard)
        prompt.session.app.erase_when_done = True
        running = asyncio.create_task(prompt.session.prompt_async(default=Document(text, caret)))
        await prompt.frame.wait()
        prompt.first_frame = time.perf_counter()
        await prompt.settle()
        yield prompt
        prompt.session.app.exit("")
        await running


async def time_keys(hosts, text, caret, script):
    keys, timed = SCRIPTS[script]
    times = {host: [] for host in hosts}
    async with contextlib.AsyncExitStack() as stack:
        prompts = {
            host: await stack.enter_async_context(opened(host, text, caret)) for host in hosts
        }
        for first in range(0, len(keys), TURN):
            for host, prompt in prompts.items():
                gc.collect()  # One prompt's garbage is not to be collected on another's time.
                # The lexer takes seconds a key in a large draft: a few keys tell enough.
                for key in keys[first : first + TURN] if sum(times[host]) < 4000 else ():
                    elapsed = await prompt.press(key)
                    if timed in (None, key):
                        times[host].append(elapsed)
                    if elapsed > 2000:
                        break
                await prompt.settle()
    return times


async def time_paste(text):
    times = {"ours": [], "plain": []}
    for _ in range(3):
        for host in times:
            async with opened(host, "", 0) as prompt:
                start = time.perf_counter()
                data = f"\x1b[200~{text}\x1b[201~"
                sending = asyncio.create_task(asyncio.to_thread(prompt.keyboard.send_text, data))
                while not prompt.session.default_buffer.text:
                    prompt.frame.clear()
                    await prompt.frame.wait()
                times[host].append((time.perf_counter() - start) * 1000)
                await sending
    return times


def time_import():
    def timed(before, statement):
        lines = ["from time import perf_counter as now", before, "start = now()", statement]
        code = "; ".join([*lines, "print(now() - start)"])
        return float(subprocess.check_output([sys.executable, "-c", code])) * 1000

    return {
        "ours": [timed("import prompt_toolkit", "import richinput") for _ in range(7)],
        "plain": [timed("pass", "import prompt_toolkit") for _ in range(7)],
    }


def report(case, times, target):
    """One row for each of our prompts in `times`: by block, then by span."""
    plain = statistics.median(times["plain"])
    lexer = f"{statistics.median(times['lexer']):,.0f}" if "lexer" in times else ""
    for host, name in (("ours", case), ("span", f"{case}, by span")):
        if host not in times:
            continue
        ordered = sorted(times[host])
        ours = statistics.median(ordered)
        tail = f"{ordered[int(len(ordered) * 0.99)] / ours:.1f}" if len(ordered) >= 100 else ""
        verdict = f"{target}{' MISSED' * (ours / plain > target)}"
        cells = [name, f"{ours:.1f}", f"{plain:.1f}", lexer, f"{ours / plain:.2f}", verdict, tail]
        print("| " + " | ".join(cells) + " |", flush=True)


def in_prose(text):
    """A caret inside the styled paragraph that is nearest the middle."""
    found = text.find(" and `", len(text) // 2)
    return found if found >= 0 else text.rindex(" and `")


async def main(words):
    def is_wanted(case):
        return all(word in case for word in words)

    print("| Case | richinput, ms | Plain, ms | Pygments, ms | Ratio | Target | p99 / median |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, size, typing_target, target in SIZES:
        text = drafts.mixed(size)
        for script in ("typing", "arrows", "newline", "undo"):
            if is_wanted(case := f"{name}, {script}"):
                times = await time_keys(PEERS, text, in_prose(text), script)
                if script == "typing" and not words:
                    times |= await time_keys(["lexer"], text, in_prose(text), script)
                report(case, times, typing_target if script == "typing" else target)
    for case, shape in drafts.hard_shapes().items():
        if is_wanted(case):
            caret = shape.index(" the ", len(shape) // 2)
            report(case, await time_keys(PEERS, shape, caret, "typing"), 1.0)
    if is_wanted(case := "1 MB, opening a fence at the top"):
        report(case, await time_keys(PEERS, "\n" + text, 0, "fence"), 1.0)
    if is_wanted(case := "1 MB paste, first frame"):
        report(case, await time_paste(text), 0.5)
    if is_wanted(case := "import, beside prompt_toolkit's"):
        report(case, time_import(), 0.2)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
