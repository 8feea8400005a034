"""`richinput preview`: one HTML page that needs nothing else."""

from __future__ import annotations

import os
import sys
import webbrowser
from argparse import Namespace
from pathlib import Path

from richinput.cli import source
from richinput.cli.console import CommandError, complain, load_config
from richinput.files.atomic import write_atomically
from richinput.files.errors import FileError, naming
from richinput.files.folders import private_path, write_private
from richinput.page import PageWriter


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
    writer = PageWriter(
        load_config(),
        source.folder_of(arguments.file),
        remote=arguments.remote_images,
        outside=arguments.outside_images,
    )
    page = writer.page(markdown, os.path.basename(arguments.file))
    for problem in dict.fromkeys(writer.problems):
        complain(problem)
    return page
