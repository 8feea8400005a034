"""Editing by span: the block stays rendered, and only what the caret touches is source."""

import pytest
from bare_editor import Bare
from prompt_toolkit import Application, PromptSession
from prompt_toolkit.layout import Layout

import richinput
from richinput import Config
from richinput.testing import Click, Driver, Key, Paste, drive

BY_SPAN = Config(reveal="span", math_preview=False)
UP, DOWN, LEFT, RIGHT = map(Key, ("up", "down", "left", "right"))


def started(marked, **options):
    options = {"columns": 40, "rows": 14, "config": BY_SPAN} | options
    return Driver(default=marked.replace("‸", ""), caret=marked.index("‸"), **options)


def with_cursor(shown):
    column, row = shown.cursor
    rows = shown.rows + [""] * (row + 1 - len(shown.rows))
    rows[row] = f"{rows[row][:column].ljust(column)}‸{rows[row][column:]}"
    return "\n".join(rows)


def seen_in_a_prompt(marked, *script, **options):
    with started(marked, **options) as driver:
        return with_cursor(driver.send(*script).screen())


def seen(marked, *script, **options):
    options = {"columns": 40, "rows": 14, "config": BY_SPAN} | options
    return with_cursor(Bare(marked, **options).send(*script).screen())


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("**a** b‸c $x^2$", "a b‸c x²"),
        ("‸**a** `b`", "‸**a** b"),
        ("**a**‸ `b`", "**a**‸ b"),
        ("**a** ‸ `b`", "a ‸ b"),
        ("**a *b* `‸c`** *d*", "**a *b* `‸c`** d"),
        ("$a^2$ $b^‸2$ $c^2$", "a² $b^‸2$ c²"),
        ("[a](/u) ‸x [b](/v)", "a ‸x b"),
        ("[‸a](/u) [b](/v)", "[‸a](/u) b"),
        ("‸x\n\n[a](/u) [](/v)", "‸x\n\na  (/v)"),
        ("&amp; &l‸t;", "& &l‸t;"),
        ("## a‸ b *c*\n# d", "## a‸ b c\nd"),
        ("a‸b\n===", "a‸b\n═══"),
        ("ab\n=‸==", "ab\n=‸=="),
        ("- ‸a\n- b", "• ‸a\n• b"),
        ("‸- a\n- b", "‸- a\n• b"),
        ("- a\n  -‸ b", "• a\n  -‸ b"),
        ("- [ ] ‸a", "☐ ‸a"),
        ("- [‸ ] a", "- [‸ ] a"),
        ("> - a\n‸> - b", "│ • a\n‸> • b"),
        ("> - a\n> ‸- b", "│ • a\n│ ‸- b"),
        ("> a\n>‸\n> b", "│ a\n>‸\n│ b"),
        ("a\n\n-‸--\n\n---", "a\n\n-‸--\n\n" + "─" * 39),
        ("$$\nx^‸2\n$$\n\n$$y^2$$", "$$\nx^‸2\n$$\n\n  y²"),
        ("```math\nx^‸2\n```", "```math\nx^‸2\n```"),
        ("a\n\n‸    b", "a\n\n╭" + "─" * 38 + "\n│ ‸    b\n╰" + "─" * 38),
    ],
)
def test_only_what_the_caret_touches_is_source(marked, shown):
    assert seen(marked) == shown


def test_hanging_indents_stay_while_a_marker_is_open():
    assert seen("‸> - one two three", columns=14) == "‸> • one two\n│   three"


@pytest.mark.parametrize("lead", ["see the", "見て下 "])
def test_a_link_opens_on_its_own_row_and_its_target_fills_that(lead):
    with started(lead + " [d‸oc](https://example.com/a) x", columns=24) as driver:
        assert driver.screen().rows == [lead + " [doc](https://e", "xample.com/a) x"]
        assert driver.screen().cursor == (10, 0)


def test_a_fence_stays_framed_and_highlighted():
    top, bottom = "╭─ py " + "─" * 13, "╰" + "─" * 18
    with started("```py\nx‸\n```", columns=20) as driver:
        shown = driver.send(" = 1").screen()
        assert with_cursor(shown) == f"{top}\n│ x = 1‸\n{bottom}"
        assert shown.style(6, 1)["fg"] != shown.style(2, 1)["fg"]
        assert with_cursor(driver.send(UP).screen()) == f"╭ ```py‸\n│ x = 1\n{bottom}"
        assert with_cursor(driver.send(DOWN, DOWN).screen()) == f"{top}\n│ x = 1\n╰ ```‸"


