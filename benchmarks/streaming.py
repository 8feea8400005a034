"""CPU time for a streamed chunk, beside streamdown and rich.Live, and memory over many turns.

Every run is a fresh process that writes to a 100×40 pseudo-terminal, and counts the CPU time of all
its threads after a warm-up. "At once" hands over 16-character chunks as fast as they are taken.
"Paced" sends the last 100 of them 100 a second, as a fast model does, and counts only those.
A run that has used a second is cut short: ">" marks its mean so far, and "-" a missing figure.
"""

import argparse
import asyncio
import fcntl
import gc
import io
import os
import struct
import subprocess
import sys
import tempfile
import termios
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

CHUNK = 16
PACED_CHUNKS, PACE = 100, 0.01
PATIENCE = 1.0
ROUNDS = 2
SIZES = (5, 50)
SECTION = """\
## Step {n}

The error after step {n} falls as $e_k \\le C r^k$, so **a few more passes** are enough. \
See `solve_{n}()` for the loop, which stops as soon as the *residual* is small.

- Check the input of run {n}
- Keep the best result so far

```python
def solve_{n}(matrix, limit={n}):
    return [row[0] * limit for row in matrix]  # one pass
```

| Pass | Error |
|--:|:--|
| {n} | 0.25 |
| 2{n} | 0.06 |

"""
SHAPES = {
    "mixed": ("", SECTION),
    "one fence": ("```python\n", "total_{n} = sum(x * {n} for x in values)  # running\n"),
    "one paragraph": ("", "Sentence {n} of a paragraph that has **no end** in sight, it seems.\n"),
    "one line": ("", "Sentence {n} of a paragraph that has **no end** in sight, it seems. "),
}
STREAMDOWN_CONFIG = """\
[features]
Network = false
Images = false
Clipboard = false
Savebrace = false
"""


