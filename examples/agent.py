"""An agent that runs shell commands that you allow, for any OpenAI-compatible endpoint.

[OPENAI_API_KEY=…] python agent.py BASE_URL MODEL [HISTORY.json]
Escape interrupts. A history file that exists is resumed. @path attaches a file.
"""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from urllib.request import Request, urlopen

import richinput

ARGUMENTS = {"type": "object", "properties": {"command": {"type": "string"}}}
TOOLS = [{"type": "function", "function": {"name": "shell", "parameters": ARGUMENTS}}]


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


async def run_shell(chat, command):
    with chat.tool_call("shell", command) as call:
        if await chat.ask_async("Run this command?", {"y": "yes", "n": "no"}) != "y":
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


async def answer(chat, message, url, body, history):
    """One reply spans all the messages and tools of a turn, so that Escape ends them all."""
    with suppress(Exception), chat.reply() as reply:  # The reply shows any error.
        text = message.text
        for path in message.files:
            text += f"\n\n<file>{path}\n{Path(path).read_text('utf-8', 'replace')}</file>"
        body["messages"].append({"role": "user", "content": text})
        while not reply.ended and body["messages"][-1]["role"] != "assistant":
            said, results = await asyncio.to_thread(fetch, url, body, reply), []
            for call in said.get("tool_calls", []):
                output = await run_shell(chat, json.loads(call["function"]["arguments"])["command"])
                results.append({"role": "tool", "tool_call_id": call["id"], "content": output})
            body["messages"] += [said, *results]
            history.write_text(json.dumps(body["messages"]), "utf-8")


def replay(chat, messages):
    for message in messages:
        if message["role"] == "user":
            chat.user(message["content"].partition("\n\n<file>")[0])
        elif message["role"] == "tool":
            chat.tool("shell", message["content"])
        else:
            chat.answer(message["content"])


async def main(base_url, model, history=os.devnull):
    history, url = Path(history), f"{base_url.rstrip('/')}/chat/completions"
    messages = json.loads(history.read_text("utf-8")) if history.is_file() else []
    body = {"model": model, "messages": messages, "tools": TOOLS, "stream": True}
    async with richinput.Chat(commands={"quit": "leave"}, mentions=".", status=model) as chat:
        replay(chat, messages)
        async for message in chat:
            if message.command == "quit":
                break
            await answer(chat, message, url, body, history)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
