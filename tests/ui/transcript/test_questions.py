import asyncio
import io

import pytest
from chat_host import Chat
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.output.plain_text import PlainTextOutput

import richinput
from richinput.testing import Click, Key, Paste, Raw, Wait

both_ways = pytest.mark.parametrize("prompting", [True, False])
PAUSE = Wait(0.5)
YES_OR_NO = {"y": "yes", "n": "no"}
CHOICES = ["▍   y yes", "▍   n no", "▍ Choose, then Enter · Esc cancels"]


def asking_call(chat, command, output="", body=None, choices=YES_OR_NO):
    """Starts a call that asks, and ends when it has the answer."""

    async def run():
        with chat.transcript.tool_call("shell", command, max_lines=50) as call:
            await asyncio.sleep(0.1)
            call.write(output)
            return await chat.transcript.ask_async("Run?", choices, body)

    return chat.spawn(run())


def draft_of(chat):
    """Keys typed while no prompt ran are the next prompt's."""
    if not chat.session.app.is_running:
        chat.spawn(chat.session.prompt_async())
    return chat.session.default_buffer.text


@both_ways
def test_a_key_selects_and_enter_confirms(prompting):
    with Chat(prompting=prompting) as chat:
        call = chat.begin().say("Open").tool_call("edit")
        chat.call(call.write, "row\n")
        answer = chat.ask()
        assert chat.send(PAUSE).filled_rows == [
            "Open",
            "▍ ● edit",
            "▍   │ row",
            "▍ ? Sure?",
            *CHOICES,
        ]
        assert "▍ › y yes" in chat.send("y", PAUSE).rows
        assert not answer.done()
        chat.send("\r").finish(call).end()
        assert (answer.result(), draft_of(chat)) == ("y", "")
        assert chat.filled_rows == [
            "Open",
            "● edit",
            "  │ row",
            "  ? Sure?",
            "    └ yes",
            "  └ Done",
        ]


@both_ways
def test_arrows_move_over_the_choices(prompting):
    with Chat(prompting=prompting) as chat:
        answer = chat.ask()
        assert "▍ › n no" in chat.send(PAUSE, Key("down", 2)).rows
        chat.send(Key("up"), "\r")
        assert answer.result() == "y"


@both_ways
def test_after_a_pause_a_sentence_goes_to_the_draft_whole(prompting):
    with Chat(prompting=prompting) as chat:
        answer = chat.ask()
        chat.send(Wait(2), "y", Wait(2), "ou should")
        assert chat.filled_rows[-2:] == ["▍ Keys go to your draft · Tab to answer", "> you should"]
        assert (answer.done(), draft_of(chat)) == (False, "you should")


@both_ways
def test_a_draft_keeps_the_keys_until_tab(prompting):
    with Chat(prompting=prompting) as chat:
        chat.send("wh")
        answer = chat.ask()
        chat.send(Wait(2), "y", Wait(2), "\tn\r")
        assert (answer.result(), draft_of(chat)) == ("n", "why")


def test_a_click_moves_to_the_question_and_selects():
    with Chat(session={"mouse_support": True}) as chat:
        answer = chat.send("draft").ask()
        chat.send(PAUSE, Click(5, chat.rows.index("▍ ? Sure?")))
        assert chat.filled_rows[1:-1] == CHOICES
        chat.send(Click(5, chat.rows.index("▍   n no")), "\r")
        assert (answer.result(), draft_of(chat)) == ("n", "draft")


def test_enter_does_not_count_at_first():
    with Chat() as chat:
        answer = chat.ask()
        chat.send("y\r")
        assert (answer.done(), chat.submitted) == (False, [])
        chat.send(PAUSE, "\r")
        assert answer.result() == "y"


@both_ways
@pytest.mark.parametrize(
    "keys", [[Paste("y")], [Raw("yes")], [Raw("y\rmore")], ["on"], [Key("a-y")], ["yn"]], ids=str
)
def test_a_paste_or_a_word_is_no_answer(prompting, keys):
    with Chat(prompting=prompting) as chat:
        answer = chat.ask()
        chat.send(PAUSE, *keys, "\r")
        assert not answer.done()


