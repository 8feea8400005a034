"""The add-ons that set a field up, and the loading that waits until after its first frame."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from threading import Thread

from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import DynamicKeyBindings

from richinput.config.actions import spoken
from richinput.config.options import Config
from richinput.faults import contained
from richinput.lines.model import Line, Row, Span
from richinput.lines.wrap import wrap
from richinput.text.changes import Change
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field, HostKind
from richinput.ui.tty.link import TerminalLink

_FOR_ANY_TEXT = (
    "assist.planner",
    "richinput.rendering.chunks",
    "richinput.editor.formula_preview",
    "richinput.editor.pastes",
    "richinput.ui.pictures.addon",
)


class TerminalUse(Addon):
    """Sets the terminal up at the field's first frame. A password field never has one."""

    def __init__(self, field: Field, is_supplied_input: bool) -> None:
        self._field = field
        self._is_supplied_input = is_supplied_input
        self._link: TerminalLink | None = None

    def begin_frame(self, link: TerminalLink) -> None:
        owns_terminal = self._field.host_kind is HostKind.OWN_PROMPT
        if link is not self._link:
            self.close()
            self._link = link
            link.users += 1
            if self._is_supplied_input:
                link.input.bursts = "off"
            elif owns_terminal and link.input.bursts == "mark":
                link.input.bursts = "paste"
        wanted = self._field.config.kitty_keyboard
        if owns_terminal or wanted is not None:
            link.kitty_keyboard = wanted is not False

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.users -= 1
            link.remove_if_unused()


class KeyHint(Addon):
    """Names the keys that a newcomer needs first, in one row under the draft."""

    def __init__(self, config: Config) -> None:
        # Of the default newline keys, the last is the one that every terminal sends.
        keys = [(key, "newline") for key in config.keys_for("newline")[-1:]]
        keys += [(key, "keys") for key in config.keys_for("help")[:1]]
        self._hints = [f"{spoken(key)} {does}" for key, does in [("enter", "submit"), *keys]]

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        texts = ("  ".join(self._hints[first:]) for first in range(len(self._hints)))
        text = next((text for text in texts if metrics.width(text) <= width), "")
        return wrap(Line((Span(text, "label"),)), width, metrics) if text else ()


class ImagePaste(Addon):
    """Pastes the clipboard's image as a path, which `allow` lets the field read."""

    def __init__(self, field: Field, allow: Callable[[str], None]) -> None:
        self._field, self._allow = field, allow

    def offers(self, action: str) -> bool:
        return action == "paste-image"

    def act(self, action: str) -> None:
        self._field.apply(lambda: self._field.editor.pastes.paste_image(self._allow))


class Deferred(Addon):
    """Keeps a place in the field's add-ons, and gives it to `make()` once the draft has text."""

    def __init__(self, field: Field, make: Callable[[], Addon]) -> None:
        self._field, self._make = field, make
        self._made = Addon()
        self.key_bindings = DynamicKeyBindings(lambda: self._made.key_bindings)

    def changed(self, change: Change) -> None:
        addons = self._field.addons
        self._made = addons[addons.index(self)] = self._make()
        self._made.changed(change)


def warm_up(text: str, caret: int) -> None:
    """Loads slow modules on a thread, after a frame and before a key would stall on them.

    An empty draft is about to need Markdown, and one with an opener just typed, math.
    """
    if (loop := get_app().loop) and (not text or text.endswith(("$", "\\"), 0, caret)):
        loop.call_soon(_start, _math if text else _markdown)


def _markdown() -> None:
    import_module("richinput.syntax.scanner").next_chunk("a", 0, "")
    for name in _FOR_ANY_TEXT:
        import_module(name)


def _math() -> None:
    import_module("richinput.tex.formula").parse("x")


@cache
def _start(load: Callable[[], None]) -> None:
    Thread(target=contained("loading a library")(load), name="richinput-warm-up").start()
