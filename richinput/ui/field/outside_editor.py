"""Ctrl+X Ctrl+E for a draft that may hold damaged bytes. prompt_toolkit's raises on those."""

from __future__ import annotations

from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.utils import to_str

from richinput.text.controls import unify_line_breaks
from richinput.ui.toolkit.lending import replace_open_in_editor, run_text_editor


def use_outside_editor(buffer: Buffer) -> None:
    """Makes `buffer.open_in_editor` pass bytes that are not UTF-8 out and in unchanged."""

    def edit(text: str) -> str | None:
        # Loading these would delay every prompt's first frame.
        from pathlib import Path
        from tempfile import TemporaryDirectory

        from richinput.files.encoding import utf_8_bytes

        with TemporaryDirectory() as folder:
            name = to_str(buffer.tempfile).lstrip("/") or f"draft{to_str(buffer.tempfile_suffix)}"
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(utf_8_bytes(text))
            if not run_text_editor(buffer, str(path)) or not path.is_file():
                return None
            return path.read_bytes().decode("utf-8-sig", "surrogateescape")

    async def edit_and_take_back(submits: bool) -> None:
        edited = await run_in_terminal(lambda: edit(buffer.text), in_executor=True)
        if edited is not None:
            buffer.document = Document(unify_line_breaks(edited).removesuffix("\n"))
            if submits:
                buffer.validate_and_handle()

    replace_open_in_editor(
        buffer, lambda submits: get_app().create_background_task(edit_and_take_back(submits))
    )
