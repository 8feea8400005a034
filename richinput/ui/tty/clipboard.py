"""Copying text out of the terminal."""

from __future__ import annotations

import base64
from typing import Any

from prompt_toolkit.application import Application


def copy(app: Application[Any], text: str) -> None:
    """To the application's clipboard, and by OSC 52 to the system's, which works over SSH too."""
    app.clipboard.set_text(text)
    data = base64.b64encode(text.encode(errors="replace")).decode()
    app.output.write_raw(f"\x1b]52;c;{data}\x07")
    app.output.flush()
