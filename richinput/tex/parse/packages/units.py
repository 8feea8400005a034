"""Units, as siunitx's commands or as their symbols typed out."""

from __future__ import annotations

import re

from richinput.tex.tree import TexError


def _table(entries: str) -> dict[str, str]:
    return dict(("\\" + entry).split("=") for entry in entries.split())


_PREFIXES = _table("""
    quecto=q ronto=r yocto=y zepto=z atto=a femto=f pico=p nano=n micro=μ milli=m centi=c deci=d
    deca=da deka=da hecto=h kilo=k mega=M giga=G tera=T peta=P exa=E zetta=Z yotta=Y ronna=R
    quetta=Q kibi=Ki mebi=Mi gibi=Gi tebi=Ti pebi=Pi exbi=Ei zebi=Zi yobi=Yi
""")
_UNITS = _table("""
    metre=m meter=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd
    becquerel=Bq degreeCelsius=°C celsius=°C coulomb=C farad=F gray=Gy hertz=Hz henry=H joule=J
    katal=kat lumen=lm lux=lx newton=N ohm=Ω pascal=Pa radian=rad siemens=S sievert=Sv
    steradian=sr tesla=T volt=V watt=W weber=Wb astronomicalunit=au bel=B decibel=dB dalton=Da
    day=d electronvolt=eV hectare=ha hour=h litre=L liter=L minute=min neper=Np tonne=t
    degree=° arcminute=′ arcsecond=″ percent=% bit=bit byte=B angstrom=Å bar=bar barn=b knot=kn
    mmHg=mmHg atomicmassunit=u
""")
# An abbreviation is a unit's symbol, alone or after one of these prefixes, with u for μ.
_ABBREVIATED = _table("""
    A=pnumk Hz=mkMGT mol=fpnumk V=pnumk l=hmu L=hmu g=fpnumk W=numkMG J=umk eV=mkMGT m=pnumcdk K=
    F=fpnum H=fpnum C=num N=mkM Pa=kMG ohm=mkM s=afpnum kWh= dB=
""")
ABBREVIATIONS = {
    f"\\{prefix}{name[1:]}": prefix.replace("u", "μ")
    + name[1:].replace("ohm", "Ω").replace("l", "L" if name == r"\l" else "l")
    for name, prefixes in _ABBREVIATED.items()
    for prefix in ("", *prefixes)
}
_SYMBOLS = {**ABBREVIATIONS, **_UNITS, r"\%": "%"}
# Outside a unit, these mean what they do in plain LaTeX.
SHARED_NAMES = {r"\degree", r"\percent", r"\bar", r"\square", r"\pm", *(f"\\{c}" for c in "lLHCN")}
_TYPED_OUT = {r"\mu": "μ", r"\upmu": "μ", r"\Omega": "Ω", r"\AA": "Å"}
_POWERS_BEFORE = {r"\square": "2", r"\cubic": "3"}
_POWERS_AFTER = {r"\squared": "2", r"\cubed": "3"}
_POWER = r"-?\d+(?:[./]\d+)?"

# The names that completion offers, with the number of their arguments.
COMMANDS = {
    **dict.fromkeys((*_PREFIXES, *_UNITS, *_POWERS_BEFORE, *_POWERS_AFTER, r"\per"), 0),
    **dict.fromkeys((r"\tothe", r"\raiseto"), 1),
}


def symbol_of(command: str) -> str:
    """Returns the symbol of a unit or a prefix, or "" if `command` is neither."""
    return _PREFIXES.get(command) or _SYMBOLS.get(command, "")


def follows_in_unit(name: str, token: str) -> bool:
    """Whether `token` goes on with a unit that has no braces around it, after its part `name`."""
    if name in _PREFIXES or name in _POWERS_BEFORE or name == r"\per":
        return token in COMMANDS or token in _SYMBOLS
    return token not in SHARED_NAMES and (token in COMMANDS or token in _SYMBOLS)


