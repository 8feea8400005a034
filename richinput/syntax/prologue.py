"""Made-up Markdown that puts the parser in the state that it has at some line."""

from __future__ import annotations

from assist.grammar import columns_of, split_cells
from assist.lookahead import holds_markdown, opens_inner_fence
from richinput.syntax.leaf import Leaf
from richinput.text.patterns import lazy_pattern

# An empty heading: it opens a container and leaves no block open inside.
_FILLER = "##"
_HTML_OPENER = lazy_pattern(r"(?i)<(?:script|pre|style|textarea)\b|<!--|<\?|<!\[CDATA\[|<![a-z]")

# The strings and comments that span lines, so that code can be coloured a line at a time.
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
OPENERS = {
    name: lazy_pattern(pattern) for names, pattern in _FAMILIES.items() for name in names.split()
}
_LONGEST_LINE = 1000


def prologue_at(leaf: Leaf, line: int) -> str:
    """The prologue for a piece that starts at `line`, which is in `leaf`."""
    lines = []
    prefix = ""
    for container in leaf.containers:
        if container.first_line >= line:
            break
        if container.is_quote:
            prefix += "> "
            if container.alert:
                lines.append(f"{prefix}[!{container.alert}]")
            lines.append(prefix + _FILLER)
        elif container.is_directive:
            lines.append(prefix + container.marker)
            prefix += " " * container.indent
            lines.append(prefix + _FILLER)
        else:
            opener = (" " * container.lead + container.marker).ljust(container.indent)
            lines.append(prefix + opener + _FILLER)
            prefix += " " * container.indent
    if leaf.first_line < line:
        lines += [prefix + text for text in _leaf_opener(leaf, line - leaf.first_line)]
    return "".join(text + "\n" for text in lines)


def _leaf_opener(leaf: Leaf, count: int) -> list[str]:
    texts = [line.text for line in leaf.lines[:count]]
    if leaf.kind == "fence":
        opener, language, may_nest = "", leaf.language, holds_markdown(leaf.info)
        for text in texts[1:]:
            opener = open_after(language, opener, text)
            if may_nest and text.lstrip().startswith(leaf.markup):
                opener = f"{leaf.markup}x" * opens_inner_fence(text.lstrip(), leaf.markup)
        # Colons make a fence only before a directive's name.
        name = "{code}" if leaf.markup[0] == ":" else ""
        first = f"{' ' * leaf.indent}{leaf.markup}{name} {language[:40]}"
        return [first, *filter(None, [opener])]
    if leaf.kind == "table":
        return texts[:3] if leaf.first_line < 0 else [*texts[:2], _widest_cells(texts)]
    if leaf.kind == "html":
        match = _HTML_OPENER.match(texts[0].lstrip())
        return [match[0] if match else "<div>"]
    if leaf.kind == "math":
        return [leaf.markup]
    return ["    x" if leaf.kind == "code" else "x"]


def _widest_cells(rows: list[str]) -> str:
    """One row that carries a long table's column widths to its later pieces."""
    widest = [""] * len(columns_of(rows[0], rows[1]))
    for row in rows[2:]:
        for column, (_, text) in enumerate(split_cells(row, len(widest))[: len(widest)]):
            widest[column] = max(widest[column], text[:200], key=len)
    return "| " + " | ".join(widest) + " |"


def open_after(language: str, opener: str, line: str) -> str:
    """The opener left open after `line`, given the one that was open before it."""
    openers = OPENERS.get(language)
    if openers is None or len(line) > _LONGEST_LINE:
        return opener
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
