"""Which image files of a submitted text its host may send on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from richinput.config import Config
from richinput.media.jobs import File, NotFound
from richinput.media.scheduler import Client
from richinput.media.tasks import check_image
from richinput.media.worker import Task
from richinput.pictures.consent import ImageAccess, NeedsConsent
from richinput.pictures.finding import every_picture
from richinput.rendering.images import image_name

# How many references are looked for. Those that name no file do not count towards the limits.
_MOST_REFERENCES = 64


def readable_images(
    text: str,
    config: Config,
    base: str | None,
    allowed: Iterable[File],
    tell: Callable[[str], object] = lambda notice: None,
    consent_key: str = "",
) -> tuple[str, ...]:
    """Returns the real paths of the images that a card would show. It waits for the worker.

    `tell` is given a sentence for the user about each other reference that names a file.
    """
    found = every_picture(text, replace(config, math=False)) if config.images else ()
    references = dict.fromkeys(each.source for each in found if each.kind == "image")
    client = Client(1, lambda: None)
    access = ImageAccess(client, base)
    access.granted.update(allowed)
    paths: dict[str, None] = {}
    for reference in list(references)[:_MOST_REFERENCES]:
        file = client.settle(partial(access.resolve, reference))
        check = partial(client.ask, Task(check_image, file))
        outcome = client.settle(check) if isinstance(file, File) else file
        if isinstance(file, File) and outcome is True:
            paths[file.path] = None
        elif not isinstance(outcome, NotFound):
            notice = f"{image_name(reference)} was not sent: {outcome or 'took too long'}."
            if isinstance(outcome, NeedsConsent) and consent_key:
                notice += f" Press {consent_key} before sending, to allow it."
            tell(notice)
    return tuple(paths)
