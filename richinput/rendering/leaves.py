"""Each kind of leaf as lines and figures, before its containers' prefixes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise

from richinput.lines.model import NO_SOURCE, Figure, Item, Line, Span, Spans
from richinput.lines.spans import blank, printable, width_of
from richinput.rendering.cards import diagram, with_cards
from richinput.rendering.code import colored_lines, framed_code, option_lines, printed_code
from richinput.rendering.containers import bullet, task_box
from richinput.rendering.formulas import display_formula, fault_role, inline_formula
from richinput.rendering.grid import draw_table, records
from richinput.rendering.options import Options
from richinput.rendering.prose import Prose, ProseLine, revealed_spans
from richinput.rendering.tables import Table, revealed_rows
from richinput.syntax.chunk import Chunk
from richinput.syntax.leaf import Leaf, Slice, callout_family, callout_title
from richinput.text.metrics import UNICODE_METRICS, Metrics

# It is given the chunk too, if the leaf goes on past that chunk's end.
LeafRenderer = Callable[[Leaf, Options, Chunk | None], Iterable[Item]]

_HEADING_ROLES = {1: "heading.1", 2: "heading", 3: "heading.3"}
_HEADING_SIGNS = {3: "◆ ", 4: "◇ ", 5: "· ", 6: "· "}
# Common fonts have all of these, and no terminal draws one as an emoji.
_CALLOUT_SIGNS = {"note": "●", "tip": "✓", "important": "★", "warning": "▲", "caution": "✗"}
# A line that ends before this column was broken on purpose.
_NARROWEST_WRAPPING = 60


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
        role = heading_role(leaf, options) if leaf.kind == "heading" else ""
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


def _heading_level(leaf: Leaf) -> int:
    return {"=": 1, "-": 2}.get(leaf.markup, len(leaf.markup))


def heading_role(leaf: Leaf, options: Options) -> str:
    level = _heading_level(leaf)
    role = _HEADING_ROLES.get(level, "heading.minor")
    # A field has no rule to set the first level apart from the second.
    return f"{role} underline" if level == 1 and options.medium == "field" else role


def formula_of(leaf: Leaf) -> str | None:
    """The TeX of a whole, closed display formula or `math` fence."""
    if not leaf.closed or leaf.first_line < 0:
        return None
    if leaf.kind == "fence" and leaf.language == "math":
        return leaf.argument + "\n".join(line.text for line in leaf.body)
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
    """The indent of a paragraph's later lines, outside lists and quotes. They may be code."""
    if len(leaf.lines) == 1 or not all(each.is_directive for each in leaf.containers):
        return {}
    margin = 1 + sum(each.indent for each in leaf.containers)
    pairs = pairwise(leaf.lines)
    return {line.offset: max(0, line.offset - above.end - margin) for above, line in pairs}


def _refill(lines: list[Slice], rendered: list[ProseLine]) -> None:
    """Joins the lines that an author wrapped for a wider page, which would be ragged on this."""
    for number in reversed(range(1, len(lines))):
        above, below = lines[number - 1], lines[number]
        head, tail = rendered[number - 1], rendered[number]
        was_full = len(above.text) + len(below.text.partition(" ")[0]) >= _NARROWEST_WRAPPING
        is_meant = above.text.endswith(("  ", "\\", ">")) or below.text.startswith(("**", "<"))
        if was_full and head.spans and not (is_meant or head.images or tail.images):
            head.spans.extend([Span(" ", "", above.end), *tail.spans])
            tail.spans.clear()


def _prose(
    lines: list[Slice], options: Options, role: str = "", indents: Mapping[int, int] = {}
) -> Iterator[Item]:
    typed, lines = lines, _trimmed(lines, options)
    rendered = Prose(lines, options).render(role)
    if options.is_only_read and any(len(line.text) > options.columns for line in lines[:-1]):
        _refill(typed, rendered)
    for line, (spans, images) in zip(lines, rendered, strict=True):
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
        depth = sum(container.is_item for container in leaf.containers)
        marker = bullet(empty_item.text[0], depth, empty_item.offset)
        if options.by_span and options.reveals(empty_item.offset, empty_item.end):
            marker = marker._replace(text=empty_item.text, verbatim=True)
        yield Line((marker, Span("", "", empty_item.end, True)))


def _callout_title(leaf: Leaf, kind: str, options: Options) -> Line:
    """The callout's type, and after it any title that its author gave."""
    line, role = leaf.lines[0], f"alert.{callout_family(kind)} strong"
    if options.by_span and options.reveals_line(leaf, 0):
        return Line((Span(line.text, role, line.offset, True),))
    name, start, end, details = callout_title(line.text)
    title = Slice(line.offset + start, line.text[start:end])
    (words,) = Prose(_trimmed([title], options), options).render(role)
    name = f"{name.title()}: " if name and title.text else name.title()
    if options.medium != "speech":
        name = f"{_CALLOUT_SIGNS[callout_family(kind)]} {name}"
    quiet = [Span(f" {details}", "label", line.end - 1)] if details else []
    return Line((Span(name, role, line.offset), *words.spans, *quiet))


