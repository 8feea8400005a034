import re

import pytest
from hypothesis import given, settings
from markdown_soup import document, randoms

from richinput import Config
from richinput.editor import Editor, Surface
from richinput.editor.marks import Mark
from richinput.lines.spans import text_of

DIFF = "@@ -1,2 +1,2 @@\n # note\n-    old *a* `b`\n+    new **a**\n ```"
LOG = "\n".join(f"10:00:{n % 60:02} worker started job {n}" for n in range(200))


def rows(editor, width=60):
    frame = editor.frame(editor.project(Surface(width), editor.focus()), 500)
    return [text_of(piece.rows[number].spans).rstrip() for piece, number in frame.view.rows]


def did(*steps, text="", **options):
    """A step in a list is pasted, one in a tuple is a named key, and any other is typed."""
    editor = Editor(text, Config(**options))
    for step in steps:
        if isinstance(step, list):
            editor.paste(*step)
        else:
            for key in step:
                editor.press("c-j" if key == "\n" else key)
    return editor


def test_a_diff_shows_as_pasted_and_leaves_the_text_around_it_alone():
    editor = did("**see**\n", [DIFF + "\n"], "- **why**\n")
    assert editor.text == f"**see**\n{DIFF}\n- **why**\n- "
    assert rows(editor)[:-1] == ["see", *DIFF.split("\n"), "• why"]


@settings(max_examples=60)
@given(randoms)
def test_whatever_stands_around_a_verbatim_paste_every_line_of_it_shows(random):
    editor = Editor(document(random, 4)[:200], Config(reveal=random.choice(["block", "span"])))
    editor.caret = random.choice([len(editor.text), editor.text.rfind("\n") + 1, 0])
    editor.paste(DIFF + random.choice(["", "\n"]))
    for key in random.choices([*"*`$ a-#|=", "c-j", "c-j"], k=6):
        editor.press(key)
    editor.caret = random.choice([0, len(editor.text)])
    shown = "\n".join(rows(editor, 400))
    if editor.marks:
        assert [line for line in DIFF.split("\n") if line not in shown] == []


def test_a_verbatim_paste_gets_no_assistance():
    editor = did(["x = f(a);\n- y;\nz = g(b);"], ("up", "end"), "\n(")
    assert editor.text == "x = f(a);\n- y;\n(\nz = g(b);"


def test_markdown_is_rendered_and_never_folded():
    editor = did(["# Title\n\n" + "- **item**\n" * 60 + "\n"])
    assert rows(editor).count("• item") == 60


@pytest.mark.parametrize("before", ["```py\n", "$$\n"])
def test_a_paste_in_a_fence_or_formula_is_part_of_it(before):
    assert did(before, ["a = f(b);\nc = d;"]).marks == ()


def test_dropped_images_stay_readable():
    assert did(["/tmp/a b.png\n'/tmp/c.jpg'\n"]).marks == ()


@pytest.mark.parametrize(
    ("pasted", "width", "row"),
    [
        (LOG, 60, "[▸ 200 pasted lines: 10:00:00 worker started job 0…]"),
        (LOG, 26, "[▸ 200 pasted lines]"),
        ("word " * 1200, 50, "[▸ 6,000 pasted characters: word word word word…]"),
        ("\x1b[1m名前\t" * 900, 50, "[▸ 6,300 pasted characters: ␛[1m名前 ␛[1m名前…]"),
    ],
)
def test_a_paste_folds_by_its_rows(pasted, width, row):
    assert rows(did([pasted]), width) == [row]


def test_what_takes_few_rows_does_not_fold():
    assert len(rows(did(["word " * 400]), 80)) > 20
    assert len(rows(did([LOG], fold_lines=0))) == 200


def test_a_list_goes_on_after_a_paste_in_its_item():
    editor = did("- ", ["a = f(*b);\n\n# c;"], "\nd")
    assert editor.text == "- a = f(*b);\n\n  # c;\n  d"
    assert rows(editor)[:3] == ["• a = f(*b);", "", "  # c;"]


def test_text_on_a_pastes_first_and_last_lines_is_still_rendered():
    editor = did("**a**\n*b* ", ["**c** 名;\n  # d;\n`e`;"], " `f`\n\n")
    assert rows(editor)[:4] == ["a", "b **c** 名;", "  # d;", "`e`; f"]


def test_a_paste_is_never_drawn_as_part_of_a_formula():
    editor = Editor()
    editor.reset("$a+b;$\n\nd", marks=[Mark(3, 5, "verbatim")])
    assert rows(editor)[0] == "$a+b;$"


def test_a_paste_that_comes_in_parts_is_one_paste():
    editor = did("- a")
    editor.pastes.paste("\n+ b\n", typed="- a")
    editor.pastes.paste("- c", typed="")
    assert editor.text == "- a\n+ b\n- c"
    assert [mark[:2] for mark in editor.marks] == [(0, 11), (0, 11)]


