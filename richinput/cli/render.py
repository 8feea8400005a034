"""`richinput render`."""

from __future__ import annotations

import sys
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import complain, load_config
from richinput.config import Config
from richinput.transcript.streaming import stream


def run(arguments: Namespace, config: Config | None = None) -> int:
    warnings: list[str] = []  # Printed among the rows being drawn, one would be erased.
    chunks = source.read_chunks(arguments.file, arguments.encoding, warnings.append)
    # Streaming turns the echo off, which someone who types the document needs.
    is_typed = arguments.file == source.STDIN and sys.stdin and sys.stdin.isatty()
    stream(
        list(chunks) if is_typed else chunks,
        config=config or load_config(),
        width=arguments.width,
        color={"auto": None, "always": True, "never": False}[arguments.color],
        directory=source.folder_of(arguments.file),
    )
    for warning in warnings:
        complain(warning)
    return 0
