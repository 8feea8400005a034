"""Rules that read ahead, for formulas and fences that are written loosely.

A block goes on past the line that would end it only if its own closer is in sight. The planner and
the Markdown parser both use these, each giving the lines from the one in question on.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from assist.delimiters import find_closer, is_wide
from assist.grammar import BLOCK_START, closes_fence, opening_fence

# How many lines ahead a closer is still in sight.
FORMULA_SIGHT = 64
FENCE_SIGHT = 200

_COMMAND = re.compile(r"\\\\|(?:\\[A-Za-z]+\*?|[_^])(?:\{(?:[^{}]|\{[^{}]*\})*\})?")
# Markup, or the words of a sentence, outside any command.
_NEVER_TEX = re.compile(
    r"""[$`] | \\[(\[] | \*\*
    | ^(?: [#>] | ~~~ | (?:\*|\d+[.)])(?:\s|$) | [|:\s]*-[-:\s]*\|[-|:\s]*$ )
    | ^L{3,}[,:]?\s[\w\\] | \bL{2,},?\sL{2,},?\sL{2}""".replace("L", r"[^\W\d_]"),
    re.VERBOSE,
)
_TEX_SIGN = re.compile(r"[\\=^_&]")
_WORD = re.compile(r"[^\W\d_]{3}|^[^\W\d_]{2}\W*$|^---")


class LineAhead(NamedTuple):
    """A line without its prefixes. `indent` is negative if it lacks those of the open block."""

    text: str
    indent: int


def could_be_tex(line: str) -> bool:
    """Says whether `line` has no sign of being prose or Markdown."""
    bare = _COMMAND.sub("\\\\ ", line[:1000]).strip()
    if _NEVER_TEX.search(bare) or (not bare.isascii() and any(map(is_wide, bare))):
        return False
    return bool(_TEX_SIGN.search(bare)) or not _WORD.search(bare)


def lines_to_closer(closer: str, lines: Iterable[LineAhead]) -> int:
    """Counts the lines of a formula up to its closer's, or returns 0 if any is not plainly TeX."""
    ahead = islice(lines, FORMULA_SIGHT)
    for count, (text, indent) in enumerate(ahead, 1):
        found = find_closer(text, closer, 0, len(text))
        if not could_be_tex(text if found < 0 else text[:found]):
            break
        if indent < 0 and BLOCK_START.match(text) and (found >= 0 or text[0] not in "+-"):
            break
        if found >= 0:
            return 0 if not found and closer == "$$" and _opens_another(text[2:], ahead) else count
    return 0


def lines_after_text(rest: str, lines: Iterable[LineAhead]) -> int:
    """Counts the further lines of a formula whose `$$` stands between text and `rest`.

    Such a `$$` opens a formula only if plain TeX follows it up to a closer. If not, this is 0.
    """
    return lines_to_closer("$$", lines) if could_be_tex(rest) else 0


def _opens_another(rest: str, ahead: Iterator[LineAhead]) -> bool:
    """Says whether the `$$` before `rest` has TeX and a closer of its own straight after it."""
    if rest.strip(" \t.,;"):
        return "$$" in rest or (could_be_tex(rest) and not rest.lstrip().startswith("("))
    for count, (text, _) in enumerate(ahead):
        tex, closer, _ = text.partition("$$")
        if not (text and could_be_tex(tex)):
            break
        if closer:
            return bool(count or tex)
    return False


def fence_goes_on(marker: str, lines: Iterable[LineAhead]) -> bool:
    """Says whether a fence in a list item holds the first of `lines`, which is not indented."""
    above, passed_item = marker, False
    for text, indent in islice(lines, FENCE_SIGHT):
        if indent < 4 and text.startswith(marker):
            # After a colon, or outside the item after a blank line, it more likely opens a fence.
            opens = above.rstrip().endswith(":") or (indent < 0 and (passed_item or not above))
            return closes_fence(text, marker) and not opens
        passed_item |= indent < 0 and text[:1] != "#" and bool(BLOCK_START.match(text))
        above = text
    return False


def holds_markdown(info: str) -> bool:
    return info.strip().lower() in ("markdown", "md", "mdx")


def opens_inner_fence(line: str, marker: str) -> bool:
    """Says whether `line` opens a fence whose closer would also close the one around it."""
    fence = opening_fence(line) if line.startswith(marker) else None
    return bool(fence and fence.info)


def outer_fence_closes(marker: str, lines: Iterable[LineAhead]) -> bool:
    """Says whether a fence of Markdown has its own closer in `lines`, which follow an inner one."""
    in_inner = False
    for text, indent in islice(lines, FENCE_SIGHT):
        if indent < 0 and text:
            break
        if indent < 4 and closes_fence(text, marker):
            if not in_inner:
                return True
            in_inner = False
        in_inner |= indent < 4 and opens_inner_fence(text, marker)
    return False
