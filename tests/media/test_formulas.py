import io
import sys

import corpus
import pytest
from PIL import Image

from richinput.media.jobs import Job, PictureError, Target
from richinput.media.outlines import typeset
from richinput.media.painting import paint

CANVAS = Target(80, 40, ink="#102030")


def drawn(tex, kind="math", target=CANVAS):
    drawing = paint(Job(kind, tex, target))
    return drawing, Image.open(io.BytesIO(drawing.png))


def test_display_is_double_density_in_the_ink_on_a_clear_ground():
    drawing, image = drawn(r"\frac{a}{b}")
    assert image.size == (drawing.columns * 20, drawing.rows * 40)
    assert drawing.rows > 1
    assert image.getchannel("A").getextrema() == (0, 255)
    assert [color for _, color in image.convert("RGB").getcolors()] == [(0x10, 0x20, 0x30)]


def test_a_letter_keeps_its_hole():
    _, image = drawn(r"\mathrm{O}")
    left, top, right, bottom = image.getbbox()
    assert image.getpixel(((left + right) // 2, (top + bottom) // 2))[3] == 0
    assert image.getpixel((left + 1, (top + bottom) // 2))[3] > 200


def test_a_formulas_own_colours_stay():
    _, image = drawn(r"\textcolor{red}{\blacksquare}")
    assert (255, 0, 0, 255) in [color for _, color in image.getcolors(9999)]


@pytest.mark.parametrize("tex", ["x", "A", "x^2", "a+b"])
def test_inline_formulas_stand_on_one_baseline(tex):
    drawing, image = drawn(tex, "inline-math")
    assert drawing.rows == 1
    assert image.getbbox()[3] == pytest.approx(32, abs=2)


@pytest.mark.parametrize(
    ("tex", "kind"),
    [
        (r"\int_{[0,1]^2} x", "inline-math"),
        ("x+" * 60 + "x", "inline-math"),
        ("x+" * 90 + "x", "math"),
        (r"\text{名}", "math"),
        (r"\frac{a", "math"),
        (r"a\hspace{9999em}b", "math"),
        (r"\boldsymbol{\ell}", "math"),
        (r"\,", "math"),
    ],
)
def test_what_would_be_tiny_or_wrong_is_refused(tex, kind):
    with pytest.raises(PictureError):
        drawn(tex, kind)


@pytest.mark.parametrize("name", ["epsilon", "phi", "varrho", "nabla", "partial"])
def test_bold_is_never_lost(name):
    assert typeset(rf"\boldsymbol{{\{name}}}", True) != typeset(rf"\{name}", True)


def test_geometry_is_cached_apart_from_colour_and_width():
    typeset.cache_clear()
    drawn("p+q")
    drawn("p+q", target=Target(20, 40, ink="#ffffff"))
    assert typeset.cache_info().misses == 1


def test_a_missing_extra_is_a_reason(monkeypatch):
    monkeypatch.setitem(sys.modules, "mathra", None)
    with pytest.raises(PictureError, match="needs the typeset extra"):
        drawn("m+n+1")


def test_the_textbook_is_typeset():
    sample = corpus.records("math-textbook.jsonl")[::10]
    failures = []
    for record in sample:
        try:
            drawn(record["tex"], target=Target(100, 40))
        except PictureError:
            failures.append(record["tex"])
    assert len(failures) <= len(sample) / 100, failures