def chunks_of(shape, kilobytes, first=0):
    opening, unit = SHAPES[shape]
    size = kilobytes * 1000
    text = opening + "".join(unit.format(n=first + n) for n in range(size // len(unit) * 2 + 1))
    return [text[start : start + CHUNK] for start in range(0, size, CHUNK)]


def with_stream(chunks):
    import richinput

    richinput.stream(chunks)


def with_transcript(chunks):
    import richinput

    async def chat():
        session = richinput.MarkdownSession("> ")
        async with richinput.Transcript(session) as transcript:
            prompt = asyncio.create_task(session.prompt_async())
            await asyncio.sleep(0)
            async with transcript.reply() as reply:
                # The source may sleep, so it is read off the loop, as a synchronous client is.
                await asyncio.to_thread(lambda: [reply.text(chunk) for chunk in chunks])
        session.app.exit()
        await prompt

    asyncio.run(chat())


def with_streamdown(chunks):
    from streamdown import Streamdown

    class Source(io.RawIOBase):
        pieces = iter(chunks)

        def readable(self):
            return True

        def readinto(self, buffer):
            data = next(self.pieces, "").encode()
            buffer[: len(data)] = data
            return len(data)

    renderer = Streamdown()
    renderer.setup(config_path=STREAMDOWN_CONFIG)
    renderer.render(io.BufferedReader(Source()))


def with_rich(chunks):
    from rich.live import Live
    from rich.markdown import Markdown

    text = ""
    with Live(vertical_overflow="visible") as live:
        for chunk in chunks:
            text += chunk
            live.update(Markdown(text))


TOOLS = {
    "stream": with_stream,
    "Transcript": with_transcript,
    "streamdown": with_streamdown,
    "rich.Live": with_rich,
}


def measure(tool, shape, kilobytes, paced):
    """Milliseconds of CPU for a chunk, as the table shows them."""
    run, chunks = TOOLS[tool], chunks_of(shape, int(kilobytes))
    run(chunks_of("mixed", 1, first=10**6))
    started, counted, gave_up = time.process_time(), 0, False

    def source():
        nonlocal started, counted, gave_up
        for chunk in chunks[: -PACED_CHUNKS if paced else None]:
            if gave_up := counted % 16 == 0 and time.process_time() - started > PATIENCE:
                return
            counted += 1
            yield chunk
        if paced:
            wait_until_idle()
            started, counted = time.process_time(), PACED_CHUNKS
            for chunk in chunks[-PACED_CHUNKS:]:
                yield chunk
                time.sleep(PACE)
            ends.append(time.process_time())

    ends = []
    run(source())
    ends.append(time.process_time())
    if gave_up and paced:
        return "-"
    return f"{'>' * gave_up}{(ends[0] - started) * 1000 / counted:.3f}"


def wait_until_idle():
    """Until a backlog is drawn, or for nine seconds if the tool draws all the time."""
    for _ in range(30):
        before = time.process_time()
        time.sleep(0.3)
        if time.process_time() - before < 0.003:
            return


def in_terminal(*arguments):
    """Run `measure` in a child on a pseudo-terminal, which answers no query."""
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 40, 100, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        result = Path(home, "result")
        environment = os.environ | {"TERM": "xterm-256color", "RICHINPUT_GRAPHICS": "off"}
        # streamdown writes a settings file, and this keeps it away from the user's.
        environment |= {"HOME": home, "XDG_CONFIG_HOME": home, "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = [sys.executable, __file__, "--child", result, *map(str, arguments)]
        child = subprocess.Popen(
            command, stdin=slave, stdout=slave, env=environment, start_new_session=True
        )
        os.close(slave)
        with suppress(OSError):  # How Linux says that the other side has closed.
            while os.read(master, 1 << 16):
                pass
        os.close(master)
        if child.wait():
            sys.exit(f"the run of {arguments} failed; the peers are in the `bench` group")
        return result.read_text()


def table(paced, tools, shapes):
    print(f"\nms of CPU for a chunk, {'paced' if paced else f'at once, least of {ROUNDS}'}")
    print(f"{'':14}{'KB':>4}" + "".join(f"{tool:>12}" for tool in tools))
    sizes = SIZES[:1] if paced else SIZES
    for shape in shapes:
        runs = {(size, tool): [] for size in sizes for tool in tools}
        for _ in range(1 if paced else ROUNDS):  # In rounds, since a machine's speed drifts.
            for (size, tool), times in runs.items():
                if not (times and times[0].startswith(">")):
                    times.append(in_terminal(tool, shape, size, "paced" * paced))
        for size in sizes:
            least = (min(runs[size, tool], key=as_number) for tool in tools)
            print(f"{shape:14}{size:4}" + "".join(f"{each:>12}" for each in least), flush=True)


def as_number(figure):
    return float(figure.lstrip(">").replace("-", "inf"))


async def memory():
    from prompt_toolkit.data_structures import Size
    from prompt_toolkit.input import DummyInput
    from prompt_toolkit.output.vt100 import Vt100_Output

    import richinput

    with open(os.devnull, "w", encoding="utf-8") as sink:
        output = Vt100_Output(sink, lambda: Size(40, 100), term="xterm-256color")
        session = richinput.MarkdownSession(input=DummyInput(), output=output)
        async with richinput.Transcript(session) as transcript:
            for turn in range(1, 4001):
                transcript.user(f"Question {turn}")
                async with transcript.reply() as reply:
                    reply.thinking(f"Thinking about *question* {turn}.")
                    reply.text(SECTION.format(n=turn))
                await asyncio.sleep(0)
                if turn == 1:
                    tracemalloc.start()
                elif turn % 1000 == 0:
                    gc.collect()
                    print(f"after {turn} turns: {tracemalloc.get_traced_memory()[0] / 1e6:.2f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["at-once", "paced", "memory"])
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["mixed", "one fence"])
    parser.add_argument("--child", nargs=5, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        Path(options.child[0]).write_text(measure(*options.child[1:]))
        return
    for name in ("at-once", "paced"):
        if options.only in (None, name):
            table(name == "paced", options.tools, options.shapes)
    if options.only == "memory":
        print("\nMemory held beyond that of the first turn")
        asyncio.run(memory())


if __name__ == "__main__":
    main()
