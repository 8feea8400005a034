"""`richinput render`."""

from __future__ import annotations

from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import complain, load_config
from richinput.ui.transcript import stream


def run(arguments: Namespace) -> int:
    warnings: list[str] = []  # Printed among the rows being drawn, one would be erased.
    stream(
        source.read_chunks(arguments.file, arguments.encoding, warnings.append),
        config=load_config(),
        width=arguments.width,
        color={"auto": None, "always": True, "never": False}[arguments.color],
        directory=source.folder_of(arguments.file),
    )
    for warning in warnings:
        complain(warning)
    return 0
