"""Our Markdown: CommonMark with tables, math, front matter and the markup of notes.

markdown-it tries every rule at every place. Here, the character at the place picks the few rules
that can match. docs/markdown.md lists the departures from the specifications.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from string import digits
from typing import cast

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import RuleFuncBlockType as BlockRule
from markdown_it.parser_inline import ParserInline
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.balance_pairs import processDelimiters
from markdown_it.token import Token
from markdown_it.utils import EnvType

from assist.grammar import is_comment
from richinput.syntax import block_rules as block
from richinput.syntax import inline_rules as inline
from richinput.syntax.block_rules import MAX_LEVEL, carries_on, content
from richinput.syntax.emphasis import delimiter_run, settle_pairs
from richinput.syntax.tokens import InlineState, PlacedToken

# The blocks that start with each character. Any of them can also end the block before it.
_BLOCK_RULES: dict[str, tuple[BlockRule, ...]] = {
    **dict.fromkeys("`~:", (block.directive, block.fence)),
    **dict.fromkeys("/!?=", (block.directive,)),
    **dict.fromkeys("$\\", (block.math_block,)),
    ">": (block.quote,),
    **dict.fromkeys("-*", (rules_block.hr, rules_block.list_block)),
    "_": (rules_block.hr,),
    **dict.fromkeys("+" + digits, (rules_block.list_block,)),
    "<": (block.html, block.directive),
    "[": (block.footnote,),
    "#": (rules_block.heading,),
}
_INLINE_RULES: dict[str, tuple[Callable[[InlineState, bool], bool], ...]] = {
    ":": (inline.bare_url, inline.figure, inline.aside),
    "$": (inline.math_inline,),
    "\\": (inline.math_inline, inline.aside, inline.backslash),
    "`": (inline.figure, rules_inline.backtick),
    **dict.fromkeys("(+-", (inline.aside,)),
    "{": (inline.role, inline.aside, inline.attributes),
    "]": (inline.span_edge,),
    **dict.fromkeys("*_=", (delimiter_run,)),
    "~": (inline.figure, delimiter_run),
    "[": (inline.wiki_link, inline.footnote_mark, inline.link, inline.span_edge),
    "!": (inline.wiki_link, rules_inline.image),
    "<": (inline.drawn_tag, inline.autolink, rules_inline.html_inline),
    "&": (inline.entity,),
}
# The search for a link's end must stop at each closing bracket too.
INLINE_SIGN = re.compile(
    r"""[*_~`$\\\[\]<&{!:=(+-]
    (?: (?<![!:=(+-]) | (?<=!)(?=\[) | (?<=:)(?=//|::|[a-z]+-) | (?<==)(?==)
      | (?<=^\()(?=\S+\)=) | (?<=^\+)(?=\+\+) | (?<=^-)(?=-8<) )""",
    re.VERBOSE | re.MULTILINE,
)
_MAX_LOOKAHEAD_STEPS = 10_000


def read_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads the block that starts at the line `start`, whatever its kind."""
    if not state.env.get("directives"):
        return _read_markdown(state, start, end)
    if not block.directive_line(state, start, end, False):
        _read_markdown(state, start, end)
    block.outdent_closer(state, end)
    return True


def _read_markdown(state: StateBlock, start: int, end: int) -> bool:
    if state.level >= MAX_LEVEL:
        return block.too_deep(state, start, end, False)
    if state.is_code_block(start):
        return rules_block.code(state, start, end, False)
    if not start and block.front_matter(state, start, end, False):
        return True
    if block.table(state, start, end, False):
        return True
    sign = state.src[state.bMarks[start] + state.tShift[start]]
    for rule in _BLOCK_RULES.get(sign, ()):
        if rule(state, start, end, False):
            return True
    return (
        (sign == "[" and _definition(state, start, end))
        or (sign == "+" and block.cell_break(state, start, end, False))
        or _formula_after_text(state, start, end, False)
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


def _formula_after_text(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    has_opener = state.src.find("$$", state.bMarks[line], state.eMarks[line]) >= 0
    return has_opener and block.math_block(state, line, end, silent)


def _ends_paragraph(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not _starts_marked_block(state, line, end, True):
        return _formula_after_text(state, line, end, True)
    is_lazy = not carries_on(state, line, end)
    return is_lazy or not is_comment(content(state, line - 1), content(state, line))


def _ends_quote(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    starts_block = _starts_marked_block(state, line, end, True)
    return starts_block and not block.is_in_quoted_formula(state, line, end)


class _BlockRuler(Ruler[BlockRule]):
    """The rules that read a block (under ""), and those that end each kind of block."""

    def __init__(self, read: BlockRule, ends_list: BlockRule) -> None:
        super().__init__()
        self.push("code", rules_block.code)  # markdown-it looks for it by name.
        self._chains: dict[str, list[BlockRule]] = {
            "": [read],
            "paragraph": [block.table, _ends_paragraph],
            "reference": [block.table, _starts_marked_block],
            "blockquote": [_ends_quote],
            "table": [_starts_marked_block],
            "list": [ends_list],
        }

    def getRules(self, chainName: str = "") -> list[BlockRule]:
        return self._chains[chainName]


class _TooIntricate(Exception):
    """Matching this text's brackets would take too long."""


class _InlineParser(ParserInline):
    """Makes tokens for markup only. Whatever lies between them is text."""

    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        """markdown-it calls this for an image's description, which is shown as typed."""
        return tokens

    def tokenize(self, state: StateInline) -> None:
        assert isinstance(state, InlineState)
        for start, end in state.literals:
            self._read_until(state, min(start, state.posMax))
            # A token that starts in code or in a link's target is part of that.
            if state.pos == start and end <= state.posMax:
                state.push("literal", "", 0).end = state.pos = end
        self._read_until(state, state.posMax)

    def _read_until(self, state: InlineState, end: int) -> None:
        while sign := INLINE_SIGN.search(state.src, state.pos, end):
            state.pos = sign.start()
            count = len(state.tokens)
            _read_inline(state, False)
            if len(state.tokens) > count:
                state.last.end = state.pos
        state.pos = max(state.pos, end)

    def skipToken(self, state: StateInline) -> None:
        assert isinstance(state, InlineState)
        state.lookahead_steps += 1
        if state.lookahead_steps > _MAX_LOOKAHEAD_STEPS:
            raise _TooIntricate
        start = state.pos
        if start not in state.cache:
            sign = INLINE_SIGN.search(state.src, start, state.posMax)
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


def inline_tokens(
    text: str, env: EnvType, literals: Sequence[tuple[int, int]], in_cell: bool
) -> list[PlacedToken]:
    """The markup in `text`, in order. There is none if finding it would take too long."""
    state = InlineState(text, shared_parser(), env, [])
    state.literals, state.in_cell = literals, in_cell
    try:
        state.md.inline.tokenize(state)
    except (_TooIntricate, RecursionError):
        return []
    in_links = [meta["delimiters"] for meta in state.tokens_meta if meta]
    for delimiters in (state.delimiters, *in_links):
        if delimiters:
            processDelimiters(state, delimiters)
            settle_pairs(state, delimiters)
    if state.delimiters or any(in_links):
        rules_inline.emphasis.postProcess(state)
    return [token for token in cast("list[PlacedToken]", state.tokens) if token.type != "text"]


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
    markdown.helpers = inline.LINK_HELPERS  # type: ignore[assignment]
    markdown.inline = _InlineParser()
    return markdown


@cache
def shared_parser() -> MarkdownIt:
    return make_parser()
