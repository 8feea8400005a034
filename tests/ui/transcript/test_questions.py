import asyncio
import io

import pytest
from chat_host import Chat
from prompt_toolkit import PromptSession
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.output.plain_text import PlainTextOutput

import richinput
from richinput.testing import Key, Paste, Raw, Wait

both_ways = pytest.mark.parametrize("prompting", [True, False])
PAUSE = Wait(1.1)


def draft_of(chat):
    """Keys typed while no prompt ran are the next prompt's."""
    if not chat.session.app.is_running:
        chat.spawn(chat.session.prompt_async())
    return chat.session.default_buffer.text


@both_ways
def test_a_question_follows_all_before_it_and_one_key_answers(prompting):
    with Chat(prompting=prompting, rows=8) as chat:
        call = chat.begin().say("Open").tool_call("edit", max_lines=20)
        chat.call(call.write, "row\n" * 20)
        answer = chat.ask()
        assert chat.send(PAUSE).filled_rows == [
            *["Open", "● edit", *["  │ row"] * 20, "? Sure?", "› y yes · n no"]
        ]
        chat.send("n").finish(call).end()
        assert answer.result() == "n"
        assert chat.filled_rows[-3:] == ["? Sure?", "  └ no", "  └ Done"]
        assert draft_of(chat) == ""


@both_ways
def test_keys_that_were_being_typed_go_to_the_draft_until_there_is_a_pause(prompting):
    with Chat(prompting=prompting) as chat:
        chat.send("an")
        answer = chat.ask()
        for key in "yway ny":
            chat.send(key, Wait(0.1))
        assert not answer.done()
        assert "  y yes · n no" in chat.rows
        chat.send(PAUSE, "y")
        assert (answer.result(), draft_of(chat)) == ("y", "anyway ny")


@both_ways
@pytest.mark.parametrize("keys", [[Paste("y")], [Raw("yes")], ["o", "n"], [Key("a-y")]], ids=str)
def test_a_paste_or_a_new_word_is_no_answer(prompting, keys):
    with Chat(prompting=prompting) as chat:
        answer = chat.ask()
        chat.send(PAUSE, *keys)
        assert not answer.done()


@both_ways
@pytest.mark.parametrize("key", ["c-c", "escape"])
def test_ctrl_c_and_escape_give_none_at_any_time_and_keep_the_draft(prompting, key):
    with Chat(prompting=prompting) as chat:
        answer = chat.ask()
        chat.send("my", Key(key))
        assert (answer.result(), draft_of(chat)) == (None, "my")
        assert chat.filled_rows == ["? Sure?", "  └ Cancelled", "> my"]


def test_a_question_ends_with_its_task_or_its_reply():
    with Chat() as chat:
        chat.call(chat.ask().cancel)
        answer = chat.begin().ask()
        chat.call(chat.reply.cancel)
        assert answer.result() is None
        assert chat.send(PAUSE, "y").rows[-1] == "> y"


def test_a_second_question_waits_and_a_repeated_key_does_not_answer_it():
    with Chat() as chat:
        first, second = chat.ask("One?"), chat.ask("Two?")
        assert "Two?" not in chat.text
        chat.send(PAUSE, "yy")
        assert (first.result(), second.done()) == ("y", False)
        assert chat.send(PAUSE, "n").filled_rows == ["? One?", "  └ yes", "? Two?", "  └ no", "> y"]


@both_ways
def test_a_key_that_is_held_down_answers_only_one_question(prompting):
    with Chat(prompting=prompting) as chat:
        first, second = chat.ask("One?"), chat.ask("Two?")
        # While the keyboard is polled, each step lets 0.4 seconds pass by itself.
        chat.send(PAUSE, "y", Wait(0.6 if prompting else 0.05), "y")
        assert (first.result(), second.done()) == ("y", False)


@both_ways
def test_the_choices_and_the_answer_stand_under_the_call_that_asks(prompting):
    async def run(command):
        with chat.transcript.tool_call("shell", command):
            asking = chat.transcript.ask_async("Run?", {"y": "yes", "n": "no"})
            await asyncio.create_task(asking)
            await chat.leave.wait()

    with Chat(prompting=prompting) as chat:
        for command in ("ls", "rm"):
            chat.spawn(run(command))
        assert chat.send(PAUSE).filled_rows[-3:] == ["● shell ls", "? Run?", "› y yes · n no"]
        assert chat.send("y", PAUSE).filled_rows[-6:] == [
            *["● shell ls", "? Run?", "  └ yes", "● shell rm", "? Run?", "› y yes · n no"]
        ]


