import pytest

from richinput.media.jobs import Job, Target
from richinput.media.painting import paint
from richinput.tex.draw.one_row_tex import one_row_tex
from richinput.tex.formula import TexError, inline_text, parse


@pytest.mark.parametrize(
    ("tall", "flat"),
    [
        (r"\frac{a+b}{c-d}", "(a+b)/(c-d)"),
        (r"\frac{1}{2x}", "1/(2x)"),
        (r"\frac{a}{b}c", "(a/b)c"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c"),
        (r"\left(\frac{a}{b}\right)^2", "(a/b)^2"),
        (r"\frac{dy}{dx}", "dy/dx"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[1,2;3,4]"),
    ],
)
def test_a_tall_formula_is_typeset_with_the_text_forms_grouping(tall, flat):
    def read(tex):
        return "".join(inline_text(parse(tex)).split())

    assert read(one_row_tex(parse(tall))) == read(flat) == read(tall)
    drawing = paint(Job("inline-math", tall, Target(80, 40)))
    assert drawing.rows == 1 and drawing.png


@pytest.mark.parametrize("tex", [r"2\frac12", r"\overset{a}{x}", r"\boxed{\frac{a}{b}}"])
def test_what_would_change_its_meaning_is_refused(tex):
    with pytest.raises(TexError):
        one_row_tex(parse(tex))
