"""The rules for one line of Markdown: markers, fences and table rows.

The planner and the Markdown parser both use these, so that they read a text alike. Each rule
takes a line whose container prefixes and indent are already stripped.
"""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from assist.delimiters import match_code, match_math
from assist.literal_rules import is_literal, is_literal_at

Alignment = Literal["left", "center", "right"]

# These two are parts for other patterns, and have no groups.
LIST_MARKER = r"(?:[-+*]|[0-9]{1,9}[.)])"
FENCE_MARKER = r"(?:```|~~~)"

HEADING = re.compile(r"#{1,6}[ \t]")
TASK_BOX = re.compile(r"\[([ xX])\](?:[ \t]|$)")
# An item, heading, quote or fence. Each of them ends a paragraph.
BLOCK_START = re.compile(rf"{LIST_MARKER}[ \t]|{HEADING.pattern}|>|{FENCE_MARKER}")
# A footnote's marker, and the least indent of its later paragraphs.
NOTE_MARKER = re.compile(r"\[\^\w[\w-]{0,80}\]:")
NOTE_INDENT = 2

# Without a key near the top, the dashes are a rule.
_FRONT_MATTER = re.compile(
    r"""---[ \t\r]*\n(?:\#.*\n){0,8}[\w"'][\w "'.-]{0,80}:(?:\s|$)
    | \+\+\+[ \t\r]*\n(?:\#.*\n){0,8}(?:[\w"'.-]{1,80}[ ]*=|\[+[\w.]+\])""",
    re.VERBOSE,
)
# CommonMark's list, less the names that prompts and READMEs put around Markdown.
_BLOCK_TAGS = (
    "address|article|aside|basefont|blockquote|body|caption|center|col|colgroup|dd|dialog|dir|div"
    "|dl|dt|fieldset|figcaption|figure|form|frame|frameset|h[1-6]|head|hr|html|iframe|legend|li"
    "|link|menuitem|nav|noframes|ol|optgroup|p|table|tbody|td|tfoot|th|thead|tr|track|ul"
)
_HTML_START = (
    r"<(?:(?i:(pre|script|style|textarea))(?=[\s>]|$)|(!--|\?|!\[CDATA\[|!(?=[A-Z]))"
    rf"|/?(?i:{_BLOCK_TAGS})(?=[\s>]|/>|$))"
)
_HTML_ENDS = {"!--": "-->", "?": r"\?>", "![CDATA[": r"\]\]>", "!": ">"}

# /command or !shell, but not /a/path, ![an image] or MkDocs' !!! note.
_HOST_COMMAND = re.compile(r" *(?:(/)(?![^\s/]*/)|!(?!\[|!! ))")
_FENCE = re.compile(r"(`{3,})([^`]*)$|(~{3,}|:{3,}(?= *\{[\w+-]+\}))(.*)$")
_DELIMITER_CELL = re.compile(r"(:?)-+(:?)")
CELL_BAR = re.compile(r"(?<!\\)\|")
_ROW_STOPS = re.compile(r"\\[^(]|\\\(|`+|[$|]|\[\[[^][]*\]\]")


class Fence(NamedTuple):
    marker: str
    info: str


def host_command_end(draft: str) -> int:
    """Returns how much of a draft is a host's command: all of `!shell`, one line of `/command`."""
    command = _HOST_COMMAND.match(draft, 0, 200)
    if not command:
        return 0
    return draft.find("\n") if command[1] and "\n" in draft else len(draft)


def opening_fence(line: str) -> Fence | None:
    """Returns the fence that `line` opens, if it opens one."""
    match = _FENCE.match(line)
    return Fence(match[1] or match[3], (match[2] or match[4] or "").strip()) if match else None


def closes_fence(line: str, marker: str) -> bool:
    """Says whether `line` closes the fence that `marker` opened."""
    return line.startswith(marker) and not line.rstrip().strip(marker[0])


