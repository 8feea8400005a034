"""Drafts that are hard on a parser, a layout or a terminal."""

AWKWARD = {
    "200-deep list": "".join("  " * depth + "- x\n" for depth in range(200)),
    "200 markers on a line": "- > " * 100 + "x\n",
    "quoted headings": "> # h\nx\n" * 3000,
    "50,000 image openers": "![" * 50_000,
    "image openers on lines": ("![" * 8000 + "\n") * 6,
    "emphasis openers": "*a **b " * 2300,
    "emphasis pairs": "*a* `b` " * 2000,
    "dollars": "$a " * 5000,
    "formulas on a line": "".join(f"$x_{{{n}}}$ " for n in range(1400)),
    "bracket openers": "\\(" * 8000,
    "backtick runs": " ".join("`" * n for n in range(1, 170)),
    "open links": "[a](" * 4000,
    "open tags": "a <b " * 3000,
    "spaces in a heading": "# a" + " " * 16_000 + "b\n",
    "1 MB line": "word " * 200_000,
    "1 MB word": "x" * 1_000_000,
    "1 MB of Chinese": "名前" * 170_000,
    "blank lines": "\n" * 200_000,
    "self-doubling macro": "$$\\newcommand{\\a}{\\a\\a}\\a$$\n",
    "2,000 nested fractions": "$$\n" + "\\frac{1}{" * 2000 + "x" + "}" * 2000 + "\n$$\n",
    "500-column table": "|"
    + "a|" * 500
    + "\n|"
    + "-|" * 500
    + "\n"
    + ("|" + "*b*|" * 500 + "\n") * 20,
    "combining marks": "**e" + "\u0301" * 5000 + "**\n",
    "zero-width spaces": "a" + "\u200b" * 16_000,
    "a long target, often used": "[a]: /" + "u" * 10_000 + "\n\n" + "[a] " * 900,
    "flags": "🇫🇷" * 4000,
    "NUL and surrogates": "# a\0b \ud800 \udfff\n\n|\0|\n|-|\n|\ud800|\n",
    "definitions": "".join(f"[r{n}]: /u\n" for n in range(3000)) + "\n[r1]",
}
