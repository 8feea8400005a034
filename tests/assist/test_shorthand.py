"""Shorthand, cells and rows, and snippets, typed key by key."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typist import KEYS, Typist

from assist import Planner
from richinput.tex.formula import parse
from richinput.tex.parse.commands import renderable_commands, renderable_environments

COMMANDS = renderable_commands()
SNIPPETS = {
    "pd": r"\frac{\partial #1}{\partial #2}",
    "ip": r"\langle #2, #1\rangle",
    "sq": "#1^2+#1",
    "ve": r"\varepsilon",
}


def typist(into="‸"):
    planner = Planner(lambda: COMMANDS, environments=renderable_environments, snippets=SNIPPETS)
    return Typist(into, planner)


def typed(script, into="‸"):
    return str(typist(into).type(script))


def cases(table):
    lines = table.strip().replace("⏎", "\0").split("\n")
    return [tuple(re.split(r"\s+==>\s", line.replace("\0", "\n"))) for line in lines]


READINGS = cases(r"""
(a+b)/c                      ==> \frac{a+b}{c}
sum_(i=1)^n i^2              ==> \sum_{i=1}^n i^2
lim_(x->oo) 1/x=0            ==> \lim_{x\to\infty}\frac{1}{x}=0
sqrt(x^2+1)<=2pi             ==> \sqrt{x^2+1}\le 2\pi
AA x in RR                   ==> \forall x\in\mathbb{R}
hat y=bb w*x "if" x>0        ==> \hat{y}=\mathbf{w}\cdot x\text{ if }x>0
[[1,0],[0,1]]                ==> \begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}
x^10                         ==> x^{10}
Delta x/Delta t+d^2y/dx^2    ==> \frac{\Delta x}{\Delta t}+\frac{d^2 y}{dx^2}
a-=b (mod n)                 ==> a\equiv b\pmod{n}
1/2                          ==> \frac{1}{2}
0<=i<a                       ==> 0\le i<a
int_0^1 f(x) dx = F(1)       ==> \int_0^1 f(x)\,dx = F(1)
dy/dx+del f/del x            ==> \frac{dy}{dx}+\frac{\partial f}{\partial x}
P(A | B)=P(A)/P(B)           ==> P(A \mid B)=\frac{P(A)}{P(B)}
|x|/2+||v||+abs(a/b)         ==> \frac{|x|}{2}+\|v\|+\left|\frac{a}{b}\right|
e^-x+x^*+A^TT+n!/k!          ==> e^{-x}+x^*+A^\top+\frac{n!}{k!}
sinx/x+nlogn                 ==> \frac{\sin x}{x}+n\log n
F_(net)+v_(rel)+x_(max)      ==> F_{net}+v_{rel}+x_{\max}
{x in RR | x>-1}             ==> \{x\in\mathbb{R} \mid x>-1\}
a<<b,<<u,v>>                 ==> a\ll b,\langle u,v\rangle
root 3 x+vec(AB)+bb theta    ==> \sqrt[3]{x}+\overrightarrow{AB}+\boldsymbol{\theta}
1+...+n,a_1,...,a_n          ==> 1+\cdots+n,a_1,\ldots,a_n
ce(2H2 + O2) quad text(a b)  ==> \ce{2H2 + O2}\quad\text{a b}
sup_x f, A sup B not in C    ==> \sup_x f, A\supset B\notin C
x hookrightarrow y and z     ==> x\hookrightarrow y\text{ and }z
AC+u dv+pi                   ==> AC+u dv+\pi
x~~y**z                      ==> x\approx y\ast z
{(1,"if" x),(0,"else"):}     ==> \begin{cases} 1 & \text{if }x \\ 0 & \text{else} \end{cases}
{:(a,=b),(,=c):}             ==> \begin{aligned} a & =b \\ & =c \end{aligned}
{(1,x,),(0,else):}           ==> \begin{cases} 1 & x, \\ 0 & \text{else} \end{cases}
{(1,2),(3,4)}                ==> \{(1,2),(3,4)\}
(-b +- 1) / 2a + 2x / 3y.    ==> \frac{-b \pm 1}{2a} + \frac{2x}{3y}.
d theta / d t+1/d x          ==> \frac{d\theta}{dt}+\frac{1}{d}x
int r dr d theta             ==> \int r\,dr\,d\theta
u_tt = u_xx+u_yy+grad_bb x   ==> u_{tt} = u_{xx}+u_{yy}+\nabla_{\mathbf{x}}
Var(X)+xyz(x+y)+EE[X]        ==> \operatorname{Var}(X)+xyz(x+y)+\mathbb{E}[X]
sup A<oo                     ==> \sup A<\infty
x>0 for all x                ==> x>0\text{ for all }x
a + as + b->0 as n->oo       ==> a + as + b\to 0\text{ as }n\to\infty
AA x>0 EE y                  ==> \forall x>0\;\exists y
x<-1==>w <- 2 lam + sig^2  ==> x<-1\implies w \leftarrow 2\lambda + \sigma^2
a=1,  b  = 2   (c)           ==> a=1,\quad b = 2\qquad(c)
g=9.8 "m/s"^2                ==> g=9.8\,\text{m/s}^2
pd f x+ve                    ==> \frac{\partial f}{\partial x}+\varepsilon
""")


@pytest.mark.parametrize(("run", "tex"), READINGS)
def test_tab_builds_the_run_and_the_next_tab_leaves(run, tex):
    assert typed(f"${run}⇥") == f"${tex}‸$"
    assert typed(f"{run}⇥⇥", "so $‸$.") == f"so ${tex}$‸."
    assert typed(f"$$\n{run}⇥⇥") == f"$$\n{tex}\n$$‸"
    parse(tex)


@pytest.mark.parametrize(("run", "tex"), READINGS)
def test_only_tab_builds(run, tex):
    assert typed(f"${run}$ ok") == f"${run}$ ok‸"


@pytest.mark.parametrize(
    ("script", "expected"),
    cases(r"""
