"""A coding agent on pydantic-ai that asks before it acts: python pydantic_agent.py MODEL"""

import asyncio
import difflib
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

from pydantic_ai import Agent, BinaryContent, capture_run_messages

import richinput

CHOICES = {"y": "yes", "n": "no"}
chat = richinput.Chat(mentions=".", status=sys.argv[1]) if sys.argv[1:] else sys.exit(__doc__)


async def shell(command: str) -> str:
    """Run a shell command, and return its output."""
    with chat.tool_call("shell", command) as call:
        if await chat.ask_async("Run this command?", CHOICES) != "y":
            return "The user declined."
        process = await asyncio.create_subprocess_shell(command, DEVNULL, PIPE, STDOUT)
        try:
            output, _ = await process.communicate()
        finally:
            with suppress(ProcessLookupError):  # An interrupted command is still running.
                process.kill()
        call.write(output)
        if process.returncode:
            call.fail(f"exit code {process.returncode}")
        return output.decode(errors="replace")


async def edit(path: Path, text: str) -> str:
    """Replace the whole text of a file, or create it."""
    old = path.read_text("utf-8") if path.exists() else ""
    diff = difflib.unified_diff(old.splitlines(), text.splitlines(), "old", "new", lineterm="")
    with chat.tool_call("edit", str(path), language="diff"):
        if await chat.ask_async("Apply this edit?", CHOICES, body="\n".join(diff)) != "y":
            return "The user declined."
        path.write_text(text, "utf-8")
        return "Saved."


async def main():
    agent, history = Agent(sys.argv[1], tools=[shell, edit]), []
    async with chat:
        async for message in chat:
            # The reply shows any error, and `said` holds even a turn that was interrupted.
            with capture_run_messages() as said, suppress(Exception), chat.reply() as reply:
                files = [f"{path}:\n{Path(path).read_text('utf-8')}" for path in message.files]
                prompt = [message.text, *files, *map(BinaryContent.from_path, message.images)]
                async with agent.run_stream_events(prompt, message_history=history) as events:
                    async for event in events:
                        reply.feed(event)
            history = said or history


asyncio.run(main())
