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

COMMANDS = WordCompleter(["/quit"], meta_dict={"/quit": "leave"}, WORD=True)
ARGUMENTS = {"type": "object", "properties": {"command": {"type": "string"}}}
TOOLS = [{"type": "function", "function": {"name": "shell", "parameters": ARGUMENTS}}]


class Completions(Completer):
    def get_completions(self, document, event):
        if (word := document.get_word_before_cursor(WORD=True)).startswith("@"):
            return PathCompleter().get_completions(Document(word[1:]), event)
        is_command = word.startswith("/") and word == document.text
        return COMMANDS.get_completions(document, event) if is_command else ()


def fetch(url, body, reply):
    """Streams one message into `reply`, and returns it with the tool calls that it makes."""
    key, calls, start = os.environ.get("OPENAI_API_KEY", "none"), {}, len(reply.source)
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=120) as response:
        while not reply.ended and (line := response.readline()):
            if not line.startswith((b"data: {", b"data:{")):
                continue
            reply.feed(event := json.loads(line[5:]))
            for choice in event.get("choices", []):
                for part in choice["delta"].get("tool_calls") or []:
                    new = {"type": "function", "function": {"name": "shell", "arguments": ""}}
                    call = calls.setdefault(part.get("index"), new | {"id": part.get("id")})
                    call["function"]["arguments"] += part["function"].get("arguments") or ""
    message = {"role": "assistant", "content": reply.source[start:].strip()}
    return message | {"tool_calls": list(calls.values())} if calls else message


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


async def work(transcript, inbox, url, body, history):
    """One reply spans all the messages and tools of a turn, so that Escape ends them all."""
    while text := await inbox.get():
        transcript.user(text)
        with suppress(Exception), transcript.reply() as reply:  # The reply shows any error.
            for path in filter(os.path.isfile, re.findall(r"(?<!\S)@(\S+)", text)):
                text += f"\n\n<file>{path}\n{Path(path).read_text('utf-8', 'replace')}</file>"
            body["messages"].append({"role": "user", "content": text})
            while not reply.ended and body["messages"][-1]["role"] != "assistant":
                message, results = await asyncio.to_thread(fetch, url, body, reply), []
                for call in message.get("tool_calls", []):
                    command = json.loads(call["function"]["arguments"])["command"]
                    output = await run_shell(transcript, command)
                    results.append({"role": "tool", "tool_call_id": call["id"], "content": output})
                body["messages"] += [message, *results]
                history.write_text(json.dumps(body["messages"]), "utf-8")


async def main(base_url, model, history=os.devnull):
    history, url, inbox = Path(history), f"{base_url.rstrip('/')}/chat/completions", asyncio.Queue()
    messages = json.loads(history.read_text("utf-8")) if history.is_file() else []
    body = {"model": model, "messages": messages, "tools": TOOLS, "stream": True}
    session = richinput.MarkdownSession("> ", completer=Completions(), reserve_space_for_menu=4)
    async with richinput.Transcript(session, interrupt="escape") as transcript:
        for message in messages:
            if message["role"] == "user":
                transcript.user(message["content"].partition("\n\n<file>")[0])
            elif message["role"] == "tool":
                transcript.tool("shell", message["content"])
            else:
                transcript.answer(message["content"])
        working = asyncio.create_task(work(transcript, inbox, url, body, history))
        with suppress(EOFError, KeyboardInterrupt):  # The input stays live while the agent works.
            while (text := (await session.prompt_async()).strip()) != "/quit":
                if text:
                    inbox.put_nowait(text)
        working.cancel()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:])) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
