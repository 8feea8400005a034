"""`richinput write`: a prompt on the terminal, and its source on stdout."""

from __future__ import annotations

import sys
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import NoTerminal, load_config, on_terminal, print_visibly
from richinput.files.encoding import utf_8_bytes
from richinput.ui.field.addons import KeyHint
from richinput.ui.session import MarkdownSession


def run(arguments: Namespace) -> int:
    config = load_config()
    text = "" if sys.stdin.isatty() else source.read(source.STDIN).removesuffix("\n")
    try:
        with on_terminal():
            session = MarkdownSession("> ", config=config)
            session._attachment._field.addons.append(KeyHint(config))
            text = session.prompt(default=text)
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
        sys.stdout.buffer.write(utf_8_bytes(text))
    return 0
