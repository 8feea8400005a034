"""Backslashes and entities. A backslash is hidden only where it prevents markup."""

from __future__ import annotations

import re

from markdown_it import rules_inline

from richinput.syntax.rules.inline_state import InlineState, word_around

# A backslash before one of these is an escape, except the one that a shell needs in `\$HOME`.
_MARKUP = "*_`~$[]<>#&"
_ESCAPE = re.compile(
    rf"""\\ (?!\$[A-Za-z_]\w | \$[{{("])
    (?: [{re.escape(_MARKUP)}] | =(?=\\?=) | (?<==\\)= | !(?=\\?\[) )""",
    re.VERBOSE,
)
# These would start a block, as in `\- a` and `1\. a`.
_ESCAPED_MARKER = re.compile(r"[ \t]*(?:\\[-+=|]|[0-9]{1,9}\\[.)])")
# A word is a path or a regular expression if it has a drive, a backslash that escapes no markup,
# or a pattern's own signs.
_PATH_OR_PATTERN = re.compile(
    rf"""\b[A-Za-z]:\\ | %\w+%\\ | (?<!\w)\.\\ | \\[^{re.escape(_MARKUP)}|=!()-] | \\\*\.\w
    | (?<!\[)\^ | \[\^\D | [.\])][*+?](?!\*|\W*$) | \.\* | \(\? | \w-\w\] | \br["'] | \bs/""",
    re.VERBOSE,
)
# A folder's name may hold blanks, as in `C:\Program Files\_cache`.
_PATH_WITH_BLANKS = re.compile(r"\b[A-Za-z]:\\(?:\S*\w ){1,3}\S*[\w)]\Z")
_QUOTED_ENTITY = re.compile(r"""(?<=(["']))&#?\w+;\1""")


def backslash(state: InlineState, silent: bool) -> bool:
    """One `text_special` token for an escape. Any other backslash is text, with what follows it."""
    source, start = state.src, state.pos
    if start + 1 >= state.posMax:
        return False
    if not silent and _is_escape(source, start, state.in_cell):
        state.push("text_special", "", 0).content = source[start + 1]
    state.pos += 2
    return True


def _is_escape(source: str, start: int, in_cell: bool) -> bool:
    if in_cell and source[start + 1] == "|":
        return True
    marker = _ESCAPED_MARKER.match(source, source.rfind("\n", 0, start) + 1)
    if marker and marker.end() == start + 2:
        return True
    if not _ESCAPE.match(source, start):
        return False
    if _PATH_WITH_BLANKS.search(source, max(0, start - 200), start):
        return False
    return not _PATH_OR_PATTERN.search(word_around(source, start))


def entity(state: InlineState, silent: bool) -> bool:
    """An entity that has quotes to itself, as in `"&lt;"`, is being talked about."""
    return not _QUOTED_ENTITY.match(state.src, state.pos) and rules_inline.entity(state, silent)
