"""`richinput edit`: the editor, and keeping its text when it is cut short."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from richinput.cli.console import complain, load_config, on_terminal, on_termination, print_visibly
from richinput.cli.git_messages import GitFile
from richinput.config import Config
from richinput.files.errors import FileError
from richinput.files.text_file import MARKDOWN_ENDINGS, TextFile
from richinput.ui.file_editor.editor import INTERRUPTED, FileEditor
from richinput.ui.file_editor.saving import Saver
from richinput.ui.file_editor.screen import FileKind
from richinput.ui.tty.plain_input import is_switched_off

# Git takes these codes for SIGINT and SIGQUIT, and dies of the same signal with no clean-up.
# A `rebase --autostash` would leave the user's work in a stash that no list shows.
_FATAL_TO_GIT = (INTERRUPTED, 131)


def run(arguments: Namespace, config: Config | None = None) -> int:
    path = Path(arguments.file)
    git = GitFile(path)
    try:
        code = _edit(
            TextFile(path, arguments.encoding or git.codec), git, arguments, config or load_config()
        )
    except KeyboardInterrupt:
        code = INTERRUPTED
    except SystemExit as stop:
        code = int(stop.code or 0)
    return 1 if code in _FATAL_TO_GIT and git.is_awaited else code


def can_page(config: Config) -> bool:
    """The pager is the preview, which the user may have switched off."""
    return config.enabled and not is_switched_off()


def _edit(file: TextFile, git: GitFile, arguments: Namespace, config: Config) -> int:
    if not file.path.parent.is_dir():
        raise FileError(file.path, "its folder does not exist")
    kind = FileKind(
        is_markdown=git.is_message or file.path.suffix.lower() in (*MARKDOWN_ENDINGS, ".txt"),
        comment=git.comment(file.text),
        scissors=git.scissors(file.text),
        offers_recovery=not git.is_for_one_run,
    )
    editor, pages = None, arguments.command == "read"
    # A hang-up may bring several signals, and none must stop the text from being kept.
    with on_termination(lambda _: None):
        try:
            with on_terminal(full_screen=True):
                editor = FileEditor(file, config, line=arguments.line, kind=kind, pages=pages)
                return editor.run()
        finally:
            if editor:
                _keep(editor.saver, kind)


def _keep(saver: Saver, kind: FileKind) -> None:
    try:
        kept = saver.close()
    except FileError as error:
        complain(f"cannot keep the unsaved text ({error}), so here it is:")
        print_visibly(saver.buffer.text + "\n")
    else:
        offer = "; the next edit of this file offers it" if kind.offers_recovery else ""
        if kept:
            complain(f"unsaved text is kept in {kept}{offer}")
