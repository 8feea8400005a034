"""`llm rich` on a fake model, loaded through the entry point that pyproject.toml declares."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import tomlkit
from PIL import Image
from terminal_process import TerminalProcess

from richinput.testing import Key, Paste

FAKE = """
import json, time, llm
from llm.parts import StreamEvent

class Fake(llm.Model):
    model_id, can_stream, supports_tools, attachment_types = "fake", True, True, {"image/png"}

    def execute(self, prompt, stream, response, conversation):
        with open("requests", "a") as file:
            print(json.dumps([each.to_dict() for each in prompt.messages]), file=file)
        if prompt.prompt == "tools":
            yield f"Has {' '.join(tool.name for tool in prompt.tools)}."
        elif prompt.prompt == "fail":
            raise llm.ModelError("no credit")
        if prompt.prompt == "stall":
            yield "Well"
            time.sleep(60)
        elif prompt.prompt == "mark":
            response.add_tool_call(llm.ToolCall("mark", {"name": "marked"}))
        elif prompt.tool_results:
            yield f"Result: {prompt.tool_results[0].output}"
        else:
            yield StreamEvent("reasoning", "Hm.")
            yield f"**Turn** {sum(each.role == 'user' for each in prompt.messages)}."

def mark(name: str):
    "Makes a file."
    open(name, "w").close()
    return "made"

class Box(llm.Toolbox):
    def __init__(self, word):
        self.word = word

    def say(self):
        return self.word

@llm.hookimpl
def register_models(register):
    register(Fake())

@llm.hookimpl
def register_tools(register):
    register(mark)
    register(Box)
"""
LLM = [sys.executable, "-m", "llm"]


@pytest.fixture
def place(tmp_path, monkeypatch):
    pytest.importorskip("llm")
    project = tomlkit.parse((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    plugin = project["project"]["entry-points"]["llm"]["richinput"]
    (info := tmp_path / "fake-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: fake\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[llm]\nfake = fake\nrichinput = {plugin}\n")
    (tmp_path / "fake.py").write_text(FAKE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LLM_USER_PATH", str(tmp_path / "user"))
    monkeypatch.setenv("LLM_LOAD_PLUGINS", "fake")
    return tmp_path


def last_request(place):
    return (place / "requests").read_text().splitlines()[-1]


def test_a_chat_attaches_asks_is_interrupted_and_is_continued(place):
    (place / "notes.txt").write_text("a secret")
    Image.new("RGB", (2, 2)).save(place / "a.png")
    with TerminalProcess([*LLM, "rich", "-m", "fake", "-T", "mark"], rows=50) as terminal:
        terminal.wait_for_prompt().send(Paste("see @notes.txt @a.png "), "\r").wait_for("Turn 1.")
        assert "a secret" in last_request(place)
        assert "image/png" in last_request(place)
        terminal.send("mark\r").choose("n").wait_for("Declined").wait_for("Result: Cancelled")
        assert not (place / "marked").exists()
        terminal.send("mark\r").choose("y").wait_for("Result: made")
        terminal.send("fail\r").wait_for("■ Error: no credit")
        terminal.send("stall\r").wait_for("Well").send(Key("escape")).wait_for("■ Cancelled")
        terminal.send("go\r").wait_for("Turn 5.")
        assert "Well" in last_request(place)
        assert terminal.send("/model nope\r").wait_for("Unknown model").send("/quit\r").wait() == 0
    with TerminalProcess([*LLM, "rich", "-c"], rows=50) as terminal:
        terminal.wait_for("Turn 5.").wait_for_prompt().send("more\r").wait_for("Turn 6.")
        terminal.send("tools\r").wait_for("Has mark.")
        terminal.send("/new\r").wait_for("new conversation").send("anew\r", Key("c-d")).wait()
        assert len(json.loads(last_request(place))) == 1


def test_in_a_pipe_tools_are_declined_and_no_log_leaves_nothing(place):
    (place / "empty").touch()
    command = [*LLM, "rich", "-m", "fake", "-T", "mark", "-n"]
    command += ["-T", 'Box("a")', "--functions", "def own(): pass"]
    done = subprocess.run(command, input="@empty \nmark\ntools\n", capture_output=True, text=True)
    assert "Has mark Box_say own." in done.stdout
    assert "Turn 1." in done.stdout
    assert "Result: Cancelled" in done.stdout, done.stderr
    assert not (place / "marked").exists()
    assert not [*(place / "user").glob("*")]


def test_llms_other_commands_load_almost_nothing_of_ours(place):
    code = "import llm.cli, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    names = {"", ".installation", ".integrations", ".integrations.llm_plugin"}
    ours = [name for name in loaded if name.startswith("richinput")]
    assert {name.removeprefix("richinput") for name in ours} == names
    assert "prompt_toolkit" not in loaded
