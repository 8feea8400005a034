"""XML tags, MyST, MkDocs, R Markdown and Quarto, wherever Markdown is shown."""

import html
import re

import pytest
from prompt_toolkit.formatted_text import to_formatted_text
from typist import Typist, typed

from richinput import Config, render
from richinput.pictures.finding import pictures_in
from richinput.syntax.html import to_html
from richinput.testing import Key, drive

# Each source, and plain Markdown that shows as it should.
ALIKE = [
    ("```{note}\n*a*\n```\nb", "> [!note]\n> a\n<!---->b"),
    (":::tip\na\n\n- b\n:::", "> [!tip]\n> a\n>\n> - b"),
    (":::tip[Short *cut*]\n- a\n  :::\n\n- b", "> [!tip] Short cut\n> - a\n\n- b"),
    (":::{warning} Hot\n<div>\n:::", "> [!warning] Hot\n> <div>"),
    ('::: {.callout-tip title="T"}\n::: a\nb\n:::\nc\n:::', "> [!tip] T\n> > [!a]\n> > b\n<>c"),
    ("````{prf:theorem} T\n```py\nx\n```\n````", "> [!theorem] T\n> ```py\n> x\n> ```"),
    ("```{exercise-start}\n:label: e\n```", "> [!exercise-start]\n> label: e"),
    ("```{note}\n---\nname: e\n---\na\n```", "> [!note]\n> name: e\n> a"),
    ('!!! note "Title"\n\n    *a*\n\n    b\n\nc', "> [!note] Title\n> a\n>\n> b\n\nc"),
    ("??? info\n    a", "> [!info]\n> a"),
    ('=== "A"\n    a\n\n=== "B"\n    b', "> [!tab] A\n> a\n\n> [!tab] B\n> b"),
    ("/// tip | T\na\n///", "> [!tip] T\n> a"),
    ("- a\n  :::tip\n  b\n  :::\n- c", "- a\n  > [!tip]\n  > b\n- c"),
    ("```{code-cell} python\nx = *a*\n```", "```python\nx = *a*\n```"),
    (":::{code-block} c\n:name: n\n*a*\n:::", "```c\nname: n\n*a*\n```"),
    ("```{r name, echo=FALSE}\n# *a*\n```", "```r name, echo=FALSE\n# *a*\n```"),
    ("```{python}\n# *a*\n```", "```python\n# *a*\n```"),
    ("```math\n:label: eq1\nx^2\n```", "$$x^2$$"),
    ("```{math}\n:label: eq1\n\nx^2\n```", "$$x^2$$\nlabel: eq1"),
    ("```{math} x^2\n```", "$$x^2$$"),
    ("{math}`x^2`, {eq}`e` H{sub}`2`", "$x^2$, (e) H<sub>2</sub>"),
    ("{cite}`k` {doc}`a b <c>` {py:class}`d`", "[k] a b (c) d"),
    ("(target)=\n# Title", "(target)\n## Title".replace("\n## ", "\n<!---->\n# ")),
    ("# Title {#id .c}", "# Title #id .c"),
    ('![a](b.png){ width="30" } [c]{.d}', '![a](b.png) width="30" c .d'),
    ("[`A`][p.A] and \\@ref(fig:b)", "A (p.A) and fig:b"),
    ('[`A` b][pkg.mod]\n--8<-- "c.md"', "A b (pkg.mod)\ninclude c.md"),
    ("```{figure} a.png\n:name: n\n\n*b*\n```", "![](a.png)\nname: n\n\nb"),
    ('+++\ntitle = "a"\n+++\nb', '---\ntitle: "a"\n---\nb'),
    ("a\n\n+++\n\nb", "a\n\n***\n\nb"),
]
SOURCES = [source for source, _ in ALIKE]


def rows(source):
    shown = render(source, 40).plain.replace("<!---->\n", "").replace("<!---->", "")
    return shown.replace("│ │ <>", "│ ").replace('title = "', 'title: "').split("\n")


@pytest.mark.parametrize(("source", "plain"), ALIKE)
def test_it_shows_as_the_markdown_that_it_stands_for(source, plain):
    assert rows(source) == rows(plain)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<rules>\n- be **brief**\n</rules>", "<rules>\n• be brief\n</rules>"),
        ('a\n<b c="d">\n*e*\n</b>\n*f*', 'a\n<b c="d">\ne\n</b>\nf'),
        ("<a>\n  <b>\n    - *c*\n  </b>\n</a>", "<a>\n  <b>\n    • c\n  </b>\n</a>"),
        ("<log>\n  a:\n    *b*\n</log>", "<log>\n  a:\n    b\n</log>"),
        ("<summary>\n**a**\n</summary>", "<summary>\na\n</summary>"),
        ("<div markdown>\n**a**\n</div>", "<div markdown>\na\n</div>"),
        ("<div>\n**a**\n</div>", "<div>\n**a**\n</div>"),
    ],
)
def test_tags_show_as_typed_around_markdown(source, expected):
    assert render(source).plain == expected