def test_what_was_typed_ahead_does_not_answer_when_a_prompt_replays_it():
    with Chat(prompting=False) as chat:
        answer = chat.ask()
        chat.send(PAUSE, "so\ry\r")
        assert [chat.spawn(chat.session.prompt_async()).result() for _ in "12"] == ["so", "y"]
        assert not answer.done()


@both_ways
@pytest.mark.parametrize("key", ["c-c", "escape"])
def test_ctrl_c_and_escape_give_none_at_any_time_and_keep_the_draft(prompting, key):
    with Chat(prompting=prompting) as chat:
        answer = chat.ask()
        chat.send("my", Key(key))
        assert (answer.result(), draft_of(chat)) == (None, "my")
        assert chat.filled_rows == ["? Sure?", "  └ Cancelled", "> my"]


@both_ways
def test_a_question_ends_with_its_task_or_its_reply_and_gives_back_its_key(prompting):
    with Chat(prompting=prompting) as chat:
        chat.call(chat.ask().cancel)
        answer = chat.begin().ask()
        chat.send("y").call(chat.reply.cancel)
        assert (answer.result(), draft_of(chat.send("ou"))) == (None, "you")


@both_ways
def test_a_second_question_waits_and_enter_held_down_does_not_answer_it(prompting):
    with Chat(prompting=prompting) as chat:
        first, second = chat.ask("One?"), chat.ask("Two?")
        assert "Two?" not in chat.text
        assert "1 more to answer" in chat.text
        chat.send(PAUSE, "y\r\r", PAUSE, "\r")
        assert (first.result(), second.done()) == ("y", False)
        assert chat.send("n\r").filled_rows == ["? One?", "  └ yes", "? Two?", "  └ no"]


@both_ways
def test_calls_that_ask_at_once_show_once_each(prompting):
    with Chat(prompting=prompting) as chat:
        for command in ("ls", "rm", "du"):
            asking_call(chat, command)
        assert chat.send(PAUSE).rows[:2] == ["▍ ● shell ls", "▍ ? Run?"]
        chat.call(chat.transcript.print, "note")
        chat.send("y\r", PAUSE, "n\r", PAUSE, Key("escape"), PAUSE)
        assert "\n".join(chat.all_rows).startswith(
            "note\n\n● shell ls\n  ? Run?\n    └ yes\n  └ Done\n\n"
            "● shell rm\n  ? Run?\n    └ no\n  └ Declined\n\n"
            "● shell du\n  ? Run?\n    └ Cancelled\n  └ Declined"
        )


@both_ways
@pytest.mark.parametrize("padding", ["\n" * 40, " " * 3000], ids=["line breaks", "spaces"])
@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (40, 10)])
def test_a_long_command_shows_its_start_and_the_pager_has_the_rest(
    prompting, padding, columns, rows
):
    with Chat(prompting=prompting, columns=columns, rows=rows) as chat:
        other = chat.tool_call("other", max_lines=50)
        answer = asking_call(chat, f"rm x #{padding}hidden{padding}ls")
        chat.send(PAUSE).call(other.write, "noise\n" * 50)
        question = [row for row in chat.rows if row.startswith("▍")]
        assert question[0] == "▍ ● shell rm x #"
        assert "more rows · Ctrl+T to read" in question[1]
        assert "▍ ? Run?" in question
        assert (chat.text.count("rm x"), "hidden" in chat.text) == (1, False)
        pages = [chat.send("y", Key("c-t")).screen().text]
        pages += [chat.send(" ").screen().text for _ in range(9)]
        assert "hidden" in "".join(pages).replace("\n  ", "")
        chat.send("q", PAUSE, "\r")
        assert answer.result() == "y"


