from xml.etree import ElementTree

import pytest

from richinput.tex.formula import mathml, parse


def outline(element):
    tag = element.tag.rpartition("}")[2]
    return f"{tag}({' '.join(map(outline, element))})" if len(element) else element.text or tag


@pytest.mark.parametrize(
    ("tex", "shape"),
    [
        (r"\frac{a}{b+1}", "mfrac(a mrow(b + 1))"),
        (r"\binom nk^2", "msup(mrow(( mfrac(n k) )) 2)"),
        (r"\sqrt[3]x", "mroot(x 3)"),
        (r"\sum_i^n", "munderover(∑ i n)"),
        (r"\int_0^1", "msubsup(∫ 0 1)"),
        (r"\hat{\mathbf x}", "mover(𝐱 ^)"),
        (r"\begin{matrix}a&b\\c\end{matrix}", "mtable(mtr(mtd(a) mtd(b)) mtr(mtd(c) mtd(mrow)))"),
        (r"a<\text{<script>&}", "mrow(a < <script>&)"),
    ],
)
def test_structure(tex, shape):
    assert outline(ElementTree.fromstring(mathml(parse(tex), display=False))[0]) == shape


def test_display_is_a_block():
    modes = [ElementTree.fromstring(mathml(parse("x"), on)).get("display") for on in (True, False)]
    assert modes == ["block", "inline"]
