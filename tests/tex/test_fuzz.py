"""Any input either stays source or renders whole, safely and within its width."""

import unicodedata
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from richinput.tex.formula import TexError, display_rows, expand_macros, inline_text, mathml, parse
from richinput.tex.parse.commands import renderable_commands
from richinput.text.controls import visible
from richinput.text.metrics import Metrics

# Each 7 of a source must be in its output. No template or command makes or hides one.
LEAVES = [
    "7",
    "7",
    "x",
    "q",
    "中",
    "+",
    "-",
    "=",
    ",",
    "|",
    "(",
    ")",
    "'",
    r"\,",
    r"\sum ",
    "{}",
    "",
]
TEMPLATES = r"""
    @@ @@@ @+@ @=@ {@} (@) {@}^{@} {@}_{@} {@}_{@}^{@} \frac{@}{@} \binom{@}{@} {@\over@} {@\atop@}
    \sqrt{@} \sqrt[{@}]{@} \left(@\right)^{@} \left.@\middle|@\right\} \left\langle@\right\rangle
    @\Big|_{@} \sum_{@}^{@} \int_{@}^{@} \lim_{@} \sin@ \hat{@} \overline{@} \vec{@} \underline{@}
    \underbrace{@}_{@} \overbrace{@}^{@} \overset{@}{@} \xrightarrow[{@}]{@} \boxed{@} \cancel{@}
    \mathbf{@} \mathrm{@} \mathop{@}_{@} \mathbin{@} \text{a~$@$~b} \operatorname{@} \not{@}
    \begin{pmatrix}@&@\\@\end{pmatrix} \begin{cases}@&@\\@&@\end{cases} \substack{@\\@}
    \begin{aligned}@&@\\&@\tag{7}\end{aligned} \begin{array}{|l|r}@&@\\\hline@\end{array}
    \begin{gather}@\\@\end{gather} \pmod{@} \begin{array}{rcl}@&=&@\\&=&@\end{array}
    \begin{aligned}@&@&&@\\&@\end{aligned} \underset{@}{@}
""".split()  # noqa: SIM905
NOISE = [*"{}[]^_&$#%\\~ \n*.\x1b\u202e\u0301", r"\\", r"\def\a", r"\a", "#1", r"\begin{matrix}"]


def filled(template, parts):
    first, *rest = template.split("@")
    return first + "".join(f" {part} {text}" for part, text in zip(parts, rest, strict=False))


formulas = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.builds(filled, st.sampled_from(TEMPLATES), st.tuples(*[inner] * 4)),
    max_leaves=30,
)
commands = st.deferred(lambda: st.sampled_from([f"\\{name} " for name in renderable_commands()]))
soup = st.lists(
    st.sampled_from(NOISE) | st.sampled_from(LEAVES + TEMPLATES) | commands | st.text(max_size=2),
    max_size=8,
).map("".join)
widths = st.sampled_from([1, 5, 12, 25, 40, 80])
rules = st.sampled_from(["clusters", "code-points", "joiners"])


def outputs(tex, width, rule):
    """Every form that the formula has, each checked for safety."""
    try:
        assert visible(expand_macros(tex, {})) == expand_macros(tex, {})
        formula = parse(tex)
    except TexError as error:
        assert str(error).isprintable()
        assert str(error) != "could not be converted"
        return []
    forms = ["".join(ElementTree.fromstring(mathml(formula, display=True)).itertext())]
    metrics = Metrics(rule)
    rows = display_rows(formula, width, metrics)
    if rows is not None:
        assert all(metrics.width(row) <= width for row in rows)
        forms.append("".join(rows))
    try:
        forms.append(inline_text(formula))
    except TexError as error:
        assert str(error).isprintable()
    assert all(visible(form) == form for form in forms)
    return forms


@given(st.lists(formulas, min_size=1, max_size=4), widths, rules)
def test_nothing_is_dropped_or_repeated(sources, width, rule):
    for tex in sources:
        for form in outputs(tex, width, rule):
            assert unicodedata.normalize("NFKD", form).count("7") == tex.count("7"), (tex, form)


NOTATION = r"""
    H O Na e n 2 12 . , + - = # ^ _ * ' ( ) [ ] { } $ / -> <=> (aq) v \alpha \frac{a}{b} \bond{-} \
    \\ & \per \kilo \metre \squared \square \tothe{2} \pm e3 x ; % \ce{ \text{ \color{red}
""".split()  # noqa: SIM905
PACKAGE_TEMPLATES = r"""
    \ce{@} \pu{@} \SI{@}{m} \SI{1}{@} \si{@} \ang{@} \qty@ \dv@ \mqty@ \symbf{@} \text{\ce{@}}
""".split()  # noqa: SIM905
notations = st.lists(st.sampled_from([*NOTATION, " "]), max_size=7).map("".join)


@given(st.lists(notations, min_size=1, max_size=3), widths, rules)
def test_a_packages_notation_fails_only_with_a_reason_and_keeps_its_digits(texts, width, rule):
    for text in texts:
        for template in PACKAGE_TEMPLATES:
            outputs(template.replace("@", text), width, rule)
        for form in outputs(rf"\ce{{H{text}7}}", width, rule):
            assert unicodedata.normalize("NFKD", form).count("7") == 1, (text, form)


@given(formulas, st.lists(st.tuples(st.floats(0, 1), soup), min_size=1, max_size=4), widths, rules)
def test_damaged_formulas_fail_only_with_a_reason(tex, edits, width, rule):
    for place, noise in edits:
        cut = int(place * len(tex))
        for source in (noise, tex[:cut], tex[:cut] + noise + tex[cut:]):
            outputs(source, width, rule)
