"""A sample under the settings being tried: the real field, or thinking."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.document import Document
from prompt_toolkit.layout import Container, DynamicContainer, UIContent, UIControl, Window

from richinput.config import Config
from richinput.lines.model import Row, Span
from richinput.lines.styles import style_of
from richinput.transcript.sample import thinking_sample
from richinput.ui.area import MarkdownArea
from richinput.ui.settings.state import MenuState
from richinput.ui.tty.link import TerminalLink

_DRAFT = r"""# A sample

- **Bold**, `code` and $e^{i\pi} = -1$
- [x] A finished task

$$
x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}
$$

```python
def area(r): return 3.14 * r**2
```
"""
_DIAGRAM = "```mermaid\ngraph TD\n  Write --> Preview\n```\n"


class Preview:
    def __init__(self, state: MenuState) -> None:
        self._state = state
        self._area = MarkdownArea(focusable=False, config=state.trial)
        self._thinking = Window(_Thinking(state))

    def __pt_container__(self) -> Container:
        return DynamicContainer(self._current)

    def _current(self) -> Container:
        state, area = self._state, self._area
        theme = TerminalLink.of(get_app()).capabilities.theme(state.trial)
        state.light = theme.background == "light"
        if state.entry.option.startswith("thinking"):
            return self._thinking
        if area.config != state.trial:
            area.config = state.trial
        if area.text != (sample := _sample(state.entry.option, state.trial)):
            area.document = Document(sample, 0)
        return area.window


def _sample(option: str, config: Config) -> str:
    if option == "macros" and config.macros:
        names = ("\\" + name.removeprefix("\\") for name in config.macros)
        uses = (
            name + "".join(f"{{{x}}}" for n, x in enumerate("xyzuvwabc", 1) if f"#{n}" in body)
            for name, body in zip(names, config.macros.values(), strict=True)
        )
        return "".join(f"- `{use}` is ${use}$\n" for use in uses)
    return _DIAGRAM if option == "mermaid" else _DRAFT


class _Thinking(UIControl):
    def __init__(self, state: MenuState) -> None:
        self._state = state

    def create_content(self, width: int, height: int) -> UIContent:
        config = self._state.trial
        theme = TerminalLink.of(get_app()).capabilities.theme(config)
        stages = {"While thinking": False, "Afterwards": True}
        if self._state.entry.option == "thinking_after":  # It must show on a short screen too.
            del stages["While thinking"]
        rows = []
        for title, done in stages.items():
            sample = thinking_sample(config, max(1, width - 1), theme, done=done)
            rows += [Row((Span(title, "strong"),)), *sample, Row(())]
        return UIContent(
            lambda row: [(style_of(span.role, theme), span.text) for span in rows[row].spans],
            line_count=len(rows),
            show_cursor=False,
        )
