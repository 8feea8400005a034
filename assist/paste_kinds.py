"""Tells a paste of Markdown from one of code, a diff, a log or a configuration file."""

from __future__ import annotations

import re

from assist.grammar import FENCE_MARKER, LIST_MARKER

# A paste is judged by this many of its first characters.
_SAMPLE_LENGTH = 8192
_PARAGRAPH = re.compile(r"^.+(?:\n.+)*", re.MULTILINE)
# This many paragraphs at each end of a message are searched for the ends of a paste.
_MOST_PARAGRAPHS = 20
_LIKELY_CODE, _SURELY_CODE = -1, -3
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
_ITEM = rf"{LIST_MARKER}[ \t](?!{_KEY}|.*(?:\{{|[=(].*;)$)"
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
        (
            -3,
            r".*\x1b|(?:[\d*][\d*/,-]* +){5}\S|> .*(?:<-|\w\(.*\);?$)",
        ),  # Colours, cron, a console.
        (-2, r"[^\t\n]*[^-+*.):\s]\t"),  # Columns.
        (+3, r"```$| *\|? ?:?-+:? ?\|[-:| ]*$"),  # A fence, or a table's rule.
        (+1, r"\|.+\|.+\| *$"),
        (+2, r"#{2,6} .+\n(?:(?!#)|#+ .*\n(?!#))"),  # A heading.
        (+2, rf"# .+\n+(?:{_ITEM}|##+ \w|```|\n[\w ]*{_MARKUP})"),
        (+1, rf"(?<![^\n]\n)# .+\n(?:\n+(?![\n#a-z])|(?=[A-Z])(?:{_PROSE}|.*\.$))"),  # A title.
        (+2, r"\S.*\n(?:===+|---+)\n\n"),
        (-2, r"#|\s*(?:/\*|//|\"\"\")"),  # A comment.
        (-2, r"[-+](?:\t| {4}|[^\s\d-]|$)|\S+:\d+:|(?:warning|error|note)\b\S*:|E  "),  # Output.
        (-1, rf" *(?:- +)?{_KEY}|\+ (?:[a-z]|\w+=)"),  # A setting, or a shell's trace.
        (+1, rf"(?:(?:(?<=\n\n) +)?{_ITEM}|> ?(?![> ]|.*\{{$))"),  # An item.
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
    weights = _weights(text)
    return sum(weights) > 0 and max(weights) >= 1


def likely_pastes(text: str) -> list[tuple[int, int]]:
    """Guesses which part of a message was pasted, for when nothing remembers.

    It takes in the paragraphs that look like code, if one surely is and no fence is in use.
    """
    if re.search(FENCE_MARKER, text[:_SAMPLE_LENGTH]):
        return []
    paragraphs = list(_PARAGRAPH.finditer(text))
    if len(paragraphs) > 2 * _MOST_PARAGRAPHS:
        del paragraphs[_MOST_PARAGRAPHS:-_MOST_PARAGRAPHS]
    scores = {each: sum(_weights(each[0])) for each in paragraphs}
    # Code starts at the margin somewhere. What is all indented may belong to an item.
    at_margin = [each for each in paragraphs if "\n" in each[0] and not each[0][0].isspace()]
    if not any(scores[each] <= _SURELY_CODE for each in at_margin):
        return []
    code = [each for each in paragraphs if scores[each] <= _LIKELY_CODE]
    start, end = code[0].start(), code[-1].end()
    return [] if is_markdown(text[start:end]) else [(start, end)]


def _weights(text: str) -> list[float]:
    sample = _ASIDE.sub("", text[:_SAMPLE_LENGTH].replace("\r\n", "\n") + "\n\n")
    sample = _MIDDLE_OF_LONG_LINE.sub(r"\1\2", _ENCLOSED.sub("```", sample))
    sample = _ITEM_BODY.sub(r"\1", _SPAN.sub(_MARKUP, sample))
    return [
        next((weight for weight, sign in _SIGNS if sign.match(sample, line.start())), 0)
        for line in re.finditer(".+", sample)
    ]
