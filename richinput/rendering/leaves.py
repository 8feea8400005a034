"""Each kind of leaf as lines and figures, before its containers' prefixes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise

from richinput.lines.model import Figure, Item, Line, Span
from richinput.lines.spans import blank
from richinput.rendering.cards import diagram, with_cards
from richinput.rendering.code import colored_lines, framed_code
from richinput.rendering.containers import bullet, task_box
from richinput.rendering.formulas import display_formula, fault_role, inline_formula
from richinput.rendering.grid import draw_table
from richinput.rendering.options import Options
from richinput.rendering.prose import Prose, revealed_spans
from richinput.rendering.tables import Table, revealed_rows
from richinput.syntax.chunk import Chunk
from richinput.syntax.leaf import ALERT, Leaf, Slice, callout_family

# It is given the chunk too, if the leaf goes on past that chunk's end.
LeafRenderer = Callable[[Leaf, Options, Chunk | None], Iterable[Item]]


def render_leaf(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    if options.revealed and _opens_whole(leaf, options):
        return revealed_lines(leaf, options)
    renderer = _RENDERERS.get(leaf.kind)
    return renderer(leaf, options, cut_chunk) if renderer else _as_source(leaf)


def _opens_whole(leaf: Leaf, options: Options) -> bool:
    """Whether a leaf that is revealed in any part shows all of its source."""
    if leaf.kind in ("paragraph", "heading"):
        return False
    if not options.by_span:
        return options.reveals(leaf.lines[0].offset, leaf.lines[-1].end)
    if leaf.kind == "fence":
        return _is_math_fence(leaf, options) or _is_diagram(leaf, options)
    return leaf.kind not in ("table", "code", "front_matter")


def _is_math_fence(leaf: Leaf, options: Options) -> bool:
    return options.config.math and formula_of(leaf) is not None


def _is_diagram(leaf: Leaf, options: Options) -> bool:
    is_whole = leaf.closed and leaf.first_line >= 0
    return leaf.language == "mermaid" and is_whole and options.pictures is not None


def revealed_lines(leaf: Leaf, options: Options) -> list[Line]:
    """Each of the leaf's own lines as typed, lightly styled."""
    if leaf.kind in ("paragraph", "heading"):
        role = heading_role(leaf) if leaf.kind == "heading" else ""
        styled = revealed_spans(leaf.lines, options, role)
    elif leaf.kind == "table":
        styled = revealed_rows(leaf.lines, options)
    else:
        code = dict(colored_lines(leaf)) if leaf.kind in ("fence", "code", "front_matter") else {}
        role = {"math": "math", "source": ""}.get(leaf.kind, "markup")
        styled = [
            code.get(line, (Span(line.text, role, line.offset, True),)) for line in leaf.lines
        ]
    return [
        Line(spans or (Span("", "", line.offset, True),))
        for line, spans in zip(leaf.lines, styled, strict=True)
        if line.offset >= 0
    ]


def heading_role(leaf: Leaf) -> str:
    level = {"=": 1, "-": 2}.get(leaf.markup, len(leaf.markup))
    return "heading.1" if level == 1 else "heading" if level <= 3 else "heading.minor"


def formula_of(leaf: Leaf) -> str | None:
    """The TeX of a whole, closed display formula or `math` fence."""
    if not leaf.closed or leaf.first_line < 0:
        return None
    if leaf.kind == "fence" and leaf.language == "math":
        return "\n".join(line.text for line in leaf.body)
    return leaf.info if leaf.kind == "math" else None


def _as_source(leaf: Leaf, role: str = "") -> tuple[Line, ...]:
    role = "markup" if leaf.kind in ("html", "definition") else role
    return tuple(Line((Span(line.text, role, line.offset, True),)) for line in leaf.own_lines)


def _trimmed(lines: list[Slice], options: Options) -> list[Slice]:
    """Trailing blanks show only where they are revealed."""
    trimmed = []
    for line in lines:
        text = line.text.rstrip(" \t")
        is_whole = text == line.text or options.reveals(line.offset + len(text), line.end + 1)
        trimmed.append(line if is_whole else Slice(line.offset, text))
    return trimmed


def _indents(leaf: Leaf) -> dict[int, int]:
    """The indent of each later line of a top-level paragraph, which may be code with no fence."""
    pairs = () if leaf.containers or len(leaf.lines) == 1 else pairwise(leaf.lines)
    return {line.offset: line.offset - above.end - 1 for above, line in pairs}


def _prose(
    lines: list[Slice], options: Options, role: str = "", indents: Mapping[int, int] = {}
) -> Iterator[Item]:
    lines = _trimmed(lines, options)
    for line, (spans, images) in zip(lines, Prose(lines, options).render(role), strict=True):
        depth = indents.get(line.offset, 0)
        indent = (Span(" " * depth, "", line.offset - depth, True),) if depth else ()
        hanging = blank(depth) if depth else ()
        shown = Line(tuple(spans) or (Span("", "", line.end, True),), indent, hanging)
        if options.pictures and spans:
            yield from with_cards(line, shown, images, options)
        elif spans or not line.text or options.line_for_line:
            yield shown


