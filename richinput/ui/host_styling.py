"""Runs a host's lexer and processors over the source lines that are on screen, and no others."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import pairwise
from typing import TypeGuard, TypeVar

from prompt_toolkit.cache import SimpleCache
from prompt_toolkit.document import Document
from prompt_toolkit.filters import vi_insert_multiple_mode
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout import processors as stock
from prompt_toolkit.lexers import DynamicLexer, Lexer, SimpleLexer

from richinput.editor.draft import Draft
from richinput.lines.model import NO_SOURCE, Line, Span, Spans
from richinput.lines.spans import cut, text_of
from richinput.lines.theme import Theme
from richinput.text.line_index import line_end
from richinput.ui.lazy_document import LazyDocument
from richinput.ui.styles import HOST_STYLE, style_of

Kind = TypeVar("Kind")
LexedCache = SimpleCache[Hashable, Callable[[int], StyleAndTextTuples]]

_LONGEST_LEXED = 8192


def active_processors(control: BufferControl) -> list[stock.Processor]:
    """The control's processors that could change a line just now."""
    processors = control.input_processors or []
    if control.include_default_input_processors:
        processors = control.default_input_processors + processors
    return [processor for processor in _unwrapped(processors) if not _is_idle(processor, control)]


def is_password(control: BufferControl) -> bool:
    return any(
        _is_a(each, stock.PasswordProcessor) for each in _unwrapped(control.input_processors or [])
    )


def _is_a(value: object, kind: type[Kind]) -> TypeGuard[Kind]:
    """`isinstance` is slow on abstract classes, and this is asked often for each key."""
    return kind in type(value).__mro__


def _unwrapped(processors: Iterable[stock.Processor | None]) -> Iterator[stock.Processor]:
    for processor in processors:
        if _is_a(processor, stock.ConditionalProcessor):
            yield from _unwrapped([processor.processor] if processor.filter() else [])
        elif _is_a(processor, stock.DynamicProcessor):
            yield from _unwrapped([processor.get_processor()])
        elif type(processor) is _MERGED:
            yield from _unwrapped(vars(processor)["processors"])
        elif processor is not None:
            yield processor


_MERGED = type(stock.merge_processors([stock.DummyProcessor(), stock.DummyProcessor()]))


def _is_idle(processor: stock.Processor, control: BufferControl) -> bool:
    kind, buffer = type(processor), control.buffer
    if kind is stock.HighlightSelectionProcessor:
        return buffer.selection_state is None
    if kind is stock.HighlightSearchProcessor:
        return not control.search_state.text
    if kind is stock.HighlightIncrementalSearchProcessor:
        return not (control.search_buffer and control.search_buffer.text)
    if kind is stock.DisplayMultipleCursors:
        return not vi_insert_multiple_mode()
    if kind is stock.AppendAutoSuggestion:
        return buffer.suggestion is None
    return kind is stock.DummyProcessor


def spans_of(fragments: StyleAndTextTuples) -> Spans:
    """A host's own text, which leads back to no source."""
    return tuple(
        Span(text, HOST_STYLE + style)
        for style, text, *_ in fragments
        if "[ZeroWidthEscape]" not in style
    )


class HostStyling:
    """A `Decorator` for one frame. `lead` goes before the draft's first character."""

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

    def __call__(self, start: int, line: Line) -> Line:
        if self._lexer:
            line = line._replace(
                spans=self._lex(self._lexer, start, text_of(line.spans)) or line.spans
            )
        if self._processor:
            line = line._replace(spans=self._process(self._processor, start, line.spans))
        return line._replace(spans=self._lead + line.spans) if self._lead and not start else line

    def _lex(self, lexer: Lexer, start: int, text: str) -> Spans | None:
        """A line is lexed with its chunk. Where the lexer styles nothing, our styles stand."""
        found = self._draft.chunk_at(start)
        first, source = (found[0], found[1].source.removesuffix("\n")) if found else (start, text)
        if len(source) > _LONGEST_LEXED:
            first, source = start, text
        if len(source) > _LONGEST_LEXED:
            return None
        key = (source, lexer, lexer.invalidation_hash())
        get_line = self._lexed.get(key, lambda: lexer.lex_document(Document(source)))
        fragments = get_line(source.count("\n", 0, start - first))
        if fragment_list_to_text(fragments) != text or not any(style for style, *_ in fragments):
            return None
        return _located(spans_of(fragments), 0)

    def _process(self, processor: stock.Processor, start: int, spans: Spans) -> Spans:
        fragments: StyleAndTextTuples = [(style_of(s.role, self._theme), s.text) for s in spans]
        number = self._draft.lines.number_at(start)
        given = stock.TransformationInput(
            self._control, self._document, number, lambda index: index, list(fragments), *self._size
        )
        if hasattr(given, "get_line"):
            given.get_line = self._plain_line
        result = processor.apply_transformation(given)
        if result.fragments == fragments:
            return spans
        return _traced(spans_of(result.fragments), text_of(spans), result.source_to_display)

    def _plain_line(self, number: int) -> StyleAndTextTuples:
        start = self._draft.lines.start_of(number)
        return [("", self._draft.text[start : line_end(self._draft.text, start)])]


def _real_lexer(lexer: Lexer | None) -> Lexer | None:
    while isinstance(lexer, DynamicLexer):
        lexer = lexer.get_lexer()
    return None if type(lexer) is SimpleLexer and not lexer.style else lexer


def _located(spans: Spans, offset: int) -> Spans:
    """The spans as the source from `offset` on, neighbours of one style joined."""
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
