"""The Python examples of docs/embedding.md, by the heading above each."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs/embedding.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^#+ ([^\n]+)\n(?:(?!^#).)*?```python\n(.*?)```", _PAGE, re.M | re.S))
assert len(EXAMPLES) == _PAGE.count("```python")
