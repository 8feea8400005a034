"""The physics package: brackets, vectors, derivatives, Dirac's notation and matrices.

A name that plain LaTeX has too, such as \\div or \\Re, keeps its plain meaning unless what follows
it shows that the package's is meant. \\var is left out: in most notes it is a variance.
"""

from __future__ import annotations

import re
from functools import partial

from richinput.tex.parse.packages.calls import Call, Translator, named, template
from richinput.tex.parse.tokens import untokenize
from richinput.tex.tree import TexError

_CLOSERS = {"(": ")", "[": "]", "|": "|", "{": "}"}
_MATRICES = {"(": "pmatrix", "[": "bmatrix", "|": "vmatrix", "{": "matrix"}
_OPERATORS = {"trace": "tr", "Trace": "Tr", "Residue": "Res"} | {
    name: name for name in ("rank", "erf", "asin", "acos", "atan", "acsc", "asec", "acot")
}
_WORDS = "if then else otherwise unless given using assume since let for all even odd integer"
_WORDS += " and or as in"
_INNER_PRODUCT = r"\left\langle{{{}}}\middle|{{{}}}\right\rangle"
_TEMPLATES = {
    "abs absolutevalue vqty": r"\left|{#1}\right|",
    "norm": r"\left\|{#1}\right\|",
    "pqty": r"\left({#1}\right)",
    "bqty": r"\left[{#1}\right]",
    "Bqty": r"\left\{{#1}\right\}",
    "order": r"\mathcal{O}\left({#1}\right)",
    "comm commutator": r"\left[{#1},{#2}\right]",
    "acomm acommutator anticommutator pb poissonbracket": r"\left\{{#1},{#2}\right\}",
    "flatfrac": r"{#1}/{#2}",
    "vdot dotproduct": r"\cdot",
    "cross cp crossproduct": r"\times",
    "divisionsymbol": "÷",
    "grad gradient": r"\nabla",
    "divergence": r"\nabla\cdot",
    "curl": r"\nabla\times",
    "laplacian": r"\nabla^{2}",
    "mel matrixel matrixelement": r"\left\langle{#1}\middle|{#2}\middle|{#3}\right\rangle",
    "vev": r"\left\langle 0\middle|{#1}\middle|0\right\rangle",
    "pmqty spmqty": r"\begin{pmatrix}#1\end{pmatrix}",
    "bmqty sbmqty": r"\begin{bmatrix}#1\end{bmatrix}",
    "vmqty svmqty mdet smdet matrixdeterminant": r"\begin{vmatrix}#1\end{vmatrix}",
    "qc qcomma": r",\quad",
    **{name: rf"\operatorname{{{shown}}}" for name, shown in _OPERATORS.items()},
}


def _bracketed(call: Call, closers: dict[str, str]) -> tuple[str, str]:
    """Takes an argument in any of the brackets. Returns its opener and its content."""
    call.skip_sizing()
    opener = call.tokens.take()
    if opener not in closers:
        raise TexError(f"{call.name} needs a bracket")
    closer = closers[opener]
    content = call.tokens.until(closer)
    while closer in ")]" and content.count(opener) > content.count(closer):
        content += [closer, *call.tokens.until(closer)]
    return opener, untokenize(content)


def _fenced(opener: str, body: str, closer: str) -> str:
    left, right = opener.replace("{", r"\{"), closer.replace("}", r"\}")
    return rf"\left{left}{{{body}}}\right{right}"


def quantity(call: Call) -> str:
    opener, body = _bracketed(call, _CLOSERS)
    return _fenced(opener, body, _CLOSERS[opener])


def _matrix(call: Call) -> str:
    opener, body = _bracketed(call, _CLOSERS)
    return rf"\begin{{{_MATRICES[opener]}}}{body}\end{{{_MATRICES[opener]}}}"


def _evaluated(call: Call) -> str:
    opener, body = _bracketed(call, {"{": "}", "(": "|", "[": "|"})
    return _fenced("." if opener == "{" else opener, body, "|")


def _operator(call: Call) -> str:
    """These show the braces around their argument, as `\\tr{A + B}` needs."""
    body = call.further_argument()
    return rf"\operatorname{{{call.name[1:]}}}" + ("" if body is None else _fenced("{", body, "}"))


def _vector(accent: str, call: Call) -> str:
    """A star makes it italic. As \\mathbf has no small Greek in print, Greek is always so."""
    starred = call.tokens.accept("*")
    body = call.argument()
    font = r"\boldsymbol" if starred or re.fullmatch(r"\\[a-z]+", body) else r"\mathbf"
    return f"{accent}{{{font}{{{body}}}}}"


def _order(call: Call) -> str:
    """Takes the order of a derivative, as a superscript."""
    order = call.option()
    if re.search("[=,]", order):  # Other packages give these commands lists and keys.
        raise TexError(f"{call.name} takes one order")
    return order and f"^{{{order}}}"


