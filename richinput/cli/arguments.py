"""The command line's grammar."""

from __future__ import annotations

import codecs
import os
import re
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from richinput.installation import version
from richinput.text.controls import visible


def parse(argv: Sequence[str] | None = None) -> Namespace:
    """Exits with 2 on a usage error, and with 0 after --help or --version."""
    words = list(sys.argv[1:] if argv is None else argv)
    if _names_a_file(words):
        words.insert(0, "read")
    if words[:1] in (["edit"], ["read"]):
        # Editors take +LINE before or after the file. After `--` it is a name.
        end = words.index("--") if "--" in words else len(words)
        words[:end] = [re.sub(r"^\+(\d+)$", r"--line=\1", word) for word in words[:end]]
    parser = _parser(words[0] if words else "")
    if not words:
        parser.exit(2, parser.format_help())
    return parser.parse_args(words)


def _names_a_file(words: list[str]) -> bool:
    """Whether this is `richinput FILE`. A mistyped command is not taken for a missing file."""
    if not words or words[0] in (*_COMMANDS, "-h", "--help", "--version"):
        return False
    first = words[0]
    if first.startswith(("-", "+")):
        return not any(word in _COMMANDS for word in words)
    return os.path.lexists(first) or not first.isalpha()


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        print(f"richinput {version()}")
        parser.exit()


def _parser(first_word: str) -> ArgumentParser:
    """Only the help and a usage error need more commands than the one that is named."""
    parser = _Parser(prog="richinput", description="Write and read Markdown and math, rendered.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        summary, add_arguments = _COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary)
        if add_arguments:
            add_arguments(command)
    return parser


def _add_file(command: ArgumentParser, **details: Any) -> None:
    command.add_argument(
        "--encoding", type=_codec, metavar="NAME", help="if not Unicode or Windows-1252"
    )
    command.add_argument("file", metavar="FILE", **details)


def _read(command: ArgumentParser) -> None:
    _add_file(command, help="in a pipe, it is printed as by render")
    command.add_argument("--line", type=int, default=1, help="start on this line; also +LINE")
    command.set_defaults(width=None, color="auto")


def _edit(command: ArgumentParser) -> None:
    _add_file(command, help="made at the first save if it is missing")
    command.add_argument("--line", type=int, default=1, help="start on this line; also +LINE")


def _render(command: ArgumentParser) -> None:
    _add_file(command, nargs="?", default="-", help="default: stdin")
    command.add_argument("-w", "--width", type=_width, help="default: the terminal's, or 80")
    command.add_argument(
        "--color",
        choices=["auto", "always", "never"],
        type=str.lower,
        default="auto",
        help="default: auto, which is on a terminal only",
    )


def _preview(command: ArgumentParser) -> None:
    _add_file(command, help="- for stdin")
    command.add_argument("-o", "--output", metavar="PAGE", help="write it here; - for stdout")
    command.add_argument(
        "--remote-images", action="store_true", help="let the page load images from the web"
    )
    command.add_argument(
        "--outside-images",
        action="store_true",
        help="embed images from outside the document's folder too",
    )


_COMMANDS = {
    "read": ("page through a file; `richinput FILE` does the same", _read),
    "write": ("prompt on the terminal and print the source", None),
    "edit": ("edit a file full-screen, with a live preview", _edit),
    "render": ("print a file or stdin, as it arrives", _render),
    "view": ("zoom and pan an image, or a document's pictures", _add_file),
    "preview": ("open a file in the browser, as one HTML page", _preview),
    "settings": ("change the settings in a menu", None),
    "doctor": ("report what this terminal can do", None),
}


def _width(word: str) -> int:
    if not word.strip().isdecimal() or not 1 <= int(word) <= 10_000:
        raise ArgumentTypeError(f"must be a whole number from 1 to 10000, not {word!r}")
    return int(word)


def _codec(word: str) -> str:
    try:
        "a".encode(word)
    except (LookupError, UnicodeError):
        raise ArgumentTypeError(f"{word!r} is not a known text encoding") from None
    return codecs.lookup(word).name
