"""mhchem, physics, siunitx and unicode-math, as text, as MathML and typeset."""

import re
import unicodedata
from xml.etree import ElementTree

import pytest

import richinput
from richinput.media.outlines import typeset
from richinput.testing import drive
from richinput.tex.formula import TexError, display_rows, expand_macros, inline_text, mathml, parse
from richinput.tex.parse.commands import arity, renderable_commands
from richinput.tex.parse.packages import TRANSLATORS, units
from richinput.text.metrics import Metrics


def cases(table):
    return [tuple(re.split(r"\s+==>\s", line)) for line in table.strip().split("\n")]


CHEMISTRY = r"""
\ce{N2 + 3H2 <=> 2NH3}                    ==> N₂ + 3H₂ ⇌ 2NH₃
\ce{2H2+O2->2H2O}                         ==> 2H₂ + O₂ → 2H₂O
\ce{H2 + 1/2O2 <- 0.5 X}                  ==> H₂ + (1/2)O₂ ← 0.5 X
\ce{A <-> B <--> C <=>> D <<=> E}         ==> A ↔ B ⇄ C ⥂ D ⥄ E
\ce{CaCO3 ->[\Delta][500 K] CaO + CO2 ^}  ==> CaCO₃ →_(500 K)^(Δ) CaO + CO₂ ↑
\ce{SO4^2- + Ba^2+ -> BaSO4 v}            ==> SO₄²⁻ + Ba²⁺ → BaSO₄ ↓
\ce{Na+(aq) + OH-(aq) + CO3^2-_{(aq)}}    ==> Na⁺(aq) + OH⁻(aq) + CO₃²⁻(aq)
\ce{Cu - 2e- = Cu^{2+}}                   ==> Cu − 2e⁻ = Cu²⁺
\ce{H++OH-->H2O}                          ==> H⁺ + OH⁻ → H₂O
\ce{\Delta H = -286 kJ}                   ==> ΔH = −286 kJ
\ce{NH4+Cl-}                              ==> NH₄⁺Cl⁻
\ce{[Ag(NH3)2]+ + Fe^{III}2O3}            ==> [Ag(NH₃)₂]⁺ + Feᴵᴵᴵ₂O₃
\ce{CuSO4.5H2O + CaSO4*2H2O}              ==> CuSO₄·5H₂O + CaSO₄·2H₂O
\ce{^{238}_{92}U -> \alpha + ^234_90Th}   ==> ²³⁸₉₂U → α + ²³⁴₉₀Th
\ce{\beta+ + ^0_-1e}                      ==> β⁺ + ⁰₋₁e
\ce{CH3-CH=CH-C#N + A\bond{2}B}           ==> CH₃−CH=CH−C≡N + A=B
\ce{-CH2- + R-COO- + -NH3+}               ==> −CH₂− + R−COO⁻ + −NH₃⁺
\ce{\eta^2-C2H4 + n-Pr + U-235}           ==> η²-C₂H₄ + n-Pr + U-235
\ce{n C_nH_{2n+2} + {some acid} + $k$ X}  ==> n CₙH₂ₙ₊₂ + some acid + k X
K = \ce{\frac{[H+][A-]}{[HA]}}            ==> K = [H⁺][A⁻]/[HA]
[\ce{H+}]^2 + m_{\ce{Zn}}                 ==> [H⁺]² + m_(Zn)
\text{in \ce{H2O} or $\ce{D2O}$}          ==> in H₂O or D₂O
\pu{-2.5e3 kJ mol-1} + \pu{8 J/(mol*K)}   ==> −2.5 × 10³ kJ mol⁻¹ + 8 J/(mol·K)
\pu{8.314 J//mol K} + \pu{2 mol//L}       ==> 8.314 J/(mol K) + 2 mol/L
\pu{10^-3 M} + \pu{6.02x10^23 mol-1}      ==> 10⁻³ M + 6.02 × 10²³ mol⁻¹
\pu{5 g/100 mL} + \pu{1 mol.L-1}          ==> 5 g/100 mL + 1 mol·L⁻¹
\ce{Zn -2e- -> Zn^2+}                     ==> Zn − 2e⁻ → Zn²⁺
\ce{CH3C(=O)O- +- SO4^2−}                 ==> CH₃C(=O)O⁻ ± SO₄²⁻
\ce{A ->T[heat] B ->M[k_1]C[H2O] C}       ==> A →ʰᵉᵃᵗ B →_(H₂O)^(k₁) C
"""
PHYSICS = r"""
\dv{y}{t} + \dv[2]{x}{t} + \dv*{y}{x}     ==> dy/dt + d²x/dt² + dy/dx
\dv{x}(x^2)                               ==> (d/dx)(x²)
\pdv{f}{x} + \pdv{f}{x}{y} + \fdv{F}{g}   ==> ∂f/∂x + ∂²f/(∂x∂y) + δF/δg
\int\dd[3]{x}                             ==> ∫ d³x
\abs{z} + \norm*{-v}^2 + \abs\big{a}      ==> |z| + ‖−v‖² + |a|
\qty(a(b+c)) + \qty[x] + \qty{y} + \qty|z| ==> (a(b + c)) + [x] + {y} + |z|
\eval{x^2+1}_0^1 + \order{h^2}            ==> (x² + 1)|₀¹ + 𝒪(h²)
\comm{A}{B} + \acomm{A}{B}                ==> [A, B] + {A, B}
\vb{a}\vdot\vb*{b} + \vu{x}\cross\va{r}   ==> 𝐚 · 𝒃 + 𝐱̂ × 𝐫⃗
\grad f + \curl\vb{E} + \laplacian{u}     ==> ∇f + ∇ × 𝐄 + ∇²u
\div\vb{E} = \div{\vb B}                  ==> ∇ · 𝐄 = ∇ · 𝐁
\braket{a}{b} + \ip{a}{b} + \ket*{0}      ==> ⟨a | b⟩ + ⟨a | b⟩ + |0⟩
\ev{A} + \ev{A}{n} + \mel{n}{A}{m}        ==> ⟨A⟩ + ⟨n | A | n⟩ + ⟨n | A | m⟩
\ketbra{a}{b} + \dyad{a}                  ==> |a⟩⟨b| + |a⟩⟨a|
\Tr\rho + \tr{A+B} + \rank M              ==> Tr ρ + tr{A + B} + rank M
\mqty(a&b\\c&d) + \vmqty{a&b}             ==> (a, b; c, d) + |a, b|
x\qq{for all}y\qand z                     ==> x  for all  y  and  z
\bra{a}\ket{b} + \bra*a \ket* b\bra{c}    ==> ⟨a | b⟩ + ⟨a | b⟩⟨c|
\bra{a}H\ket{b}                           ==> ⟨a|H|b⟩
"""
UNITS = r"""
\SI{3}{\metre\per\second}                 ==> 3 m/s
\qty{9.81}{\m\per\s\squared}              ==> 9.81 m/s²
\si{\joule\per\mole\per\kelvin}           ==> J/(mol K)
\unit{\per\second\kilo\gram\square\metre} ==> kg m²/s
\si{\per\cubic\centi\metre}               ==> cm⁻³
\si{\kelvin\tothe{4}\raiseto{1.5}\Hz}     ==> K⁴ Hz^(1.5)
\SI{5}{\N\pm\uL\ml\mol}                   ==> 5 N pm μL mL mol
\SI{2}{kg.m/s^2} + \SI{1}{m s^{-1}}       ==> 2 kg m/s² + 1 m s⁻¹
\SI{4.7}{k\ohm} + \SI{1}{\micro m}        ==> 4.7 kΩ + 1 μm
\SI{-5}{\celsius} + \SI{5}{^\circ C}      ==> −5 °C + 5 °C
\SI{30}{\degree} + \qty{5}{\percent}      ==> 30° + 5 %
\ang{12.5} + \ang{1;2;3} + \ang{;;4}      ==> 12.5° + 1°2′3″ + 4″
\num{6.02e23} + \num{e-03} + \num{1,5}    ==> 6.02 × 10²³ + 10⁻³ + 1,5
\SI{1.2+-0.1}{m} + \num{1.23(4)}          ==> (1.2 ± 0.1) m + 1.23(4)
\SI{3\times10^8}{m/s} + \SI{2\pi}{\radian} ==> 3 × 10⁸ m/s + 2π rad
\qty[per-mode=symbol]{2x3}{\metre}        ==> 2 m × 3 m
\SIrange{1}{5}{\volt}, \numlist{1;2;3}    ==> 1 V to 5 V, 1, 2 and 3
\frac{\SI{6}{m}}{\SI{2}{m/s}}             ==> 6 m/(2 m/s)
10 \kilo\ohm + 5\,\milli\bar + 2\kHz      ==> 10 kΩ + 5 mbar + 2 kHz
3\metre\per\second\squared \pm 1\second   ==> 3 m/s² ± 1 s
5\square\metre + 20\celsius + 2\micro m   ==> 5 m² + 20 °C + 2 μm
"""
ALPHABETS = r"""
\symbfit{F\Gamma} + \symbf{x\alpha\Gamma} ==> 𝑭𝜞 + 𝐱𝜶𝚪
\symbfup{\alpha 1} + \symbf{\hat n}       ==> 𝛂𝟏 + 𝐧̂
\symbb{R}\symcal{L}\symfrak{g}\symsf{A}   ==> ℝℒ𝔤𝖠
\mathbfcal{A}\symbffrak{g}\symbbit{d}     ==> 𝓐𝖌ⅆ
\symbfsf{A}\symbfsfit{A}\symsfit{A}       ==> 𝗔𝘼𝘈
\symup{d}\symit{x}                        ==> dx
"""
EXAMPLES = cases(CHEMISTRY) + cases(PHYSICS) + cases(UNITS) + cases(ALPHABETS)


