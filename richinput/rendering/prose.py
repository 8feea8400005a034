"""The text of a paragraph, heading or table cell as spans."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from richinput.lines.model import Span
from richinput.rendering.formulas import inline_formula
from richinput.rendering.options import Options
from richinput.syntax.inlines import Run, runs_of
from richinput.syntax.model import Slice

IMAGE_SIGN = "▣"
# A reference repeats its definition, which shows whole where it stands, at every use.
_LONGEST_REPEATED = 300
_EXCERPT = 60

_SOURCE_ROLES = {
    "markup": "markup",
    "character": "markup",
    "code": "code",
    "math": "math",
    "html": "markup",
    "target": "link.target",
    "image": "link.target",
}


class Image(NamedTuple):
    reference: str
    offset: int


class ProseLine(NamedTuple):
    """What one source line shows. It has no spans if a construct from an earlier line took it."""

    spans: list[Span]
    images: list[Image]


def source_role(run: Run) -> str:
    """How a run looks as source."""
    return f"{run.marks} {_SOURCE_ROLES.get(run.kind, '')}".strip()


class Prose:
    """Some slices, read as one text."""

    def __init__(self, lines: Sequence[Slice], options: Options) -> None:
        self.text = "\n".join([line.text for line in lines])
        self.runs = runs_of(self.text, options.references)
        self._lines = lines
        self._options = options
        self._starts = [*accumulate([len(line.text) + 1 for line in lines], initial=0)]

    def locate(self, position: int) -> tuple[int, int]:
        """The line that holds a position of `text`, and the offset in the chunk."""
        number = bisect_right(self._starts, position) - 1
        return number, self._lines[number].offset + position - self._starts[number]

    def verbatim(self, start: int, end: int, role: str) -> Iterator[tuple[int, Span]]:
        """text[start:end] as a span for each line that it touches."""
        number, offset = self.locate(start)
        for index, text in enumerate(self.text[start:end].split("\n")):
            if text:
                offset = self._lines[number + index].offset if index else offset
                yield number + index, Span(text, role, offset, True)

    def render(self, role: str = "") -> list[ProseLine]:
        shown = [ProseLine([], []) for _ in self._lines]
        typed_from = self._root_being_typed()
        for run in self.runs:
            if run.kind == "markup" and run.start < typed_from:
                continue
            as_source = run.start >= typed_from or run.kind in ("text", "code", "html")
            spans = None if as_source else self._render_run(run, f"{role} {run.marks}".strip())
            if spans is None:
                look = f"{role} {source_role(run)}".strip()
                for number, span in self.verbatim(run.start, run.end, look):
                    shown[number].spans.append(span)
            elif spans:
                number, offset = self.locate(run.start)
                shown[number].spans.extend(spans)
                if run.kind == "image":
                    shown[number].images.append(Image(run.target, offset))
        return shown

    def _root_being_typed(self) -> int:
        """Where the outermost construct around the caret starts, or past the end."""
        caret = self._options.typing_at
        if caret is not None:
            for number, line in enumerate(self._lines):
                if line.offset <= caret <= line.end:
                    position = self._starts[number] + caret - line.offset
                    return next((run.root for run in self.runs if run.end > position), position)
        return len(self.text)

    def _render_run(self, run: Run, role: str) -> Sequence[Span] | None:
        offset = self.locate(run.start)[1]
        if run.kind == "character":
            is_escape = self.text[run.start] == "\\"
            return [Span(run.value, role, offset + is_escape)]
        if run.kind == "math":
            return inline_formula(run.value, self._options, offset, role)
        if run.kind == "target":
            label = self.text[run.root : run.start].lstrip("*_~[")
            return [] if label == run.target and not run.title else self._target(run)
        label = f"{IMAGE_SIGN} {' '.join(run.value.split())}".rstrip()
        return [Span(label, f"{role} link", offset), *self._target(run)]

    def _target(self, run: Run) -> list[Span]:
        offset = self.locate(run.start)[1]
        if len(run.target) + len(run.title) > max(_LONGEST_REPEATED, run.end - run.start):
            return [Span(f" ({run.target[:_EXCERPT]}…)", "link.target", offset)]
        found = self.text.find(run.target, run.start, run.end) if run.target else -1
        target = Span(
            run.target, "link.target", self.locate(found)[1] if found >= 0 else offset, found >= 0
        )
        title = f' "{" ".join(run.title.split())}"' if run.title else ""
        last = self.locate(run.end - 1)[1]
        return [Span(" (", "link.target", offset), target, Span(title + ")", "link.target", last)]
