"""Our Markdown as HTML in which nothing that the author typed is markup."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Protocol

from markdown_it.token import Token

from assist.directives import Directive
from assist.grammar import TASK_BOX, columns_of, split_cells
from richinput.syntax.chunk import Chunk, Reference, references_in
from richinput.syntax.dialect import shared_parser
from richinput.syntax.inlines import runs_of
from richinput.syntax.leaf import (
    ALERT,
    Leaf,
    Slice,
    callout_family,
    callout_title,
    footnote_sign,
    option_text,
    slug,
)
from richinput.syntax.scanner import chunks
from richinput.text.controls import visible

_SCHEME = re.compile(r"([^/?#:]*):")
_SAFE_SCHEMES = ("http", "https", "mailto", "tel")
_ADDRESS = re.compile(r"https?://[\w\-./~%#?=&+@:,;]*[\w/]", re.ASCII)


class Parts(Protocol):
    """Makes the HTML for what the parser alone cannot. None leaves the source showing."""

    def math(self, tex: str, display: bool) -> str | None: ...

    def fence(self, language: str, code: str, closed: bool) -> str: ...

    def image(self, reference: str, description: str, title: str) -> str: ...

    def paragraph(self, source: str) -> str | None: ...


def to_html(source: str, parts: Parts, literal: Sequence[str] = ()) -> str:
    """The body of a page. `source` has LF line ends."""
    return _Writer(parts, literal).document(source)


def text(source: str) -> str:
    """`source` as inert HTML text, fit for an attribute too."""
    return "\n".join(escape(visible(line)) for line in source.split("\n"))


def link(target: str, title: str = "") -> str | None:
    """An opening tag, unless following `target` could run something."""
    scheme = _SCHEME.match(target)
    if scheme and scheme[1].lower() not in _SAFE_SCHEMES:
        return None
    return f'<a href="{text(target)}"' + (f' title="{text(title)}">' if title else ">")


class _Writer:
    def __init__(self, parts: Parts, literal: Sequence[str]) -> None:
        self._literal = literal
        self._parts = parts
        self._references: Mapping[str, Reference] = {}
        self._slugs: Counter[str] = Counter()

    def document(self, source: str) -> str:
        tokens: list[Token] = []
        markdown = shared_parser()
        found = list(chunks(source.removesuffix("\n") + "\n"))
        self._references = references_in(found)
        for number, section in enumerate(_sections(found)):
            markdown.block.parse(section, markdown, {"mid_document": number > 0}, tokens)
        return "".join(self._block(tokens, index) for index in range(len(tokens)))

    def _block(self, tokens: list[Token], index: int) -> str:
        token = tokens[index]
        match token.type:
            case "inline":
                whole = tokens[index - 1].tag == "p" and self._parts.paragraph(token.content)
                return whole or self._inline(token.content)
            case "heading_open":
                return f'<{token.tag} id="{self._slug(tokens[index + 1].content)}">'
            case "blockquote_open":
                paragraph = _first_paragraph(tokens, index)
                if paragraph and (alert := ALERT.match(paragraph.content)):
                    title, _, paragraph.content = paragraph.content.partition("\n")
                    family = callout_family(alert[1].lower())
                    return f'<blockquote class="{family}">{self._callout_title(title)}'
            case "directive_open":
                found: Directive = token.meta["directive"]
                if found.is_callout:
                    return f'<blockquote class="{callout_family(found.name)}">'
                return "<figure>" if found.is_figure else "<div>"
            case "directive_close":
                found = token.meta["directive"]
                if found.is_callout:
                    return "</blockquote>\n"
                return "</figure>\n" if found.is_figure else "</div>\n"
            case "directive_title":
                if tokens[index - 1].meta["directive"].is_figure:
                    return self._inline(token.content)
                return self._callout_title(token.content)
            case "directive_options":
                return _as_options(token.content.split("\n"))
            case "directive_end":
                return ""
            case "footnote_open":
                label, sign = text(token.info), text(footnote_sign(token.info))
                return f'<aside id="note:{label}"><span class="label">{sign}</span>'
            case "list_item_open":
                number = f' value="{int(token.info)}"' if token.info else ""
                paragraph = _first_paragraph(tokens, index)
                if paragraph and (task := TASK_BOX.match(paragraph.content.partition("\n")[0])):
                    paragraph.content = paragraph.content[task.end() :]
                    checked = " checked" * (task[1] != " ")
                    return f'<li class="task"{number}><input type="checkbox" disabled{checked}>'
                return f"<li{number}>"
            case "fence":
                return self._fence(token)
            case "code_block":
                return self._parts.fence("", token.content, True)
            case "math_block":
                if token.meta["closed"] and (formula := self._parts.math(token.content, True)):
                    before, after = (self._inline(token.meta[side]) for side in ("before", "after"))
                    return f'{before}<div class="math">{formula}{after}</div>\n'
                return _as_source("\n".join(token.meta["rows"]))
            case "table":
                return self._table(*token.meta["rows"])
            case "definition":
                return ""
        if not token.nesting and token.type != "hr":
            return _as_source(token.content)
        return "\n" * (token.nesting < 0) if token.hidden else _tag(token) + "\n"

    def _callout_title(self, line: str) -> str:
        name, start, end, details = callout_title(line)
        heading = ": ".join(filter(None, (text(name.title()), self._inline(line[start:end]))))
        return f'<p class="alert">{heading}{_as_label(f" {details}") if details else ""}</p>'

    def _fence(self, token: Token) -> str:
        lines = token.content.split("\n")
        slices = [Slice(0, line) for line in ("", *lines)]
        leaf = Leaf("fence", (), 0, slices, info=token.info, closed=False)
        count = len(leaf.options)
        code, label = "\n".join(lines[count:]), leaf.label
        if leaf.language == "math":
            code, label = leaf.argument + code, ""
        # A chunk's name and a directive's options show, though a plain fence's language does not.
        options = _as_options([label, *lines[:count]]) if token.info.startswith("{") else ""
        return options + self._parts.fence(leaf.language, code, token.meta["closed"])

    def _table(self, header: str, delimiter: str, *body: str) -> str:
        sides = columns_of(header, delimiter)

        def row(source: str, tag: str) -> str:
            cells = [cell for _, cell in split_cells(source, len(sides))]
            cells += [""] * (len(sides) - len(cells))
            return "<tr>{}</tr>\n".format(
                "".join(
                    f'<{tag} class="{side}">{self._inline(cell, in_cell=True)}</{tag}>'
                    for cell, side in zip(cells, sides + ["left"] * len(cells), strict=False)
                )
            )

        return f"<table>\n{row(header, 'th')}{''.join(row(line, 'td') for line in body)}</table>\n"

    def _inline(self, source: str, *, in_cell: bool = False) -> str:
        pieces: list[str] = []
        link_closers: list[str] = []
        for run in runs_of(source, self._references, self._literal, in_cell=in_cell):
            typed = source[run.start : run.end]
            if in_cell and run.kind in ("code", "wiki"):  # Even there a bar needs its backslash.
                typed = typed.replace("\\|", "|")
            match run.kind, run.value:
                case "code", _:
                    pieces.append(_as_code(typed))
                case "html", _:
                    pieces.append(f'<code class="source">{text(typed)}</code>')
                case "math", tex:
                    formula = self._parts.math(tex, typed.startswith(("$$", "\\[")))
                    pieces.append(formula or _as_code(typed))
                case "image", description:
                    pieces.append(self._parts.image(run.target, description, run.title))
                case "literal" | "wiki", _:
                    pieces.append(f'<span class="{run.kind}">{text(typed)}</span>')
                case "footnote", label:
                    sign = footnote_sign(label)
                    pieces.append(f'<sup><a href="#note:{text(label)}">{text(sign)}</a></sup>')
                case "sub" | "sup", words:
                    pieces.append(f"<{run.kind}>{text(words)}</{run.kind}>")
                case "quiet", words:
                    pieces.append(words and _as_label(words))
                case "reference", words:
                    pieces.append(text(words) + _as_label(f" ({run.target})"))
                case "break", _:
                    pieces.append("<br>")
                case "markup", "a":
                    opener = link(run.target, run.title)
                    pieces.append(opener or "")
                    link_closers.append("</a>" if opener else f" ({text(run.target)})")
                case "markup" | "target", "/a":
                    pieces.append(link_closers.pop())
                case "markup", tag:
                    pieces.append(tag and f"<{tag}>")
                case _, character:
                    words = character or typed
                    words = text(words) if link_closers else _linked(words)
                    pieces.append(words.replace("\n", "<br>\n"))
        return "".join(pieces)

    def _slug(self, heading: str) -> str:
        """As GitHub makes them, so that a table of contents works."""
        name = slug(heading)
        self._slugs[name] += 1
        return name if self._slugs[name] == 1 else f"{name}-{self._slugs[name] - 1}"


def _sections(found: list[Chunk]) -> Iterator[str]:
    """Whole blocks and lists. Given more at once, markdown-it is quadratic in lazy quotes."""
    pieces: list[str] = []
    for chunk in found:
        if pieces and not chunk.prologue and chunk.kind not in ("item", "gap"):
            yield "".join(pieces)
            pieces = []
        pieces.append(chunk.source)
    yield "".join(pieces)


def _first_paragraph(tokens: list[Token], container: int) -> Token | None:
    return tokens[container + 2] if tokens[container + 1].type == "paragraph_open" else None


def _linked(words: str) -> str:
    parts, position = [], 0
    for address in _ADDRESS.finditer(words):
        parts += [text(words[position : address.start()])]
        parts += [f"{link(address[0])}{text(address[0])}</a>"]
        position = address.end()
    return "".join(parts) + text(words[position:])


def _tag(token: Token) -> str:
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"


def _as_label(words: str) -> str:
    return f'<span class="label">{text(words)}</span>'


def _as_options(lines: list[str]) -> str:
    shown = [_as_label(words) for line in lines if (words := option_text(line))]
    return f"<p>{'<br>'.join(shown)}</p>\n" if shown else ""


def _as_code(source: str) -> str:
    return f"<code>{text(source)}</code>"


def _as_source(source: str) -> str:
    return f'<pre class="source">{text(source.rstrip())}</pre>\n'
