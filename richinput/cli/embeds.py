"""Formulas, code, diagrams and images as HTML that needs no other file."""

from __future__ import annotations

import os
import re
from pathlib import Path

from richinput.config import Config
from richinput.media.jobs import PictureError
from richinput.pictures.embedding import Embedder
from richinput.rendering.highlight import highlight
from richinput.rendering.images import image_name, local_path, path_on_line
from richinput.syntax.html import text
from richinput.tex import formula


class Embeds:
    """What cannot be embedded stays source or a label, and adds a line to `problems`."""

    def __init__(self, config: Config, folder: Path, *, remote: bool, outside: bool) -> None:
        self.problems: list[str] = []
        self._config = config
        self._folder = folder
        self._remote = remote
        self._outside = outside
        self._embedder = Embedder(str(folder), allow_outside=True)

    def math(self, tex: str, display: bool) -> str | None:
        if not self._config.math:
            return None
        try:
            return formula.mathml(formula.parse(tex, self._config.macros, display=display), display)
        except formula.TexError:
            return None

    def fence(self, language: str, code: str, closed: bool) -> str:
        if closed and language == "math" and (math := self.math(code, True)):
            return f'<div class="math">{math}</div>\n'
        note = ""
        if closed and language == "mermaid" and self._config.mermaid:
            try:
                address = self._embedder.diagram_url(code)
                return f'<p><img class="diagram" src="{address}" alt="{text(code)}"></p>\n'
            except PictureError as error:
                self.problems.append(f"a diagram is shown as code: {error}")
                note = f'<p class="label">{text(str(error))}</p>\n'
        return f"<pre><code>{_highlighted(language, code)}</code></pre>\n{note}"

    def paragraph(self, source: str) -> str | None:
        lines = source.split("\n")
        references = [reference for line in lines if (reference := path_on_line(line))]
        if len(references) < len(lines):
            return None
        return "<br>".join(
            f"{self.image(reference, '', '')}<br>{text(line)}"
            for reference, line in zip(references, lines, strict=True)
        )

    def image(self, reference: str, description: str, title: str) -> str:
        name = image_name(reference)
        try:
            address = self._address(reference)
        except PictureError as error:
            self.problems.append(f"{name}: {error}")
            label = ": ".join(filter(None, (description, name)))
            return f'<span class="label">[{text(label)} — {text(str(error))}]</span>'
        tip = f' title="{text(title)}"' if title else ""
        return f'<img src="{text(address)}" alt="{text(description)}"{tip}>'

    def _address(self, reference: str) -> str:
        if not self._config.images:
            raise PictureError("images are off")
        if (path := local_path(reference)) is not None:
            if not (self._outside or self._is_near(path)):
                raise PictureError("needs --outside-images")
            return self._embedder.image_url(reference)
        if re.match(r"data:image/[\w+.-]+[;,]", reference, re.IGNORECASE):
            return reference
        if not re.match("https?://", reference, re.IGNORECASE):
            raise PictureError("not loaded")
        if not self._remote:
            raise PictureError("needs --remote-images")
        return reference

    def _is_near(self, path: str) -> bool:
        """The page may be passed on, so a document cannot pull in just any file."""
        real = Path(os.path.realpath(self._folder / os.path.expanduser(path.replace("\0", ""))))
        return any(real.is_relative_to(os.path.realpath(root)) for root in (self._folder, "."))


def _highlighted(language: str, code: str) -> str:
    def colored(piece: str, role: str) -> str:
        ink = f"color: var(--{role.replace('.', '-')})"
        return f'<span style="{ink}">{text(piece)}</span>' if role else text(piece)

    lines = highlight(language, code.removesuffix("\n").split("\n"))
    return "\n".join("".join(colored(*piece) for piece in line) for line in lines)
