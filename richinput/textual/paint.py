"""Spans as Textual's strips, in the colours of the app's theme."""

from __future__ import annotations

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from richinput.lines.model import Span, Spans
from richinput.lines.spans import cut, text_of
from richinput.lines.theme import ROLES, Theme
from richinput.rendered import rich_style
from richinput.text.metrics import Metrics

# Textual crops and pads each row by Rich's widths, so rows are laid out by them too.
METRICS = Metrics(cell_len)

_RULES = {
    "heading": "color: $text-primary",
    "link": "color: $text-primary",
    "code": "color: $text-warning",
    "math": "color: $text-success",
    "primary": "color: $text-primary",
    "secondary": "color: $text-secondary",
    "accent": "color: $text-accent",
    "success": "color: $text-success",
    "warning": "color: $text-warning",
    "error": "color: $text-error",
    "muted": "color: $text-muted",
    "border": "color: $text-disabled",
    "panel": "background: $foreground 12%",
}
_COMPONENT_OF_INK = {
    "blue": "primary",
    "cyan": "secondary",
    "purple": "accent",
    "green": "success",
    "amber": "warning",
    "red": "error",
    "grey": "muted",
    "faint": "border",
    "panel": "panel",
}
COMPONENTS = {f"markdown--{name}" for name in _RULES}
# These rules go inside a widget's own.
COMPONENT_CSS = "\n".join(f"& > .markdown--{name} {{ {rule}; }}" for name, rule in _RULES.items())


class Painter:
    """Holds a widget's styles as they are now. Make another when they change."""

    def __init__(self, widget: Widget) -> None:
        self.base = widget.rich_style
        self._widget = widget
        self._theme = Theme("dark" if widget.app.current_theme.dark else "light", 24)
        self._styles: dict[str, Style] = {}

    def strip(self, spans: Spans, width: int) -> Strip:
        segments = [Segment(span.text, self._style(span.role)) for span in spans if span.text]
        return Strip(segments).adjust_cell_length(width, self.base)

    def _style(self, role: str) -> Style:
        if role not in self._styles:
            self._styles[role] = Style.combine([self.base, *map(self._word_style, role.split())])
        return self._styles[role]

    def _word_style(self, word: str) -> Style:
        """A word is a role of the theme's, a colour, an address or a component class."""
        if word == "screen--selection":
            return _component_style(self._widget.screen, word)
        if word.startswith("markdown--"):
            return _component_style(self._widget, word)
        components = [_component_style(self._widget, name) for name in _components_of(word)]
        return Style.combine([rich_style(word, self._theme) or Style(), *components])


def with_role(spans: Spans, start: int, end: int, role: str) -> Spans:
    """Adds a word to the role of some characters of a row."""
    before, inside, after = cut(spans, [(0, start), (start, end), (end, len(text_of(spans)))])
    return (*before, *(Span(span.text, f"{span.role} {role}") for span in inside), *after)


def _components_of(role: str) -> list[str]:
    if role.startswith("heading") or role in ("link", "code", "math"):
        return [f"markdown--{role.partition('.')[0]}"]
    inks = [part for part in ROLES.get(role, "").split() if part in _COMPONENT_OF_INK]
    return [f"markdown--{_COMPONENT_OF_INK[ink]}" for ink in inks]


def _component_style(widget: Widget, name: str) -> Style:
    """Only what the class itself sets, with any translucent colour blended into the background."""
    own = widget.get_component_rich_style(name, partial=True)
    blended = widget.get_component_rich_style(name)
    # A wholly transparent colour leaves the text its own.
    has_color = own.color and blended.color != blended.bgcolor
    colors = Style.from_color(blended.color if has_color else None, own.bgcolor and blended.bgcolor)
    return own.without_color + colors
