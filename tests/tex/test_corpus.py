import runpy
from pathlib import Path
from xml.etree import ElementTree

import corpus
import pytest

from richinput.tex.formula import TexError, display_rows, mathml, parse
from richinput.text.metrics import Metrics

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "math_corpus.py"))
lost, rendered = BENCHMARK["lost"], BENCHMARK["rendered"]


def test_the_check_notices_a_loss():
    assert not lost(r"\frac{\alpha^2}{x} \le \sin y", "α²/x ≤ sin y")
    assert set(lost(r"\frac{\alpha^2}{x} - x \le \sin y", "α/x sin y")) == set("2−x≤")


@pytest.mark.parametrize(
    ("name", "share"),
    [("math-textbook.jsonl", 0.99), ("math-answers.jsonl", 0.99), ("math-katex.jsonl", 0.85)],
)
def test_most_formulas_render_and_none_loses_a_symbol(name, share):
    records = corpus.records(name)
    shown = 0
    for record in records:
        tex = record["tex"]
        try:
            output = rendered(tex, record["display"])
        except TexError:
            continue
        shown += 1
        assert not lost(tex, output), tex
        ElementTree.fromstring(mathml(parse(tex), record["display"]))
        if narrow := display_rows(parse(tex), 30, Metrics()):
            assert max(map(Metrics().width, narrow)) <= 30, tex
            assert not lost(tex, "".join(narrow)), tex
    assert shown >= share * len(records)
