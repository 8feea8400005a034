"""The text of a paragraph, heading or table cell as spans."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from richinput.lines.model import BREAKABLE, Span, Spans
from richinput.rendering.formulas import fault_role, inline_formula
from richinput.rendering.links import href, may_mislead, other_host, with_bare_addresses
from richinput.rendering.options import EVERYTHING, Options
from richinput.syntax.inlines import Run, runs_of
from richinput.syntax.leaf import Slice, footnote_sign

IMAGE_SIGN = "▣"
# The role of the empty span that stands for a `<br>` in a table's cell.
BREAK = "break"
# A reference repeats its definition, which shows whole where it stands, at every use.
_LONGEST_REPEATED = 300
_EXCERPT = 60
_NOTE_SIGN = "↗"

# By a link's address and title: the line that lists it, which starts with its sign and a space.
Notes = dict[tuple[str, str], Spans]

_SOURCE_ROLES = {
    "markup": "markup",
    "character": "markup",
    "code": "code",
    "math": "math",
    "html": "markup",
    "target": "link.target",
    "image": "link.target",
    "literal": "literal",
    "wiki": "link",
    "footnote": "link",
    "key": "key",
    "sub": "markup",
    "sup": "markup",
    "break": "markup",
    "quiet": "markup",
    "reference": "link",
}
_SHOWN_AS_TYPED = ("code", "html", "literal", "wiki", "key")


class Image(NamedTuple):
    reference: str
    offset: int


class ProseLine(NamedTuple):
    """What one source line shows. It has no spans if a construct from an earlier line took it."""

    spans: list[Span]
    images: list[Image]


def revealed_spans(lines: Sequence[Slice], options: Options, role: str = "") -> list[Spans]:
    """Each line's text as typed, in the roles of the markup that it holds."""
    prose = Prose(lines, options._replace(revealed=EVERYTHING))
    return [tuple(line.spans) for line in prose.render(role)]


