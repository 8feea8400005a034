"""Image files, and what a kitty terminal was sent, for the picture tests."""

import base64
import io
import re
from typing import NamedTuple

from PIL import Image

from richinput.pictures.surface import Surface
from richinput.rendering.pictures import PictureRequest
from richinput.terminal.graphics import MARKS, PLACEHOLDER

KITTY = Surface("kitty", ink="#dddddd", background="dark")
FLOWCHART = "flowchart LR\n  A[Draft] --> B[Review]"


def write_image(path, color="red", size=(40, 40), **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, color).save(path, **options)
    return path


def settled(pictures, kind, source, surface=KITTY, columns=60):
    request = PictureRequest(kind, str(source), columns)
    return pictures.settle(surface, lambda: pictures(request))


class Upload(NamedTuple):
    id: int
    columns: int
    rows: int
    image: Image.Image


def _commands(written):
    text = written if isinstance(written, str) else bytes(written).decode()
    for keys, data in re.findall("\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\\\", text):
        yield dict(pair.split("=") for pair in keys.split(",")), data


def uploads(written):
    found = []
    for keys, data in _commands(written):
        if keys.get("a") == "T":
            first, payload = keys, ""
        if "m" in keys:
            payload += data
            if keys["m"] == "0":
                image = Image.open(io.BytesIO(base64.b64decode(payload)))
                found.append(Upload(*(int(first[key]) for key in "icr"), image))
    return found


def deletions(written):
    return [int(keys["i"]) for keys, _ in _commands(written) if keys.get("a") == "d"]


def ids_on(screen):
    """The ids that the screen's placeholder cells carry, read as kitty reads them."""
    ids = set()
    for y, row in enumerate(screen.rows):
        for x, cell in enumerate(re.findall(f"{PLACEHOLDER}...|.", row)):
            if len(cell) > 1:
                kind, color = screen.style(x, y)["fg"]
                low = color if kind == "palette" else int.from_bytes(bytes(color), "big")
                ids.add(MARKS.index(cell[3]) << 24 | low)
    return ids
