"""A key that nothing binds types nothing."""

import pytest
from file_editing import FIND, editing
from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout
from terminal_process import TerminalProcess

import richinput
from richinput.testing import Driver, Key, Paste, Raw, Wait, drive

UNBOUND = [
    *map(Raw, ["\x1b[6;5~", "\x1b[6;2~", "\x1b[3;6~", "\x1b[24;5~", "\x1b[2;5~"]),
    *map(Raw, ["\x1bOE", "\x1bOa", "\x1bO2P"]),
    *map(Raw, ["\x1bq", "\x1bQ", "\x1bé", "\x1b ", "\x18h", "\x18λ", "\x18 ", "\x18\t"]),
]


def attached(**keywords):
    richinput.attach(session := PromptSession(**keywords))
    return session


def area(**terminal):
    return Application(Layout(richinput.MarkdownArea()), **terminal)


@pytest.mark.parametrize(
    "options",
    [{}, {"is_password": True}, {"host": attached}, {"host": area}],
    ids=["own", "password", "attached", "area"],
)
def test_it_neither_types_nor_replaces_a_selection(options):
    with Driver(**options) as driver:
        assert driver.send("ab", *UNBOUND).screen().source == "ab"
        assert driver.send(Key("s-left"), *UNBOUND).screen().source == "ab"


@pytest.mark.parametrize("vi_mode", [False, True])
def test_no_sequence_that_prompt_toolkit_knows_is_typed(vi_mode):
    sequences = [each for each in ANSI_SEQUENCES if len(each) > 2 and "200~" not in each]
    with Driver(vi_mode=vi_mode, multiline=True) as driver:
        assert driver.send(Raw("".join(sequences))).screen().source.strip() == ""


@pytest.mark.parametrize("opener", [[], [FIND], [Key("c-x g")]], ids=["text", "search", "line"])
def test_nor_in_any_row_of_the_file_editor(tmp_path, opener):
    with editing(tmp_path / "a.md") as driver:
        assert driver.send(*opener, "1", *UNBOUND, "2").screen().source == "12"


def test_nor_with_the_kitty_keyboard():
    assert drive(["a", Raw("\x1b[1513;3u"), Raw("\x1b[233;3u"), Raw("\x1b[1103;3u")]).source == "a"


def test_nor_in_a_prompts_search():
    assert drive([Key("c-r"), "a", *UNBOUND[:5], "b"]).rows[-1].endswith("ab':")


def test_a_cyrillic_letter_is_the_shortcut_on_its_key():
    assert drive(["a", Key("c-x"), "е"]).source == "- [ ] a"
    assert drive(["one two", Raw("\x1bи"), "x"]).source == "one xtwo"


def test_ctrl_x_waits_for_a_slow_second_key():
    assert drive(["a", Key("c-x"), Wait(5), "t"]).source == "- [ ] a"
    assert drive(["a", Key("c-x"), Wait(5), "hb"]).source == "ab"


def test_what_follows_a_prefix_is_kept_if_it_is_no_shortcut():
    assert drive([Key("escape"), "q"]).source == "q"
    assert drive([Key("c-x"), Wait(5), Paste("text")]).source == "text"
    assert isinstance(drive([Key("c-x"), Key("c-c")]).raised, KeyboardInterrupt)
    assert drive([Key("c-q"), Key("c-a")]).source == "\x01"


def test_a_hosts_bindings_of_those_keys_work():
    keys = KeyBindings()
    for sequence in (["c-x", "h"], ["escape", "q"], ["c-pagedown"]):
        keys.add(*sequence)(lambda event: event.current_buffer.insert_text("!"))
    assert drive([Raw("\x18h"), Raw("\x1bq"), UNBOUND[0]], key_bindings=keys).source == "!!!"


def test_on_a_real_terminal():
    code = "import richinput; print('got', ascii(richinput.prompt('> ')))"
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for(">").send("a", *UNBOUND, "b").wait_for("ab").send("\r")
        terminal.wait_for("got 'ab'")


@pytest.mark.parametrize("options", [{}, {"is_password": True}], ids=["own", "password"])
@pytest.mark.parametrize("rest", ["OE", "Oa", "O2P", "Ou", "OM", "[G", "[a", "OE\x1bOE"])
def test_nor_in_vi_mode_where_escape_and_o_open_a_line(options, rest):
    with Driver(vi_mode=True, **options) as driver:
        assert driver.send("ab", Raw(f"\x1b{rest}"), "c").screen().source == "abc"


def test_vi_commands_that_come_in_one_read_are_no_key():
    assert drive(["a", Raw("\x1bOtext")], vi_mode=True, multiline=True).source == "text\na"


@pytest.mark.parametrize("letter", "EH")
def test_a_quick_escape_and_o_open_a_line_for_the_next_letter(letter):
    steps = ["a", Raw("\x1bO"), Wait(0.1), letter]
    assert drive(steps, vi_mode=True, multiline=True).source == f"{letter}\na"


def test_a_host_that_waits_long_after_escape_keeps_those_commands():
    steps = ["a", Raw("\x1b"), Wait(0.1), "O", Wait(0.1), "E"]
    assert drive(steps, host=attached, vi_mode=True, multiline=True).source == "E\na"
