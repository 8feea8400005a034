"""The commands that are a row in a table rather than a rule of their own."""

from __future__ import annotations

from dataclasses import replace

from richinput.tex.alphabets import ITALIC, ROMAN, Font
from richinput.tex.tree import Mark, Notation


def _each(names: str) -> list[str]:
    return ["\\" + name for name in names.split()]


FUNCTIONS = _each(
    "sin cos tan cot sec csc arcsin arccos arctan arccot arcsec arccsc sinh cosh tanh coth sech "
    "csch arg deg dim exp hom ker lg ln log arctg arcctg ch cosec cotg ctg cth sh tg th"
)
FUNCTIONS_WITH_LIMITS = {
    **{name: name[1:] for name in _each("det gcd inf lim max min Pr sup plim")},
    **dict.fromkeys(_each("liminf varliminf"), "lim inf"),
    **dict.fromkeys(_each("limsup varlimsup"), "lim sup"),
    **dict.fromkeys(_each("injlim varinjlim"), "inj lim"),
    **dict.fromkeys(_each("projlim varprojlim"), "proj lim"),
    r"\argmax": "arg max",
    r"\argmin": "arg min",
}

SPACES = {
    **dict.fromkeys([r"\,", r"\thinspace"], 0.17),
    **dict.fromkeys([r"\:", r"\>", r"\medspace"], 0.22),
    **dict.fromkeys([r"\;", r"\thickspace"], 0.28),
    **dict.fromkeys(["\\ ", "~", r"\space", r"\nobreakspace"], 0.33),
    **dict.fromkeys(_each("! negthinspace negmedspace negthickspace"), -0.17),
    r"\enspace": 0.5,
    r"\quad": 1.0,
    r"\qquad": 2.0,
    r"\hfill": 1.0,
}
EMS_PER_UNIT = {
    "em": 1.0,
    "ex": 0.43,
    "mu": 1 / 18,
    "pt": 0.1,
    "px": 0.1,
    "bp": 0.1,
    "pc": 1.2,
    "mm": 0.28,
    "cm": 2.85,
    "in": 7.23,
}

# Sizes and hints to the typesetter: a grid of cells has no use for them.
IGNORED = frozenset(
    _each(
        "displaystyle textstyle scriptstyle scriptscriptstyle tiny scriptsize footnotesize small "
        "normalsize large Large LARGE huge Huge nonumber notag allowbreak nobreak relax mathstrut "
        "strut qedhere /"
    )
)

