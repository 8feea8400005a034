import json
import re
import runpy
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from select import select

import pytest
from provider_events import chat
from terminal_process import TerminalProcess

from richinput.testing import Driver, Key, Paste, Wait

EXAMPLES = Path(__file__).parents[2] / "examples"


def calling(name, **arguments):
    text = json.dumps(arguments)
    start = {"index": 0, "id": "c", "type": "function", "function": {"name": name}}
    parts = [{"index": 0, "function": {"arguments": part}} for part in (text[:5], text[5:])]
    return [chat(content="I will check."), *(chat(tool_calls=[each]) for each in (start, *parts))]


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            local.requests.append((self.path, self.headers["Authorization"], body))
            if body["messages"][-1]["content"] == "fail":
                return self.send_error(503)
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            if body["messages"][-1]["content"] == "stall":
                self.wfile.write(f"data:{json.dumps(chat(content='Well'))}\n\n".encode())
                with suppress(OSError):  # Until the client hangs up.
                    while not select([self.connection], [], [], 0.02)[0]:
                        self.wfile.write(b": keep-alive\n")
                return None
            events = [chat(reasoning_content="Hm."), chat(content="It is $x"), chat(content="^2$.")]
            text = body["messages"][-1]["content"]
            verb, _, rest = (text if isinstance(text, str) else text[0]["text"]).partition(" ")
            if verb == "run":
                events = calling("shell", command=rest)
            elif verb == "edit":
                events = calling("edit", path=rest, text="two\n")
            events[-1]["choices"][0]["finish_reason"] = "stop"
            for data in [*map(json.dumps, events), "[DONE]"]:
                self.wfile.write(f": keep-alive\n\ndata: {data}\n\n".encode())
            return None

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.requests = []
        threading.Thread(target=local.serve_forever, args=[0.01]).start()
        yield local
        local.shutdown()


def test_the_client_holds_a_chat_with_a_local_server(server):
    command = [
        sys.executable,
        EXAMPLES / "chat.py",
        f"http://127.0.0.1:{server.server_port}/v1",
        "m",
    ]
    with TerminalProcess(command, env={"OPENAI_API_KEY": "test", "no_proxy": "*"}) as terminal:
        terminal.wait_for_prompt().send("what\r").wait_for("It is x².")
        terminal.wait_for_prompt().send("fail\r").wait_for("■ Error: HTTP Error 503")
        terminal.wait_for_prompt().send("stall\r").wait_for("Well")
        terminal.send("draft", Key("escape")).wait_for("■ Cancelled").wait_for("> draft")
        terminal.send(Key("c-u"))
        assert terminal.wait_for_prompt().send(Key("c-d")).wait() == 0
        assert "Thought for" in terminal.text
        assert terminal.text.count("what") == 1
    path, authorization, body = server.requests[1]
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", "Bearer test", "m")
    assert [message["content"] for message in body["messages"]] == ["what", "It is $x^2$.", "fail"]


def test_the_agent_completes_asks_runs_is_interrupted_and_resumes(server, tmp_path):
    def submit(text):
        return terminal.wait_for_prompt().send(Paste(text), "\r")

    (tmp_path / "notes.txt").write_text("a secret")
    url = f"http://127.0.0.1:{server.server_port}/v1"
    command = [sys.executable, EXAMPLES / "agent.py", url, "m", "history.json"]
    options = {"cwd": tmp_path, "env": {"no_proxy": "*"}, "rows": 40}
    with TerminalProcess(command, **options) as terminal:
        terminal.wait_for_prompt().send("see @no").wait_for("notes.txt")
        terminal.send("\t").wait_for("see @notes.txt").send("\r").wait_for("It is x².")
        submit("run echo $((6 * 7)); exit 3")
        terminal.choose("y")
        terminal.wait_for(lambda: terminal.text.count("It is x².") == 2)
        assert "? Run this command?\n    └ yes\n  │ 42\n  └ Failed: exit code 3" in terminal.text
        submit("run echo $((2 + 3)); sleep 60")
        terminal.choose("y").wait_for("│ 5")
        terminal.send("draft", Key("escape")).wait_for("■ Cancelled").wait_for("> draft")
        terminal.send(Key("c-u"))
        submit("@" + "n" * 300)  # No file can have so long a name.
        terminal.wait_for(lambda: terminal.text.count("It is x².") == 3)
        terminal.send("/q").wait_for("leave").send("\t").wait_for("> /quit")
        assert terminal.send("\r").wait() == 0
    messages = server.requests[2][2]["messages"]
    assert "a secret" in messages[0]["content"]
    assert [message["content"] for message in messages[3:]] == ["I will check.", "42\n"]
    with TerminalProcess(command, **options) as terminal:
        terminal.wait_for("▌ see @notes.txt\n\nIt is x².").wait_for("● shell\n  │ 42")
        assert terminal.wait_for_prompt().send(Key("c-d")).wait() == 0


