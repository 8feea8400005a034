"""A chat in Textual, with no model behind it: every message gets the same reply."""

import asyncio
import re

from textual.app import App
from textual.containers import VerticalScroll

from richinput.textual import MarkdownInput, MarkdownView

ANSWER = r"""Any equation $ax^2 + bx + c = 0$ has the roots

$$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$$

```python
def roots(a, b, c):
    return [(-b + sign * (b * b - 4 * a * c) ** 0.5) / (2 * a) for sign in (-1, 1)]
```

*This reply is canned: no model was asked.*
"""


class ChatApp(App):
    CSS = """
    MarkdownView { margin: 1 2 0 2; }
    MarkdownView.user { border-left: outer $primary; padding-left: 1; }
    MarkdownInput { max-height: 12; margin-top: 1; }
    """

    def compose(self):
        yield VerticalScroll(can_focus=False)
        yield MarkdownInput()

    async def on_markdown_input_submitted(self, event):
        if event.text.strip():
            event.input.text = ""
            log, reply = self.query_one(VerticalScroll), MarkdownView()
            await log.mount(MarkdownView(event.text, classes="user"), reply)
            log.anchor()
            self.run_worker(self.answer(reply))

    async def answer(self, reply):
        for word in re.findall(r"\S+\s*", ANSWER):
            reply.append(word)
            await asyncio.sleep(0.02)


if __name__ == "__main__":
    ChatApp().run()
