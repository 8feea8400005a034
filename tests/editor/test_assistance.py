"""The keys that the planner assists, on an editor with no toolkit."""

import corpus
import pytest
from assisted_keys import ASSISTED_KEYS
from bare_editor import Bare, after
from typist import Typist

from assist import Planner
from richinput import Config
from richinput.editor import Editor
from richinput.testing import Key, Paste

NL, SOFT, TASK, FORMAT = Key("s-enter"), Key("c-x enter"), Key("c-x t"), Key("c-x f")
LEFT, BACKSPACE, UNDO = Key("left"), Key("backspace"), Key("c-_")


@pytest.mark.parametrize(
    ("before", "steps", "expected"),
    [
        ("7. wash‸", [NL], "7. wash\n8. ‸"),
        ("7. wash‸", [NL, NL], "7. wash\n\n‸"),
        ("‸", [Paste("- a\n- b")], "- a\n- b‸"),
        ("```\nkill $$\n```\n- pear‸", [NL], "```\nkill $$\n```\n- pear\n- ‸"),
        ("12. pear‸", [SOFT], "12. pear\n    ‸"),
        ("08) a‸", [Key("a-enter")], "08) a\n09) ‸"),
        ("- [x] a‸", ["\n"], "- [x] a\n- [ ] ‸"),
        ("* * *‸", [NL], "* * *\n‸"),
        ("- a‸", [SOFT, "b", NL, NL], "- a\n  b\n\n‸"),
        ("‸", ["```"], "```‸\n```"),
        ("‸", [Paste("g(h(1)"), LEFT, ")"], "g(h(1)‸)"),
        ("‸", ["[a](", Paste("url"), ")"], "[a](url)‸"),
        ("‸", ["(a👩‍🔬", BACKSPACE, ")"], "(a)‸"),
        ("‸", ["$\\fr\ta\tb\t$"], "$\\frac{a}{b}$‸"),
        ("‸", ["$\\part\t"], "$\\partial‸$"),
        ("‸", [Paste("<div>\n"), "("], "<div>\n(‸"),
        ("‸", ["$\\xrighta\t"], "$\\xrightarrow{‸}$"),
        ("1. a\n2. b\n   1. c\n   2. ‸d\n3. e", [Key("s-tab")], "1. a\n2. b\n   1. c\n3. ‸d\n4. e"),
        ("10. a‸", [NL, "\t- b"], "10. a\n    - b‸"),
        ("a bc‸", [Key("s-left", 2), "**"], "a **bc**‸"),
        ("a bc‸", [Key("s-left", 2), "x"], "a x‸"),
        ("a bc‸", [Key("s-left", 2), NL], "a \n‸"),
        ("1. a, ‸b\n2. c", [Key("s-left", 2), NL], "1. a\n2. ‸b\n3. c"),
        ("> a‸, b", [Key("s-right", 2), SOFT], "> a\n> ‸b"),
    ],
)
def test_keys(before, steps, expected):
    assert after(before, *steps) == expected


@pytest.mark.parametrize(("before", "lead_in", "key"), ASSISTED_KEYS)
def test_one_undo_restores_source_and_caret(before, lead_in, key):
    bare = Bare(before).send(*lead_in)
    was = bare.screen().marked
    assert bare.send(key).screen().marked != was
    assert bare.send(UNDO).screen().marked == was


def test_a_plan_that_would_split_a_cluster_is_dropped():
    before = "$x\u0600alp‸$"  # U+0600 joins the character after it.
    assert Typist(before).press("tab")
    assert after(before, "\t") == before


@pytest.mark.parametrize("config", [Config(assist=False), Config(input="source")])
def test_it_can_be_turned_off(config):
    assert after("‸", "- (a", NL, config=config) == "- (a\n‸"


def test_home_goes_to_the_text_and_then_to_the_start():
    assert after("- ab‸", Key("home")) == "- ‸ab"
    assert after("- ab‸", Key("home", 2)) == "‸- ab"


def test_keys_reach_the_start_of_a_long_table_or_list():
    source = after("|a|\n|-|" + "\n|b|" * 150 + "\n|wide‸|", "\t")
    assert source.startswith("| a    |\n") and source.endswith("| wide |\n| ‸     |")
    assert after("1. a\n" * 150 + "1. z‸", FORMAT).endswith("\n151. z‸")


def test_redo_works_over_a_selection():
    assert after("a‸", " b", UNDO, Key("s-left"), Key("c-x c-r")) == "a b‸"


def test_the_configuration_reaches_the_planner():
    config = Config(pairs="([", literal=[r"@\S+"])
    assert after("‸", "{ @a[ (", config=config) == "{ @a[ (‸)"


@pytest.mark.parametrize("name", ["docs-callouts.md", "readme-maio.md", "llm-rlhf.md"])
def test_the_editors_context_changes_no_plan(name):
    source = corpus.document(name)
    draft = Editor(source).draft
    draft.index.extend(len(source), budget=len(source))
    for cursor in (i for i, char in enumerate(source) if char == "\n"):
        for key in ("newline", "("):
            plan = Planner().plan(source, cursor, key, context=draft.context_at(cursor))
            assert plan == Planner().plan(source, cursor, key), (cursor, key)