def letters_and_digits(text):
    return sorted(char for char in unicodedata.normalize("NFKD", text) if char.isalnum())


@pytest.mark.parametrize(("tex", "text"), EXAMPLES)
def test_text_and_mathml_say_the_same(tex, text):
    assert inline_text(parse(tex)) == text
    page = "".join(ElementTree.fromstring(mathml(parse(tex), display=False)).itertext())
    assert letters_and_digits(page) == letters_and_digits(text)


def test_each_example_is_typeset_from_plain_latex():
    for tex, text in EXAMPLES:
        plain = expand_macros(tex, {})
        assert inline_text(parse(plain)) == text
        assert None not in map(arity, re.findall(r"\\[A-Za-z]+", plain))
        assert typeset(plain, True).shapes, tex


@pytest.mark.parametrize(
    ("tex", "text"),
    cases(r"""
a\div b + a\div{b}                        ==> a ÷ b + a ÷ b
\braket{a|b} + \braket{a}x                ==> ⟨a|b⟩ + ⟨a⟩x
\Re{z} + \dd x + \square + \bar x + \N    ==> ℜz + ⅆx + □ + x̄ + ℕ
\sin[2](x) + \Re{z} + 5\N + 5\pm1         ==> sin[2](x) + ℜz + 5ℕ + 5 ± 1
\def\ket#1{(#1)}\bra{a}\ket{b}            ==> ⟨a|(b)
\newcommand\abs[1]{[#1]}\abs{x}           ==> [x]
\providecommand\op{+}a\op b               ==> a + b
"""),
)
def test_plain_latex_and_own_macros_keep_their_meaning(tex, text):
    assert inline_text(parse(tex)) == text


