"""`richinput doctor`: what works in this terminal, and what would turn on the rest."""

from __future__ import annotations

import os
import platform
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

from richinput import stream
from richinput.config import Config
from richinput.config.settings_file import Settings, SettingsFile
from richinput.installation import version
from richinput.lines.model import Line, Span
from richinput.lines.spans import text_of
from richinput.lines.wrap import lay_out
from richinput.pictures.surface import Surface, choose
from richinput.terminal.ansi import encode
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.probe import probe

_SAMPLE = r"$$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$$"
_DEPTHS = {1: "none", 4: "16", 8: "256", 24: "16 million"}
_WIDTH_RULES = {
    "clusters": "by cluster",
    "code-points": "by code point",
    "joiners": "by code point, joined emoji as one",
    "unjoined": "by emoji, joined ones apart",
    "narrow-selectors": "by cluster, with ❤️ in one cell",
    "tmux-3.4": "as tmux 3.4 and 3.5 do",
    "tmux-3.6": "as tmux 3.6 does",
}
_PROTOCOLS = {
    "kitty": "kitty protocol",
    "sixel": "sixel",
    "iterm2": "iTerm2 protocol",
    None: "off",
}
_FORGETFUL = "this terminal drops older pictures, so inline and printed math stay text"
_TOPIC_WIDTH = 14


class Finding(NamedTuple):
    topic: str
    state: str
    advice: str = ""  # Why it is off, and how to turn it on.


def run(arguments: Namespace) -> int:
    file = SettingsFile()
    settings = file.read()
    terminal = probe()
    findings = [
        Finding("richinput", f"{version()}, Python {platform.python_version()}"),
        *_terminal(terminal, settings.config),
        *_features(terminal, settings.config),
        *_settings(file, settings),
    ]
    lines = [line for finding in findings for line in _lines(finding)]
    is_terminal = sys.stdout.isatty()
    width = _size().columns if is_terminal else 10_000
    rows = [row.spans for row in lay_out(lines, width, terminal.metrics)]
    theme = terminal.theme(settings.config)
    print(*(encode(rows, theme) if is_terminal else map(text_of, rows)), sep="\n")
    print("\nA sample formula:\n", flush=True)
    stream([_SAMPLE], config=settings.config)
    return 0


def _size() -> os.terminal_size:
    """The terminal's own, also when the report is piped."""
    for descriptor in (1, 2, 0):
        with suppress(OSError):
            if all(size := os.get_terminal_size(descriptor)):
                return size
    return shutil.get_terminal_size()


def _lines(finding: Finding) -> Iterator[Line]:
    indent = (Span(" " * _TOPIC_WIDTH),)
    topic = (Span(finding.topic.ljust(_TOPIC_WIDTH), "strong"),)
    yield Line((Span(finding.state, "alert.warning" if finding.advice else ""),), topic, indent)
    if finding.advice:
        yield Line((Span(finding.advice, "label"),), indent, indent)


def _terminal(terminal: Capabilities, config: Config) -> Iterator[Finding]:
    size, metrics = _size(), terminal.metrics
    name = terminal.name or os.environ.get("TERM") or "unknown"
    if terminal.multiplexer and terminal.multiplexer != name:
        name += f", through {terminal.multiplexer}"
    advice = ""
    if terminal.dumb:
        advice = "TERM says that it cannot move the cursor, so input is plain"
    elif not terminal.utf8:
        advice = "the locale is not UTF-8, so input is plain: set LANG=C.UTF-8"
    elif not sys.stdout.isatty():
        advice = "this output is not a terminal, so the sample is plain text"
    yield Finding("Terminal", f"{name}, {size.columns}×{size.lines}", advice)

    advice = "set TERM=xterm-256color, if the terminal has them" if terminal.depth < 8 else ""
    if os.environ.get("NO_COLOR"):
        advice = "NO_COLOR is set: unset it"
    yield Finding("Colours", _DEPTHS[terminal.depth], advice)
    background = terminal.theme(config).background
    advice = "" if background else "the terminal did not say: set theme to dark or light"
    yield Finding("Background", background or "unknown", advice)
    yield Finding("Widths", _WIDTH_RULES[str(metrics.width_rule)])
    if terminal.kitty_keyboard or terminal.extended_keys:
        yield Finding("Shift+Enter", "on")
    else:
        advice = "no kitty keyboard protocol here: Alt+Enter and Ctrl+J add a line too"
        if terminal.multiplexer == "tmux":
            advice = "run `tmux set -s extended-keys on`; Alt+Enter and Ctrl+J add a line too"
        yield Finding("Shift+Enter", "may act as Enter", advice)


def _features(terminal: Capabilities, config: Config) -> Iterator[Finding]:
    def unless(option: str, wanted: object = True) -> str:
        fix = f"{option} is set otherwise: change it with `richinput settings`"
        return "" if getattr(config, option) == wanted else fix

    def first(topic: str, best: str, *obstacles: tuple[str, str]) -> Finding:
        """The first obstacle that has a reason gives the state."""
        return Finding(topic, *next((found for found in obstacles if found[1]), (best, "")))

    disabled = os.environ.get("RICHINPUT_DISABLE", "") not in ("", "0")
    yield first(
        "Live preview",
        "on",
        ("off", "RICHINPUT_DISABLE is set: unset it" * disabled or unless("enabled")),
        ("source only", unless("input", "rich")),
        ("on, without assistance", unless("assist")),
    )
    protocol, no_pixels = choose(terminal, config)
    surface = Surface.of(terminal, config, _size().lines)
    yield Finding("Graphics", _PROTOCOLS[protocol], no_pixels)
    no_graphics = "needs graphics" * bool(no_pixels)
    yield first(
        "Math",
        "typeset",
        ("off", unless("math")),
        ("text", _extra("typeset", "mathra") or no_graphics),
        ("typeset while editing, for display formulas", _FORGETFUL * surface.is_forgetful),
    )
    yield first(
        "Images",
        "pictures",
        ("off", unless("images")),
        ("names only", "previews need 256 colours" * (terminal.depth < 8)),
        ("half-block previews", no_graphics),
    )
    no_wheel = "" if find_spec("merman") else "merman, which draws them, is not installed"
    yield first(
        "Diagrams",
        "pictures",
        ("off", unless("mermaid") or _extra("mermaid", "termaid")),
        ("text", no_wheel or no_graphics),
    )


def _extra(name: str, module: str) -> str:
    advice = f"needs the {name} extra: repeat your install of richinput with [{name}] added"
    return "" if find_spec(module) else advice


def _settings(file: SettingsFile, settings: Settings) -> Iterator[Finding]:
    absent = "" if os.path.exists(file.path) else " (made at the first change)"
    yield Finding("Settings", f"{file.path}{absent}")
    for problem in settings.problems:
        yield Finding("", "problem", problem.removeprefix(f"{file.path}: "))
    if settings.unknown:
        yield Finding("", "unknown keys", ", ".join(settings.unknown))
