"""Rows already laid out, kept from frame to frame."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from richinput.faults import contained
from richinput.lines.model import Item, Line, Row
from richinput.lines.offsets import shifted
from richinput.lines.wrap import lay_out, wrap
from richinput.rendering.options import EVERYTHING, Options
from richinput.rendering.pictures import Picture, PictureLookup, PictureRequest
from richinput.syntax.chunk import Chunk, Reference
from richinput.text.metrics import Metrics
from richinput.text.patterns import lazy_module

if TYPE_CHECKING:
    from richinput.rendering import chunks as renderer
else:  # The first frame of an empty draft does without it.
    renderer = lazy_module("richinput.rendering.chunks")

Value = TypeVar("Value")
_Answers = list[tuple[PictureRequest, Picture | None]]

# Each cache holds the layouts of about this many characters.
_CAPACITY = 200_000
_ENTRY_WEIGHT = 100


class _Recent(Generic[Value]):
    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, tuple[int, Value]] = OrderedDict()
        self._weight = 0

    def get(self, key: Hashable) -> Value | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[1]

    def put(self, key: Hashable, length: int, value: Value) -> None:
        self._weight += length + _ENTRY_WEIGHT - self._entries.pop(key, (0, None))[0]
        self._entries[key] = (length + _ENTRY_WEIGHT, value)
        while self._weight > _CAPACITY:
            self._weight -= self._entries.popitem(last=False)[1][0]


class _Rendered(NamedTuple):
    rows: Sequence[Row] | None
    references: Mapping[str, Reference] | None
    pictures: _Answers


class Layouts:
    """Caches rendered chunks, styled source lines and wrapped rows, all for one `Config`."""

    def __init__(self) -> None:
        self.rows_laid_out = 0
        self._rendered: _Recent[_Rendered] = _Recent()
        self._styled: _Recent[tuple[Mapping[str, Reference], dict[int, Line]]] = _Recent()
        self._wrapped: _Recent[list[Row]] = _Recent()

    def rendered(
        self, chunk: Chunk, options: Options, width: int, metrics: Metrics
    ) -> Sequence[Row] | None:
        """The chunk's rows, or None if they would only repeat its source."""
        lookup = options.pictures
        editing = options.editing, options.keeps_lines, options.revealed, options.table_widths
        key = (chunk, editing, options.line_for_line, lookup is None, width, metrics)
        known = self._rendered.get(key)
        if (
            known
            and (known.references is None or known.references is options.references)
            and (lookup is None or not known.pictures or _still_holds(known.pictures, lookup))
        ):
            return known.rows

        answers: _Answers = []

        def recording(request: PictureRequest) -> Picture | None:
            answers.append((request, lookup(request) if lookup else None))
            return answers[-1][1]

        recorded = options._replace(pictures=recording) if lookup else options
        rows = renderer.chunk_rows(chunk, recorded, width, metrics)
        self.rows_laid_out += len(rows)
        references = options.references if "]" in chunk.source else None
        # By span, only unstyled text may turn into source lines, since those wrap in their own way.
        roles = {span.role for row in rows for span in row.spans}
        is_marked = any(roles) if options.by_span else "math.faulty" in " ".join(roles)
        is_plain = not is_marked and is_source(rows, chunk.source)
        known = _Rendered(None if is_plain else rows, references, answers)
        self._rendered.put(key, len(chunk.source), known)
        return known.rows

    def rendered_around_paste(
        self, chunk: Chunk, text: str, options: Options, width: int, metrics: Metrics
    ) -> Sequence[Row] | None:
        """The rows of a chunk in which letters stand for the verbatim parts of `text`.

        Gives None if those cannot be put back, as in a table or a formula.
        """
        options = options._replace(pictures=None, columns=width)
        key = (chunk, text, options.editing, options.revealed, width, metrics)
        known = self._rendered.get(key)
        if known is None or known.references is not options.references:
            rows = None
            with contained("rendering a block"):
                lines = _with_text(renderer.chunk_items(chunk, options), chunk.source, text)
                rows = lay_out(lines, width, metrics) if lines else None
            known = _Rendered(
                None if not rows or is_source(rows, text) else rows, options.references, []
            )
            self._rendered.put(key, len(text), known)
        return known.rows

    def source_line(self, chunk: Chunk, options: Options, offset: int) -> Line | None:
        """The styled line that starts at `offset` in the chunk, with offsets from its own start."""
        known = self._styled.get(chunk)
        if known is None or known[0] is not options.references:
            known = (options.references, _revealed_lines(chunk, options))
            self._styled.put(chunk, len(chunk.source), known)
        return known[1].get(offset)

    def wrapped(self, line: Line, width: int, metrics: Metrics) -> list[Row]:
        key = (line, width, metrics)
        rows = self._wrapped.get(key)
        if rows is None:
            rows = wrap(line, width, metrics)
            self.rows_laid_out += len(rows)
            self._wrapped.put(key, sum([len(span.text) for span in line.spans]), rows)
        return rows


def _still_holds(answers: _Answers, lookup: PictureLookup) -> bool:
    return all(lookup(request) == answer for request, answer in answers)


def _with_text(items: Sequence[Item], source: str, text: str) -> list[Line]:
    """Gives spans the characters of `text` for those of `source`, if they show all that differ."""
    missing = {
        at for at, (stand_in, real) in enumerate(zip(source, text, strict=True)) if stand_in != real
    }
    lines = []
    for item in items:
        if not isinstance(item, Line):
            return []
        spans = []
        for span in item.spans:
            start, end = span.offset, span.offset + len(span.text)
            is_own = span.verbatim and source[start:end] == span.text
            spans.append(span._replace(text=text[start:end]) if is_own else span)
            missing -= set(range(start, end) if is_own else ())
        lines.append(item._replace(spans=tuple(spans)))
    return [] if missing else lines


def _revealed_lines(chunk: Chunk, options: Options) -> dict[int, Line]:
    lines = {}
    with contained("styling source"):
        for line in renderer.chunk_items(chunk, options._replace(revealed=EVERYTHING)):
            assert isinstance(line, Line)
            start = line.spans[0].offset
            lines[start] = Line(shifted(line.spans, -start), (), line.continuation)
    return lines


def is_source(rows: Sequence[Row], source: str) -> bool:
    """Whether `rows` show all of `source` as typed and nothing else, blanks aside."""
    shown = []
    for row in rows:
        for span in row.spans:
            if not span.verbatim and span.text.strip():
                return False
            shown.append(span.text)
    return not rows or len("".join("".join(shown).split())) >= len("".join(source.split()))
