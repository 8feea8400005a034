import re

import corpus
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assist.delimiters import match_code, match_math, opening_display
from assist.grammar import closes_fence, opening_fence

OPENER = re.compile(r"\\.|`+|\$\$?")


def formulas(text):
    found, position = [], 0
    while opener := OPENER.search(text, position):
        is_code = opener[0][0] == "`"
        span = (match_code if is_code else match_math)(text, opener.start(), len(text))
        position = span.end if span else opener.end()
        if span and not is_code:
            found.append(text[span.body_start : span.body_end])
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$k$", ["k"]),
        ("so \\( k^2 \\) and \\[k+1\\]", [" k^2 ", "k+1"]),
        ("$\\hat{u}_{i}$ or $\\hat{v}_{j}$", ["\\hat{u}_{i}", "\\hat{v}_{j}"]),
        ("函数$f$的导数$f'$", ["f", "f'"]),
        ("the $i$th CO$_2$ $\\mu$m", ["i", "_2", "\\mu"]),
        ("$ x $ and $ x + y = 3 $", [" x ", " x + y = 3 "]),
        ("pay $5 for $x$", ["x"]),
        ("$\\$5$ and $\\text{if $x$}$", ["\\$5", "\\text{if $x$}"]),
        ("so $$a$$, \\[x\\]", ["a", "x"]),
    ],
)
def test_math(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "tea $5 and cake $10",
        "$5-$10",
        "5$ or 10$",
        "每月$5，或者用$。",
        "$5, or 7 US$",
        "de 5 $ a 10 $",
        "**$5** or **$**",
        "$$, $$$ or $$$$",
        "copy $SRC/$NAME now",
        "$PATH:$HOME",
        "${A}_${B}",
        "$(CC)$(FLAGS)",
        "$USER@$(hostname)",
        "$HOME\\bin;$PATH",
        "$ ls a_b and then $ cd",
        "\\$x\\$",
        '`print("\\(a)")` and `"\\(b\\)"`',
        "$a `b$`",
        "see \\[1\\] and \\[the notes\\] on file\\(s\\)",
    ],
)
def test_not_math(text):
    assert formulas(text) == []


def test_display_openers():
    assert opening_display("\\[ x") == ("\\[", "\\]")
    assert opening_display("\\begin{align*} x") == ("\\begin{align*}", "\\end{align*}")
    assert opening_display("\\begin{document}") is None
    assert opening_display("\\[1\\] A reference") is None


def test_fences():
    assert opening_fence("```` py ") == ("````", "py")
    assert opening_fence("```a```") is None
    assert closes_fence("```` ", "```")
    assert not closes_fence("```", "````")
    assert not closes_fence("``` py", "```")


@pytest.mark.parametrize("name", ["llm-swift-not-math.md", "llm-prices-table.md"])
def test_documents_without_math(name):
    assert formulas(corpus.document(name)) == []


@pytest.mark.parametrize("name", ["math-answers.jsonl", "math-textbook.jsonl"])
def test_real_inline_formulas_are_found(name):
    for record in corpus.records(name):
        if not record["display"]:
            tex = record["tex"].strip()
            assert formulas(f"a ${tex}$, \\({tex}\\) b") == [tex, tex]


PIECES = [*"$$`\\ \nx5^{}中", "$$", "\\(", "\\)", "\\[", "\\]", "\\text{", " and "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join), st.integers(0, 3))
def test_a_span_lies_between_its_delimiters_and_within_the_limit(text, cut):
    limit = len(text) - cut
    for start in range(limit):
        span = (match_code if text[start] == "`" else match_math)(text, start, limit)
        if span:
            assert start == span.start < span.body_start < span.body_end < span.end <= limit
            opener, closer = text[start : span.body_start], text[span.body_end : span.end]
            assert closer == opener.replace("(", ")").replace("[", "]").replace("$`", "`$")
