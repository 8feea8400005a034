"""Chat with an OpenAI-compatible endpoint: [OPENAI_API_KEY=…] python chat.py BASE_URL MODEL"""

import json
import os
import sys
from contextlib import suppress
from urllib.request import Request, urlopen

import richinput


def fetch(url, body, reply):
    key = os.environ.get("OPENAI_API_KEY", "none")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=120) as response:
        while not reply.ended and (line := response.readline()):
            if line.startswith((b"data: {", b"data:{")):
                reply.feed(json.loads(line[5:]))


def main(base_url, model):
    url, messages = f"{base_url.rstrip('/')}/chat/completions", []
    with richinput.Chat(status=model) as chat:
        for message in chat:
            messages.append({"role": "user", "content": message.text})
            with suppress(Exception), chat.reply() as reply:  # The reply shows any error.
                fetch(url, {"model": model, "messages": messages, "stream": True}, reply)
            messages.append({"role": "assistant", "content": reply.source})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
