"""A chat with no model behind it: every message gets the same reply, replayed offline."""

import asyncio
import re

import richinput

QUESTION = r"How do I solve $x^2 - 5x + 6 = 0$?"

THINKING = r"""A quadratic, with $a = 1$, $b = -5$ and $c = 6$.
The discriminant is $25 - 24 = 1$, so there are two real roots.
It also factors: two numbers that add up to **5** and multiply to **6** are 2 and 3.
The formula is worth showing, since it works when factoring does not.
A table can check both roots.
Last, a few lines of `python` for the general case, which I should try first."""

CHECK = "python roots.py 1 -5 6"
OUTPUT = ["discriminant: 1\n", *(f"\rchecking {n}%" for n in range(0, 101, 10)), "\n"]
OUTPUT += [f"x = {root}: \x1b[32ma root\x1b[0m\n" for root in (2, 3)]

ANSWER = r"""## Solving a quadratic

Any equation $ax^2 + bx + c = 0$ has the roots

$$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$$

Here $b^2 - 4ac = 1$, so they are **2** and **3**:

| $x$ | $x^2$ | $-5x$ | Sum, with 6 |
|--:|--:|--:|:--|
| 2 | 4 | -10 | 0, a root |
| 3 | 9 | -15 | 0, a root |
| 4 | 16 | -20 | 2, not a root |

```python
def roots(a, b, c):
    root = (b * b - 4 * a * c) ** 0.5
    return (-b - root) / (2 * a), (-b + root) / (2 * a)
```

*This reply is canned: no model was asked, and no command was run.*
"""

COMMANDS = {"again": "replay the answer", "quit": "leave"}


def words(text):
    return re.findall(r"\S+\s*", text)


async def answer(chat, seconds_a_word):
    async def replay(add, pieces, slowness=1):
        for piece in pieces:
            add(piece)
            await asyncio.sleep(seconds_a_word * slowness)

    async with chat.reply() as reply:
        await replay(reply.thinking, words(THINKING))
        await replay(reply.text, words("Let me check the roots first."))
        with chat.tool_call("shell", CHECK) as call:
            if await chat.ask_async("Run this?", {"y": "yes", "n": "no"}) == "y":
                await replay(call.write, OUTPUT, 3)
        await replay(reply.text, words(ANSWER))


async def converse(config=None, seconds_a_word=0.05):
    options = {"commands": COMMANDS, "mentions": ".", "status": "Canned replies", "config": config}
    async with richinput.Chat(**options) as chat:
        chat.user(QUESTION)
        await answer(chat, seconds_a_word)
        async for message in chat:
            if message.command == "quit":
                break
            await answer(chat, seconds_a_word)


def main(config=None):
    asyncio.run(converse(config))


if __name__ == "__main__":
    main()
