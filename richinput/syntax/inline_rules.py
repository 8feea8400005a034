"""The rules for markup inside a paragraph, apart from emphasis. Each has markdown-it's form."""

from __future__ import annotations

import re
from string import punctuation
from types import SimpleNamespace

from markdown_it import helpers, rules_inline

from assist.delimiters import match_math, undrawn_math_end
from assist.literal_rules import is_literal_at
from richinput.syntax.tokens import InlineState

_REST_OF_URL = re.compile(r"(?:(?<=http)|(?<=https))://[\w\-./~%#?=+@:,;*!]*[A-Za-z0-9/]", re.ASCII)
# These would start a block, as in `\- a` and `1\. a`.
_ESCAPED_MARKER = re.compile(r"[ \t]*(?:\\[-+=|]|[0-9]{1,9}\\[.)])")
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".avif")
# A page's name starts like a word, and is not a row of numbers or names, as an array is.
_WIKI_LINK = re.compile(
    r"(!?)(?<![A-Za-z0-9)])\[\[(?!\w(?:, ?\w+)+\]|[\d.]+[],])([\w#^./@][^][|\n]{0,300}?)"
    r"(?:\\?\|([^][\n]{0,300}))?\]\](?!\()"
)
_PLAIN_TARGET = re.compile(r"[^\x00- \x7f()\\<&]+(?=[ \n)])")
_SIZE = re.compile(r"\d+(?:x\d+)?")
# A label with a range in it, or a mark that is repeated, is a regular expression's class.
_FOOTNOTE_MARK = re.compile(r"\[\^(?!\w-\w)(\w[\w-]{0,80})\](?![+{(]|\*(?!\*))")
_AROUND_PLAIN_TEXT = re.compile(r"<(sub|sup|kbd)>([^<>\n]{1,80})</\1>", re.IGNORECASE)
# Text with these in it is not plain. A key can be any one of them.
_MARKUP = re.compile(r"&#?\w+;|\]\(|([*_`$~]).*\1|^\s|\s$")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def bare_url(state: InlineState, silent: bool) -> bool:
    """Keeps the underscores and stars inside a web address from being emphasis."""
    match = _REST_OF_URL.match(state.src, state.pos, state.posMax)
    if match:
        state.pos += len(match[0].partition("**")[0])
    return bool(match)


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
    is_sign = source[start + 1] in punctuation
    return is_sign and not is_literal_at("escape", source, start, start + 2)


def _is_literal(kind: str, state: InlineState) -> bool:
    return is_literal_at(kind, state.src, state.pos, state.pos)


def entity(state: InlineState, silent: bool) -> bool:
    return not _is_literal("entity", state) and rules_inline.entity(state, silent)


def link(state: InlineState, silent: bool) -> bool:
    return not _is_literal("link", state) and rules_inline.link(state, silent)


def autolink(state: InlineState, silent: bool) -> bool:
    return not _is_literal("autolink", state) and rules_inline.autolink(state, silent)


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


def drawn_tag(state: InlineState, silent: bool) -> bool:
    """One `sub`, `sup` or `kbd` token, whose content is the text, or a `break` token in a cell."""
    source, start, limit = state.src, state.pos, state.posMax
    if match := state.in_cell and _BREAK.match(source, start, limit):
        kind, content = "break", ""
    elif (match := _AROUND_PLAIN_TEXT.match(source, start, limit)) and not _MARKUP.search(match[2]):
        kind, content = match[1].lower(), match[2]
    else:
        return False
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = match.end()
    return True


def math_inline(state: InlineState, silent: bool) -> bool:
    """One `math_inline` token, whose content is the TeX. What only looks like one is text."""
    span = match_math(state.src, state.pos, state.posMax)
    if span is None or any(span.start <= start < span.end for start, _ in state.literals):
        end = 0 if span else undrawn_math_end(state.src, state.pos, state.posMax)
        state.pos = max(state.pos, end)
        return end > 0
    if not silent:
        state.push("math_inline", "math", 0).content = state.src[span.body_start : span.body_end]
    state.pos = span.end
    return True
