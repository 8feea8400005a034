"""Every option, with its default."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# Each action's key sequences, in prompt_toolkit's key names with spaces between the keys.
DEFAULT_KEYS: Mapping[str, tuple[str, ...]] = {
    "newline": ("s-enter", "escape enter", "c-j"),
    "soft-newline": ("c-x enter",),
    "undo": ("c-_",),
    "redo": ("c-x c-r",),
    "toggle-task": ("c-x t",),
    "toggle-source": ("c-x m",),
    "viewer": ("c-x v",),
    "copy-source": ("c-x c",),
    "allow-images": ("c-x i", "c-a-i"),
    "full-thinking": ("c-t",),
}


@dataclass(frozen=True, kw_only=True)
class Config:
    """Options for the field, the renderer and the transcript."""

    enabled: bool = True
    input: Literal["rich", "source"] = "rich"
    assist: bool = True
    max_height: int | None = None
    fold_lines: int = 40
    dock: bool = False
    keys: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    # None turns it on in our own prompt and leaves it off in an attached one.
    kitty_keyboard: bool | None = None

    theme: Literal["auto", "dark", "light"] = "auto"
    math: bool = True
    math_preview: bool = True
    macros: Mapping[str, str] = field(default_factory=dict)

    graphics: Literal["auto", "off"] = "auto"
    images: bool = True
    mermaid: bool = True

    block_protocol: bool = False
    thinking_style: Literal["muted", "plain"] = "muted"
    thinking_box: Literal["none", "background", "bordered"] = "none"
    thinking_background: str | None = None
    thinking_padding_x: int = 1
    thinking_padding_y: int = 0
    thinking_border_color: str | None = None
    thinking_border: Literal["thin", "thick"] = "thin"
    thinking_rounded: bool = True
    thinking_header: bool = True
    thinking_label: str = "Thinking"
    thinking_preview_rows: int = 5
    thinking_while: Literal["auto", "preview", "collapse"] = "auto"
    thinking_after: Literal["auto", "collapse", "preview", "full"] = "auto"

    def keys_for(self, action: str) -> tuple[str, ...]:
        """The key sequences bound to `action`."""
        chosen = self.keys.get(action, DEFAULT_KEYS[action])
        return (chosen,) if isinstance(chosen, str) else tuple(chosen)
