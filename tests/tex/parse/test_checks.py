"""What is not understood stays source, with a reason, and within the limits."""

import subprocess
import sys

import pytest

import richinput
from richinput.tex import tree
from richinput.tex.draw import inline
from richinput.tex.formula import TexError, display_rows, expand_macros, inline_text, parse
from richinput.tex.parse.commands import arity, renderable_commands
from richinput.tex.parse.packages import TRANSLATORS, units
from richinput.text.metrics import Metrics


def reason(tex, macros={}):  # noqa: B006
    with pytest.raises(TexError) as caught:
        parse(tex, macros)
    return str(caught.value)


@pytest.mark.parametrize(
    ("tex", "why"),
    [
        (r"a+\foo", r"unknown command \foo"),
        (r"\text{\foo}", r"unknown command \foo"),
        (r"\mathfoo{x}", r"unknown command \mathfoo"),
        (r"\href{https://example.com}{x}", r"unknown command \href"),
        (r"\begin{foo}x\end{foo}", "unknown environment foo"),
        (r"\begin{matrix}x\end{cases}", r"missing \end{matrix}"),
        (r"x\end{matrix}", r"\end without \begin"),
        (r"\begin{array}{c}a&b\end{array}", "more cells than array has columns"),
        (r"\begin{array}{p{1cm}}a\end{array}", "columns must be l, c, r or |"),
        ("{a", "missing }"),
        ("a}", "unmatched }"),
        (r"\text{a", "missing }"),
        (r"\sqrt[3", "missing ]"),
        (r"\frac{a}", r"missing argument for \frac"),
        (r"{\hat}x", r"missing argument for \hat"),
        ("x^", "missing argument for ^"),
        (r"\not\,", r"missing argument for \not"),
        ("x^(n+1)", "^ takes braces, not parentheses"),
        (r"\sqrt(x+1)", r"\sqrt takes braces, not parentheses"),
        (r"\frac(a)(b)", r"\frac takes braces, not parentheses"),
        (r"\\frac{1}{2}", "two backslashes before frac"),
        (r"2\\pi", "two backslashes before pi"),
        ("x^a^b", "double superscript"),
        ("x_a_b", "double subscript"),
        (r"\left(x", r"missing \right"),
        (r"x\right)", r"\right without \left"),
        (r"\left x\right)", r"\left needs a delimiter"),
        (r"a\over b\over c", r"\over and \over in one group"),
        ("a&b", "& outside a table"),
        ("50% + x", r"% starts a comment; \% is the sign"),
        ("x\\", "unfinished command"),
        (r"\color{x^2}y", r"\color needs a name"),
        (r"x\tag{1}\tag{2}", r"two \tag on one line"),
    ],
)
def test_a_mistake_has_a_reason(tex, why):
    assert reason(tex) == why


@pytest.mark.parametrize("code", [0, 7, 0x1B, 0x7F, 0x9B, 0x200F, 0x202E, 0x2066, 0xD800, 0x10EEEE])
@pytest.mark.parametrize(
    "form", [r"\unicode{x%x}", r"\unicode{%d}", "%c", r"\text{%c}", "\\%c", r"\begin{%c}"]
)
def test_controls_reach_neither_output_nor_reason(form, code):
    assert reason(form % code) == f"unprintable character U+{code:04X}"
    assert reason(r"\m", {"m": form % code}).isprintable()


@pytest.mark.parametrize(
    ("tex", "why"),
    [
        (r"\newcommand{\a}{\a\a}\a", "macros expand too far"),
        (r"\def\a{\a}\a", "macros expand too far"),
        (r"\def\a#1{\a{#1#1}}\a x", "macros expand too far"),
        (r"\def\a#1{#1#1#1#1#1#1#1#1}\a{\a{\a{\a{x}}}}", "more than 1,500 symbols"),
        (r"\frac{1}{" * 2000 + "x" + "}" * 2000, "longer than 5,000 characters"),
        (r"\frac{1}{" * 200 + "x" + "}" * 200, "nested more than 25 deep"),
        (r"\sqrt" * 500 + " x", "nested more than 25 deep"),
        (r"\text{" * 200 + "}" * 200, "nested more than 25 deep"),
        ("(" * 700 + ")" * 700, "nested more than 25 deep"),
        (r"\begin{matrix}" + "&" * 300 + r"\\" * 300 + r"\end{matrix}", "more than 600 cells"),
        (r"\hspace{9999em}", "a space wider than 20 em"),
        ("x" + "\u0301" * 2000, "stray combining mark"),
    ],
    ids=lambda value: value[:20],
)
def test_past_a_limit_a_formula_stays_source(tex, why):
    assert reason(tex) == why


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        (r"\frac{1}{", "}"),
        ("x^{", "}"),
        (r"\hat{", "}"),
        (r"\left(", r"\right)^q"),
        (r"\hat x_{", "}"),
    ],
)
def test_the_deepest_formula_allowed_costs_linear_work(opening, closing, monkeypatch):
    rows = []
    spaced = inline.spaced
    monkeypatch.setattr(inline, "spaced", lambda *given: rows.append(1) or spaced(*given))
    formula = parse(opening * (tree.MAX_DEPTH - 1) + "y+z" + closing * (tree.MAX_DEPTH - 1))
    assert "z" in unfolded(inline_text(formula))
    assert "z" in unfolded("".join(display_rows(formula, 200, Metrics())))
    assert len(rows) < 10 * tree.MAX_DEPTH