def test_a_diagram_and_an_image_line_open_whole():
    assert seen_in_a_prompt("```mermaid\ngraph‸ LR\n```") == "```mermaid\ngraph‸ LR\n```"
    assert seen_in_a_prompt("./‸a.png") == "./‸a.png"
    assert seen_in_a_prompt("![‸a](b.png)") == "![‸a](b.png)"


def test_a_selection_opens_what_it_overlaps():
    assert seen("*a* b‸ *c* *d* e *f*", Key("s-right", 7)) == "a b *c* *d‸* e f"


def test_a_search_match_opens_a_span_only_if_it_is_hidden():
    with started("[a](/key) **key** x\n\nkey‸", multiline=True) as driver:
        assert driver.send(Key("c-r"), "key").screen().rows[0] == "[a](/key) key x"


def test_up_and_down_keep_the_screen_column_as_markup_opens():
    with started("abcde‸f\n## heading\n- **a** `b` cdef\n> **bolder** text\nabcdefgh") as driver:
        assert [driver.send(key).screen().cursor for key in [DOWN] * 3 + [UP] * 3] == [
            (5, row) for row in (1, 2, 3, 2, 1, 0)
        ]


def test_up_enters_a_formula_at_its_last_line():
    assert seen("$$\nx\n$$\nb‸c", UP) == "$$\nx\n$‸$\nbc"


def test_a_key_switches_and_blocks_are_the_default():
    assert seen("- a‸b *c*", config=Config()) == "- a‸b *c*"
    assert seen("- a‸b *c*", Key("c-x l"), config=Config()) == "• a‸b c"
    assert seen("- a‸b *c*", Key("c-x l")) == "- a‸b *c*"


def test_a_submitted_draft_shows_its_link_targets():
    assert drive("\r", default="[a](/u) b", config=BY_SPAN).rows == ["a (/u) b"]


def attached(config, **options):
    session = PromptSession(**options)
    richinput.attach(session, config=config)
    return session


@pytest.mark.parametrize("options", [{"host": attached}, {"vi_mode": True}])
def test_other_hosts_open_by_span(options):
    assert seen_in_a_prompt("- *a* b *c*‸", Key("left", 5), **options) == "• a ‸b c"


def test_vi_commands_open_what_the_cursor_is_on():
    with started("- *a* bb *c*‸", vi_mode=True) as driver:
        assert with_cursor(driver.send(Key("escape"), "0fa").screen()) == "• *‸a* bb c"
        assert with_cursor(driver.send("V").screen()) == "- *‸a* bb *c*"


def test_an_area_opens_by_span():
    def application(**terminal):
        area = richinput.MarkdownArea("- *a* b *c*", config=BY_SPAN)
        return Application(Layout(area), **terminal)

    assert with_cursor(drive([RIGHT, RIGHT], host=application)) == "• ‸*a* b c"


TABLE = "| a | b |\n|---|---|\n| `c` | *d* |\n| e | f |\n"


def table_with(old, new):
    return TABLE.replace(old, new)


def test_a_table_stays_a_grid_with_only_the_carets_cell_open():
    assert seen(table_with("`c`", "`‸c`")).split("\n") == [
        "┌─────┬─────┐",
        "│ a   │ b   │",
        "├─────┼─────┤",
        "│ `‸c` │ d   │",
        "│ e   │ f   │",
        "└─────┴─────┘",
    ]


def test_arrows_cross_cells_and_no_column_moves():
    with started(table_with("`c`", "`c`‸")) as driver:
        rows = [with_cursor(driver.send(RIGHT).screen()).split("\n")[3] for _ in range(3)]
        assert rows == ["│ `c` ‸| d   │", "│ c   |‸ *d* │", "│ c   │ ‸*d* │"]
        walk = [driver.send(key).screen() for key in (DOWN, UP, UP, UP)]
        assert [shown.cursor for shown in walk] == [(8, 4), (8, 3), (8, 2), (8, 1)]
        assert [shown.rows[2] for shown in walk[1:]] == [
            "├─────┼─────┤",
            "|---|---|",
            "├─────┼─────┤",
        ]


def test_a_column_widens_then_wraps_and_never_narrows_until_the_caret_leaves():
    with started(table_with("e |", "e‸ |"), columns=24) as driver:
        assert driver.send("xxxx").screen().rows[4] == "│ exxxx │ f   │"
        wrapped = driver.send(" and some more").screen().rows
        assert wrapped[-3:-1] == ["│ exxxx and     │ f   │", "│ some more     │     │"]
        assert driver.send(Key("backspace", 18)).screen().rows[4] == "│ e             │ f   │"
        assert driver.send(DOWN).screen().rows[4] == "│ e │ f │"


