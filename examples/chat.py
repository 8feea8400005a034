"""A chat client for any OpenAI-compatible endpoint: python examples/chat.py BASE_URL MODEL

The key, if one is needed, is OPENAI_API_KEY. Ctrl+C stops an answer, and Ctrl+D quits.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress
from urllib.request import Request, urlopen

from prompt_toolkit.key_binding import KeyBindings

import richinput


def fetch(url, body, reply):
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("OPENAI_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=120) as response:
        for line in response:
            if reply.ended:
                break
            if line.startswith(b"data:") and line[5:].strip() not in (b"", b"[DONE]"):
                reply.feed(json.loads(line[5:]))


async def answer(transcript, questions, keys, base_url, model):
    url, messages, reply = f"{base_url.rstrip('/')}/chat/completions", [], None
    keys.add("c-c")(lambda event: reply and reply.cancel())
    while True:
        messages.append({"role": "user", "content": await questions.get()})
        body = {"model": model, "messages": messages, "stream": True}
        with suppress(Exception):  # The transcript has shown it.
            async with transcript.reply() as reply:
                await asyncio.to_thread(fetch, url, body, reply)
        messages.append({"role": "assistant", "content": reply.source})


async def main(base_url, model):
    keys, questions = KeyBindings(), asyncio.Queue()
    session = richinput.MarkdownSession("> ", key_bindings=keys)
    async with richinput.Transcript(session) as transcript:
        answering = asyncio.create_task(answer(transcript, questions, keys, base_url, model))
        with suppress(EOFError):
            while True:
                if (text := await session.prompt_async()).strip():
                    transcript.user(text)
                    questions.put_nowait(text)
        answering.cancel()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