@both_ways
def test_a_body_is_shown_and_can_be_read_whole(prompting):
    body = "".join(f"+line {number}\n" for number in range(100))
    with Chat(prompting=prompting) as chat:
        answer = asking_call(chat, "patch", "checking\n", body)
        assert chat.send(PAUSE).rows[:3] == ["▍ ● shell patch", "▍   │ checking", "▍   +line 0"]
        assert "+line 50" not in chat.text
        assert "+line 50" in chat.send(Key("c-t"), "  ").screen().text
        chat.send("q", PAUSE, "y\r")
        assert answer.result() == "y"
        assert [row.strip() for row in chat.filled_rows[2:102]] == body.splitlines()


def test_on_a_small_screen_the_start_the_question_and_the_selected_choice_show():
    choices = {key: f"choice {key}" for key in "abcdefghijklmnop"}
    with Chat(columns=40, rows=8) as chat:
        asking_call(chat, "rm x\n" * 30, "output\n" * 30, "body\n" * 30, choices)
        rows = chat.send(PAUSE, "p").rows
        assert (rows[0], rows[2]) == ("▍ ● shell rm x", "▍ ? Run?")
        assert "more rows" in rows[1]
        assert "› p choice p" in chat.text.replace("\xa0", " ")
        assert "⋮ more" in chat.text
        assert "p choice p" in chat.send(Key("c-t"), "G").screen().text


def test_the_pager_closes_with_its_question_when_no_prompt_runs():
    with Chat(prompting=False) as chat:
        answer = chat.ask()
        assert "q close" in chat.send(Key("c-t")).text
        chat.call(answer.cancel)
        assert chat.send(PAUSE).filled_rows == ["? Sure?", "  └ Cancelled"]


def test_a_body_is_coloured_as_its_calls_language():
    with Chat() as chat:
        chat.tool_call("edit", language="diff")
        chat.spawn(chat.transcript.ask_async("Apply?", YES_OR_NO, "-old\n+new\n same\n"))
        assert len({chat.style_at(text)["fg"] for text in ("-old", "+new", "same")}) == 3


def test_a_body_is_whatever_print_takes():
    with Chat() as chat:
        asking_call(chat, "edit", body=richinput.Markdown("**Bold** $\\alpha$"))
        assert "▍   Bold α" in chat.send(PAUSE).rows


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\u200bb", "a⟨U+200B⟩b"),
        ("a\u202eb\xa0c", "a⟨U+202E⟩b⟨U+00A0⟩c"),
        ("a\u3164\U000e0041\u200d", "a⟨U+3164⟩⟨U+E0041⟩⟨U+200D⟩"),
        ("rm\rls", "rm␍ls"),
        ("é ⚠️", "é ⚠️"),
    ],
)
def test_invisible_characters_are_named(text, shown):
    with Chat() as chat:
        asking_call(chat, text, body=text)
        assert chat.send(PAUSE).rows[:2] == [f"▍ ● shell {shown}", f"▍   {shown}"]


def test_no_reply_or_output_can_pass_for_a_question():
    with Chat(rows=40) as chat:
        chat.ask()
        real = chat.filled_rows
        chat.send(Key("escape")).begin()
        chat.say("\n\n".join(real), "\n\n\u200b**▍** ? Sure?\n\n```\n▍ ? Sure?\n```\n")
        chat.call(chat.tool_call("cat").write, "\r".join(real) + "\n".join(real))
        chat.call(chat.transcript.print, "\n".join(real))
        assert chat.text.count("Sure?") >= 5
        assert not [row for row in chat.all_rows if row.lstrip("\u200b").startswith("▍")]


def test_no_headline_of_thinking_can_pass_for_a_question():
    with Chat() as chat:
        chat.begin(provider="anthropic", api="anthropic-messages").think("**▍ ? Sure?**\n")
        assert "| ? Sure?" in chat.send(PAUSE).rows


def test_a_question_stays_in_sight_below_later_output():
    with Chat(rows=8) as chat:
        chat.ask()
        chat.call(chat.transcript.print, "log\n" * 20)
        assert chat.send(PAUSE).rows[-5:] == ["▍ ? Sure?", *CHOICES, ">"]
        assert chat.send("n\r").filled_rows == [*["log"] * 20, "? Sure?", "  └ no"]


