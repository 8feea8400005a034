"""Why a file cannot be used, in words for its owner."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class FileError(Exception):
    def __init__(self, name: str | Path, reason: str) -> None:
        super().__init__(f"{name}: {reason}")
        self.reason = reason


@contextmanager
def naming(name: str | Path) -> Iterator[None]:
    """Turn what the system or a codec says about a file into a `FileError`."""
    try:
        yield
    except OSError as error:
        raise FileError(name, (error.strerror or str(error)).lower()) from error
    except UnicodeError as error:
        raise FileError(name, str(error)) from error