@pytest.mark.parametrize(
    "source",
    [
        "!!! this is wrong",
        "=== FAILURES ===",
        ":::",
        "/// Returns the size.",
        "+++ b/file.py",
        "echo ${#a} {.a,.b} x = { .y }",
        "f() { a=1 }",
        "grid[i][j], [a-z][a-z0-9] and (a)= b",
    ],
)
def test_what_only_looks_like_them_is_text(source):
    assert render(source).plain == source


@pytest.mark.parametrize(
    ("source", "text", "role"),
    [
        ("# A {#id}", "#id", "label"),
        ("(t)=\n# A", "(t)", "label"),
        ("{ref}`name`", "name", "label"),
        (":::{tip}\n:class: c\n:::", "class: c", "label"),
        ("```{r a}\nx <- TRUE\n```", "TRUE", "token.number"),
        ("```{code-cell} ipython3\nimport a\n```", "import", "token.keyword"),
        ("+++\na = 1\n+++", "1", "token.number"),
        ("!!! danger\n    a", "Danger", "alert.caution"),
    ],
)
def test_roles(source, text, role):
    style = next(style for style, shown in to_formatted_text(render(source)) if text in shown)
    assert f"class:richinput.{role}" in style.split()


@pytest.mark.parametrize(
    ("opener", "indent", "closer", "prefix"),
    [(":::tip", "", ":::", "│ "), ("!!! tip", "    ", "", "│ "), ("<a>", "    ", "</a>", "    ")],
)
def test_a_long_directive_holds_all_its_pieces(opener, indent, closer, prefix):
    body = f"{indent}*a*\n\n{indent}- b\n\n" * 40
    shown = render(f"{opener}\n{body}{closer}\n\n*end*").plain.split("\n")
    assert (shown.count(prefix + "a"), shown.count(prefix + "• b"), shown[-1]) == (40, 40, "end")


class Parts:
    def math(self, tex, display):
        return "<math></math>"

    def fence(self, language, code, closed):
        return f"<pre>{html.escape(code)}</pre>"

    def image(self, reference, description, title):
        return f"<img src={reference}>"

    def paragraph(self, source):
        return None


@pytest.mark.parametrize("source", SOURCES)
def test_the_html_page_shows_no_markup(source):
    page = to_html(source, Parts())
    assert not re.search(r":::|!!!|\?\?\?|===|///|```|\+\+\+|[{}]|\)=", page)
    for tag in ("blockquote", "figure", "div"):
        assert page.count(f"<{tag}") == page.count(f"</{tag}>")


def test_a_figure_is_a_picture():
    found = pictures_in("```{figure} a.png\n:name: n\n```\n:::{math}\n:label: b\nx\n:::", Config())
    assert [(each.kind, each.source) for each in found] == [("image", "a.png"), ("math", "x")]


@pytest.mark.parametrize(
    "source", [*SOURCES, "<rules>\n- be **brief**\n</rules>", "<log>\n  at a\n</log>"]
)
def test_typing_it_submits_it(source):
    assert Typist().retype(source).source == source


@pytest.mark.parametrize("before", ["[^1]: note\n\n    ", "!!! note\n    ", ":::tip\n", "<a>\n"])
def test_a_list_goes_on_inside(before):
    indent = before.rpartition("\n")[2]
    assert typed("\n", f"{before}- a‸") == f"{before}- a\n{indent}- ‸"


@pytest.mark.parametrize(
    ("ups", "expected"),
    [
        (2, ["│ ✓ Tip: T", "│ name: n", "│ a", "╰ :::", "", "end"]),
        (4, ["│ ✓ Tip: T", "│ :name: n", "│ a", "╰", "", "end"]),
        (5, ["│ :::{tip} T", "│ name: n", "│ a", "╰", "", "end"]),
    ],
)
def test_by_span_only_the_line_at_the_caret_opens(ups, expected):
    source = ":::{tip} T\n:name: n\na\n:::\n\nend"
    shown = drive([Key("up", ups)], default=source, config=Config(reveal="span"))
    assert [row.removeprefix("> ") for row in shown.rows] == expected


@pytest.mark.parametrize("source", ["::: tip\n\na\n\nb\n\n:::", "!!! tip\n\n    a\n\n    b"])
def test_a_callout_is_printed_without_its_padding(source):
    assert render(source).plain == "│ ✓ Tip\n│ a\n│\n│ b"


@pytest.mark.parametrize("name", ["ns:rules", "规则", "system prompt"])
def test_any_closing_tag_ends_a_list(name):
    source = f"<{name}>\n- *a*\n</{name}>"
    assert render(source).plain == f"<{name}>\n• a\n</{name}>"
    assert Typist().retype(source).source == source
