"""`richinput FILE`: the pager, or `render` where there is no screen to page on."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from richinput.cli import render
from richinput.cli.console import has_full_screen, load_config
from richinput.config.options import is_accessible


def run(arguments: Namespace) -> int:
    config = load_config()
    has_screen = sys.stdout.isatty() and has_full_screen() and not is_accessible(config)
    if has_screen and os.path.isfile(arguments.file):
        from richinput.cli import edit  # A pipe does without prompt_toolkit.

        if edit.can_page(config):
            return edit.run(arguments, config)
    return render.run(arguments, config)
