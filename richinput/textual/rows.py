"""What both widgets share: rows of spans, painted in the colours of the app's theme."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.cache import LRUCache
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from richinput.config.options import Config, require_config
from richinput.lines.model import Span, Spans
from richinput.lines.spans import cut, text_of
from richinput.lines.theme import ROLES, Theme
from richinput.rendered import rich_style
from richinput.text.controls import require_text
from richinput.text.metrics import Metrics

# Textual crops and pads each row by Rich's widths, so rows are laid out by them too.
METRICS = Metrics(cell_len)
# Each role, or ink of our own themes, with its component class and that class's default style.
_COMPONENTS = {
    "heading": ("markdown--heading", "color: $text-primary"),
    "link": ("markdown--link", "color: $text-primary"),
    "code": ("markdown--code", "color: $text-warning"),
    "math": ("markdown--math", "color: $text-success"),
    "blue": ("markdown--primary", "color: $text-primary"),
    "cyan": ("markdown--secondary", "color: $text-secondary"),
    "purple": ("markdown--accent", "color: $text-accent"),
    "green": ("markdown--success", "color: $text-success"),
    "amber": ("markdown--warning", "color: $text-warning"),
    "red": ("markdown--error", "color: $text-error"),
    "grey": ("markdown--muted", "color: $text-muted"),
    "faint": ("markdown--border", "color: $text-disabled"),
    "panel": ("markdown--panel", "background: $foreground 12%"),
}


class MarkdownRows(ScrollView):
    """However many changes come before a frame, it draws once, when its messages run out."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {name for name, _ in _COMPONENTS.values()}
    DEFAULT_CSS = f"""
    MarkdownRows {{
        width: 1fr;
        height: auto;
        overflow-x: hidden;
        color: $foreground;
        {" ".join(f"& > .{name} {{ {rule}; }}" for name, rule in _COMPONENTS.values())}
    }}
    """

    def __init__(
        self,
        text: str = "",
        config: Config | None = None,
        *,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
        disabled: bool = False,
    ) -> None:
        super().__init__(name=name, id=id, classes=classes, disabled=disabled)
        self._config = Config() if config is None else require_config(config)
        self._is_due = False
        # The two caches hold for this style of the widget's own.
        self._base: Style | None = None
        self._role_styles: dict[str, Style] = {}
        self._strips: LRUCache[tuple[Spans, int], Strip] = LRUCache(512)
        self._start(require_text(text))

    def _start(self, text: str) -> None:
        raise NotImplementedError

    @property
    def is_container(self) -> bool:
        """Older versions take a ScrollView for one, and so let none of its text be selected."""
        return False

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return container.width

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._base = None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._base != self.rich_style:
            self._base, self._role_styles = self.rich_style, {}
            self._strips.clear()
        return super().render_lines(crop)

    def _schedule(self) -> None:
        self._is_due = True
        self.check_idle()

    def _refresh_changed(self, old: Sequence[object], new: Sequence[object], top: int = 0) -> None:
        """Repaints the rows that differ. The first of each list is row number `top`."""
        for at in range(max(len(old), len(new))):
            y = top + at - self.scroll_offset.y
            if old[at : at + 1] != new[at : at + 1] and 0 <= y < self.size.height:
                self.refresh(Region(0, y, self.size.width, 1))

    def _strip(self, spans: Spans) -> Strip:
        key = spans, self.size.width
        if (strip := self._strips.get(key)) is None:
            segments = [Segment(span.text, self._style(span.role)) for span in spans if span.text]
            strip = self._strips[key] = Strip(segments).adjust_cell_length(key[1], self._base)
        return strip

    def _style(self, role: str) -> Style:
        if role not in self._role_styles:
            words = map(self._word_style, role.split())
            self._role_styles[role] = Style.combine([self.rich_style, *words])
        return self._role_styles[role]

    def _word_style(self, word: str) -> Style:
        """A word is a role of the theme's, a colour, an address or a component class."""
        if word.startswith(("markdown--", "screen--")):
            return _component_style(self.screen if word.startswith("screen") else self, word)
        role = "heading" if word.startswith("heading") else word
        inks = [role] if role in _COMPONENTS else ROLES.get(role, "").split()
        styles = [_component_style(self, _COMPONENTS[ink][0]) for ink in inks if ink in _COMPONENTS]
        theme = Theme("dark" if self.app.current_theme.dark else "light", 24)
        return Style.combine([rich_style(word, theme) or Style(), *styles])


def with_role(spans: Spans, start: int, end: int, role: str) -> Spans:
    """Adds a word to the role of some characters of a row."""
    before, inside, after = cut(spans, [(0, start), (start, end), (end, len(text_of(spans)))])
    return (*before, *(Span(span.text, f"{span.role} {role}") for span in inside), *after)


def _component_style(widget: Widget, name: str) -> Style:
    """Only what the class itself sets, with any translucent colour blended into the background."""
    own = widget.get_component_rich_style(name, partial=True)
    blended = widget.get_component_rich_style(name)
    # A wholly transparent colour leaves the text its own.
    has_color = own.color and blended.color != blended.bgcolor
    colors = Style.from_color(blended.color if has_color else None, own.bgcolor and blended.bgcolor)
    return own.without_color + colors
