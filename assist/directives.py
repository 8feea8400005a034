"""Blocks that have a name and hold Markdown, however a dialect writes them.

MyST, Pandoc, Quarto and Docusaurus put them between fences. MkDocs indents them under their first
line, and prompts put them after an XML tag. The planner and the Markdown parser both use this.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple

from assist.grammar import closes_fence, opening_html

# The characters that a directive's first or last line can start with.
SIGNS = "`~:/!?=<"
_MAX_OPTIONS = 32

# After these names, MyST gives the language.
CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode", "raw")
# Fences whose text is not Markdown: MyST's directives, and the languages that knitr and Quarto run.
_VERBATIM = frozenset(
    """math mermaid graphviz eval-rst toctree include literalinclude csv-table raw-cell doctest
    testcode testoutput jupyter-execute ipython ipython3 tikz dot embed verbatim comment cat
    r rscript rcpp python py python3 julia octave matlab stata sas stan sql ojs d3 js javascript ts
    typescript node coffee bash sh zsh shell powershell awk sed perl ruby php lua c cc cpp c++
    csharp go rust java kotlin scala groovy swift haskell lein fortran fortran95 css scss sass html
    xml json yaml toml ini tex latex text txt console diff""".split()  # noqa: SIM905
).union(CODE_DIRECTIVES)

_NAME = r"(?P<name>[A-Za-z][\w-]*)"
_KNOWN = r"(?P<name>note|info|tip|hint|important|warning|caution|danger|example|question)"
_ATTRIBUTE = r"""\s+[A-Za-z_:][\w:.-]*(?:\s*=\s*(?:[^"'=<>`\s]+|'[^']*'|"[^"]*"))?"""
# By the line's first character. A form with a marker is fenced, and one without is indented.
_MYST = r"(?P<marker>`{3,}(?!.*`)|~{3,}|:{3,}) *\{(?P<name>[A-Za-z][\w:+-]*)\} *(?P<title>.*)"
_ADMONITIONS = (
    rf"""(?:!!!|\?\?\?\+?) ?{_NAME}(?:(?P<details>(?: [a-z-]+)*) +["'](?P<title>.*)["'])?""",
    rf"(?:!!!|\?\?\?\+?) (?i:{_KNOWN}) +(?P<title>.*)",
)
_FORMS = {
    "`": (_MYST,),
    "~": (_MYST,),
    ":": (
        _MYST,
        r"(?P<marker>:{3,}) *\{(?P<details>.*)\}[ :]*",
        r"::: ?(?P<title>\w+(?:\.\w+)+)",
        rf"(?P<marker>:{{3,}}) *{_NAME}(?:[ \[](?P<title>[^{{]*?)\]?)?"
        r"(?: ?\{(?P<details>.*)\})?[ :]*",
    ),
    "/": (r"(?P<marker>/{3,}) (?P<name>[a-z][a-z-]*)(?: \| (?P<title>.*))?",),
    "!": _ADMONITIONS,
    "?": _ADMONITIONS,
    "=": (r"""===[+!]* ["'](?P<title>.*)["']""",),
}
# Prompts name their tags in any script, with a namespace, or in several words.
_TAG_NAME = r"(?!(?i:mailto|tel):)[^\W\d][\w-]*(?::[^\W\d][\w-]*)?"
_TAG = re.compile(rf"<(?:{_TAG_NAME}(?:{_ATTRIBUTE})*\s*/?|/{_TAG_NAME}(?: [\w-]+)*\s*)>")
_OPTION = re.compile(r":[\w-]+:(?:\s|$)")


class Directive(NamedTuple):
    """What a directive's first line says."""

    form: Literal["fenced", "indented", "tag"]
    marker: str = ""
    name: str = ""
    # Where the author's title, or a figure's path, is in the line.
    title: tuple[int, int] = (0, 0)
    # Any further attributes.
    details: str = ""
    takes_options: bool = False

    @property
    def is_figure(self) -> bool:
        return self.name in ("figure", "image") and self.title[0] < self.title[1]

    @property
    def is_callout(self) -> bool:
        return self.form != "tag" and not self.is_figure

    def body_indent(self, line: str, own_indent: int, indent_below: int) -> int:
        """How far its body is indented. After an opening tag, the line below decides that."""
        if self.form != "tag":
            return 4 if self.form == "indented" else 0
        is_opening = not (line.startswith("</") or line.rstrip().endswith("/>"))
        return indent_below if is_opening and indent_below > own_indent else 0

    def is_closed_by(self, line: str) -> bool:
        """Pandoc does not ask that a closer have as many colons as its opener."""
        return closes_fence(line, ":::" if self.marker[0] == ":" else self.marker)


def opening_directive(line: str) -> Directive | None:
    """Returns the directive that `line` opens. A fence of code opens none."""
    line = line.rstrip(" \t")
    if line.startswith("<"):
        return Directive("tag") if _TAG.fullmatch(line) and opening_html(line) is None else None
    if line[:3] != line[:1] * 3 or len(line) > 1000 or (line[:1] in "`~" and "{" not in line):
        return None
    for form in _FORMS.get(line[:1], ()):
        if match := re.fullmatch(form, line):
            return _read(match, is_myst=form is _MYST)
    return None


def _read(match: re.Match[str], *, is_myst: bool) -> Directive | None:
    parts = match.groupdict("")
    marker, details = parts.get("marker", ""), parts.get("details", "")
    name = "tab" if match[0][0] == "=" else parts.get("name", "").lower()
    if is_myst and name in _VERBATIM:
        return None
    title = match.span("title") if parts.get("title") else (0, 0)
    if given := re.search(r"""(?<!\S)(?:title|name)=(["'])(.*?)\1""", details):
        title = match.start("details") + given.start(2), match.start("details") + given.end(2)
        details = details.replace(given[0], "")
    if not name and (first_class := re.search(r"(?<!\S)\.([\w-]+)", details)):
        name, details = first_class[1].lower(), details.replace(first_class[0], "", 1)
    name = name.rpartition(":")[2].removeprefix("callout-")
    if name == "admonition" and title != (0, 0):
        name = ""
    form: Literal["fenced", "indented"] = "fenced" if marker else "indented"
    return Directive(form, marker, name, title, " ".join(details.split()), is_myst)


def count_options(lines: Iterable[str]) -> int:
    """Counts the options that start MyST's directives: `:name: value`, or YAML between dashes."""
    count, in_yaml = 0, False
    for line in map(str.strip, islice(lines, _MAX_OPTIONS)):
        if line == "---" and (in_yaml or not count):
            if in_yaml:
                return count + 1
            in_yaml = True
        elif not (line.strip("`~:") if in_yaml else _OPTION.match(line)):
            break
        count += 1
    return count
