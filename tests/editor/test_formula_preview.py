from richinput import Config
from richinput.testing import Driver, Key, Paste, drive


def test_the_rendering_follows_each_key_below_a_row_that_stays_put():
    with Driver(default="top\n\nso ", columns=40) as driver:
        for key in r"$\frac{a}{b} + c":
            assert driver.send(key).screen().cursor[1] == 2
        assert driver.screen().rows[2:] == [r"so $\frac{a}{b} + c$", "   a/b + c"]
        assert driver.send("$").screen().rows[2:] == ["so a/b + c"]


def test_an_invalid_formula_keeps_its_last_rendering_dimmed():
    with Driver(default="$x^2$", caret=4) as driver:
        good = driver.screen().style(0, 1)["fg"]
        shown = driver.send(Paste("\\nos")).screen()
        assert shown.rows[1].startswith("x²") and "\\nos" in shown.rows[1]
        assert shown.style(0, 1)["fg"] != good


def test_a_formula_with_no_ink_is_not_said_to_be_too_wide():
    assert drive("$$\n\\").rows[3] == "✗ nothing to show"


def test_a_space_before_the_closer_does_not_take_the_preview_away():
    assert drive([" "], default="$a +$", caret=4).rows[1].replace(" ", "") == "a+"


def test_a_display_formula_shows_in_two_dimensions():
    rows = drive([], default="$$\n\\frac{a}{b}\n$$\nnext", caret=4).rows
    assert [row.strip() for row in rows[2:]] == ["$$", "a", "─", "b", "next"]


def test_on_the_last_row_of_a_full_field_it_shows_above():
    shown = drive([Key("left")], default="a\n\n" * 9 + "$x^2$", rows=5)
    assert (shown.rows[3:], shown.cursor[1]) == (["x²", "$x^2$"], 4)


def test_it_works_in_a_table_cell():
    assert drive([], default="|a|\n|-|\n|$x^2$|", caret=11).rows[3] == " x²"


def test_it_can_be_switched_off():
    assert drive([], default="$x^2$", caret=2, config=Config(math_preview=False)).rows == ["$x^2$"]
