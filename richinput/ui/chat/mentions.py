"""Files that are named with `@`: how a mention is written, and finding the files of a folder."""

from __future__ import annotations

import asyncio
import heapq
import os
import re
import subprocess
import time
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from threading import Thread

from richinput.editor.marks import remembered_marks

# A name with spaces is quoted, or has a backslash before each, as in a shell.
_NAME = r'(?<![^\s(\[])@(?:"((?:\\"|[^"\n])*){}|((?:\\ |[^\s"])*))'
_MENTION = re.compile(_NAME.format('"'))
_BEING_TYPED = re.compile(_NAME.format("") + r"\Z")
_PUNCTUATION = ".,;:!?)]'"
_LONGEST_PATH = 1024
_MOST_FILES = 500_000
_MOST_MATCHES = 50
_PATHS_BETWEEN_KEYS = 1000
_POLL_SECONDS = 0.02
_PATIENCE_SECONDS = 1.0


def mention_for(path: str) -> str:
    escaped = path.replace('"', '\\"')
    return f'@"{escaped}"' if re.search(r'[\s"]', path) else f"@{path}"


def mention_before(text: str, caret: int) -> tuple[int, str] | None:
    """Gives the start of the mention that is being typed at `caret`, and its name so far."""
    found = _BEING_TYPED.search(text, max(0, caret - _LONGEST_PATH), caret)
    return (found.start(), _name_in(found)) if found else None


def _name_in(mention: re.Match[str]) -> str:
    quoted, bare = mention.groups("")
    return quoted.replace('\\"', '"') or bare.replace("\\ ", " ")


class Folder:
    """The files that may be mentioned. A thread lists them, and searches let keys go first."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self._root = Path(os.path.realpath(os.path.expanduser(root)))
        if not self._root.is_dir():
            raise ValueError(f"mentions must be a folder, and {os.fspath(root)!r} is not one")
        self._paths: list[str] = []
        self._lister: Thread | None = None
        self._patience_ends = 0.0

    def files_in(self, text: str) -> tuple[tuple[str, ...], str]:
        """Gives the real paths that `text` mentions, and a notice if it names a file in vain.

        A pasted log is not the user speaking, so nothing in a verbatim paste is attached.
        """
        files: dict[str, None] = {}
        notice = ""
        pastes = [mark for mark in remembered_marks(text) or () if mark.kind == "verbatim"]
        file_called = cache(self._file_called)
        for mention in _MENTION.finditer(text if "@" in text else ""):
            name = _name_in(mention)
            if not (path := file_called(name)):
                continue
            if any(paste.start <= mention.start() < paste.end for paste in pastes):
                notice = f"Not attached, as it is in a paste: {name}"
            elif not Path(path).is_relative_to(self._root):
                notice = f"Not attached, as it is outside the folder: {name}"
            elif not os.access(path, os.R_OK):
                notice = f"Not attached, as it may not be read: {name}"
            else:
                files[path] = None
        return tuple(files), notice

    def refresh(self) -> None:
        """Starts to list the files again, since the host's tools may have changed them."""
        if not self.is_listing:
            self._patience_ends = time.monotonic() + _PATIENCE_SECONDS
            self._lister = Thread(target=self._list, name="richinput-mentions", daemon=True)
            self._lister.start()

    @property
    def is_listing(self) -> bool:
        return self._lister is not None and self._lister.is_alive()

    async def listed(self) -> None:
        """Waits for the listing, but not for long: a slow one is searched as far as it has got."""
        while self.is_listing and time.monotonic() < self._patience_ends:
            await asyncio.sleep(_POLL_SECONDS)

    async def search(self, query: str) -> list[str]:
        """Gives the best of the listed paths that hold every part of `query`."""
        wanted, paths = _folded(query).removeprefix("./"), self._paths
        parts = wanted.replace("/", " ").split()
        best: list[tuple[int, int, int, str]] = []
        for start in range(0, len(paths), _PATHS_BETWEEN_KEYS):
            pairs = [(_folded(path), path) for path in paths[start : start + _PATHS_BETWEEN_KEYS]]
            for part in parts:
                pairs = [pair for pair in pairs if part in pair[0]]
            best += [(_rank(wanted, key), key.count("/"), len(key), path) for key, path in pairs]
            best = heapq.nsmallest(_MOST_MATCHES, best)
            await asyncio.sleep(0)
        # A busy disk can hold up even this, so it is not done between keys.
        return await asyncio.to_thread(self._existing, [path for *_, path in best])

    def _existing(self, paths: list[str]) -> list[str]:
        """git also lists deleted files, and a name with a line break cannot be mentioned."""
        return [path for path in paths if "\n" not in path and os.path.isfile(self._root / path)]

    def _file_called(self, name: str) -> str | None:
        for spelling in (name, name.rstrip(_PUNCTUATION)):
            home = os.path.expanduser(spelling) if spelling.startswith("~/") else spelling
            if os.path.isfile(path := os.path.join(self._root, home)):
                return os.path.realpath(path)
        return None

    def _list(self) -> None:
        found: list[str] = []
        self._paths = self._paths or found  # An earlier list serves until this one is whole.
        for batch in _files_under(str(self._root)):
            found += batch[: _MOST_FILES - len(found)]
            if len(found) == _MOST_FILES:
                break
        self._paths = found


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _rank(wanted: str, path: str) -> int:
    name = path.rpartition("/")[2]
    if wanted in (path, name):
        return 0
    if name.startswith(wanted) or path.startswith(wanted):
        return 2 if name.startswith(".") else 1
    if wanted in name:
        return 3
    return 4 if wanted in path else 5


def _files_under(folder: str, prefix: str = "") -> Iterator[list[str]]:
    """In a repository git lists the files. Elsewhere, only hidden folders are left out.

    They come in batches, since a thread that worked on each path would slow the keys down.
    """
    may_be_repository = not prefix or os.path.exists(os.path.join(folder, ".git"))
    files = _known_to_git(folder) if may_be_repository else None
    if files is None:
        _, names, files = next(os.walk(folder), ("", [], []))
        folders = [f"{name}/" for name in names if not name.startswith(".")]
    else:
        folders = [path for path in files if path[-1] == "/"]  # These are repositories too.
    yield [prefix + name for name in files] if prefix else files
    for name in folders:
        if not os.path.islink(inner := os.path.join(folder, name[:-1])):
            yield from _files_under(inner, prefix + name)


def _known_to_git(folder: str) -> list[str] | None:
    # A repository's own settings could name a program for git to run as its file monitor.
    command = ["git", "-C", folder, "-c", "core.fsmonitor=false", "ls-files", "-z"]
    try:
        listing = b"".join(
            subprocess.check_output(
                [*command, *options], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            for options in (["--recurse-submodules"], ["--others", "--exclude-standard"])
        )
    except (OSError, subprocess.CalledProcessError):  # There is no git, or no repository.
        return None
    return os.fsdecode(listing).split("\0")[:-1]
