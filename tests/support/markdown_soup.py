"""Random Markdown that is dense in the things that change how later lines parse."""

from random import Random

from hypothesis import strategies

randoms = strategies.integers(0, 2**32).map(Random)

PREFIXES = ["", "", "", "", "> ", "- ", "  ", "  ", "1. ", "    ", "\t", ">", "  - ", "> > ", "   "]
BODIES = [
    *["", "", "", "text", "more words here", "**bold** and *it*", "`code` $x^2$", "名前 🍵 👩‍🔬"],
    *["# head", "===", "---", "-", "***", "```", "```py", "~~~", '"""', "$$", "a+b", "$$x$$"],
    *["\\[", "\\]", "\\begin{align}", "\\end{align}", "| a | b |", "|---|--:|", "a | b", "--|--"],
    *["[r]: /u", '[r]: /v "open', 'title"', "[r]", "[a](b)", "[", "]: x", "![i](j.png)", "key: v"],
    *["```md", "```", "So $$", "$$", "[^1]: n", "a[^1]", "[!tip] t", "==h==", "[[w|x]]", ">= 5"],
    *["a<br>b", "x<sup>2</sup>", "<kbd>k</kbd>", "|-|"],
    *[":::tip T", ":::", "```{note}", ":k: v", "!!! note", "<x>", "</x>", "```{figure} f.png"],
    *["(t)=", "{ref}`a <b>`", "# h {#i}", "```{code-cell} py", ":::{math}"],
    *[
        "<div>",
        "<!--",
        "-->",
        "</div>",
        "[ ] task",
        "[!NOTE]",
        "&amp; \\*",
        "tail  ",
        "cr\r",
        "a\tb",
    ],
]


def line(random):
    return "".join(random.choices(PREFIXES, k=random.choice([0, 0, 1, 1, 2]))) + random.choice(
        BODIES
    )


def document(random, size=30):
    """Runs of one line are long enough to be cut into pieces."""
    lines = []
    while len(lines) < size:
        lines += [line(random)] * random.choice([1] * 20 + [3, 17, 20, 70])
    return "\n".join(lines) + random.choice(["", "\n"])


def edit(random, text):
    start = random.randint(0, len(text))
    end = min(len(text), start + random.choice([0, 0, 0, 1, 1, 3, 40]))
    insert = random.choice(
        ["", "\n", " ", "x", "`", "-", ">", "|", line(random), line(random) + "\n"]
    )
    return text[:start] + insert + text[end:], start + len(insert)
