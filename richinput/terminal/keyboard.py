"""Reads key names, and the keys of kitty's keyboard protocol and xterm's modifyOtherKeys."""

from __future__ import annotations

from typing import NamedTuple
from unicodedata import category

from richinput.text.patterns import lazy_pattern

SHIFT, ALT, CONTROL = 1, 2, 4
_LOCKS = 64 | 128
_PREFIXES = {"c-": CONTROL, "a-": ALT, "s-": SHIFT}

# Flag 1 tells keys apart. Flag 4 adds each key's shifted and Latin forms, without which
# Ctrl+C would be lost on a Cyrillic or Greek layout.
KITTY_KEYBOARD_ON = "\x1b[>1u\x1b[=4;2u"
KITTY_KEYBOARD_OFF = "\x1b[<u"
# Level 1 of modifyOtherKeys changes only keys that had no code of their own.
OTHER_KEYS_ON = "\x1b[>4;1m"
OTHER_KEYS_OFF = "\x1b[>4;0m"

_CODES = {"tab": 9, "enter": 13, "escape": 27, "space": 32, "backspace": 127}
_KEYPAD = (
    *"0123456789./*-+", "enter", "=", ",",
    "left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete",
)  # fmt: skip
_NAMES = (
    {code: name for name, code in _CODES.items()}
    | {8: "backspace"}
    | dict(enumerate(_KEYPAD, 57399))
    | {57376 + n: f"f{13 + n}" for n in range(12)}
)
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_LETTER |= {"P": "f1", "Q": "f2", "S": "f4"}
_BY_NUMBER = {2: "insert", 3: "delete", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_BY_NUMBER |= {
    number: f"f{n}" for n, number in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_KNOWN = {*_NAMES.values(), *_BY_LETTER.values(), *_BY_NUMBER.values()}

_US_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
# What older terminals send for Control with a key that has no control character of its own.
_WITH_CONTROL = {"[": "escape", "3": "escape", "8": "c-h", "?": "c-h"} | {
    key: f"c-{control}"
    for keys, control in (("2@`", "@"), ("4\\|", "\\"), ("5]}", "]"), ("6^~", "^"), ("7_/-", "_"))
    for key in keys
}
_PLAIN = {"tab": "c-i", "enter": "c-m", "backspace": "c-h", "space": " ", "escape": "escape"}

# The key in each letter's place on the standard Russian layout, then Ukrainian's and Belarusian's.
_CYRILLIC = dict(
    zip(
        "йцукенгшщзхъфывапролджэячсмитьбюёіїєў",
        "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'o",
        strict=True,
    )
)
# Hebrew and Greek have punctuation in these letters' places. A Latin layout's keeps its meaning.
_PUNCTUATION_ON_LETTERS = {("'", "w"), ("/", "q"), (";", "q")}
_LAST_LATIN = "\u02ff"

_NUMBER = r"(\d{0,7})"
_KITTY = lazy_pattern(
    rf"\x1b\[{_NUMBER}(?::{_NUMBER})?(?::{_NUMBER})?"  # The key, its shifted form and its base key.
    rf"(?:;{_NUMBER}(?::(\d))?(?:;([\d:]*))?)?(.)"  # Modifiers, event type, text and final letter.
)
_XTERM = lazy_pattern(r"\x1b\[27;(\d{1,3});(\d{1,7})~")


class Chord(NamedTuple):
    """One key, as a character or a name such as "enter", with its modifiers."""

    key: str
    modifiers: int = 0

    @classmethod
    def parse(cls, name: str) -> Chord:
        """Read a name such as "c-a-i". Raises ValueError if there is no such key."""
        key, modifiers = name, 0
        while len(key) > 2 and key[:2].lower() in _PREFIXES:
            key, modifiers = key[2:], modifiers | _PREFIXES[key[:2].lower()]
        if len(key) > 1 or modifiers & CONTROL:
            key = key.lower()
        if len(key) != 1 and key not in _KNOWN:
            raise ValueError(f"{name!r} is not a key name such as 'c-x', 's-enter' or 'f2'")
        return cls(key, modifiers)

    @property
    def code(self) -> int | None:
        """The code point, for a key that types a character."""
        return ord(self.key) if len(self.key) == 1 else _CODES.get(self.key)

    def legacy_keys(self) -> tuple[str, ...]:
        """What an older terminal sends for this chord, in prompt_toolkit's key names."""
        return ("escape",) * bool(self.modifiers & ALT) + (self._without_alt(),)

    @property
    def lacks_control_code(self) -> bool:
        """Whether Control is held with a character that has no control code, as in Ctrl+comma."""
        return bool(self.modifiers & CONTROL) and len(self._without_alt()) == 1

    @property
    def has_legacy_twin(self) -> bool:
        """Whether older terminals send the same for this chord as for a commoner one."""
        held = self.modifiers & ~ALT
        if self.key == "tab":
            return self.modifiers not in (0, SHIFT)
        if self.key in _PLAIN:
            return bool(held) and (self.key, held) != ("space", CONTROL)
        if len(self.key) > 1 or not held & CONTROL:
            return False
        if held & SHIFT or self.lacks_control_code:
            return True
        return self.key == "i" and self.modifiers != CONTROL

    def _without_alt(self) -> str:
        key, shift, control = self.key, self.modifiers & SHIFT, self.modifiers & CONTROL
        if key == "tab" and shift:
            return "s-tab"
        if key == "space" and control:
            return "c-@"
        if key in _PLAIN:
            return _PLAIN[key]
        if len(key) > 1:
            return "c-" * bool(control) + "s-" * bool(shift) + key
        if shift:
            key = _US_SHIFTED.get(key, key.upper()[0])
        if not control:
            return key
        return (
            f"c-{key.lower()}" if key.isascii() and key.isalpha() else _WITH_CONTROL.get(key, key)
        )


def decode_key(sequence: str) -> Chord | str | None:
    """Returns the chord that a whole CSI sequence stands for, or the text that it types.

    Returns None for any other sequence, and for a key that we cannot use.
    """
    if match := _XTERM.fullmatch(sequence):
        return _character_chord(int(match[2]), 0, 0, max(0, int(match[1]) - 1))
    if not (match := _KITTY.fullmatch(sequence)):
        return None
    code, shifted, base, held, event = (int(part or 0) for part in match.groups()[:5])
    text, final = match.groups()[5:]
    modifiers = max(0, held - 1) & ~_LOCKS
    if event == 3 or modifiers > SHIFT | ALT | CONTROL:  # A release, or Super and the like.
        return None
    if final == "^":  # rxvt ends a key that is pressed with Control so.
        final, modifiers = "~", CONTROL
    if final != "u":
        name = _BY_NUMBER.get(code) if final == "~" else code <= 1 and _BY_LETTER.get(final)
        return Chord(name, modifiers) if name and text is None else None
    if text and not modifiers & (ALT | CONTROL):
        typed = "".join(_character(int(part or 0)) for part in text.split(":"))
        if typed:
            return typed
    return _character_chord(code, shifted, base, modifiers)


def _character(code: int) -> str:
    """Returns "" for a control, and for private use, where media and modifier keys are."""
    is_text = code <= 0x10FFFF and category(chr(code)) not in ("Cc", "Co", "Cs")
    return chr(code) if is_text else ""


def _character_chord(code: int, shifted: int, base: int, modifiers: int) -> Chord | None:
    if code in _NAMES:
        return Chord(_NAMES[code], modifiers)
    key = _character(code)
    if latin := _shortcut_key(key, _character(base), modifiers):
        key = latin
    elif modifiers & SHIFT and shifted and not (modifiers & CONTROL and "a" <= key <= "z"):
        key, modifiers = _character(shifted), modifiers & ~SHIFT
    if not key:
        return None
    return Chord(key.lower()[0] if modifiers & CONTROL else key, modifiers)


def latin_twin(letter: str) -> str:
    """The character on the same key of a US keyboard as a Cyrillic `letter`, or else ""."""
    twin = _CYRILLIC.get(letter.lower(), "")
    return twin.upper() if letter.isupper() else twin


def _shortcut_key(key: str, base: str, modifiers: int) -> str:
    """Returns the key that a shortcut means on a layout with no Latin letters, or else "".

    `base` is the key in the same place on a US keyboard, if the terminal has said.
    """
    is_foreign = key > _LAST_LATIN or (key, base) in _PUNCTUATION_ON_LETTERS
    if modifiers & (CONTROL | ALT) and is_foreign:
        return base or latin_twin(key.lower())
    return base if modifiers & CONTROL and not key.isascii() else ""
