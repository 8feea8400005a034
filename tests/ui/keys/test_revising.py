"""The keys that revise tables, lists and formulas, through real key bytes."""

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from terminal_process import TerminalProcess

import richinput
from richinput import Config
from richinput.config.actions import ACTIONS, DEFAULT_KEYS
from richinput.testing import Driver, Key, Paste, Raw, Wait, drive

NL, UNDO, MENU, FORMAT = Key("s-enter"), Key("c-_"), Key("c-x |"), Key("c-x f")
ESCAPE = [Key("escape"), Wait(2)]
TABLE = "| a   | b   |\n| --- | --- |\n| 10‸  | x   |\n| 9   | y   |"


def attached(**keywords):
    session = PromptSession(**keywords)
    richinput.attach(session)
    return session


HOSTS = pytest.mark.parametrize("host", [{}, {"host": attached}], ids=["own", "attached"])


def marked(screen):
    return f"{screen.source[: screen.caret]}‸{screen.source[screen.caret :]}"


def opened(before, **keywords):
    return Driver(default=before.replace("‸", ""), caret=before.index("‸"), **keywords)


def after(before, *steps, **keywords):
    with opened(before, **keywords) as driver:
        return marked(driver.send(*steps).screen())


@HOSTS
@pytest.mark.parametrize(
    ("before", "lead_in", "keys", "expected"),
    [
        ("- a\n- b‸", [], ["\t"], "- a\n  - b‸"),
        ("1. a\n2. b‸", [], [Key("a-up")], "1. b‸\n2. a"),
        ("1. a‸\n1. b", [], [FORMAT], "1. a‸\n2. b"),
        ("- a‸", [NL], [Paste("- b\n- c")], "- a\n- b\n- c‸"),
        ("alpha‸", [Key("s-left", 5)], [Key("c-x t")], "- [ ] ‸alpha"),
        ("a‸", [Key("s-left")], [Paste("http://b.c")], "[a](http://b.c)‸"),
        ("|名|‸", [], ["\t"], "| 名  |\n| --- |\n| ‸    |"),
        ("|a‸|\n|-|", [], [NL], "| a   |\n| --- |\n| ‸    |"),
        (TABLE, [], [MENU, "s"], "| a   | b   |\n| --- | --- |\n| 9   | y   |\n| 10‸  | x   |"),
        ("$a+‸b$", ["\\fr"], ["\t"], "$a+\\frac{‸}{}b$"),
        ("‸", ["$\\par\t"], [Key("s-tab")], "$\\parallel‸$"),
    ],
)
def test_a_key_acts_and_one_undo_takes_it_back(host, before, lead_in, keys, expected):
    with opened(before, **host) as driver:
        was = marked(driver.send(*lead_in).screen())
        assert marked(driver.send(*keys).screen()) == expected
        assert marked(driver.send(UNDO).screen()) == was


def test_a_region_that_was_marked_is_linked_but_never_replaced():
    marking = Key("c-space"), Key("left", 2)
    assert after("a bc‸", *marking, Paste("http://d.e")) == "a [bc](http://d.e)‸"
    assert after("a bc‸", *marking, Paste("d")) == "a d‸bc"


def test_a_selection_outlasts_nesting():
    steps = [Key("s-up"), "\t", Key("s-tab"), "\t", "x"]
    assert after("- a\n- b\n- c‸", *steps) == "- a\n  - bx‸"


def test_a_completer_keeps_tab_past_an_items_start():
    completer = WordCompleter(["berry"])
    assert after("- a\n- be‸", "\t", completer=completer) == "- a\n- berry‸"


@pytest.mark.parametrize("config", [Config(), Config(assist=False)], ids=["assist", "plain"])
def test_no_key_of_ours_replaces_a_selection(config, monkeypatch):
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: None)
    in_fields = [action for action in DEFAULT_KEYS if ACTIONS[action].place == "field"]
    names = [
        name for action in in_fields if "newline" not in action for name in DEFAULT_KEYS[action]
    ]
    with Driver(config=config) as driver:
        for name in [*names, "tab", "s-tab"]:
            driver.send(Paste("alpha"), Key("s-left", 5))
            screen = driver.send(Key(name)).screen()
            words = screen.source.strip("*_`$~=>-#[] ")
            assert words == ("" if name == "c-_" else "alpha"), name
            driver.send("\r").start()


@HOSTS
@pytest.mark.parametrize("redo", ["c-r", "c-x c-r"])
def test_vi_redoes_in_normal_mode(host, redo):
    assert after("ab‸", *ESCAPE, "xu", Key(redo), vi_mode=True, **host) == "‸a"


