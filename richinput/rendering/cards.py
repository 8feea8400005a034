"""Images and diagrams in their frames."""

from __future__ import annotations

from collections.abc import Sequence

from richinput.lines.model import Figure, Item, Line, Span, Spans
from richinput.lines.spans import standing_for, width_of
from richinput.lines.wrap import lay_out
from richinput.rendering.code import BAR, frame_bottom, frame_top
from richinput.rendering.images import image_name, local_path, path_on_line, paths_in_sentence
from richinput.rendering.options import Options
from richinput.rendering.pictures import PictureRequest
from richinput.rendering.prose import IMAGE_SIGN, Image
from richinput.syntax.leaf import Slice
from richinput.text.metrics import Metrics

# A path inside any of these is not one that was dropped into a sentence.
_NOT_WORDS = {"code", "markup", "math", "link.target"}


def with_cards(line: Slice, shown: Line, images: Sequence[Image], options: Options) -> list[Item]:
    """Returns a line of prose, which renders as `shown`, with a card for each of its images.

    An image is named once. If it is the whole line, its card takes the line's place and has a
    title. Otherwise the line names it, and its card follows without one.
    """
    is_revealed = options.reveals(line.offset, line.end + 1)
    if path := path_on_line(line.text):
        image = Image(path, line.offset)
        if is_revealed:
            typed = Line((Span(line.text, "", line.offset, True),))
            is_at_end = not options.by_span or options.reveals(line.end, line.end + 1)
            return [typed, _card(image, options)] if is_at_end else [typed]
        name = image_name(path)
        folder = (local_path(path) or "").removesuffix(name).removeprefix("./")
        title = (Span(f"{IMAGE_SIGN} {name}", "label", line.offset),)
        return [_card(image, options, title, shown, folder)]
    local = [image for image in images if local_path(image.reference)]
    first, *rest = shown.spans
    starts_line = bool(local) and first.offset == local[0].offset
    if (
        starts_line
        and not is_revealed
        and all(span.role.startswith("link.target") for span in rest)
    ):
        return [_card(local[0], options, shown.spans, shown)]
    dropped = [
        _card(Image(reference, line.offset + start), options, in_sentence=True)
        for start, _, reference in paths_in_sentence(line.text)
        if _is_in_words(line.offset + start, shown.spans)
    ]
    return [shown, *(_card(image, options) for image in local), *dropped]


def _is_in_words(offset: int, spans: Spans) -> bool:
    return any(
        span.verbatim
        and span.offset <= offset < span.offset + len(span.text)
        and _NOT_WORDS.isdisjoint(span.role.split())
        for span in spans
    )


def _card(
    image: Image,
    options: Options,
    title: Spans = (),
    fallback: Line | None = None,
    folder: str = "",
    *,
    in_sentence: bool = False,
) -> Figure:
    """Frames the picture and its status. `fallback` shows if the lookup has nothing to say."""

    def draw(width: int, metrics: Metrics) -> list[Spans] | None:
        room = width - width_of(BAR, metrics)
        request = PictureRequest("image", image.reference, room, in_sentence)
        picture = options.pictures(request) if options.pictures else None
        if picture is None:
            return None
        top = [frame_top(title, image.offset)]
        if fallback and width_of(top[0].prefix, metrics) >= width:  # The title would be cut off.
            top = [Line(fallback.spans), frame_top((), image.offset)]
        rows = [row.spans for row in lay_out(top, width, metrics)]
        rows += [BAR + standing_for(row, image.offset) for row in picture.rows]
        note = " · ".join(filter(None, (picture.status, folder)))
        status = [Line((Span(note, "label", image.offset),), BAR, BAR)]
        end = [*(status if note else []), frame_bottom(image.offset)]
        return rows + [row.spans for row in lay_out(end, width, metrics)]

    return Figure(draw, (fallback,) if fallback else ())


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
