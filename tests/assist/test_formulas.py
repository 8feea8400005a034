import pytest
from typist import Typist, typed

from assist import Planner


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("$\\fr⇥", "$\\frac{‸}{}$"),
        ("$\\frac⇥", "$\\frac{‸}{}$"),
        ("$\\sq⇥", "$\\sqrt{‸}$"),
        ("$\\al⇥", "$\\alpha‸$"),
        ("\\(\\Om⇥", "\\(\\Omega‸\\)"),
        ("$alp⇥", "$\\alpha‸$"),
        ("$2fra⇥", "$2fra‸"),
        ("$$\n2sqr⇥", "$$\n2\\sqrt{‸}\n$$"),
        ("$\\bin⇥", "$\\binom{‸}{}$"),
        ("$\\text⇥", "$\\text{‸}$"),
        ("$\\inft⇥", "$\\infty‸$"),
        ("$\\fr⇥a⇥", "$\\frac{a}{‸}$"),
        ("$\\fr⇥a⇥b⇥", "$\\frac{a}{b}‸$"),
        ("$\\fr⇥a⇥b⇥$", "$\\frac{a}{b}$‸"),
        ("$\\fr⇥a}{b}$", "$\\frac{a}{b}$‸"),
        ("$\\fr⇥a⇥b⇤", "$\\frac{a‸}{b}$"),
        ("$\\fr⇥a⇥b⇥⇤", "$\\frac{a}{b‸}$"),
        ("$\\fr⇥a⇤", "$‸\\frac{a}{}$"),
        ("$\\fr⇥a⇥b⇤c⇥⇥$", "$\\frac{ac}{b}$‸"),
        ("$\\fr⇥\\sq⇥x⇥⇥", "$\\frac{\\sqrt{x}}{‸}$"),
        ("$\\fr⇥alp⇥", "$\\frac{\\alpha}{‸}$"),
        ("$\\fr⇥\\alp⇥", "$\\frac{\\alpha‸}{}$"),
        ("$\\fr⇥\\pi⇥", "$\\frac{\\pi}{‸}$"),
        ("$\\beg⇥cas⇥", "$\\begin{cases} ‸ \\end{cases}$"),
        ("$\\begin{cases}⇥a⇥⇥", "$\\begin{cases} a \\end{cases}‸$"),
        ("$\\begin{cases}⇥a \\end{cases}$", "$\\begin{cases} a \\end{cases}$‸"),
        ("$\\begin{arr⇥", "$\\begin{array}{‸} \\end{array}$"),
        ("$\\the⇥x", "$\\theta x‸$"),
        ("$\\the⇥2", "$\\theta2‸$"),
        ("$\\the⇥ x", "$\\theta x‸$"),
        ("$\\fr⇥x", "$\\frac{x‸}{}$"),
        ("$\\pa⇥", "$\\partial‸$"),
        ("$\\pa⇥⇥", "$\\partial$‸"),
        ("$\\f⇥\\pa⇥⇥2", "$\\frac{\\partial}{2‸}$"),
        ("$\\pa⇥⇤⇤", "$\\partial‸$"),
        ("$\\pa⇥⇤x", "$\\parallel x‸$"),
        ("$\\math⇥⇤R}", "$\\mathbb{R}‸$"),
        ("$\\t⇥⇤", "$\\times‸$"),
        ("$\\si⇥⇥", "$\\sigma$‸"),
        ("$\\fr⇥\\si⇥⇥", "$\\frac{\\sigma}{‸}$"),
        ("$\\fr⇥⇥", "$\\frac{}{‸}$"),
        ("$\\begin{a⇥", "$\\begin{aligned} ‸ \\end{aligned}$"),
        ("$\\begin{a⇥⇤⇤", "$\\begin{array}{‸} \\end{array}$"),
        ("\\begin{a⇥⇤", "\\begin{align}\n‸\n\\end{align}"),
        ("$\\left(x", "$\\left(x‸\\right)$"),
        ("$\\left\\{x", "$\\left\\{x‸\\right\\}$"),
        ("$\\left|x", "$\\left|x‸\\right|$"),
        ("$\\left[x⇥", "$\\left[x\\right]‸$"),
        ("$\\left(x^{2⇥⇥", "$\\left(x^{2}\\right)‸$"),
        ("$\\left(x\\right)", "$\\left(x\\right)‸$"),
        ("$\\left(x\\right]", "$\\left(x\\right]‸$"),
        ("$\\left\\{x\\right\\rangle", "$\\left\\{x\\right\\rangle‸$"),
        ("$\\left(x\\rightarrow", "$\\left(x\\rightarrow‸\\right)$"),
        ("$\\left(⌫", "$\\left‸$"),
        ("\\begin{align*}⇥", "\\begin{align*}\n‸\n\\end{align*}"),
        ("> $$\n\\beg⇥pm⇥", "> $$\n> \\begin{pmatrix}\n> ‸\n> \\end{pmatrix}\n> $$"),
    ],
)
def test_tab(script, expected):
    assert typed(script) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$\\fr‸{a}{b}$", "$\\frac‸{a}{b}$"),
        ("so $2\\fr‸", "so $2\\frac{‸}{}"),
        ("$a+\\fr‸b$", "$a+\\frac{‸}{}b$"),
        ("$a+\\the‸b$", "$a+\\theta‸ b$"),
        ("$\\frac‸{a}{b}$", "$\\frac{a‸}{b}$"),
        ("$a‸+x^{2}$", "$a+x^{2‸}$"),
        ("$\\sqrt[3‸]{x}$", "$\\sqrt[3]{x‸}$"),
        ("$\\frac{a‸\\}}{b}$", "$\\frac{a\\}}{b‸}$"),
    ],
)
def test_tab_in_a_formula_that_was_already_there(before, after):
    assert typed("⇥", before) == after


