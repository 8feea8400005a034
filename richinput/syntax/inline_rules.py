"""The rules for markup inside a paragraph, apart from emphasis. Each has markdown-it's form."""

from __future__ import annotations

import re
from string import punctuation
from types import SimpleNamespace

from markdown_it import helpers, rules_inline

from assist.delimiters import match_math, undrawn_math_end
from assist.directives import opening_directive
from assist.literal_rules import is_literal_at
from richinput.syntax.tokens import InlineState
from richinput.text.patterns import lazy_pattern

_REST_OF_URL = lazy_pattern(
    r"(?:(?<=http)|(?<=https))://[\w\-./~%#?=+@:,;*!]*[A-Za-z0-9/]", re.ASCII
)
# These would start a block, as in `\- a` and `1\. a`.
_ESCAPED_MARKER = lazy_pattern(r"[ \t]*(?:\\[-+=|]|[0-9]{1,9}\\[.)])")
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".avif")
# A page's name starts like a word, and is not a row of numbers or names, as an array is.
_WIKI_LINK = lazy_pattern(
    r"(!?)(?<![A-Za-z0-9)])\[\[(?!\w(?:, ?\w+)+\]|[\d.]+[],])([\w#^./@][^][|\n]{0,300}?)"
    r"(?:\\?\|([^][\n]{0,300}))?\]\](?!\()"
)
_PLAIN_TARGET = lazy_pattern(r"[^\x00- \x7f()\\<&]+(?=[ \n)])")
_SIZE = lazy_pattern(r"\d+(?:x\d+)?")
# A label with a range in it, or a mark that is repeated, is a regular expression's class.
_FOOTNOTE_MARK = lazy_pattern(r"\[\^(?!\w-\w)(\w[\w-]{0,80})\](?![+{(]|\*(?!\*))")
_AROUND_PLAIN_TEXT = lazy_pattern(r"<(sub|sup|kbd)>([^<>\n]{1,80})</\1>", re.IGNORECASE)
# Text with these in it is not plain. A key can be any one of them.
_MARKUP = lazy_pattern(r"&#?\w+;|\]\(|([*_`$~]).*\1|^\s|\s$")
_BREAK = lazy_pattern(r"<br ?/?>", re.IGNORECASE)
# These are compiled when they are first needed, since most texts have none of them.
_ROLE = r"(?<![$\\{])\{([A-Za-z][\w:+-]*)\}(`+)([^`]+)\2(?!`)"
_ATTRIBUTE = r"""(?:[#.][A-Za-z_][\w:.-]*|[A-Za-z][\w-]*=(?:"[^"\n]*"|'[^'\n]*'|[^\s"'{}]+)|-)"""
_ATTRIBUTES = rf"\{{:? *({_ATTRIBUTE}(?:,? +{_ATTRIBUTE})*) *\}}"
_TAKE_ATTRIBUTES = ("link_close", "image", "code_inline", "quiet", "reference")
# Bracketed words before attributes, or before a target that a site's builder finds by itself:
# [words]{.class}, [`code`][name], [words][long.name] or [PEP 8][].
_SPAN = (
    rf"\[[^][]+(?=\]{_ATTRIBUTES})|(?<![\w\])])\[(?:`[^][`]+`(?=\]\[[\w.-]*\])"
    r"|[^][]+(?=\]\[[A-Za-z_]{3}\w*(?:[.-]\w{2,})+\]|(?<=\w\w)\]\[\]))"
)
# Labels, references and commands for a site's builder, by their first sign, and how each shows.
_ASIDES = {
    "(": [(r"(?m)^(\([^()\s]+\))=(?=[ \t]*$)", r"\1")],
    "+": [(r"\A\+\+\+( \{.*\})[ \t]*\Z", r"· · ·\1")],
    "{": [(r"\{\{< *([^<>\n]+?) *>\}\}", r"\1")],
    ":": [
        (r":((?:material|octicons|fontawesome|simple)-[\w-]+):", r"\1"),
        (r"\A::: ([\w.]+)\Z", r"\1"),
    ],
    "-": [(r'--8<-- "([^"\n]+)"', r"include \1")],
    "\\": [(r"\\@ref\(([^()\s]+)\)", r"\1"), (r"\\index\{([^{}\n]+)\}", r" [\1]")],
}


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
    return _take(state, silent, match.end(), kind, content)


