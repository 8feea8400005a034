import math
import re
import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from richinput.tex.formula import TexError, inline_text, parse


def cases(table):
    return [tuple(re.split(r"\s+==>\s", line)) for line in table.strip().split("\n")]


SPACING = r"""
a+b=c                                   ==> a + b = c
-x+(-y)=-z                              ==> −x + (−y) = −z
f(x,y)                                  ==> f(x, y)
|-x|+||y||^2                            ==> |−x| + ||y||²
2\sin x+\log_2(y)                       ==> 2 sin x + log₂(y)
f\left(x\right)                         ==> f(x)
f\colon A\to B                          ==> f: A → B
x:=1                                    ==> x := 1
a{-}b                                   ==> a−b
1,000+1{,}5+[0,1]                       ==> 1,000 + 1,5 + [0, 1]
a\;=\;b\quad c\!d                       ==> a = b  cd
a\mathrm{Var}(x)+5\text{cm}+n\text{th}  ==> a Var(x) + 5 cm + nth
x\text{ if }y                           ==> x if y
1,\dots,n+\dots+m                       ==> 1, …, n + ⋯ + m
a\equiv b\pmod{n}                       ==> a ≡ b (mod n)
a\bmod b                                ==> a mod b
x\sim y\not\in S                        ==> x ∼ y ∉ S
z^*z+Q^*(s)                             ==> z* z + Q*(s)
\text{H}_2\text{SO}_4+\mu\text{mol}     ==> H₂SO₄ + μmol
\text{argmax}_x\text{score}             ==> argmaxₓ score
\underset{x}{\arg\min}f                 ==> arg minₓ f
a\overset{def}{:=}b                     ==> a :=ᵈᵉᶠ b
x\label{eq:f(x)/2}\qedhere              ==> x
"""
SCRIPTS = r"""
x_i^2                                   ==> xᵢ²
x^23                                    ==> x²3
A^\top A^{-1}                           ==> AᵀA⁻¹
e^{i\pi}                                ==> e^(iπ)
a_{i,j}                                 ==> a_(i,j)
x^qy                                    ==> x^(q)y
\sigma_B^2                              ==> σ²_(B)
\int_0^\infty f                         ==> ∫₀^(∞) f
f''(x)+f'_i+90^\circ+x^*                ==> f″(x) + f′ᵢ + 90° + x*
{x^2}^3                                 ==> (x²)³
x^{y^z}                                 ==> x^(yᶻ)
{}^{14}C                                ==> ¹⁴C
\lim_{x\to0}f                           ==> lim_(x→0) f
{}^{235}_{92}U                          ==> ²³⁵₉₂U
\overset{2}{3}+\overset{}{x}            ==> overset(2, 3) + x
\bar{x_1}_2+\overline{x^2}^3            ==> (x̄₁)₂ + (x̅²̅)³
\vec{v_f}                               ==> v⃗_(f)
\cancelto{0}{x}                         ==> x̶^(→0)
"""
GROUPING = r"""
\frac{a+b}{c+d}                         ==> (a+b)/(c+d)
\frac{1}{2a}                            ==> 1/(2a)
\frac{-b\pm\sqrt{b^2-4ac}}{2a}          ==> (−b±√(b²−4ac))/(2a)
2\frac1nx                               ==> 2(1/n)x
2\frac12x+1\,\frac5{12}+5\frac72        ==> 2½x + 1 ⁵⁄₁₂ + 5(7/2)
\frac{d_1}{d_2x}+\frac{d_1}{dx}         ==> d₁/(d₂x) + d₁/(dx)
\frac{1}{\text{2kg}}                    ==> 1/(2kg)
\frac{P\quad Q}{R}                      ==> (P  Q)/R
\sqrt{a_q}b+\sqrt x|y|+a/\sqrt[3]x      ==> √a_(q) b + √x |y| + a/³√x
a\div-\frac bc                          ==> a ÷ −(b/c)
a/-\frac bc                             ==> a/−(b/c)
\frac{\overline{z+w}}{\overline{CD}}    ==> (z̅+̅w̅)/C̅D̅
\frac ab^2                              ==> (a/b)²
\frac{a{+}b}{c}                         ==> (a+b)/c
\frac{\cos x+1}{2}                      ==> (cos x + 1)/2
\sin\frac x2                            ==> sin(x/2)
\frac{n!}{k!(n-k)!}                     ==> n!/(k!(n−k)!)
\frac{\partial^2f}{\partial x^2}        ==> ∂²f/∂x²
\frac{1}{dx}                            ==> 1/(dx)
{a+b\over c}                            ==> (a+b)/c
2\sqrt[n]{x}                            ==> 2 ⁿ√x
\sqrt{x^2}+\sqrt{x}^2                   ==> √(x²) + (√x)²
\left.\frac{x}{2}\right|_0^1            ==> (x/2)|₀¹
\left(a+b\right.+2\left.\frac12\right)  ==> (a + b + 2(1/2))
"""
TABLES = r"""
\begin{cases}1&-1<x\\0&\text{else}\end{cases}           ==> {1, −1 < x; 0  else}
\begin{cases}+&x>0\\-,&x<0\end{cases}                   ==> {+, x > 0; −, x < 0}
\begin{aligned}a&=b\\&=c\\&-d,\\e&=f\end{aligned}       ==> a = b = c − d; e = f
\begin{aligned}a&=b+\\&\quad c\end{aligned}             ==> a = b + c
\begin{aligned}\max&x\le1\\&-x\le2\end{aligned}         ==> max x ≤ 1; −x ≤ 2
\begin{aligned}a&=b&&\text{by 1}\\&=c\end{aligned}      ==> a = b  by 1; = c
\begin{aligned}a&=b&-c&=d\\&=e&&=f\end{aligned}         ==> a = b, −c = d; = e, = f
\begin{aligned}x&+y&&+z&&=1\\a&=b&&+c\end{aligned}      ==> x + y + z = 1; a = b + c
\begin{aligned}&\min_x&&f(x)\end{aligned}               ==> minₓ  f(x)
\begin{array}{rcrcl}x&+&y&=&1\\&-&y&=&0\end{array}      ==> x + y = 1; −y = 0
\begin{bmatrix}1&\approx0\\+&-\end{bmatrix}             ==> [1, ≈ 0; +, −]
\begin{bmatrix}1,2&3\\4,&5\end{bmatrix}                 ==> [(1, 2), 3; 4, 5]
\left[\begin{matrix}a\\b\end{matrix}\right.2            ==> [a; b]2
\begin{array}{r@{\,}*{2}{c}}1&2&3\end{array}            ==> 1, 2, 3
"""
NUMBERS = r"""
1,000,000,000,000.5                     ==> 1,000,000,000,000.5
\{10,20,300\}+(5,100,20)+[0,255]        ==> {10, 20, 300} + (5, 100, 20) + [0, 255]
10,\!000+\frac{1}{10{,}000}             ==> 10,000 + 1/10,000
"""
LETTERS = r"""
\mathbb{R}\mathbb{F}\mathbb 1           ==> ℝ𝔽𝟙
\mathcal{L}\mathcal{N}\mathfrak{g}      ==> ℒ𝒩𝔤
\mathbf{x}\boldsymbol{\epsilon\Sigma}   ==> 𝐱𝝐𝚺
{\bf a}b                                ==> 𝐚b
\boldsymbol{\mathcal X}                 ==> 𝓧
\hat y+\widehat{ABC}                    ==> ŷ + hat(ABC)
\text{caf\'e 你好}                      ==> café 你好
\unicode{x3b1}\unicode{65}              ==> αA
\not\!p                                 ==> p̸
\overarc{AB}=\underline{\quad}          ==> arc(AB) = __
\texttt{--all}\text{ 1--2}              ==> --all 1–2
"""
# Each of these is easily misread.
TRAPS = r"""
\text{a {b} $x^2$ c}                    ==> a b x² c
\operatorname*{arg\,max}_i x            ==> arg maxᵢ x
\mathop{\mathrm{tr}} A                  ==> tr A
\binom{n}{k}^2                          ==> C(n, k)²
\begin{bmatrix}a&b\\c&d\end{bmatrix}^T  ==> [a, b; c, d]ᵀ
\begin{matrix}{c}&d\end{matrix}         ==> c, d
\begin{align}a&=b\\[2pt]c&=d\end{align} ==> a = b; c = d
\begin{gathered}a\\[b]\end{gathered}    ==> a; [b]
\sqrt23                                 ==> √2 3
3 in^2                                  ==> 3in²
\text{&\#x41; <b>}                      ==> &#x41; <b>
"""


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        case
        for table in (SPACING, SCRIPTS, GROUPING, TABLES, NUMBERS, LETTERS, TRAPS)
        for case in cases(table)
    ],
)
def test_one_row_form(tex, text):
    assert inline_text(parse(tex)) == text


