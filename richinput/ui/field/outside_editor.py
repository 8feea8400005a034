"""Ctrl+X Ctrl+E for a draft that may hold damaged bytes. prompt_toolkit's raises on those."""

from __future__ import annotations

import os
from tempfile import TemporaryDirectory

from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.utils import to_str

from richinput.text.controls import unify_line_breaks
from richinput.ui.toolkit.buffers import replace_open_in_editor, run_text_editor


def use_outside_editor(buffer: Buffer) -> None:
    """Makes `buffer.open_in_editor` pass bytes that are not UTF-8 out and in unchanged."""

    def edit(text: str) -> str | None:
        # Loading this would delay every prompt's first frame.
        from richinput.files.encoding import utf_8_bytes

        with TemporaryDirectory() as folder:
            name = to_str(buffer.tempfile).lstrip("/") or f"draft{to_str(buffer.tempfile_suffix)}"
            path = os.path.join(folder, name)  # pathlib, too, would delay it.
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(utf_8_bytes(text))
            if not run_text_editor(buffer, path) or not os.path.isfile(path):
                return None
            with open(path, encoding="utf-8-sig", errors="surrogateescape", newline="") as edited:
                return edited.read()

    async def edit_and_take_back(submits: bool) -> None:
        edited = await run_in_terminal(lambda: edit(buffer.text), in_executor=True)
        if edited is not None:
            buffer.document = Document(unify_line_breaks(edited).removesuffix("\n"))
            if submits:
                buffer.validate_and_handle()

    replace_open_in_editor(
        buffer, lambda submits: get_app().create_background_task(edit_and_take_back(submits))
    )
