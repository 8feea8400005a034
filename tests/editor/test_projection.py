"""Which blocks show rendered and which as source. `‸` is the caret."""

import pytest
from bare_editor import Bare
from prompt_toolkit.styles import Style

from richinput import Config
from richinput.testing import Driver, Key, Paste, drive

NEWLINE = Key("s-enter")


def bare(marked, *script, **options):
    return Bare(marked, **{"columns": 40, "rows": 14} | options).send(*script).screen()


def screen(marked, *script, **options):
    options = {"columns": 40, "rows": 14} | options
    return drive(script, default=marked.replace("‸", ""), caret=marked.index("‸"), **options)


@pytest.mark.parametrize(
    ("marked", "rows"),
    [
        ("# a\n\nb‸", ["a", "", "b"]),
        ("‸# a\n\nb", ["# a", "", "b"]),
        ("# ‸a\n\nb", ["# a", "", "b"]),
        ("# a‸\n\nb", ["a", "", "b"]),
        ("- a\n- ‸b\n- c", ["• a", "- b", "• c"]),
        ("- a\n  - ‸b\n- c", ["- a", "  - b", "• c"]),
        ("> a\n> ‸b\n\n> c", ["> a", "> b", "", "│ c"]),
        ("|a|\n|-|\n|b|‸", ["|a|", "|-|", "|b|"]),
        ("|a|\n|-|\n|b|\n‸", ["┌───┐", "│ a │", "├───┤", "│ b │", "└───┘"]),
        ("‸a\n\n```\nb", ["a", "", "```", "b"]),
        ("‸a\n\n$$\nb", ["a", "", "$$", "b"]),
        ("‸a\n\n<p>\n**c**", ["a", "", "<p>", "**c**"]),
        ("‸a\n\n  b\n c", ["a", "", "  b", " c"]),
        ("[a]\n\n[a]: /u\n‸", ["a (/u)", "", "[a]: /u"]),
    ],
)
def test_a_block_renders_while_the_caret_is_outside(marked, rows):
    assert bare(marked).rows == rows


def test_a_link_follows_its_definition_as_that_is_typed():
    assert bare("[a]\n\n[a]: /u‸", "v").rows[0] == "a (/uv)"


def test_a_selection_reveals_what_it_touches():
    shown = bare("- a\n- b\n- c‸\n- d", Key("s-up"))
    assert shown.rows == ["• a", "- b", "- c", "• d"]


def test_a_long_fence_opens_and_closes_whole():
    fence = "```\n" + "x\n" * 60
    assert set(bare(f"{fence}‸x\n```").rows) == {"x"}
    assert bare(f"‸a\n{fence}").rows[:3] == ["a", "```", "x"]
    assert bare(f"‸a\n{fence}```").rows[2] == "│ x"


def test_typing_at_the_end_never_opens_the_block():
    with Driver(columns=40, rows=6) as driver:
        driver.send("- **a** ")
        for key in "*b* `c` [d](e) $x$ (f) **g**":
            assert driver.send(key).screen().rows[0].startswith("• a ".strip()), key
        assert driver.screen().rows == ["• a b c d (e) x (f) g"]


@pytest.mark.parametrize("typed", ["\\(", "**b *c* ", "[b](", "$x + "])
def test_an_unfinished_pair_shows_as_typed(typed):
    assert bare("- `a` ‸", typed).rows[0].startswith(f"• a {typed}")


def test_only_the_span_being_typed_is_source():
    shown = bare("# **a** ‸", "`b")
    assert (shown.rows, shown.cursor) == (["a `b`"], (4, 0))


@pytest.mark.parametrize("source", ["# a", "- a", "> a", "**a**", "- [ ] a", "1. `a`"])
def test_a_trailing_space_moves_the_cursor(source):
    before, after = bare(source + "‸"), bare(source + "‸", "  ")
    assert after.rows == before.rows
    assert after.cursor == (before.cursor[0] + 2, 0)


@pytest.mark.parametrize("source", [">", "> >", "- [x]", "$$x$$", "a\n===", "> [!NOTE]"])
def test_so_does_a_space_after_markup(source):
    before, after = bare(source + "‸"), bare(source + "‸", " ")
    assert after.rows == before.rows
    assert after.cursor == (before.cursor[0] + 1, before.cursor[1])


def test_a_marker_waits_for_its_space():
    assert screen("‸", "-").rows == ["-"]
    assert screen("‸", "- ").rows == ["•"]
    assert not screen("a‸", NEWLINE, "- ").style(0, 0)["bold"]


def test_a_freshly_nested_item_has_its_bullet():
    shown = bare("- [ ] a\n- ‸", "\t")
    assert (shown.rows, shown.cursor) == (["☐ a", "  ◦"], (4, 1))


def test_revealed_source_is_lightly_styled():
    shown = screen("‸**a** b")
    assert shown.style(2, 0)["bold"]
    assert shown.style(0, 0)["fg"] != shown.style(6, 0)["fg"]


def test_a_host_style_overrides_a_role():
    style = Style.from_dict({"richinput.strong": "nobold underline"})
    look = screen("**a**‸", style=style).style(0, 0)
    assert (look["bold"], look["underline"]) == (False, True)


def test_colours_follow_the_background():
    dark = screen("`a`‸").style(0, 0)["fg"]
    assert dark != screen("`a`‸", terminal={"background": (255, 255, 255)}).style(0, 0)["fg"]


@pytest.mark.parametrize(
    ("config", "rows"),
    [
        (Config(enabled=False), ["- a", "("]),
        (Config(input="source"), ["- a", "("]),
        (Config(assist=False), ["• a", "  ("]),
        (Config(), ["• a", "• ()"]),
    ],
)
def test_switches(config, rows):
    newline = NEWLINE if config.enabled else Paste("\n")
    assert screen("- a‸", newline, "(", config=config).rows == rows


def test_a_key_switches_between_rich_and_source():
    assert bare("# a‸", Key("c-x m")).rows == ["# a"]
    shown = bare("# a‸", Key("c-x m"), Key("c-x m"))
    assert (shown.rows, shown.source) == (["a"], "# a")


def test_the_field_scrolls_at_max_height():
    source = "".join(f"- {n}\n" for n in range(9)) + "x‸"
    assert bare(source, config=Config(max_height=3)).rows == ["• 7", "• 8", "  x"]


def test_scrollback_holds_the_whole_rendered_draft():
    source = "\n".join(f"- **{n}**" for n in range(30))
    shown = screen("‸" + source, "\r", rows=6, message="> ")
    assert shown.submitted == source
    assert shown.scrollback + shown.rows == ["> • 0", *(f"  • {n}" for n in range(1, 30))]


def test_a_long_plain_paste_folds_for_display_only():
    text = "\n".join(f"line {n}" for n in range(200))
    assert screen("see ‸", Paste(text)).rows[0] == "see [▸ 200 pasted lines: line 0 line…]"
    assert screen("‸", Paste(text), Key("left")).rows[-1] == "line 199"
    assert screen("‸", Paste(text), Key("backspace"), "\r").submitted == text[:-1]
    assert screen("‸", Paste(text), config=Config(fold_lines=200)).rows[-2] == "line 199"


def test_a_paste_that_renders_does_not_fold():
    assert screen("‸", Paste("- item\n" * 60)).rows[0] == "• item"


def test_past_four_mebicharacters_the_preview_pauses():
    text = "# a\n\n" * (4 * 1024 * 1024 // 5 + 1)
    shown = bare(text + "‸", "b", columns=60)
    assert shown.rows[-4:-1] == ["# a", "", "b"]
    assert "Preview paused" in shown.rows[-1]
