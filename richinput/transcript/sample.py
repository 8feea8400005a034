"""Thinking as it would look under some settings, for a preview of them."""

from __future__ import annotations

from richinput.config.options import Config
from richinput.lines.model import Row
from richinput.lines.theme import Theme
from richinput.lines.wrap import lay_out
from richinput.transcript.context import DrawContext
from richinput.transcript.thinking import Thinking

_TEXT = """\
The roots of $x^2 - 5x + 6$ add up to 5.
Their product is **6**, so try 2 and 3.
A quick check in `python`:
```python
assert all(x*x - 5*x + 6 == 0 for x in (2, 3))
```
Both hold."""


def thinking_sample(config: Config, width: int, theme: Theme, *, done: bool = False) -> list[Row]:
    """Draws a made-up trace of thought, as it looks while it streams or once it is `done`."""
    thinking = Thinking(config, "trace", "high", now=0.0)
    thinking.add(_TEXT)
    if done:
        thinking.timer.stop(12.3)
        thinking.finish()
    context = DrawContext(width, rows=100, theme=theme, now=7.1)
    settled, tail, _ = thinking.draw(context)
    return lay_out(settled + tail, width, context.metrics)
