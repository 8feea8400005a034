"""Which image files a draft or an answer may read."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable

from richinput.media.files import MIB, Place, locate
from richinput.media.jobs import File, PictureError
from richinput.media.studio import Desk
from richinput.media.worker import Task
from richinput.rendering.images import local_path

MAX_FILES = 4
MAX_TOTAL_BYTES = 16 * MIB
_RECHECK_SECONDS = 2.0


class NeedsConsent(PictureError):
    """The file is outside the working directory, and the user has not allowed it."""


class ImageAccess:
    """The files of one draft or answer, admitted in the order in which they were first found.

    Relative paths start at `base`, by default the working directory. Dropping a file drops its
    consent and its pictures.
    """

    def __init__(self, desk: Desk, base: str | None = None) -> None:
        self._desk = desk
        self.base = base
        self._files: dict[str, File] = {}
        self._allowed: set[File] = set()

    @property
    def files(self) -> dict[str, File]:
        """The admitted files by reference, whether or not they may be read yet."""
        return dict(self._files)

    def resolve(self, reference: str) -> File | PictureError | None:
        """The file if it may be read, or why not, or None until it has been looked for."""
        path = local_path(reference)
        if path is None:
            return PictureError("not a local file, not loaded")
        found = self._desk.ask(self._locating(path), _RECHECK_SECONDS)
        if reference in self._files and found not in (None, self._files[reference]):
            self._drop(reference)
        if not isinstance(found, File):
            return found if isinstance(found, PictureError) else None
        if refusal := self._admit(reference, found):
            return refusal
        return found if self.may_read(found) else NeedsConsent("outside the working directory")

    def may_read(self, file: File) -> bool:
        return file.root is not None or file in self._allowed

    def awaiting_consent(self) -> list[File]:
        return [file for file in dict.fromkeys(self._files.values()) if not self.may_read(file)]

    def allow(self, files: Iterable[File]) -> None:
        """Record consent for exactly these files, where they are still referred to."""
        self._allowed.update(set(files) & set(self._files.values()))

    def keep_only(self, references: Container[str]) -> None:
        """Forget every other reference."""
        for reference in [known for known in self._files if known not in references]:
            self._drop(reference)
            self._desk.forget(lambda task: task.function is locate and self._is_unused(task))

    def _is_unused(self, locating: Task) -> bool:
        return all(self._locating(local_path(known) or "") != locating for known in self._files)

    def _locating(self, path: str) -> Task:
        try:
            root = os.getcwd()
        except OSError:
            root = None
        if path.startswith("~/"):
            path = os.path.expanduser("~") + path[1:]
        return Task(locate, Place(path, os.path.join(root or os.sep, self.base or ""), root))

    def _admit(self, reference: str, file: File) -> PictureError | None:
        files = {*self._files.values(), file}
        if len(files) > MAX_FILES:
            return PictureError(f"over the limit of {MAX_FILES} images")
        if sum(each.identity.size for each in files) > MAX_TOTAL_BYTES:
            return PictureError(f"over the limit of {MAX_TOTAL_BYTES // MIB} MiB of images")
        self._files[reference] = file
        return None

    def _drop(self, reference: str) -> None:
        file = self._files.pop(reference)
        if file not in self._files.values():
            self._allowed.discard(file)
            self._desk.forget(lambda task: getattr(task.argument, "source", None) == file)
