"""Thinking as the reader sees it: a label with a timer, over all, some or none of the text."""

from __future__ import annotations

from typing import Literal

from richinput.config.options import Config
from richinput.lines.model import Line, Span, Spans
from richinput.lines.spans import text_of
from richinput.lines.wrap import lay_out, wrap
from richinput.transcript.boxes import ThinkingBox
from richinput.transcript.context import DrawContext, Drawn
from richinput.transcript.flow import Flow
from richinput.transcript.progress import Headlines, Timer
from richinput.transcript.rules import ThinkingKind


class Thinking:
    """One stretch of thinking. None of it is printed until `finish`, so it can still be folded."""

    def __init__(
        self, config: Config, kind: ThinkingKind, level: str, now: float, *, timed: bool = True
    ) -> None:
        self.timer, self.headlines = Timer(now), Headlines()
        self.kind = kind
        self.has_text = self.finished = False
        self.height = 0  # Rows in the last frame. The reader asked for them, so all stay in view.
        self._config, self._level, self._timed = config, level, timed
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

    def draw(self, context: DrawContext) -> Drawn:
        box = ThinkingBox(self._config, context.width, context.theme, context.metrics)
        tail, done = self._lay_out(context.without_pictures()._replace(width=box.inside))
        total = self._count(tail)
        view = "full" if context.shows_all_thinking else self._configured_view()
        limit = {"collapse": 0, "preview": self._config.thinking_preview_rows, "full": total}[view]
        if not done:  # Open rows must fit on the screen with their label.
            limit = min(limit, max(1, context.rows - box.extra_rows - 1))
        first, settled = max(0, total - limit), len(self._rows)
        shown = (self._rows[first:] + tail[max(0, first - settled) :])[: total - first]
        body = [box.toned(row) for row in shown]
        if body and not self.finished and view == "preview":
            body += [()] * (limit - len(body))

        boxed = self._config.thinking_header and box.kind != "none" and total > 0
        width = box.inside if boxed else context.width
        label = self._label(context, width, total, is_folded=first > 0)
        rows = box.around(label + body) if boxed else label + (box.around(body) if body else [])
        self.height = len(rows)
        lines = [Line(row, wrap="char") for row in rows]
        return Drawn(lines, [], done=True) if done else Drawn([], lines)

    def _lay_out(self, context: DrawContext) -> tuple[list[Spans], bool]:
        """Bring the settled rows up to date. Returns the open ones, and whether that was all."""
        if self._rows_for != (context.width, context.metrics):
            self._rows, self._rows_for = [], (context.width, context.metrics)
            self._flow = Flow(self._config)
            self._flow.add(self.source)
            if self.finished:
                self._flow.finish()
        settled, tail, done = self._flow.draw(context)
        self._rows += (row.spans for row in lay_out(settled, context.width, context.metrics))
        return [row.spans for row in lay_out(tail, context.width, context.metrics)], done

    def _count(self, tail: list[Spans]) -> int:
        """Counts the rows, leaving out blank ones at the end."""
        settled = len(self._rows)
        for count in range(settled + len(tail), 0, -1):
            row = tail[count - settled - 1] if count > settled else self._rows[count - 1]
            if text_of(row).strip():
                return count
        return 0

    def _configured_view(self) -> Literal["collapse", "preview", "full"]:
        if not self.timer.running:
            after = self._config.thinking_after
            return "collapse" if after == "auto" else after
        if self._config.thinking_while == "auto":
            return "preview" if self.kind == "trace" else "collapse"
        return self._config.thinking_while

    def _label(
        self, context: DrawContext, width: int, total: int, *, is_folded: bool
    ) -> list[Spans]:
        config = self._config
        name = config.thinking_label if config.thinking_header else "Thinking"
        seconds = f"{self.timer.reading(context.now):.1f}s"
        past = f"Thought for {seconds}" if self._timed else "Thought"
        title = f"{name} {seconds}" if self.timer.running else past
        if name != "Thinking" and not self.timer.running:
            title = f"{name} · {title}"
        details = []
        if config.thinking_header:
            title = f"{'▸' if is_folded else '▾'} {title}" if total else title
            details += [self._level] if self._level else []
            details += [f"{total} line{'s' * (total != 1)}"] if is_folded else []
        if is_folded and context.expand_key and not context.shows_all_thinking:
            details.append(f"{context.expand_key} to {'read' if self.finished else 'expand'}")
        # Details give way, so that the label keeps to one row.
        while True:
            line = Line((Span(" · ".join([title, *details]), "label"),))
            rows = wrap(line, width, context.metrics)
            if len(rows) == 1 or not details:
                return [row.spans for row in rows]
            del details[0]
