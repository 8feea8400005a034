"""`richinput FILE`: the pager, or `render` where there is no screen to page on."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from importlib import import_module

from richinput.cli.console import has_full_screen, load_config
from richinput.config.options import is_accessible


def run(arguments: Namespace) -> int:
    can_page = sys.stdout.isatty() and has_full_screen() and os.path.isfile(arguments.file)
    config = load_config()
    command = "edit" if can_page and not is_accessible(config) else "render"
    code: int = import_module(f"richinput.cli.{command}").run(arguments, config)
    return code
