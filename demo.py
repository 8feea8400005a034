"""A prompt with a sample draft. `--chat` replays a canned conversation instead."""

import argparse
import runpy
from pathlib import Path

from prompt_toolkit.application import get_app

import richinput

SAMPLE = r"""# Why is the sky blue?

Air scatters **short** waves the most: intensity goes as $I \propto \lambda^{-4}$.

$$
\sigma = \frac{8\pi^3}{3} \frac{(n^2 - 1)^2}{N^2 \lambda^4}
$$

| Colour | $\lambda$ (nm) | Scattering |
|:-------|---------------:|-----------:|
| Blue   |            450 |       5.9× |
| Red    |            700 |       1.0× |

```python
ratio = (700 / 450) ** 4  # about 5.9
```

- [x] Press Up to open a block
- [ ] Add an item, or type `$\fr` and Tab"""


KEYS = {
    "Enter": "submit",
    "Shift+Enter or Ctrl+J": "newline",
    "Ctrl+X l": "by span/block",
    "Ctrl+X m": "source",
    "Ctrl+X v": "view",
}


def toolbar():
    """Each key with what it does, on as many rows as that takes."""
    columns, used, fragments = get_app().output.get_size().columns, 0, []
    for key, action in KEYS.items():
        width = len(f" {key} {action}")
        if used and used + width > columns:
            fragments[-1], used = ("", "\n"), 0
        fragments += [("bold", f" {key}"), ("", f" {action}"), ("", " ")]
        used += width + 1
    return fragments


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chat", action="store_true", help="replay a canned reply, offline")
    if parser.parse_args().chat:
        runpy.run_path(str(Path(__file__).parent / "examples/canned_chat.py"))["main"]()
        return
    try:
        source = richinput.prompt("> ", default=SAMPLE, bottom_toolbar=toolbar, mouse_support=True)
    except (KeyboardInterrupt, EOFError):
        return
    print(f"\nSubmitted {len(source)} characters of Markdown:\n\n{source}")


if __name__ == "__main__":
    main()
