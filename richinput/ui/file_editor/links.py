"""Works out where a link leads: a web page, a Markdown file, or a place in this one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from richinput.files.errors import FileError, naming
from richinput.files.folders import top_folder
from richinput.files.text_file import MARKDOWN_ENDINGS
from richinput.ui.file_editor.targets import Link

_MOST_FOLDERS_SEARCHED = 5000


class Destination(NamedTuple):
    """`path` is the file that holds the link if it names no other. `heading` may be empty."""

    path: Path
    heading: str


def is_web_address(link: Link) -> bool:
    return link.kind == "address" and link.target.lower().startswith(("http://", "https://"))


def destination_of(link: Link, document: Path) -> Destination:
    """Raises FileError, with the reason, unless the link leads to a Markdown file that exists."""
    name, _, heading = link.target.partition("#")
    folder = document.absolute().parent
    try:
        with naming(name):
            if not name.strip():
                path = document
            elif link.kind == "page":
                path = _page(name.strip(), folder)
            else:
                path = _file(name, folder)
    except ValueError as error:
        raise FileError(name, "is not a valid address") from error
    # A wiki link names a subheading as `Page#Heading#Subheading`.
    return Destination(path, heading.split("#")[-1] if link.kind == "page" else unquote(heading))


def _file(address: str, folder: Path) -> Path:
    parts = urlsplit(address)
    if parts.scheme not in ("", "file") or parts.netloc not in ("", "localhost"):
        raise FileError(address, "only http and https addresses are opened")
    name = unquote(parts.path)
    # On a hosted repository, a leading slash means its top folder. Wikis leave the ending out.
    paths = [folder / name]
    if name.startswith("/"):
        paths.insert(0, top_folder(folder) / name.lstrip("/"))
    paths += [Path(f"{path}.md") for path in paths] + [path / "README.md" for path in paths]
    path = next(filter(Path.is_file, paths), None)
    if path is None:
        raise FileError(name, "no such Markdown file")
    if path.suffix.lower() not in MARKDOWN_ENDINGS:
        raise FileError(name, "is not a Markdown file")
    return path.parent.resolve() / path.name  # After a linked folder, `..` is its real parent.


def _page(name: str, folder: Path) -> Path:
    """Looks beside the document, and then anywhere among its notes, in any case."""
    if not name.lower().endswith(MARKDOWN_ENDINGS):
        name += ".md"
    if (folder / name).is_file():
        return folder / name
    ending = f"/{name.lstrip('/')}".casefold()
    files = _files_under(top_folder(folder))
    found = [path for path in files if path.replace(os.sep, "/").casefold().endswith(ending)]
    if not found:
        raise FileError(name, "no such Markdown file")
    return Path(min(found, key=lambda path: (path.count(os.sep), path)))


def _files_under(top: Path) -> Iterator[str]:
    for folder, subfolders, names in islice(os.walk(top), _MOST_FOLDERS_SEARCHED):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        yield from (os.path.join(folder, name) for name in names)
