"""Images and diagrams in their frames."""

from __future__ import annotations

from richinput.lines.model import Figure, Item, Line, Span, Spans
from richinput.lines.spans import standing_for, width_of
from richinput.lines.wrap import lay_out
from richinput.rendering.code import BAR, frame_bottom, frame_top
from richinput.rendering.images import image_name, local_path
from richinput.rendering.options import Options
from richinput.rendering.prose import IMAGE_SIGN, Image
from richinput.syntax.model import Slice
from richinput.text.metrics import Metrics


def path_card(line: Slice, reference: str, options: Options, as_text: Line) -> list[Item]:
    """A card in place of a line that is only a path; below it, while that line is being typed."""
    image = Image(reference, line.offset)
    if options.reveals(line.offset, line.end + 1):
        typed = Line((Span(line.text, "", line.offset, True),))
        is_at_end = not options.by_span or options.reveals(line.end, line.end + 1)
        return [typed, image_card(image, options, ())] if is_at_end else [typed]
    folder = (local_path(reference) or "").removesuffix(image_name(reference)).removeprefix("./")
    return [image_card(image, options, (as_text,), folder)]


def image_card(
    image: Image, options: Options, fallback: tuple[Line, ...], folder: str = ""
) -> Figure:
    """The picture, its name and its status; `fallback` if pictures have nothing to say."""

    def draw(width: int, metrics: Metrics) -> list[Spans] | None:
        picture = options.picture("image", image.reference, width - width_of(BAR, metrics))
        if picture is None:
            return None
        name = Span(f"{IMAGE_SIGN} {image_name(image.reference)}", "label", image.offset)
        top = frame_top((name,), image.offset)
        rows = [row.spans for row in lay_out([top], width, metrics)]
        rows += [BAR + standing_for(row, image.offset) for row in picture.rows]
        note = " · ".join(filter(None, (picture.status, folder)))
        status = [Line((Span(note, "label", image.offset),), BAR, BAR)]
        end = [*(status if note else []), frame_bottom(image.offset)]
        return rows + [row.spans for row in lay_out(end, width, metrics)]

    return Figure(draw, fallback)


def diagram(code: str, offset: int, options: Options, framed: tuple[Line, ...]) -> Figure:
    """A Mermaid diagram, or its `framed` code with the reason why there is none."""

    def draw(width: int, metrics: Metrics) -> list[Spans] | None:
        picture = options.picture("mermaid", code, width)
        if picture is None:
            return None
        lines = [] if picture.rows else list(framed)
        if picture.status:
            lines.append(Line((Span(picture.status, "label", offset),)))
        rows = [standing_for(row, offset) for row in picture.rows]
        return rows + [row.spans for row in lay_out(lines, width, metrics)]

    return Figure(draw, framed)
