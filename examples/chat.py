"""Chat with an OpenAI-compatible endpoint: [OPENAI_API_KEY=…] python chat.py BASE_URL MODEL"""

import asyncio
import json
import os
import sys
from contextlib import suppress
from urllib.request import Request, urlopen

from prompt_toolkit.key_binding import KeyBindings

import richinput


def fetch(url, body, reply):
    key = os.environ.get("OPENAI_API_KEY", "none")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=120) as response:
        while not reply.ended and (line := response.readline()):
            if line.startswith((b"data: {", b"data:{")):
                reply.feed(json.loads(line[5:]))


async def main(base_url, model):
    url, messages, reply = f"{base_url.rstrip('/')}/chat/completions", [], None
    body, keys, text = {"model": model, "messages": messages, "stream": True}, KeyBindings(), ""
    keys.add("c-c")(stop := lambda _: reply and reply.cancel())
    session = richinput.MarkdownSession("> ", key_bindings=keys)
    async with richinput.Transcript(session) as transcript:
        while True:
            typing = asyncio.create_task(session.prompt_async())  # The input stays live.
            typing.add_done_callback(stop)  # Like Ctrl+C, a new message or Ctrl+D stops the answer.
            if text.strip():
                transcript.user(text)
                messages.append({"role": "user", "content": text})
                with suppress(Exception):  # The transcript has shown it.
                    async with transcript.reply() as reply:
                        await asyncio.to_thread(fetch, url, body, reply)
                messages.append({"role": "assistant", "content": reply.source})
            text = await typing


if __name__ == "__main__":
    with suppress(EOFError):
        asyncio.run(main(*sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
