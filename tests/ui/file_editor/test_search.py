import pytest
from file_editing import ESCAPE, FIND, QUIT, REDO, REPLACE, SAVE, UNDO, bar, editing

from richinput.testing import Key, Paste, Raw
from richinput.ui.file_editor import search


def test_search(note):
    with editing(note) as driver:
        assert driver.send(FIND, "cat\r").screen().caret == 4
        assert driver.send(Key("f3")).screen().caret == 13
        assert driver.send(FIND, FIND, "\r").screen().caret == 24
        assert driver.send(FIND, "Cat\r").screen().caret == 13
        assert driver.send(Key("c-r"), "one\r").screen().caret == 0
        assert driver.send(FIND, "cat", FIND, *ESCAPE).screen().caret == 0
        assert bar(driver.send(FIND, "dog\r")) == "Not found: dog"
        assert driver.send(FIND, "two", QUIT).screen().submitted == 0


def test_the_count_follows_the_search(note):
    with editing(note, columns=40) as driver:
        assert bar(driver.send(FIND, "cat")) == "Find: cat 1 of 3"
        assert bar(driver.send(FIND)) == "Find: cat 2 of 3"
        assert bar(driver.send(Key("up", 2))) == "Find above: cat 3 of 3"
        assert bar(driver.send("s")) == "Find above: cats no match"
        assert bar(driver.send(Key("backspace"), "\r")) == "3 of 3: cat"
        assert bar(driver.send(Key("f3"))) == "2 of 3: cat"


def test_counting_stops_somewhere():
    text = "a" * 20_000
    assert search.match_count(text, "a", 4) == "5 of over 10,000"
    assert search.match_count(text, "a", 15_000) == "over 10,000"


@pytest.mark.parametrize("keys", ["\x06two\rX", "\x06two Cat\rX and more\r"])
def test_enter_in_a_burst_ends_the_search(note, keys):
    with editing(note) as driver:
        assert driver.send(Raw(keys)).screen().source.startswith("one cat\n\nX")


def test_a_whole_replacement_may_come_in_one_read(note):
    with editing(note) as driver:
        source = driver.send(Raw("\x18rcat\rdog\rny")).screen().source
        assert source == "one cat\n\ntwo dog\n\nthree cat\n"


@pytest.mark.parametrize("row", [FIND, REPLACE, Key("c-x g"), Key("c-x o")])
def test_a_pasted_control_is_only_shown(note, row):
    note.write_text("# Title\n")
    with editing(note) as driver:
        assert "a<U+202E>b␛c" in bar(driver.send(row, Paste("a\u202eb\x1bc\n")))
        assert "\u202e" not in driver.send("\r").screen().text


def test_replacing_one_by_one_is_one_undo_step(note):
    before = note.read_text()
    with editing(note, line=3) as driver:
        assert "Replace this one? 2 of 3" in bar(driver.send("x", REPLACE, "cat\rcats\r"))
        assert bar(driver.send("yny")) == "Replaced 2"
        after = driver.screen().source
        assert after == "one cats\n\nxtwo cats\n\nthree cat\n"
        assert driver.send(UNDO).screen().source == before.replace("two", "xtwo")
        assert driver.send(REDO).screen().source == after


@pytest.mark.parametrize("keys", [[], [Key("right", 5)], [Key("down", 2)], [Key("c-end")]])
def test_all_are_replaced_once_wherever_the_caret_is(note, keys, monkeypatch):
    monkeypatch.setattr(search, "_BLOCK", 3)
    before = note.read_text()
    with editing(note) as driver:
        assert bar(driver.send(*keys, REPLACE, "cat\r\\1 cat\ra")) == "Replaced 3"
        assert driver.screen().source == "one \\1 cat\n\ntwo \\1 cat\n\nthree \\1 cat\n"
        assert driver.send(UNDO).screen().source == before


def test_replace_takes_up_the_search_and_can_be_stopped(note):
    with editing(note) as driver:
        assert bar(driver.send(FIND, " cat", REPLACE, "\ry", *ESCAPE)) == "Replaced 1"
        assert driver.send("!").screen().source == "one\n\ntwo! Cat\n\nthree cat\n"
        assert bar(driver.send(REPLACE)) == "Replace [ cat]:"
        assert bar(driver.send("dog\rx\r")) == "Not found: dog"


def test_replacing_all_keeps_mixed_line_ends(note):
    note.write_bytes(b"a\r\nb\na\nb\r\na\r")
    with editing(note) as driver:
        driver.send(REPLACE, "a\rb\ra", SAVE)
    assert note.read_bytes() == b"b\r\nb\nb\nb\r\nb\r"


def test_matches_stay_marked_until_the_next_edit(note):
    with editing(note) as driver:
        plain = driver.screen().style(9, 4)
        assert driver.send(FIND, "cat\r").screen().style(9, 4) != plain
        assert driver.send("x").screen().style(9, 4) == plain
        assert driver.send(Key("f3")).screen().caret == 14
