"""A transcript back end for terminals that own blocks, and can change them even in scrollback."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from richinput.lines.edits import LineEdit, length
from richinput.lines.model import Line, Span, Spans
from richinput.lines.operations import Amend, Append, Block, Operation, Seal
from richinput.lines.theme import Color, Theme, rgb
from richinput.terminal.blocks_frames import FrameDecoder, Message, encode_frames
from richinput.text.controls import visible

PATIENCE = 2.0  # Seconds of silence that mean no.
_REMEMBERED_OPERATIONS = 256  # An accepted operation gets no reply, so a refusal can come late.


@dataclass(eq=False, repr=False)
class _Sent:
    number: int
    block: Block = field(default_factory=Block)
    starts: list[int] = field(default_factory=lambda: [0])  # Of each line, in the terminal's text.
    operation_id: str = ""  # The one that made its content.


class BlockClient:
    """Negotiates, then sends operations. It does no I/O of its own.

    `state` goes from "new" through "asking" to "open", and from any of them to "off" for good.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self.state: Literal["new", "asking", "open", "off"] = "new"
        self.deadline = 0.0
        self._write = write
        self._decoder = FrameDecoder()
        self._numbers = count(1)
        self._awaited: tuple[str, str] | None = None
        self._context = ""
        self._type = PLAIN
        self._theme, self._width = Theme(), 80
        self._open: dict[int, _Sent] = {}
        self._recent: deque[tuple[str, _Sent, int]] = deque(maxlen=_REMEMBERED_OPERATIONS)
        self._refused: list[tuple[_Sent, int]] = []

    @property
    def awaits_reply(self) -> bool:
        return self._awaited is not None

    def ask(self, now: float) -> None:
        self.state, self.deadline = "asking", now + PATIENCE
        self._request("capability.query", "capability.response")

    def expire(self, now: float) -> None:
        if self.state == "asking" and now >= self.deadline:
            self.state, self._awaited = "off", None

    def receive(self, sequence: str) -> None:
        """Take one escape sequence that the terminal sent."""
        message = self._decoder.feed(sequence)
        if message is None:
            return
        if (message["kind"], message.get("request_id")) == self._awaited:
            self._awaited = None
            if self.state == "asking":
                self._negotiate(message)
        elif message["kind"] == "protocol.error" and message.get("context_id") == self._context:
            self._give_up(message.get("operation_id"))

    def close(self) -> None:
        if self.state == "open":
            self._request("context.close", "context.close.response", context_id=self._context)
        self.state = "off"

    def take_unfinished(self) -> dict[int, Block]:
        """Once off: what the terminal refused, or still had to be told, for another back end."""
        refused, self._refused = self._refused, []
        places = refused + [(sent, sent.block.settled) for sent in self._open.values()]
        self._open = {}
        blocks: dict[int, Block] = {}
        for sent, line in sorted(places, key=lambda place: (place[0].number, place[1])):
            if sent.number not in blocks:
                sent.block.take(line)
                blocks[sent.number] = sent.block
        return blocks

    def apply(self, operation: Operation, theme: Theme, width: int) -> None:
        self._theme, self._width = theme, width
        if isinstance(operation, Append):
            self._open[operation.block] = _Sent(operation.block)
        sent = self._open[operation.block]
        sent.block.apply(operation)
        match operation:
            case Append(lines=lines, sealed=sealed):
                self._append(sent, lines, sealed)
            case Amend(edit=edit):
                self._change(sent, edit)
            case Seal():
                self._operate(sent, "seal", len(sent.block.lines))
        if sent.block.sealed:
            del self._open[operation.block]

    def _negotiate(self, reply: Message) -> None:
        outcome, context = reply["body"].get("outcome"), reply.get("context_id")
        if (reply["kind"], outcome) == ("capability.response", "supported"):
            offered = reply["body"].get("optional_content_types")
            offered = offered if isinstance(offered, list) else []
            self._type = next((name for name in (LINES, STYLED) if name in offered), PLAIN)
            self._request("context.open", "context.open.response")
        elif outcome == "opened" and isinstance(context, str) and context.isprintable() and context:
            self.state, self._context = "open", context
        else:
            self.state = "off"

    def _give_up(self, operation_id: object) -> None:
        if self.state != "open":
            return
        recent = list(self._recent)
        start = next((i for i, entry in enumerate(recent) if entry[0] == operation_id), 0)
        self._refused = [(sent, line) for _, sent, line in recent[start:]]
        self.close()

    def _append(self, sent: _Sent, lines: Sequence[Line], sealed: bool) -> None:
        first, *rest = batches(self._measure(sent, 0, lines))
        lifecycle = "sealed" if sealed and not rest else "mutable"
        self._operate(sent, "append", 0, lifecycle=lifecycle, content=self._content(first))
        self._extend(sent, 0, rest)
        if sealed and rest:
            self._operate(sent, "seal", len(lines))

    def _change(self, sent: _Sent, edit: LineEdit) -> None:
        if edit.kind == "update":
            first, *rest = batches(self._measure(sent, 0, edit.lines))
            self._operate(sent, "update", 0, content=self._content(first))
            return self._extend(sent, 0, rest)

        start, following = sent.starts[edit.line : edit.line + 2]
        continued, *further = edit.added()
        # A fill line is kept whole, at whatever length it was sent.
        is_fill = edit.lines[0].wrap == "fill"
        retain = following - 1 if is_fill else start + edit.column
        sent.starts[edit.line + 1] = retain + length(continued) + 1
        lots = list(batches([continued, *self._measure(sent, edit.line + 1, further)]))
        line = edit.line + (not continued.spans and retain == following - 1)
        if edit.kind == "replace-suffix":
            base = {"base_operation_id": sent.operation_id, "retain": retain}
            self._operate(sent, "replace_suffix", line, **base, replacement=self._data(lots.pop(0)))
        return self._extend(sent, line, lots)

    def _extend(self, sent: _Sent, line: int, lots: Sequence[Sequence[Line]]) -> None:
        for lot in lots:
            base = sent.operation_id
            self._operate(sent, "extend", line, base_operation_id=base, fragment=self._data(lot))

    def _measure(self, sent: _Sent, first: int, lines: Sequence[Line]) -> list[Line]:
        """Flatten the block's lines from `first` on, and note where they start."""
        flat = [flatten(line, self._type, self._width) for line in lines]
        del sent.starts[first + 1 :]
        for line in flat:
            sent.starts.append(sent.starts[-1] + length(line) + 1)
        return flat

    def _data(self, lines: Sequence[Line]) -> object:
        return content_data(lines, self._type, self._theme)

    def _content(self, lines: Sequence[Line]) -> object:
        return {"type": self._type, "data": self._data(lines)}

    def _operate(self, sent: _Sent, name: str, line: int, **body: object) -> None:
        """`line` is the first that the terminal would lack if it refused this."""
        body["block_id"] = str(sent.number)
        sent.operation_id = self._send(
            f"block.{name}", "operation_id", body, context_id=self._context
        )
        self._recent.append((sent.operation_id, sent, line))

    def _request(self, kind: str, response: str, **ids: str) -> None:
        self._awaited = response, self._send(kind, "request_id", {}, **ids)

    def _send(self, kind: str, id_name: str, body: object, **ids: str) -> str:
        number = next(self._numbers)
        message = {"version": 1, "kind": kind, id_name: str(number), **ids, "body": body}
        self._write(encode_frames(message, number))
        return str(number)


