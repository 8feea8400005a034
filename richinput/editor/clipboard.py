"""Reads the clipboard's image."""

from __future__ import annotations

import tempfile
import time
from concurrent import futures
from contextlib import suppress
from pathlib import Path

from richinput.threads import on_a_thread

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_PREFIX = "richinput-pasted-"
# A host may read a file after we have exited, and a kept draft may name it.
_KEPT_SECONDS = 7 * 24 * 3600
# Pillow sets no time limit.
_PATIENCE_SECONDS = 5.0


class NoImage(Exception):
    """Its text is a sentence for the user."""


def clipboard_images() -> list[str]:
    """Returns the image files that were copied, or else a new file that only its owner may read."""
    from PIL import Image, ImageGrab, UnidentifiedImageError  # No other key needs Pillow here.

    try:
        grabbing = on_a_thread(ImageGrab.grabclipboard, "richinput-clipboard")
        found = grabbing.result(_PATIENCE_SECONDS)
        if isinstance(found, Image.Image):
            _delete_old_files()
            with tempfile.NamedTemporaryFile(prefix=_PREFIX, suffix=".png", delete=False) as file:
                image = found.convert("RGB") if found.mode == "CMYK" else found
                image.save(file, "PNG", compress_level=3)
            return [file.name]
    except NotImplementedError:
        raise NoImage("No clipboard program: install wl-clipboard or xclip.") from None
    except UnidentifiedImageError:  # xclip gives the clipboard's text, whatever it is asked for.
        found = None
    except futures.TimeoutError:
        raise NoImage("The program that holds the clipboard does not answer.") from None
    except (OSError, Image.DecompressionBombError) as error:
        raise NoImage(f"The clipboard's image could not be pasted: {error}") from None
    paths = [path for path in found or () if path.lower().endswith(_SUFFIXES)]
    if not paths:
        raise NoImage("There is no image on the clipboard.")
    return paths


def _delete_old_files() -> None:
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*.png"):
        with suppress(OSError):  # It is another user's, or another process was quicker.
            if time.time() - path.lstat().st_mtime > _KEPT_SECONDS:
                path.unlink()
