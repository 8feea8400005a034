"""`richinput render`."""

from __future__ import annotations

from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import load_config
from richinput.ui.transcript import stream


def run(arguments: Namespace) -> int:
    stream(
        source.read_chunks(arguments.file, arguments.encoding),
        config=load_config(),
        width=arguments.width,
        color={"auto": None, "always": True, "never": False}[arguments.color],
        directory=source.folder_of(arguments.file),
    )
    return 0