def test_the_users_macros_come_first_and_work_inside_a_packages_notation():
    macros = {"norm": "N(#1)", "water": "H2O", "speed": r"\metre\per\second"}
    tex = r"\norm{x} + \ce{2\water} + \SI{3}{\speed}"
    assert inline_text(parse(tex, macros)) == "N(x) + 2H₂O + 3 m/s"


@pytest.mark.parametrize(
    ("tex", "why"),
    cases(r"""
\ce{Fe0.95O}                              ==> a decimal count needs _{…} in \ce
\ce{Fe+3}                                 ==> + needs blanks or ^{…} in \ce
\ce{Ca^+2}                                ==> ^ needs braces in \ce
\ce{A\bond{~}B}                           ==> unknown bond
\ce{A ->[x B}                             ==> missing ]
\ce{A + \chemfig{B}}                      ==> unknown command \chemfig
\abs(x+y)                                 ==> \abs takes braces
\pdv{f}{x,y}                              ==> \pdv takes each variable in its own braces
\pdv[order=2]{f}{x}                       ==> \pdv takes one order
\pdv[3]{f}{x}{y}                          ==> \pdv of two variables is of order 2
\ip{a,b}                                  ==> \ip takes two states
\var(X)                                   ==> unknown command \var
\qty(a                                    ==> missing )
\SI{1+2}{m}                               ==> 1+2 is not a number
\SI{1}{\furlong}                          ==> unknown unit \furlong
\si{\metre\per}                           ==> unfinished unit
\si{\squared\metre}                       ==> misplaced \squared
\num[round-precision=1]{1.25}             ==> unknown option round-precision
x + \mA                                   ==> unknown command \mA
\gray{x}                                  ==> unknown command \gray
\ce{-OOC-CH2-COO-}                        ==> the last - needs ^- or \bond{-} in \ce
\ce{R^{1}-}                               ==> the last - needs ^- or \bond{-} in \ce
\pu{5.10^3 m}                             ==> a power of no unit
\pu{1 J/K//mol}                           ==> // with another slash before it in \pu
\symbf{\mathrm{d}x}                       ==> \mathrm within \symbf
\def\a{\ce{\a}}\a                         ==> more than 1,500 symbols
"""),
)
def test_what_is_in_doubt_stays_source(tex, why):
    with pytest.raises(TexError) as caught:
        parse(tex)
    assert str(caught.value) == why


