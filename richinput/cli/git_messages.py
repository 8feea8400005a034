"""Recognises the files that git hands to an editor, in which `#` starts a comment."""

from __future__ import annotations

import re
import subprocess
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"\w+_EDITMSG|(MERGE|SQUASH)_MSG|EDIT_DESCRIPTION|git-rebase-todo")
_AUTO_CANDIDATES = tuple("#;@!$%^&|:")


def comment_marker(path: Path, text: str) -> str:
    """What starts a comment line in this file; empty if it is not one of git's."""
    if not _NAME.fullmatch(path.name):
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
