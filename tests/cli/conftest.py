import subprocess
import sys

import pytest
from terminal_process import TerminalProcess

COMMAND = [sys.executable, "-m", "richinput"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty working directory, and none of the settings of whoever runs the tests."""
    for kind in ("CONFIG", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    for name in ("NO_COLOR", "COLUMNS", "TMUX", "RICHINPUT_DISABLE", "RICHINPUT_GRAPHICS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path


@pytest.fixture
def run(capfd):
    """Run the command in this process; returns its exit code, stdout and stderr."""
    from richinput.cli import main

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as exit:
            code = exit.code
        return code, *capfd.readouterr()

    return run


@pytest.fixture
def spawn():
    """Start the command with pipes and no terminal."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda *words, **options: subprocess.Popen(
        [*COMMAND, *words], start_new_session=True, **pipes | options
    )


@pytest.fixture
def on_pty():
    return lambda *words, **options: TerminalProcess([*COMMAND, *words], **options)
