"""Turns whatever a host gives to `Transcript.print` into an entry."""

from __future__ import annotations

import io
from typing import Any

from prompt_toolkit.formatted_text import split_lines, to_formatted_text
from prompt_toolkit.styles import Style

from richinput.config.options import Config
from richinput.lines.model import Line, Span
from richinput.lines.styles import HOST_STYLE
from richinput.rendered import Markdown, Rendered
from richinput.transcript.context import DrawContext
from richinput.transcript.conversation import Entry
from richinput.transcript.entries import FinishedLines
from richinput.transcript.flow import Flow
from richinput.transcript.program_output import read_lines, without_other_controls
from richinput.transcript.tools import with_invisibles_named


def entry_for(thing: object, config: Config, columns: int) -> Entry:
    """A Rich renderable is drawn now, at `columns`, since its owner may go on to change it."""
    if isinstance(thing, Markdown):
        flow = Flow(thing.config or config)
        flow.add(thing.source)
        flow.finish()
        return flow
    if isinstance(thing, Rendered):
        lines = [Line(spans, wrap="char") for spans in thing._trimmed_rows()]
    elif _is_formatted_text(thing):
        lines = _formatted_lines(thing)
    elif hasattr(thing, "__rich_console__") or hasattr(thing, "__rich__"):
        text = without_other_controls(_drawn_by_rich(thing, columns))
        lines = [Line(spans, wrap="char") for spans in read_lines(text)]
    else:
        lines = [Line(spans) for spans in read_lines(f"{thing}\n")]
    return FinishedLines(iter(lines))


def body_lines(thing: object, config: Config, width: int) -> list[Line]:
    """Draws what a question shows. In text, no carriage return hides what came before it."""
    if isinstance(thing, str):
        thing = thing.replace("\r\n", "\n").replace("\r", "␍").removesuffix("\n")
    elif isinstance(thing, Markdown):
        thing = Markdown(with_invisibles_named(thing.source), thing.config)
    entry, lines, done = entry_for(thing, config, width), [], False
    while not done:
        settled, _, done = entry.draw(DrawContext(width))
        lines += settled
    return lines


def _is_formatted_text(thing: object) -> bool:
    if isinstance(thing, list) and thing:
        return all(
            isinstance(part, tuple) and [*map(type, part[:2])] == [str, str] for part in thing
        )
    return hasattr(thing, "__pt_formatted_text__")


def _formatted_lines(thing: Any) -> list[Line]:
    fragments = [part for part in to_formatted_text(thing) if "[ZeroWidthEscape]" not in part[0]]
    for style in {part[0] for part in fragments}:  # A bad colour raises here, and not in a frame.
        Style([]).get_attrs_for_style_str(style)
    return [
        Line(tuple(Span(text, HOST_STYLE + style) for style, text, *_ in line if text))
        for line in split_lines(fragments)
    ]


def _drawn_by_rich(thing: object, columns: int) -> str:
    from rich.console import Console

    drawn = io.StringIO()
    console = Console(
        file=drawn, width=columns, height=25, color_system="truecolor", force_terminal=True,
        force_jupyter=False, legacy_windows=False,
    )  # fmt: skip
    console.print(thing)
    return drawn.getvalue()
