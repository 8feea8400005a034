"""`richinput write`: a prompt on the terminal, and its source on stdout."""

from __future__ import annotations

import re
import sys
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import NoTerminal, load_config, on_terminal, print_visibly
from richinput.ui.session import prompt

# Damaged UTF-16. The other surrogates stand for stray bytes, which go out as they came in.
_HALF_PAIR = re.compile("[\ud800-\udc7f\udd00-\udfff]")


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
    if text and not text.endswith("\n"):
        text += "\n"
    if sys.stdout.isatty():
        print_visibly(text)
    else:
        sys.stdout.buffer.write(_HALF_PAIR.sub("\ufffd", text).encode("utf-8", "surrogateescape"))
    return 0