_BOLD, _SCRIPT, _SANS = Font("ROMAN", bold=True), Font("SCRIPT"), Font("SANS-SERIF")
MATH_FONTS = {
    **dict.fromkeys(_each("mathrm mathup mathtt"), ROMAN),
    **dict.fromkeys(_each("mathit mathnormal"), ITALIC),
    **dict.fromkeys(_each("mathbf bold"), _BOLD),
    **dict.fromkeys(_each("mathbb Bbb mathbbm mathds"), Font("DOUBLE-STRUCK")),
    **dict.fromkeys(_each("mathcal mathscr"), _SCRIPT),
    **dict.fromkeys(_each("mathfrak frak"), Font("FRAKTUR")),
    r"\mathsf": _SANS,
    r"\mathsfit": Font("SANS-SERIF ITALIC"),
    r"\mathbfit": Font(bold=True),
}
FONT_SWITCHES = {
    **dict.fromkeys(_each("rm tt"), ROMAN),
    **dict.fromkeys(_each("it mit"), ITALIC),
    **dict.fromkeys(_each("cal scr"), _SCRIPT),
    r"\bf": _BOLD,
    r"\sf": _SANS,
}
# Whether each is bold. None leaves that as it is.
TEXT_FONTS: dict[str, bool | None] = {
    **dict.fromkeys(_each("text textrm textit textsf texttt textup textsl textsc emph mbox hbox")),
    **dict.fromkeys(_each("textnormal textmd"), False),
    r"\textbf": True,
}
TEXT_ACCENTS = dict(
    zip(
        _each("` ' ^ ~ = u . \" r H v c"),
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)

_RIGHT = Mark("vec", "→", "\u20d7", "───→")
_LEFT = Mark("overleftarrow", "←", "\u20d6", "←───")
_BOTH = Mark("overleftrightarrow", "↔", "\u20e1", "←──→")
ACCENTS = {
    **dict.fromkeys(_each("hat widehat"), Mark("hat", "^", "\u0302")),
    **dict.fromkeys(_each("check widecheck"), Mark("check", "ˇ", "\u030c")),
    **dict.fromkeys(_each("tilde widetilde"), Mark("tilde", "~", "\u0303", "~~~~")),
    **dict.fromkeys(_each("bar overline"), Mark("bar", "‾", "\u0304", "____", "\u0305")),
    **dict.fromkeys(_each("vec overrightarrow"), _RIGHT),
    **dict.fromkeys(
        _each("underline underbar"), Mark("underline", "_", "\u0332", "‾‾‾‾", "\u0332", True)
    ),
    **dict.fromkeys(
        _each("overparen overgroup wideparen overarc"), Mark("arc", "⏜", "\u0311", "╭──╮")
    ),
    **dict.fromkeys(_each("underparen undergroup"), Mark("underarc", "⏝", "", "╰──╯", "", True)),
    r"\acute": Mark("acute", "´", "\u0301"),
    r"\grave": Mark("grave", "`", "\u0300"),
    r"\breve": Mark("breve", "˘", "\u0306"),
    r"\mathring": Mark("ring", "˚", "\u030a"),
    r"\dot": Mark("dot", ".", "\u0307"),
    r"\ddot": Mark("ddot", "..", "\u0308"),
    r"\dddot": Mark("dddot", "...", "\u20db"),
    r"\ddddot": Mark("ddddot", "....", "\u20dc"),
    r"\utilde": Mark("utilde", "~", "\u0330", "~~~~", under=True),
    r"\overleftarrow": _LEFT,
    r"\overleftrightarrow": _BOTH,
    r"\Overrightarrow": Mark("Overrightarrow", "⇒", "", "═══⇒"),
    r"\overleftharpoon": Mark("overleftharpoon", "↼", "\u20d0", "↼───"),
    r"\overrightharpoon": Mark("overrightharpoon", "⇀", "\u20d1", "───⇀"),
    **{
        f"\\under{name}": replace(mark, name=f"under{name}", combining="", under=True)
        for name, mark in (("rightarrow", _RIGHT), ("leftarrow", _LEFT), ("leftrightarrow", _BOTH))
    },
}
# These take a label as a limit.
BRACES = {
    r"\overbrace": Mark("overbrace", "⏞", wide="╭─┴╮"),
    r"\underbrace": Mark("underbrace", "⏟", wide="╰─┬╯", under=True),
    r"\overbracket": Mark("overbracket", "⎴", wide="┌──┐"),
    r"\underbracket": Mark("underbracket", "⎵", wide="└──┘", under=True),
}

ENCLOSURES: dict[str, Notation] = {
    r"\boxed": "box",
    **dict.fromkeys(_each("cancel bcancel xcancel sout"), "strike"),
    **dict.fromkeys(_each("phantom hphantom"), "phantom"),
}
ARROWS = {
    "\\x" + entry[:-1]: entry[-1]
    for entry in """
        rightarrow→ leftarrow← leftrightarrow↔ Rightarrow⇒ Leftarrow⇐ Leftrightarrow⇔ mapsto↦
        hookrightarrow↪ hookleftarrow↩ twoheadrightarrow↠ twoheadleftarrow↞ rightharpoonup⇀
        rightharpoondown⇁ leftharpoonup↼ leftharpoondown↽ rightleftharpoons⇌ leftrightharpoons⇋
        tofrom⇄ rightleftarrows⇄ longequal=
    """.split()  # noqa: SIM905
}

# The delimiters around the two parts, and whether there is a bar between them.
FRACTIONS = {
    **dict.fromkeys(_each("frac dfrac tfrac cfrac"), ("", "", True)),
    **dict.fromkeys(_each("binom dbinom tbinom"), ("(", ")", False)),
}
INFIX_FRACTIONS = {
    r"\over": ("", "", True),
    r"\atop": ("", "", False),
    r"\choose": ("(", ")", False),
    r"\brack": ("[", "]", False),
    r"\brace": ("{", "}", False),
}

# Commands defined by others. A user's macros take precedence.
ALIASES = {
    **{f"\\{letter}": rf"\mathbb{{{letter}}}" for letter in "NZQRC"},
    **dict.fromkeys(_each("Reals reals"), r"\mathbb{R}"),
    **dict.fromkeys(_each("Complex cnums"), r"\mathbb{C}"),
    r"\natnums": r"\mathbb{N}",
    **{name: rf"\text{{{name[1:]}}}" for name in _each("TeX LaTeX KaTeX")},
    r"\bmod": r"\;\mathbin{\mathrm{mod}}\;",
    r"\mod": r"\enspace\mathrm{mod}\;{#1}",
    r"\pmod": r"\enspace(\mathrm{mod}\;{#1})",
    r"\pod": r"\enspace({#1})",
    **dict.fromkeys(_each("bra Bra"), r"\left\langle{#1}\right|"),
    **dict.fromkeys(_each("ket Ket"), r"\left|{#1}\right\rangle"),
    **dict.fromkeys(_each("braket Braket"), r"\left\langle{#1}\right\rangle"),
    **dict.fromkeys(_each("set Set"), r"\left\{{#1}\right\}"),
    r"\idotsint": r"\int\cdots\int",
    r"\operatornamewithlimits": r"\operatorname*{#1}",
    r"\stackrel": r"\mathrel{\overset{#1}{#2}}",
    r"\substack": r"\begin{subarray}{c}#1\end{subarray}",
    r"\displaylines": r"\begin{gathered}#1\end{gathered}",
    r"\hdots": r"\ldots",
    r"\textsuperscript": r"\text{$^{\text{#1}}$}",
    r"\textsubscript": r"\text{$_{\text{#1}}$}",
    r"\fbox": r"\boxed{\text{#1}}",
    r"\colorbox": r"\text{#2}",
    r"\fcolorbox": r"\boxed{\text{#3}}",
    r"\raisebox": r"\text{#2}",
    r"\cancelto": r"\cancel{#2}^{\to#1}",
    r"\sfrac": r"\frac{#1}{#2}",
    r"\nicefrac": r"\frac{#1}{#2}",
    r"\prescript": r"{}^{#1}_{#2}{#3}",
    r"\nleqq": r"\not\leqq",
    r"\ngeqq": r"\not\geqq",
    r"\nsubseteqq": r"\not\subseteqq",
    r"\nsupseteqq": r"\not\supseteqq",
    r"\colonapprox": r"\mathrel{:\approx}",
    r"\colonsim": r"\mathrel{:\sim}",
    r"\approxcolon": r"\mathrel{\approx:}",
    r"\simcolon": r"\mathrel{\sim:}",
}
