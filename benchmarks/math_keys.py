"""Counts the keys that math shorthand saves, over the corpus's formulas that have a command.

RICHINPUT_CORPUS=DIR python benchmarks/math_keys.py [--spaced] [--sample N] [--failures]

Each formula is put into shorthand, with only the blanks and brackets that it needs. That is typed
through the planner: the opening delimiter, the shorthand, and Tab until the formula is left.
If the result does not draw exactly as the original does, the original's keys count instead. The
formula as written counts its delimiters too.
"""

import argparse
import json
import os
import random
import re
import sys
from functools import cache
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))

from typist import Typist

from assist import Planner, shorthand
from assist.commands import Vocabulary
from richinput.tex.formula import TexError, display_rows, inline_text, parse
from richinput.tex.parse.commands import renderable_commands, renderable_environments
from richinput.tex.parse.tokens import Tokens, tokenize, untokenize
from richinput.text.metrics import Metrics

CORPORA = ("math-textbook.jsonl", "math-answers.jsonl", "math-katex.jsonl")
TARGET = 0.35
commands = cache(renderable_commands)
VOCABULARY = Vocabulary(commands, renderable_environments)

WORDS = r"""
    \cdot *  * **  \ast **  \times xx  / //  \div -:  \circ @  \oplus o+  \otimes ox  \odot o.
    \wedge ^^  \land ^^  \vee vv  \lor vv  \cap nn  \cup uu  \bigcap nnn  \bigcup uuu  \pm +-
    \ne !=  \neq !=  \le <=  \leq <=  \ge >=  \geq >=  \notin !in  \subset sub  \subseteq sube
    \supset sup  \supseteq supe  \equiv -=  \cong ~=  \approx ~~  \sim ~  \propto prop  \to ->
    \Rightarrow =>  \Leftrightarrow <=>  \rightarrow ->  \leftarrow larr  \leftrightarrow harr
    \Leftarrow lArr  \mapsto |->  \uparrow uarr  \downarrow darr  \bmod mod  \epsilon eps
    \partial del  \nabla grad  \infty oo  \emptyset O/  \forall AA  \exists EE  \top TT  \angle /_
    \ldots ...  \dots ...  \{ {  \} }  \| ||  \langle <<  \rangle >>  \lfloor |__  \rfloor __|
    \lceil |~  \rceil ~|  \lvert |  \rvert |  \lVert ||  \rVert ||  \% %  \# #  \prime '
    \mathbf bb  \boldsymbol bm  \mathbb bbb  \mathcal cc  \mathfrak fr  \mathsf sf  \mathtt tt
    \mathrm rm  \overline bar  \overrightarrow vec  \widehat hat  \widetilde tilde  \underline ul
    \Longrightarrow ==>  \Longleftrightarrow iff  \underbrace ubrace  \overbrace obrace
    \implies ==>  \lambda lam  \sigma sig  \alpha alp  \theta the  \gamma gam  \omega ome
    \Lambda Lam  \Sigma Sig  \Gamma Gam  \Omega Ome  \Delta Del  \Theta The  \kappa kap
""".split()  # noqa: SIM905
SHORT = dict(zip(WORDS[::2], WORDS[1::2], strict=True))
BRACKETS = {"bmatrix": ("[", "]"), "pmatrix": ("(", ")"), "vmatrix": ("|", "|")}
BRACKETS |= {"cases": ("{", ":}"), "aligned": ("{:", ":}")}
SPACES = (r"\,", r"\;", r"\:", r"\>", "\\ ", "~")
UNSEEN = r"\\(?:!|displaystyle|textstyle|left|right|[bB]igg?[lr]?|limits|nonumber|notag)"


class Spare(NamedTuple):
    """A blank or a bracket that may not be needed. The two brackets of a pair share a number."""

    text: str
    number: int


