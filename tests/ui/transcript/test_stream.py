import asyncio
import io
import os
import re
import signal
import subprocess
import sys
import threading

import pytest
from provider_events import STREAMS, responses
from terminal_process import TerminalProcess

import richinput
from richinput.testing import Resize

TEXT = "# Title\n\n*One* $x^2$ \x1b[2J 名前\n\n```py\nx = 1\n```\n\n|a|b|\n|-|-|\n|wide cell|2|\n"
# Streams what is written to a pipe, so that a test decides when each chunk arrives.
# It polls, since Python misses a signal that comes just before a blocking read begins.
PROGRAM = """
import os, select, richinput

def read():
    while not select.select([0], [], [], 0.1)[0]:
        pass
    return os.read(0, 65536)

richinput.stream(iter(read, b""))
"""


class Program(TerminalProcess):
    def __init__(self, **options):
        reading, self._writing = os.pipe()
        super().__init__([sys.executable, "-c", PROGRAM], stdin=reading, **options)
        os.close(reading)

    def say(self, text, shown):
        os.write(self._writing, text.encode())
        return self.wait_for(shown)

    def finish(self):
        os.close(self._writing)
        return self.wait()


class Pipe(io.StringIO):
    def __init__(self):
        super().__init__()
        self.flushed = threading.Event()

    def flush(self):
        self.flushed.set()


def printed(chunks, **options):
    file = io.StringIO()
    richinput.stream(chunks, file=file, **options)
    return file.getvalue()


@pytest.mark.parametrize("chunks", [TEXT, list(TEXT), [bytes([byte]) for byte in TEXT.encode()]])
def test_piped_output_is_the_plain_rendering(chunks, capsys):
    assert richinput.stream(chunks) == TEXT
    assert capsys.readouterr().out == richinput.render(TEXT, 80).plain + "\n"


def test_width_and_color_can_be_forced():
    assert printed(TEXT, width=12, color=True) == richinput.render(TEXT, 12).ansi + "\n"


def test_nothing_in_nothing_out():
    assert printed([]) == printed(["", None]) == ""


@pytest.mark.parametrize("api", STREAMS)
def test_provider_events(api):
    assert re.fullmatch(r"▸ Thought for \S+( · high)? · 1 line\n\nYes\.\n", printed(STREAMS[api]))


def test_two_messages_of_one_response_stand_apart():
    done = responses("output_item.done", item={"type": "message"})
    first, second = (responses("output_text.delta", delta=text) for text in ("Looking.", "- Found"))
    assert printed([first, done, second, done]) == "Looking.\n\n• Found\n"


def test_a_pipe_gets_final_rows_while_the_source_is_still_waiting():
    def chunks():
        yield "One\n\nTw"
        assert pipe.flushed.wait(20)
        assert pipe.getvalue() == "One\n"
        yield "o"

    pipe = Pipe()
    assert richinput.stream(chunks(), file=pipe) == "One\n\nTwo"


@pytest.mark.parametrize(("before", "expected"), [(["Half"], "Half\n\n■ Error: gone\n"), ([], "")])
def test_an_error_labels_a_partial_answer_and_is_raised(before, expected, capsys):
    def chunks():
        yield from before
        raise ConnectionError("gone")

    threads = threading.active_count()
    with pytest.raises(ConnectionError):
        richinput.stream(chunks())
    assert capsys.readouterr().out == expected
    assert threading.active_count() == threads


def test_a_closed_pipe_stops_an_endless_source():
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        richinput.stream(iter(lambda: "More\n\n", None), file=Closed())


def test_a_fast_source_waits_while_there_is_a_backlog():
    def chunks():
        yield ("x" + " y" * 250 + "\n\n") * 200
        assert pipe.flushed.wait(20)
        yield ""
        assert pipe.getvalue().count("x") == 200

    pipe = Pipe()
    assert richinput.stream(chunks(), file=pipe)


def test_a_file_that_is_not_unicode_gets_stand_ins():
    file = io.TextIOWrapper(io.BytesIO(), "ascii")
    richinput.stream("- a", file=file)
    assert file.buffer.getvalue() == b"? a\n"


def test_on_a_terminal_the_tail_shows_at_once_and_each_row_stays_once_through_resizes():
    words = [f"w{number:03}" for number in range(700)]
    with Program(columns=60, rows=16) as program:
        program.say("Open *em", "Open *em").say("*\n\n", "Open em")
        program.say("\n\n".join(" ".join(words[at : at + 20]) for at in range(0, 300, 20)), "w299")
        program.say(" " + " ".join(words[300:600]), "w599").send(Resize(36, 16))
        program.say(" " + " ".join(words[600:650]), "w649").send(Resize(60, 16))
        program.say(" " + " ".join(words[650:]), "w699")
        assert program.finish() == 0
        assert program.text.split() == ["Open", "em", *words]


def test_ctrl_c_keeps_the_partial_answer():
    with Program() as program:
        program.say("Half", "Half").process.send_signal(signal.SIGINT)
        program.wait()
        program.finish()
        assert program.text.startswith("Half\n\n■ Cancelled\n")


@pytest.mark.parametrize(
    "chunks",
    [
        [bytearray(b"H"), memoryview(b"i")],
        bytearray(b"Hi"),
        {"choices": [{"delta": {"content": "Hi"}}]},
    ],
)
def test_any_bytes_and_a_lone_event_are_not_lost(chunks):
    assert printed(chunks) == "Hi\n"


@pytest.mark.parametrize("wrong", [{"config": {"math": False}}, {"rules": [("summary", "x")]}])
def test_a_wrong_keyword_is_named_before_anything_is_read(wrong):
    with pytest.raises(TypeError, match=next(iter(wrong))):
        printed([], **wrong)


def test_stream_async_prints_what_stream_does_and_labels_a_cancelled_answer():
    async def chunks(then):
        for character in TEXT:
            yield character
        then()
        await asyncio.sleep(0)

    async def run(then):
        return await richinput.stream_async(chunks(then), file=file, width=30)

    file = io.StringIO()
    assert asyncio.run(run(lambda: None)) == TEXT
    assert file.getvalue() == printed(TEXT, width=30)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(run(lambda: asyncio.current_task().cancel()))
    assert file.getvalue().endswith("■ Cancelled\n")
    with pytest.raises(TypeError, match="stream_async"):
        printed(chunks(None))


def test_streaming_loads_no_toolkit():
    code = """
import sys, richinput
richinput.stream(["# Title"])
unused = ["prompt_toolkit", "richinput.ui", "asyncio", "richinput.terminal.probe"]
unused += ["richinput.transcript.events.anthropic"]
print([name for name in unused if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1] == "[]"
