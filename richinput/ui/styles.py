"""Roles as prompt_toolkit styles."""

from __future__ import annotations

from functools import lru_cache

from richinput.lines.theme import ROLES, Color, Theme

_BASIC = (
    "black red green yellow blue magenta cyan gray "
    "brightblack brightred brightgreen brightyellow brightblue brightmagenta brightcyan white"
)
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
# Starts a role that is a prompt_toolkit style already, as a host's lexer gives.
HOST_STYLE = "="


@lru_cache(maxsize=4096)
def style_of(role: str, theme: Theme) -> str:
    """The theme's look, then a `richinput.<role>` class for each word, so a host's rule wins."""
    if role.startswith(HOST_STYLE):
        return role[1:]
    look = theme.look(role)
    words = [name for name in ("bold", "italic", "underline", "strike") if getattr(look, name)]
    for prefix, color in (("fg", look.foreground), ("bg", look.background)):
        if color is not None:
            words.append(f"{prefix}:{_color(color)}")
    words += [f"class:richinput.{word}" for word in role.split() if ROLES.get(word)]
    return " ".join(words)


def _color(color: Color) -> str:
    if isinstance(color, str):
        return color
    if color < 16:
        return "ansi" + _BASIC.split()[color]
    if color >= 232:
        return "#" + f"{8 + 10 * (color - 232):02x}" * 3
    return "#" + bytes(_CUBE_LEVELS[(color - 16) // step % 6] for step in (36, 6, 1)).hex()
