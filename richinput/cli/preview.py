"""`richinput preview`: one HTML page that needs nothing else."""

from __future__ import annotations

import os
import sys
import webbrowser
from argparse import Namespace
from importlib import resources
from pathlib import Path

from richinput.cli import source
from richinput.cli.console import CommandError, complain, load_config
from richinput.cli.embeds import Embeds
from richinput.files.atomic import write_atomically
from richinput.files.errors import FileError, naming
from richinput.files.folders import private_path, write_private
from richinput.lines.theme import ROLES, Background, Theme
from richinput.syntax.html import text, to_html

_PAGE = """<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"""
_POLICY = "default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'; img-src data:"


def run(arguments: Namespace) -> int:
    page = _page(arguments).encode()
    if arguments.output == "-":
        sys.stdout.buffer.write(page)
    elif arguments.output:
        output = Path(arguments.output)
        with naming(output):
            if output.is_file() and source.is_same_file(arguments.file, output):
                raise FileError(output, "is the document itself")
            write_atomically(output, page)
    else:
        # Browsers read the page after we have gone, so it stays: one file for each document.
        path = private_path("previews", Path(arguments.file), ".html")
        write_private(path, page)
        if not webbrowser.open(path.as_uri()):
            raise CommandError(f"no browser could be opened; the page is {path}")
    return 0


def _page(arguments: Namespace) -> str:
    markdown = source.read(arguments.file, arguments.encoding)
    config = load_config()
    embeds = Embeds(
        config,
        source.folder_of(arguments.file),
        remote=arguments.remote_images,
        outside=arguments.outside_images,
    )
    body = to_html(markdown, embeds, config.literal)
    for problem in dict.fromkeys(embeds.problems):
        complain(problem)
    return _PAGE.format(
        policy=_POLICY + " http: https:" * arguments.remote_images,
        title=text(os.path.basename(arguments.file)),
        style=_style(),
        body=body,
    )


def _style() -> str:
    sheet = resources.files("richinput.cli").joinpath("page.css").read_text(encoding="utf-8")
    return f"{_inks('light')}@media (prefers-color-scheme: dark) {{ {_inks('dark')}}}\n{sheet}"


def _inks(background: Background) -> str:
    """The terminal's colours, as one CSS variable a role."""
    inks = {role: Theme(background).look(role).foreground for role in ROLES}
    variables = (f"--{role.replace('.', '-')}: {ink};" for role, ink in inks.items() if ink)
    return f":root {{ {' '.join(variables)} }}\n"
