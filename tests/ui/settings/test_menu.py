import re
from dataclasses import fields

import pytest
from prompt_toolkit.key_binding import KeyBindings

import richinput
from richinput import Config
from richinput.testing import Click, Driver, Key, Paste, Resize, Wait
from richinput.ui.settings.catalog import sections

CLEAR, ESCAPE = Key("c-u"), (Key("escape"), Wait(1))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def menu(path, columns=80, rows=24):
    async def host(**terminal):
        return await richinput.edit_settings_async(path, **terminal)

    return Driver(host=host, columns=columns, rows=rows)


def go_to(driver, label):
    for _ in range(60):
        if f"› {label} " in driver.screen().text.replace("\n", " "):
            return driver
        driver.send(Key("down"))
    pytest.fail(f"the menu has no {label}")


def options(**chosen):
    return {entry.option for rows in sections(Config(**chosen)).values() for entry in rows}


def test_every_option_is_offered_where_it_applies():
    filled, bordered = options(thinking_box="background"), options(thinking_box="bordered")
    # A host names its own tokens, so the menu has no row for them.
    assert filled | bordered == {option.name for option in fields(Config)} - {"literal"}
    assert "thinking_padding_x" not in bordered
    assert "thinking_rounded" not in options(thinking_box="bordered", thinking_border="thick")
    assert "assist" not in options(input="source")


def test_looking_writes_nothing(path):
    with menu(path, columns=40) as driver:
        go_to(driver, "Theme").send("\r", Key("down"), *ESCAPE, Key("end"), Resize(1, 1), "q")
        assert driver.screen().submitted == Config()
    assert not path.exists()


def test_a_change_shows_in_the_preview_and_is_saved(path):
    with menu(path) as driver:
        assert "√" in driver.screen().text
        assert "\\sqrt" in go_to(driver, "Math").send(" ").screen().text
        assert path.read_text() == "version = 1\nmath = false\n"
        assert "√" in driver.send("d").screen().text
        assert path.read_text() == "version = 1\n"


def test_colours_are_previewed_as_the_selection_moves(path):
    path.write_text('thinking_box = "bordered"\n')

    def border():
        screen = driver.screen()
        return screen.style(screen.rows[1].index("╭"), 1)["fg"]

    with menu(path) as driver:
        go_to(driver, "Colour").send("\r")
        assert len({driver.send(Key("down")) and border() for _ in range(9)}) == 9
        assert Config.load(path).thinking_border_color is None
        assert (
            "must be a hex colour" in driver.send(Key("end"), "\r", CLEAR, "#12x\r").screen().text
        )
        driver.send(CLEAR, "FF0000")
        assert border() == ("palette", 196)
        driver.send("\r")
    assert Config.load(path).thinking_border_color == "#ff0000"


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_nine_fills_differ_at_256_colours(path, theme):
    path.write_text(f'thinking_box = "background"\ntheme = "{theme}"\n')
    with menu(path) as driver:
        screen = go_to(driver, "Colour").send("\r").screen()
        assert len({screen.style(22, row)["bg"] for row in range(2, 11)}) == 9


def test_typed_numbers_macros_and_keys(path):
    with menu(path) as driver:
        assert "whole number" in go_to(driver, "Most rows").send("\r", CLEAR, "0\r").screen().text
        driver.send(CLEAR, "12\r")
        go_to(driver, "Add a macro").send("\r", "\\R = \\mathbb{R}\r")
        assert "\\R is ℝ" in driver.screen().text
        go_to(driver, "Newline").send("\r\r")
        go_to(driver, "Undo").send("\r", CLEAR, "Ctrl+Z or Alt+u\r", "q")
        chosen = driver.screen().submitted
    keys = {"undo": ("c-z", "escape u")}
    assert chosen == Config(max_height=12, macros={"\\R": "\\mathbb{R}"}, keys=keys)
    assert Config.load(path) == chosen


def test_pairs_are_typed_and_may_be_none(path):
    with menu(path) as driver:
        screen = go_to(driver, "Pairs").send("\r", CLEAR, "(x\r").screen()
        assert "must be some of the characters" in screen.text
        assert re.search("Pairs +none", driver.send(CLEAR, "\r").screen().text)
    assert Config.load(path) == Config(pairs="")


def test_a_macro_added_to_the_file_meanwhile_stays(path):
    with menu(path) as driver:
        path.write_text("[macros]\nZ = 'z'\n")
        go_to(driver, "Add a macro").send("\r", "N = n\r")
    assert Config.load(path).macros == {"Z": "z", "N": "n"}


def test_a_pasted_line_break_does_not_hide_the_value(path):
    with menu(path) as driver:
        go_to(driver, "Most rows").send("\r", CLEAR, Paste("12\r\n"))
        assert " Most rows: 12" in driver.screen().rows


def test_the_mouse_selects_and_changes(path):
    with menu(path) as driver:
        row = next(row for row, text in enumerate(driver.screen().rows) if " Dock " in text)
        driver.send(Click(5, row), Wait(1), Click(5, row))
    assert Config.load(path) == Config(dock=True)


def test_a_broken_file_is_named_and_left_alone(path):
    path.write_text("dock = maybe\n")
    with menu(path) as driver:
        assert "not valid TOML" in " ".join(driver.screen().text.split())
        assert "Not saved" in driver.send(" ").screen().text
    assert path.read_text() == "dock = maybe\n"


def test_a_host_opens_it_from_a_key(path):
    keys = KeyBindings()

    @keys.add("f2")
    async def _(event):
        await richinput.edit_settings_async(path)

    with Driver(key_bindings=keys, columns=80, rows=24) as driver:
        assert "Live preview" in driver.send("draft", Key("f2")).screen().text
        assert driver.send(" q", "!\r").screen().submitted == "draft!"
    assert Config.load(path) == Config(enabled=False)
