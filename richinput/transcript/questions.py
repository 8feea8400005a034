"""A question, drawn at the foot of the transcript together with all that it asks about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from itertools import chain

from richinput.choosing import Choosing, Writing
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import printable, split_at_column, width_of
from richinput.text.metrics import Metrics
from richinput.transcript.entries import OUTCOME, marked_lines
from richinput.transcript.flow import DrawContext
from richinput.transcript.question_marks import BAR, SPOKEN
from richinput.transcript.tools import ToolRun, abridged, coloured, rows_of, with_invisibles_named

_ACCENT = "alert.warning strong"
_INDENT = (Span("  "),)
_MORE = Span(" ⋮ more", "label emphasis")
_TIGHTEST = 3  # Rows that come before any choice but one: the start, a mark, and the question.
_CHOICE = "choice:"  # Starts the role of a choice's key, by which a click finds it.


class Question:
    """`answer` gets the chosen key or the text, or None if the question is cancelled.

    Without `choices` it asks for text. `call` is the tool call that it is about. None of it is
    printed until it is closed, so no other output can come between its parts.
    """

    def __init__(
        self,
        text: str,
        choices: Mapping[str, str] | None,
        body: Sequence[Line] = (),
        *,
        is_secret: bool = False,
    ) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a question is a str, not {type(text).__name__}")
        self.answer: Future[str | None] = Future()
        self.answer.set_running_or_notify_cancel()  # A cancelled waiter must not end it.
        self.call: ToolRun | None = None
        self.choosing: Choosing
        self.text, self.choices, self._is_secret = text, choices, is_secret
        self._body = [_indented(line) for line in _named(body)]
        self._text = list(marked_lines(Span("? ", _ACCENT), with_invisibles_named(text), "strong"))
        self._laid_out: tuple[object, list[list[Spans]]] = None, []
        self._announced = ""

    @property
    def is_announced(self) -> bool:
        return bool(self._announced)

    def belong_to(self, call: ToolRun) -> None:
        """Has the question show `call`, and colour its body as the call's output is."""
        self.call = call
        if call.language:
            lines = coloured([line.spans for line in self._body], call.language)
            pairs = zip(self._body, lines, strict=True)
            self._body = [line._replace(spans=spans) for line, spans in pairs]

    def listen(
        self,
        on_answer: Callable[[str | None], object],
        has_draft: Callable[[], bool],
        clock: Callable[[], float],
    ) -> None:
        if self.choices is None:
            self.choosing = Writing(on_answer, has_draft, clock)
        else:
            self.choosing = Choosing(self.choices, on_answer, has_draft, clock)

    def withdraw(self) -> str:
        """Returns what was typed at it, which may have been meant for the draft."""
        if isinstance(self.choosing, Writing) and not self._is_secret:
            return self.choosing.before + self.choosing.after
        return self.choosing.release()

    def record(self, outcome: str | None) -> list[Line]:
        """Gives what stays in the transcript: the body, the question, and the outcome if any."""
        ending = [*marked_lines(OUTCOME, outcome, "label")] if outcome else []
        if self.is_announced:
            return ending
        lines = self._text + ending
        return [*self._body, *(map(_indented, lines) if self.call else lines)]

    def news(self) -> list[Line]:
        """Gives lines to print in place of `rows`: the whole question, and then each change."""
        choosing = self.choosing
        choosing.show()
        selected = f"Selected: {choosing.choices[choosing.selected]}. " if choosing.selected else ""
        state, lines = selected + choosing.hint, []
        if not self.is_announced:
            listed = ", ".join(f"{key} for {does}" for key, does in choosing.choices.items())
            lines = [
                *self._body,
                self._text[0]._replace(prefix=(SPOKEN,)),
                *self._text[1:],
                *([Line((Span(listed),), _INDENT)] if listed else ()),
            ]
        if state != self._announced:
            self._announced = state
            lines.append(Line((Span(state, "label"),), _INDENT, _INDENT))
        return lines

    def outcome(self, answer: str | None) -> str:
        if answer is None:
            return "Cancelled"
        if self.choices:
            return str(self.choices[answer])
        return "(hidden)" if self._is_secret else answer.strip() or "(nothing)"

    def whole(self) -> Iterator[Line]:
        """Gives all that the question is about, for the pager."""
        choices = (Line(spans[1:], _INDENT, _INDENT * 2) for spans in self._choices())
        return chain(
            _named(self.call.whole()) if self.call else (), self._body, self._text, choices
        )

    def rows(self, context: DrawContext, note: str = "") -> list[Row]:
        """Fits the question in the context's rows. What is left out is marked."""
        self.choosing.show()
        context = context._replace(width=max(1, context.width - len(BAR.text)))
        if self._laid_out[0] != (context.width, context.metrics):
            fixed = (self.call.heading if self.call else (), self._body, self._text)
            self._laid_out = (context.width, context.metrics), [rows_of(x, context) for x in fixed]
        heading, body, text = self._laid_out[1]
        output = rows_of(_named(self.call.recent_lines(context)), context) if self.call else []
        parts = [heading, output, body, text]
        least = sum(min(2, len(part)) for part in parts)  # A row of each, and a mark for the rest.
        foot = self._foot(context, max(1, context.rows - min(least, _TIGHTEST)), note, least)
        room = context.rows - len(foot)
        if room >= least:
            shares = zip(parts, _shares([len(part) for part in parts], room), strict=True)
            rows = [row for part, share in shares for row in abridged(part, share, context)]
        else:  # One mark stands for all that is between the first row and the question.
            about = [*heading, *output, *body, *(text[1:] if room <= _TIGHTEST else ())]
            rows = abridged(about, 2, context) if heading or body else []
            rows += abridged(text, room - len(rows), context)
        return [Row((BAR, *spans)) for spans in rows[:room] + foot]

    def _foot(self, context: DrawContext, most: int, note: str, above: int) -> list[Spans]:
        """Gives the choices and the hint in `most` rows, with the selected choice among them."""
        hint = rows_of([Line((Span(self.choosing.hint + note, "label"),))], context)
        if isinstance(self.choosing, Writing):
            return [self._text_row(self.choosing, context.width, context.metrics), *hint][:most]
        choices = self._choices()
        rows = rows_of([Line(spans[1:], spans[:1], _INDENT * 2) for spans in choices], context)
        if len(rows) + len(hint) + above > context.rows:
            rows = _side_by_side(choices, most, context)
        return (rows + hint)[:most]

    def _choices(self) -> list[Spans]:
        choosing = self.choosing
        choices: list[Spans] = []
        for key, meaning in choosing.choices.items():
            is_selected = key == choosing.selected
            role = _ACCENT if is_selected else "" if choosing.has_keys else "label"
            key_role = f"{role or 'strong'} {_CHOICE}{ord(key)}"
            name = Span("Space" if key == " " else key, key_role)
            mark = Span("› " if is_selected else "  ", role)
            choices.append((mark, name, Span(f" {with_invisibles_named(str(meaning))}", role)))
        return choices

    def _text_row(self, writing: Writing, width: int, metrics: Metrics) -> Spans:
        """Gives the answer so far on one row, which scrolls to keep the caret in view."""
        before, after = writing.before[-width:], writing.after[:width]
        if self._is_secret:
            before, after = "•" * len(before), "•" * len(after)
        left = printable((Span(before),), metrics)
        while (excess := width_of(left, metrics) - max(0, width - 4)) > 0:
            left = split_at_column(left, excess + 1, metrics)[1]
        role = _ACCENT if writing.has_keys else "label"
        caret = Span("▏" if writing.has_keys else "", role)
        spans = (Span("› ", role), *left, caret, *printable((Span(after),), metrics))
        return split_at_column(spans, width, metrics)[0]


