"""`richinput FILE` as a process. The pager's keys are in tests/ui/file_editor."""

from pathlib import Path

import pytest


def test_a_file_is_paged_on_a_terminal(on_pty):
    Path("notes").write_text("x\n")
    Path("a.md").write_text("**one**\n\n" * 40 + "$x^2$\n")
    with on_pty("+81", "a.md") as terminal:
        assert terminal.wait_for("x²").wait_for("q quit").send("q").wait() == 0
        assert terminal.text == ""


def test_in_a_pipe_it_prints_as_render_does(run):
    Path("notes").write_text("# One\n\n- two\n")
    assert run("notes") == run("render", "notes")


@pytest.mark.parametrize("env", [{"TERM": "dumb"}, {"ACCESSIBLE": "1"}, {"RICHINPUT_DISABLE": "1"}])
def test_it_prints_where_a_screen_is_no_use(on_pty, env):
    Path("a.md").write_text("**one**\n")
    with on_pty("a.md", env=env) as terminal:
        assert (terminal.wait(), terminal.text.strip()) == (0, "one")


def test_a_missing_file_is_told_from_a_mistyped_command(run):
    assert run("gone.md")[::2] == (1, "richinput: gone.md: no such file or directory\n")
    assert run("edti", "a.md")[0] == 2
