"""The strings and comments that span lines, so that code can be coloured a line at a time."""

from __future__ import annotations

import re

CLOSERS = {'"""': '"""', "'''": "'''", "/*": "*/", "`": "`", "<!--": "-->", "": ""}

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_FAMILIES = {
    "python py python3 py3 toml cython": rf"(\"\"\"|''')|#.*|{_STRING}",
    "c cpp c++ h cs csharp java kotlin kt rust rs scala swift css scss php sql dart": (
        rf"(/\*|\"\"\")|//.*|{_STRING}"
    ),
    "js javascript jsx ts typescript tsx go golang": rf"(/\*|`)|//.*|{_STRING}",
    "html xml svg vue": r"(<!--)",
}
_OPENERS = {name: pattern for names, pattern in _FAMILIES.items() for name in names.split()}
_LONGEST_LINE = 1000


def open_after(language: str, opener: str, line: str) -> str:
    """The opener left open after `line`, given the one that was open before it."""
    if language not in _OPENERS or len(line) > _LONGEST_LINE:
        return opener
    openers = re.compile(_OPENERS[language])
    position = 0
    while True:
        if opener:
            position = line.find(CLOSERS[opener], position)
            if position < 0:
                return opener
            position += len(CLOSERS[opener])
        match = openers.search(line, position)
        if match is None:
            return ""
        opener, position = match[1] or "", match.end()
