import asyncio

import pytest
from chat_host import Chat

from richinput.testing import Key

both_ways = pytest.mark.parametrize("prompting", [True, False])


def numbered(count):
    return "".join(f"line {number}\n" for number in range(count))


@both_ways
def test_the_name_shows_at_once_and_then_the_output_in_its_place_in_the_reply(prompting):
    with Chat(prompting=prompting) as chat:
        call = chat.begin().say("Looking.").tool_call("grep", "-r x")
        assert chat.filled_rows == ["Looking.", "● grep -r x", "Running grep…"]
        chat.call(call.write, b"*a*\n10%\r20" + "名".encode()[:1])
        assert chat.filled_rows[2:] == ["  │ *a*", "  │ 20", "Running grep…"]
        chat.call(call.write, "名".encode()[1:] + b"\x1b[2J")
        chat.finish(call).say("### Found").end()
        assert chat.filled_rows[2:] == ["  │ *a*", "  │ 20名␛[2J", "  └ Done", "◆ Found"]
        assert chat.reply.source == "Looking.\n\n### Found"


@pytest.mark.parametrize(
    ("failure", "error", "expected"),
    [
        ("exit 1", None, "Failed: exit 1"),
        (None, OSError("gone"), "Failed: gone"),
        (None, asyncio.CancelledError(), "Cancelled"),
        (None, KeyboardInterrupt(), "Cancelled"),
    ],
)
def test_how_a_call_ended_is_said(failure, error, expected):
    with Chat() as chat:
        call = chat.tool_call("run")
        if failure:
            chat.call(call.fail, failure)
        assert chat.finish(call, error).filled_rows == ["● run", f"  └ {expected}"]
        assert (call.ended, call.cancelled) == (True, expected == "Cancelled")


def test_long_output_is_cut_and_the_pager_has_each_calls_whole():
    with Chat(rows=12) as chat:
        for name, text in (("one", numbered(30)), ("two", "x" * 500 + "end")):
            call = chat.tool_call(name, max_lines=2)
            chat.call(call.write, text)
            chat.finish(call)
        assert chat.filled_rows[:5] == [
            *["● one", "  │ ⋮ 28 earlier lines · Ctrl+T to read"],
            *["  │ line 28", "  │ line 29", "  └ Done"],
        ]
        assert chat.filled_rows[-2].endswith("x…")
        assert "xend" in chat.send(Key("c-t")).text
        assert chat.send(Key("left")).rows[:2] == ["● one", "  │ line 0"]
        assert chat.send("G").rows[-2] == "  │ line 29"
        assert chat.send("q").filled_rows[-1] == "  └ Done"


def test_output_keeps_its_colours_and_a_diff_gets_some():
    with Chat() as chat:
        call = chat.tool_call("edit", language="diff")
        chat.call(call.write, "-old\n+new\n same\n\x1b[1;35m+own\n")
        colours = [chat.style_at(text)["fg"] for text in ("-old", "+new", "same", "+own")]
        assert len(set(colours)) == 4
        assert (colours[3], chat.style_at("+own")["bold"]) == (("palette", 5), True)
        chat.finish(call)
        assert [chat.style_at(text)["fg"] for text in ("-old", "+new", "same", "+own")] == colours


def test_calls_that_run_together_keep_their_own_output():
    with Chat() as chat:
        first, second = chat.tool_call("a"), chat.tool_call("b")
        chat.call(second.write, "from b")
        assert chat.filled_rows[-1] == "Running a, b…"
        chat.finish(second).call(first.write, "from a")
        assert chat.finish(first).filled_rows == [
            *["● a", "  │ from a", "  └ Done", "● b", "  │ from b", "  └ Done"]
        ]


def test_what_is_printed_during_a_call_stands_between_its_lines():
    with Chat() as chat:
        call = chat.tool_call("run")
        chat.call(call.write, "one")
        chat.call(chat.transcript.print, "note")
        chat.call(call.write, "\ntwo\n")
        assert chat.finish(call).filled_rows == [
            *["● run", "  │ one", "note", "● run", "  │ two", "  └ Done"]
        ]


def test_the_name_is_drawn_before_a_tool_that_blocks_the_loop_starts():
    def run():
        with chat.transcript.tool_call("slow"):
            return chat.filled_rows

    with Chat() as chat:
        assert chat.call(run) == ["● slow", "Running slow…"]


def test_a_finished_tools_bytes_are_read_as_utf_8():
    with Chat() as chat:
        chat.call(chat.transcript.tool, "cat", "é\nb\n".encode())
        assert chat.filled_rows == ["● cat", "  │ é", "  │ b"]