class Translation:
    """Puts LaTeX into shorthand, as a list of symbols and spares."""

    def __init__(self, tokens):
        self.tokens, self.numbers = Tokens(tokens), count()
        self.is_in_integral = False
        self.symbols = []
        for symbol in self.rows():
            joint = text_of(self.symbols[-1])[-1] + text_of(symbol)[0] if self.symbols else ""
            letters = "".join(map(text_of, [*self.symbols[-1:], symbol]))
            # In an integral, a blank before a differential is a thin space.
            is_differential = self.is_in_integral and "d" in letters and len(letters) == 2
            if not is_differential and re.fullmatch(
                r"[a-zA-Z]{2}|\}[a-zA-Z]|\d\d|[-+<>=!~:*.][-+<>=~*/.:]|o[+.]|!i|\(:|:\)|O/", joint
            ):
                self.symbols.append(Spare(" ", next(self.numbers)))
            self.symbols.append(symbol)

    def spare(self, opener, symbols, closer):
        number = next(self.numbers)
        return [Spare(opener, number), *symbols, Spare(closer, number)]

    def rows(self):
        tokens = self.tokens.upcoming(10_000)
        symbols = flat(self.sequence())
        if not self.tokens.peek():
            return symbols
        self.tokens = Tokens([*tokens, r"\end", "{", "}"])  # Bare rows draw as these do.
        return self.environment("multline")

    def sequence(self):
        atoms = []
        while self.tokens.peek() not in ("", "}", "&", r"\\", r"\end"):
            is_group = self.tokens.peek() == "{"
            atom = [] if self.tokens.peek() in "_^" else self.atom()
            if is_group and self.tokens.peek() in ("_", "^"):
                atom = self.spare("{:", atom, ":}") if atom else ["{", "}"]
            while self.tokens.peek() in ("_", "^", "'"):
                mark = self.tokens.take()
                script = [] if mark == "'" else self.argument(is_script=True)
                atom += ["'"] if script == ["'"] else [mark, *script]
            atoms += [atom] if atom else []
        return list(with_gaps(atoms))

    def group(self):
        if not self.tokens.accept("{"):
            return [self.atom(digits=1)]
        atoms = self.sequence()
        self.tokens.take()
        return atoms

    def argument(self, is_script=False):
        atoms = self.group()
        symbols = flat(atoms)
        if len(symbols) == 1:
            return ["*"] if is_script and symbols == ["**"] else symbols
        may_be_bare = len(atoms) < 3 or atoms[1] == ["("] or set(atoms[0]) & {"|", "||"}
        return self.spare("(", symbols, ")") if may_be_bare else ["(", *symbols, ")"]

    def atom(self, digits=80):
        token = self.tokens.take()
        name = token[1:] if token[:1] == "\\" else ""
        if token.isdigit():
            return [token + self.tokens.matching(re.compile(rf"\d{{,{digits - 1}}}(\.\d+)?"))]
        if token == "{":
            self.tokens.push([token])
            return flat(self.group())
        if re.fullmatch(UNSEEN, token):
            self.tokens.accept(".")
            return []
        if token in SPACES:
            return [" " if self.is_in_integral and self.tokens.peek() == "d" else '" "']
        self.is_in_integral |= name.endswith("int")
        if name in ("dots", "ldots", "cdots"):
            return self.dots(name)
        if token == r"\operatorname" and self.tokens.accept("*"):
            return ["mathop", "rm", f"({untokenize(self.tokens.argument(token))})"]
        if token == r"\mid":
            return [" | "]
        if token == r"\begin":
            return self.environment(self.tokens.word(token))
        if name in ("frac", "dfrac", "tfrac"):
            return self.spare("{:", [*self.argument(), "/", *self.argument()], ":}")
        if name == "textbf":
            return ["bb", f'"{untokenize(self.tokens.argument(token))}"']
        if name in ("text", "textrm", "textit", "mbox"):
            text = re.sub(r"\\([%#&_ ])", r"\1", untokenize(self.tokens.argument(token)))
            if self.is_called(text):
                return [text]
            return ["text", f"({text})"] if '"' in text else [f'"{text}"']
        if name and re.fullmatch(shorthand.VERBATIM, name):
            text = untokenize(self.tokens.argument(token))
            if name in ("operatorname", "mathrm") and self.is_called(text):
                return [text]
            return [SHORT.get(token, name), text if len(text) == 1 else f"({text})"]
        if name == "sqrt" and (index := self.tokens.optional()):
            return ["root", "(", *index, ")", *self.argument()]
        symbols = [SHORT.get(token, name or token)]
        for _ in range(commands().get(name, 0)):
            symbols += self.argument()
        if symbols[0] == "bbb" and symbols[1:] in [[letter] for letter in "CNQRZ"]:
            return [symbols[1] * 2]
        if symbols[0] == "bb" and text_of(symbols[1])[1:].islower():
            symbols[0] = "mathbf"  # With a Greek letter, `bb` gives `\boldsymbol`.
        if symbols[0] == "bm":
            symbols[0] = "bb" if len(text_of(symbols[1])) > 1 else "bm"
            symbols[1:] = ["(", *symbols[1:], ")"] if symbols[0] == "bm" else symbols[1:]
        return symbols

    def is_called(self, name):
        """Whether a name needs no quotes, as shorthand sets it upright before a bracket."""
        reading = shorthand.read(f"{name}(x)", VOCABULARY)
        is_upright = reading and reading.tex == rf"\operatorname{{{name}}}(x)"
        return is_upright and self.tokens.peek() in ("(", "[", r"\left")

    def dots(self, name):
        is_centred = self.tokens.peek() in (*"+-=<>", r"\cdot", r"\times", r"\le", r"\ge")
        return ["..." if name == "dots" or is_centred == (name == "cdots") else name]

    def environment(self, name):
        if name == "array":
            raise TexError("shorthand has no column specification")
        rows = [[]]
        while True:
            cell = flat(self.sequence())
            mark = self.tokens.take()
            inner = cell[:-1] if mark != "&" and "matrix" not in name else cell
            rows[-1].append(self.spare("{:", cell, ":}") if "," in inner else cell)
            if mark == r"\\" and "".join(self.tokens.upcoming(1)) == "[":
                self.tokens.optional()
            if mark not in ("&", r"\\") or (mark != "&" and self.tokens.accept(r"\end")):
                break
            rows += [[]] if mark != "&" else []
        self.tokens.word(name)
        name = re.sub(r"^align\*?$", "aligned", name)
        is_plain = len(rows) > 1 and len({*map(len, rows)}) == 1
        if name == "aligned":
            is_plain = len(rows) > 1 and any(row[1:] and "=" in row[1][:2] for row in rows)
        opener, closer = BRACKETS[name] if name in BRACKETS and is_plain else (f"{name}(", ")")
        return [opener, *listed([["(", *listed(row), ")"] for row in rows]), closer]


