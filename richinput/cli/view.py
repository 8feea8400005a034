"""`richinput view`: an image, or the pictures of a document."""

from __future__ import annotations

import os
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import load_config, on_terminal
from richinput.files.errors import FileError, naming
from richinput.rendering.pictures import PictureRequest
from richinput.rendering.requests import pictures_in
from richinput.ui.pictures.viewer import run_viewer

_IMAGE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")


def run(arguments: Namespace) -> int:
    name, config = arguments.file, load_config()
    allowed = []
    if _is_image(name):
        allowed = [os.path.abspath(name)]
        requests = [PictureRequest("image", allowed[0], 0)]
    else:
        requests = pictures_in(source.read(name, arguments.encoding), config)
    if not requests:
        raise FileError(name, "has no image, diagram or formula")
    with on_terminal(full_screen=True):
        run_viewer(requests, config, base=str(source.folder_of(name)), allowed=allowed)
    return 0


def _is_image(name: str) -> bool:
    if not os.path.isfile(name):
        return False
    with naming(name), open(name, "rb") as file:
        return file.read(8).startswith(_IMAGE_STARTS)
