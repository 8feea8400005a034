import sys

import pytest
from prompt_toolkit import PromptSession
from terminal_process import TerminalProcess

import richinput
from richinput.editor import Editor
from richinput.testing import Driver, Key, Raw


def attached(**keywords):
    session = PromptSession(**keywords)
    richinput.attach(session)
    return session


def after(text, *steps, **options):
    with Driver(default=text, **options) as driver:
        buffer = driver.send(*steps).host.default_buffer
        return f"{buffer.text[: buffer.cursor_position]}‸{buffer.text[buffer.cursor_position :]}"


KEYS = [
    ("bitte prüfen", ["escape b"], "bitte ‸prüfen"),
    ("bitte prüfen", ["c-left", "c-left", "c-right", "escape f"], "bitte prüfen‸"),
    ("bitte prüfen", ["escape backspace"], "bitte ‸"),
    ("prüfen bitte", ["home", "escape d"], "‸ bitte"),
    ("prüfen bitte", ["home", "c-delete"], "‸ bitte"),
    ("我们今天去", ["escape backspace"], "我们今天‸"),
    ("bitte prüfen", ["c-s-left", "x"], "bitte x‸"),
]


@pytest.mark.parametrize("host", [None, attached])
@pytest.mark.parametrize(("text", "keys", "expected"), KEYS)
def test_word_keys_in_a_prompt(host, text, keys, expected):
    steps = [Key(key.replace("escape ", "a-")) if len(key) > 1 else key for key in keys]
    assert after(text, *steps, host=host) == expected


@pytest.mark.parametrize(("text", "keys", "expected"), KEYS)
def test_word_keys_with_no_toolkit(text, keys, expected):
    editor = Editor(text)
    assert all(map(editor.press, keys))
    assert f"{editor.text[: editor.caret]}‸{editor.text[editor.caret :]}" == expected


def test_killed_words_are_yanked_as_one_and_take_a_count():
    kill = Key("a-backspace")
    assert after("ä ö ü", kill, kill, Key("home"), Key("c-y")) == "ö ü‸ä "
    assert after("ä ö ü", Key("a-2"), kill) == "ä ‸"


@pytest.mark.parametrize("sequence", ["\x1b[127;5u", "\x1b[27;5;127~", "\x1b[27;5;8~", "\x1b[8;5u"])
def test_control_backspace(sequence):
    assert after("one two", Raw(sequence)) == "one ‸"


@pytest.mark.parametrize("sequence", ["\x1b[3;5~", "\x1b[3;5:1~", "\x1b[3^"])
def test_control_delete(sequence):
    assert after("öne two", Key("home"), Raw(sequence)) == "‸ two"


@pytest.mark.skipif(sys.platform == "win32", reason="a console has no stty")
@pytest.mark.parametrize(("erase", "left"), [("^?", "one "), ("^H", "one tw")])
def test_the_backspace_character_takes_a_word_unless_it_is_the_erase_key(erase, left):
    code = (
        f"import os, richinput; os.system('stty erase \"{erase}\"')\n"
        "print('got', ascii(richinput.prompt('> ', default='one two')))"
    )
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for("one two").send(Raw("\b"), Key("enter")).wait_for(f"got {left!r}")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("0w", "über ‸prüfen café"),
        ("0e", "übe‸r prüfen café"),
        ("2b", "über ‸prüfen café"),
        ("0d2w", "‸café"),
        ("0de", "‸ prüfen café"),
        ("0wlciwx", "über x‸ café"),
        ("0wldaw", "über ‸café"),
        ("0dw.", "‸café"),
    ],
)
def test_vi_words(keys, expected):
    assert after("über prüfen café", Key("escape"), keys, vi_mode=True) == expected
