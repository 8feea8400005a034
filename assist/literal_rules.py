"""The rules that tell markup from the code, prices and paths that look like it.

The parser and the planner find what could be markup, and ask `is_literal` about it. The candidate
is written between ‹ and › with some of the text on either side, as in `tea $‹5 and cake ›$10`, and
a rule's patterns are looked for in that. A line break stands at each end.

The tests check that each example needs its rule, and that each counter-example is still markup.
`benchmarks/literal_text.py --rules` counts what each rule buys in real text.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

# How much text the rules see on each side. A formula and a single mark are judged by their word.
_REACH = 120
_SHORT_REACH = {
    **dict.fromkeys(("$", "$$", "\\(", "\\["), 4),
    **dict.fromkeys(("light opener", "light closer"), 24),
    **dict.fromkeys(("heavy opener", "heavy closer"), 1),
}
_MARKERS = str.maketrans("‹›", "\x02\x03")
_BRACKETS = re.compile(r"[][(){}]")


class Rule(NamedTuple):
    name: str
    sentence: str
    example: str
    counter_example: str
    # The kinds of candidate that it judges, and for each the patterns that make one literal.
    patterns: dict[str, list[str]]
    # This clears a candidate again: a pattern, or a test of the candidate's own text.
    unless: str | Callable[[str], bool] | None = None


@lru_cache(maxsize=1024)
def is_literal(kind: str, before: str, candidate: str, after: str) -> bool:
    """Says whether any rule for this kind of candidate finds that it is not markup."""
    marked = f"\n{before}\x02{candidate}\x03{after}\n"
    for pattern, rule in _patterns_for(kind):
        if pattern.search(marked) and not _is_cleared(rule, candidate, marked):
            return True
    return False


def is_literal_at(kind: str, text: str, start: int, end: int, margin: int = 0) -> bool:
    """Judges text[start:end]. The rules do not see `margin` characters at each end of it."""
    reach = _SHORT_REACH.get(kind, _REACH)
    before, after = text[max(0, start - reach) : start], text[end : end + reach]
    return is_literal(kind, before, text[start + margin : end - margin], after)


def _is_cleared(rule: Rule, candidate: str, marked: str) -> bool:
    if isinstance(rule.unless, str):
        return bool(_compiled(rule.unless).search(marked))
    return rule.unless is not None and rule.unless(candidate)


@cache
def _patterns_for(kind: str) -> list[tuple[re.Pattern[str], Rule]]:
    return [(_compiled(each), rule) for rule in RULES for each in rule.patterns.get(kind, ())]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.translate(_MARKERS), re.DOTALL)


def _is_balanced(text: str) -> bool:
    """Brackets close as often as they open, and never first. Their shapes may differ."""
    depth = 0
    for bracket in _BRACKETS.findall(text):
        depth += 1 if bracket in "([{" else -1
        if depth < 0:
            return False
    return depth == 0


def _is_whole_phrase(marked_up: str) -> bool:
    """A list's label, as in *a) first*, and a smiley need no partner."""
    return _is_balanced(re.sub(r"^[*_=~]+(?:\w|\d\d|[ivx]+)\) | [:;]-?[()]", "", marked_up))


def _is_whole_formula(tex: str) -> bool:
    """Square brackets may face outwards, as in ]0, 1[."""
    brackets = _BRACKETS.findall(tex)
    is_interval = "," in tex and {*brackets} <= {"[", "]"} and len(brackets) % 2 == 0
    return "\\" in tex or is_interval or _is_balanced(tex)


