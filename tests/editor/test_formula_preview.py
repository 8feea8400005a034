import pytest

from richinput import Config
from richinput.testing import Driver, Key, Paste, drive


def test_the_rendering_follows_each_key_beside_a_row_that_stays_put():
    with Driver(default="top\n\nso ", columns=40) as driver:
        for key in r"$\frac{a}{b} + c":
            assert driver.send(key).screen().cursor[1] == 2
        assert driver.screen().rows == ["top", "   a/b + c   Tab leaves", r"so $\frac{a}{b} + c$"]
        assert driver.send("$").screen().rows == ["top", "", "so a/b + c"]


def test_an_invalid_formula_keeps_its_last_rendering_dimmed():
    with Driver(default="$x^2$", caret=4) as driver:
        good = driver.screen().style(0, 1)["fg"]
        shown = driver.send(Paste("\\nos")).screen()
        assert shown.rows[1].startswith("x²") and "\\nos" in shown.rows[1]
        assert shown.style(0, 1)["fg"] != good


def test_a_formula_with_no_ink_is_not_said_to_be_too_wide():
    assert drive("$$\n\\,").rows[3].startswith("✗ nothing to show")


def test_a_space_before_the_closer_does_not_take_the_preview_away():
    assert drive([" "], default="$a +$", caret=4).rows[1].replace(" ", "").startswith("a+")


def test_a_display_formula_shows_in_two_dimensions():
    rows = drive([], default="$$\n\\frac{a}{b}\n$$\nnext", caret=4).rows
    assert [row.strip() for row in rows[2:]] == ["$$", "a", "─", "b   Tab moves on", "next"]


def test_on_the_last_row_of_a_full_field_it_shows_above():
    shown = drive([Key("left")], default="a\n\n" * 9 + "$x^2$", rows=5)
    assert (shown.rows[3:], shown.cursor[1]) == (["x²   Tab leaves", "$x^2$"], 4)


def test_it_works_in_a_table_cell():
    assert drive([], default="|a|\n|-|\n|$x^2$|", caret=11).rows[1] == "┤ x² ├"


def test_it_can_be_switched_off():
    assert drive([], default="$x^2$", caret=2, config=Config(math_preview=False)).rows == ["$x^2$"]


@pytest.mark.parametrize("reveal", ["block", "span"])
def test_an_inline_preview_floats_over_the_next_row_and_moves_nothing(reveal):
    source = "let $x^2$ be as it is, and the sentence go on\n\nend"
    options = {"default": source, "caret": 6, "columns": 24}
    without = drive([], config=Config(reveal=reveal, math_preview=False), **options)
    shown = drive([], config=Config(reveal=reveal), **options)
    assert without.rows[1] == "and the sentence go on"
    assert shown.rows == [without.rows[0], "an┤ x² ├sentence go on", *without.rows[2:]]
    assert shown.cursor == without.cursor


def test_a_long_preview_keeps_to_one_row_and_shows_its_end():
    source = "a\n$" + "x+" * 30 + "z$"
    rows = drive([], default=source, caret=5, columns=30).rows
    assert rows[0].startswith("┤ …") and rows[0].endswith("x + z ├") and rows[1].startswith("$x")


def test_a_preview_splits_no_wide_character():
    shown = drive([], default="abc $x$\n名前名前名前", caret=5)
    assert shown.rows[1] == "名┤ x ├ 名前"


def test_a_stale_preview_never_shows_a_command_that_was_only_on_the_way():
    with Driver(config=Config(assist=False), default="$a$", caret=2) as driver:
        assert driver.send(r" \le").screen().rows[1] == "a ≤"
        stale = driver.send("ft(x").screen().rows[1]
        assert stale.startswith("a  ✗") and "≤" not in stale


def test_a_half_typed_command_lists_its_candidates_in_place_of_a_fault():
    with Driver() as driver:
        assert (
            driver.send(r"$\par").screen().rows[1].startswith(r"Tab takes \partial ∂  \parallel ∥")
        )
        cycled = driver.send("\t", Key("s-tab")).screen()
        assert cycled.source == r"$\parallel$"
        assert cycled.style(cycled.rows[1].index(r"\parallel"), 1)["bold"]
        assert "\\" not in driver.send(" x").screen().rows[1]


def test_the_chosen_candidate_stays_in_sight_on_a_narrow_screen():
    with Driver(columns=30) as driver:
        driver.send(r"$\s", "\t")
        for _ in range(8):
            screen = driver.send(Key("s-tab")).screen()
            assert screen.source.strip("${}") + " " in screen.rows[1] + " "


def test_environments_are_listed_too():
    assert "pmatrix" in drive(r"\begin{pm").rows[1]
    assert "pmatrix" in drive("$$\n\\begin{pm").rows[3]


def test_a_command_proves_that_a_number_started_a_formula():
    assert drive(r"so $2x+\alpha").rows[1].strip() == "2x + α   Tab leaves"


@pytest.mark.parametrize("reveal", ["block", "span"])
@pytest.mark.parametrize("script", ["$$\nx^2\n", "$$\nx^2\n\n", "\\[\nx^2\n", "> $$\nx^2\n"])
def test_a_display_formula_keeps_its_preview_on_an_empty_line(script, reveal):
    assert "x²" in drive(script, config=Config(reveal=reveal)).text


@pytest.mark.parametrize(
    ("script", "row"),
    [
        ("$x<=pi", "x ≤ π   Tab takes it"),
        ("$(a+b)/2", "(a+b)/2   Tab takes it"),
        ("$x<=pi\t", "x ≤ π   Tab leaves"),
        ("$frac\t1", "1/()   Tab moves on"),
        ("$bmatrix\t1", "[1]   Tab: next cell"),
        ("$0 < x", "0 < x   Tab leaves"),
    ],
)
def test_the_row_shows_how_shorthand_reads_and_what_tab_will_do(script, row):
    assert drive(script).rows[1].strip() == row


def test_a_price_has_no_preview():
    assert drive("it is $5 and m").rows == ["it is $5 and m"]


def test_building_is_one_undo_step_and_snippets_come_from_the_config():
    with Driver(config=Config(snippets={"half": r"\frac{#1}{2}"})) as driver:
        assert driver.send("$half pi", "\t").screen().source == r"$\frac{\pi}{2}$"
        assert driver.send(Key("c-_")).screen().source == "$half pi"


def test_rows_and_cells_work_far_down_a_long_matrix():
    start = "$$\n\\begin{bmatrix}\n" + "1 & 2 \\\\\n" * 40 + "3"
    shown = drive(
        ["\t", "4", Key("c-j"), "5"], default=start + "\n\\end{bmatrix}\n$$", caret=len(start)
    )
    assert shown.source.endswith("3 & 4 \\\\\n5\n\\end{bmatrix}\n$$")