$x^2+1⇥                      ==> $x^2+1$‸
$0 < x⇥                      ==> $0 < x$‸
$2x⇥                         ==> $2x$‸
$a + b ⇥                     ==> $a + b$‸
$x^2^3⇥                      ==> $x^2^3$‸
$x_{i}⇥                      ==> $x_{i}$‸
$\alpha+a/b⇥                 ==> $\alpha+a/b$‸
$\alpha+bet⇥                 ==> $\alpha+\beta‸$
$\al⇥x/2⇥                    ==> $\alpha \frac{x}{2}‸$
$pi⇥r^2⇥                     ==> $\pi r^2$‸
$a/bb⌫⇥                      ==> $\frac{a}{b}‸$
$sqrt(x+1⇥⇥                  ==> $\sqrt{x+1}$‸
$f(x⇥⇥                       ==> $f(x)$‸
$a/⇥b⇥⇥                      ==> $\frac{a}{b}$‸
$frac⇥a}{b}+pi⇥              ==> $\frac{a}{b}+\pi‸$
$\sqrt{alp⇥                  ==> $\sqrt{\alpha}‸$
$\sqrt{a/b⇥                  ==> $\sqrt{a/b}‸$
$sqrt⇥2pi⇥                   ==> $\sqrt{2pi}‸$
$\text{alp⇥                  ==> $\text{alp}‸$
$\text{\alp⇥                 ==> $\text{\alp}‸$
$\mathrm{max⇥                ==> $\mathrm{max}‸$
\(a/b⇥⇥                      ==> \(\frac{a}{b}\)‸
```math⏎a/b⇥⇥                ==> ```math⏎\frac{a}{b}⏎```‸
> $$⏎a/b⏎+ oo⇥               ==> > $$⏎> \frac{a}{b}⏎> + \infty‸⏎> $$
$pd⇥f⇥x⇥+1⇥                  ==> $\frac{\partial f}{\partial x}+1$‸
$\pd⇥theta⇥                  ==> $\frac{\partial \theta}{\partial ‸}$
$ip⇥a/b⇥⇥c⇥                  ==> $\langle c, \frac{a}{b}\rangle‸$
$sq⇥y⇥                       ==> $y^2+y‸$
$bmatrix⇥1⇥0⏎0⇥1⇥⇥           ==> $\begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}$‸
$pmatrix⇥a⇥b⇥⇥               ==> $\begin{pmatrix} a & b \end{pmatrix}‸$
$$⏎aligned⇥a⇥=b/c⏎⇥=pi⇥      ==> $$⏎\begin{aligned}⏎a &=\frac{b}{c} \\⏎&=\pi‸⏎\end{aligned}⏎$$
$$⏎cases⇥1⇥x⏎⇥               ==> $$⏎\begin{cases}⏎1 & x⏎\end{cases}‸⏎$$
$$⏎\begin{bmatrix}⏎1⇥2⏎3⇥4⇥  ==> $$⏎\begin{bmatrix}⏎1 & 2 \\⏎3 & 4 \end{bmatrix}‸⏎$$
\begin{align}⇥a &= b \\⏎c⏎\end{align} ==> \begin{align}⏎a &= b \\⏎c⏎\end{align}‸
\begin{align}⇥a⏎\\ b         ==> \begin{align}⏎a⏎\\ b‸⏎\end{align}
\begin{align}⏎a &= b⏎+ c     ==> \begin{align}⏎a &= b⏎+ c‸
\begin{align}⇥a↵+ c          ==> \begin{align}⏎a⏎+ c‸⏎\end{align}
"""),
)
def test_keys(script, expected):
    assert typed(script) == expected


def test_the_manuals_examples():
    manual = (Path(__file__).parents[2] / "docs" / "math.md").read_text(encoding="utf-8")
    table = manual.partition("| Type | Tab gives |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \|$", table, re.MULTILINE)
    assert rows
    assert [(run, typed(f"${run}⇥")[1:-2]) for run, _ in rows] == rows


def test_tab_walks_the_cells_that_are_there():
    walker = typist(r"$\begin{bmatrix}a‸ & b \\ c & d\end{bmatrix}$")
    seen = [walker.type("⇥").source[: walker.cursor][-2:] for _ in range(5)]
    assert seen == [" b", " c", " d", "x}", "}$"]


@pytest.mark.parametrize(
    "text",
    [
        *("$5", "$1,000.50", "$5k", "$5/mo", "$10-20", "$5 to 10", "$5 and more", "$5, a", "$5 a"),
        *(
            "$HOME/bi",
            "$(pwd)/x",
            "$callback(x)",
            "$5-9 for 2+2",
            "$(ls -l)",
            "${name}",
            "$dir/",
            "echo $a/b",
            "`$a/b",
            "5 $a/b",
        ),
    ],
)
def test_a_price_or_a_variable_is_no_formula(text):
    writer = typist().retype(f"see {text}")
    assert writer.planner.next_tab(writer.source, writer.cursor) is None
    assert writer.press("tab") is None


def test_a_caret_move_or_a_paste_starts_a_new_run():
    writer = typist().type("$x+a/b+y")
    writer.cursor -= 2
    assert str(writer.type("+pi⇥")) == r"$x+a/b+\pi‸+y$"
    assert str(typist().type("$x+").paste("a/b").type("⇥")) == "$x+a/b$‸"


def test_after_an_undone_tab_typing_goes_on_in_the_run_but_another_tab_leaves():
    for keys, expected in (("⌫c⇥", r"$x+\frac{a}{c}‸$"), ("⇥", "$x+a/b$‸")):
        writer = typist().type("$x+a/b")
        before = writer.source, writer.cursor
        writer.type("⇥")
        writer.source, writer.cursor = before
        assert str(writer.type(keys)) == expected


PIECES = [*'ax1/^_()[]{}|," \n⇥⇥⇥⇤⌫$&', "pi", "sqrt", "pd", "sq", "cases", "\\pa", "->", "bb", ":"]


@settings(max_examples=150)
@given(st.sampled_from(["$", "$$\n", "$bmatrix⇥"]), st.lists(st.sampled_from(PIECES), max_size=10))
def test_tab_does_what_was_foretold_and_asking_changes_nothing(opener, pieces):
    script = opener + "".join(pieces)
    writer = typist()
    for char in script:
        foretold = writer.planner.next_tab(writer.source, writer.cursor)
        plan = writer.press(KEYS.get(char, char))
        assert "\0" not in writer.source
        if char == "⇥" and foretold and foretold.action:
            assert plan
            if foretold.action == "build":
                assert "".join(foretold.tex.split()) in "".join(writer.source.split())
    assert str(writer) == typed(script)


def test_deep_or_long_runs_are_left_alone():
    for run in ("sqrt" * 400 + "x", "x^(" * 200 + ")" * 200, "a/b+" * 600):
        writer = Typist("$$\n‸\n$$", Planner(pairs="")).retype(run).type("⇥")
        assert writer.source == f"$$\n{run}\n$$"
