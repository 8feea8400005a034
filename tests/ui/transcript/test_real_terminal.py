"""What needs a terminal's driver, its signals or a second thread, on a pty."""

import os
import re
import shutil
import subprocess
import sys
import termios
import time
from collections import Counter

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key, Raw, Resize

WORDS = [f"w{number:03}" for number in range(200)]
# `steps` yields what a test writes to a FIFO, so that the test decides when each chunk arrives.
PRELUDE = """
import asyncio, os, select, sys, threading, richinput

def steps():
    fifo = os.open("fifo", os.O_RDWR)
    while True:
        if select.select([fifo], [], [], 0.1)[0]:
            chunk, end, _ = os.read(fifo, 65536).decode().partition("\\0")
            yield chunk
            if end:
                return
"""
STREAM = "richinput.stream(steps())\n"
NO_PROMPT = """
with richinput.Transcript(richinput.MarkdownSession("> ")) as transcript:
    with transcript.reply() as reply:
        for chunk in steps():
            reply.text(chunk)
"""
ABOVE_A_PROMPT = """
async def main():
    session = richinput.MarkdownSession("> ", bottom_toolbar="bar")
    async with richinput.Transcript(session) as transcript:
        prompt = asyncio.create_task(session.prompt_async())
        async with transcript.reply() as reply:
            await asyncio.to_thread(lambda: [reply.text(chunk) for chunk in steps()])
    session.app.exit()
    await prompt

asyncio.run(main())
"""


