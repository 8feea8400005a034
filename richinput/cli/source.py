"""Reads the Markdown that a command was given: a file, a pipe or stdin."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from richinput.cli.console import complain
from richinput.files.encoding import decode_stream
from richinput.files.errors import naming
from richinput.text.controls import unify_line_breaks

STDIN = "-"


def read(name: str, codec: str | None = None) -> str:
    """The whole text, with LF line ends."""
    return unify_line_breaks("".join(read_chunks(name, codec, complain)))


def folder_of(name: str) -> Path:
    """Where the document's images resolve."""
    return Path(name).parent if name != STDIN and os.path.isfile(name) else Path()


def is_same_file(name: str, other: Path) -> bool:
    return os.path.samestat(os.stat(sys.stdin.fileno() if name == STDIN else name), other.stat())


def read_chunks(name: str, codec: str | None, warn: Callable[[str], object]) -> Iterator[str]:
    """The text as it arrives. At the end, `warn` is told of any doubt about its encoding."""
    label = "stdin" if name == STDIN else name
    with (
        naming(label),
        nullcontext(sys.stdin.buffer) if name == STDIN else open(name, "rb") as file,
    ):
        chunks: Iterable[bytes] = iter(lambda: os.read(file.fileno(), 1 << 16), b"")
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            chunks = [file.read()]
        yield from decode_stream(chunks, codec, lambda warning: warn(f"{label}: {warning}"))