def math_inline(state: InlineState, silent: bool) -> bool:
    """One `math_inline` token, whose content is the TeX. What only looks like one is text."""
    span = match_math(state.src, state.pos, state.posMax)
    if span is None or (state.literals and _starts_literal(state, span.start, span.end)):
        end = 0 if span else undrawn_math_end(state.src, state.pos, state.posMax)
        state.pos = max(state.pos, end)
        return end > 0
    tex = state.src[span.body_start : span.body_end]
    return _take(state, silent, span.end, "math_inline", tex)


def _starts_literal(state: InlineState, start: int, end: int) -> bool:
    return any(start <= first < end for first, _ in state.literals)


def _match(pattern: str, state: InlineState) -> re.Match[str] | None:
    return re.compile(pattern).match(state.src, state.pos, state.posMax)


def _take(state: InlineState, silent: bool, end: int, kind: str, content: str) -> bool:
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = end
    return True


def aside(state: InlineState, silent: bool) -> bool:
    """One `quiet` token, whose content is what shows."""
    for pattern, shown in _ASIDES[state.src[state.pos]]:
        if match := _match(pattern, state):
            return _take(state, silent, match.end(), "quiet", match.expand(shown))
    return False


def role(state: InlineState, silent: bool) -> bool:
    """One token for MyST's {name}`text`: a formula, a script, a reference or a quiet name."""
    if not (match := _match(_ROLE, state)):
        return False
    name, text = match[1], " ".join(match[3].split())
    kind = {"math": "math_inline", "sub": "sub", "sup": "sup"}.get(name, "quiet")
    titled = re.fullmatch(r"(.+?) ?<([^<>]+)>", text)
    if name == "eq":
        text = f"({text})"
    elif name.startswith(("cite", "footcite")):
        text = f"[{text}]"
    elif kind == "quiet" and titled:
        kind, text = "reference", titled[1]
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.attrs = text, {"src": titled[2] if titled else ""}
    state.pos = match.end()
    return True


def span_edge(state: InlineState, silent: bool) -> bool:
    """A `quiet` token for each end of a `_SPAN`. Its words are read as any others are."""
    source, start = state.src, state.pos
    if silent:  # Inside a link's label, these brackets are counted like any others.
        return False
    if start == state.span_end and (end := _match(rf"\](?:{_ATTRIBUTES}|\[(.*?)\])", state)):
        shown = f" {end[1]}" if end[1] else end[2] and f" ({end[2]})"
        return _take(state, silent, end.end(), "quiet", shown)
    if ("][" in source or "]{" in source) and (words := _match(_SPAN, state)):
        state.span_end = words.end()
        return _take(state, silent, start + 1, "quiet", "")
    return False


def attributes(state: InlineState, silent: bool) -> bool:
    """One `quiet` token for {#id .class key=value}, after a span or at the end of a line."""
    source, start = state.src, state.pos
    if silent or not (match := _match(_ATTRIBUTES, state)):
        return False
    if state.tokens and state.last.end == start and state.last.type in _TAKE_ATTRIBUTES:
        return _take(state, silent, match.end(), "quiet", f" {match[1]}")
    ends_line = not source[match.end() :].partition("\n")[0].strip()
    stands_apart = not source[start - 1 : start].strip()
    # A shell's or a program's braces hold assignments too.
    is_plain = match[1][0] in "#.-" or match[0][1] == ":" or '="' in match[1]
    if not (ends_line and is_plain and (stands_apart or match[1][0] == "#")):
        return False
    if source.endswith(("$", "= "), 0, start):
        return False
    return _take(state, silent, match.end(), "quiet", match[1] if stands_apart else f" {match[1]}")


def figure(state: InlineState, silent: bool) -> bool:
    """One `image` token for the first line of MyST's figure."""
    found = None if state.pos or silent else opening_directive(state.src)
    if not (found and found.is_figure):
        return False
    state.push("image", "", 0).attrs = {"src": state.src[slice(*found.title)]}
    state.pos = found.title[1]
    return True
