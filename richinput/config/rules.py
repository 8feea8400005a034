"""What an option may hold.

`check` takes a value from Python and is strict. `read` takes one that a person typed into the
settings file, and first forgives letter case, stray spaces and quotes. Both return the value's
standard form, or raise ValueError with words that follow the option's name.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

OPENERS = "([{`$*~"
_ESCAPE_ADVICE = (
    "has a backslash that was read as an escape: "
    "use single quotes in TOML, or a raw string in Python"
)
_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def normalized(value: object) -> str:
    return str(value).strip().lower()


class Rule:
    expected = ""
    optional = False  # None is allowed, and means that richinput chooses.

    def accepts(self, value: object) -> bool:
        raise NotImplementedError

    def forgive(self, value: object) -> object:
        return value

    def check(self, value: object) -> object:
        if (value is None and self.optional) or self.accepts(value):
            return value
        raise ValueError(f"must be {self.expected}, not {value!r}")

    def read(self, value: object) -> object:
        if self.optional and normalized(value) in ("auto", "default", "none", ""):
            return None
        return self.check(self.forgive(value))


class Switch(Rule):
    expected = "true or false"

    def __init__(self, *, optional: bool = False) -> None:
        self.optional = optional

    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)

    def forgive(self, value: object) -> object:
        return _WORDS.get(normalized(value), value)


class Choice(Rule):
    def __init__(self, *choices: str) -> None:
        self.choices = choices
        self.expected = f"{', '.join(map(repr, choices[:-1]))} or {choices[-1]!r}"

    def accepts(self, value: object) -> bool:
        return value in self.choices

    def forgive(self, value: object) -> object:
        word = "off" if value is False else normalized(value)
        return word if word in self.choices else value


class Number(Rule):
    def __init__(self, least: int, most: int | None = None, *, optional: bool = False) -> None:
        self.least, self.most, self.optional = least, most, optional
        span = f"of {least} or more" if most is None else f"from {least} to {most}"
        self.expected = f"a whole number {span}"

    def accepts(self, value: object) -> bool:
        if isinstance(value, bool) or not isinstance(value, int):
            return False
        return self.least <= value and (self.most is None or value <= self.most)

    def forgive(self, value: object) -> object:
        whole = re.fullmatch(r"(\d{1,18})(\.0)?", normalized(value))
        return int(whole[1]) if whole else value


class Color(Rule):
    expected = "a hex colour such as '#5f87af'"
    optional = True

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and bool(re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value))

    def forgive(self, value: object) -> object:
        # A bare 123 could as well be a palette entry, so only six digits may go without the #.
        word = re.sub("^(?=[0-9a-f]{6}$)", "#", normalized(value))
        return word if isinstance(value, str) and self.accepts(word) else value

    def check(self, value: object) -> str | None:
        if super().check(value) is None:
            return None
        digits = normalized(value)[1:]
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


class Text(Rule):
    expected = "one line of text"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and not re.search("[\0-\x1f]", value)

    def forgive(self, value: object) -> object:
        return value.strip() if isinstance(value, str) else value


class Openers(Rule):
    expected = f"some of the characters {OPENERS}"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and set(value) <= set(OPENERS)

    def forgive(self, value: object) -> object:
        if value is False or normalized(value) in ("none", "off"):
            return ""
        # People list the openers, part them with blanks, or write their closers too.
        joined = "".join(map(str, value)) if isinstance(value, list) else value
        return (
            re.sub(r"[\s,]|(?<=\()\)|(?<=\[)]|(?<={)}", "", joined)
            if isinstance(joined, str)
            else value
        )


class Patterns(Rule):
    expected = "a list of regular expressions"

    def accepts(self, value: object) -> bool:
        return isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)

    def forgive(self, value: object) -> object:
        return [value] if isinstance(value, str) else value

    def check(self, value: object) -> tuple[str, ...]:
        super().check(value)
        assert isinstance(value, Sequence)
        for pattern in value:
            if "\b" in pattern:
                raise ValueError(f"pattern {pattern!r} {_ESCAPE_ADVICE}")
            try:
                re.compile(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                raise ValueError(f"has a bad pattern {pattern!r}: {error}") from None
        return tuple(value)


class Table(Rule):
    """A mapping whose entries stand or fall one by one."""

    expected = "a table"

    def check_entry(self, name: str, value: object) -> object:
        raise NotImplementedError

    def forgive_entry(self, name: str, value: object) -> tuple[str, object]:
        return name.strip(), value

    def accepts(self, value: object) -> bool:
        return isinstance(value, Mapping) and all(isinstance(name, str) for name in value)

    def check(self, value: object) -> dict[str, object]:
        super().check(value)
        assert isinstance(value, Mapping)
        return {name: self.check_entry(name, entry) for name, entry in value.items()}


class Macros(Table):
    def check_entry(self, name: str, value: object) -> object:
        if not isinstance(value, str):
            raise ValueError(f"entry {name!r} must be TeX in a string, not {value!r}")
        # In double quotes, \beta, \frac, \rho and \text start with a control character.
        if re.search("[\0-\x1f]", name) or re.search("[\0-\x1f][a-z]", value):
            raise ValueError(f"entry {name!r} {_ESCAPE_ADVICE}")
        if not re.fullmatch(r"\\?[A-Za-z]+", name):
            raise ValueError(f"entry {name!r} must be named by letters, such as \\R")
        return value


# prompt_toolkit's key names, and the chords that only newer keyboard protocols can send.
_KEY = (
    r"([cas]-){0,3}(\S|space|tab|enter|escape|backspace)"
    r"|([cas]-){0,3}(left|right|up|down|home|end|insert|delete|pageup|pagedown)"
    r"|(c-)?f([1-9]|1\d|2[0-4])"
)
_MODIFIER = re.compile(r"\b(ctrl|control|shift|alt|meta|option)\s*[-+]\s*(?=\S)", re.IGNORECASE)
_OTHER_NAMES = {"control": "ctrl", "meta": "alt", "option": "alt"}
_OTHER_NAMES |= {"esc": "escape", "return": "enter", "del": "delete"}


def _written(spoken: re.Match[str]) -> str:
    """Writes modifiers, in any order, as a key's prefix. Alt with no Ctrl is Escape first."""
    ctrl, alt, shift = (name in spoken[0] for name in ("ctrl", "alt", "shift"))
    return ("c-" + "a-" * alt if ctrl else "escape " * alt) + "s-" * shift


