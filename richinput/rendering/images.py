"""Image references, read as text alone: nothing here touches the file system."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote

from richinput.text.patterns import lazy_pattern

MAX_PATH_LENGTH = 4096

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_BLANKS = " \t"
_SHARE = lazy_pattern(r"[/\\]{2}")
_LOCAL_URL = lazy_pattern(r"file:(?://(?:localhost)?)?(/(?!/).*)", re.IGNORECASE | re.DOTALL)
_URL = lazy_pattern(r"[A-Za-z][A-Za-z0-9+.-]+://|(?:data|file|blob|cid|mailto):", re.IGNORECASE)
_ROOTED = lazy_pattern(r"/|~/|\.\.?/|[A-Za-z]:[/\\]|file:", re.IGNORECASE)
_WINDOWS = lazy_pattern(r"[A-Za-z]:\\|\.\.?\\|\\\\")
_SHELL_PIECE = lazy_pattern(r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^'"\\ \t]+)""")
_ESCAPE = lazy_pattern(r"\\(.)")
_QUOTED_ESCAPE = lazy_pattern(r"""\\(["\\$`])""")
_MARKUP = lazy_pattern(r"[`<>|*\x00-\x1f]|\]\(")
# In "/describe cat.png" or "/bin/cp a /tmp/b.png" a second word starts.
_COMMAND = lazy_pattern(r"/[^/ ]+ [^/]*$|/[\w-]+ |.* (?:~|\.\.?)?/[^ ]")
_SUFFIX = lazy_pattern(rf"(?:{'|'.join(map(re.escape, _SUFFIXES))})(?![\w/]|\.\w)", re.IGNORECASE)
# A path starts at a quote or at a word. A quote after a backslash is the shell's '\'' for one.
_PATH_START = lazy_pattern(
    rf"""(?<![\\'"])['"](?:{_ROOTED.pattern})|(?<![^\s(])(?<!\\ )(?:@|{_ROOTED.pattern})""",
    re.IGNORECASE,
)


def paths_in_sentence(line: str) -> Iterator[tuple[int, int, str]]:
    """Yields the start, end and reference of each image path that was dropped among other words.

    A terminal drops a full path, so one that is neither rooted nor marked with `@` is only a word.
    """
    position = 0
    for suffix in _SUFFIX.finditer(line):
        earliest = max(position, suffix.end() - MAX_PATH_LENGTH)
        position = suffix.end()
        if starts := [*_PATH_START.finditer(line, earliest, position)]:
            start = starts[-1].start()
            end = position + (line[position : position + 1] in ("'", '"') and line[start] in "'\"@")
            if reference := path_on_line(line[start:end]):
                yield start, end, reference


def path_on_line(line: str) -> str | None:
    """The reference, unquoted, if `line` is only the path of a local image.

    An unquoted path with spaces has to be rooted or marked with `@`, or it would be any sentence
    that ends in a file name.
    """
    if len(line) > MAX_PATH_LENGTH:
        return None
    text = line.strip(_BLANKS + "\r\n")
    if not text.rstrip("'\"").lower().endswith(_SUFFIXES):
        return None
    reference = _unquote(text.removeprefix("@"), marked=text.startswith("@"))
    if not reference or local_path(reference) is None:
        return None
    name = image_name(reference).lower()
    return reference if name.endswith(_SUFFIXES) and name not in _SUFFIXES else None


def local_path(reference: str) -> str | None:
    """The path that `reference` names, `~` unexpanded, or None if it is not on this machine."""
    if url := _LOCAL_URL.fullmatch(reference):
        path = unquote(url[1], errors="surrogateescape")
        if re.match("/[A-Za-z]:/", path):
            return path[1:]
        return None if _SHARE.match(path) else path
    # A colon alone makes no URL: "12:30.png" and "shot:1.png" are file names.
    return None if not reference or _SHARE.match(reference) or _URL.match(reference) else reference


def image_name(reference: str) -> str:
    """What a card calls the image: a file's own name, or a remote reference as it stands."""
    path = local_path(reference)
    if path is None:
        return reference.partition(",")[0] if reference[:5].lower() == "data:" else reference
    return re.split(r"[/\\]" if _WINDOWS.match(path) else "/", path)[-1] or path


def _unquote(text: str, marked: bool) -> str | None:
    if text[0] in "'\"":
        inner = text[1:-1]
        if text[-1] == text[0] and text[0] not in inner and _WINDOWS.match(inner):
            return inner
        return _shell_word(text)
    if _MARKUP.search(_ESCAPE.sub("", text)):
        return None
    if _WINDOWS.match(text):
        return text
    if "\\" in text:
        return None if " " in _ESCAPE.sub("", text) else _ESCAPE.sub(r"\1", text)
    if " " in text and (not (marked or _ROOTED.match(text)) or _is_several_words(text)):
        return None
    return text


def _is_several_words(text: str) -> bool:
    return bool(_COMMAND.match(text)) or any(f"{suffix} " in text.lower() for suffix in _SUFFIXES)


def _shell_word(text: str) -> str | None:
    """`text` as a shell would read it, if that is one word. Terminals quote dropped files so."""
    pieces, position = [], 0
    while position < len(text):
        match = _SHELL_PIECE.match(text, position)
        if match is None:
            return None
        pieces.append(match[1] or match[3] or match[4] or _QUOTED_ESCAPE.sub(r"\1", match[2] or ""))
        position = match.end()
    return "".join(pieces)
