"""Runs a host's lexer and processors over the source lines that are on screen, and no others."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise

from prompt_toolkit.cache import SimpleCache
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout import processors as stock
from prompt_toolkit.lexers import DynamicLexer, Lexer, SimpleLexer

from richinput.editor.draft import Draft
from richinput.editor.marks import Kind, Mark
from richinput.editor.projection import Styling
from richinput.lines.model import NO_SOURCE, Line, Span, Spans
from richinput.lines.spans import cut, text_of
from richinput.lines.styles import HOST_STYLE, style_of, under_host_style
from richinput.lines.theme import Theme
from richinput.text.line_index import line_end, line_start
from richinput.ui.host.lazy_document import LazyDocument
from richinput.ui.host.processors import active_processors, hides, is_custom
from richinput.ui.toolkit.drawing import line_input
from richinput.ui.toolkit.painting import is_escape

LexedCache = SimpleCache[Hashable, Callable[[int], StyleAndTextTuples]]

_LONGEST_LEXED = 8192
_MATCH = re.compile(r"class:(?:inc)?search\b")


def spans_of(fragments: StyleAndTextTuples) -> Spans:
    """Turns a host's fragments into spans that stand for no part of the source."""
    return tuple(
        Span(text, HOST_STYLE + style) for style, text, *_ in fragments if not is_escape(style)
    )


class HostStyling(Styling):
    """Styles the draft for one frame. It puts `lead` before the draft's first character."""

    def __init__(
        self,
        control: BufferControl,
        document: Document,
        draft: Draft,
        size: tuple[int, int],
        theme: Theme,
        lead: Spans,
        lexed: LexedCache,
    ) -> None:
        self._control, self._draft, self._size = control, draft, size
        self._theme, self._lead, self._lexed = theme, lead, lexed
        self._lexer = _real_lexer(control.lexer)
        processors = active_processors(control)
        self._processor = stock.merge_processors(processors) if processors else None
        self._document = LazyDocument(document, draft.lines) if processors else document
        self._custom_lexer = self._lexer if is_custom(self._lexer) else None
        if self._custom_lexer or any(map(is_custom, processors)):
            self.masks = self._masked_lines
        self._known_styles: dict[int, list[Mark]] = {}

    def decorate(self, start: int, line: Line) -> Line:
        spans = self._styled(start, line.spans, self._lexer)
        if self._lead and not start:
            spans = self._lead + spans
        return line if spans is line.spans else line._replace(spans=spans)

    def styles(self, start: int, end: int) -> Sequence[Mark]:
        if not (self._lexer or self._processor):
            return ()
        if start not in self._known_styles:
            self._known_styles[start] = [
                _style_mark(line + span.offset, span)
                for line, _, spans in self._styled_lines(start, end, self._lexer)
                for span in spans
                if span.verbatim and span.role.removeprefix(HOST_STYLE).strip()
            ]
        return self._known_styles[start]

    def join(self, role: str, value: str) -> str:
        return under_host_style(self._theme, role, value)

    def _masked_lines(self, start: int, end: int) -> Iterator[Mark]:
        first = line_start(self._draft.text, start)
        for line, text, spans in self._styled_lines(first, end, self._custom_lexer):
            if hides(text_of(spans), text):
                yield Mark(line, line + len(text), "mask")

    def _styled_lines(
        self, start: int, end: int, lexer: Lexer | None
    ) -> Iterator[tuple[int, str, Spans]]:
        """Each line's start, its text, and how the host alone would show it."""
        source = self._draft.text
        for text in source[start : line_end(source, end)].split("\n"):
            yield start, text, self._styled(start, (Span(text, "", 0, True),), lexer)
            start += len(text) + 1

    def _styled(self, start: int, spans: Spans, lexer: Lexer | None) -> Spans:
        if lexer:
            spans = self._lex(lexer, start, text_of(spans)) or spans
        return self._process(self._processor, start, spans) if self._processor else spans

    def _lex(self, lexer: Lexer, start: int, text: str) -> Spans | None:
        """Lexes a line along with its chunk. Returns None if our own styles should stay."""
        found = self._draft.chunk_at(start)
        first, source = (found[0], found[1].source.removesuffix("\n")) if found else (start, text)
        # A chunk has blanks in place of verbatim text.
        if len(source) > _LONGEST_LEXED or not self._draft.text.startswith(source, first):
            first, source = start, text
        if len(source) > _LONGEST_LEXED:
            return None
        key = (source, lexer, lexer.invalidation_hash())
        get_line = self._lexed.get(key, lambda: lexer.lex_document(Document(source)))
        fragments = get_line(source.count("\n", 0, start - first))
        shown = fragment_list_to_text(fragments)
        if self._custom_lexer and hides(shown, text):
            return _traced(spans_of(fragments), text, lambda index: min(index, len(shown)))
        if shown != text or not any(style for style, *_ in fragments):
            return None
        return _located(spans_of(fragments), 0)

    def _process(self, processor: stock.Processor, start: int, spans: Spans) -> Spans:
        fragments: StyleAndTextTuples = [(style_of(s.role, self._theme), s.text) for s in spans]
        number = self._draft.lines.number_at(start)
        given = line_input(self._control, self._document, number, list(fragments), self._size)
        result = processor.apply_transformation(given)
        if result.fragments == fragments:
            return spans
        return _traced(spans_of(result.fragments), text_of(spans), result.source_to_display)


def _style_mark(start: int, span: Span) -> Mark:
    kind: Kind = "match" if _MATCH.search(span.role) else "style"
    return Mark(start, start + len(span.text), kind, span.role)


def _real_lexer(lexer: Lexer | None) -> Lexer | None:
    while isinstance(lexer, DynamicLexer):
        lexer = lexer.get_lexer()
    return None if type(lexer) is SimpleLexer and not lexer.style else lexer


def _located(spans: Spans, offset: int) -> Spans:
    """Marks the spans as the source from `offset` on, and joins neighbours of one style."""
    located: list[Span] = []
    texts: list[str] = []
    for index, span in enumerate(spans):
        texts.append(span.text)
        if index + 1 == len(spans) or spans[index + 1].role != span.role:
            located.append(Span("".join(texts), span.role, offset, True))
            offset += len(located[-1].text)
            texts = []
    return tuple(located) or (Span("", "", offset, True),)


def _traced(spans: Spans, source: str, to_display: Callable[[int], int]) -> Spans:
    """Finds the source's characters again in a line that processors have changed."""
    shown = text_of(spans)
    first, last = to_display(0), to_display(len(source))
    if last - first == len(source):
        before, same, after = cut(spans, [(0, first), (first, last), (last, len(shown))])
        return before + _located(same, 0) + after
    edges = [0, *(to_display(index) for index in range(len(source) + 1)), len(shown)]
    before, *characters, after = cut(spans, pairwise(edges))
    traced = list(before)
    for offset, pieces in enumerate(characters):
        is_same = text_of(pieces)[:1] == source[offset]
        for index, piece in enumerate(pieces):
            is_source = is_same and not index and len(piece.text) == 1
            traced.append(Span(piece.text, piece.role, NO_SOURCE if index else offset, is_source))
    return (*traced, Span("", "", len(source), True), *after)