def _derivative(sign: str, call: Call) -> str:
    call.tokens.accept("*")
    order, first, second = _order(call), call.argument(), call.further_argument()
    function, variable = ("", first) if second is None else (first, second)
    if re.fullmatch("[^,({]*,.*", variable):
        raise TexError(f"{call.name} takes each variable in its own braces")
    other = call.further_argument() if sign == r"\partial" else None
    if other is None:
        return rf"\frac{{{sign}{order}{{{function}}}}}{{{sign}{{{variable}}}{order}}}"
    if order not in ("", "^{2}"):
        raise TexError(f"{call.name} of two variables is of order 2")
    return rf"\frac{{{sign}^{{2}}{{{function}}}}}{{{sign}{{{variable}}}{sign}{{{other}}}}}"


def _differential(call: Call) -> str | None:
    """Without an order, \\dd is the symbol ⅆ."""
    order = _order(call)
    return None if call.name == r"\dd" and not order else rf"\mathrm{{d}}{order}"


def _divergence(call: Call) -> str | None:
    """Nothing is divided by a vector, so before one \\div is a divergence."""
    following = untokenize(call.tokens.upcoming(4))
    return r"\nabla\cdot" if re.match(r"[ {(]*\\(v[abu]|vector[a-z]+)\b", following) else None


def _states(call: Call) -> tuple[str, str]:
    """Takes two states, or one that stands for both."""
    call.skip_sizing()
    first, second = call.argument(), call.further_argument()
    if second is None and (call.name == r"\op" or re.search("[,|]", first)):
        raise TexError(f"{call.name} takes two states")  # It is likely someone's own macro.
    return first, first if second is None else second


def _inner_product(call: Call) -> str:
    return _INNER_PRODUCT.format(*_states(call))


def _outer_product(call: Call) -> str:
    return r"\left|{{{}}}\right\rangle\left\langle{{{}}}\right|".format(*_states(call))


def _bra(call: Call) -> str | None:
    """A bra shares its bar with a ket that follows it."""
    call.skip_sizing()
    state = call.tokens.argument(call.name)
    if call.tokens.peek() not in (r"\ket", r"\Ket") or call.is_macro(call.tokens.peek()):
        call.tokens.push(["{", *state, "}"])
        return None
    call.tokens.take()
    call.skip_sizing()
    return _INNER_PRODUCT.format(untokenize(state), call.argument())


def _braket(call: Call) -> str | None:
    """With one argument it is the braket package's, which holds its own bar."""
    call.skip_sizing()
    first = call.tokens.argument(call.name)
    is_physics = call.tokens.peek() == "{" and not {"|", r"\mid", r"\vert"} & set(first)
    call.tokens.push(["{", *first, "}"])
    return _inner_product(call) if is_physics else None


def _expectation(call: Call) -> str:
    call.skip_sizing()
    body, state = f"{{{call.argument()}}}", call.further_argument()
    if state is not None:
        body = rf"{{{state}}}\middle|{body}\middle|{{{state}}}"
    return rf"\left\langle{body}\right\rangle"


def _spaced_text(word: str | None, call: Call) -> str:
    lead = "" if call.tokens.accept("*") else r"\quad"
    return rf"{lead}\text{{{word or call.argument()}}}\quad"


TRANSLATORS = {
    **{f"\\{name}": template(body) for names, body in _TEMPLATES.items() for name in names.split()},
    **{f"\\q{word}": Translator(partial(_spaced_text, word)) for word in _WORDS.split()},
    **named("qq qqtext", Translator(partial(_spaced_text, None), 1)),
    **named("quantity", Translator(quantity, 1)),
    **named("mqty smqty matrixquantity", Translator(_matrix, 1)),
    **named("eval evaluated", Translator(_evaluated, 1)),
    **named("tr Tr Res", Translator(_operator)),
    **named("vb vectorbold", Translator(partial(_vector, ""), 1)),
    **named("va vectorarrow", Translator(partial(_vector, r"\vec"), 1)),
    **named("vu vectorunit", Translator(partial(_vector, r"\hat"), 1)),
    **named("dv derivative", Translator(partial(_derivative, r"\mathrm{d}"), 2)),
    **named("pdv pderivative partialderivative", Translator(partial(_derivative, r"\partial"), 2)),
    **named("fdv fderivative functionalderivative", Translator(partial(_derivative, r"\delta"), 2)),
    **named("dd differential", Translator(_differential)),
    **named("div", Translator(_divergence)),
    **named("bra Bra", Translator(_bra, 1)),
    **named("ket", Translator(Call.skip_sizing, 1)),
    **named("braket", Translator(_braket, 1)),
    **named("ip innerproduct", Translator(_inner_product, 2)),
    **named("op dyad ketbra outerproduct", Translator(_outer_product, 2)),
    **named("ev expval expectationvalue", Translator(_expectation, 1)),
}