@pytest.mark.parametrize("tex", ["\\zzz‸", "\\in‸", "al‸", "inft‸", "\\fr‸ac", "a\\\\fr‸", "a/b‸"])
def test_with_nothing_to_complete_tab_leaves(tex):
    assert typed("⇥", f"${tex}$") == f"${tex.replace('‸', '')}$‸"


@pytest.mark.parametrize(
    "marked",
    [
        "\\fr‸",
        "$a$ \\fr‸",
        "`$\\fr‸$`",
        "pay $5 alp‸",
        "f{a‸}",
    ],
)
def test_tab_stays_the_hosts(marked):
    assert Typist(marked).press("tab") is None


def test_the_editors_commands_are_fetched_once_and_only_when_needed():
    calls = []
    planner = Planner(lambda: calls.append(1) or {"triple": 3, "frown": 0})
    assert str(Typist(planner=planner).type("$\\fr⇥")) == "$\\frac{‸}{}$"
    assert not calls
    assert str(Typist(planner=planner).type("$\\tri⇥\\fro⇥")) == "$\\triple{\\frown‸}{}{}$"
    assert calls == [1]


def candidates(script, into="‸"):
    typist = Typist(into).type(script)
    tab = typist.planner.next_tab(typist.source, typist.cursor)
    found = tab and tab.candidates
    return found and (found.names[:2], found.chosen)


def test_candidates_are_listed_in_the_order_that_tab_takes_them():
    assert candidates("$\\pa") == (("partial", "parallel"), None)
    assert candidates("$\\pa⇥⇤") == (("partial", "parallel"), 1)
    assert candidates("\\pa", "$a+‸b$") == (("partial", "parallel"), None)
    assert candidates("$\\begin{a") == (("aligned", "align"), None)


@pytest.mark.parametrize("script", ["\\pa", "`\\pa", "$\\zz", "$\\pa⇥ ", "$\\fr⇥", "!x $\\pa"])
def test_no_candidates_here(script):
    assert candidates(script) is None
