"""The package as a host imports it and as a type checker sees it."""

import inspect
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.widgets import TextArea

import richinput
from richinput.ui import keywords

ROOT = Path(__file__).parents[1]
# Each line marked "wrong" must get an error, and no other line may.
HOST = f"""
import richinput
from richinput import {", ".join(richinput.__all__)}

version: str = richinput.__version__
richinput.promt()  # wrong
text: str = prompt("> ", default="a", vi_mode=True, config=Config(pairs=""))
prompt("> ", defualt="a")  # wrong
prompt("> ", default=1)  # wrong
session = MarkdownSession("> ", bottom_toolbar="bar")
MarkdownSession("> ", botom_toolbar="bar")  # wrong
text = session.prompt("> ", default="a")
session.prompt("> ", defualt="a")  # wrong
MarkdownArea("a", scrollbar=True)
MarkdownArea("a", scrolbar=True)  # wrong
Config(pair="")  # wrong

async def main() -> str:
    await prompt_async(defualt="a")  # wrong
    await session.prompt_async(defualt="a")  # wrong
    async with Transcript(session, interrupt="escape") as transcript, transcript.reply() as reply:
        reply.txt("a")  # wrong
        with transcript.tool_call("name") as call:
            call.write("a")
    return await session.prompt_async(default="a")
"""


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)


def test_mypy_catches_a_misspelt_name_or_keyword_and_knows_every_public_name(tmp_path):
    pytest.importorskip("mypy")
    (host := tmp_path / "host.py").write_text(HOST)
    # It shares the cache that `make lint` fills.
    command = [sys.executable, "-m", "mypy", host]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = {int(number) for number in re.findall(r"host.py:(\d+): error", report)}
    lines = enumerate(HOST.split("\n"), 1)
    assert found == {number for number, line in lines if line.endswith("# wrong")}, report


@pytest.mark.parametrize(
    ("typed", "functions"),
    [
        (keywords.AreaKeywords, [TextArea]),
        (keywords.SessionKeywords, [PromptSession]),
        (keywords.PromptKeywords, [PromptSession, PromptSession.prompt]),
        (keywords.PromptAsyncKeywords, [PromptSession, PromptSession.prompt_async]),
    ],
)
def test_no_keyword_of_prompt_toolkits_is_left_untyped(typed, functions):
    names = {name for function in functions for name in inspect.signature(function).parameters}
    assert names - set(typed.__annotations__) <= {"self", "message", "text"}


def test_the_version_is_the_installed_one():
    assert richinput.__version__ == metadata.version("richinput")


def test_printing_loads_neither_prompt_toolkit_nor_rich():
    code = "import richinput as r, sys; r.render('a').ansi; r.Markdown('a'); r.stream('a');"
    assert (
        python(code + "print({'prompt_toolkit', 'rich'} & {*sys.modules})").stdout == "a\nset()\n"
    )


@pytest.mark.parametrize("name", ["assist.py", "assist/__init__.py"])
def test_a_hosts_own_assist_is_named_and_not_run(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("print('ran')")
    result = python("import richinput", cwd=tmp_path)
    assert (f"{name} hides the package `assist`" in result.stderr, result.stdout) == (True, "")
