import tracemalloc

from bare_editor import after

from richinput import Config
from richinput.editor import Editor
from richinput.testing import Driver, Key, Paste

UNDO, REDO = Key("c-_"), Key("c-x c-r")


def test_undo_goes_by_words_and_redo_all_the_way():
    with Driver() as driver:
        driver.send("one two", Paste(" pasted text"), " end", Key("backspace", 2))
        undone = [driver.send(UNDO).screen().source for _ in range(7)]
        assert undone == [
            *["one two pasted text end", "one two pasted text ", "one two pasted text"],
            *["one two", "one ", "", ""],
        ]
        assert driver.send(*[REDO] * 7).screen().source == "one two pasted text e"


def test_text_without_spaces_is_undone_by_clauses():
    assert after("‸", "你好，天气很好。明天见", UNDO) == "你好，天气很好。‸"


def test_a_paste_replaces_a_selection_in_one_step():
    with Driver(default="abc") as driver:
        assert driver.send(Key("s-left", 2), Paste("X")).screen().source == "aX"
        assert driver.send(UNDO).screen().source == "abc"


def test_undo_restores_the_caret_and_an_edit_ends_redo():
    with Driver(default="ad", caret=1) as driver:
        shown = driver.send("bc", Key("end"), UNDO).screen()
        assert (shown.source, shown.caret) == ("ad", 1)
        assert driver.send("x", REDO).screen().source == "axd"


def test_a_new_prompt_has_nothing_to_undo():
    with Driver() as driver:
        driver.send("first\r")
        driver.start(default="second")
        assert driver.send(UNDO).screen().source == "second"


def test_a_thousand_keys_in_a_megabyte_keep_little():
    editor = Editor("word " * 200_000, Config(assist=False))
    editor.caret, before = 500_000, editor.text
    tracemalloc.start()
    for key in "some words" * 100:
        editor.press(key)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 30_000_000
    for _ in range(200):
        editor.press("c-_")
    assert editor.text == before
