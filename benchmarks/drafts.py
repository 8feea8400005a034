"""Seeded drafts for the benchmarks. No two blocks are alike, so no cache can stand in for work."""

import os
from pathlib import Path
from random import Random

from richinput import Config, render

# Outside documents, in its documents/ folder. Without them, generated texts stand in.
CORPUS = os.environ.get("RICHINPUT_CORPUS")
_WORDS = """
the of and to in is that for it as with was on be by at this have from or one had not but what all
were when we there can an your which their said if do will each about how up out matrix gradient
buffer render terminal formula estimate variance request timeout
"""
WORDS = _WORDS.split()


def mixed(size, *, seed=0, math=True):
    """Prose, headings, lists, code, formulas, tables and quotes, about `size` characters."""
    random = Random(seed)

    def words(count):
        return " ".join(random.choices(WORDS, k=count))

    def number():
        return random.randrange(1000)

    kinds = [
        lambda: f"## {words(4).capitalize()}",
        lambda: (
            f"{words(12)} **{words(2)}** and `{words(1)}` with $x_{{{number()}}}^2$ {words(14)}."
        ),
        lambda: "\n".join(f"- {words(4)} *{words(1)}* {words(3)}" for _ in range(3)),
        lambda: f"```python\ndef f{number()}(x):\n    return x * {number()}  # {words(3)}\n```",
        lambda: f"{words(10)} [{words(2)}](https://example.org/{number()}) {words(18)}.",
        lambda: f"$$\n\\frac{{a + {number()}}}{{\\sqrt{{b^2 - {number()}}}}}\n$$",
        lambda: (
            "| Name | Value |\n|---|--:|"
            + "".join(f"\n| {words(2)} | {number()} |" for _ in range(3))
        ),
        lambda: f"> {words(16)}",
    ]
    blocks, length = [], 0
    while length < size:
        blocks.append(kinds[len(blocks) % len(kinds)]())
        length += len(blocks[-1]) + 2
    return "\n\n".join(block for block in blocks if math or "$" not in block)


def math_note(size, seed=0):
    """Sentences with two formulas each, and a display formula after every third."""
    random = Random(seed)

    def term():
        letter, number = random.choice("abxyz"), random.randrange(2, 99)
        forms = [rf"{letter}_{{{number}}}", rf"\frac{{{letter}}}{{{number}}}", rf"\alpha^{number}"]
        return random.choice([*forms, rf"\sum_{{i=1}}^{{{number}}} {letter}_i"])

    def sentence():
        words = [" ".join(random.choices(WORDS, k=9)) for _ in range(2)]
        return f"{words[0].capitalize()} ${term()}$ {words[1]} ${term()} + {term()}$."

    text = ""
    while len(text) < size:
        text += f"{sentence()} {sentence()} {sentence()}\n\n$${term()} = {term()} - {term()}$$\n\n"
    return text


def documents(*patterns):
    folder = Path(CORPUS, "documents")
    return [path.read_text("utf-8") for each in patterns for path in sorted(folder.glob(each))]


def _has_math(text):
    return str(render(text)) != str(render(text, config=Config(math=False)))


def chat_answers():
    """Answers of language models, with code and tables. Those with math count as notes."""
    if not CORPUS:
        return [mixed(9000, seed=seed, math=False) for seed in range(5)]
    return [text for text in documents("llm-*") if not _has_math(text)]


def math_notes():
    if not CORPUS:
        return [math_note(8000, seed) for seed in range(5)]
    return [*filter(_has_math, documents("llm-*", "math-*"))]


def answer_of(size):
    """The shortest answers, end to end."""
    return _cut("\n\n".join(sorted(chat_answers(), key=len)), size)


def note_of(size):
    return _cut(max(math_notes(), key=len), size)


def _cut(text, size):
    return text[: text.index("\n", size) + 1]


def hard_shapes():
    random = Random(1)

    def lines(pattern):
        return "".join(pattern.format(n, " ".join(random.choices(WORDS, k=5))) for n in range(5000))

    return {
        "5,000-line fence": "```python\n" + lines("x{} = call(1)  # {}\n") + "```\n",
        "5,000-line table": "| n | words |\n|---|---|\n" + lines("| {} | {} |\n"),
        "5,000-line list": lines("- item {} **{}**\n"),
        "5,000-line quote": lines("> line {} *{}*\n"),
        "1 MB line": " ".join(random.choices(WORDS, k=230_000))[:1_000_000],
    }
