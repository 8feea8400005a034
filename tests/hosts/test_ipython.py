"""IPython's terminal session on a pty, with our extension."""

import sys

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key, Paste


@pytest.fixture
def ipython(require, tmp_path):
    require("IPython")
    env = {"IPYTHONDIR": str(tmp_path)}
    command = [sys.executable, "-m", "IPython", "--no-banner", "--HistoryManager.enabled=False"]
    return lambda *options: TerminalProcess([*command, *options], env=env, cwd=tmp_path, rows=40)


def at_prompt(terminal, number):
    return terminal.wait_for(f"In [{number}]:").wait_for_prompt()


def run_python_cells(terminal, first):
    at_prompt(terminal, first).send("# **a** (", Key("s-enter"))
    at_prompt(terminal, first + 1).send("for i in [2]:\rx = i * i**2 # `a\r\r")
    at_prompt(terminal, first + 2).send("len(str(x", Key("left"), Key("end"), "))\r")
    at_prompt(terminal, first + 3)
    start = next(n for n, row in enumerate(terminal.rows) if row.startswith(f"In [{first}]"))
    rows = range(start, len(terminal.rows))
    styles = [terminal.emulator.style(column, row) for row in rows for column in range(40)]
    return terminal.rows[start:], styles


def test_markdown_cells_are_previewed_and_python_cells_are_as_before(ipython):
    with ipython("--ext", "richinput") as terminal:
        at_prompt(terminal, 1).send("%%markdown\r- $x^2", Key("end"), Key("s-enter"), "b")
        terminal.wait_for("...: • x²").wait_for("...: • b")
        at_prompt(terminal.send("\r\r\r"), 2).send("print(ascii(In[1]))\r")
        terminal.wait_for(r"'markdown', '', '- $x^2$\\n- b")
        ours = run_python_cells(terminal, 3)
    with ipython() as terminal:
        at_prompt(at_prompt(terminal, 1).send("1\r"), 2).send("2\r")
        assert ours == run_python_cells(terminal, 3)
    assert "Out[5]: 1" in ours[0]


def test_load_ext_renders_markdown_and_math_as_output_until_it_is_unloaded(ipython):
    with ipython() as terminal:
        at_prompt(terminal, 1).send(Paste("%load_ext richinput"), "\r")
        at_prompt(terminal, 2).send(Paste("from IPython.display import *"), "\r")
        at_prompt(terminal, 3).send(Paste("display(Markdown('**a** $y^2$'), Math('z^3'))"), "\r")
        terminal.wait_for("a y²").wait_for("z³")
        at_prompt(terminal, 4).send(Paste("%unload_ext richinput"), "\r")
        at_prompt(terminal, 5).send(Paste("Math('z')"), "\r").wait_for("display.Math object")