@pytest.mark.parametrize(
    ("key", "text", "first_row"),
    [
        ("m", "# a,b\n1,2\n", "a,b"),
        ("f", "```\n# a,b\n1,2\n```\n", "╭"),
        ("q", "> # a,b\n> 1,2\n\n", "│ a,b"),
        ("t", "| # a | b   |\n| --- | --- |\n| 1   | 2   |\n\n", "┌"),
    ],
)
def test_each_choice_of_the_menu_is_one_undo_step(key, text, first_row):
    editor = did(["# a,b\n1,2\n"], ("c-x", "p", key))
    assert editor.text == text
    editor.caret = len(text)
    editor.paste("\n")
    assert rows(editor)[0].startswith(first_row)
    editor.undo()
    editor.undo()
    assert rows(editor) == ["# a,b", "1,2", ""]


def test_the_menu_takes_the_paste_at_the_caret_or_else_the_last():
    editor = did(["- a\n- b\n"], "\n", ["- c\n- d\n"], "\n", ("c-x", "p", "v"))
    assert rows(editor)[:5] == ["• a", "• b", "", "- c", "- d"]
    editor.caret = 1
    for key in ("c-x", "p", "v", "c-end"):
        editor.press(key)
    assert rows(editor)[:2] == ["- a", "- b"]


def notice(editor):
    return [row.text for row in editor.panels.rows(200, editor.surface.metrics, 24)]


def test_a_hint_names_the_key_until_the_next_one():
    assert notice(did([DIFF], keys={"paste-menu": ["f5"]})) == ["Verbatim · F5 for options"]
    assert notice(did([DIFF], "x")) == notice(did(["one line\n"])) == []


def test_the_menu_says_why_it_does_nothing():
    assert notice(did(("c-x", "p"))) == ["There is no paste of several lines."]
    assert "no rows" in notice(did(["a\nb"], ("c-x", "p", "t")))[0]


def test_a_file_is_always_drawn_as_markdown():
    editor = Editor()
    editor.edits_file = True
    editor.paste(LOG)
    assert [mark.kind for mark in editor.marks] == ["paste"]
    for key in ("c-x", "p", "f"):
        editor.press(key)
    assert editor.text == f"```\n{LOG}\n```\n"


def test_a_paste_moves_as_a_block_and_stays_verbatim():
    editor = did([DIFF + "\n"], "\nwhy", ("escape up",))
    assert editor.text == f"why\n\n{DIFF}"
    assert rows(editor)[2:] == DIFF.split("\n")
    editor.press("escape down")
    assert rows(editor) == [*DIFF.split("\n"), "", "why"]


def test_the_caret_goes_from_block_to_block():
    editor = did([DIFF + "\n"], "\nk", text="# A\nb\nc\n\n- d\n  - e\n- f\n\n```\ng\n\nh\n```\n")
    starts = [editor.text.index(start) for start in ("# A", "b", "- d", "- f", "```", "@@", "k")]
    stops = []
    for key in ["c-up"] * len(starts) + ["c-down"] * len(starts):
        editor.press(key)
        stops.append(editor.caret)
    assert stops == [*starts[::-1], *starts[1:], len(editor.text)]


@pytest.mark.parametrize("neighbour", ["```\n" + "a\n\n" * 400 + "```", "- a\n" * 200 + "- b"])
def test_a_block_passes_a_long_neighbour(neighbour):
    editor = did(("escape up",), text="x\n\n" * 9 + f"{neighbour}\n\nlast")
    assert editor.text.endswith(f"x\n\nlast\n\n{neighbour}")


@pytest.mark.parametrize("key", ["c-up", "escape up"])
def test_a_block_key_does_not_wait_for_a_long_text_to_be_parsed(key):
    assert did((key,), text="# a\n\nb\n\n" * 20_000 + "c").draft.index.frontier < 1000


def test_a_section_passes_a_long_one():
    first = "# A\n\n" + "a\n\n" * 600
    assert did(("escape up",), text=f"{first}# B").text == f"# B\n\n{first.rstrip()}"


@pytest.mark.parametrize("reveal", ["block", "span"])
def test_markdown_beside_a_fold_is_rendered_but_never_hides_the_caret(reveal):
    editor = did("- Why `f`: ", [LOG], " in $x^2$ or **b**?", reveal=reveal)
    assert re.fullmatch(r"• Why f: \[▸ 200 pasted lines.*\] in x² or b\?", rows(editor, 120)[0])
    editor.caret = editor.text.index("**b")
    assert "**b**" in rows(editor, 120)[0]
    editor.caret = editor.text.index("`f")
    assert "`f`" in rows(editor, 120)[0]
