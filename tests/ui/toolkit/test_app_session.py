import inspect
import re
from pathlib import Path

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput
from terminal_process import TerminalProcess

from richinput.ui import toolkit
from richinput.ui.toolkit.application import existing_input, existing_output, what_is_missing


def test_an_app_session_has_none_until_it_is_given_or_asked_for_one():
    assert (existing_input(AppSession()), existing_output(AppSession())) == (None, None)
    session = AppSession(input=(keys := DummyInput()))
    made = session.output
    assert (existing_input(session), existing_output(session)) == (keys, made)


def test_a_prompt_has_only_what_it_was_given():
    keys, screen = DummyInput(), DummyOutput()
    with create_app_session(DummyInput(), DummyOutput()):
        bare, given = PromptSession(), PromptSession(input=keys, output=screen)
    assert (existing_input(bare), existing_output(bare)) == (None, None)
    assert (existing_input(given), existing_output(given)) == (keys, screen)


RENAMED = """
import pathlib, re, shutil, sys, importlib.util
stock = pathlib.Path(importlib.util.find_spec("prompt_toolkit").origin).parent
copy = shutil.copytree(stock, pathlib.Path({folder!r}, "prompt_toolkit"))
for path in copy.rglob("*.py"):
    if {name!r} in (text := path.read_text("utf-8")):
        path.write_text(re.sub(r"\\b{name}\\b", "{name}_2", text), "utf-8")
sys.path.insert(0, {folder!r})
import prompt_toolkit, richinput
attached = prompt_toolkit.PromptSession()
for _ in range(2):
    richinput.attach(attached)
print("got", ascii(attached.prompt("1> ")), ascii(richinput.prompt("2> ")))
"""


@pytest.mark.parametrize("name", ["_MergedProcessor", "key_buffer"])
def test_a_release_that_renames_a_private_name_gives_a_stock_input(tmp_path, name):
    code = RENAMED.format(folder=str(tmp_path), name=name)
    with TerminalProcess.python(code, columns=250) as terminal:
        terminal.wait_for("1>").send("- (a").wait_for("1> - (a").send("\r")
        terminal.wait_for("2>").send("- (b").wait_for("2> - (b").send("\r")
        terminal.wait_for("got '- (a' '- (b'")
        assert terminal.text.count(f"RuntimeWarning: richinput needs {name},") == 2


def test_each_private_name_that_the_helpers_use_is_checked():
    sources = [path.read_text() for path in Path(toolkit.__file__).parent.glob("*.py")]
    used = set(re.findall(r"(?<!self)\.(_[A-Za-z]\w+)", "".join(sources)))
    checked = set(re.findall(r"\w+", inspect.getsource(what_is_missing)))
    assert used - checked <= {"_replace"} and "_on_resize" in used  # That is a named tuple's.
