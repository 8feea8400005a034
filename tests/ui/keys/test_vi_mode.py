"""`Config.editing_mode`, in our own prompt and in the file editor."""

import pytest
from file_editing import bar, editing
from prompt_toolkit.enums import EditingMode
from terminal_process import TerminalProcess

from richinput import Config
from richinput.testing import Driver, Key, Paste, drive

VI, ESCAPE = Config(editing_mode="vi"), Key("escape")


def test_the_mode_shows_until_the_prompt_ends():
    with Driver(config=VI) as driver:
        keys = ["ab", ESCAPE, "v", ESCAPE, "R"]
        modes = [driver.send(key).screen().rows[-1].strip(" -") for key in keys]
        assert modes == ["INSERT", "NORMAL", "VISUAL", "NORMAL", "REPLACE"]
        assert driver.send(ESCAPE, "\r").screen().rows == ["ab"]


@pytest.mark.parametrize("own", [{"vi_mode": False}, {"editing_mode": EditingMode.EMACS}])
def test_a_hosts_own_argument_wins(own):
    assert drive(["ab", Key("a-b"), "x"], config=VI, **own).rows == ["xab"]


def test_u_takes_back_a_whole_insert():
    insert = ["A and (more) **words**", Key("s-enter"), Paste("pasted"), Key("backspace"), ESCAPE]
    with Driver(config=VI) as driver:
        driver.send("- one two", ESCAPE, *insert)
        sources = [driver.send(key).screen().source for key in ("u", "u", Key("c-r", 2))]
        assert sources == ["- one two", "", "- one two and (more) **words**\n- paste"]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (path := tmp_path / "a.md").write_text("one\ntwo\none\n")
    return path


@pytest.mark.parametrize(
    ("keys", "saved", "code"),
    [
        ("dd:wq\r", "two\none\n", 0),
        ("ddZZ", "two\none\n", 0),
        ("dd:q!\r", "one\ntwo\none\n", 0),
        ("dd:q\r", "one\ntwo\none\n", None),
        (":2\rx:w\r", "one\nwo\none\n", None),
        ("/on\rxnx:x\r", "ne\ntwo\nne\n", 0),
        ("dd:wat\r", "one\ntwo\none\n", None),
    ],
)
def test_edit_starts_in_normal_mode_and_takes_its_commands(path, keys, saved, code):
    with editing(path, config=VI) as driver:
        assert "NORMAL" in bar(driver)
        assert (driver.send(keys).screen().submitted, path.read_text()) == (code, saved)


def test_escape_acts_at_once_in_edit_and_ctrl_r_redoes(path):
    with editing(path, config=VI) as driver:
        assert "INSERT" in bar(driver.send("ia b "))
        assert "NORMAL" in bar(driver.send(ESCAPE))
        assert driver.send("u").screen().source == "one\ntwo\none\n"
        assert driver.send(Key("c-r")).screen().source == "a b one\ntwo\none\n"


def test_on_a_real_terminal():
    code = (
        "import richinput as r; print('got', ascii(r.prompt(config=r.Config(editing_mode='vi'))))"
    )
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for("INSERT").send("one two").wait_for("one two")
        terminal.send(ESCAPE).wait_for("NORMAL").send("bD").wait_for(
            lambda: "two" not in terminal.text
        )
        terminal.send("\r").wait_for("got 'one '")


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("one two", ["0", Key("c-x"), "*"], "**one** two"),
        ("one two three", ["0vee", Key("c-x"), "`", "0x"], "one two` three"),
        ("one\ntwo\nthree", ["ggVj", Key("c-x"), ">"], "> one\n> two\nthree"),
        ("one\n\ntwo", ["\x1b[1;3A"], "two\n\none"),
        ("", [Paste("a = 1;\nb = 2;"), Key("c-x"), "pq"], "> a = 1;\n> b = 2;\n\n"),
        ("1. one\n2. two", ["ggonew", ESCAPE], "1. one\n2. new\n3. two"),
        ("a two.b c", ["0cwx", ESCAPE, "w."], "x x.b c"),
        ("prüfen sie", ["0cwx", ESCAPE], "x sie"),
        ("one two", ["0cex", ESCAPE, "ccy", ESCAPE], "y"),
        ("- one", ["onew", ESCAPE, ".u"], "- one\n- new"),
    ],
)
def test_actions_work_outside_insert_mode(text, keys, result):
    with Driver(config=VI, default=text) as driver:
        assert driver.send(ESCAPE, *keys).screen().source == result
