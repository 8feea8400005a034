"""Our Markdown: CommonMark with tables, strikethrough, math and front matter.

docs/markdown.md lists the departures from the specifications.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import isWhiteSpace
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from richinput.syntax.rules.bare_url import bare_url
from richinput.syntax.rules.front_matter import front_matter
from richinput.syntax.rules.math import math_block, math_inline
from richinput.syntax.rules.stray_code import stray_code
from richinput.syntax.rules.table import table
from richinput.syntax.rules.text import text
from richinput.syntax.rules.too_deep import MAX_LEVEL, too_deep

_CJK = re.compile(
    "[\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]"
)
_MAX_LOOKAHEAD_STEPS = 10_000

InlineRule = Callable[[StateInline, bool], bool]


class TooIntricate(Exception):
    """Matching this text's brackets would take too long."""


class _Markdown(MarkdownIt):
    """Leaves link targets as typed: whoever follows or prints one decides what is safe."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


class _InlineState(StateInline):
    lookahead_steps = 0

    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        source, end = self.src, start + 1
        while end < self.posMax and source[end] == source[start]:
            end += 1
        before = source[start - 1] if start else " "
        after = source[end] if end < self.posMax else " "
        can_open, can_close = _sides(before, after, canSplitWord)
        if source[start] == "~" and end - start > 2:
            can_open = can_close = False
        return Scanned(can_open, can_close, end - start)


@lru_cache(maxsize=4096)
def _sides(before: str, after: str, splits_words: bool) -> tuple[bool, bool]:
    """Whether a run of delimiters between these characters can open a span, and close one.

    Beside CJK text, which has no spaces, punctuation does not stop stars or tildes.
    """
    if splits_words and _CJK.search(before + after):
        return not isWhiteSpace(ord(after)), not isWhiteSpace(ord(before))
    mark = "_" if after == "*" else "*"  # Any will do that does not run on into `after`.
    sample = StateInline(before + mark + after, shared_parser(), {}, [])
    scanned = sample.scanDelims(1, splits_words)
    return scanned.can_open, scanned.can_close


class _InlineParser(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = _InlineState(src, md, env, tokens)
        try:
            self.tokenize(state)
        except (TooIntricate, RecursionError):
            tokens[:] = [Token("text", "", 0, content=src)]
            return tokens
        for rule in self.ruler2.getRules(""):
            rule(state)
        return tokens

    def skipToken(self, state: StateInline) -> None:
        assert isinstance(state, _InlineState)
        state.lookahead_steps += 1
        if state.lookahead_steps > _MAX_LOOKAHEAD_STEPS:
            raise TooIntricate
        super().skipToken(state)


def _noting_end(rule: InlineRule) -> InlineRule:
    """Inline tokens have no positions; a link's end is the one that cannot be counted out."""

    def noted(state: StateInline, silent: bool) -> bool:
        matched = rule(state, silent)
        if matched and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noted


def make_parser() -> MarkdownIt:
    """A new parser, for a caller that adds rules of its own."""
    markdown = _Markdown("commonmark", {"maxNesting": MAX_LEVEL + 4, "inline_definitions": True})
    interrupts = ["paragraph", "reference", "blockquote"]
    blocks = markdown.block.ruler
    blocks.at("table", table, {"alt": ["paragraph", "reference"]})
    blocks.enable("table")
    blocks.before("table", "too_deep", too_deep)
    blocks.before("table", "front_matter", front_matter)
    blocks.after("fence", "math_block", math_block, {"alt": interrupts})

    markdown.inline = _InlineParser()
    inlines = markdown.inline.ruler
    inlines.disable("newline")  # Every line break shows, so it is text like any other.
    inlines.at("text", text)
    inlines.at("linkify", bare_url)
    inlines.before("emphasis", "stray_code", stray_code)
    inlines.before("escape", "math_inline", math_inline)
    inlines.at("link", _noting_end(rules_inline.link))
    inlines.at("image", _noting_end(rules_inline.image))
    return markdown


@cache
def shared_parser() -> MarkdownIt:
    return make_parser()