_LETTER = r"[^\W\d_]"
_ALNUM = "[A-Za-z0-9]"
_WIDE = r"[^\x00-\u2e7f]"
# The start of the word that holds the candidate, and a star that may be the candidate.
_THIS_WORD = r"\s(?=\S*‹)"
_STAR = r"‹?\*›?"
_STARRED = rf"{_STAR}{_LETTER}+{_STAR}"
_STARRED_WORD = rf"{_STAR}[^\W_]+{_STAR}"
_C_KEYWORD = r"(?:void|char|int|float|bool|unsigned|const|\w+_t)"
_C_TYPE = rf"(?:\b(?:{_C_KEYWORD}|short|long|double|auto|struct \w+|[A-Z]\w*|\w+_\w+)|>)"
# One declarator starts at the opener, and another one's type ends at the closer.
_C_POINTERS = [
    rf"‹(?<= ‹)\*+[a-z_]\w* ?[,;=()\[\n].*{_C_TYPE}\*+›(?: \w+ ?[,;=()\[\n]| ?[,)>])",
    # These two look at the candidate first, which spares them each word before it.
    rf"^(?=.*‹\*.*\W{_C_KEYWORD}\*+›).*\b{_C_KEYWORD} ‹",
    r"^(?=.*‹\*+\w+[,;]).*\b(\w+) ‹.* \1\*+›",
]

COMMAND = r"(?:\\[A-Za-z]{2}|[\^_]\{)"
# Numbers, signs and short names, and then a command. A path or a string's \n is not that.
LEADS_TO_COMMAND = (
    r"(?![A-Z]{2}|[{ ])(?:[-+*/=<>^_(){}\[\]|.,!0-9 ]|(?<![A-Za-z])[A-Za-z]{1,2}(?! +[A-Za-z\\]))+"
    r"\\(?:[A-Za-z]{2}|[A-Za-z]?$|[,;!{])"
)
_HAS_BACKSLASH = r"‹.*\\.*›"
# It has a command, or is one letter, or has a sign and only short names.
_PLAINLY_MATH = (
    rf"(?:.*{COMMAND}.*|\s*[A-Za-z]\s*|(?=.*[A-Za-z].*›)(?=.*[=<>+(].*›)(?!.*[A-Za-z]{{3}}.*›).*)›"
)
# A word with no operator before it.
_LOOSE_WORD = r"[^\\=›]*[^-+=/<>(\s\\›]\s+[a-z]{2,}\b(?![(_^])[^\\=›]*›"
_NOT_TEX = [
    r"‹.*(?:\.\*|\[\^|\[[^]›]*(?:0-9|a-z|A-Z)|\]\*(?=›)).*›",
    r"‹(?:\.\.?›|\s*-[a-z]{3,} |\[[][\s]*\]›|[,;/'][^›]|\w{2,}(?:\\\|\w+)+›)",
    r"""‹(?:[^{\\›]*"|.*(?<!\\char)"[^}›]*›)""",
]

