"""`Chat` in a process of its own: with plain `for`, beside other writers, and with no terminal."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key

BLOCKING = """
import logging, os, subprocess, sys, time, richinput
logging.basicConfig(format="%(message)s")
early = sys.stdout
with richinput.Chat() as chat:
    for message in chat:
        with chat.reply() as reply:
            reply.text(f"Got {message.text}.")
            while message.text == "slow" and not reply.ended:
                time.sleep(0.01)
        if message.text == "noise":
            late = sys.stderr
            print("printed")
            logging.warning("logged")
            print("early", file=early)
            subprocess.run("echo child >&2", shell=True)
        elif message.text == "pause":
            with chat.paused():
                print("read", input("name? "), os.isatty(2))
        elif message.text == "stuck":
            time.sleep(60)
print("bye", file=globals().get("late"))
logging.warning("after")
"""
PIPED = """
import asyncio, richinput
async def main():
    async with richinput.Chat(commands={"say": ""}) as chat:
        async for message in chat:
            chat.answer(f"**{message.command}** {message.argument or message.text}")
asyncio.run(main())
"""


def test_the_input_stays_live_while_a_plain_loop_blocks():
    with TerminalProcess.python(BLOCKING) as terminal:
        terminal.wait_for_prompt().send("slow\r").wait_for("Got slow.")
        terminal.send("next\r").wait_for("↳ next").send("draft").wait_for("> draft")
        terminal.send(Key("escape")).wait_for("■ Cancelled").wait_for("Got next.")
        terminal.send(Key("c-u"), "pause\r").wait_for("name?").send("Al\r").wait_for("read Al True")
        terminal.wait_for_prompt().send("stuck\r").wait_for("Got stuck.")
        terminal.wait_for(lambda: "interrupt" not in terminal.text)
        terminal.send(Key("c-c")).wait_for("again").send(Key("c-c"))
        assert terminal.wait() != 0
        assert "KeyboardInterrupt" in terminal.text
        assert not terminal.is_raw


ENDLESS = """
import time, richinput
with richinput.Chat() as chat:
    for message in chat:
        with chat.reply() as reply:
            reply.text(f"Got {message.text}.")
            while message.text == "text":
                reply.feed("")
                time.sleep(0.01)
            with chat.tool_call("shell") as call:
                while not (message.text == "watch" and call.ended):
                    call.write(f"\\rin {message.text}")
                    time.sleep(0.01)
                chat.print("Stopped by the host.")
        chat.print(f"After {message.text}.")
"""


def test_escape_ends_a_blocking_loop_unless_the_loop_watches_for_that_itself():
    with TerminalProcess.python(ENDLESS, rows=50) as terminal:
        terminal.wait_for_prompt()
        for text, shown in (("text", "Got text."), ("tool", "in tool"), ("watch", "in watch")):
            terminal.send(f"{text}\r").wait_for(shown)
            terminal.send(Key("escape")).wait_for(f"After {text}.")
        assert terminal.text.count("Stopped by the host.") == 1
        assert terminal.send(Key("c-d")).wait() == 0


def test_prints_logs_and_a_childs_errors_go_above_the_input():
    with TerminalProcess.python(BLOCKING, columns=30) as terminal:
        terminal.wait_for_prompt().send("noise\r").wait_for("child").send("ab").wait_for("> ab")
        lines = ["printed", "logged", "early", "child", "", "─" * 30, "> ab", "─" * 30]
        terminal.wait_for(lambda: terminal.rows[-9:-1] == lines)
        assert terminal.send(Key("c-u"), Key("c-d")).wait() == 0
        assert terminal.rows[-3:] == ["child", "bye", "after"]


@pytest.mark.parametrize(
    ("code", "replies"),
    [
        (PIPED, "None one\n\nsay two\n"),
        (BLOCKING, "Got one.\n\nGot /nope.\n\nGot /say two.\nbye\n"),
    ],
    ids=["async", "plain"],
)
def test_with_no_terminal_lines_are_messages_and_replies_are_plain(code, replies):
    lines = "\ufeffone\r\n\n/nope\n/say two"
    done = subprocess.run([sys.executable, "-c", code], input=lines, capture_output=True, text=True)
    assert (done.stdout, done.returncode) == (replies, 0)
    assert ("Unknown command /nope" in done.stderr) == (code is PIPED)


MANUAL = (Path(__file__).parents[3] / "docs" / "chat.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), ids=len)
def test_the_manuals_examples(code):
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send("$x^2$\r").wait_for("You said x²")
        assert terminal.send(Key("c-d")).wait() == 0