def front_matter_end(text: str) -> re.Pattern[str] | None:
    """Returns the pattern of the line that ends the YAML or TOML that `text` starts with."""
    if not _FRONT_MATTER.match(text):
        return None
    return re.compile(
        r"(?m)^\+\+\+[ \t\r]*$" if text[0] == "+" else r"(?m)^(?:---|\.\.\.)[ \t\r]*$"
    )


def opening_html(line: str) -> str | None:
    """Returns the pattern that ends the HTML block that `line` opens; "" if a blank line does."""
    match = line.startswith("<") and re.match(_HTML_START, line)
    if not match or re.match(r"<[^<>]* markdown[ =>]", line):  # MkDocs' way to say what is inside.
        return None
    return "(?i)</(?:pre|script|style|textarea)>" if match[1] else _HTML_ENDS.get(match[2], "")


def is_comment(above: str, line: str) -> bool:
    """Says whether `line` is a comment in pasted code, and no heading, under a paragraph's line."""
    return line.startswith("#") and is_literal("heading under", "", above.strip(), line[:2])


def starts_quote(text: str, position: int) -> bool:
    """Says whether the `>` at `position` is a quote's."""
    return text.startswith("> ", position) or not is_literal_at("quote", text, position, position)


def starts_table(header: str, delimiter: str) -> bool:
    """Says whether two lines are a table's header and its delimiter row."""
    if "|" not in header or delimiter.startswith(("- ", "-\t")) or not delimiter.strip("- \t"):
        return False
    found = [] if BLOCK_START.match(header) else alignments(delimiter)
    if found and _is_framed(header) and _is_framed(delimiter):  # Then the counts may differ.
        return True
    return bool(found) and len(split_cells(header, len(found))) == len(found)


def _is_framed(row: str) -> bool:
    return row.startswith("|") and row.rstrip().endswith("|", 1)


def columns_of(header: str, delimiter: str) -> list[Alignment]:
    """Returns each column's alignment. A column that the delimiter row lacks is left-aligned."""
    found = alignments(delimiter)
    missing: list[Alignment] = ["left"] * (len(split_cells(header, len(found))) - len(found))
    return found + missing


def alignments(delimiter: str) -> list[Alignment]:
    """Returns each column's alignment, or nothing if this is not a delimiter row."""
    found: list[Alignment] = []
    for cell in delimiter.strip().removeprefix("|").removesuffix("|").split("|"):
        match = _DELIMITER_CELL.fullmatch(cell.strip())
        if not match:
            return []
        found.append("left" if not match[2] else "center" if match[1] else "right")
    return found


def split_cells(row: str, columns: int) -> list[tuple[int, str]]:
    """Returns each cell's offset and text.

    A bar inside math or code divides cells only if the row needs it to have `columns` of them.
    """
    cells = _cells_between(row, [bar.start() for bar in CELL_BAR.finditer(row)])
    if len(cells) > columns or "$" in row or "\\(" in row:
        guarded = _cells_between(row, _bars_outside_spans(row))
        if len(guarded) >= columns:
            return guarded
    return cells


def _bars_outside_spans(row: str) -> list[int]:
    bars = []
    position = 0
    while stop := _ROW_STOPS.search(row, position):
        position = stop.end()
        if stop[0] == "|":
            bars.append(stop.start())
        elif stop[0] in ("$", "\\(") or stop[0][0] == "`":
            matcher = match_code if stop[0][0] == "`" else match_math
            if span := matcher(row, stop.start(), len(row)):
                position = span.end
    return bars


def _cells_between(row: str, bars: list[int]) -> list[tuple[int, str]]:
    cells = []
    for left, right in zip([-1, *bars], [*bars, len(row)], strict=True):
        raw = row[left + 1 : right]
        text = raw.strip(" \t")
        if text or (left >= 0 and right < len(row)):
            cells.append((left + 1 + (raw.index(text) if text else min(1, len(raw))), text))
    return cells
