"""`richinput settings`."""

from __future__ import annotations

from argparse import Namespace

from richinput.cli.console import on_terminal
from richinput.ui.settings.menu import edit_settings


def run(arguments: Namespace) -> int:
    with on_terminal(full_screen=True):
        edit_settings()
    return 0
