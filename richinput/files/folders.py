"""Where richinput keeps files of its own, and the folder that holds a document's."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_state_path

from richinput.files.atomic import write_atomically
from richinput.files.errors import naming


def state_folder() -> Path:
    return user_state_path("richinput", appauthor=False)


def private_path(kind: Literal["recovery", "previews"], document: Path, ending: str) -> Path:
    """A place for a copy of `document`, named after its real path."""
    base = state_folder() if kind == "recovery" else user_cache_path("richinput", appauthor=False)
    key = hashlib.sha256(os.fsencode(os.path.realpath(document))).hexdigest()[:16]
    return base / kind / (key + ending)


def write_private(path: Path, data: bytes) -> None:
    """Make the file, and its folder, for the user's eyes only."""
    with naming(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, data, private=True)


def top_folder(folder: Path) -> Path:
    """The Obsidian vault or the repository that holds `folder`, or else that itself.

    The home folder is neither, even if its settings files are kept in git.
    """
    home = Path(os.path.realpath(os.path.expanduser("~")))
    for above in (folder, *folder.parents):
        if home.is_relative_to(above.resolve()):
            break
        if (above / ".obsidian").exists() or (above / ".git").exists():
            return above
    return folder