class Prose:
    """The lines of a paragraph, heading or cell, whose inline markup is read as one text.

    Given `notes`, a link gets a number, and its address is put there to be listed elsewhere.
    """

    def __init__(
        self,
        lines: Sequence[Slice],
        options: Options,
        *,
        in_cell: bool = False,
        notes: Notes | None = None,
    ) -> None:
        self.text = "\n".join([line.text for line in lines])
        self._starts = [0]
        for line in lines[:-1]:
            self._starts.append(self._starts[-1] + len(line.text) + 1)
        self.runs = runs_of(self.text, options.references, options.config.literal, in_cell=in_cell)
        self._lines = lines
        self._options = options
        self._notes = notes
        self._opens_by_span = options.by_span and options.revealed != EVERYTHING

    def locate(self, position: int) -> tuple[int, int]:
        """The line that holds a position of `text`, and the offset in the chunk."""
        number = bisect_right(self._starts, position) - 1
        return number, self._lines[number].offset + position - self._starts[number]

    def render(self, role: str = "") -> list[ProseLine]:
        shown = self._render(role)
        if self._options.medium == "print" and "://" in self.text:
            return [ProseLine(with_bare_addresses(spans), images) for spans, images in shown]
        return shown

    def _render(self, role: str) -> list[ProseLine]:
        if len(self.runs) == 1 and self.runs[0].kind == "text":
            return [
                ProseLine([Span(text, role, offset, True)] if text else [], [])
                for offset, text in self._lines
            ]
        shown = [ProseLine([], []) for _ in self._lines]
        revealed = self._revealed_roots()
        link = ""
        for index, run in enumerate(self.runs):
            is_revealed = run.root in revealed
            if run.value == "a" and run.kind == "markup" and self._options.medium == "print":
                link = self._href_of_label(index)
            if run.kind == "markup" and not is_revealed:
                if run.value == "/kbd" and self.text.startswith("<kbd>", run.end):  # Two keys.
                    number, offset = self.locate(run.start)
                    shown[number].spans.append(Span(" ", "", offset))
                continue
            look = f"{role} {run.marks}".strip() if run.marks else role
            if link and "link" in run.marks:
                look += link
            if run.kind == "text":
                self._add_source(run, look, shown)
                continue
            number, offset = self.locate(run.start)
            as_source = is_revealed or run.kind in _SHOWN_AS_TYPED
            spans = None if as_source else self._render_run(run, look, offset)
            if spans is None:
                look = f"{look} {_SOURCE_ROLES.get(run.kind, '')}"
                if run.kind == "math" and not is_revealed:
                    look = f"{look} {fault_role(self._options)}"
                elif run.kind in ("target", "image") and self._opens_by_span:
                    # The address fills the row, so that the link does not jump to the next one.
                    look = f"{look} {BREAKABLE}"
                self._add_source(run, look.strip(), shown)
                continue
            shown[number].spans.extend(spans)
            if run.kind == "image":
                shown[number].images.append(Image(run.target, offset))
            if len(shown) > 1 and not self._options.line_for_line:
                # A line break that the construct hides is gone, so what follows stays beside it.
                shown[self.locate(run.end)[0]] = shown[number]
        return _without_repeats(shown) if len(shown) > 1 else shown

    def _href_of_label(self, opener: int) -> str:
        """Words that pass for another address lead nowhere. The real one beside them does."""
        target = self.runs[opener].target
        words = _link_words(islice(self.runs, opener + 1, None))
        label = self._as_read(words)
        is_hidden = _is_excerpted(self.runs[opener + len(words) + 1])
        return "" if is_hidden or (label != target and may_mislead(label)) else href(target)

    def _as_read(self, words: Iterable[Run]) -> str:
        return "".join(
            self.text[run.start : run.end]
            if run.kind in ("text", "code")
            else run.value + run.target
            for run in words
            if run.kind != "markup"
        )

    def _host_in_place_of(self, run: Run) -> list[Span]:
        """A hidden address still shows its host, after words that would pass for another."""
        before = bisect_left(self.runs, run.start, key=lambda each: each.start)
        words = _link_words(self.runs[index] for index in reversed(range(before)))
        label = self._as_read(word for word in reversed(words) if word.kind != "image")
        host = other_host(label, run.target)
        return [Span(f" ({host})", "link.target", self.locate(run.start)[1])] if host else []

    def _revealed_roots(self) -> Collection[int]:
        """Where each outermost construct starts that is revealed in any part."""
        if not self._options.revealed:
            return ()
        if self._options.revealed == EVERYTHING:
            return range(len(self.text))
        ends = {run.root: run.end for run in self.runs}
        return {
            root
            for root, end in ends.items()
            if self._options.touches(self.locate(root)[1], self.locate(end)[1])
        }

    def _add_source(self, run: Run, role: str, shown: list[ProseLine]) -> None:
        """Adds the run's own text to each line that it touches."""
        number, offset = self.locate(run.start)
        rest = self.text[run.start : run.end]
        while rest:
            text, _, rest = rest.partition("\n")
            if text:
                shown[number].spans.append(Span(text, role, offset, True))
            if rest:
                number += 1
                offset = self._lines[number].offset

    def _render_run(self, run: Run, role: str, offset: int) -> Sequence[Span] | None:
        if run.kind == "character":
            is_escape = self.text[run.start] == "\\"
            return [Span(run.value, role, offset + is_escape)]
        if run.kind == "math":
            return inline_formula(run.value, self._options, offset, role)
        if run.kind == "footnote":
            return [Span(footnote_sign(run.value), f"{role} link", offset)]
        if run.kind in ("sub", "sup"):
            return [Span(_script(run.value, is_raised=run.kind == "sup"), role, offset)]
        if run.kind == "quiet":
            return [Span(run.value, "label", offset)] if run.value else []
        if run.kind == "reference":
            target = Span(f" ({run.target})", "link.target", offset)
            return [Span(run.value, f"{role} link", offset), target]
        if run.kind == "break":
            return [Span("", BREAK, offset)]
        if run.kind == "target":
            label = self.text[run.root : run.start].lstrip("*_~[")
            if self._options.by_span and label.strip():
                return self._host_in_place_of(run)
            return [] if label == run.target and not run.title else self._target(run, label)
        label = f"{IMAGE_SIGN} {' '.join(run.value.split())}".rstrip()
        is_hidden = self._options.by_span and run.value.strip()
        return [
            Span(label, f"{role} link", offset),
            *(() if is_hidden else self._target(run, run.value)),
        ]

    def _target(self, run: Run, label: str) -> list[Span]:
        offset = self.locate(run.start)[1]
        if _is_excerpted(run):
            return [Span(f" ({run.target[:_EXCERPT]}…)", "link.target", offset)]
        found = self.text.find(run.target, run.start, run.end) if run.target else -1
        role = (
            "link.target" + href(run.target) if self._options.medium == "print" else "link.target"
        )
        target = Span(run.target, role, self.locate(found)[1] if found >= 0 else offset, found >= 0)
        title = f' "{" ".join(run.title.split())}"' if run.title else ""
        last = self.locate(run.end - 1)[1]
        if self._notes is not None and label.strip() and not may_mislead(label):
            sign = Span(f"{_NOTE_SIGN}{len(self._notes) + 1}", role, offset)
            note = sign, Span(" "), target, Span(title, "link.target", last)
            sign = self._notes.setdefault((run.target, title), note)[0]
            return [sign._replace(offset=offset)]
        return [Span(" (", "link.target", offset), target, Span(title + ")", "link.target", last)]


def _link_words(runs: Iterable[Run]) -> list[Run]:
    return [*takewhile(lambda run: "link" in run.marks, runs)]


def _is_excerpted(run: Run) -> bool:
    return len(run.target) + len(run.title) > max(_LONGEST_REPEATED, run.end - run.start)


def _without_repeats(lines: list[ProseLine]) -> list[ProseLine]:
    """Empties each line that was joined to an earlier one."""
    firsts: dict[int, int] = {}
    return [
        line if firsts.setdefault(id(line), number) == number else ProseLine([], [])
        for number, line in enumerate(lines)
    ]


def _script(text: str, *, is_raised: bool) -> str:
    """`text` in small characters, or marked as TeX would mark it if Unicode lacks some of them."""
    from richinput.tex.alphabets import SUBSCRIPTS, SUPERSCRIPTS, shrunk

    small = shrunk(text.replace("-", "−"), SUPERSCRIPTS if is_raised else SUBSCRIPTS)
    return small or ("^" if is_raised else "_") + (text if len(text) == 1 else f"({text})")
