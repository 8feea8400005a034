"""What a terminal can do: first a guess from the environment, then what it says of itself."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple

from richinput.config import Config
from richinput.lines.theme import Background, Theme
from richinput.text.metrics import Metrics, WidthRule
from richinput.text.patterns import lazy_pattern

Multiplexer = Literal["tmux", "screen", "zellij"]
Passthrough = Literal["off", "on", "all"]

_COLOR = lazy_pattern(r"\x1b\]1([01]);rgba?:" + "/".join(["([0-9a-fA-F]{1,4})"] * 3))
_VERSION = lazy_pattern(r"\x1bP>\|([ -~]{1,80})\x1b\\")
_CELL_SIZE = lazy_pattern(r"\x1b\[6;(\d{1,3});(\d{1,3})t")
_WINDOW_SIZE = lazy_pattern(r"\x1b\[4;(\d{1,5});(\d{1,5})t")
_CLUSTER_MODE = lazy_pattern(r"\x1b\[\?2027;([1-4])\$y")
_KEYBOARD = lazy_pattern(r"\x1b\[\?\d+u")
_SIXEL_COLORS = lazy_pattern(r"\x1b\[\?1;0;(\d{1,6})S")
_ATTRIBUTES = lazy_pattern(r"\x1b\[\?([\d;]*)c")
_GIVE_THEIR_NAMES = ("kitty", "ghostty", "iterm", "wezterm")
# Caches are asked about each row of each frame, and compare a theme fastest if it is the same one.
_theme = cache(Theme)


class CellSizeSource(IntEnum):
    """Where the size of a cell came from. A later source is more exact, and wins."""

    GUESS = 0
    WINDOW_REPLY = 1
    DRIVER = 2
    CELL_REPLY = 3


def is_last_reply(sequence: str) -> bool:
    """Terminals answer in order, and all of them answer the last of our queries."""
    return bool(_ATTRIBUTES.fullmatch(sequence))


class Capabilities(NamedTuple):
    """What is known of a terminal so far. Each `with_` method returns a copy that knows more."""

    # Bits of colour: 1, 4, 8 or 24.
    depth: int = 8
    background: Background | None = None
    # The default colours, as "#rrggbb".
    foreground: str | None = None
    background_color: str | None = None
    metrics: Metrics = Metrics()
    cell_size_source: CellSizeSource = CellSizeSource.GUESS
    # The terminal's own name, with its version if known. Under tmux it is the outer terminal's.
    name: str = ""
    # Whether the terminal gave that name itself. One from the environment may be inherited.
    is_name_sure: bool = False
    # The terminal's device attributes: first its model, such as "62" for a VT220, then features.
    attributes: tuple[str, ...] = ()
    # The number of sixel colour registers, or 0 if the terminal has not said.
    sixel_colors: int = 0
    kitty_keyboard: bool = False
    multiplexer: Multiplexer | None = None
    # These come from tmux: two of its options, and what it knows of the outer terminal.
    passthrough: Passthrough = "off"
    extended_keys: bool = False
    client_features: tuple[str, ...] = ()
    # RICHINPUT_GRAPHICS, in lower case.
    forced_graphics: str = ""
    utf8: bool = True
    dumb: bool = False

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Capabilities:
        term = environ.get("TERM", "").lower()
        multiplexer = _multiplexer(environ)
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
        guess = cls(
            depth=_depth(environ),
            background=_background(environ.get("COLORFGBG", "")),
            multiplexer=multiplexer,
            forced_graphics=environ.get("RICHINPUT_GRAPHICS", "").strip().lower(),
            utf8=_is_utf8(locale),
            dumb=term in ("dumb", "unknown"),
        )
        if multiplexer:
            is_its_own = environ.get("TERM_PROGRAM") == multiplexer
            version = environ.get("TERM_PROGRAM_VERSION", "") if is_its_own else ""
            return guess._replace(name=multiplexer)._measuring(_width_rule(multiplexer + version))
        if term in ("xterm-kitty", "xterm-ghostty", "linux"):
            return guess._named(term.removeprefix("xterm-"))
        return guess._named(_program_name(environ))

    @property
    def graphics_allowed(self) -> bool:
        return self.forced_graphics != "off"

    @property
    def sixel(self) -> bool:
        """Whether sixel pictures show. tmux's attributes tell only of how tmux was built."""
        is_passed_on = self.multiplexer != "tmux" or "sixel" in self.client_features
        return "4" in self.attributes[1:] and is_passed_on

    @property
    def client_has_rgb(self) -> bool:
        """Whether tmux passes 24-bit colours on unchanged."""
        return "RGB" in self.client_features

    @property
    def knows_cell_size(self) -> bool:
        return self.cell_size_source != CellSizeSource.GUESS

    @property
    def clips_on_resize(self) -> bool:
        """Whether a narrower window cuts long rows off. Most terminals fold them, as tmux does."""
        return not self.multiplexer and self.name.lower().startswith(("xterm(", "linux"))

    @property
    def queries(self) -> str:
        """Returns the questions that are safe to ask, or "" for a terminal that would print them.

        The answers can make more questions safe. Ask again whenever this changes.
        """
        is_bare_console = sys.platform == "win32" and not self.name
        if self.dumb or self.name == "linux" or is_bare_console:
            return ""
        questions = ["\x1b[>q", "\x1b[14t", "\x1b[16t", "\x1b[?u"]
        # GNU screen passes these on, and their replies would come after its own last one.
        if self.multiplexer != "screen":
            questions += ["\x1b]10;?\x1b\\", "\x1b]11;?\x1b\\"]
        # Apple Terminal prints this one's "p". Over SSH it is known only by claiming to be a VT100.
        is_vt220_or_later = bool(self.attributes and re.fullmatch(r"6\d", self.attributes[0]))
        # iTerm2 and WezTerm give answers that do not describe their widths.
        if is_vt220_or_later and not self.name.lower().startswith(("apple", "iterm", "wezterm")):
            questions.append("\x1b[?2027$p")
        # A terminal with no sixel may take this one for "scroll up".
        if "4" in self.attributes[1:]:
            questions.append("\x1b[?1;1;0S")
        return "".join(questions) + "\x1b[c"

    def folded_height(self, widths: Iterable[int], columns: int) -> int:
        """The height of drawn rows of these widths, once the terminal has this many `columns`."""
        return sum(1 if self.clips_on_resize else max(1, -(-width // columns)) for width in widths)

    def theme(self, config: Config) -> Theme:
        background = self.background if config.theme == "auto" else config.theme
        # Terminals skip a hyperlink that they do not know, but Linux's console would print it.
        return _theme(background, self.depth, links=not self.dumb and self.name != "linux")

    def with_reply(self, sequence: str, columns: int = 0, rows: int = 0) -> Capabilities:
        """Adds what a reply to `queries` says, in a window of this size. Ignores all else."""
        if match := _COLOR.match(sequence):
            rgb = [int(part, 16) * 255 // (16 ** len(part) - 1) for part in match.groups()[1:]]
            color = "#" + bytes(rgb).hex()
            if match[1] == "0":
                return self._replace(foreground=color)
            is_light = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2] > 127
            return self._replace(background="light" if is_light else "dark", background_color=color)
        if match := _VERSION.fullmatch(sequence):
            return self._with_version(match[1])
        if match := _CELL_SIZE.fullmatch(sequence):
            return self.with_cell_size(int(match[2]), int(match[1]), CellSizeSource.CELL_REPLY)
        if (match := _WINDOW_SIZE.fullmatch(sequence)) and columns and rows:
            width, height = int(match[2]) // columns, int(match[1]) // rows
            return self.with_cell_size(width, height, CellSizeSource.WINDOW_REPLY)
        if match := _CLUSTER_MODE.fullmatch(sequence):
            return self._measuring("clusters" if match[1] in "13" else "code-points")
        if match := _SIXEL_COLORS.fullmatch(sequence):
            return self._replace(sixel_colors=int(match[1]))
        if match := _ATTRIBUTES.fullmatch(sequence):
            answered = self._replace(attributes=tuple(match[1].split(";")))
            # Its name would have come first, so something else is in between, such as mosh.
            is_other = not self.is_name_sure and self.name.lower().startswith(_GIVE_THEIR_NAMES)
            return answered._named("") if is_other and not self.multiplexer else answered
        if _KEYBOARD.fullmatch(sequence):
            return self._replace(kitty_keyboard=True)
        return self

    def with_cell_size(self, width: int, height: int, source: CellSizeSource) -> Capabilities:
        """Takes a cell's size in pixels, unless it is absurd or a better source has given one."""
        if source < self.cell_size_source or not (0 < width < 1000 and 0 < height < 1000):
            return self
        metrics = self.metrics._replace(cell_width=width, cell_height=height)
        return self._replace(metrics=metrics, cell_size_source=source)

    def with_screen(self, alternate: bool) -> Capabilities:
        """Sets the widths for the screen in use. Only iTerm2's alternate screen has its own."""
        if self.multiplexer or not self.name.lower().startswith("iterm"):
            return self
        return self._measuring("narrow-selectors" if alternate else "clusters")

    def _with_version(self, version: str) -> Capabilities:
        for multiplexer in ("tmux", "zellij"):
            if version.lower().startswith(multiplexer):
                name = self.name if self.multiplexer == multiplexer else multiplexer
                inside = self._replace(name=name, multiplexer=multiplexer)
                return inside._measuring(_width_rule(version))
        if version == self.name and self.is_name_sure and not self.multiplexer:
            return self  # It was asked again, and the widths that it has told of still hold.
        # The terminal itself answered, whatever variables it inherited.
        return self._replace(multiplexer=None, passthrough="off", is_name_sure=True)._named(version)

    def _named(self, name: str) -> Capabilities:
        return self._replace(name=name)._measuring(_width_rule(name))

    def _measuring(self, rule: WidthRule) -> Capabilities:
        return self._replace(metrics=self.metrics._replace(width_rule=rule))


def _width_rule(name: str) -> WidthRule:
    """Returns the rule that a terminal of this name and version follows by default."""
    name = name.lower()
    if name.startswith("kitty"):
        return "clusters" if _is_at_least(name, (0, 42)) else "unjoined"
    if name.startswith("tmux"):
        if _is_at_least(name, (3, 6)):
            return "tmux-3.6"
        return "tmux-3.4" if _is_at_least(name, (3, 4)) else "joiners"
    if name.startswith("wezterm"):
        return "narrow-selectors"
    return "clusters" if name.startswith(("ghostty", "iterm")) else "code-points"


def _program_name(environ: Mapping[str, str]) -> str:
    if name := environ.get("TERM_PROGRAM") or environ.get("LC_TERMINAL"):
        return name
    if version := environ.get("KONSOLE_VERSION"):
        return f"Konsole {'.'.join(re.findall('..', version))}"
    return "Windows Terminal" if environ.get("WT_SESSION") else ""


def _is_at_least(name: str, wanted: tuple[int, int]) -> bool:
    """A version that is not known is taken to be recent."""
    version = tuple(map(int, re.findall(r"\d+", name)))
    return not version or version >= wanted


def _multiplexer(environ: Mapping[str, str]) -> Multiplexer | None:
    term = environ.get("TERM", "")
    if environ.get("TMUX") or term.startswith("tmux"):
        return "tmux"
    if environ.get("ZELLIJ"):
        return "zellij"
    return "screen" if environ.get("STY") or term.startswith("screen") else None


def _is_utf8(locale: str) -> bool:
    """A locale that names no character set gets the benefit of the doubt."""
    charset = locale.partition(".")[2].lower().replace("-", "")
    return charset.startswith("utf8") if charset else locale not in ("C", "POSIX")


def _depth(environ: Mapping[str, str]) -> int:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or term in ("dumb", "unknown"):
        return 1
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or term.endswith("-direct"):
        return 24
    basic = term in ("linux", "ansi", "eterm-color") or term.endswith("-16color")
    return 4 if basic or re.fullmatch(r"vt\d+", term) else 8


def _background(colorfgbg: str) -> Background | None:
    entry = colorfgbg.rpartition(";")[2]
    if entry not in map(str, range(16)):
        return None
    return "light" if int(entry) == 7 or int(entry) > 8 else "dark"
