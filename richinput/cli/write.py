"""`richinput write`: a prompt on the terminal, and its source on stdout."""

from __future__ import annotations

import sys
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import (
    NoTerminal,
    complain,
    load_config,
    on_terminal,
    on_termination,
    print_visibly,
)
from richinput.files.drafts import DraftFile
from richinput.files.encoding import utf_8_bytes
from richinput.files.folders import state_folder
from richinput.ui.field.addons import KeyHint
from richinput.ui.session import MarkdownSession

_MOST_DRAFTS = 20


def run(arguments: Namespace) -> int:
    """The draft stays stored until stdout has taken it."""
    text = "" if sys.stdin.isatty() else source.read(source.STDIN).removesuffix("\n")
    drafts = DraftFile(state_folder() / "drafts" / "write.md")
    try:
        # A hang-up may bring several signals, and none must stop the draft from being kept.
        with on_termination(lambda _: None):
            text = _ask(drafts, text)
        _deliver(text)
    except EOFError:
        return 1
    except BaseException:
        if not drafts.flush():
            complain(f"cannot keep the draft: {drafts.failure}")
        raise
    else:
        drafts.clear()
        return 0
    finally:
        drafts.close()
        drafts.prune(_MOST_DRAFTS)


def _ask(drafts: DraftFile, text: str) -> str:
    config = load_config()
    try:
        with on_terminal():
            session = MarkdownSession("> ", config=config)
            session._attachment._field.addons.append(KeyHint(config))
            session._drafts.use_file(drafts, waits_for_up=True)
            return session.prompt(default=text)
    except NoTerminal:
        if not text:
            raise
        return text


def _deliver(text: str) -> None:
    if text and not text.endswith("\n"):
        text += "\n"
    if sys.stdout.isatty():
        print_visibly(text)
    else:
        sys.stdout.buffer.write(utf_8_bytes(text))
        sys.stdout.flush()