@pytest.fixture
def say(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    fifo = os.open(tmp_path / "fifo", os.O_RDWR)
    yield lambda text="\0": os.write(fifo, text.encode())
    os.close(fifo)


@pytest.fixture
def run(tmp_path, say):
    return lambda code, **options: TerminalProcess.python(PRELUDE + code, cwd=tmp_path, **options)


def modes(terminal):
    return termios.tcgetattr(terminal.slave)


def drag(terminal, say):
    """Streams the words while the window's edge moves by 2 or 3 columns every 30 ms."""
    pieces = [word + ("\n\n" if number % 35 == 34 else " ") for number, word in enumerate(WORDS)]
    say("".join(pieces[:100]))
    terminal.wait_for("w099")
    widths = [*range(77, 50, -3), *range(55, 75, 2), 72, 69, 66, 63, 61, 59]
    for step, width in enumerate(widths):
        terminal.send(Resize(width, 24))
        say("".join(pieces[100 + 4 * step : 104 + 4 * step]))
        until = time.monotonic() + 0.03
        terminal.wait_for(lambda until=until: time.monotonic() > until)
    say()
    terminal.wait_for("THE END")


def assert_whole(text):
    counts = Counter(re.findall(r"w\d{3}", text))
    assert sorted(counts) == WORDS
    assert counts.total() - len(WORDS) <= 35  # One tail may be left behind.


ENDING = "input('THE END')"


@pytest.mark.parametrize("code", [STREAM, ABOVE_A_PROMPT], ids=["stream", "above a prompt"])
@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_a_resize_storm_loses_no_row_in_tmux(tmp_path, say, code):
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", "socket"]
    command = [*tmux, "new-session", sys.executable, "-c", PRELUDE + code + ENDING]
    with TerminalProcess(command, cwd=tmp_path) as terminal:
        try:
            drag(terminal, say)
            capture = [*tmux, "capture-pane", "-p", "-J", "-S", "-999"]
            assert_whole(subprocess.check_output(capture, cwd=tmp_path, encoding="utf-8"))
        finally:
            subprocess.run([*tmux, "kill-server"], cwd=tmp_path, check=False)


def test_a_frame_that_crosses_a_resize_on_its_way_loses_no_row(run, say):
    with run(ABOVE_A_PROMPT + ENDING) as terminal:
        say(" ".join(WORDS[:190]) + "\n\nStart")
        terminal.wait_for("Start").emulator.core.resize(40, 24)
        say(" " + " ".join(WORDS[190:]))
        terminal.wait_for("w196").send(Resize(40, 24))
        say()
        assert_whole(terminal.wait_for("THE END").text.replace("\n", ""))


@pytest.mark.parametrize("code", [STREAM, NO_PROMPT], ids=["stream", "transcript"])
def test_enter_doubles_no_row_and_what_was_typed_is_kept(run, say, code):
    with run(code + "print(repr(input()))") as terminal:
        before = modes(terminal)
        say("One")
        terminal.wait_for("One").send("a\r")
        say(" two")
        terminal.wait_for("One two")
        say()
        assert terminal.wait() == 0
        assert (terminal.rows, modes(terminal)) == (["One two", "'a'"], before)


PRINTING = """
import logging
logging.basicConfig(format="%(message)s")
chunks = steps
def steps():
    for chunk in chunks():
        if chunk.startswith(" two"):
            print("printed", end=" ", flush=True)
            print("twice")
            logging.warning("logged")
        yield chunk
"""


@pytest.mark.parametrize("code", [STREAM, NO_PROMPT], ids=["stream", "transcript"])
def test_what_the_host_prints_or_logs_in_the_middle_of_a_message_is_kept(run, say, code):
    with run(PRINTING + code + "assert 'write' not in vars(sys.stdout)") as terminal:
        say("One")
        terminal.wait_for("One")
        say(" two")
        terminal.wait_for("One two")
        say()
        assert terminal.wait() == 0
        assert terminal.rows == ["printed twice", "logged", "One two"]


# Runs a program as a job, as a shell does, and brings it back after it has stopped.
SHELL = """
import os, signal, subprocess, sys, termios
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
def foreground():
    os.setpgrp()
    os.tcsetpgrp(0, os.getpid())
job = subprocess.Popen([sys.executable, "-c", sys.argv[1]], preexec_fn=foreground)
os.waitpid(job.pid, os.WUNTRACED)
print("stopped, echo", bool(termios.tcgetattr(0)[3] & termios.ECHO), flush=True)
job.send_signal(signal.SIGCONT)
job.wait()
"""


@pytest.mark.parametrize("code", [STREAM, NO_PROMPT], ids=["stream", "transcript"])
def test_ctrl_z_and_fg_double_no_row(tmp_path, say, code):
    with TerminalProcess([sys.executable, "-c", SHELL, PRELUDE + code], cwd=tmp_path) as terminal:
        say("One")
        terminal.wait_for("One").send(Raw("\x1a")).wait_for("stopped, echo True\nOne")
        say(" two\0")
        assert terminal.wait() == 0
        assert terminal.rows == ["stopped, echo True", "One two"]


ON_A_THREAD = """
thread = threading.Thread(target=lambda: richinput.stream(steps()))
print(repr(richinput.prompt("> ", pre_run=thread.start)))
thread.join()
"""
ON_THE_LOOP = """
async def chunks():
    source = steps()
    while (chunk := await asyncio.to_thread(next, source, None)) is not None:
        yield chunk

async def main():
    tasks = []
    start = lambda: tasks.append(asyncio.create_task(richinput.stream_async(chunks())))
    print(repr(await richinput.prompt_async("> ", pre_run=start)))
    await tasks[0]

asyncio.run(main())
"""
PATCHED = "from prompt_toolkit.patch_stdout import patch_stdout\nwith patch_stdout():"
PATCHED += ON_A_THREAD.replace("\n", "\n    ")


@pytest.mark.parametrize(
    "code", [ON_A_THREAD, ON_THE_LOOP, PATCHED], ids=["thread", "loop", "patched"]
)
def test_beside_a_prompt_stream_prints_final_rows_and_leaves_the_keys_alone(run, say, code):
    with run(code) as terminal:
        terminal.wait_for_prompt().send("my")
        say("**One**\n\nTw")
        assert terminal.wait_for("One\n> my").rows == ["One", "> my"]
        say("o\0")
        terminal.wait_for("Two\n> my").send(" draft\r")
        assert terminal.wait() == 0
        assert terminal.rows == ["One", "", "Two", "> my draft", "'my draft'"]


@pytest.mark.parametrize(
    "code", [STREAM, NO_PROMPT, ABOVE_A_PROMPT], ids=["stream", "bare", "above"]
)
@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_printed_code_copies_exactly(tmp_path, say, code):
    lines = ["def f():", f"    return {[*range(40)]}", "x" * 80, "last"]
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", "socket"]
    command = [*tmux, "new-session", sys.executable, "-c", PRELUDE + code + ENDING]
    with TerminalProcess(command, cwd=tmp_path) as terminal:
        try:
            say("```python\n" + "\n".join(lines[:2]))
            terminal.wait_for("37, 38")
            say("\n" + "\n".join(lines[2:]) + "\n```\n\0")
            terminal.wait_for("THE END")
            capture = [*tmux, "capture-pane", "-p", "-J", "-S", "-999"]
            copied = subprocess.check_output(capture, cwd=tmp_path, encoding="utf-8")
            assert "\n".join(["", *lines, ""]) in copied
        finally:
            subprocess.run([*tmux, "kill-server"], cwd=tmp_path, check=False)


@pytest.mark.parametrize(
    "code", [STREAM, NO_PROMPT, ABOVE_A_PROMPT], ids=["stream", "bare", "above"]
)
def test_a_printed_link_is_a_hyperlink(run, say, code):
    with run(code) as terminal:
        written, feed = bytearray(), terminal.emulator.feed
        terminal.emulator.feed = lambda data: (written.extend(data), feed(data))
        say("[docs](https://example.com/a) and [this](file:///etc/passwd)\0")
        assert terminal.wait() == 0
        assert set(re.findall(rb"\x1b\]8;[^;]*;([^\x07\x1b]+)", written)) == {
            b"https://example.com/a"
        }


def test_under_richs_status_stream_prints_final_rows(run, say):
    pytest.importorskip("rich")
    with run("import rich.status\nwith rich.status.Status('busy'):\n    " + STREAM) as terminal:
        say("**One**\n\nTw")
        terminal.wait_for("One")
        say("o\0")
        assert terminal.wait() == 0
        assert terminal.rows == ["One", "", "Two"]


SYNCHRONOUS = """
session = richinput.MarkdownSession("> ")
with richinput.Transcript(session, interrupt="escape") as transcript:
    transcript.user(session.prompt())
    with transcript.reply() as reply:
        reply.text("Half")
        with transcript.tool_call("edit") as call:
            call.write(f"{transcript.ask('First?', {'y': 'yes'})}\\n")
            call.write(f"{transcript.ask('Second?', {'y': 'yes'})}\\n")
            with transcript.paused():
                call.write(input("Name: "))
        while not reply.ended:
            threading.Event().wait(0.01)
    transcript.user(session.prompt())
"""


def test_a_host_with_no_event_loop_asks_pauses_and_is_interrupted(run):
    with run(SYNCHRONOUS) as terminal:
        before = modes(terminal)
        terminal.wait_for_prompt().send("Hi\r").wait_for("First?").send("next", Key("c-c"))
        terminal.wait_for("Second?").send(Key("c-t")).wait_for("q close").send("q")
        terminal.wait_for("Tab to answer\n> next").send("\ty").wait_for("› y yes")
        terminal.confirm().wait_for("Name:").send("Ada\r")
        terminal.wait_for("Responding…").send(Key("escape")).wait_for("> next")
        assert terminal.send("\r").wait() == 0
        assert [row for row in terminal.text.split("\n") if row] == [
            *["▌ Hi", "Half", "● edit", "  ? First?", "    └ Cancelled", "  │ None", "  ? Second?"],
            *["    └ yes", "  │ y", "Name: Ada", "  │ Ada", "  └ Done", "■ Cancelled", "▌ next"],
        ]
        assert modes(terminal) == before


FROM_A_THREAD = """
session = richinput.MarkdownSession("> ")

def work():
    transcript.print(transcript.ask("Sure?", {"y": "yes"}))
    with transcript.paused():
        name = input("Name: ")
    transcript.print(name)

with richinput.Transcript(session) as transcript:
    transcript.user(session.prompt(default="draft", pre_run=threading.Thread(target=work).start))
"""


def test_a_thread_asks_and_pauses_while_the_prompt_runs(run):
    with run(FROM_A_THREAD) as terminal:
        terminal.wait_for("Tab to answer").send(" y\ty").wait_for("› y yes")
        terminal.confirm().wait_for("Name:").send("Ada\r")
        assert terminal.wait_for("Ada\nAda\n\n> draft y").send("\r").wait() == 0
        assert [row for row in terminal.text.split("\n") if row] == [
            *["? Sure?", "  └ yes", "y", "Name: Ada", "Ada", "▌ draft y"]
        ]
