"""An agent that runs shell commands that you allow, for any OpenAI-compatible endpoint.

[OPENAI_API_KEY=…] python agent.py BASE_URL MODEL [HISTORY.json]
Escape interrupts. A history file that exists is resumed. @path attaches a file.
"""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from urllib.request import Request, urlopen

from prompt_toolkit.completion import Completer, PathCompleter, WordCompleter
from prompt_toolkit.document import Document

import richinput

COMMANDS = {"/clear": "forget the conversation", "/quit": "leave"}
ARGUMENTS = {"type": "object", "properties": {"command": {"type": "string"}}}
SHELL = {"name": "shell", "description": "Run a shell command.", "parameters": ARGUMENTS}
TOOLS = [{"type": "function", "function": SHELL}]


class Completions(Completer):
    def get_completions(self, document, event):
        word = document.get_word_before_cursor(WORD=True)
        if word.startswith("@"):
            yield from PathCompleter().get_completions(Document(word[1:]), event)
        elif word.startswith("/") and word == document.text:
            commands = WordCompleter(list(COMMANDS), meta_dict=COMMANDS, WORD=True)
            yield from commands.get_completions(document, event)


def fetch(url, body, reply):
    """Streams one message into `reply`, and returns the tool calls that it makes."""
    key, calls = os.environ.get("OPENAI_API_KEY", "none"), {}
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=120) as response:
        while not reply.ended and (line := response.readline()):
            if line.startswith((b"data: {", b"data:{")):
                reply.feed(event := json.loads(line[5:]))
                for choice in event.get("choices", []):
                    for part in choice["delta"].get("tool_calls") or []:
                        call = calls.setdefault(part.get("index"), {"id": part.get("id")})
                        function = call.setdefault("function", {"name": "shell", "arguments": ""})
                        function["arguments"] += part["function"].get("arguments") or ""
    return [call | {"type": "function"} for call in calls.values()]


async def run_shell(transcript, command):
    with transcript.tool_call("shell", command) as call:
        if await transcript.ask_async("Run this command?", {"y": "yes", "n": "no"}) != "y":
            call.fail("not allowed")
            return "The user did not allow this command."
        streams, output = {"stdin": DEVNULL, "stdout": PIPE, "stderr": STDOUT}, b""
        shell = await asyncio.create_subprocess_shell(command, start_new_session=True, **streams)
        try:
            while chunk := await shell.stdout.read(4096):
                call.write(chunk)
                output += chunk
            if await shell.wait():
                call.fail(f"exit code {shell.returncode}")
        finally:
            with suppress(ProcessLookupError):  # An interrupted command is still running.
                os.killpg(shell.pid, signal.SIGKILL)
        return output.decode(errors="replace")


async def respond(transcript, url, body):
    """One reply spans all the messages and tools of a turn, so that Escape ends them all."""
    with suppress(Exception):  # The transcript has shown it.
        async with transcript.reply() as reply:
            while not reply.ended:
                start, results = len(reply.source), []
                calls = await asyncio.to_thread(fetch, url, body, reply)
                message = {"role": "assistant", "content": reply.source[start:].strip()}
                for call in calls:
                    command = json.loads(call["function"]["arguments"])["command"]
                    output = await run_shell(transcript, command)
                    results.append({"role": "tool", "tool_call_id": call["id"], "content": output})
                message |= {"tool_calls": calls} if calls else {}
                body["messages"] += [message, *results]
                if not calls:
                    break


def with_files(text):
    files = [path for path in map(Path, re.findall(r"(?<!\S)@(\S+)", text)) if path.is_file()]
    return text + "".join(f"\n\n<file>{p}\n{p.read_text('utf-8', 'replace')}</file>" for p in files)


async def work(transcript, inbox, url, body, history):
    messages = body["messages"]
    for message in messages:
        if message["role"] == "user":
            transcript.user(message["content"].partition("\n\n<file>")[0])
        elif message["role"] == "tool":
            transcript.tool("shell", message["content"])
        else:
            transcript.answer(message["content"])
    while text := await inbox.get():
        if text == "/clear":
            messages.clear()
            transcript.print("The conversation is forgotten.")
        else:
            transcript.user(text)
            messages.append({"role": "user", "content": with_files(text)})
            await respond(transcript, url, body)
        history.write_text(json.dumps(messages), "utf-8")


async def main(base_url, model, history=os.devnull):
    history, url, inbox = Path(history), f"{base_url.rstrip('/')}/chat/completions", asyncio.Queue()
    messages = json.loads(history.read_text("utf-8")) if history.is_file() else []
    body = {"model": model, "messages": messages, "tools": TOOLS, "stream": True}
    session = richinput.MarkdownSession("> ", completer=Completions(), reserve_space_for_menu=4)
    async with richinput.Transcript(session, interrupt="escape") as transcript:
        working = asyncio.create_task(work(transcript, inbox, url, body, history))
        with suppress(EOFError, KeyboardInterrupt):  # The input stays live while the agent works.
            while (text := (await session.prompt_async()).strip()) != "/quit":
                if text:
                    inbox.put_nowait(text)
        working.cancel()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:])) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
