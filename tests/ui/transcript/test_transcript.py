import asyncio
import base64
import gc
import io
import re
import threading

import pytest
from chat_host import Chat
from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput, create_pipe_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output.plain_text import PlainTextOutput
from prompt_toolkit.styles import Style

import richinput
from richinput.lines.operations import Block
from richinput.testing import Key, Paste, Resize, Wait
from richinput.transcript.flow import Flow
from richinput.transcript.turn import Turn
from richinput.ui.toolkit.input import report_resize

ANSWER = (
    "# Title\n\nSome *words* and $x^2$, 名前.\n\n- one\n- two\n\n$$\\frac{a}{b}$$\n\n```py\n"
    + "".join(f"line_{number} = {number}\n" for number in range(20))
    + "```\n\n|a|b|\n|-|-|\n|1|2|\n|the widest|row|\n\nThe end."
)
both_ways = pytest.mark.parametrize("prompting", [True, False])


def pieces(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


def words(first, last):
    return "".join(f"w{number:03} " for number in range(first, last))


def without_input(chat):
    return chat.text.removesuffix(">").rstrip()


@both_ways
def test_an_answer_taller_than_the_screen_leaves_each_row_once(prompting):
    with Chat(columns=40, rows=12, prompting=prompting) as chat:
        chat.begin().say(*pieces(ANSWER, 9)).end()
        assert without_input(chat) == richinput.render(ANSWER, 40).plain
        assert chat.reply.source == ANSWER


@both_ways
def test_an_open_block_taller_than_the_screen_shows_its_last_rows(prompting):
    with Chat(columns=40, rows=12, prompting=prompting) as chat:
        chat.begin().say(words(0, 150), words(150, 300))
        assert "w299" in chat.text
        assert chat.rows[0] == "⋮"
        assert chat.screen().scrollback == []
        assert re.findall(r"w\d+", chat.end().text) == words(0, 300).split()


@pytest.mark.parametrize("plain", [False, True])
def test_the_input_stays_live_under_the_answer(plain):
    with Chat(plain=plain) as chat:
        assert chat.begin().rows == ["Waiting…", ">"]
        chat.say("One\n\n").send("hel").say("Two").send("lo")
        assert chat.rows == ["One", "", "Two", "", "Responding…", "> hello"]
        assert chat.screen().cursor == (7, 5)
        assert chat.end().rows == ["One", "", "Two", "", "> hello"]


@pytest.mark.parametrize(("rows", "share"), [(30, 9), (12, 5)])
def test_meanwhile_the_input_keeps_to_its_share(rows, share):
    with Chat(rows=rows) as chat:
        chat.send(Paste("\n".join(["draft"] * 11)), ".")
        chat.begin().say("Answer")
        assert chat.text.count("draft") == share
        assert chat.end().text.count("draft") == 11


def test_a_toolbar_stays_at_the_bottom():
    with Chat(rows=12, session={"bottom_toolbar": "bar"}) as chat:
        chat.begin()
        for number in range(15):
            assert chat.say(f"p{number}\n\n").rows[11] == "bar"
        assert re.findall(r"p\d+|bar", chat.text) == [*(f"p{n}" for n in range(15)), "bar"]


def test_entries_are_distinct_and_in_order():
    with Chat() as chat:
        chat.send("a *b*\r").begin().say("Looking.")
        chat.call(chat.transcript.tool, "grep", "*x*\r\n\x1b[2Jy\n")
        chat.say("Found.").end()
        assert [row for row in chat.rows if row] == [
            *["▌ a b", "Looking.", "● grep", "  │ *x*", "  │ ␛[2Jy", "Found.", ">"]
        ]
        assert chat.reply.source == "Looking.\n\nFound."


def test_a_message_sent_during_an_answer_does_not_cut_it():
    with Chat() as chat:
        chat.begin().say("One\n\nTw").send("next\r").say("o\n\nThree")
        assert "▌ next" in chat.rows
        assert chat.end().rows == ["One", "", "Two", "", "Three", "", "▌ next", "", ">"]


@pytest.mark.parametrize(("by_task", "outcome"), [(True, "cancelled"), (False, "went on")])
def test_cancelling_keeps_the_partial_answer_and_the_next_turn_works(by_task, outcome):
    with Chat() as chat:
        chat.begin().say("Half an ans")
        chat.call(chat.task.cancel if by_task else chat.reply.cancel)
        chat.say("ignored")
        assert (chat.outcomes, chat.reply.source) == ([outcome], "Half an ans")
        chat.begin().say("Whole").end()
        assert chat.rows == ["Half an ans", "", "■ Cancelled", "", "Whole", "", ">"]


def test_cancel_inside_the_block_leaves_its_task_alone():
    async def run(transcript):
        async with transcript.reply() as reply:
            reply.cancel()
        await asyncio.sleep(0.01)
        return "went on"

    with Chat() as chat:
        assert chat.spawn(run(chat.transcript)).result() == "went on"


def test_errors_get_a_label():
    with Chat() as chat:
        error = OSError("no \x1b[2Jroute")
        chat.begin().say("Half").call(chat.ending.set_exception, error)
        chat.begin().say({"type": "error", "error": {"message": "Overloaded"}}).end()
        assert chat.outcomes == [error, "went on"]
        assert chat.rows == [
            "Half",
            "",
            "■ Error: no ␛[2Jroute",
            "",
            "■ Error: Overloaded",
            "",
            ">",
        ]


@both_ways
@pytest.mark.parametrize("open_words", [5, 60, 400])
@pytest.mark.parametrize("earlier", [0, 30])
def test_a_round_trip_of_resizes_keeps_one_copy_of_each_row(prompting, open_words, earlier):
    settled = "".join(words(11 * row, 11 * row + 11) + "\n\n" for row in range(earlier))
    count = 11 * earlier + open_words
    with Chat(columns=60, rows=20, prompting=prompting) as chat:
        chat.begin().say(settled, words(11 * earlier, count))
        chat.send(Paste("a draft that is wider than thirty-six\ncolumns") if prompting else "")
        chat.send(Resize(36, 20)).say(words(count, count + 10))
        chat.send(Resize(60, 20)).say(words(count + 10, count + 20)).end()
        assert re.findall(r"w\d+", chat.text) == words(0, count + 20).split()
        assert chat.text.count("a draft") == prompting
        assert "Responding" not in chat.text


@both_ways
def test_a_drag_whose_size_is_reported_late_loses_no_row(prompting):
    widths = [77, 74, 71, 74, 77, 80] * 5 + [77, 74, 74, 74]

    async def drag():
        for step, width in enumerate(widths):
            chat._emulator.core.resize(width, 24)
            reported = Size(24, widths[max(0, step - 2)])
            chat.app.output.get_size = lambda reported=reported: reported
            if prompting:
                report_resize(chat.app)
            chat.reply.text(words(100 + 3 * step, 103 + 3 * step) + "\n\n" * (step % 10 == 9))
            await asyncio.sleep(0.03)

    with Chat(prompting=prompting) as chat:
        chat.begin().say(words(0, 70), "\n\n", words(70, 100)).spawn(drag())
        chat.send(Wait(2)).end()
        unfolded = chat.text.replace("\n", "")  # The terminal folds printed rows in mid-word.
        assert re.findall(r"w\d+", unfolded) == words(0, 100 + 3 * len(widths)).split()


def test_a_long_draft_and_a_toolbar_leave_room_for_their_own_folding():
    with Chat(columns=60, rows=16, session={"bottom_toolbar": "bar"}) as chat:
        chat.call(chat.transcript.tool, "earlier", "row\n" * 20)
        chat.send(Paste("draft " * 28)).begin().say(words(0, 200)).send(Resize(36, 16)).end()
        assert re.findall(r"w\d+", chat.text) == words(0, 200).split()


def test_a_resize_while_the_pager_is_open_loses_nothing():
    with Chat(columns=60, rows=20) as chat:
        chat.begin().think("Hm.").say("a\n\nb\n\nc\n\n", words(0, 33))
        chat.send(Key("c-t"), Resize(36, 20), "q").end()
        assert re.findall(r"\b[abc]\b|w\d+", chat.text) == ["a", "b", "c", *words(0, 33).split()]


def test_the_host_can_print_above_the_prompt_meanwhile():
    with Chat() as chat:
        chat.begin().say("Open")
        chat.call(run_in_terminal, lambda: chat.app.output.write("log\r\n"))
        assert chat.say(" tail").end().rows == ["log", "Open tail", "", ">"]


def test_a_prompt_can_start_and_end_during_a_reply():
    with Chat(prompting=False) as chat:
        chat.begin().say("One")
        chat.spawn(chat.session.prompt_async())
        assert chat.say(" two").rows == ["One two", "", "Responding…", ">"]
        assert chat.send("x\r").say(" three").rows == ["One two three", "", "Responding…"]
        assert chat.end().rows == ["One two three"]


def test_a_question_from_another_session_is_not_drawn_over():
    with Chat(prompting=False) as chat:
        chat.begin().say("Half")
        chat.call(chat.transcript.tool, "rm")
        chat.spawn(
            PromptSession("Sure? ", input=chat.app.input, output=chat.app.output).prompt_async(
                set_exception_handler=False
            )
        )
        chat.send("y").say("Meanwhile\n\n").send("\r").end()
        assert [row for row in chat.rows if row] == ["Half", "● rm", "Meanwhile", "Sure? y"]


def test_chunks_that_come_together_share_a_frame_and_idling_draws_none():
    with Chat() as chat:
        before = chat.begin().app.render_counter
        chat.call(lambda: [chat.reply.text("a ") for _ in range(500)])
        assert chat.send(Wait(60)).app.render_counter == before + 1


@pytest.mark.parametrize("thinks", [True, False])
def test_a_message_sent_during_a_reply_has_a_gap_on_both_sides(thinks):
    with Chat() as chat:
        chat.begin()
        add = chat.think if thinks else chat.say
        add("One.\n\n").send("hi\r")
        add("Two.\n\n" if thinks else "Two.").send(Wait(1))
        chat.call(chat.transcript.print, "After")
        place = chat.end().rows.index("▌ hi")
        assert chat.rows[place - 1 : place + 3] == ["", "▌ hi", "", "After"]
        assert chat.rows[place - 2]


def test_a_thread_can_feed_a_reply():
    with Chat() as chat:
        threading.Thread(target=chat.begin().reply.text, args=["From afar"]).start()
        chat.wait_until(lambda screen: "From afar" in screen.rows)


def test_with_an_empty_draft_the_copy_key_takes_the_last_answers_source():
    with Chat() as chat:
        chat.begin().think("Hm.").say("**$x^2$**").end().begin().send(Key("c-x c"))
        assert b"52;c;" + base64.b64encode(b"**$x^2$**") in chat._emulator.written
        chat.call(chat.app.clipboard.set_text, "")
        chat.send("draft", Key("c-x c"))
        assert chat.app.clipboard.get_data().text != "**$x^2$**"


@pytest.mark.parametrize("then", [Wait(3.1), "\r"], ids=["waiting", "submitting"])
def test_the_copy_key_says_for_a_while_how_far_it_got(then):
    with Chat() as chat:
        chat.begin().say("Hi").end().send(Key("c-x c"))
        assert chat.filled_rows == ["Hi", "Copied, if the terminal allows it."]
        assert "Copied" not in chat.send(then).text


def test_an_answers_image_inside_the_folder_is_printed_once(tmp_path, monkeypatch):
    pytest.importorskip("PIL.Image").new("RGB", (40, 40), "red").save(tmp_path / "a.png")
    monkeypatch.chdir(tmp_path)
    with Chat(terminal={"name": "kitty(0.41.1)"}) as chat:
        chat.begin().say("![cat](a.png)\n\nAfter").end()
        chat.wait_until(lambda screen: "40×40" in screen.text)
        assert "\U0010eeee" in chat.text
        assert (chat.text.count("After"), chat.text.count("loading")) == (1, 0)


def test_with_graphics_off_images_and_diagrams_are_what_render_gives():
    text = "![cat](a.png)\n\n```mermaid\ngraph LR; a-->b\n```\n\n$$x^2$$"
    with Chat(config={"graphics": "off"}, terminal={"name": "kitty(0.41.1)"}) as chat:
        assert without_input(chat.begin().say(text).end()) == richinput.render(text).plain


def test_the_viewer_key_opens_the_last_answers_pictures_and_asks_for_an_outside_one(tmp_path):
    pytest.importorskip("PIL.Image").new("RGB", (40, 40), "red").save(tmp_path / "a.png")
    with Chat(columns=120) as chat:
        chat.begin().say(f"![cat]({tmp_path}/a.png)").end().send(Key("c-x v"))
        chat.wait_until(lambda screen: "zoom" in screen.text and str(tmp_path) in screen.text)
        assert "▀" not in chat.text


def test_the_hosts_style_holds_for_live_and_printed_rows_alike():
    with Chat(session={"style": Style.from_dict({"richinput.code": "ansired bold"})}) as chat:
        live = chat.begin().say("`x`").style_at("x")
        assert (live["fg"], live["bold"]) == (("palette", 1), True)
        assert chat.end().style_at("x") == live


def test_the_hosts_key_wins():
    keys = KeyBindings()
    keys.add("c-t")(lambda event: event.current_buffer.insert_text("host"))
    with Chat(session={"key_bindings": keys}) as chat:
        assert chat.begin().think("Hm.").send(Key("c-t")).rows[-1] == "> host"


def test_leaving_restores_the_session_and_ends_an_open_reply():
    def state(session):
        heights = [window.height for window in session.layout.find_all_windows()]
        return session.app.key_bindings, session.app.erase_when_done, heights

    async def run(session):
        async with richinput.Transcript(session) as transcript:
            (await transcript.reply().__aenter__()).text("Half")

    with Chat(prompting=False) as chat:
        session = chat.call(PromptSession)
        before = state(session)
        chat.spawn(run(session)).result()
        assert state(session) == before
        assert chat.rows == ["Half", "", "■ Cancelled"]


def piped(body):
    out = io.StringIO()

    async def run():
        session = PromptSession(input=DummyInput(), output=PlainTextOutput(out))
        async with richinput.Transcript(session) as transcript:
            await body(transcript)

    asyncio.run(asyncio.wait_for(run(), 30))
    return out.getvalue()


def test_piped_output_is_plain():
    async def body(transcript):
        transcript.user("Hi")
        async with transcript.reply() as reply:
            reply.text("**Hello**")
            reply.text(None)
            with pytest.raises(TypeError, match="feed"):
                reply.text({"type": "text"})

    assert piped(body) == "▌ Hi\n\nHello\n"


def test_piped_output_is_plain_around_a_prompt_too():
    out = io.StringIO()

    async def run(keys):
        session = richinput.MarkdownSession(input=keys, output=PlainTextOutput(out))
        async with richinput.Transcript(session) as transcript:
            asyncio.get_running_loop().call_soon(keys.send_text, "Hi\r")
            transcript.user(await session.prompt_async())
            async with transcript.reply() as reply:
                reply.thinking("Hm.")

    with create_pipe_input() as keys:
        asyncio.run(run(keys))
    assert "▌ Hi" in out.getvalue()
    assert not re.search("\x1b|Ctrl", out.getvalue())


def test_a_reply_that_was_never_entered_ends_with_the_transcript():
    async def body(transcript):
        transcript.reply().text("Hello")

    assert piped(body) == "Hello\n\n■ Cancelled\n"


def test_use_outside_async_with_is_a_clear_error():
    session = PromptSession(input=DummyInput(), output=PlainTextOutput(io.StringIO()))
    with pytest.raises(RuntimeError, match="async with"):
        richinput.Transcript(session).user("Hi")


def test_nothing_is_kept_of_a_thousand_finished_turns():
    counts = []

    async def body(transcript):
        for number in range(1, 1001):
            transcript.user("Hi")
            async with transcript.reply() as reply:
                reply.thinking("Hm.")
                reply.text("Hello")
            if number in (10, 1000):
                gc.collect()
                counts.append(sum(type(each) in (Flow, Block, Turn) for each in gc.get_objects()))

    piped(body)
    assert counts[1] <= counts[0]
