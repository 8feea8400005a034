"""Which image files of a submitted text its host may send on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from richinput.config import Config
from richinput.media.jobs import File
from richinput.media.scheduler import Client
from richinput.media.tasks import check_image
from richinput.media.worker import Task
from richinput.pictures.consent import ImageAccess
from richinput.pictures.finding import every_picture

# How many references are looked for. Those that name no file do not count towards the limits.
_MOST_REFERENCES = 64


def readable_images(
    text: str, config: Config, base: str | None, allowed: Iterable[File]
) -> tuple[str, ...]:
    """Returns the real paths of the images that a card would show. It waits for the worker."""
    found = every_picture(text, replace(config, math=False)) if config.images else ()
    references = dict.fromkeys(each.source for each in found if each.kind == "image")
    client = Client(1, lambda: None)
    access = ImageAccess(client, base)
    access.granted.update(allowed)
    paths: dict[str, None] = {}
    for reference in list(references)[:_MOST_REFERENCES]:
        file = client.settle(partial(access.resolve, reference))
        check = partial(client.ask, Task(check_image, file))
        if isinstance(file, File) and client.settle(check) is True:
            paths[file.path] = None
    return tuple(paths)
