"""Which image files a draft or an answer may read."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterable, Sequence

from richinput.media.files import MIB, Place, locate
from richinput.media.jobs import File, PictureError
from richinput.media.scheduler import Client
from richinput.media.worker import Task
from richinput.rendering.images import local_path

MAX_FILES = 4
MAX_TOTAL_BYTES = 16 * MIB
_RECHECK_SECONDS = 2.0


class NeedsConsent(PictureError):
    """The file is outside the working directory, and the user has not allowed it."""


class ImageAccess:
    """The files of one draft or answer. Dropping a file drops its consent and its pictures.

    Relative paths start at `base`, by default the working directory. The limits count the
    references that `leading_to` gives first, then any others in the order in which they are found.
    """

    def __init__(self, client: Client, base: str | None = None) -> None:
        self._client = client
        self.base = base
        self.leading_to: Callable[[str], Sequence[str]] = lambda reference: ()
        self._files: dict[str, File] = {}
        self._allowed: set[File] = set()
        # The host's consent. It comes before any reference to the file, and outlasts it.
        self.granted: set[File] = set()

    @property
    def files(self) -> dict[str, File]:
        """The admitted files by reference, whether or not they may be read yet."""
        return dict(self._files)

    def resolve(self, reference: str) -> File | PictureError | None:
        """The file if it may be read, or why not, or None until it has been looked for."""
        found = self._look_for(reference)
        if not isinstance(found, File):
            return found
        if reference not in self._files:
            leading = {each: self._look_for(each) for each in self.leading_to(reference)}
            if None in leading.values():
                return None
            files = {each: file for each, file in leading.items() if isinstance(file, File)}
            if refusal := self._admit(files | self._files | {reference: found}).get(reference):
                return refusal
        return found if self.may_read(found) else NeedsConsent("outside the working directory")

    def may_read(self, file: File) -> bool:
        return file.root is not None or file in self._allowed or file in self.granted

    def allowed_files(self) -> set[File]:
        """Returns the files that have the user's consent or the host's."""
        return self._allowed | self.granted

    def awaiting_consent(self) -> list[File]:
        return [file for file in dict.fromkeys(self._files.values()) if not self.may_read(file)]

    def allow(self, files: Iterable[File]) -> None:
        """Record consent for exactly these files, where they are still referred to."""
        self._allowed.update(set(files) & set(self._files.values()))

    def grant(self, path: str) -> None:
        """Allows the file as it is now. Raises PictureError if there is no such file to allow."""
        self.granted.add(locate(self._place(path)))

    def keep_only(self, references: Container[str]) -> None:
        """Forget every other reference."""
        for reference in [known for known in self._files if known not in references]:
            self._drop(reference)
            self._client.forget(lambda task: task.function is locate and self._is_unused(task))

    def _look_for(self, reference: str) -> File | PictureError | None:
        path = local_path(reference)
        if path is None:
            return PictureError("not a local file, not loaded")
        found = self._client.ask(self._locating(path), _RECHECK_SECONDS)
        if reference in self._files and found not in (None, self._files[reference]):
            self._drop(reference)
        return found if isinstance(found, File | PictureError) else None

    def _is_unused(self, locating: Task) -> bool:
        return all(self._locating(local_path(known) or "") != locating for known in self._files)

    def _locating(self, path: str) -> Task:
        return Task(locate, self._place(path))

    def _place(self, path: str) -> Place:
        try:
            root = os.getcwd()
        except OSError:
            root = None
        if path.startswith("~/"):
            path = os.path.expanduser("~") + path[1:]
        return Place(path, os.path.join(root or os.sep, self.base or ""), root)

    def _admit(self, candidates: dict[str, File]) -> dict[str, PictureError]:
        """Keep those that fit, in order. Returns why the others do not."""
        admitted: dict[str, File] = {}
        refusals: dict[str, PictureError] = {}
        for reference, file in candidates.items():
            if refusal := _over_limit({*admitted.values(), file}):
                refusals[reference] = refusal
            else:
                admitted[reference] = file
        for reference in refusals.keys() & self._files.keys():
            self._drop(reference)
        self._files = admitted
        return refusals

    def _drop(self, reference: str) -> None:
        file = self._files.pop(reference)
        if file not in self._files.values():
            self._allowed.discard(file)
            self._client.forget(lambda task: getattr(task.argument, "source", None) == file)


def _over_limit(files: set[File]) -> PictureError | None:
    if len(files) > MAX_FILES:
        return PictureError(f"over the limit of {MAX_FILES} images")
    if sum(file.identity.size for file in files) > MAX_TOTAL_BYTES:
        return PictureError(f"over the limit of {MAX_TOTAL_BYTES // MIB} MiB of images")
    return None