def test_a_crowded_table_keeps_room_for_the_marks_of_a_word():
    source = "| a | b |\n|-|-|\n| `app.exit` | " + "word " * 9 + "|\n\n"
    closed = seen(source + "‸").removesuffix("\n\n‸")
    assert seen(source.replace(".", "‸.")) == closed.replace("app.exit  ", "`app‸.exit`") != closed


def test_up_and_down_stay_in_their_column_beside_a_taller_cell():
    source = "| a | b |\n|---|---|\n| one two three four | x‸ |\n| c | y |\n"
    with started(source, columns=20) as driver:
        assert [driver.send(key).screen().caret for key in (DOWN, UP)] == [
            source.index("y"),
            source.index("‸"),
        ]


def test_every_piece_of_a_long_table_keeps_its_columns():
    source = "| a | b |\n|---|---|\n| widest‸ | x |\n" + "| c | d |\n" * 80
    with started(source, rows=90) as driver:
        before = driver.screen().rows
        after = driver.send(Key("backspace", 5)).screen().rows
        assert after[4:] == before[4:] and after[3].startswith("│ w        │")


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("> |a|\n> |-|\n‸> |b|", "│ ┌───┐/│ │ a │/│ ├───┤/‸> │ b │/│ └───┘"),
        ("> |a|\n>‸ |-|\n> |b|", "│ ┌───┐/│ │ a │/>‸ |-|/│ │ b │/│ └───┘"),
        ("‸- |a|\n  |-|\n  |b|", "  ┌───┐/‸- │ a │/  ├───┤/  │ b │/  └───┘"),
        ("- |a|\n  |-|\n ‸ |b|", "• ┌───┐/  │ a │/  ├───┤/ ‸ │ b │/  └───┘"),
    ],
)
def test_a_table_stays_a_grid_while_the_caret_is_before_a_row(marked, shown):
    assert seen(marked + "\n\n") == shown.replace("/", "\n")


def test_a_table_being_typed_or_broken_is_source():
    assert seen("|a|\n|-|\n|b|‸") == "|a|\n|-|\n|b|‸"
    assert seen("|a|\n|-|\n|‸b|").startswith("┌")
    assert seen("|a|\n|-‸|\n|b|\n", Paste("x")) == "|a|\n|-x‸|\n|b|"


@pytest.mark.parametrize("reveal", ["block", "span"])
class TestInBothModes:
    @pytest.mark.parametrize("gap", ["\n", "\n\n"])
    def test_up_and_down_between_items_keep_the_column(self, reveal, gap):
        source = gap.join(["- first item‸ ok", "- [ ] second item ok", "- third item ok"])
        with started(source, config=Config(reveal=reveal)) as driver:
            for key in (DOWN, DOWN, UP, UP):
                assert driver.send(*[key] * len(gap)).screen().cursor[0] == 12

    def test_up_from_the_end_of_a_task_lands_in_the_text_above(self, reveal):
        with started("- [ ] abcdef\n- [ ] ab‸", config=Config(reveal=reveal)) as driver:
            assert driver.send(UP).screen().caret == len("- [ ] ab")

    @pytest.mark.parametrize("formula", ["$\\nosuch$", "$$\\nosuch$$"])
    def test_a_faulty_formula_is_marked_once_the_caret_has_left(self, reveal, formula):
        marked = formula.replace("no", "no‸") + "\n\n$x$ end"
        with started(marked, config=Config(reveal=reveal, math_preview=False)) as driver:
            assert not driver.screen().style(3, 0)["underline"]
            shown = driver.send(DOWN).screen()
            assert shown.style(3, 0)["underline"] and not shown.style(0, 2)["underline"]

    def test_a_click_on_a_box_ticks_it_as_one_undo_step(self, reveal):
        options = {"config": Config(reveal=reveal), "mouse_support": True, "message": "> "}
        with started("- [ ] a\n1. [x] b\n\nc‸", **options) as driver:
            shown = driver.send(Click(2, 0), Click(5, 1)).screen()
            assert (shown.source, shown.caret) == ("- [x] a\n1. [ ] b\n\nc", 19)
            assert driver.send(Key("c-_")).screen().source == "- [x] a\n1. [x] b\n\nc"
            assert driver.send(Click(4, 0)).screen().caret == 6
