import re
from pathlib import Path

import pytest
from typist import typed

from assist import Planner
from assist.keys import NAMED_KEYS
from richinput.config.actions import ACTIONS, DEFAULT_KEYS

PAGE = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")
EXAMPLES = [row.split("|")[-2] for row in PAGE.split("\n") if row[:1] == "|" and "‸" in row]


@pytest.mark.parametrize("cell", EXAMPLES)
def test_example(cell):
    spans = re.findall(r"```` (.+?) ````|`(.+?)`", cell)
    before, script, after = ("".join(span).replace("⏎", "\n") for span in spans)
    assert typed(script, before) == after


def test_every_action_is_listed():
    editor_page = (Path(__file__).parents[2] / "docs" / "editor.md").read_text(encoding="utf-8")
    pages = {"field": PAGE, "file": editor_page}
    assert [name for name in DEFAULT_KEYS if f"`{name}`" not in pages[ACTIONS[name].place]] == []


def test_every_key_of_the_planner_is_listed():
    assert [key for key in NAMED_KEYS if f"`{key}`" not in PAGE] == []


def test_every_listed_method_of_the_planner_exists():
    methods = re.findall(r"^\| `([a-z_]+)\(", PAGE.partition("| Argument or method")[2], re.M)
    assert "candidates" in methods
    assert [name for name in methods if not hasattr(Planner, name)] == []


def test_the_planner_gives_its_candidates_and_which_was_chosen():
    planner = Planner(lambda: {"partial": 0, "parallel": 0})
    offered = planner.candidates(r"$\pa$", 4)
    assert (set(offered.names), offered.chosen) == ({"partial", "parallel"}, None)
    plan = planner.plan(r"$\pa$", 4, "tab")
    assert planner.candidates(plan.apply(r"$\pa$"), plan.cursor).chosen == 0
    assert planner.candidates("pa", 2) is None


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
def test_the_python_examples_run(code):
    exec(code, {})
