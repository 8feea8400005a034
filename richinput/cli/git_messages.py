"""Recognises the files that git hands to an editor, and finds what starts a comment in them."""

from __future__ import annotations

import re
import subprocess
from contextlib import suppress
from pathlib import Path

_MESSAGE = re.compile(r"\w+_EDITMSG|(MERGE|SQUASH)_MSG|EDIT_DESCRIPTION|git-rebase-todo")
_AUTO_CANDIDATES = tuple("#;@!$%^&|:")
_PATCHES = ("ADD_EDIT.patch", "addp-hunk-edit.diff")


def is_from_git(path: Path) -> bool:
    """Says whether git is likely to be waiting for this file. Its folder need not be `.git`."""
    is_named = bool(_MESSAGE.fullmatch(path.name)) or path.name in _PATCHES
    return is_named or ".git" in path.absolute().parts


def comment_marker(path: Path, text: str) -> str:
    """What starts a comment line in this file; empty if it is not one of git's."""
    if not _MESSAGE.fullmatch(path.name):
        return ""
    marker = _configured_marker(path.parent)
    if marker.lower() != "auto":
        return marker
    # Git chose one that the message does not use, and wrote its advice last.
    starts = [line[0] for line in text.split("\n") if re.match(r".( |$)", line)]
    return next((start for start in reversed(starts) if start in _AUTO_CANDIDATES), "#")


def _configured_marker(folder: Path) -> str:
    command = ["git", "config", "--get-regexp", r"^core\.comment(char|string)$"]
    with suppress(OSError, UnicodeError, subprocess.SubprocessError):
        found = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=2)
        return found.stdout.rstrip("\n").rpartition("\n")[2].partition(" ")[2] or "#"
    return "#"
