"""Decodes and paints image files."""

from __future__ import annotations

import io
from contextlib import suppress

from PIL import Image, ImageOps, UnidentifiedImageError

from richinput.media import files
from richinput.media.jobs import File, PictureError

MAX_SIDE = 8192
MAX_PIXELS = 25_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_TOO_MANY_PIXELS = f"over the limit of {MAX_PIXELS // 10**6} megapixels"


class Photo:
    """A file's first frame, upright."""

    def __init__(self, file: File) -> None:
        self._image = _decode(files.read(file))
        self.size: tuple[float, float] = self._image.size

    def paint(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Image.Image:
        width, height = self.size
        sx, sy = size[0] / (box[2] - box[0]), size[1] / (box[3] - box[1])
        part = max(0, box[0]), max(0, box[1]), min(width, box[2]), min(height, box[3])
        target = max(1, round((part[2] - part[0]) * sx)), max(1, round((part[3] - part[1]) * sy))
        # From four times on, show the pixels themselves.
        method = Image.Resampling.NEAREST if sx >= 4 else Image.Resampling.LANCZOS
        image = Image.new("RGBA", size)
        image.paste(
            self._image.resize(target, method, part, reducing_gap=2),
            (int((part[0] - box[0]) * sx), int((part[1] - box[1]) * sy)),
        )
        return image


def check_image(file: File) -> bool:
    """Raises PictureError unless a card could show the file."""
    return bool(Photo(file))


def page_image(file: File) -> tuple[str, bytes]:
    """The file's media type and its own bytes, if they are SVG or a card could show them."""
    data = files.read(file)
    if file.path.lower().endswith(".svg") and b"<svg" in data:
        return "image/svg+xml", data
    _decode(data)
    kind = Image.open(io.BytesIO(data), formats=_FORMATS).format or ""
    return "image/" + kind.lower().replace("mpo", "jpeg"), data


def _decode(data: bytes) -> Image.Image:
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if max(image.size) > MAX_SIDE:
            raise PictureError(f"over the limit of {MAX_SIDE:,} pixels a side")
        if image.width * image.height > MAX_PIXELS:
            raise PictureError(_TOO_MANY_PIXELS)
        image.load()
        with suppress(Exception):  # Damaged EXIF fails in many ways, and the pixels are sound.
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
            image = image.point(lambda level: level / 256)
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise PictureError(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise PictureError("not a PNG, JPEG, GIF or WebP image") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise PictureError("the image is damaged or cut short") from None
