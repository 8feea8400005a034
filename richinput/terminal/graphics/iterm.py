"""iTerm2's protocol for inline images, which WezTerm and VS Code also speak."""

from __future__ import annotations

import base64


def inline_image(png: bytes, columns: int, rows: int) -> str:
    """Stretches `png` over these cells, from the cursor. Terminals differ on where that ends up."""
    size = f"size={len(png)};width={columns};height={rows};preserveAspectRatio=0"
    return f"\x1b]1337;File=inline=1;{size};doNotMoveCursor=1:{base64.b64encode(png).decode()}\x07"
