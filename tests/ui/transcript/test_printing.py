"""`print`, `answer`, `paused` and the host's own output, each in the order of the calls."""

import pytest
from chat_host import Chat
from prompt_toolkit import HTML
from prompt_toolkit.patch_stdout import StdoutProxy

import richinput
from richinput.testing import Key, Wait

both_ways = pytest.mark.parametrize("prompting", [True, False])


@both_ways
@pytest.mark.parametrize(
    "thing",
    [
        "*a* \x1b[1mbold",
        HTML("*a* <b>bold</b>"),
        [("", "*a* "), ("bold", "bold")],
        richinput.render("`*a*` **bold**"),
        richinput.Markdown("`*a*` **bold**"),
    ],
    ids=lambda thing: type(thing).__name__,
)
def test_print_takes_each_kind_of_text(prompting, thing):
    with Chat(prompting=prompting) as chat:
        chat.begin().say("One").call(chat.transcript.print, thing)
        chat.call(chat.transcript.print, "\x1b[2Jnext")
        assert chat.say("Two").end().rows[:6] == ["One", "", "*a* bold", "␛[2Jnext", "", "Two"]
        assert chat.style_at("bold")["bold"]


def test_print_takes_a_rich_renderable_at_the_terminals_width():
    panel = pytest.importorskip("rich.panel").Panel("[red][link=https://a.example]hi")
    with Chat(columns=12) as chat:
        chat.call(chat.transcript.print, panel)
        assert chat.filled_rows == ["╭──────────╮", "│ hi       │", "╰──────────╯"]
        assert chat.style_at("hi")["fg"] == ("palette", 1)


@pytest.mark.parametrize(
    ("before", "after", "rest"),
    [
        ("```py\na = 1\nb *", "= 2 * 3\n# note\n```\n\n# End", ["b *= 2 * 3", "# note", "End"]),
        ("- ```\n  a\n  *b", "*\n  ```\n- c", ["*b*", "• c"]),
        ("|a|b|\n|-|-|\n|1|2|\n|3", "|4|\n", ["│ 3 ", "│ 4 "]),
        ("So\n\n$$\nx^", "2\n$$", ["x²"]),
        ("```\na\nnever ended", "", ["never ended"]),
    ],
)
def test_a_block_that_a_print_divides_goes_on_below_it(before, after, rest):
    with Chat() as chat:
        chat.begin().say(before).call(chat.transcript.print, "NOTE")
        below = chat.say(after).end().text.partition("NOTE")[2]
        assert [text for text in rest if text not in below] == []
        assert chat.reply.source == before + after


@both_ways
def test_under_patch_stdout_order_follows_the_calls(prompting):
    def host():
        with StdoutProxy() as stdout:
            print("first", file=stdout)
            chat.transcript.user("second")
            chat.reply.text("third")
            print("fourth", 4, file=stdout)
            print("fifth", end="", file=stdout, flush=True)
            chat.transcript.tool("sixth")

    with Chat(prompting=prompting) as chat:
        chat.begin().call(host)
        rows = chat.end().filled_rows
        assert "".join(rows) == "first▌ secondthirdfourth 4fifth● sixth"
        assert rows[-2:] == ["fifth", "● sixth"]


def test_a_finished_answer_shows_no_time_and_can_be_read_and_copied():
    with Chat() as chat:
        chat.call(chat.transcript.answer, "It is $x^2$.", thinking="Because.")
        assert chat.filled_rows == ["▸ Thought · 1 line · Ctrl+T to read", "It is x²."]
        assert chat.send(Key("c-t")).rows[0] == "Because."
        assert chat.send("q", Key("c-x c")).app.clipboard.get_data().text == "It is $x^2$."


@both_ways
@pytest.mark.parametrize("is_async", [False, True])
def test_paused_lends_a_terminal_with_all_printed_and_nothing_else_on_it(prompting, is_async):
    with Chat(prompting=prompting) as chat:
        chat.send("draft").begin().say("One")
        pause = chat.transcript.paused()
        chat.spawn(pause.__aenter__()) if is_async else chat.call(pause.__enter__)
        assert chat.say("Two").send(Wait(1)).rows == ["One"]
        chat.call(chat.app.output.write, "theirs\r\n")
        chat.call(chat.app.output.flush)
        chat.spawn(pause.__aexit__()) if is_async else chat.call(pause.__exit__)
        assert chat.filled_rows == ["One", "theirs", "Two", "Responding…", *["> draft"] * prompting]


def test_a_reply_with_nothing_understood_warns():
    def run():
        with chat.transcript.reply() as reply:
            reply.feed(7)

    with Chat() as chat, pytest.warns(RuntimeWarning, match="stream of int"):
        chat.call(run)