def checked_choices(choices: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(choices, Mapping):
        raise TypeError("choices must map each key to its meaning, as in {'y': 'yes'}")
    if not choices:
        raise ValueError("a question needs at least one choice")
    for key in choices:
        if not (isinstance(key, str) and len(key) == 1 and key.isprintable()):
            raise ValueError(f"the key of a choice is one printable character, not {key!r}")
    return dict(choices)


def choice_in(row: Spans) -> str | None:
    """Gives the key of the choice that a question's row shows, if it shows just one."""
    codes = [span.role.partition(_CHOICE)[2] for span in row if _CHOICE in span.role]
    return chr(int(codes[0])) if len(codes) == 1 else None


def _side_by_side(choices: list[Spans], most: int, context: DrawContext) -> list[Spans]:
    """Gives at most `most` rows, with the selected choice among them and a mark if any is cut."""
    # A row breaks between choices only.
    joined = ([s._replace(text=s.text.replace(" ", "\xa0")) for s in each] for each in choices)
    line = Line(tuple(span for choice in joined for span in (*choice, Span(" ")))[:-1])
    if len(rows := rows_of([line], context)) <= most:
        return rows
    room = context.width - len(_MORE.text)
    rows = rows_of([line], context._replace(width=max(1, room)))
    marked = (at for at, row in enumerate(rows) if any(span.text[:1] == "›" for span in row))
    first = max(0, next(marked, 0) + 1 - most)
    *rows, last = rows[first : first + most]
    return [*rows, (*last, _MORE) if room > 0 else last]


def _shares(heights: Sequence[int], room: int) -> list[int]:
    """Divides `room` evenly among parts. What a short one does not need goes to the others."""
    shares = [0] * len(heights)
    for rank, index in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        shares[index] = min(heights[index], max(0, room) // (len(heights) - rank))
        room -= shares[index]
    return shares


def _named(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        spans = (span._replace(text=with_invisibles_named(span.text)) for span in line.spans)
        yield line._replace(spans=tuple(spans))


def _indented(line: Line) -> Line:
    return line._replace(prefix=_INDENT + line.prefix, continuation=_INDENT + line.continuation)
