"""`richinput view`: an image, or the pictures of a document."""

from __future__ import annotations

import os
import re
from argparse import Namespace

from richinput.cli import source
from richinput.cli.console import load_config, on_terminal
from richinput.files.errors import FileError, naming
from richinput.pictures.finding import pictures_in
from richinput.rendering.pictures import PictureRequest
from richinput.ui.pictures.viewer import run_viewer

_IMAGE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)
_IMAGE_NAME = re.compile(r"\.(png|jpe?g|gif|webp|svg|bmp|tiff?|heic|avif|ico)$", re.IGNORECASE)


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
        is_image = bool(_IMAGE_START.match(file.read(12)))
    if not is_image and _IMAGE_NAME.search(name):
        raise FileError(name, "is not a PNG, JPEG, GIF or WebP image")
    return is_image