def test_a_question_stays_in_sight_when_output_scrolls_it_away():
    with Chat(rows=8) as chat:
        chat.ask()
        chat.call(chat.transcript.print, "log\n" * 20)
        assert chat.send(PAUSE).rows[-3:] == ["? Sure?", "› y yes · n no", ">"]
        assert chat.send("n").filled_rows[-3:] == ["log", "? Sure?", "  └ no"]


def test_code_that_runs_on_in_a_cancelled_reply_asks_nothing():
    async def turn():
        with chat.transcript.reply() as reply:
            reply.cancel()
            return await chat.transcript.ask_async("Late?", {"y": "yes"})

    with Chat() as chat:
        assert chat.spawn(turn()).result() is None
        chat.ask()
        assert chat.send(PAUSE).filled_rows == ["■ Cancelled", "? Sure?", "› y yes · n no"]


def test_blocking_the_prompts_own_loop_is_refused():
    with Chat() as chat, pytest.raises(RuntimeError, match="ask_async"):
        chat.call(chat.transcript.ask, "Sure?", {"y": "yes"})


@pytest.mark.parametrize("output", [DummyOutput(), PlainTextOutput(io.StringIO())])
def test_with_no_terminal_it_raises(output):
    with richinput.Transcript(PromptSession(input=DummyInput(), output=output)) as transcript:
        with pytest.raises(RuntimeError, match="no terminal"):
            transcript.ask("Sure?", {"y": "yes"})
        with pytest.raises(ValueError, match="one printable character"):
            transcript.ask("Sure?", {"yes": "yes"})


@both_ways
def test_the_interrupt_key_ends_a_reply_with_its_tool_and_question(prompting):
    async def turn(transcript):
        async with transcript.reply() as reply:
            with transcript.tool_call("rm"):
                await transcript.ask_async("Sure?", {"y": "yes"})
                return "ran"
        await asyncio.sleep(0)
        return reply.cancelled

    with Chat(prompting=prompting, interrupt="escape") as chat:
        task = chat.spawn(turn(chat.transcript))
        chat.send("my", Raw("\x1b"), Wait(0.06))
        assert (task.result(), draft_of(chat)) == (True, "my")
        assert chat.filled_rows == ["● rm", "? Sure?", "  └ Cancelled", "■ Cancelled", "> my"]


@pytest.mark.parametrize("kitty", [False, True])
def test_escape_acts_at_once_and_leaves_alt_keys_alone(kitty):
    with Chat(interrupt="escape", config={"kitty_keyboard": kitty}) as chat:
        usual = chat.app.ttimeoutlen
        chat.begin().say("Half").send("a", Key("a-enter"), "b", Key("a-b"), Key("a-j"), Wait(2))
        assert "Responding… · Escape to interrupt" in chat.rows
        assert draft_of(chat).startswith("a\n")
        chat.send(Raw("\x1b[27u" if kitty else "\x1b"), Wait(0.06))
        assert (chat.outcomes, chat.app.ttimeoutlen) == (["went on"], usual)


def test_in_vis_insert_mode_the_first_escape_is_vis():
    with Chat(interrupt="escape", session={"vi_mode": True}) as chat:
        assert chat.begin().send("a", Key("escape"), Wait(2)).outcomes == []
        assert chat.send(Key("escape")).outcomes == ["went on"]


def test_ctrl_c_can_interrupt_and_is_the_prompts_again_afterwards():
    with Chat(interrupt="c-c") as chat:
        assert chat.begin().send(Key("c-c")).screen().raised is None
        assert chat.outcomes == ["went on"]
        assert isinstance(chat.send(Key("c-c")).screen().raised, KeyboardInterrupt)


def test_the_interrupt_key_ends_a_tool_call_that_has_no_reply():
    async def run(transcript):
        async with transcript.tool_call("sleep") as call:
            await asyncio.sleep(100)
        return call.cancelled

    with Chat(interrupt="escape") as chat:
        task = chat.spawn(run(chat.transcript))
        assert chat.send(Key("escape")).filled_rows == ["● sleep", "  └ Cancelled"]
        assert task.result()


@pytest.mark.parametrize("name", ["q", "c-x k", "nonsense", ""])
def test_a_bad_interrupt_key_is_refused(name):
    session = PromptSession(input=DummyInput(), output=DummyOutput())
    with pytest.raises(ValueError, match=repr(name)):
        richinput.Transcript(session, interrupt=name)
