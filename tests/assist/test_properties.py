import sys
from itertools import accumulate

import corpus
import grapheme
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from retyped_blocks import KINDS, retype_all
from typist import KEYS, Typist

from assist import Context, Planner


def joined(pieces, size):
    return st.lists(st.sampled_from(pieces), max_size=size).map("".join)


MARKS = [*"()[]{}*~`$\\_ ", "**", "$$", "```", "\\(", "\\)", "\\[", "\\]", "a", "x1", "中", ":"]
PREFIXES = ["\n", "\n", "\n- ", "\n1. ", "\n2. ", "\n  - ", "\n   1. ", "\n> ", "> ", "- ", "[ ] "]
AWKWARD = [
    "\t",
    "\r\n",
    "\n    ",
    "\u0301",
    "👩‍🔬",
    "🇯🇵",
    "\ufe0f",
    "<div>",
    "\\fr",
    "\\begin{cases}",
]
sources = joined(MARKS + PREFIXES * 3 + AWKWARD, 12)
scripts = joined([*MARKS, *KEYS, *KEYS, "- ", "2. ", ">", "\\fr", "\\beg⇥cas"], 12)


def boundaries(text):
    return {0, *accumulate(grapheme.grapheme_lengths(text))}


@settings(max_examples=300)
@given(sources, sources, scripts)
def test_plans_stay_on_grapheme_boundaries(before, after, script):
    typist = Typist(f"{before}‸{after}")
    for char in script:
        source, known = typist.source, boundaries(typist.source)
        if typist.cursor not in known:
            break
        if plan := typist.press(KEYS.get(char, char)):
            assert plan.start <= plan.end
            assert {plan.start, plan.end} <= known
            assert plan.cursor in boundaries(plan.apply(source))


# `format` renumbers the whole list, so its context must start at the first item or before.
@settings(max_examples=300)
@given(sources, sources, st.sampled_from(sorted({*KEYS.values(), *"(`$"} - {"format"})))
@example("```", "\n    ```", "$")
def test_a_context_changes_no_plan_in_a_list(above, after, key):
    above = f"- {above}\n\n"
    source = f"{above}1. a\n   - b\n   - {after}"
    cursor = len(source) - len(after)
    start = source.rindex("\n", 0, cursor) + 1
    with_context = Planner().plan(source, cursor, key, context=Context(start, source[:start]))
    assert with_context == Planner().plan(source, cursor, key)


@settings(max_examples=400)
@given(joined([*MARKS, "\t", "-", "<b>", ".", "5"], 16))
def test_any_line_comes_out_as_typed_before_our_own_closers(text):
    typist = Typist().retype(text)
    owned = typist.planner.owned_span(typist.source, typist.cursor)
    assert typist.source[: typist.cursor] == text
    assert (owned[1] if owned else typist.cursor) == len(typist.source)


def spans(inner):
    pairs = [("(", ")"), ("[", "]"), ("{", "}"), ("*", "*"), ("**", "**"), ("~~", "~~")]
    wrapped = st.tuples(st.sampled_from(pairs), inner).map(lambda p: p[1].join(p[0]))
    return wrapped | st.lists(inner, min_size=2, max_size=3).map(" ".join)


WORDS = [
    "a",
    "word",
    "中文",
    "$5",
    "$HOME",
    "2*3",
    "`f(`",
    "$x^{2}$",
    "$[0,1)$",
    "\\(\\pi\\)",
    "$2\\left(a\\right]$",
    "|",
    "$$y$$",
]
sentences = st.recursive(st.sampled_from(WORDS), spans, max_leaves=5)
MARKERS = ["- ", "* ", "1. ", "7) ", "- [x] ", "  - ", "   1. ", "> ", "> - ", "  "]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(MARKERS), sentences).map("".join), max_size=4))
def test_well_formed_markdown_comes_out_as_typed(lines):
    text = "\n".join(lines)
    assert Typist().retype(text).source == text


@settings(max_examples=40)
@given(st.lists(sentences, min_size=2, max_size=4), st.sampled_from(["| {} |", "| {}", "a | {}"]))
def test_a_table_comes_out_as_typed(cells, row):
    text = "\n".join(row.format(cell) for cell in [cells[0], "-", *cells[1:]]).replace(
        "a | -\n", "-|-\n"
    )
    assert Typist().retype(text).source == text


@pytest.mark.parametrize("kind", KINDS)
def test_retyping_real_documents(kind):
    tally = retype_all([corpus.document(name) for name in corpus.document_names()], kind)
    assert tally.changed == []
    assert tally.paired * 2 >= tally.delimited > 0


def lines_run(function):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(outer)
    return count


@pytest.mark.parametrize(
    "build",
    [
        lambda n: ("text\n\n" * n + "- a", "\n\ntext" * n),
        lambda n: ("".join(f"{10**6 + i}. a\n" for i in range(n)) + f"{10**6 + n}. a", ""),
        lambda n: ("1000000. a", "".join(f"\n{10**6 + i}. a" for i in range(1, n))),
        lambda n: ("| a |\n|---|\n| b", " |" + "\n| c |" * n),
        lambda n: ("- " + "*a* $x$ " * n, " `b`" * n),
    ],
    ids=["paragraphs", "end of a list", "start of a list", "table", "one line"],
)
def test_with_a_context_work_does_not_grow_with_the_draft(build):
    def work(size):
        typist = Typist("‸".join(build(size)))

        def press_keys():
            for char in " ($\\fr⇥a⇥⇥$)\n⇥⇤☐⌫a⇡⇣≡⇱":
                start = typist.source.rfind("\n", 0, typist.cursor) + 1
                typist.press(KEYS.get(char, char), context=Context(start if start > 99 else 0))

        return lines_run(press_keys)

    work(2_000)  # This compiles the patterns that are made on first use.
    assert work(50_000) <= work(2_000) * 1.1


@pytest.mark.parametrize("line", ["text\n", "- a\n", "- a\n\ntext\n\n"])
def test_work_on_a_selection_is_bounded(line):
    def work(size):
        typist = Typist("- a\n¦" + line * size + "‸")
        return lines_run(lambda: typist.type("⇥⇤☐⇡"))

    assert work(5000) <= work(500) * 1.1
    assert work(100) <= work(50) * 2.2