@pytest.mark.parametrize("tex", ["", r"\,", r"\begin{array}{c}1\\\hline 2\end{array}"])
def test_some_formulas_have_no_one_row_form(tex):
    formula = parse(tex)
    with pytest.raises(TexError):
        inline_text(formula)


VALUES = {"a": 1.3, "b": 0.7, "q": 1.9, "2": 2.0}
# TeX, its value as Python, and whether it can be a factor without brackets.
leaves = st.sampled_from([(name, str(value), True) for name, value in VALUES.items()])


def factor(part):
    return part[0] if part[2] else f"({part[0]})"


def compounds(parts):
    def forms(x, y):
        return st.sampled_from(
            [
                (f"{x[0]}+{y[0]}", f"({x[1]}+{y[1]})", False),
                (f"{factor(x)} {factor(y)}", f"({x[1]}*{y[1]})", False),
                (rf"{factor(x)}\div {factor(y)}", f"({x[1]}/{y[1]})", False),
                (rf"\frac{{{x[0]}}}{{{y[0]}}}", f"({x[1]}/{y[1]})", True),
                (rf"\sqrt{{{x[0]}}}", f"({x[1]}**0.5)", True),
                (f"{{{factor(x)}}}^{{{y[0]}}}", f"({x[1]}**{y[1]})", True),
            ]
        )

    return st.tuples(parts, parts).flatmap(lambda pair: forms(*pair))


