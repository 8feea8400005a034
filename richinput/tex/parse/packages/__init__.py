"""The commands of popular packages, each translated into plain LaTeX while macros expand.

Text, MathML and the typesetter all start from that translation, so they agree on its meaning.
"""

from __future__ import annotations

from richinput.tex.parse.packages import mhchem, physics, siunitx, unicode_math
from richinput.tex.parse.packages.calls import Call, Translator


def _qty(call: Call) -> str | None:
    """Two packages have this name: siunitx's takes two groups, and physics' takes one."""
    return siunitx.quantity(call) if siunitx.has_number_and_unit(call) else physics.quantity(call)


TRANSLATORS = {
    **mhchem.TRANSLATORS,
    **physics.TRANSLATORS,
    **siunitx.TRANSLATORS,
    **unicode_math.TRANSLATORS,
    r"\qty": Translator(_qty, 2),
}