def with_gaps(atoms):
    """Types blanks for a quad after a comma, or before a remark."""
    for before, atom, after in zip([[""], *atoms], atoms, [*atoms[1:], [""]], strict=False):
        last, first = text_of(before[-1]), text_of(after[0])
        is_remark = re.match('[("]', first) and re.fullmatch(r"\w|\d+|[)\]}]", last)
        is_gap = atom in (["quad"], ["qquad"]) and (is_remark or (last == "," and first))
        yield [" " * (len(atom[0]) - 2)] if is_gap else atom


def flat(atoms):
    return [symbol for atom in atoms for symbol in atom]


def listed(parts):
    return flat([",", *part] for part in parts)[1:]


def text_of(symbol):
    return symbol.text if isinstance(symbol, Spare) else symbol


def without_needless(numbers, is_right, dropped=frozenset()):
    """Drops as many of `numbers` as leave the formula right, by halving."""
    if not numbers or is_right(dropped | {*numbers}):
        return dropped | {*numbers}
    if len(numbers) == 1:
        return dropped
    dropped = without_needless(numbers[: len(numbers) // 2], is_right, dropped)
    return without_needless(numbers[len(numbers) // 2 :], is_right, dropped)


def shorthand_for(tex, display, meant, is_spaced):
    tokens = tokenize(tex)

    def kept(dropped):
        return [token for index, token in enumerate(tokens) if index not in dropped]

    def written(dropped):
        is_kept = (not isinstance(s, Spare) or s.number not in dropped for s in symbols)
        return "".join(map(text_of, compress(symbols, is_kept)))

    def draws_right(dropped):
        reading = shorthand.read(written(dropped), VOCABULARY)
        return reading and drawn(reading.tex, display) == meant

    spaces = [index for index, token in enumerate(tokens) if token in SPACES]
    if re.search(r"\\int.*[a-z] \\; ?d", tex):  # Without its space, that blank would still show.
        spaces = [index for index in spaces if "d" not in tokens[index : index + 3]]
    unseen = without_needless(spaces, lambda gone: drawn(untokenize(kept(gone)), display) == meant)
    symbols = Translation(kept(unseen)).symbols
    spares = sorted({(s.text == " ", s.number) for s in symbols if isinstance(s, Spare)})
    if is_spaced:
        neighbours = zip(symbols, symbols[1:], symbols[2:], strict=False)
        beside_names = {s for a, s, b in neighbours if len(text_of(a) + text_of(b)) > 2}
        spares = [(blank, n) for blank, n in spares if Spare(" ", n) not in beside_names]
    if not draws_right(()):
        return None
    return written(without_needless([number for _, number in spares], draws_right))


def drawn(tex, display):
    try:
        formula = parse(tex, display=display)
        return display_rows(formula, 200, Metrics()) if display else inline_text(formula)
    except TexError:
        return None


def keys_for(tex, display, is_spaced):
    """Returns the keys that give a formula that draws as `tex` does, or None."""
    meant, mark = drawn(tex, display), "$$" if display else "$"
    try:
        run = shorthand_for(tex, display, meant, is_spaced) if meant else None
    except TexError:
        return None
    # The last brackets are closed for the writer, and Tab takes them in.
    for typed in dict.fromkeys((run.rstrip(")]}"), run)) if run else ():
        typist = Typist(planner=Planner(commands, environments=renderable_environments))
        typist.retype(mark + typed)
        for tabs in (1, 2):
            source = typist.type("⇥").source
            is_left = typist.cursor == len(source) and source.endswith(mark, len(mark))
            if is_left and drawn(source[len(mark) : -len(mark)], display) == meant:
                return mark + typed + "⇥" * tabs
    return None


def report(name, results):
    plain, short = sum(row[0] for row in results), sum(row[1] for row in results)
    counts = (len(results), sum(row[1] < row[0] for row in results), plain, short)
    print(f"| {name} |", *(f"{each:,} |" for each in counts), f"{1 - short / plain:.1%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sample", type=int, metavar="N", help="print N random formulas' keys")
    parser.add_argument("--failures", action="store_true", help="list those typed out in full")
    parser.add_argument("--spaced", action="store_true", help="keep the blanks beside names")
    options = parser.parse_args()
    root = os.environ.get("RICHINPUT_CORPUS") or sys.exit("Set RICHINPUT_CORPUS.")
    print("| Corpus | Formulas | Shorter | Keys as written | With shorthand | Saved |")
    print("|---|---|---|---|---|---|")
    everything = []
    for name in CORPORA:
        results = []
        for record in map(json.loads, Path(root, name).read_bytes().splitlines()):
            tex, display = record["tex"], bool(record["display"])
            if re.search(r"\\[A-Za-z]", tex):
                plain = len(tex) + (4 if display else 2)
                keys = keys_for(tex, display, options.spaced)
                results.append((plain, min(plain, len(keys)) if keys else plain, tex, keys))
        report(name, results)
        everything += results
    report(f"All (target {TARGET:.0%})", everything)
    for _, _, tex, keys in random.sample(everything, options.sample or 0):
        print(f"\n{tex}\n{keys}")
    for _, _, tex, keys in everything if options.failures else ():
        if not keys:
            print(repr(tex))


if __name__ == "__main__":
    main()
