"""What a host passes to each `prompt()` call goes on working."""

import asyncio

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.lexers import SimpleLexer
from prompt_toolkit.styles import Style
from prompt_toolkit.validation import Validator

import richinput
from richinput.testing import Driver, Key, Paste, drive


def attached(**keywords):
    session = PromptSession(**keywords)
    richinput.attach(session)
    return session


@pytest.fixture(params=[attached, richinput.MarkdownSession])
def prompt(request):
    history = InMemoryHistory(["**old** entry"])
    with Driver(host=request.param, message="> ", history=history, columns=30, rows=12) as driver:

        def start(default="", **keywords):
            driver.send(Key("c-c"))._emulator.feed(b"\x1b[H\x1b[2J")
            driver.start(default, **keywords)
            return driver

        yield start


def binding(*keys, text="!", **options):
    bindings = KeyBindings()
    bindings.add(*keys, **options)(lambda event: event.current_buffer.insert_text(text))
    return bindings


@pytest.mark.parametrize(
    "name", ["(", "tab", "up", "left", "backspace", "c-j", "c-_", "c-x m", "escape enter", "c-x"]
)
def test_a_hosts_binding_wins(prompt, name):
    driver = prompt("- a\n- ", key_bindings=binding(*name.split(), eager=name == "c-x"))
    assert driver.send(Key(name)).screen().source == "- a\n- !"


def test_a_hosts_catch_all_binding_wins(prompt):
    assert prompt(key_bindings=binding("<any>")).send("(a").screen().source == "!!"


def test_a_binding_that_is_filtered_off_does_not(prompt):
    assert prompt(key_bindings=binding("(", filter=False)).send("(").screen().source == "()"


def test_a_hosts_enter_can_continue_lists(prompt):
    bindings = KeyBindings()
    bindings.add("enter")(lambda event: richinput.attach(driver.host).newline())
    driver = prompt(key_bindings=bindings)
    assert driver.send("1. a\rb").screen().source == "1. a\n2. b"
    assert driver.send("\r", Key("c-_")).screen().source == "1. a\n2. b"


def test_multiline_keeps_its_submit_key(prompt):
    screen = prompt(multiline=True).send("- a\rb", Key("escape enter")).screen()
    assert screen.submitted == "- a\n- b"


def test_lexer_and_style(prompt):
    style = Style.from_dict({"mine": "reverse", "richinput.heading": "ansired"})
    screen = prompt("# h\n\nplain", lexer=SimpleLexer("class:mine"), style=style).screen()
    assert screen.style(2, 0)["fg"] == ("palette", 1)
    assert screen.style(2, 2)["inverse"]


def test_processors(prompt):
    driver = prompt("**a**\n\n**b**", input_processors=[BeforeInput("<"), AfterInput(">")])
    screen = driver.screen()
    assert ([row.lstrip("> ") for row in screen.rows], screen.cursor[1]) == (["<a", "", "b>"], 2)


def test_the_completion_menu_is_under_its_word_and_keeps_its_keys(prompt):
    driver = prompt("$$\n\\frac{1}{2}\n$$\n\n", completer=WordCompleter(["apple", "apricot"]))
    screen = driver.send("- ap").screen()
    column, row = screen.cursor
    assert screen.rows[row].strip() == "• ap"
    assert [text.strip() for text in screen.rows[row + 1 :]] == ["apple", "apricot"]
    assert screen.rows[row + 1].index("apple") == column + 1  # The menu pads its entries.
    assert driver.send("\t", Key("down")).screen().source.endswith("- apricot")


def test_a_completer_that_is_still_looking_does_not_stop_assistance(prompt):
    class Slow(WordCompleter):
        async def get_completions_async(self, document, complete_event):
            await asyncio.sleep(60)
            yield

    driver = prompt(completer=Slow([]))
    assert driver.send("- a", Key("s-enter"), "(").screen().source == "- a\n- ()"


def test_validator(prompt):
    validator = Validator.from_callable(lambda text: "ok" in text, "say ok", True)
    driver = prompt("**a** ", validator=validator)
    screen = driver.send("\r").screen()
    assert (screen.submitted, screen.rows[0], screen.rows[-1]) == (None, "> a", "say ok")
    assert driver.send("ok\r").screen().submitted == "**a** ok"


@pytest.mark.parametrize("key", ["right", "c-e", "c-f"])
def test_auto_suggestion(prompt, key):
    driver = prompt(auto_suggest=AutoSuggestFromHistory())
    assert driver.send(Paste("**old** e")).screen().rows == ["> old entry"]
    assert driver.send(Key(key)).screen().source == "**old** entry"


def test_history_keeps_the_unsent_draft(prompt):
    driver = prompt().send("new", Key("up"))
    assert driver.screen().source == "**old** entry"
    assert driver.send(Key("down")).screen().source == "new"


def test_history_search_by_prefix_and_incrementally(prompt):
    assert prompt(enable_history_search=True).send("x", Key("up")).screen().source == "x"
    driver = prompt().send(Key("c-r"), "(", Key("backspace"), "ent")
    assert driver.screen().rows[0].startswith("(reverse-i-search)`ent': ")
    assert driver.send("\r").screen().source == "**old** entry"


def test_placeholder_right_prompt_and_toolbar(prompt):
    driver = prompt(placeholder="type here", rprompt="[r]", bottom_toolbar="bar")
    screen = driver.screen()
    assert (screen.rows[0].split(), screen.rows[-1]) == ([">", "type", "here", "[r]"], "bar")
    assert screen.cursor == (2, 0)
    assert driver.send("**a**").screen().rows[0].split() == [">", "a", "[r]"]


def test_continuation_prefixes_count_source_lines(prompt):
    def numbers(width, line, wraps):
        return ". " if wraps else f"{line + 1} "

    screen = prompt("a\n$$\\frac{1}{2}$$\nb", prompt_continuation=numbers).screen()
    assert [row[0] for row in screen.rows] == [">", "2", ".", ".", "3"]


def test_a_message_of_several_lines(prompt):
    assert prompt("**a**", message="file.py\nask> ").screen().rows == ["file.py", "ask> a"]


def test_accept_default(prompt):
    screen = prompt("**a**", accept_default=True).screen()
    assert (screen.submitted, screen.rows) == ("**a**", ["> a"])


@pytest.mark.skipif("show_frame" not in PromptSession._fields, reason="no frames yet")
@pytest.mark.parametrize("host", [richinput.prompt_async, richinput.MarkdownSession])
def test_a_frame_is_as_high_as_the_draft(host):
    screen = drive("**a**\nb", host=host, show_frame=True)
    assert [row[0] + row[1:-1].strip(" ─") for row in screen.rows] == ["┌", "│a", "│b", "└"]
