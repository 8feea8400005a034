"""Key hints and messages for the bars of full-screen programs, fitted to the screen's width."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

BAR_STYLE = Style.from_dict(
    {
        "richinput.bar": "fg:#808080",
        "richinput.key": "bold fg:default",
        "scrollbar.background": "bg:default",
        "scrollbar.button": "bg:#808080",
    }
)


def columns() -> int:
    return get_app().output.get_size().columns


def hints(*pairs: tuple[str, str]) -> StyleAndTextTuples:
    """Each key with what it does, on as many rows as that takes."""
    fragments: StyleAndTextTuples = []
    used = 0
    for key, action in pairs:
        width = len(key) + len(action) + 3
        if used and used + width - 1 > columns():
            fragments[-1], used = ("", "\n"), 0
        fragments += [("class:richinput.key", f" {key}"), ("", f" {action}"), ("", " ")]
        used += width
    return fragments


def wrapped(message: str, style: str = "") -> StyleAndTextTuples:
    """`message`, made safe to print and broken at words."""
    from wcwidth import wrap

    from richinput.text.controls import visible

    rows = wrap(visible(message), max(2, columns() - 2))
    return [(style, "\n".join(f" {row}" for row in rows))]
