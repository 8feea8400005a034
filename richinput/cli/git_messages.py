"""Recognises the files that git hands to an editor, and finds how git will read them."""

from __future__ import annotations

import codecs
import os
import re
import subprocess
from contextlib import suppress
from functools import cached_property
from pathlib import Path

_MESSAGE = re.compile(r"\w+_EDITMSG|(MERGE|SQUASH)_MSG|EDIT_DESCRIPTION")
_COMMIT_MESSAGES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG")
_REBASE_LIST = "git-rebase-todo"
_PATCHES = ("ADD_EDIT.patch", "addp-hunk-edit.diff")
_AUTO_CANDIDATES = tuple("#;@!$%^&|:")
_SCISSORS = "------------------------ >8 ------------------------"
_SETTINGS = r"^(core\.comment(char|string)|commit\.cleanup|i18n\.commitencoding)$"


class GitFile:
    """What git means by a path. For any other file, each answer is empty or false."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.is_message = bool(_MESSAGE.fullmatch(path.name))
        # Text that was meant for one rebase or hunk would drop commits or changes from the next.
        self.is_for_one_run = path.name in (_REBASE_LIST, *_PATCHES)
        self._has_comments = self.is_message or path.name == _REBASE_LIST

    @property
    def is_awaited(self) -> bool:
        """Whether git is likely to be waiting. It sets GIT_EXEC_PATH for whatever it starts."""
        is_named = self.is_message or self.is_for_one_run
        return is_named or ".git" in self._path.absolute().parts or "GIT_EXEC_PATH" in os.environ

    @property
    def codec(self) -> str | None:
        """A diff below the message may be in any encoding, so its bytes are no guide."""
        if not self._has_comments:
            return None
        with suppress(LookupError):
            return codecs.lookup(self._settings.get("i18n.commitencoding", "utf-8")).name
        return "utf-8"

    def scissors(self, text: str) -> str:
        """The line from which git leaves out the rest."""
        return f"{self._marker(text)} {_SCISSORS}" if self.is_message else ""

    def comment(self, text: str) -> str:
        """What starts a line that git leaves out."""
        if not self._has_comments:
            return ""
        marker = self._marker(text)
        if self._path.name not in _COMMIT_MESSAGES:
            return marker
        # Only the file shows a `--cleanup` flag. Where git strips comments, its advice says so.
        above, scissors, _ = f"\n{text}".partition(f"\n{self.scissors(text)}\n")
        is_only_cut = bool(scissors) and f"\n{marker}\n" not in f"{above}\n"
        keeps_all = self._settings.get("commit.cleanup") in ("scissors", "verbatim", "whitespace")
        return "" if is_only_cut or keeps_all else marker

    def _marker(self, text: str) -> str:
        marker = self._settings.get("core.commentchar") or "#"
        if marker.lower() != "auto":
            return marker
        # Git chose one that the message does not use, and wrote its advice last.
        starts = [line[0] for line in text.split("\n") if re.match(r".( |$)", line)]
        return next((start for start in reversed(starts) if start in _AUTO_CANDIDATES), "#")

    @cached_property
    def _settings(self) -> dict[str, str]:
        # After `--git-dir`, GIT_DIR names the repository, perhaps from the working directory.
        folder = None if "GIT_DIR" in os.environ else self._path.parent
        command = ["git", "config", "--get-regexp", _SETTINGS]
        with suppress(OSError, UnicodeError, subprocess.SubprocessError):
            found = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=2)
            pairs = (line.partition(" ")[::2] for line in found.stdout.splitlines())
            return {name.replace("commentstring", "commentchar"): value for name, value in pairs}
        return {}
