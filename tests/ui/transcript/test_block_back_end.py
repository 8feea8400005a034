import os

import pytest
from block_terminal import BlockTerminal
from chat_host import Chat
from terminal_process import TerminalProcess

from richinput.testing import Key, Raw, Wait


class BlockChat(Chat):
    def __init__(self, *arguments, **options):
        super().__init__(config={"block_protocol": True})
        self.terminal, self._read = BlockTerminal(*arguments, **options), 0

    def replies(self):
        written, self._read = self._emulator.written[self._read :], len(self._emulator.written)
        return self.terminal.feed(bytes(written).decode())

    def exchange(self):
        while replies := self.replies():
            self.send(*map(Raw, replies))
        return self


def test_nothing_is_sent_unless_it_is_switched_on():
    with Chat() as chat:
        assert b"9002" not in chat.begin().say("Hi").end()._emulator.written


def test_a_terminal_that_speaks_it_gets_blocks_and_no_rows():
    with BlockChat() as chat:
        chat.send("early\r").exchange().begin().think("Hm.").say("One *tw", "o*\n\n", "three")
        assert chat.exchange().rows == ["", "Responding…", ">"]
        chat.end().exchange()
        user, thinking, answer = map(chat.terminal.text, chat.terminal.blocks)
        assert (user, answer) == ("▌ early", "\nOne two\n\nthree")
        assert "Thought for" in thinking
        assert chat.terminal.sealed == set(chat.terminal.blocks)
        assert {"block.extend", "block.replace_suffix"} <= set(chat.terminal.kinds)
        chat.call(chat.leave.set)
        assert chat.send("\r").exchange().terminal.kinds[-1] == "context.close"


@pytest.mark.parametrize(
    "options", [{"support": None}, {"support": "unsupported"}, {"context": None}]
)
def test_on_silence_or_refusal_the_rows_are_printed_as_usual(options):
    with BlockChat(**options) as chat:
        assert chat.begin().say("One\n\nTwo").rows[:3] == ["One", "", "Two"]
        chat.exchange().send(Wait(2.1)).say("\n\nMore" * 20).end().exchange()
        assert chat.text.split() == ["One", "Two", *["More"] * 20, ">"]
        assert chat.terminal.blocks == {}


def test_after_a_refused_operation_the_rest_is_printed():
    with BlockChat() as chat:
        chat.exchange().begin().say("One\n\n").exchange()
        chat.terminal.refuse = lambda message: True
        chat.say("Two\n\n", "Thr").exchange().say("ee").end()
        assert (chat.terminal.text().split(), chat.text.split()) == (["One"], ["Two", "Three", ">"])


def test_replies_are_split_from_typing():
    with BlockChat() as chat:
        (reply,) = chat.replies()
        chat.send(Raw("a" + reply[:9]), Raw(reply[9:-1]), Raw(reply[-1] + "b"))
        (reply,) = chat.replies()
        chat.send(Raw("c" + reply[:-2] + "\ad" + reply))
        chat.send(Key("escape"), "b", "X")
        assert chat.session.default_buffer.text == "Xabcd"
        chat.begin().say("Hi").exchange()
        assert chat.terminal.kinds == ["capability.query", "context.open", "block.append"]


PROGRAM = """
import asyncio, richinput

async def main():
    session = richinput.MarkdownSession(config=richinput.Config(block_protocol=True))
    async with richinput.Transcript(session) as transcript:
        transcript.user(await session.prompt_async())

asyncio.run(main())
print("next:", input())
"""


def test_on_a_pty_no_reply_is_echoed_or_left_for_the_next_reader():
    terminal, read = BlockTerminal(), 0

    def has_seen(kind):
        nonlocal read
        written, read = process.emulator.written[read:], len(process.emulator.written)
        for reply in terminal.feed(bytes(written).decode()):
            os.write(process.master, reply.encode())
        return kind in terminal.kinds

    with TerminalProcess.python(PROGRAM) as process:
        process.wait_for(lambda: has_seen("context.open")).send("Hi\r")
        process.wait_for(lambda: has_seen("context.close")).wait_for(lambda: not process.is_raw)
        assert process.send("ok\r").wait() == 0
        assert (terminal.text(), process.text) == ("▌ Hi", "ok\nnext: ok")


def test_no_block_has_a_questions_bar():
    with BlockChat() as chat:
        chat.exchange().begin().say("▍ ? Sure?\n\nand ", "▍ ? Sure?").end().exchange()
        text = "".join(map(chat.terminal.text, chat.terminal.blocks))
        assert text.strip() == "| ? Sure?\n\nand | ? Sure?"
