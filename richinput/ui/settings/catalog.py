"""What the menu lists and when, how each value reads, and what typed text means."""

from __future__ import annotations

from dataclasses import dataclass

from richinput.config.actions import DEFAULT_KEYS, spoken
from richinput.config.options import RULES, Config
from richinput.config.rules import Choice, Number, Switch, Table


def sections(config: Config) -> dict[str, list[Entry]]:
    """Lists the entries that apply under `config`, by section."""
    rich = config.enabled and config.input == "rich"
    filled = config.thinking_box == "background"
    bordered = config.thinking_box == "bordered"
    previews = config.thinking_while != "collapse" or config.thinking_after == "preview"
    # fmt: off
    listed: dict[str, list[tuple[bool, Entry]]] = {
        "Input": [
            (True, Entry("enabled", "Live preview", "Off leaves every input a plain one.")),
            (config.enabled, Entry("input", "Show as", "Source also turns assistance off.")),
            (rich, Entry(
                "reveal", "Reveal by", "What opens at the caret. Auto is span in the file editor."
            )),
            (rich, Entry("assist", "Assistance", "Continues lists, closes pairs, completes TeX.")),
            (rich and config.assist, Entry("pairs", "Pairs", "The openers that get a closer.")),
            (True, Entry("editing_mode", "Editing keys", "Emacs's keys, or vi's modes.")),
            (config.enabled, Entry("dock", "Dock", "A rendering of the draft, above the input.")),
            (config.enabled, Entry("max_height", "Most rows", "Auto grows up to the screen.")),
            (rich, Entry("fold_lines", "Fold pastes over", "In rows; 0 never folds.")),
            (config.enabled, Entry(
                "kitty_keyboard", "Kitty keyboard",
                "Tells Shift+Enter from Enter. Auto is on only in richinput's own prompt.",
            )),
        ],
        "Rendering": [
            (True, Entry("theme", "Theme", "Auto asks the terminal for its background.")),
            (True, Entry(
                "accessible", "Screen reader",
                "Nothing is redrawn or boxed. Auto follows the ACCESSIBLE variable.",
            )),
            (True, Entry("math", "Math", "Off leaves formulas as TeX.")),
            (rich and config.math, Entry(
                "math_preview", "Formula preview", "Shows a formula below it while you edit it."
            )),
            (True, Entry("graphics", "Graphics", "Auto asks the terminal. Off draws with text.")),
            (True, Entry("images", "Images", "Off reads no image file.")),
            (True, Entry("mermaid", "Diagrams", "Off leaves Mermaid as code.")),
            (True, Entry(
                "block_protocol", "Block protocol",
                "Sends answers as blocks to a terminal that offers to lay them out.",
            )),
        ],
        "Thinking": [
            (True, Entry("thinking_style", "Style", "Muted is italic and toned down.")),
            (True, Entry("thinking_box", "Box", "What sets thinking apart from the answer.")),
            (filled, ColorEntry("thinking_background", "Colour", "The box's fill.")),
            (filled, Entry("thinking_padding_x", "Side padding", "Columns left and right.")),
            (filled, Entry("thinking_padding_y", "Top padding", "Rows above and below.")),
            (bordered, ColorEntry("thinking_border_color", "Colour", "The border's colour.")),
            (bordered, Entry("thinking_border", "Border", "Only a thin one can be rounded.")),
            (bordered and config.thinking_border == "thin", Entry(
                "thinking_rounded", "Rounded", "The border's corners."
            )),
            (True, Entry("thinking_header", "Header", "A row with the label and the time taken.")),
            (True, Entry("thinking_label", "Label", "What thinking is called.")),
            (True, Entry(
                "thinking_while", "While thinking", "Auto previews traces and hides summaries."
            )),
            (True, Entry("thinking_after", "Afterwards", "Auto collapses it to one row.")),
            (previews, Entry("thinking_preview_rows", "Preview rows", "The last rows shown.")),
        ],
        "Macros": [(config.math, MacroEntry.named(name)) for name in (*config.macros, "")],
        "Snippets": [(config.assist, MacroEntry.snippet(name)) for name in (*config.snippets, "")],
        "Keys": [(config.enabled, KeyEntry.named(action)) for action in DEFAULT_KEYS],
    }
    # fmt: on
    shown = {title: [entry for applies, entry in rows if applies] for title, rows in listed.items()}
    return {title: entries for title, entries in shown.items() if entries}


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
            values = [None, True, False] if rule.optional else [True, False]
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
        fill = 2 if light else 1
        shade = 0 if self.option == "thinking_border_color" else fill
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
        return f"{spoken(first)} …" if others else spoken(first) or "none"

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

    @classmethod
    def snippet(cls, name: str) -> MacroEntry:
        return cls("snippets", name or "Add a snippet", r"For Tab in math: sq = #1^{2}", name)

    def shown(self, config: Config) -> str:
        return str(getattr(config, self.option).get(self.name, ""))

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
