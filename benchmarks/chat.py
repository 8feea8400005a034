"""What a `Chat` adds to a key and to a message, beside a plain prompt in the same run.

The times are of CPU, apart from those of mentions, whose search has a thread and a process.
"""

import asyncio
import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from keystroke import TYPING, Prompt, Sink
from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

import richinput

PARAGRAPH = "Some **prose** with $x^2$ in it, and a few more words to fill the line up.\n\n"


@contextlib.asynccontextmanager
async def opened(host, text="", **options):
    output = Vt100_Output(Sink(), lambda: Size(40, 100), term="xterm-256color", enable_cpr=False)
    async with contextlib.AsyncExitStack() as stack:
        keyboard = stack.enter_context(create_pipe_input())
        stack.enter_context(create_app_session(keyboard, output))
        if host == "chat":
            chat = await stack.enter_async_context(richinput.Chat(status="model", **options))
            prompt = Prompt(chat._own_session, keyboard)
            prompt.chat = chat
        else:
            prompt = Prompt(PromptSession("> ", input=keyboard, output=output), keyboard)
            running = asyncio.create_task(prompt.session.prompt_async())
            stack.push_async_callback(asyncio.wait, [running])
            stack.callback(running.cancel)
            await prompt.frame.wait()
        prompt.session.default_buffer.insert_text(text)
        await prompt.settle()
        yield prompt


async def typing(size):
    text, times = PARAGRAPH * (size // len(PARAGRAPH)), {"chat": [], "plain": []}
    async with opened("chat", text, mentions=".") as chat, opened("plain", text) as plain:
        for key in TYPING:
            for host, prompt in (("chat", chat), ("plain", plain)):
                start = time.process_time()
                await prompt.press(key)
                times[host].append((time.process_time() - start) * 1000)
    ours, theirs = map(statistics.median, times.values())
    print(f"A key in {size // 1000} KB: {ours:.2f} ms, {ours / theirs:.2f} of a plain prompt's")


async def sending(size):
    times = []
    async with opened("chat", mentions=".") as prompt:
        for _ in range(10):
            prompt.session.default_buffer.insert_text(PARAGRAPH * (size // len(PARAGRAPH)))
            await prompt.settle()
            start = time.process_time()
            prompt.keyboard.send_text("\r")
            await anext(prompt.chat)
            times.append((time.process_time() - start) * 1000)
    print(f"Enter to the host, {size // 1000} KB: {statistics.median(times):.1f} ms")


async def mentioning(count):
    with tempfile.TemporaryDirectory() as root:
        for number in range(count):
            path = Path(root, f"part{number // 200}", f"module_{number}.py")
            if not number % 200:
                path.parent.mkdir()
            path.touch()
        subprocess.run(["git", "init", "-q", root], check=True)
        async with opened("chat", mentions=root) as prompt:
            times = []
            for key in "@module_999":
                times.append(await prompt.press(key))
                await asyncio.sleep(0.05)
            await prompt.press("9")
            start = time.perf_counter()
            while prompt.chat._composer._menu.is_searching:
                await asyncio.sleep(0.001)
            found = (time.perf_counter() - start) * 1000
    keys = f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f}"
    print(f"A key of a mention in {count:,} files: {keys}; matches {found:.0f} ms later")


def plug_in():
    code = (
        "import llm.cli, time; start = time.process_time()\n"
        "from richinput.integrations import llm_plugin\n"
        "llm_plugin.register_commands(llm.cli.cli); print(time.process_time() - start)"
    )
    command = [sys.executable, "-c", f"import sys; sys._called_from_test = True\n{code}"]
    seconds = statistics.median(float(subprocess.check_output(command)) for _ in range(5))
    print(f"Loading the llm plug-in: {seconds * 1000:.1f} ms")


async def main():
    for size in (1000, 10_000):
        await typing(size)
        await sending(size)
    for count in (10_000, 100_000):
        await mentioning(count)


if __name__ == "__main__":
    asyncio.run(main())
    plug_in()
