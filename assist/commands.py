"""The LaTeX names that Tab completes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping


def _taking(arguments: int, names: str) -> dict[str, int]:
    return dict.fromkeys(names.split(), arguments)


# Matched before all others, so that their short prefixes always work.
FIRST_COMMANDS: Mapping[str, int] = {
    "frac": 2,
    "sqrt": 1,
    **_taking(
        0,
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau"
        " upsilon phi chi psi omega varepsilon vartheta varpi varrho varsigma varphi"
        " Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    ),
}

# Preferred to rarer ones, and all there is if the editor does not say what it renders.
COMMON_COMMANDS: Mapping[str, int] = {
    **_taking(2, "binom dbinom tbinom dfrac tfrac overset underset stackrel"),
    **_taking(
        1,
        "bar boldsymbol boxed ddot dot hat mathbb mathbf mathcal mathfrak mathit mathrm mathscr"
        " mathsf mathtt operatorname overbrace overline pmod substack tag text textbf textit tilde"
        " underbrace underline vec widehat widetilde",
    ),
    **_taking(
        0,
        "Leftarrow Leftrightarrow Rightarrow aleph angle approx arccos arcsin arctan bigcap bigcup"
        " cap cdot cdots circ cong cos cosh cot cup dagger ddots deg det dim div dots ell emptyset"
        " equiv exists exp forall gcd ge geq hbar iff iint implies in inf infty int ker land"
        " langle lceil ldots le left leftarrow leftrightarrow leq lfloor lim liminf limsup ln log"
        " lor mapsto max mid min mp nabla ne neg neq notin oint oplus otimes parallel partial perp"
        " pm prime prod propto qquad quad rangle rceil rfloor right rightarrow sec setminus sim"
        " simeq sin sinh subset subseteq sum sup supset supseteq tan tanh times to top vdots vee"
        " wedge",
    ),
}

ENVIRONMENTS = tuple(
    _taking(
        0,
        "align aligned array bmatrix Bmatrix cases equation gather gathered matrix pmatrix"
        " smallmatrix split vmatrix Vmatrix",
    )
)


def matching(prefix: str, names: Iterable[str]) -> list[str]:
    """Returns the names that `prefix` may stand for. A whole name stands only for itself."""
    found = [name for name in names if name.startswith(prefix)]
    return [prefix] if prefix in found else found


def completes_without_backslash(word: str) -> bool:
    """Says whether `word` is, or can grow into, one that Tab completes with no backslash."""
    return bool(matching(word, FIRST_COMMANDS))
