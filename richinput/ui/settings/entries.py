"""One row of the menu: how its value reads, what it offers, and what typed text means."""

from __future__ import annotations

from dataclasses import dataclass

from richinput.config.options import DEFAULT_KEYS, RULES, Config
from richinput.config.rules import Choice, Number, Switch, Table
from richinput.ui.paint.hints import spoken

# Each preset as a line, as a fill on a dark background, and as a fill on a light one.
# All are in the 256-colour palette, where subtler tints would turn grey.
_PRESETS = {
    "grey": ("#808080", "#303030", "#e4e4e4"),
    "red": ("#d75f5f", "#5f0000", "#ffd7d7"),
    "orange": ("#d7875f", "#875f00", "#ffd7af"),
    "yellow": ("#afaf00", "#5f5f00", "#ffffd7"),
    "green": ("#5faf5f", "#005f00", "#d7ffd7"),
    "teal": ("#00afaf", "#005f5f", "#d7ffff"),
    "blue": ("#5f87d7", "#00005f", "#afd7ff"),
    "purple": ("#af87d7", "#5f0087", "#d7d7ff"),
    "pink": ("#d75faf", "#87005f", "#ffd7ff"),
}


@dataclass(frozen=True)
class Entry:
    """A row of the menu. Its methods deal in the whole option, even if it shows one key of it."""

    option: str
    label: str
    help: str

    def choices(self, light: bool) -> dict[str, object]:
        """Maps the name of each value on offer to that value. If none is, the user types one."""
        rule = RULES[self.option]
        values: list[object] = []
        if isinstance(rule, Switch):
            values = [*[None] * rule.optional, True, False]
        elif isinstance(rule, Choice):
            values = [*rule.choices]
        elif isinstance(rule, Number) and rule.most is not None:
            values = [*range(rule.least, rule.most + 1)]
        return {_word(value): value for value in values}

    def shown(self, config: Config) -> str:
        return self.as_text(config) or "none"

    def as_text(self, config: Config) -> str:
        return _word(getattr(config, self.option))

    def from_text(self, config: Config, text: str) -> object:
        """Reads a typed value, or raises ValueError with words that follow the label."""
        return RULES[self.option].read(text)

    def default(self, config: Config) -> object:
        return getattr(Config(), self.option)


class ColorEntry(Entry):
    def choices(self, light: bool) -> dict[str, object]:
        shade = 0 if self.option == "thinking_border_color" else 1 + light
        return {"auto": None, **{name: shades[shade] for name, shades in _PRESETS.items()}}

    def shown(self, config: Config) -> str:
        color = self.as_text(config)
        return next((name for name, shades in _PRESETS.items() if color in shades), color)


@dataclass(frozen=True)
class _TableEntry(Entry):
    name: str

    def default(self, config: Config) -> dict[str, object]:
        table = getattr(config, self.option)
        return {name: value for name, value in table.items() if name != self.name}

    def _with(self, config: Config, typed_name: str, typed_value: object) -> dict[str, object]:
        rule = RULES[self.option]
        assert isinstance(rule, Table)
        name, value = rule.forgive_entry(typed_name, typed_value)
        others = getattr(config, self.option) if name == self.name else self.default(config)
        return {**others, name: rule.check_entry(name, value)}


class KeyEntry(_TableEntry):
    @classmethod
    def named(cls, action: str) -> KeyEntry:
        label = action.replace("-", " ").capitalize()
        return cls("keys", label, "As in: Ctrl+X t or F5. Leave it empty for no key.", action)

    def shown(self, config: Config) -> str:
        first, *others = config.keys_for(self.name) or ("",)
        return (spoken(first) or "none") + " …" * bool(others)

    def as_text(self, config: Config) -> str:
        return " or ".join(map(spoken, config.keys_for(self.name)))

    def from_text(self, config: Config, text: str) -> object:
        table = self._with(config, self.name, text.split(" or ") if text.strip() else [])
        return self.default(config) if table[self.name] == DEFAULT_KEYS[self.name] else table


class MacroEntry(_TableEntry):
    @classmethod
    def named(cls, name: str) -> MacroEntry:
        """Makes the row of a macro or, if `name` is empty, the row that adds one."""
        return cls("macros", name or "Add a macro", r"For all formulas: \R = \mathbb{R}", name)

    def shown(self, config: Config) -> str:
        return config.macros.get(self.name, "")

    def as_text(self, config: Config) -> str:
        return self.name and f"{self.name} = {self.shown(config)}"

    def from_text(self, config: Config, text: str) -> object:
        if not text.strip():
            return self.default(config)
        name, equals, body = text.partition("=")
        if not equals:
            raise ValueError("needs a name, = and its TeX")
        return self._with(config, name, body.strip())


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "auto" if value is None else str(value)
