"""The LaTeX names that Tab completes, and the order in which it offers them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

Commands = Callable[[], Mapping[str, int]]
Environments = Callable[[], Iterable[str]]


def _with_arguments(names: str) -> dict[str, int]:
    """Reads names such as `frac{}{}` into each name and its number of arguments."""
    return {name: len(braces) // 2 for name, braces in re.findall(r"(\w+)(\S*)", names)}


# A prefix that fits just one of these means that one. They also complete without a backslash.
FIRST_COMMANDS: Mapping[str, int] = _with_arguments(
    "frac{}{} sqrt{} alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi"
    " rho sigma tau upsilon phi chi psi omega varepsilon vartheta varpi varrho varsigma varphi"
    " Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)

# Roughly commonest first. They are all there is if the editor does not say what it renders.
COMMON_COMMANDS: Mapping[str, int] = {
    **_with_arguments(
        "frac{}{} sum text{} mathbf{} in left right cdot times sqrt{} mathbb{} mathcal{} alpha pi"
        " int theta sigma lambda mu beta begin{} le ge log partial infty epsilon delta hat{} sin"
        " cos mid ldots dots leq geq to approx quad qquad Delta phi gamma omega mathrm{} nabla prod"
        " lim exp neq eta rho equiv sim cdots top tag{} boldsymbol{} binom{}{} varphi varepsilon"
        " rightarrow Rightarrow max min ln pm bar{} vec{} tau psi operatorname{} boxed{} dfrac{}{}"
        " ell tan forall exists cap cup subset subseteq langle rangle tilde{} overline{} dot{}"
        " leftarrow textbf{} pmod{} vdots ddots lfloor rfloor propto setminus det deg prime circ ne"
        " notin perp parallel otimes oplus emptyset mapsto implies iff div angle underbrace{}"
        " mathit{} mathsf{} mathtt{} mathfrak{} mathscr{} textit{} stackrel{}{} overset{}{}"
        " underset{}{} tfrac{}{} dbinom{}{} tbinom{}{} ddot{} overbrace{} underline{} widehat{}"
        " widetilde{} substack{} Leftarrow Leftrightarrow leftrightarrow arctan arcsin arccos"
        " bigcup bigcap cong cot cosh sinh tanh sec dagger dim gcd hbar iint oint inf sup ker land"
        " lor neg lceil rceil liminf limsup mp simeq supset supseteq vee wedge aleph"
    ),
    **FIRST_COMMANDS,
}

# Likewise.
COMMON_ENVIRONMENTS: Mapping[str, int] = _with_arguments(
    "aligned cases bmatrix pmatrix align equation array{} matrix vmatrix gather gathered split"
    " smallmatrix Bmatrix Vmatrix"
)

_RANKS = {name: rank for rank, name in enumerate([*COMMON_COMMANDS, *COMMON_ENVIRONMENTS])}


class Vocabulary:
    """Holds the names that the editor renders, and asks for them only when they are needed."""

    def __init__(
        self,
        commands: Commands | None = None,
        environments: Environments | None = None,
        snippets: Mapping[str, str] | None = None,
    ) -> None:
        self._commands = commands or (lambda: COMMON_COMMANDS)
        self._environments = environments or (lambda: COMMON_ENVIRONMENTS)
        self.snippets = {name.removeprefix("\\"): tex for name, tex in (snippets or {}).items()}

    @cached_property
    def commands(self) -> Mapping[str, int]:
        return {**self._commands(), **FIRST_COMMANDS, "begin": 1}

    @cached_property
    def environments(self) -> list[str]:
        return list(self._environments())


def matching(prefix: str, names: Iterable[str]) -> list[str]:
    """Returns the names that start with `prefix`: itself, then the commonest, then the shortest."""
    return sorted(
        (name for name in names if name.startswith(prefix)),
        key=lambda name: (name != prefix, _RANKS.get(name, len(_RANKS)), len(name), name),
    )


def first_command(prefix: str) -> str | None:
    """Returns the one name of `FIRST_COMMANDS` that `prefix` stands for, if there is just one."""
    found = matching(prefix, FIRST_COMMANDS)
    return found[0] if len(found) == 1 else None
