"""Code in a frame, or bare for copying."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from richinput.lines.model import NO_SOURCE, Line, Span, Spans
from richinput.rendering.highlight import highlight
from richinput.rendering.options import Options
from richinput.syntax.leaf import Leaf, Slice, option_text

BAR = (Span("│ ", "border"),)


def frame_top(label: Spans, offset: int) -> Line:
    corner = (
        (Span("╭─ ", "border", offset), *label, Span(" "))
        if label
        else (Span("╭", "border", offset),)
    )
    return Line((Span("─", "border", offset),), corner, BAR, "fill")


def frame_bottom(offset: int) -> Line:
    # Only the corner leads back to the source, so that a caret at the end stands beside it.
    return Line((Span("─", "border"),), (Span("╰", "border", offset),), (), "fill")


def framed_code(leaf: Leaf, options: Options, goes_on: bool) -> Iterator[Line]:
    """The part of the frame that is in this chunk. A revealed fence line stands in for its edge."""
    first, last = leaf.lines[0], leaf.lines[-1]
    has_opener = leaf.kind != "code"
    has_closer = has_opener and leaf.closed
    # By span the caret passes over an edge that stands for no line.
    start = first.offset if has_opener or not options.by_span else NO_SOURCE
    end = last.offset if has_closer else NO_SOURCE if options.by_span else last.end
    if leaf.first_line >= 0:
        is_open = has_opener and options.by_span and options.reveals_line(leaf, 0)
        yield _fence_line("╭", first) if is_open else frame_top(_label(leaf), start)
    for option in option_lines(leaf.options, options):
        yield Line(option.spans, BAR, BAR)
    for line, spans in colored_lines(leaf):
        if line.offset >= 0:
            yield Line(spans, BAR, BAR, "char")
    if not goes_on:
        is_open = has_closer and options.by_span and options.reveals_line(leaf, -1)
        yield _fence_line("╰", last) if is_open else frame_bottom(end)


def printed_code(leaf: Leaf, options: Options, goes_on: bool) -> Iterator[Line]:
    """The code between two rules, or two spoken lines, so that selecting it copies only code."""
    label, is_spoken = _label(leaf), options.medium == "speech"
    rule = Line((Span("─", "border"),), wrap="fill")
    if leaf.first_line >= 0 and is_spoken:
        yield Line((Span("Code: " if label else "Code:", "label"), *label))
    elif leaf.first_line >= 0:
        yield rule._replace(prefix=(Span("── ", "border"), *label, Span(" "))) if label else rule
    yield from option_lines(leaf.options, options)
    for line, spans in colored_lines(leaf):
        if line.offset >= 0:
            yield Line(spans, wrap="exact")
    if not goes_on:
        yield Line((Span("End of code.", "label"),)) if is_spoken else rule


def option_lines(lines: Iterable[Slice], options: Options) -> Iterator[Line]:
    """A directive's options, quietly. Those of a prologue are left out."""
    for line in (line for line in lines if line.offset >= 0):
        words = line.text if options.reveals(line.offset, line.end + 1) else option_text(line.text)
        if words or options.editing or options.line_for_line:
            yield Line((Span(words, "label", line.offset + line.text.find(words), True),))


def _label(leaf: Leaf) -> Spans:
    first = leaf.lines[0]
    if leaf.kind == "front_matter":
        return (Span("front matter", "label", first.offset),)
    label = leaf.label
    found = first.text.rfind(label)
    return (Span(label, "label", first.offset + max(0, found), found >= 0),) if label else ()


def _fence_line(corner: str, line: Slice) -> Line:
    typed = Span(line.text, "markup", line.offset, True)
    return Line((typed,), (Span(f"{corner} ", "border"),), BAR, "char")


def colored_lines(leaf: Leaf) -> Iterator[tuple[Slice, Spans]]:
    """The code itself, the prologue's lines included."""
    body = leaf.lines if leaf.kind == "code" else leaf.body
    language = leaf.language
    for line, pieces in zip(body, highlight(language, [line.text for line in body]), strict=True):
        spans = []
        offset = line.offset
        for text, role in pieces:
            spans.append(Span(text, role, offset, True))
            offset += len(text)
        yield line, tuple(spans)