def _paragraph(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterator[Item]:
    lines = leaf.own_lines
    inner = leaf.containers[-1] if leaf.containers else None
    if inner and inner.alert and inner.first_line == leaf.first_line >= 0:
        yield _callout_title(leaf, inner.alert, options)
        lines = lines[1:]
    elif task := task_box(leaf):
        lines[0] = Slice(lines[0].offset + task.end(), lines[0].text[task.end() :])
    # An empty item cannot interrupt a paragraph, but its first letter will make it one.
    empty_item = lines.pop() if len(lines) > 1 and lines[-1].text in ("- ", "* ", "+ ") else None
    if lines:
        yield from _prose(lines, options, indents=_indents(leaf))
    if empty_item:
        depth = sum(not container.is_quote for container in leaf.containers)
        marker = bullet(empty_item.text[0], depth, empty_item.offset)
        if options.by_span and options.reveals(empty_item.offset, empty_item.end):
            marker = marker._replace(text=empty_item.text, verbatim=True)
        yield Line((marker, Span("", "", empty_item.end, True)))


def _callout_title(leaf: Leaf, kind: str, options: Options) -> Line:
    """The callout's type, and after it any title that its author gave."""
    line, role = leaf.lines[0], f"alert.{callout_family(kind)} strong"
    if options.by_span and options.reveals_line(leaf, 0):
        return Line((Span(line.text, role, line.offset, True),))
    marker = ALERT.match(line.text)
    assert marker
    title = Slice(line.offset + marker.end(), line.text[marker.end() :])
    (words,) = Prose(_trimmed([title], options), options).render(role)
    return Line((Span(kind.title() + ": " * bool(title.text), role, line.offset), *words.spans))


def _heading(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    *lines, last = leaf.own_lines
    is_typed = options.reveals(last.offset, last.end + 1)
    if leaf.markup.startswith("#"):
        if options.by_span and options.revealed:
            return _prose([last], options, heading_role(leaf))
        words = last.text.lstrip("#").lstrip(" \t")
        title = words.rstrip(" \t")
        if not title.strip("#"):
            return _as_source(leaf)
        if title.rstrip("#").endswith((" ", "\t")):  # A closing run of hashes.
            title = title.rstrip("#")
        line = Slice(last.end - len(words), words if is_typed else title)
        return _prose([line], options, heading_role(leaf))
    length = len(last.text.strip())
    if options.by_span and options.reveals_line(leaf, -1):
        underline = Span(last.text, "markup", last.offset, True)
    elif is_typed and length < 3:  # It may yet become something else.
        return _prose([*lines, last], options)
    else:
        underline = Span(("═" if leaf.markup == "=" else "─") * length, "border", last.offset)
    return [*(_prose(lines, options, heading_role(leaf)) if lines else ()), Line((underline,))]


def _rule(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    return [Line((Span("─", "border", leaf.lines[0].offset),), wrap="fill")]


def _formula(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    tex = formula_of(leaf)
    if tex is None:
        return _as_source(leaf)
    first, last = leaf.lines[0], leaf.lines[-1]
    before, after, own = leaf.before, leaf.after.lstrip(), leaf.lines.copy()
    if after.rstrip() in (".", ",", ";"):
        tex, after = tex + after.rstrip(), ""
    elif after:
        own[-1] = Slice(last.offset, last.text.removesuffix(leaf.after))
    offset = first.offset + len(before)
    own[0] = Slice(offset, own[0].text[len(before) :])
    source = _as_source(replace(leaf, lines=own), fault_role(options))
    if options.line_for_line:
        spans = None if before or after else inline_formula(tex, options, offset)
        middle = (len(source) - 1) // 2
        if spans:
            return [Line(spans if at == middle else ()) for at in range(len(source))]
        return _as_source(leaf) if before or after else source
    return [
        *(_prose([Slice(first.offset, before)], options) if before else ()),
        Figure(partial(display_formula, tex, options, offset), source),
        *(_prose([Slice(last.end - len(after), after)], options) if after else ()),
    ]


def _code(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    if _is_math_fence(leaf, options):
        return _formula(leaf, options, cut_chunk)
    framed = tuple(framed_code(leaf, options, goes_on=cut_chunk is not None))
    if _is_diagram(leaf, options):
        code = "\n".join(line.text for line in leaf.body)
        return [diagram(code, leaf.lines[0].offset, options, framed)]
    return framed


def _table(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    return [Figure(partial(draw_table, Table.of(leaf, cut_chunk), options), _as_source(leaf))]


_RENDERERS: dict[str, LeafRenderer] = {
    "paragraph": _paragraph,
    "heading": _heading,
    "rule": _rule,
    "math": _formula,
    "fence": _code,
    "code": _code,
    "front_matter": _code,
    "table": _table,
}