def test_the_canned_chat_shows_thinking_a_question_a_tool_and_math_and_says_that_it_is_canned():
    canned = runpy.run_path(EXAMPLES / "canned_chat.py")
    with Driver(rows=40, host=lambda **terminal: canned["converse"](seconds_a_word=0.01)) as driver:
        assert "▍ ? Run this?" in driver.send(Wait(3)).screen().rows
        screen = driver.send("y", Wait(1), "\r", Wait(5)).screen()
        text = "\n".join(screen.scrollback + screen.rows)
        for shown in (
            "Thought for",
            "│ checking 100%",
            "└ Done",
            "−b ± √",
            "│ 2, not a root │",
            "This reply is canned",
        ):
            assert shown in text
        assert "■ Cancelled" in driver.send("again\r", Key("c-c")).screen().text


def test_the_pydantic_ai_agent_edits_a_file_once_its_diff_is_approved(server, tmp_path):
    pytest.importorskip("pydantic_ai")
    example = EXAMPLES / "pydantic_agent.py"
    assert len(example.read_text("utf-8").splitlines()) <= 60
    (tmp_path / "a.txt").write_text("one\n")
    (tmp_path / "Makefile").write_text("all: first\n")
    env = {"OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1", "no_proxy": "*"}
    options = {"env": env | {"OPENAI_API_KEY": "test"}, "cwd": tmp_path, "rows": 40}
    with TerminalProcess([sys.executable, example, "openai-chat:m"], **options) as terminal:
        terminal.wait_for_prompt().send("edit a.txt\r").wait_for("-one").wait_for("+two")
        assert (tmp_path / "a.txt").read_text() == "one\n"
        terminal.choose("y").wait_for("Thought for").wait_for("It is x².")
        assert (tmp_path / "a.txt").read_text() == "two\n"
        terminal.send("run touch b\r").choose("n").wait_for("Declined")
        terminal.send("run touch c\r").wait_for("Choose, then").send(Key("escape"))
        terminal.wait_for("■ Cancelled").send(Paste("see @Makefile "), "\r")
        assert terminal.send(Key("c-d")).wait() == 0
    assert {path.name for path in tmp_path.iterdir()} == {"a.txt", "Makefile"}
    remembered = json.dumps(server.requests[-1][2]["messages"])
    assert all(each in remembered for each in ("Saved.", "declined", "touch c", "all: first"))


PAGES = [EXAMPLES.parent / "docs" / name for name in ("transcript.md", "streams.md")]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("code", re.findall(r"```python\n(import.*?)```", MANUAL, re.S), ids=len)
def test_the_manuals_examples(code):
    with TerminalProcess.python(code) as terminal:
        if "Transcript" in code:
            terminal.wait_for_prompt().send("Area?\r")
            # A key that comes before the second prompt is up counts as typed ahead.
            terminal.wait_for("Esc cancels\n>").choose("y").wait_for("1 line changed").send("\r")
        assert terminal.wait() == 0
        assert re.search(r"The area is π ?r²\.", terminal.text)
