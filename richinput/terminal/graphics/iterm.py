"""iTerm2's inline images. They cannot be redrawn as text is, so they are only ever printed."""

from __future__ import annotations

import base64


def inline_image(png: bytes, columns: int) -> str:
    # Terminals disagree on where an image leaves the cursor, so it is put back and stepped over.
    options = f"size={len(png)};width={columns};height=1;preserveAspectRatio=0;doNotMoveCursor=1"
    data = base64.b64encode(png).decode()
    return f"\x1b7\x1b]1337;File=inline=1;{options}:{data}\x07\x1b8\x1b[{columns}C"
