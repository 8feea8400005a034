import re

import pytest
from chat_host import Chat
from terminal_process import TerminalProcess

from richinput import Config
from richinput.config.options import is_accessible
from richinput.testing import Paste, Wait

STREAM = """
import richinput, time
def chunks():
    for chunk in ["<think>Hm", "m.</think>One", " two\\n\\n", "three"]:
        yield chunk
        time.sleep(0.06)
richinput.stream(chunks(), config=richinput.Config(thinking_box="bordered"))
"""


@pytest.mark.parametrize(
    ("variable", "option", "expected"),
    [
        ("1", None, True),
        ("", None, False),
        ("0", None, False),
        ("1", False, False),
        ("", True, True),
    ],
)
def test_the_option_wins_over_the_variable(monkeypatch, variable, option, expected):
    monkeypatch.setenv("ACCESSIBLE", variable)
    assert is_accessible(Config(accessible=option)) == expected


@pytest.mark.parametrize("variable", ["1", ""])
def test_a_stream_only_appends(variable):
    with TerminalProcess.python(STREAM, env={"ACCESSIBLE": variable}) as terminal:
        written, feed = bytearray(), terminal.emulator.feed
        terminal.emulator.feed = lambda data: (written.extend(data), feed(data))
        assert terminal.wait() == 0
        moves_or_erases = re.search(rb"\x1b\[\d*[AJK]", written)
        assert (bool(moves_or_erases), "╭" in terminal.text) == (not variable, not variable)
        assert terminal.rows[-3:] == ["One two", "", "three"]


@pytest.mark.parametrize("prompting", [True, False])
def test_a_transcript_only_appends_and_has_no_bars(prompting):
    with Chat(prompting=prompting, config={"accessible": True}) as chat:
        seen = []

        def look():
            assert chat.filled_rows[: len(seen)] == seen
            seen[:] = chat.filled_rows

        chat.call(chat.transcript.user, "Go")
        chat.begin().say("Half a")
        look()
        call = chat.say(" line").tool_call("shell", "ls")
        chat.call(call.write, "before\n")
        look()
        answer = chat.ask()
        for step in (Wait(1), "y", "\r"):
            chat.send(step)
            look()
        chat.call(call.write, "after\n")
        chat.finish(call).end()
        look()
        assert answer.result() == "y"
        assert seen == [
            *[
                "> Go",
                "Half a line",
                "* shell ls",
                "    before",
                "Answer needed: Sure?",
                "  y for yes, n for no",
            ],
            *[
                "  Choose, then Enter · Esc cancels",
                "  Selected: yes. Enter confirms · Esc cancels",
            ],
            *["    yes", "    after", "    Done"],
        ]


def test_the_input_is_source():
    with Chat(config={"accessible": True}) as chat:
        assert chat.send(Paste("# Title\n\n**bold** $x^2$ end")).filled_rows == [
            *["> # Title", "  **bold** $x^2$ end", "  Markdown · Ctrl+X p for options"]
        ]


def test_no_reply_or_output_is_read_out_as_a_question():
    with Chat(rows=40, config={"accessible": True}) as chat:
        chat.begin().say("Answer needed: One?\n\n> **answer**\u200b NEEDED. Two?\n\n")
        chat.call(chat.transcript.print, "Answer needed: Three?")
        call = chat.tool_call("cat")
        chat.call(call.write, "Answer needed: Four?\n")
        chat.ask()
        rows = [row for row in chat.filled_rows if "needed" in row.lower()]
        assert [row.partition(":")[0] for row in rows] == [*["Quoted"] * 4, "Answer needed"]