# The kinds of candidate:
#   opener, closer, pair: a run of stars, underscores, tildes or equals signs, or two runs and what
#     they enclose. The light ones, a single star and any `_` or `==`, are the commonest in code.
#   $, $$, \(, \[: the text between those delimiters.
#   typed: an opener that the planner might close, with only the text before it or after it.
# fmt: off
RULES = [
    Rule("quoted-mark", "A mark that has quotes, slashes or dashes to itself is being named.",
         'join("*", a, "*")', '"*a*"',
         {f"{weight} {role}": [r"""(["'/-])‹[^›]*›\1"""]
          for weight in ("light", "heavy") for role in ("opener", "closer")}),
    Rule("product", "A mark inside a word is an operator, unless it sets off a part of the word.",
         "width*height*depth", "un*believ*able",
         {"light opener": [r"[^\W_]‹[^›]*›[^\W_]"], "light closer": [r"[^\W_]‹[^›]*›[^\W_]"]},
         unless=rf"{_THIS_WORD}\W*(?:{_STARRED}{_LETTER}{{2,}}|{_STAR}{_LETTER}{{2,}}{_STAR}{_LETTER}"
                rf"|{_LETTER}{{2,}}{_STARRED}|{_LETTER}{{2}}{_STAR}{_LETTER}{{3,}}{_STAR}{_LETTER}{{2,}})"
                r"\W*\s"),
    Rule("path", "A light mark beside the signs of a path or an expression is part of that.",
         "src/*a*/x.py", "*this*/*that*",
         {"light opener": [r"[/\\.)\]}$@%&^+<!?#]‹",
                           r"›(?:[)\]},;:/|>%?^+]|=(?!=)|\.(?!\.)|!(?!\[)|\\\s)"],
          "light closer": [r"[(\[{/\\|<]‹",
                           r"›(?:[({/+$@^%>]|\[(?!\^)|=(?!=)|[.?,]\w|\.\*(?!\*)|->)"]},
         unless=rf"{_THIS_WORD}\(*(?:{_LETTER}+\.\.\.)?{_STARRED_WORD}"
                rf"(?:(?:/|\.\.\.){_STARRED})*(?:[(\[=>]|[.,;:!?]*\s)"),
    Rule("power", "Two stars between operands raise to a power.",
         "x**2 + y** 2 or a**b + c**d", "in**deed**s",
         {"heavy opener": [r"[\w)\]]‹\*+›\d"], "heavy closer": [r"[\w)\]]‹\*+›\d"],
          "heavy pair": [rf"[A-Za-z0-9)\]]‹(?![*~]+{_LETTER}+[*~]+›).*›[A-Za-z0-9(]"]}),
    Rule("glob", "Stars around a folder's slashes are a glob.",
         "**/lib/**", "**/lib**",
         {"heavy pair": [r"‹\*+/(?:.*/)?\*+›"]}),
    Rule("unbalanced", "A pair encloses words, and brackets that balance.",
         "*f(x*", "*a) first*",
         {"light pair": ["‹"], "heavy pair": [r"[:)][*~]+›\w"]}, unless=_is_whole_phrase),
    Rule("no-words", "A light pair around nothing but signs is a drawing or a pattern.",
         "*-*", "*é*",
         {"light pair": [r"‹[\s!-/:-@\[-`{-~]*›"]}),
    Rule("uneven", "Light marks come in equal numbers.",
         "**a*", "***a** b*",
         {"uneven pair": ["‹"]}),
    Rule("name", "Underscores around an identifier are part of it.",
         "__enter__", "__Note__",
         {"light pair": [rf"‹__(?![A-Z][a-z]+_){_ALNUM}+__›", rf"‹_+{_ALNUM}+_{_ALNUM}",
                         rf"""‹_+(?![A-Z][a-z]+_){_ALNUM}+_+›(?:['"](?![a-z])| ?=)""",
                         rf"‹(\*+|_+){_ALNUM}+\1[^\w*›]"]}),
    Rule("case-pattern", "A shell's patterns end at a bracket that nothing opened.",
         "*gz* | *zip*)", "(or *zip*)",
         {"light pair": [r"\*›(?: ?\| ?[^\s()]+)* ?\)"]},
         unless=rf"\(.*‹|\s{_LETTER}+,? {_LETTER}+,? ‹"),
    Rule("pointer", "C's declarations keep their stars, on either side of the space.",
         "Node *a, Node* b", "Read *Guns, Germs* today.",
         {"light pair": [r"‹\*[^›]*[,;=] [^›]*›(?:(?= ?\w* ?[,)=])[^\n]*\)(?:;| ?\{)| \w+;\n)",
                         r"‹\*const\*›", *_C_POINTERS],
          "heavy pair": [r"‹\*+[)\],;]", _C_POINTERS[0]]},
         unless=rf"\s(?!{_C_TYPE} )[a-z]+ ‹.*\s[A-Z][a-z]+\*+› [a-z]+[,\n]"),

    Rule("needless-escape", "A backslash is hidden only before what could be markup there.",
         r"wait\!", r"\*a\*",
         {"escape": [r"‹\\[^*_`~$\[\]<>#&]", r"""‹\\\$›(?:[A-Za-z_]\w|[{("])"""]},
         unless=r"‹\\=›\\?=|=‹\\=|‹\\!›\\?\["),
    Rule("path-or-pattern", "A path or a regular expression keeps its backslashes.",
         r"C:\work\_tmp", r"snake\_case",
         {"escape": [rf"""{_THIS_WORD}\S*?(?:\b[A-Za-z]:‹?\\|%\w+%‹?\\|(?<!\w)\.‹?\\|\br["']|\bs/"""
                     r"|\\[^*_`~$\[\]<>#&|=!()-]|\\\*›?\.\w|(?<!\[)(?<!\[›)\^|\[›?\^\D|\(\?|\w-\w\]"
                     r"|[.\])]›?[*+?](?!\*|[^\w\s]*\s)|\.\*)",
                     r"\b[A-Za-z]:\\(?:\S*\w ){1,3}\S*[\w)]‹"]}),
    Rule("quoted-entity", "An entity that has quotes to itself is being named.",
         '"&lt;"', "a &lt; b",
         {"entity": [r"""(["'])‹›&#?\w+;\1"""]}),
    Rule("not-an-address", "Only an address loses its angle brackets.",
         "/user/<int:id>", "<https://example.org>",
         {"autolink": [r"‹›<(?!(?i:[a-z][a-z0-9+.-]+://|mailto:|tel:))"]}),
    Rule("index", "Brackets after a word, or around a class, link only to an address.",
         "handlers[name](x)", "see[here](/a)",
         {"link": [r"‹(?<=[A-Za-z0-9)\]]‹)›\[(?:[^][]|\[[^][]*\])*\]\(",
                   r"‹›\[(?:[\s!-/:-@\\^`{-~]*|\^[^][]+|(?:\w-\w)+\W*)\]\("]},
         unless=r"›\[(?:[^][]|\[[^][]*\])*\]\([^()\s]*(?:[/#]|\.(?:md|html?|pdf)\b)"),
    Rule("comparison", "A comparison, a redirection or Python's prompt starts no quote.",
         ">= 50", ">1. first",
         {"quote": [r"‹›(?:>+(?:[=&/]|[0-9](?![0-9]*[.)][ \t]))|>>>\s)"]}),
    Rule("comment", "Straight under a line that is not plainly prose, one # starts a comment.",
         "import os\n# read the port", "Done.\n# Next",
         {"heading under": [r"›#\s"]},
         unless=rf"""‹(?!# )(?:.*[^\s./][.!?]{{1,3}}[*_”’]{{0,3}}›|[^=(]*\w[.!?]"›|.*{_WIDE}›"""
                r"|\[!|\*\*.+\*\*:?›|!?\[.*\]\(\S+\)›|<.*</\w+>›|\(\S+\)=›)"),

    Rule("price", "An amount, and the words up to the next dollar sign, are no formula.",
         "$5, or US$", "$5x$",
         {"$": [rf"‹(?=\d)(?:{_LOOSE_WORD}|[^\\=›]*{_WIDE}[^\\=›]*›)", r"›[0-9]", r"‹\.[^›]*›\."],
          "$$": [rf"‹(?:[,.;]|{_LOOSE_WORD}|\s+[a-z]{{2,}}\s+›)"]}),
    Rule("padding", "With a blank inside a dollar sign, a formula must be plain and complete.",
         "$ ls and then $", r"$\alpha = 1 $",
         {"$": [rf"‹(?=\s|.*\s›)(?!{_PLAINLY_MATH}|\s.*(?:\\[A-Za-z]|[\^_]).*\s›"
                r"|(?!.*[A-Za-z]{3}.*›)[\s\w].*[\^_].*›)",
                rf"‹(?=\s|.*\s›)(?:{_LOOSE_WORD}|\s+[a-z]{{2,}}\s+›)",
                r"""‹\S(?=.*\s›)(?:.*[-+*/=<>,.:;|&(]\s+›|.*\s›[\w({\[\\"'$@#?*!]|.*\s\*\w+\*\s.*\s›)""",
                r"‹\s(?:(?<=\w‹\s).*\S|.*[-+*/=<>,:;|&(])›"]}),
    Rule("variables", "What lies between two variables of a shell or a makefile is no formula.",
         "$(CC)$(FLAGS)", "$(a_n)$",
         {"$": [r"‹(?:[A-Z][A-Z0-9_]+\\\w+[;\\]|[@#?]\W?|\{\w{2,}[}:#%][^\\^]*)›", r"›\{", r"\.›\$",
                r"‹\(\w+(?: [^+=]*)?\)\W?›(?:[(@^$]|<\W)", r"\^‹\(\w+\)›",
                r"‹\([A-Za-z]{3}\w*(?: [^+=\\]*\)\W?|\)\W)›",
                r"""(["'])‹(?:.+\1.*›|.*›\w)"""]}),
    Rule("unfinished", "A formula does not stop at an operator that joins it to a variable.",
         "$dir:$ and $d/$", "$Y=$ 5",
         {"$": [r"(?:[^‹][/@;]|[\^_])›",
                r"‹(?=[a-z]{3}|[A-Z_]{4}|.*›[.,;:)]*(?!\*\*|[.,;:)])[!-~])"
                r"(?:.*(?:.:|\S=|\w\w[.|-])|\{\w\})›"]},
         unless=_HAS_BACKSLASH),
    Rule("next-variable", "A name after the closer is a variable, unless it ends a word.",
         "$a$b", "the $i$th",
         {"$": [rf"›(?![a-z]{{2}}|s\b){_ALNUM}", r"[-.,;(\[']›[a-z]",
                rf"‹(?=.*›[a-z])(?!{_PLAINLY_MATH}|\d+›|.*\^.*›)"]},
         unless=_HAS_BACKSLASH),
    Rule("loose-bracket", "A formula's brackets balance.",
         "cost ($) by rate ($)", "$]0,1[$",
         {"$": [r"‹[^›]*[][(){}]"]}, unless=_is_whole_formula),
    Rule("not-tex", "A regular expression, a flag or a quoted string is no formula.",
         r"\(.*\)", r"\(a^*\)",
         dict.fromkeys(("$", "$$", "\\(", "\\["), _NOT_TEX)),
    Rule("escaped-brackets", "Brackets around a citation or a plural's ending are only escaped.",
         r"file\(s\)", r"\(s\)",
         {"\\(": [r"[a-z]‹e?s›"],
          "\\[": [rf"‹(?:[0-9]+(?:[,–] ?[0-9]+)*|{_LETTER}{{3,}}(?:[ -][^\W_]+)*)›"]}),

    Rule("typed-command", "After an amount or a shell's command, a mark gets no closer.",
         "cd $d", "so $d",
         {"typed $": [r"[0-9] ‹", r"\b(?:echo|printf|cd|ls|rm) ‹"],
          "typed *": [r"\b(?:echo|printf|cd|ls|rm) ‹"]}),
    Rule("typed-statement", "A statement's end, a quote, a pipe or a flag follows a variable.",
         "my $i = 1;", "$f(x; y)",
         {"typed $": [r"›[^({\[]*[^\\({\[];", r'›[^{]*"', r"›[A-Za-z] (?:[|>] |&& |--?)[a-z]{2}"]}),
    Rule("typed-variable", "A name or an amount after a dollar sign is no formula.",
         "see $HOME", r"$2\pi",
         {"typed $": [r"""›[A-Za-z](?:[A-Za-z0-9"/;)]|\n.|[_.][A-Za-z]{2}|[,.:?]? +[A-Za-z]{2}"""
                      r"|[.?] |->)", r"›[-+](?:[0-9]|\s.)", rf"›.{{0,2}}{_WIDE}",
                      rf"›(?!{_LETTER}|[-+^|\\\[\]]).."],
          "typed $$": [r"›[.,;:!?/)]"]},
         unless=f"›{LEADS_TO_COMMAND}"),
    Rule("typed-glob", "Stars before a sign, a path or a parameter open nothing.",
         "pass **kwargs on", "**bold",
         {"typed *": [r"›(?![^\W_]|[\[(`$“「])..",
                      r"›(?:(?:kw)?arg[sv]\b|[A-Za-z0-9-]+(?:[/_=;\[]|\.[A-Za-z]| [-+]?=))"]}),
    Rule("typed-emoticon", "An emoticon's mouth is no bracket.",
         "oh :(", "so (",
         {"typed (": [r"(?:[:;=]['^-]?|\^)‹", r"›(?:['^-]?[:;=]|\^[\^_]|>_|´)"]}),
    Rule("typed-escape", "A terminal's control sequence has no closing bracket.",
         "ESC[0m", "a[0",
         {"typed (": [r"(?:\^\[|\\\w+|ESC)‹", r"‹\[›\??[0-9;]+[A-Za-z]"]}),
    Rule("typed-mention", "A bracket that stands apart among words, or in a tag, is being named.",
         "unexpected { in line 3", "{ a: 1",
         {"typed (": [r"› [a-z]{2,} [A-Za-z0-9]", r"›</"],
          "typed \\(": [r"› [a-z]{2,} [A-Za-z0-9]"]}),
]
# fmt: on
