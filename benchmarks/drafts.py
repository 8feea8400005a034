"""Seeded drafts for the benchmarks. No two blocks are alike, so no cache can stand in for work."""

from random import Random

WORDS = [
    "the",
    "of",
    "and",
    "to",
    "in",
    "is",
    "that",
    "for",
    "it",
    "as",
    "with",
    "was",
    "on",
    "be",
    "by",
    "at",
    "this",
    "have",
    "from",
    "or",
    "one",
    "had",
    "not",
    "but",
    "what",
    "all",
    "were",
    "when",
    "we",
    "there",
    "can",
    "an",
    "your",
    "which",
    "their",
    "said",
    "if",
    "do",
    "will",
    "each",
    "about",
    "how",
    "up",
    "out",
    "matrix",
    "gradient",
    "buffer",
    "render",
    "terminal",
    "formula",
    "estimate",
    "variance",
    "request",
    "timeout",
]


def mixed(size):
    """Prose, headings, lists, code, formulas, tables and quotes, about `size` characters."""
    random = Random(0)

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
    return "\n\n".join(blocks)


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