def test_vis_dot_repeats_the_change_and_not_the_redo():
    assert after("abc‸", *ESCAPE, "xu", Key("c-r"), ".", vi_mode=True) == "‸a"


def test_vi_moves_an_item_in_insert_mode():
    assert after("- a\n- b‸", Raw("\x1b[1;3A"), vi_mode=True) == "- b‸\n- a"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("บ้านนี้", "บ้านนี"),
        ("น้ำ", "น้"),
        ("कि", "क"),
        ("a👩‍🔬", "a"),
        ("ae\u0301", "a"),
        ("a1️⃣", "a"),
        ("ab\u200d", "a"),
    ],
)
def test_backspace_takes_one_sign_of_a_syllable(text, left):
    assert after(text + "‸", Key("backspace")) == left + "‸"


def test_the_table_menu_is_one_row_and_types_nothing():
    with opened(TABLE) as driver:
        rows = driver.screen().text.count("\n")
        shown = driver.send(MENU).screen().text
        assert "sort" in shown and shown.count("\n") == rows + 1
        screen = driver.send(Key("down"), Key("right")).screen()
        assert "sort" in screen.text and marked(screen).endswith("| x   | 10‸  |")
        closed = driver.send("q").screen()
        assert "sort" not in closed.text and closed.source == screen.source
    assert after("a‸", MENU, "r") == "ar‸"


@pytest.mark.parametrize("opener", [MENU, Key("f1")])
def test_escape_closes_what_a_key_opened_and_alt_enter_never_submits(opener):
    with opened(TABLE) as driver:
        rows = driver.screen().rows
        assert driver.send(opener, Raw("\x1b"), Wait(0.6)).screen().rows == rows
        assert driver.send(opener, Raw("\x1b\r")).screen().submitted is None


def test_f1_lists_the_keys_until_an_edit():
    with Driver(config=Config(keys={"format": ["f5"]})) as driver:
        shown = driver.send(Key("f1")).screen().text
        assert "Table menu" in shown and "F5" in shown and "Ctrl+X f" not in shown
        assert driver.send("a").screen().text.strip() == "a"
        assert driver.send(Key("f1"), "\r").screen().text.strip() == "a"


def test_f1_is_left_to_a_host():
    keys = KeyBindings()
    keys.add("f1")(lambda event: event.current_buffer.insert_text("theirs"))
    assert drive([Key("f1")], key_bindings=keys).text.strip() == "theirs"
    assert drive(["a", Key("f1")], host=attached).text.strip() == "a"


@pytest.mark.parametrize("host", [{"config": Config(reveal="span")}, {"host": attached}])
def test_a_suggestion_shows_inside_a_pair(host):
    history = InMemoryHistory(["run `pytest` now"])
    with Driver(history=history, auto_suggest=AutoSuggestFromHistory(), **host) as driver:
        screen = driver.send("run `py").screen()
        assert (screen.source, screen.text.strip()) == ("run `py`", "run `pytest` now")
        assert screen.cursor[0] == len("run `py")
        assert marked(driver.send(Key("right")).screen()) == "run `pytest` now‸"


def test_each_closer_takes_its_own_place_in_a_suggestion():
    history = InMemoryHistory(["[f(x) + 1] ok"])
    screen = drive(["[f("], history=history, auto_suggest=AutoSuggestFromHistory())
    assert (screen.source, screen.text.strip()) == ("[f()]", "[f(x) + 1] ok")


@pytest.mark.parametrize("reveal", ["span", "block"])
def test_a_suggestion_inside_a_pair_opens_nothing_else(reveal):
    history = InMemoryHistory(["- **so** run `pytest` on every file that changed"])
    keywords = {"history": history, "auto_suggest": AutoSuggestFromHistory(), "columns": 30}
    with Driver(config=Config(reveal=reveal), **keywords) as driver:
        before = driver.send("- **so** run `z").screen()
        screen = driver.send(Key("backspace"), "p").screen()
        assert screen.cursor == before.cursor
        expected = before.text.replace("`z`", "`pytest` on every file that changed")
        assert screen.text.split() == expected.split()
        assert reveal == "block" or "**" not in screen.text


def test_keys_that_arrive_together_still_wrap_a_selection():
    code = "import richinput; print('got', ascii(richinput.prompt('> ', default='alpha')))"
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for("alpha").send(Key("s-left", 5), Raw("**"))
        terminal.send("\r").wait_for("got '**alpha**'")


def test_write_shows_a_hint_until_it_ends():
    code = "import sys; from richinput.cli import main; sys.exit(main(['write']))"
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for("Enter submit  Ctrl+J newline  F1 keys").send("a").wait_for("> a")
        terminal.send("\r").wait_for(lambda: "F1" not in terminal.text)
