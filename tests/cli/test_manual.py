"""docs/cli.md and docs/settings.md say what the product does."""

import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
import tomlkit
from terminal_process import TerminalProcess

from richinput import Config
from richinput.testing import Key

DOCS = Path(__file__).parents[2] / "docs"
# What ends each example that waits for the user.
LAST_KEY = {
    "notes.md": "q",
    "write": "\r",
    "edit +": Key("c-q"),
    "view notes": "q",
    "prompt": "\r",
    "edit_": "q",
}


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    ("program", "example"),
    [("sh", code) for code in examples("cli.md", "sh")]
    + [("python", code) for code in examples("settings.md", "python")],
)
def test_each_example_runs(program, example):
    Path("notes.md").write_text("# Notes\n\n$$x^2$$\n")
    subprocess.run(["git", "init", "--quiet"], check=True)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [program, "-c", "set -e\n" * (program == "sh") + example]
    with TerminalProcess(command, env={"PATH": path}) as terminal:
        for words, key in LAST_KEY.items():
            if re.search(rf"richinput[ .]{re.escape(words)}", example):
                terminal.wait_for_prompt().send(key)
        assert terminal.wait() == 0, terminal.text


@pytest.mark.filterwarnings("error")
def test_the_sample_file_is_read_whole():
    (sample,) = examples("settings.md", "toml")
    Path("settings.toml").write_text(sample)
    config = Config.load("settings.toml")
    assert config.keys == {"undo": ("c-z", "c-_"), "toggle-source": "f2", "viewer": ()}
    assert config.macros == {"\\R": "\\mathbb{R}"}


def test_the_table_has_every_option_and_its_default():
    rows = re.findall(
        r"^\| `(\w+)` \| ([^|]*?) ?\|", (DOCS / "settings.md").read_text("utf-8"), re.M
    )
    words = {"none": None, "": {}, "`[]`": ()}
    listed = {
        name: words[shown] if shown in words else tomlkit.value(shown.strip("`")).unwrap()
        for name, shown in rows
    }
    assert listed == {option.name: getattr(Config(), option.name) for option in fields(Config)}
