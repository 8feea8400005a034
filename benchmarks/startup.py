"""From starting a new process to its first frame on a pty, beside a stock prompt's.

The prompts take turns, so that a busy moment hits them alike. Bytecode is cached, as after an
install. The ratio is the median over the turns. Give a number to set how many there are.
"""

import os
import resource
import select
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

PROMPT = b"ready>"
HOSTS = {
    "stock": "from prompt_toolkit import PromptSession; PromptSession().prompt('ready>')",
    "ours": "import richinput; richinput.prompt('ready>')",
    "attached": (
        "import richinput; from prompt_toolkit import PromptSession\n"
        "richinput.attach(session := PromptSession()); session.prompt('ready>')"
    ),
}
TARGET = 1.2


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def first_frame(code, environment):
    """Returns the milliseconds until the prompt shows, by the clock and of processor time."""
    master, slave = os.openpty()
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-c", code], stdin=slave, stdout=slave, stderr=slave, env=environment
    )
    try:
        shown = b""
        while PROMPT not in shown or b"Traceback" in shown:
            if not select.select([master], [], [], 20)[0]:
                sys.exit(f"no prompt came; the terminal got:\n{shown.decode()}")
            shown += os.read(master, 65536)
        elapsed = time.perf_counter() - started
    finally:
        process.kill()
        before = processor_time()
        process.wait()
        os.close(master)
        os.close(slave)
    return elapsed * 1000, (processor_time() - before) * 1000


@contextmanager
def with_bytecode_cached():
    """Gives an environment with a bytecode cache of its own, and nobody's settings."""
    with tempfile.TemporaryDirectory() as folder:
        own = {"TERM": "xterm-256color", "PYTHONPYCACHEPREFIX": folder, "XDG_CONFIG_HOME": folder}
        environment = os.environ | own
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        yield environment


def first_frames(turns):
    with with_bytecode_cached() as environment:
        return [
            {name: first_frame(code, environment) for name, code in HOSTS.items()}
            for _ in range(turns + 1)
        ][1:]  # The first turn fills the cache.


def render_process(text, turns=30):
    """The processor time of printing `text` in colour to a pipe: ours, Rich's and their ratio."""
    with with_bytecode_cached() as environment, tempfile.NamedTemporaryFile(suffix=".md") as file:
        file.write(text.encode())
        file.flush()

        def milliseconds(*arguments):
            before = processor_time()
            command = [sys.executable, "-m", *arguments, "--width", "80", file.name]
            subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
            return (processor_time() - before) * 1000

        runs = [
            (
                milliseconds("richinput", "render", "--color", "always"),
                milliseconds("rich.markdown", "--force-color"),
            )
            for _ in range(turns + 1)
        ][1:]
    ratios = [ours / theirs for ours, theirs in runs]
    return tuple(map(statistics.median, (*zip(*runs, strict=True), ratios)))


def main(turns=30):
    runs = first_frames(turns)
    print(f"| Prompt | First frame, ms | Ratio (target {TARGET}) | Ratio of processor time |")
    print("|---|---|---|---|")
    for name in HOSTS:
        elapsed = statistics.median(run[name][0] for run in runs)
        ratios = [
            statistics.median(run[name][clock] / run["stock"][clock] for run in runs)
            for clock in (0, 1)
        ]
        print(f"| {name} | {elapsed:.0f} | {ratios[0]:.2f} | {ratios[1]:.2f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