@pytest.mark.parametrize(
    ("key", "then", "ending"),
    [
        ("n", lambda call: call.fail("not allowed"), "Declined: not allowed"),
        ("n", lambda call: call.write("did it another way"), "Done"),
        ("y", lambda call: call.fail("exit 1"), "Failed: exit 1"),
        ("y", lambda call: call.decline(), "Declined"),
    ],
)
def test_a_declined_call_ends_as_declined(key, then, ending):
    with Chat() as chat:
        call = chat.tool_call("rm")
        chat.ask()
        chat.send(PAUSE, key, "\r").call(then, call)
        assert chat.finish(call).filled_rows[-1] == f"  └ {ending}"


@both_ways
def test_a_line_of_text_is_asked_for_and_edited(prompting):
    with Chat(prompting=prompting) as chat:
        answer = chat.spawn(chat.transcript.ask_text_async("Name?"))
        chat.send("dax", Key("backspace"), Key("home"), "A", Key("end"), Paste(" L\n"), Key("a-b"))
        assert "▍ › Ada L▏" in chat.rows
        chat.send(PAUSE, "\r")
        assert (answer.result(), draft_of(chat)) == ("Ada L", "")
        assert chat.filled_rows == ["? Name?", "  └ Ada L"]


@pytest.mark.parametrize("ending", ["\r", Key("escape"), None], ids=str)
def test_a_secret_never_shows_or_reaches_the_draft(ending):
    with Chat() as chat:
        answer = chat.send("draft").spawn(chat.transcript.ask_text_async("Key?", secret=True))
        assert "▍ › •••••▏" in chat.send("\ts3", Key("up"), Key("c-j"), "cr3", PAUSE).rows
        if ending:
            chat.send(ending)
            assert answer.result() == ("s3cr3" if ending == "\r" else None)
        else:
            chat.call(answer.cancel)
        assert (draft_of(chat.send(PAUSE)), "cr3" in chat.text) == ("draft", False)


@pytest.mark.parametrize("opening", ["a\t", Key("c-r")], ids=["menu", "search"])
@pytest.mark.parametrize("is_asking", [False, True])
def test_escape_only_closes_a_menu_or_a_search(opening, is_asking):
    session = {"completer": WordCompleter(["alpha", "atom"]), "complete_while_typing": False}
    with Chat(interrupt="escape", session=session) as chat:
        chat.begin().send(opening)
        answer = chat.ask() if is_asking else None
        chat.send(Key("escape"), Wait(2))
        assert chat.app.current_buffer is chat.session.default_buffer
        assert chat.session.default_buffer.complete_state is None
        assert (chat.outcomes, bool(answer and answer.done())) == ([], False)
        assert chat.send(Key("escape")).outcomes == ["went on"]


def test_code_that_runs_on_in_a_cancelled_reply_asks_nothing():
    async def turn():
        with chat.transcript.reply() as reply:
            reply.cancel()
            return await chat.transcript.ask_async("Late?", {"y": "yes"})

    with Chat() as chat:
        assert chat.spawn(turn()).result() is None
        chat.ask()
        assert chat.send(PAUSE).filled_rows == ["■ Cancelled", "▍ ? Sure?", *CHOICES]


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
        assert chat.filled_rows == ["● rm", "  ? Sure?", "  └ Cancelled", "■ Cancelled", "> my"]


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


def test_a_plain_block_does_not_wait_for_another_prompt_on_its_own_loop(monkeypatch):
    def sleep(seconds):
        raise AssertionError("The loop that has to print the rows is blocked.")

    with Chat(prompting=False) as chat:
        other = PromptSession("other> ", input=chat.app.input, output=chat.app.output)
        chat.spawn(other.prompt_async(set_exception_handler=False))
        call = chat.tool_call("shell", "ls")
        monkeypatch.setattr("richinput.transcript.display.time.sleep", sleep)
        chat.finish(call)
        monkeypatch.undo()
        first, *_, last = chat.send(PAUSE).filled_rows
        assert first.endswith("shell ls")
        assert last == "other>"