def test_nesting_in_a_reaction_is_bounded():
    with pytest.raises(TexError, match="nested more than"):
        parse(r"\ce{" + "->[" * 350 + "]" * 350 + "}")


def test_a_displayed_reaction_has_its_conditions_on_the_arrow_and_can_be_aligned():
    rows = display_rows(parse(r"\ce{2H2O2 ->[MnO2] 2H2O + O2}"), 80, Metrics())
    assert rows == ["       MnO₂", "2H₂O₂ ─────→ 2H₂O + O₂"]
    aligned = parse(r"\begin{aligned}\ce{2A &-> B \\ C &-> D}\end{aligned}")
    assert display_rows(aligned, 80, Metrics()) == ["2A → B", " C → D"]


def test_every_command_of_a_package_is_offered_and_renders():
    offered = renderable_commands()
    for command in TRANSLATORS.keys() - units.COMMANDS.keys() - units.ABBREVIATIONS.keys():
        assert inline_text(parse(f"a {command}{'{1}' * offered[command[1:]]} b")), command
    for command, count in units.COMMANDS.items():
        assert command[1:] in offered
        assert inline_text(parse(rf"\si{{\metre{command}{'{2}' * count}\gram}}")), command


def test_they_render_in_prose_and_complete_in_the_field():
    assert richinput.render(r"So $\ce{H2O}$ at $\SI{4}{\celsius}$.").plain == "So H₂O at 4 °C."
    screen = drive(["$\\pdv", "\t", "f", "\t", "x"])
    assert screen.source == r"$\pdv{f}{x}$"
    assert "∂f/∂x" in screen.text