def unit(source: str) -> str:
    """Translates a unit. One that has any symbol typed out is kept in the order typed."""
    parts = re.findall(rf"(\\[A-Za-z]+|\\%) ?(?:\{{({_POWER})\}})?|([^ ])", source)
    if any(other or command in _TYPED_OUT for command, _, other in parts):
        return typed_unit(source)
    return _named_unit([(command, argument) for command, argument, _ in parts])


def _upright(symbol: str, power: str = "") -> str:
    return r"\mathrm{" + symbol.replace("%", r"\%") + "}" + (power and f"^{{{power}}}")


def _named_unit(commands: list[tuple[str, str]]) -> str:
    """Writes the units that follow a \\per after one slash, or as negative powers if all do."""
    factors: list[tuple[bool, str, str]] = []
    is_below, prefix, power = False, "", ""
    for command, argument in commands:
        if bool(argument) != (command in (r"\tothe", r"\raiseto")):
            raise TexError(f"misplaced {command}")
        if command == r"\per" and not (is_below or prefix):
            is_below = True
        elif command in _PREFIXES and not prefix:
            prefix = _PREFIXES[command]
        elif command in (*_POWERS_BEFORE, r"\raiseto") and not power:
            power = argument or _POWERS_BEFORE[command]
        elif command in (*_POWERS_AFTER, r"\tothe") and factors:
            if is_below or prefix or power or factors[-1][2]:
                raise TexError(f"misplaced {command}")
            factors[-1] = (*factors[-1][:2], argument or _POWERS_AFTER[command])
        elif command in _SYMBOLS:
            factors.append((is_below, prefix + _SYMBOLS[command], power))
            is_below, prefix, power = False, "", ""
        else:
            raise _not_a_unit(command)
    if is_below or prefix or power:
        raise TexError("unfinished unit")
    above = [_upright(symbol, power) for below, symbol, power in factors if not below]
    below = [_upright(symbol, power) for below, symbol, power in factors if below]
    if not above:
        inverses = ((symbol, f"-{power or 1}".removeprefix("--")) for _, symbol, power in factors)
        return r"\,".join(_upright(*inverse) for inverse in inverses)
    divisor = r"\,".join(below)
    return r"\,".join(above) + (f"/({divisor})" if below[1:] else divisor and f"/{divisor}")


def _not_a_unit(command: str) -> TexError:
    return TexError(f"misplaced {command}" if command in COMMANDS else f"unknown unit {command}")


def typed_unit(source: str, bare_powers: bool = False) -> str:
    """Translates a unit such as `kg.m/s^2`. With `bare_powers`, `mol-1` has a power too."""

    def spelled(found: re.Match[str]) -> str:
        command = found[1]
        if command in _POWERS_AFTER:
            return f"^{{{_POWERS_AFTER[command]}}}"
        typed = {r"\per": "/", r"\cdot": "*", r"\,": " ", **_TYPED_OUT}.get(command)
        if not (typed or symbol_of(command)):
            raise _not_a_unit(command)
        return typed or symbol_of(command)

    def written(part: re.Match[str]) -> str:
        symbol, count, power, gap, other = part.groups()
        if count:
            return count
        if other and other not in "/()1*·":
            raise TexError(f"{other} in a unit")
        if power and not part.start():
            raise TexError("a power of no unit")
        if power:
            return f"^{{{power.strip('^{}()')}}}"
        return _upright(symbol) if symbol else r"\," if gap else re.sub("[*·]", r"{\\cdot}", other)

    text = re.sub(r"(?:\{\})?\^(?:\\circ ?|\{\\circ\}|(?:o|\{o\})(?=[CF]))", "°", source)
    text = re.sub(r"(\\[A-Za-z]+|\\.) ?(?:\{\})?", spelled, text)
    text = re.sub(r" *([/*·]) *", r"\1", text).replace("//", "/")
    power = rf"\^(?:\{{{_POWER}\}}|\({_POWER}\)|-?\d+)"
    if bare_powers:
        power += r"|(?<=[^\W\d])-?\d+"
    count = r"(?:(?<=/)|(?<=/\())\d+(?:\.\d+)?"  # As in g/100 mL.
    return re.sub(rf"((?:[^\W\d_]|[°%′″])+)|({count})|({power})|([ .~]+)|(.)", written, text)
