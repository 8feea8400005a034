"""Links, wiki links and footnote marks, told apart from the brackets of code."""

from __future__ import annotations

import re
from types import SimpleNamespace

from markdown_it import helpers, rules_inline

from richinput.syntax.rules.inline_state import InlineState

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".avif")

_ADDRESS = re.compile(r"<(?:[a-z][a-z0-9+.-]+://|mailto:|tel:)", re.IGNORECASE)
# An index or a class before a bracket, as in `handlers[name](x)`, `[=](x)` and `[a-z](a|b)`.
_INDEX_THEN_CALL = re.compile(
    r"""(?: (?<=[A-Za-z0-9)\]]) \[ (?:[^][]|\[[^][]*\]){0,200} \]
        | \[ (?: [^][\w\x80-\U0010ffff]* | \^[^][]+ | (?:\w-\w)+\W* ) \]
        ) \( (?! [^()\s]* (?:[/#]|\.(?:md|html?|pdf)\b) )""",
    re.VERBOSE,
)
# A page's name starts like a word, and is not a row of numbers or names, as an array is.
_WIKI_LINK = re.compile(
    r"(!?)(?<![A-Za-z0-9)])\[\[(?!\w(?:, ?\w+)+\]|[\d.]+[],])([\w#^./@][^][|\n]{0,300}?)"
    r"(?:\\?\|([^][\n]{0,300}))?\]\](?!\()"
)
_PLAIN_TARGET = re.compile(r"[^\x00- \x7f()\\<&]+(?=[ \n)])")
_SIZE = re.compile(r"\d+(?:x\d+)?")
# A label with a range in it, or a mark that is repeated, is a regular expression's class.
_FOOTNOTE_MARK = re.compile(r"\[\^(?!\w-\w)(\w[\w-]{0,80})\](?![+{(]|\*(?!\*))")


def _link_target(source: str, start: int, limit: int) -> object:
    """Most targets have no escape or bracket, and need not be read a character at a time."""
    if plain := _PLAIN_TARGET.match(source, start, limit):
        return SimpleNamespace(ok=True, pos=plain.end(), str=plain[0])
    return helpers.parseLinkDestination(source, start, limit)


# What markdown-it's rules for links, images and definitions call.
LINK_HELPERS = SimpleNamespace(
    parseLinkDestination=_link_target,
    parseLinkLabel=helpers.parseLinkLabel,
    parseLinkTitle=helpers.parseLinkTitle,
)


def link(state: InlineState, silent: bool) -> bool:
    return not _INDEX_THEN_CALL.match(state.src, state.pos) and rules_inline.link(state, silent)


def autolink(state: InlineState, silent: bool) -> bool:
    """Only an address loses its brackets: `<int:id>` and `Name <a@example.org>` keep them."""
    return bool(_ADDRESS.match(state.src, state.pos)) and rules_inline.autolink(state, silent)


def wiki_link(state: InlineState, silent: bool) -> bool:
    """One `wiki_link` token for `[[Page|words]]`, or an `image` token for `![[plot.png|400]]`."""
    match = not silent and _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not match:  # Inside a link's label, its brackets are counted like any others.
        return False
    target, words = match[2].strip(), match[3] or ""
    is_image = match[1] and target.lower().endswith(_IMAGE_SUFFIXES)
    token = state.push("image" if is_image else "wiki_link", "", 0)
    token.attrs = {"src": target}
    token.content = "" if is_image and _SIZE.fullmatch(words) else words
    state.pos = match.end()
    return True


def footnote_mark(state: InlineState, silent: bool) -> bool:
    """One `footnote_mark` token, whose content is the label."""
    match = not silent and _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    state.push("footnote_mark", "", 0).content = match[1]
    state.pos = match.end()
    return True
