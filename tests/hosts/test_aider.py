"""aider's own input class, on a pty. Nothing else of aider is imported."""

import pytest
from embedding_page import EXAMPLES
from terminal_process import TerminalProcess

from richinput.testing import Key

HOST = """
from types import SimpleNamespace

io.multiline_mode = {multiline_mode}
io.clipboard_watcher = None
commands = SimpleNamespace(
    get_commands=lambda: ["/ask"],
    matching_commands=lambda text: (["/ask"], text, ""),
    get_raw_completions=lambda command: None,
    get_completions=lambda command: None,
)
while True:
    text = io.get_input(".", ["parser_notes.md"], [], commands)
    if text == "ask":
        text = io.prompt_ask("Name?")
    print("got", ascii(text))
"""


@pytest.fixture
def aider(require, tmp_path):
    require("aider")
    started = []

    def start(multiline_mode=False):
        code = EXAMPLES["aider"] + HOST.format(multiline_mode=multiline_mode)
        terminal = TerminalProcess.python(code, cwd=tmp_path, rows=40)
        started.append(terminal)
        return terminal.wait_for_prompt()

    yield start
    for terminal in started:
        terminal.__exit__()


def submitted(terminal, text):
    return terminal.wait_for(f"got {text!a}").wait_for_prompt()


def test_preview_pairs_lists_completer_and_history(aider):
    terminal = aider()
    terminal.send("- **bold** $x^2$ (a", Key("end"), Key("s-enter"), "see parser_n")
    terminal.wait_for("> • bold x² (a)").wait_for(
        lambda: terminal.text.count("parser_notes.md") == 2
    )
    terminal.send("\t").wait_for("see parser_notes.md")
    message = "- **bold** $x^2$ (a)\n- see parser_notes.md"
    submitted(terminal.send("\r"), message)
    terminal.send(Key("up")).wait_for(lambda: terminal.text.count("• bold x²") == 2)
    submitted(terminal.send("!\r"), message + "!")


def test_aiders_own_newline_key_and_commands_are_left_alone(aider):
    terminal = aider()
    submitted(terminal.send("- a", Key("escape enter"), "b\r"), "- a\nb")
    submitted(terminal.send("/ask (a\r"), "/ask (a")


def test_multiline_mode(aider):
    terminal = aider(multiline_mode=True).send("# a\r\r1. b", Key("s-enter"), "c")
    terminal.wait_for("multi> a").wait_for("multi> 2. c")
    submitted(terminal.send(Key("escape enter")), "# a\n\n1. b\n2. c")


def test_a_question_asked_while_suspended_is_plain(aider):
    terminal = aider().send("ask\r").wait_for("Name?").send("**a** (b").wait_for("Name? **a** (b")
    submitted(terminal.send("\r"), "**a** (b")
    submitted(terminal.send("(c\r"), "(c)")