class Keys(Table):
    def __init__(self, actions: Sequence[str]) -> None:
        self._action = Choice(*actions)

    def check_entry(self, name: str, value: object) -> object:
        if not self._action.accepts(name):
            raise ValueError(f"has no action {name!r}; choose {self._action.expected}")
        sequences = value if isinstance(value, list | tuple) else [value]
        for sequence in sequences:
            keys = sequence.split() if isinstance(sequence, str) else []
            if not keys or not all(re.fullmatch(_KEY, key) for key in keys):
                raise ValueError(f"entry {name!r} must be keys such as 'c-x t', not {sequence!r}")
        return value if isinstance(value, str) else tuple(sequences)

    def forgive_entry(self, name: str, value: object) -> tuple[str, object]:
        action = re.sub(r"[\s_]+", "-", normalized(name))
        if isinstance(value, list):
            return action, [self.forgive_entry(name, sequence)[1] for sequence in value]
        if not isinstance(value, str):
            return action, value
        # A lone letter keeps its case: T is not t.
        keys = _MODIFIER.sub(r"\1+", value).split()
        sequence = " ".join(key if len(key) == 1 else key.lower() for key in keys)
        sequence = re.sub("[a-z]+", lambda word: _OTHER_NAMES.get(word[0], word[0]), sequence)
        return action, re.sub(r"((ctrl|alt|shift)\+)+", _written, sequence) or []