PLAIN, STYLED, LINES = "text/plain", "text/styled", "text/lines"

# Bounds on the JSON for a character and for a span or line, which keep a message under its limit.
_BYTES_PER_CHARACTER, _BYTES_PER_SPAN, _BYTES_PER_MESSAGE = 4, 256, 900_000
_LONGEST_SPAN = 100_000


def flatten(line: Line, content_type: str, width: int) -> Line:
    """`line` with no prefix, and with a fill drawn to `width` unless the terminal can do that."""
    if line.wrap != "fill":
        return line._replace(spans=line.prefix + line.spans, prefix=())
    if content_type == LINES and not line.prefix:
        return line
    room = max(1, width - sum(len(span.text) for span in line.prefix))
    drawn = Span(line.spans[0].text * room, line.spans[0].role)
    return Line((*line.prefix, drawn), wrap="char")


def batches(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Flat `lines` in lots that each fit a message. Each later lot continues the one before."""
    batch: list[Line] = []
    size = 0
    for line in lines:
        spans: list[Span] = []
        size += _BYTES_PER_SPAN * (1 + len(line.continuation))
        for span in _short_spans(line.spans):
            cost = _BYTES_PER_SPAN + _BYTES_PER_CHARACTER * len(span.text)
            if size + cost > _BYTES_PER_MESSAGE and line.wrap != "fill":
                yield [*batch, line._replace(spans=tuple(spans))]
                batch, spans, size, line = [], [], 0, Line(())
            spans.append(span)
            size += cost
        if size > _BYTES_PER_MESSAGE and batch:
            yield batch
            batch, size = [Line(())], 0
        batch.append(line._replace(spans=tuple(spans)))
    yield batch


def content_data(lines: Sequence[Line], content_type: str, theme: Theme) -> object:
    """The JSON value for flat `lines`."""
    if content_type == LINES:
        return [_line_data(line, theme) for line in lines]
    if content_type == PLAIN:
        return "\n".join(visible("".join(span.text for span in line.spans)) for line in lines)
    data: list[object] = []
    for index, line in enumerate(lines):
        if index:
            data.append({"text": "\n"})
        data += _spans_data(line.spans, theme)
    return data


def _short_spans(spans: Spans) -> Iterator[Span]:
    for span in spans:
        for start in range(0, len(span.text), _LONGEST_SPAN):
            yield Span(span.text[start : start + _LONGEST_SPAN], span.role)


def _line_data(line: Line, theme: Theme) -> object:
    data: dict[str, Any] = {"spans": _spans_data(line.spans, theme)}
    if line.wrap == "fill":
        return data | {"fill": True}
    if line.wrap in ("char", "exact"):
        data["wrap"] = "char"
    if continuation := _spans_data(line.continuation, theme):
        data["continuation"] = continuation
    return data


def _spans_data(spans: Spans, theme: Theme) -> list[object]:
    return [{"text": visible(span.text), **_style(span.role, theme)} for span in spans if span.text]


def _style(role: str, theme: Theme) -> dict[str, object]:
    look = theme.look(role)
    style = {
        "foreground": _color(look.foreground),
        "background": _color(look.background),
        "bold": look.bold,
        "italic": look.italic,
        "underline": look.underline,
        "strikethrough": look.strike,
    }
    chosen = {key: value for key, value in style.items() if value}
    return {"style": chosen} if chosen else {}


def _color(color: Color | None) -> object:
    if color is None:
        return None
    return {"palette": color} if isinstance(color, int) else {"rgb": list(rgb(color))}