def unfolded(text):
    return text.replace("ᶻ", "z")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\newcommand{\n}[2][2]{\|#2\|_#1}\n{x}+\n[1]{y}", "‖x‖₂ + ‖y‖₁"),
        (r"\def\p#1#2{(#2,#1)}\p ab", "(b, a)"),
        (r"\def\a{xy}\frac\a2+\sqrt[3]\a", "xy/2 + ³√(xy)"),
        (r"\def\a{1}{\def\a{2}\a}+\a", "2 + 1"),
        (r"\DeclareMathOperator{\tr}{tr}\tr A", "tr A"),
        (r"\let\e\varepsilon\e", "ε"),
        (r"\providecommand{\pi}{3}\pi", "π"),
    ],
)
def test_macros_in_a_formula(tex, text):
    assert inline_text(parse(tex)) == text


def test_a_formulas_macros_stay_local_and_given_ones_apply_everywhere():
    parse(r"\gdef\mine{1}\mine")
    assert reason(r"\mine") == r"unknown command \mine"
    macros = {r"\R": r"\mathcal{R}", "abs": r"\left|#1\right|"}
    assert inline_text(parse(r"\abs{x}\in\R", macros)) == "|x| ∈ ℛ"
    assert inline_text(parse(r"\R")) == "ℝ"


def test_expansion_for_another_typesetter_keeps_the_rest():
    tex = r"\def\a{\alpha}\a x + \frac\F2 \text{a b} \other"
    assert expand_macros(tex, {"F": "uv"}) == r"\alpha x + \frac{uv}2 \text{a b} \other"
    with pytest.raises(TexError):
        expand_macros(r"\a", {"a": r"\a\a"})


def test_every_command_offered_for_completion_renders():
    whole = {
        "begin": r"\begin{matrix}x\end{matrix}",
        "left": r"\left(x\middle|y\right)",
        "hline": r"\begin{matrix}\hline\hdashline x\end{matrix}",
        "genfrac": r"\genfrac(){}{}ab",
        "newcommand": r"\newcommand\a{}\renewcommand\a{}\DeclareMathOperator\b{b}x",
        "unicode": r"\unicode{65}",
        "hspace": r"x\hspace{1em}\mspace{1mu}\kern1em\mkern1mu\hskip1em\mskip1mu",
    }
    shown = "".join(whole.values())
    from_packages = {name for name in TRANSLATORS | units.COMMANDS if arity(name) is None}
    for tex in whole.values():
        parse(tex)
    for name, count in renderable_commands().items():
        if f"\\{name}" in from_packages:
            continue  # test_packages.py tries these.
        if f"\\{name}" not in shown or name in ("b", "le", "mid"):
            delimiter = "(" if name.lower().rstrip("lmrg") == "bi" else ""
            assert inline_text(parse(f"a \\{name}{'{x}' * count}{delimiter} b"))
    assert renderable_commands()["frac"] == 2


def test_formulas_are_drawn_without_importing_the_package_that_has_the_symbols():
    script = r"import richinput, sys; richinput.render('$\\frac\\pi2$'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "richinput.tex.formula" in loaded
    assert "latex2mathml" not in loaded


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("x^2 % note", "x²"),
        ("% a\nx = 5 % the {rest\n+ y %\n+ 1 % 注释", "x = 5 + y + 1"),
        (r"5\% \text{ off} % \label{a}", "5% off"),
    ],
)
def test_a_display_may_have_comments(body, text):
    assert richinput.render(f"$$\n{body}\n$$").plain.strip() == text
    assert "%" not in expand_macros(body, {}).replace(r"\%", "")


@pytest.mark.parametrize(
    "source", ["$$\n50% more\n$$", "$$\na % b = 0\n$$", "$$\np = 50 %\n$$", r"\(hash % size\)"]
)
def test_a_percent_sign_that_is_no_comment_loses_nothing(source):
    assert richinput.render(source).plain == source


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        ("see below", "see below"),
        ("x > 0 for all n", "x > 0 for all n"),
        (r"\mathrm{see Figure 3}", "see Figure 3"),
        (r"a b + 2 xy + \frac a bc + \alpha bc", "ab + 2xy + (a/b)c + αbc"),
        (r"\begin{array}{cc c}1&2&3\end{array}", "1, 2, 3"),
    ],
)
def test_words_keep_their_blanks(tex, text):
    assert inline_text(parse(tex)) == text


def test_the_typesetter_is_given_the_blanks_between_words():
    assert expand_macros(r"see below\text{ or above}", {}) == r"see\ below\text{ or above}"