def _heading(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    *lines, last = leaf.own_lines
    is_typed = options.reveals(last.offset, last.end + 1)
    role = heading_role(leaf, options)
    if leaf.markup.startswith("#"):
        if options.by_span and options.revealed:
            return _ruled([*_prose([last], options, role)], leaf, options)
        words = last.text.lstrip("#").lstrip(" \t")
        title = words.rstrip(" \t")
        if not title.strip("#"):
            return _as_source(leaf)
        if title.rstrip("#").endswith((" ", "\t")):  # A closing run of hashes.
            title = title.rstrip("#")
        line = Slice(last.end - len(words), words if is_typed else title)
        shown = _signed([*_prose([line], options, role)], leaf, options)
        return shown if is_typed else _ruled(shown, leaf, options)
    shown = [*_prose(lines, options, role)] if lines else []
    length = len(last.text.strip())
    if options.by_span and options.reveals_line(leaf, -1):
        underline = Span(last.text, "markup", last.offset, True)
    elif is_typed and length < 3:  # It may yet become something else.
        return _prose([*lines, last], options)
    elif options.medium == "field" or not shown:
        underline = Span(("═" if leaf.markup == "=" else "─") * length, "border", last.offset)
    else:
        return _ruled(_signed(shown, leaf, options), leaf, options, last.offset)
    return [*shown, Line((underline,))]


def _signed(shown: list[Item], leaf: Leaf, options: Options) -> list[Item]:
    """A heading's words, behind the sign of its level."""
    level = _heading_level(leaf)
    if options.medium == "field" or not shown or not isinstance(first := shown[0], Line):
        return shown
    if options.medium == "speech":
        first = first._replace(spans=(Span(f"Heading {level}: "), *first.spans))
    elif sign := _HEADING_SIGNS.get(level):
        prefix = Span(sign, heading_role(leaf, options), leaf.own_lines[0].offset)
        first = first._replace(prefix=(prefix,), continuation=blank(len(sign)))
    return [first, *shown[1:]]


def _ruled(shown: list[Item], leaf: Leaf, options: Options, offset: int = NO_SOURCE) -> list[Item]:
    """A heading of the first level gets a rule across the page, and one of the second its own."""
    level = _heading_level(leaf)
    if options.medium not in ("page", "print") or level > 2:
        return shown
    if level == 1:
        return [*shown, Line((Span("━", "heading.rule", offset),), wrap="fill")]

    def draw(width: int, metrics: Metrics) -> list[Spans]:
        lines = [item for item in shown if isinstance(item, Line)]
        widest = max(
            (width_of(printable(each.spans, metrics), metrics) for each in lines), default=0
        )
        return [(Span("─" * min(widest, width), "heading.rule", offset),)]

    return [*shown, Figure(draw, ())]


def _rule(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    if options.medium == "speech":
        return [Line((Span("Separator.", "label"),))]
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
    shown: Iterable[Item] = [Figure(partial(display_formula, tex, options, offset), source)]
    if options.medium == "speech":
        spans = inline_formula(tex, options, offset)
        typed = " ".join(line.spans[0].text.strip() for line in source)
        shown = [Line(spans or (Span(typed),))]
    return [
        *(_prose([Slice(first.offset, before)], options) if before else ()),
        *shown,
        *(option_lines(leaf.options, options) if leaf.info.startswith("{") else ()),
        *(_prose([Slice(last.end - len(after), after)], options) if after else ()),
    ]


def _code(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    if _is_math_fence(leaf, options):
        return _formula(leaf, options, cut_chunk)
    is_bare = options.medium == "speech" or (options.medium == "print" and not leaf.containers)
    framed = tuple((printed_code if is_bare else framed_code)(leaf, options, cut_chunk is not None))
    if _is_diagram(leaf, options):
        code = "\n".join(line.text for line in leaf.body)
        return [diagram(code, leaf.lines[0].offset, options, framed)]
    return framed


def _options(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    return option_lines(leaf.own_lines, options)


def _closer(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    """A directive's last line shows only as the end of its bar."""
    return [Line((Span("", "", leaf.lines[0].offset),))] if options.keeps_lines else []


def _table(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterable[Item]:
    table = Table.of(leaf, cut_chunk)
    if options.is_arriving:
        table = table.with_last_link_closed()
    has_no_room = options.medium == "print" and options.columns < 1
    if options.medium == "speech" or has_no_room:
        return records(table, options, options.columns, UNICODE_METRICS)
    return [Figure(partial(draw_table, table, options), _as_source(leaf))]


_RENDERERS: dict[str, LeafRenderer] = {
    "paragraph": _paragraph,
    "heading": _heading,
    "rule": _rule,
    "math": _formula,
    "fence": _code,
    "code": _code,
    "front_matter": _code,
    "table": _table,
    "options": _options,
    "closer": _closer,
}
