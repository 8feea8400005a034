"""`richinput edit`: the editor, and keeping its text when it is cut short."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from richinput.cli.console import complain, load_config, on_terminal, on_termination, print_visibly
from richinput.cli.git_messages import comment_marker, is_from_git
from richinput.files import recovery
from richinput.files.errors import FileError
from richinput.files.text_file import TextFile
from richinput.ui.file_editor.editor import INTERRUPTED, FileEditor
from richinput.ui.file_editor.saving import Saver

# Git takes these codes for SIGINT and SIGQUIT, and dies of the same signal with no clean-up.
# A `rebase --autostash` would leave the user's work in a stash that no list shows.
_FATAL_TO_GIT = (INTERRUPTED, 131)


def run(arguments: Namespace) -> int:
    path = Path(arguments.file)
    try:
        code = _edit(TextFile(path, arguments.encoding), arguments.line)
    except KeyboardInterrupt:
        code = INTERRUPTED
    except SystemExit as stop:
        code = int(stop.code or 0)
    return 1 if code in _FATAL_TO_GIT and is_from_git(path) else code


def _edit(file: TextFile, line: int) -> int:
    if not file.path.parent.is_dir():
        raise FileError(file.path, "its folder does not exist")
    config = load_config()
    if file.path.suffix in (".diff", ".patch"):  # As from `git add -p`: its markers are no lists.
        config = replace(config, input="source")
    comment = comment_marker(file.path, file.text)
    editor, code = None, 1
    # A hang-up may bring several signals, and none must stop the text from being kept.
    with on_termination(lambda _: None):
        try:
            with on_terminal(full_screen=True):
                editor = FileEditor(file, config, line=line, comment=comment)
                code = editor.run()
        finally:
            if code and editor and editor.saver.modified:
                _keep(editor.saver)
    return code


def _keep(saver: Saver) -> None:
    try:
        kept = recovery.keep(saver.file.path, saver.buffer.text)
    except FileError as error:
        complain(f"cannot keep the unsaved text ({error}), so here it is:")
        print_visibly(saver.buffer.text + "\n")
    else:
        saver.forget_recovery()
        complain(f"unsaved text is kept in {kept}; the next edit of this file offers it")