def value_as_read(text):
    """What a reader makes of one row, for whom letters side by side bind tighter than a slash."""
    text = re.sub("[ᵃᵇ²⁺⁽⁾]+", lambda m: f"^({unicodedata.normalize('NFKC', m[0])})", text)
    tokens = [*text.replace(" ", ""), ""][::-1]

    def primary():
        token = tokens.pop()
        if token == "√":
            value = primary() ** 0.5
            assert tokens[-1] != "^", "the power could be inside or outside the root"
            return value
        if token != "(":
            return VALUES[token]
        value = total()
        assert tokens.pop() == ")"
        return value

    def power():
        value = primary()
        return value ** (tokens.pop() and primary()) if tokens[-1] == "^" else value

    def product():
        value = power()
        while tokens[-1] in (*VALUES, "(", "√"):
            value *= power()
        return value

    def term():
        value = product()
        while tokens[-1] in ("/", "÷", "·"):
            value = value * product() if tokens.pop() == "·" else value / product()
        return value

    def total():
        value = term()
        while tokens[-1] == "+":
            value += tokens.pop() and term()
        return value

    value = total()
    assert tokens == [""]
    return value


@given(st.lists(st.recursive(leaves, compounds, max_leaves=8), min_size=1, max_size=5))
def test_one_row_has_the_value_of_the_formula(expressions):
    for tex, python, _ in expressions:
        try:
            expected = eval(python)
        except (OverflowError, ZeroDivisionError):
            assume(False)
        text = inline_text(parse(tex))
        assert math.isclose(value_as_read(text), expected, rel_tol=1e-6), (tex, text)
