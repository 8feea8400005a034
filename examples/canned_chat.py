"""A chat with no model behind it: every message gets the same reply, replayed offline."""

import asyncio
import re
from contextlib import suppress

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings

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

HINT = [("ansibrightblack", "Replies are canned. Ctrl+D quits.")]


def words(text):
    return re.findall(r"\S+\s*", text)


async def chat(config=None, seconds_a_word=0.05):
    keys, questions, replies = KeyBindings(), asyncio.Queue(), []
    is_answering = Condition(lambda: bool(replies) and not replies[0].ended)
    keys.add("c-c", filter=is_answering)(lambda event: replies[0].cancel())
    session = richinput.MarkdownSession("> ", config=config, key_bindings=keys, placeholder=HINT)

    async def replay(add, pieces, slowness=1):
        for piece in pieces:
            add(piece)
            await asyncio.sleep(seconds_a_word * slowness)

    async def answer():
        while await questions.get():
            replies[:] = [transcript.reply()]
            async with replies[0] as reply:
                await replay(reply.thinking, words(THINKING))
                await replay(reply.text, words("Let me check the roots first."))
                with transcript.tool_call("shell", CHECK) as call:
                    if await transcript.ask_async("Run this?", {"y": "yes", "n": "no"}) == "y":
                        await replay(call.write, OUTPUT, 3)
                    else:
                        call.fail("not allowed")
                await replay(reply.text, words(ANSWER))

    async with richinput.Transcript(session, interrupt="escape") as transcript:
        answering = asyncio.create_task(answer())
        text = QUESTION
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                if text.strip():
                    transcript.user(text)
                    questions.put_nowait(text)
                text = await session.prompt_async()
        answering.cancel()


def main(config=None):
    asyncio.run(chat(config))


if __name__ == "__main__":
    main()
