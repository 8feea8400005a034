"""Roles as prompt_toolkit styles."""

from __future__ import annotations

from functools import lru_cache

from richinput.lines.theme import ROLES, Color, Theme, rgb

_BASIC = (
    "black red green yellow blue magenta cyan gray "
    "brightblack brightred brightgreen brightyellow brightblue brightmagenta brightcyan white"
)
# Starts a role that is a prompt_toolkit style already, as a host's lexer gives.
HOST_STYLE = "="


@lru_cache(maxsize=4096)
def style_of(role: str, theme: Theme) -> str:
    """The theme's look, then a `richinput.<role>` class for each word, so a host's rule wins.

    A literal colour, such as that of muted thinking, wins over both.
    """
    if role.startswith(HOST_STYLE):
        return role[1:]
    look = theme.look(role)
    words = [name for name in ("bold", "italic", "underline", "strike") if getattr(look, name)]
    literal: list[str] = []
    for prefix, color in (("fg:", look.foreground), ("bg:", look.background)):
        if color is not None:
            (literal if prefix in role else words).append(prefix + _color(color))
    words += [f"class:richinput.{word}" for word in role.split() if ROLES.get(word)]
    return " ".join(words + literal)


def under_host_style(theme: Theme, role: str, host_role: str) -> str:
    """The role of text that has our look, and a host's style over that."""
    return f"{HOST_STYLE}{style_of(role, theme)} {host_role.removeprefix(HOST_STYLE)}"


def _color(color: Color) -> str:
    if isinstance(color, str):
        return color
    if color < 16:
        return "ansi" + _BASIC.split()[color]
    return "#" + bytes(rgb(color)).hex()
