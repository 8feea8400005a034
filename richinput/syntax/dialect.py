"""Our Markdown: CommonMark with tables, strikethrough, math and front matter.

markdown-it tries every rule at every place. Here, the character at the place picks the few rules
that can match. docs/markdown.md lists the departures from the specifications.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from string import digits

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import RuleFuncBlockType as BlockRule
from markdown_it.parser_inline import ParserInline
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from richinput.syntax.rules.bare_url import bare_url
from richinput.syntax.rules.emphasis import delimiter_run
from richinput.syntax.rules.front_matter import front_matter
from richinput.syntax.rules.inline_state import InlineState
from richinput.syntax.rules.math import math_block, math_inline
from richinput.syntax.rules.stray_code import stray_code
from richinput.syntax.rules.table import table
from richinput.syntax.rules.too_deep import MAX_LEVEL, too_deep

# The blocks that start with each character. Any of them can also end the block before it.
_BLOCK_RULES: dict[str, tuple[BlockRule, ...]] = {
    **dict.fromkeys("`~", (rules_block.fence,)),
    **dict.fromkeys("$\\", (math_block,)),
    ">": (rules_block.blockquote,),
    **dict.fromkeys("-*", (rules_block.hr, rules_block.list_block)),
    "_": (rules_block.hr,),
    **dict.fromkeys("+" + digits, (rules_block.list_block,)),
    "<": (rules_block.html_block,),
    "#": (rules_block.heading,),
}
_INLINE_RULES: dict[str, tuple[Callable[[InlineState, bool], bool], ...]] = {
    ":": (bare_url,),
    "$": (math_inline,),
    "\\": (math_inline, rules_inline.escape),
    "`": (rules_inline.backtick,),
    "~": (delimiter_run,),
    **dict.fromkeys("*_", (stray_code, delimiter_run)),
    "[": (rules_inline.link,),
    "!": (rules_inline.image,),
    "<": (rules_inline.autolink, rules_inline.html_inline),
    "&": (rules_inline.entity,),
}
# A closing bracket starts nothing, but the search for a link's end must stop at it.
_INLINE_SIGN = re.compile(r"[*_~`$\\\[\]<&]|!(?=\[)|:(?=//)")
_MAX_LOOKAHEAD_STEPS = 10_000


def read_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads the block that starts at the line `start`, whatever its kind."""
    if state.level >= MAX_LEVEL:
        return too_deep(state, start, end, False)
    if state.is_code_block(start):
        return rules_block.code(state, start, end, False)
    if (not start and front_matter(state, start, end, False)) or table(state, start, end, False):
        return True
    sign = state.src[state.bMarks[start] + state.tShift[start]]
    for rule in _BLOCK_RULES.get(sign, ()):
        if rule(state, start, end, False):
            return True
    return (
        (sign == "[" and _definition(state, start, end))
        or rules_block.lheading(state, start, end, False)
        or rules_block.paragraph(state, start, end, False)
    )


def _definition(state: StateBlock, start: int, end: int) -> bool:
    """markdown-it's rule, with a flag that lets the state note how far ahead it reads."""
    state.env["in_definition"] = True
    matched = rules_block.reference(state, start, end, False)
    del state.env["in_definition"]
    return matched


def _starts_marked_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    for rule in _BLOCK_RULES.get(state.src[state.bMarks[line] + state.tShift[line]], ()):
        if rule(state, line, end, True):
            return True
    return False


class _BlockRuler(Ruler[BlockRule]):
    """The rules that read a block (under ""), and those that end each kind of block."""

    def __init__(self, read: BlockRule, ends_list: BlockRule) -> None:
        super().__init__()
        self.push("code", rules_block.code)  # markdown-it looks for it by name.
        self._chains: dict[str, list[BlockRule]] = {
            "": [read],
            "paragraph": [table, _starts_marked_block],
            "reference": [table, _starts_marked_block],
            "blockquote": [_starts_marked_block],
            "list": [ends_list],
        }

    def getRules(self, chainName: str = "") -> list[BlockRule]:
        return self._chains[chainName]


class _TooIntricate(Exception):
    """Matching this text's brackets would take too long."""


class _InlineParser(ParserInline):
    """Makes tokens for markup only. Whatever lies between them is text."""

    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = InlineState(src, md, env, tokens)
        try:
            self.tokenize(state)
        except (_TooIntricate, RecursionError):
            return []
        if state.has_delimiters:
            rules_inline.link_pairs(state)
            rules_inline.strikethrough.postProcess(state)
            rules_inline.emphasis.postProcess(state)
        return tokens

    def tokenize(self, state: StateInline) -> None:
        assert isinstance(state, InlineState)
        while sign := _INLINE_SIGN.search(state.src, state.pos, state.posMax):
            state.pos = sign.start()
            count = len(state.tokens)
            _read_inline(state, False)
            if len(state.tokens) > count:
                state.last.end = state.pos
        state.pos = state.posMax

    def skipToken(self, state: StateInline) -> None:
        assert isinstance(state, InlineState)
        state.lookahead_steps += 1
        if state.lookahead_steps > _MAX_LOOKAHEAD_STEPS:
            raise _TooIntricate
        start = state.pos
        if start not in state.cache:
            sign = _INLINE_SIGN.search(state.src, start, state.posMax)
            if state.level > MAX_LEVEL or not sign:
                state.pos = state.posMax
            elif sign.start() > start:
                state.pos = sign.start()
            else:
                state.level += 1
                _read_inline(state, True)
                state.level -= 1
            state.cache[start] = state.pos
        state.pos = state.cache[start]


def _read_inline(state: InlineState, silent: bool) -> None:
    for rule in _INLINE_RULES.get(state.src[state.pos], ()):
        if rule(state, silent):
            return
    state.pos += 1


class _Markdown(MarkdownIt):
    """Leaves link targets as typed: whoever follows or prints one decides what is safe."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


def make_parser(read: BlockRule = read_block, ends_list: BlockRule = rules_block.hr) -> MarkdownIt:
    """A new parser. A caller can watch each block being read, and end a list after any item."""
    markdown = _Markdown("commonmark", {"maxNesting": MAX_LEVEL + 4, "inline_definitions": True})
    markdown.block.ruler = _BlockRuler(read, ends_list)
    markdown.inline = _InlineParser()
    return markdown


@cache
def shared_parser() -> MarkdownIt:
    return make_parser()
