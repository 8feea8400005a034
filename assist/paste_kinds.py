"""Tells a paste of Markdown from one of code, a diff, a log or a configuration file."""

from __future__ import annotations

import re

from assist.grammar import LIST_MARKER

# A paste is judged by this many of its first characters.
_SAMPLE_LENGTH = 8192
# A line is judged by its two ends, each this long.
_MIDDLE_OF_LONG_LINE = re.compile(r"^(.{200}).+(.{200})$", re.MULTILINE)

# Markdown may hold anything in these, so they say nothing.
_ASIDE = re.compile(
    r"""\A---\n \w+: (?s:.*?) \n---\n                           # Front matter.
    | ^<!-- (?s:.*?) (?:-->|\Z)
    | (?<=[\w)][.:]\n\n) (?<![)]:\n\n) (?:(?:[ ]{4}|\t).*\n+)+  # Code under a sentence.""",
    re.VERBOSE | re.MULTILINE,
)
# A fence or a displayed formula counts as one line, whatever it holds.
_ENCLOSED = re.compile(
    r"""^[ ]* (`{3,}(?=[^`\n]*$) | ~~~(?=[\w ]*$)) (?s:.*?) (?:^[ ]*\1[ ]*$ | \Z)
    | ^[ ]*\$\$ (?s:.*?) \$\$[ ]*$ | ^[ ]*\\\[ (?s:.*?) (?:\\\][ ]*$ | \Z)""",
    re.VERBOSE | re.MULTILINE,
)
# Each span counts as one word, so that the code or address in it says nothing.
_SPAN = re.compile(
    r"""(?<![=`]) `[^`\n]+` (?!`)
    | !?\[ [^\]\n]* \] \( (?=[^()\s]*[/.#]) [^()\n]* \)  |  (?<!\S) \[ \w [^\]\n]* \]\[ [\w .-]* \]
    | (?<![\w*/]) \*\* (?![\s/,)]) [^*\n]+ (?<![\s/(]) \*\*
    | (?<!\S) (\*|_|~~|==) \w [^*_~=\n]* (?<=[\w.!?]) \1 (?![^\s.,:;])
    | \\\( .+? \\\)  |  (?<![\w"$]) \$ (?![\s({]) [^$\n"]+ (?<![\s/:=]) \$ (?![\w{(])""",
    re.VERBOSE,
)
_MARKUP = "\ufffc"
_PROSE = rf"(?:[\w,'’{_MARKUP}-]+[.:]? ){{4}}|.*[。，、]"
_KEY = r"""["']?[a-z_$][\w./-]*["']?:(?: |$)"""
# The indented lines under an item belong to it, unless the item is YAML's.
_ITEM_BODY = re.compile(
    rf"^((?:(?<=\n\n) {{1,3}})?{LIST_MARKER} {{1,3}}(?!{_KEY}|/)\S.*)(?:\n+[ \t]+\S.*)+",
    re.MULTILINE,
)

# What a line says for Markdown or against it. The first rule that matches at its start counts.
_SIGNS = [
    (weight, re.compile(pattern, re.MULTILINE))
    for weight, pattern in (
        (-50, r"@@ -\d|diff -|\+\+\+ \S|#!/|Traceback \(|={5,} .+ ={5,}$"),
        (-3, r"-.*\n\+|\+-|> \S+@\d"),  # A change, a box or a script's name.
        (-3, r"\W?\d[\d/-]+[ T]\d\d:\d\d|\* [0-9a-f]{7,} "),  # A log's time or commit.
        (+3, r"```$| *\|? ?:?-+:? ?\|[-:| ]*$"),  # A fence, or a table's rule.
        (+1, r"\|.+\|.+\| *$"),
        (+2, r"#{2,6} .+\n(?:(?!#)|#+ .*\n(?!#))"),  # A heading.
        (+2, rf"# .+\n+(?:{LIST_MARKER} (?!{_KEY})|##+ \w|```|\n[\w ]*{_MARKUP})"),
        (+1, rf"(?<![^\n]\n)# .+\n(?:\n+(?![\n#a-z])|(?=[A-Z])(?:{_PROSE}|.*\.$))"),  # A title.
        (+2, r"\S.*\n(?:===+|---+)\n\n"),
        (-2, r"#|\s*(?:/\*|//|\"\"\")"),  # A comment.
        (-2, r"[-+](?:\t| {4}|[^\s\d-]|$)|\S+:\d+:|(?:warning|error|note)\b\S*:|E  "),  # Output.
        (-1, rf" *(?:- +)?{_KEY}|\+ (?:[a-z]|\w+=)"),  # A setting, or a shell's trace.
        (+1, rf"(?:(?:(?<=\n\n) +)?{LIST_MARKER}[ \t]|> ?(?![> ]))(?!.*\{{$)"),  # An item.
        (+1, rf"(?=[A-Z{_MARKUP}])(?={_PROSE}).*{_MARKUP}"),
        (0.4, rf"(?=[A-Z])(?:{_PROSE})"),
        (0, r"\s*</?(?:a|p|br|img|div|h\d|details|summary|picture|source)\b|\[.+\]: "),
        (-2, r".*(?:[;{}(\[\\]$|\$[A-Z_]{2}|\$[{(]|&&)|\s*(?:[\w. ]+\(.*\):?$|[})\]])"),  # Code.
        (0, rf"  +{LIST_MARKER} "),
        (-1, r"\s+\S|[\w.\[\]]+[-+:]?=\S"),
        (+1, rf".*{_MARKUP}"),
        (0.2, _PROSE),
        (-0.3, r".*\S"),
    )
]


def is_markdown(text: str) -> bool:
    """Says whether a paste is plainly Markdown: it has markup, and little that looks like code."""
    sample = _ASIDE.sub("", text[:_SAMPLE_LENGTH].replace("\r\n", "\n") + "\n\n")
    sample = _MIDDLE_OF_LONG_LINE.sub(r"\1\2", _ENCLOSED.sub("```", sample))
    sample = _ITEM_BODY.sub(r"\1", _SPAN.sub(_MARKUP, sample))
    weights = [
        next((weight for weight, sign in _SIGNS if sign.match(sample, line.start())), 0)
        for line in re.finditer(".+", sample)
    ]
    return sum(weights) > 0 and max(weights) >= 1
