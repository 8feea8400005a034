"""How much of the formula corpora renders as text, whether anything is lost, and how fast.

RICHINPUT_CORPUS=DIR python benchmarks/math_corpus.py [--sample N] [--failures]
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import statistics
import sys
import time
import unicodedata
from collections import Counter
from pathlib import Path

from latex2mathml.symbols_parser import convert_symbol

from richinput.tex.formula import TexError, display_rows, expand_macros, inline_text, parse
from richinput.text.metrics import Metrics

CORPORA = ("math-textbook.jsonl", "math-answers.jsonl", "math-katex.jsonl")
WIDTH = 80

# Arguments that are settings, and that TeX does not print either.
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_LENGTH = r"\s*-?[\d.]+\s*[a-z]{2}"
_UNPRINTED = re.compile(
    rf"\\begin\{{(?:d?array|subarray|align(?:ed)?at\*?)\}}\s*{_GROUP}"
    rf"|\\begin\{{\w*matrix\*\}}\[.\]|\\genfrac[^\d]*[\d.]*\w*\}}(?:{_GROUP}|\d)"
    rf"|\\fcolorbox{_GROUP}{_GROUP}|\\\\\s*\[{_LENGTH}\]|\\(?:m?kern|[hm]skip){_LENGTH}"
    rf"|\\(?:begin|end|color|textcolor|colorbox|label|[hv]?phantom|[hm]space\*?|raisebox|unicode|kern)"
    rf"\s*{_GROUP}|\\(?:smash|cfrac)\[\w+\]|\\(?:left|right|middle|[bB]igg?[lmr]?)\s*(?:[<>]|\\[lg]t)"
    r"|\\(?:tag|operatorname)\*|---?|\\not(?![a-z])\s*(?:\\[a-zA-Z]+|.)|\\[=/>!]"
)
_OPERATORS = "+−=<>/!∗±∓×÷·≤≥≠≈≡∈∉⊂⊆⊃⊇∪∩∧∨¬→←⇒⇔⟹⟺∀∃∂∇∞∑∏∫⊗⊕⊙∝"
_GREEK = re.compile(
    "(var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma"
    "|tau|upsilon|phi|chi|psi|omega)",
    re.IGNORECASE,
)
_FUNCTIONS = re.compile("(arc)?(sin|cos|tan|cot|sec|csc)h?|exp|log|ln|lim|max|min|det|gcd|sup|inf")
_SAME = str.maketrans({"-": "−", "*": "∗", "⌠": "∫", "═": "="})


def _counted(text: str) -> Counter[str]:
    plain = unicodedata.normalize("NFKD", text).translate(_SAME)
    return Counter(char for char in plain if char.isalnum() or char in _OPERATORS)


def lost(tex: str, output: str) -> Counter[str]:
    """The letters, digits and operators that `tex` has more of than `output`.

    It reads the source with regular expressions, so that it shares no mistake with the parser.
    """

    def printed(command: re.Match[str]) -> str:
        name = command[0][1:]
        if _FUNCTIONS.fullmatch(name):
            return name
        char = chr(int(convert_symbol(command[0]) or "20", 16))
        return char if char in _OPERATORS or _GREEK.fullmatch(name) else " "

    source = re.sub(r"\\verb(\W)(.*?)\1", r" \2", expand_macros(tex, {}))
    source = _UNPRINTED.sub(" ", source)
    return _counted(re.sub(r"\\[a-zA-Z]+|\\.", printed, source)) - _counted(output)


def rendered(tex: str, display: bool) -> str:
    """Raises TexError if the formula stays source."""
    formula = parse(tex)
    if not display:
        return inline_text(formula)
    rows = display_rows(formula, WIDTH, Metrics())
    if rows is None:
        raise TexError("does not fit")
    return "\n".join(rows)


def _report(name: str, records: list[dict[str, str]], failures: bool) -> None:
    ours, shown, lossy = [], 0, 0
    for record in records:
        tex = record["tex"]
        start = time.perf_counter()
        try:
            output = rendered(tex, bool(record["display"]))
            ours.append(time.perf_counter() - start)
        except TexError as error:
            if failures:
                print(f"  {error}: {tex!r}")
            continue
        shown += 1
        if missing := lost(tex, output):
            lossy += 1
            print(f"  LOST {dict(missing)}: {tex!r}")
    median = statistics.median(ours)
    print(
        f"{name:20} {shown:5} of {len(records):5} render ({shown / len(records):6.1%}), "
        f"{lossy} lose a symbol; median {median * 1e3:.2f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="N", help="print N random formulas to read")
    parser.add_argument("--failures", action="store_true", help="list those that stay source")
    arguments = parser.parse_args()
    root = os.environ.get("RICHINPUT_CORPUS") or sys.exit("Set RICHINPUT_CORPUS.")
    corpora = {
        name: [json.loads(line) for line in Path(root, name).read_bytes().splitlines()]
        for name in CORPORA
    }
    if not arguments.sample:
        parse("x")  # imports
        for name, records in corpora.items():
            _report(name, records, arguments.failures)
        return
    for record in random.sample([r for rs in corpora.values() for r in rs], arguments.sample):
        try:
            output = rendered(record["tex"], record["display"])
        except TexError as error:
            output = f"stays source: {error}"
        print(f"{record['tex']}\n\n{output}\n{'─' * WIDTH}")


if __name__ == "__main__":
    main()
