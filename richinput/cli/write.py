"""`richinput write`: a prompt on the terminal, and its source on stdout."""

from __future__ import annotations

import sys
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import NoTerminal, load_config, on_terminal
from richinput.ui.session import prompt


def run(arguments: Namespace) -> int:
    config = load_config()
    text = "" if sys.stdin.isatty() else source.read(source.STDIN).removesuffix("\n")
    try:
        with on_terminal():
            text = prompt("> ", default=text, config=config)
    except NoTerminal:
        if not text:
            raise
    except EOFError:
        return 1
    # On the terminal the draft is already there, rendered.
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(text.encode("utf-8", "surrogateescape"))
        sys.stdout.buffer.write(b"\n" * (text[-1:] not in "\n"))
    return 0
