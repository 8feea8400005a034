import re
from pathlib import Path

import pytest
from typist import typed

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


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
def test_the_python_examples_run(code):
    exec(code, {})
