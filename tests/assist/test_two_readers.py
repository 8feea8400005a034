"""The planner's reader and the Markdown parser must find the same blocks."""

from itertools import pairwise

import corpus
import pytest
from hypothesis import given, settings
from markdown_soup import randoms

from assist import Context
from assist.blocks import read_lines
from richinput.syntax.scanner import chunks

# The planner has no need to tell these from prose.
PROSE = ("paragraph", "heading", "rule", "definition", "options", "closer")


def described(kind, containers):
    return "prose" if kind in PROSE else kind, [container.marker for container in containers]


def prefixing(containers, line):
    """The planner leaves out a directive that puts nothing before the line."""
    return [c for c in containers if not c.is_directive or (c.indent and c.first_line < line)]


def parsers_reading(text):
    """Each line's kind and markers, by the line's number."""
    found, first = {}, 0
    for chunk in chunks(text):
        for leaf in chunk.leaves:
            for line in range(max(0, leaf.first_line), leaf.end_line):
                found[first + line] = described(leaf.kind, prefixing(leaf.containers, line))
        first += chunk.source.count("\n")
    return found


def differences(text):
    parsed = parsers_reading(text)
    return [
        (text[line.start : line.end], ours, parsed[number])
        for number, line in enumerate(read_lines(text, Context()))
        if line.body < line.end
        and (ours := described(line.leaf, line.containers)) != parsed[number]
    ]


def has_overindented_stray(text):
    """Whether a line lacks an open container's prefix and has four spaces in its place.

    There markdown-it departs from CommonMark, which the planner follows.
    """
    return any(
        line.body - line.offset(text, line.edges[-1]) >= 4
        and line.prefixed[: len(above.containers)] != above.containers
        for above, line in pairwise(read_lines(text, Context()))
    )


PREFIXES = ["", "", "", "- ", "* ", "1. ", "2. ", "10) ", "> ", ">", " ", "  ", "   ", "    "]
BODIES = [
    *["a", "b c", "# h", "#", "---", "===", "***", "k: v", "...", "[x] a"],
    *["```", "````", "~~~", "```py", "``` a`"],
    *["$$", "$$x$$", "$$x$$ a", "x $$", "\\[", "\\]", "\\begin{cases}", "\\end{cases}"],
    *["a|b", "-|-", "| a |", "|:-:|", "| $|x|$ |", "a|b\n-|-", "| a |\n|---|"],
    *["<PRE>", "</pre>", "<script>", "<div>", "<!--", "-->", "<?", "?>", "<b>", "<a b=>", "<!X"],
    *["[^1]: a", "[^n]:", "[^1]: - a", "[^1]: a\n\n    - b", "[^1]: a\n  b", "+++", "k = v"],
    *[":::tip", ":::", ":::", "::: {.a}", "```{note}", "```{r}", ":::{math}", ":k: v", "///"],
    *["/// tab", "!!! note", "!!! note\n    - a", '=== "T"', "::: a.b", "<x>\n  a", "</x>"],
]


def random_line(random):
    if random.random() < 0.15:
        return random.choice(["", ">"])
    return "".join(random.choices(PREFIXES, k=random.randint(0, 2))) + random.choice(BODIES)


@settings(max_examples=20)
@given(randoms)
def test_random_lines(random):
    for _ in range(50):
        text = "\n".join(random_line(random) for _ in range(random.randint(1, 6)))
        text = text.replace("\n", random.choice(["\n", "\r\n"]))
        assert has_overindented_stray(text) or differences(text) == [], text


@pytest.mark.parametrize(
    "text",
    [
        "a | b\n-|-\n2. c",
        "- | a |\n  |---|\nb",
        "---\ntags:\n- a\n---\n- b",
        "<PRE>\n\n- a\n</pre>\n- b",
        "> a\n> 2. b",
        "[^1]: note\n\n    - a",
        ":::tip\n- a\n  :::\n\n- b",
        "::: a\n<div>\n:::\n- b",
        "<a>\n    - b\n</a>\n- c",
    ],
)
def test_known_hard_cases(text):
    assert differences(text) == []


def test_real_documents():
    for name in corpus.document_names():
        assert differences(corpus.document(name)) == [], name
