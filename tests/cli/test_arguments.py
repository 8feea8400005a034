import os
import subprocess
import sys
from pathlib import Path

import pytest

from richinput.cli.arguments import parse

COMMANDS = ["write", "edit", "render", "view", "preview", "settings", "doctor"]


def test_help_and_version(run):
    code, out, _ = run("--help")
    assert code == 0
    assert all(command in out for command in COMMANDS)
    script = Path(sys.executable).with_name("richinput")
    assert subprocess.check_output([script, "--version"], text=True) == run("--version")[1]
    assert run("--version")[1].startswith("richinput 0.")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "usage:"),
        (["frobnicate"], "invalid choice"),
        (["edit"], "FILE"),
        (["render", "--width", "0"], "from 1 to 10000"),
        (["render", "--width", "wide"], "from 1 to 10000"),
        (["render", "--encoding", "rot13"], "not a known text encoding"),
        (["render", "a", "\x1b[2J"], "␛[2J"),
    ],
)
def test_a_usage_error_exits_2(run, words, message):
    code, out, error = run(*words)
    assert (code, out) == (2, "")
    assert message in error


@pytest.mark.parametrize(
    ("words", "file", "line"),
    [(["+12", "a"], "a", 12), (["a", "+3"], "a", 3), (["--", "+3"], "+3", 1), (["+x"], "+x", 1)],
)
def test_the_line_goes_before_or_after_the_file(words, file, line):
    arguments = parse(["edit", *words])
    assert (arguments.file, arguments.line) == (file, line)


@pytest.mark.parametrize("command", ["render", "edit", "view", "preview"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("data.bin", "data.bin: is a binary file"),
        (".", "is a directory"),
        ("loop", "symbolic links"),
        ("no/\x1b[2J.md", "no/␛[2J.md: "),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(run, command, name, cause):
    Path("data.bin").write_bytes(bytes(range(256)))
    os.symlink("loop", "loop")
    code, out, error = run(command, name)
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert cause in error


@pytest.mark.parametrize("words", [["write"], ["edit", "a.md"], ["settings"]])
def test_with_no_terminal_there_is_a_message(spawn, words):
    process = spawn(*words)
    assert process.communicate() == (b"", b"richinput: this command needs a terminal\n")
    assert process.returncode == 1


def test_a_fault_of_ours_shows_no_traceback(run, monkeypatch):
    monkeypatch.setattr("richinput.cli.render.run", lambda _: 1 / 0)
    code, _, error = run("render")
    assert (code, error.count("\n")) == (1, 1)
    assert "ZeroDivisionError" in error
