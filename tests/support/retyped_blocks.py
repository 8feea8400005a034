"""Cuts documents into blocks, and types each block into an empty draft."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from typist import Typist

KINDS = ("One-line paragraphs", "Longer paragraphs", "Lists", "Quotes", "Fenced blocks", "Tables")
_KIND_OF = {
    "bullet_list_open": "Lists",
    "ordered_list_open": "Lists",
    "blockquote_open": "Quotes",
    "fence": "Fenced blocks",
    "table_open": "Tables",
}
_DELIMITER = re.compile(r"[(\[{*_`$]|~~")
# Such a line lands behind a generated marker, as it would in any editor that continues lists.
_UNINDENTED_CONTINUATION = re.compile(r"[^\n]\n(?![-+*] |[0-9]+[.)] |[\s>])")


@dataclass
class Tally:
    count: int = 0
    delimited: int = 0
    paired: int = 0
    changed: list = field(default_factory=list)


def blocks(document, kind):
    lines = document.split("\n")
    for token in MarkdownIt("commonmark").enable("table").parse(document):
        if token.level or not token.map:
            continue
        text = "\n".join(lines[slice(*token.map)]).rstrip("\n")
        found = _KIND_OF.get(token.type)
        if token.type == "paragraph_open":
            found = KINDS["\n" in text]
        lazy = found in ("Lists", "Quotes") and _UNINDENTED_CONTINUATION.search(text)
        if found == kind and not lazy:
            yield text


def retype_all(documents, kind):
    tally = Tally()
    for text in (block for document in documents for block in blocks(document, kind)):
        typist = Typist().retype(text)
        tally.count += 1
        if _DELIMITER.search(text):
            tally.delimited += 1
            tally.paired += typist.got_pair
        if typist.source != text:
            tally.changed.append((text, typist.source))
    return tally
