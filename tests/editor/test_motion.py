"""Arrow keys, pages, clicks and scrolling."""

import corpus
import pytest
from bare_editor import Bare
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory

from richinput.testing import Click, Driver, Key, Paste, Raw, Resize, drive

UP, DOWN = Key("up"), Key("down")
FORMULA = "a\n\n$$\ny=2\n$$\n\nb"


def carets(source, caret, key, count, **options):
    bare = Bare(f"{source[:caret]}‸{source[caret:]}", **options)
    return [bare.send(key).screen().caret for _ in range(count)]


def test_down_enters_a_block_at_its_start_and_reaches_every_line():
    assert carets(FORMULA, 1, DOWN, 6) == [2, 3, 6, 10, 13, 14]


def test_up_enters_a_block_at_its_last_character():
    assert carets(FORMULA, 15, UP, 6) == [13, 11, 7, 4, 2, 1]


def test_leaving_a_block_goes_by_screen_column():
    assert carets("**名前**\nabcdefghij\n# x", 4, DOWN, 1) == [7 + 6]
    assert carets("abcde.\n# **b**", 14, UP, 1) == [1]


def test_a_run_of_moves_keeps_its_column():
    assert carets("abcdef\nx\nabcdef", 4, DOWN, 2) == [8, 13]


def test_history_is_reached_only_from_the_first_row_and_keeps_the_draft():
    draft = "one two three four five six"
    with Driver(default=draft, columns=16, history=InMemoryHistory(["old"])) as driver:
        assert driver.screen().rows == ["one two three", "four five six"]
        assert driver.send(UP).screen().source == draft
        assert driver.send(UP).screen().source == "old"
        assert driver.send(DOWN).screen().source == draft


def test_pages_move_by_a_screen():
    source = "".join(f"- item {n}\n" for n in range(100))
    with Driver(default=source, caret=0, rows=10) as driver:
        tops = [driver.send(Key("pagedown")).screen().rows[0][2:] for _ in range(3)]
        assert tops == ["item 9", "item 18", "item 27"]
        assert driver.send(Key("pageup")).screen().rows[0][2:] == "item 18"


def test_the_caret_row_stays_put_as_blocks_open_and_close():
    source = "text\n\n" * 20 + "$$\n\\frac{\\frac{a}{b}}{c}\n$$\nnext\n" + "\ntext\n" * 20
    with Driver(default=source, caret=source.index("next"), rows=20) as driver:
        driver.send(Key("down", 4), Key("up", 4))
        row = driver.screen().cursor[1]
        assert driver.send(UP).screen().cursor[1] == row - 1
        assert driver.screen().rows[row - 1] == "$$"
        assert driver.send(Key("right")).screen().cursor[1] == row - 1
        assert "$$" not in driver.screen().rows


def test_a_block_taller_than_the_field_scrolls_row_by_row():
    source = "```\n" + "".join(f"{n}\n" for n in range(40)) + "```"
    with Driver(default=source, caret=0, rows=5) as driver:
        driver.send(Key("down", 4))
        assert [driver.send(DOWN).screen().rows[0] for _ in range(3)] == ["0", "1", "2"]


def test_the_wheel_scrolls_and_the_caret_follows_only_at_the_edge():
    source = "\n".join(map(str, range(30)))
    with Driver(default=source, rows=5, mouse_support=True) as driver:
        driver.send(Key("up", 2), Raw("\x1b[<64;1;1M"))
        assert (driver.screen().rows[0], driver.screen().cursor[1]) == ("24", 3)
        driver.send(*[Raw("\x1b[<64;1;1M")] * 3)
        assert (driver.screen().rows[0], driver.screen().cursor[1]) == ("21", 4)


def test_a_resize_lays_out_again_and_keeps_the_caret_in_view():
    shown = drive([Resize(12, 4)], default="- one two three four five six seven eight nine")
    assert shown.rows[-1] == "  nine"
    assert shown.cursor == (6, len(shown.rows) - 1)


def test_after_narrowing_and_widening_the_draft_starts_at_the_left_edge():
    script = [Resize(8, 10), Key("home"), Resize(40, 10)]
    shown = drive(script, default="one two three four", message="> ", columns=40, rows=10)
    assert (shown.rows[-1], shown.cursor[0]) == ("> one two three four", 2)


@pytest.mark.parametrize(
    ("source", "target", "lands_on"),
    [
        ("&amp; plum", "u", "um"),
        ("|a|b|\n|-|-|\n|c|**dx**|", "x", "x**"),
        ("- 名前 `z`", "z", "z`"),
        ("so $x^2+y$", "y", "$x^2"),
        ("```\nif q\n```", "q", "q\n"),
        ("[a](http://w)", "w", "w)"),
        ("> - k\tv", "v", "v"),
    ],
)
def test_a_click_lands_on_the_character_clicked(source, target, lands_on):
    with Driver(default=source + "\n\n.", message="> ", mouse_support=True) as driver:
        row, text = next((n, t) for n, t in enumerate(driver.screen().rows) if target in t)
        before = text[: text.index(target)]
        shown = driver.send(Click(len(before) + 2 * ("名前" in before), row)).screen()
        assert shown.source[shown.caret :].startswith(lands_on)
        assert driver.app.current_buffer.selection_state is None


def test_a_double_click_selects_the_word_first_clicked(monkeypatch):
    monkeypatch.setattr("richinput.editor.pointer._DOUBLE_CLICK_SECONDS", 60)
    with Driver(default="### one two\n\n.", mouse_support=True) as driver:
        assert driver.send(Click(5, 0), Click(5, 0), "2").screen().source == "### one 2\n\n."


def test_a_drag_selects():
    with Driver(default="one two three", mouse_support=True) as driver:
        driver.send(Raw("\x1b[<0;5;1M"), Raw("\x1b[<32;8;1M"), Raw("\x1b[<0;8;1m"))
        assert driver.send("2").screen().source == "one 2 three"


def test_the_completion_menu_opens_under_the_rendered_word_and_keeps_its_keys():
    completer = WordCompleter(["apple", "apricot"])
    with Driver(default="# **x** ", completer=completer) as driver:
        rows = driver.send("ap").screen().rows
        assert rows[0] == "x ap"
        assert rows[1].index("apple") == len("x ap") + 1
        assert driver.send(DOWN, DOWN).screen().source == "# **x** apricot"


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize("name", corpus.document_names())
def test_a_document_can_be_pasted_walked_and_submitted(name, columns):
    source = corpus.document(name)
    with Driver(columns=columns, rows=8) as driver:
        buffer = driver.send(Paste(source)).app.current_buffer
        for key, goal in (("A", 0), ("B", source.count("\n"))):
            # Many presses to a read, to draw fewer frames.
            for _ in range(len(source)):
                before = buffer.cursor_position
                if driver.send(Raw(f"\x1b[{key}" * 60)) and buffer.cursor_position == before:
                    break
            assert buffer.document.cursor_position_row == goal
        assert driver.send("\r").screen().submitted == source
