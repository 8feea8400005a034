"""Thinking as the reader sees it: a label with a timer, over all, some or none of the text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from richinput.config.options import Config
from richinput.lines.model import Line, Span, Spans
from richinput.lines.spans import text_of
from richinput.lines.wrap import lay_out, wrap
from richinput.transcript.boxes import Box
from richinput.transcript.canvas import Canvas, Drawn
from richinput.transcript.flow import Flow
from richinput.transcript.rules import ThinkingKind
from richinput.transcript.thinking import Headlines, Timer

View = Literal["collapse", "preview", "full"]


@dataclass
class Choice:
    """The reader's wish to see all thinking. It lasts across turns."""

    expanded: bool = False


class Thinking:
    """It stays open, and can be folded and unfolded, until `finish`."""

    def __init__(
        self, config: Config, choice: Choice, kind: ThinkingKind, level: str, now: float
    ) -> None:
        self.timer, self.headlines = Timer(now), Headlines()
        self.kind = kind
        self.has_text = self.finished = False
        self.height = 0  # Rows in the last frame. The reader asked for them, so all stay in view.
        self._config, self._choice, self._level = config, choice, level
        self._pieces: list[str] = []
        self._flow = Flow(config)
        self._rows: list[Spans] = []  # The settled ones, as laid out for `_rows_for`.
        self._rows_for: object = None

    @property
    def source(self) -> str:
        return "".join(self._pieces)

    @property
    def behind(self) -> bool:
        return self._flow.behind

    @property
    def open_size(self) -> int:
        return self._flow.open_size

    def add(self, text: str) -> None:
        if not self.has_text and not (text := text.lstrip()):
            return
        self.has_text = True
        self._pieces.append(text)
        self._flow.add(text)
        if self.kind == "summary":
            self.headlines.add(text)

    def start_paragraph(self) -> None:
        ending = "".join(self._pieces[-2:])[-2:]
        self.add("\n" * (2 - len(ending) + len(ending.rstrip("\n"))))

    def finish(self) -> None:
        self.finished = True
        self._flow.finish()

    def draw(self, canvas: Canvas) -> Drawn:
        box = Box(self._config, canvas.width, canvas.theme, canvas.metrics)
        tail, done = self._lay_out(canvas.without_pictures()._replace(width=box.inside))
        total = self._count(tail)
        limit = self._limit(canvas.rows - box.extra_rows - 1, total, done)
        first, settled = max(0, total - limit), len(self._rows)
        shown = (self._rows[first:] + tail[max(0, first - settled) :])[: total - first]
        body = [box.toned(row) for row in shown]
        if body and not self.finished and self._view() == "preview":
            body += [()] * (limit - len(body))

        boxed = self._config.thinking_header and box.kind != "none" and total > 0
        width = box.inside if boxed else canvas.width
        label = self._label(canvas, width, total, is_folded=first > 0)
        rows = box.around(label + body) if boxed else label + (box.around(body) if body else [])
        self.height = len(rows)
        lines = [Line(row, wrap="char") for row in rows]
        return Drawn(lines, [], done=True) if done else Drawn([], lines)

    def _lay_out(self, canvas: Canvas) -> tuple[list[Spans], bool]:
        """Bring the settled rows up to date. Returns the open ones, and whether that was all."""
        if self._rows_for != (canvas.width, canvas.metrics):
            self._rows, self._rows_for = [], (canvas.width, canvas.metrics)
            self._flow = Flow(self._config)
            self._flow.add(self.source)
            if self.finished:
                self._flow.finish()
        settled, tail, done = self._flow.draw(canvas)
        self._rows += (row.spans for row in lay_out(settled, canvas.width, canvas.metrics))
        return [row.spans for row in lay_out(tail, canvas.width, canvas.metrics)], done

    def _count(self, tail: list[Spans]) -> int:
        """Rows up to the last with text."""
        settled = len(self._rows)
        for count in range(settled + len(tail), 0, -1):
            row = tail[count - settled - 1] if count > settled else self._rows[count - 1]
            if text_of(row).strip():
                return count
        return 0

    def _view(self) -> View:
        if self._choice.expanded:
            return "full"
        if not self.timer.running:
            after = self._config.thinking_after
            return "collapse" if after == "auto" else after
        if self._config.thinking_while == "auto":
            return "preview" if self.kind == "trace" else "collapse"
        return self._config.thinking_while

    def _limit(self, room: int, total: int, done: bool) -> int:
        """How many of the last rows to show. While open, they leave room for the label."""
        wanted = {"collapse": 0, "preview": self._config.thinking_preview_rows, "full": total}
        limit = wanted[self._view()]
        return limit if done else min(limit, max(1, room))

    def _label(self, canvas: Canvas, width: int, total: int, *, is_folded: bool) -> list[Spans]:
        config = self._config
        name = config.thinking_label if config.thinking_header else "Thinking"
        seconds = f"{self.timer.reading(canvas.now):.1f}s"
        title = f"{name} {seconds}" if self.timer.running else f"Thought for {seconds}"
        if name != "Thinking" and not self.timer.running:
            title = f"{name} · {title}"
        details = []
        if config.thinking_header:
            title = f"{'▸' if is_folded else '▾'} {title}" if total else title
            details += [self._level] if self._level else []
            details += [f"{total} line{'s' * (total != 1)}"] if is_folded else []
        if is_folded and canvas.expand_key and self._view() != "full":
            details.append(f"{canvas.expand_key} to {'read' if self.finished else 'expand'}")
        # Details give way, so that the label keeps to one row.
        while True:
            line = Line((Span(" · ".join([title, *details]), "label"),))
            rows = wrap(line, width, canvas.metrics)
            if len(rows) == 1 or not details:
                return [row.spans for row in rows]
            del details[0]
