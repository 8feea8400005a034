import re
from pathlib import Path

import pytest

from richinput.tex.formula import display_rows, inline_text, parse
from richinput.text.metrics import Metrics

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "math.md").read_text(encoding="utf-8")
# Each layout is a line `WIDTH: TEX`, then its rows, then a line of dashes.
LAYOUTS = re.findall(
    r"(\d+): (.*?)\n(.*?)\n-{10}\n", (HERE / "layouts.txt").read_text(encoding="utf-8"), re.DOTALL
)


def drawn(tex, width=80):
    return "\n".join(display_rows(parse(tex), width, Metrics()))


@pytest.mark.parametrize(("width", "tex", "rows"), LAYOUTS, ids=[tex[:40] for _, tex, _ in LAYOUTS])
def test_layout(width, tex, rows):
    assert drawn(tex, int(width)) == rows


def test_the_manuals_examples():
    displays = re.findall(r"```latex\n(.*?)\n```\n```text\n(.*?)\n```", MANUAL, re.DOTALL)
    drawings = MANUAL.partition("## How formulas look")[2]
    inlines = re.findall(r"^\| `(.*)` \| `(.*)` \|$", drawings, re.MULTILINE)
    scripts = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert displays and inlines and scripts
    assert [(tex, drawn(tex)) for tex, _ in displays] == displays
    assert [(tex, inline_text(parse(tex))) for tex, _ in inlines] == inlines
    for script in scripts:
        exec(script, {})


def test_a_formula_that_cannot_fit_or_shows_nothing_has_no_rows():
    assert display_rows(parse("123456789"), 8, Metrics()) is None
    assert display_rows(parse(r"\quad"), 80, Metrics()) is None


def test_columns_follow_the_terminals_widths():
    formula = parse("\\frac{\\text{👍🏽}}{1}")
    bars = [display_rows(formula, 80, Metrics(rule))[1] for rule in ("clusters", "code-points")]
    assert bars == ["──", "────"]
