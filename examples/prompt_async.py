"""The same prompt inside a running event loop."""

import asyncio

import richinput


async def main():
    source = await richinput.prompt_async("> ")
    print(repr(source))


asyncio.run(main())
