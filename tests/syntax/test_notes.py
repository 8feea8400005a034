"""Callouts, footnotes, wiki links and loosely written blocks, wherever Markdown is shown."""

import pytest
from note_samples import NOTES, WELL_FORMED
from prompt_toolkit.formatted_text import to_formatted_text

from richinput import Config, render
from richinput.syntax.html import to_html
from richinput.syntax.inlines import runs_of
from richinput.testing import Key, drive


def style_of(source, text):
    return next(style for style, shown in to_formatted_text(render(source)) if text in shown)


@pytest.mark.parametrize(("source", "expected"), NOTES + WELL_FORMED)
def test_rows(source, expected):
    assert render(source, 30).plain.split("\n") == expected


@pytest.mark.parametrize(
    ("source", "text", "role"),
    [
        ("a ==b== c", "b", "highlight"),
        ("a [[Page|b]]", "Page", "link"),
        ("a[^note]", "note", "link"),
        ("<kbd>Esc</kbd>", "Esc", "key"),
        ("> [!bug] a", "Bug", "alert.caution"),
        ("> [!recipe]\n" + "> a\n" * 60 + ">\n> last", "Recipe", "alert.note"),
    ],
)
def test_roles(source, text, role):
    assert f"class:richinput.{role}" in style_of(source, text).split()


@pytest.mark.parametrize("text", ["[[1, 2]]", "[[a,b]]", "[[ -f x ]]", "m[[i]]", "[[:alpha:]]"])
def test_arrays_and_shell_tests_are_not_wiki_links(text):
    assert [run.kind for run in runs_of(text, {})] == ["text"]


def test_long_loose_blocks_keep_one_frame():
    nested = "```markdown\n```sh\n" + "ls\n" * 40 + "```\n" + "in\n" * 40 + "```\n*out*"
    unindented = "- ```py\n" + "if a:\n    b\n" * 40 + "  ```\n- *out*"
    rows = render(nested).plain.split("\n")
    assert [number for number, row in enumerate(rows) if "─" in row] == [0, 83]
    assert rows[84:] == ["out"]
    shown = render(unindented).plain
    assert (shown.count("╭"), shown.count("╰")) == (1, 1) and shown.endswith("out")
    assert shown.count("  │     b\n") == 40


@pytest.mark.parametrize("reveal", ["block", "span"])
def test_the_field_shows_them(reveal):
    source = "\n\n.\n\n".join(source for source, _ in NOTES) + "\n\nend"
    options = {"default": source, "rows": 200, "config": Config(reveal=reveal)}
    rows = drive([], **options).rows
    assert {"│ ✓ Tip: Short cut", "This is vital too here", "[1] A source.", "│ c │", "So:"} <= {
        row.removeprefix("> ") for row in rows
    }


@pytest.mark.parametrize(
    ("source", "key", "row"),
    [
        ("==a== b <kbd>c</kbd> d", Key("left", 3), "a b <kbd>c</kbd> d"),
        ("==a== b <kbd>c</kbd> d", Key("left", 19), "==a== b c d"),
        ("x<sup>2</sup> and y[^1] z", Key("left", 3), "x² and y[^1] z"),
        ("> [!tip] *T*\n> b", Key("up"), "│ [!tip] *T*"),
        ("[^1]: *a* b", Key("left", 9), "[^1]: a b"),
        ("|h|\n|-|\n|a<br>b|\n\nxyz", Key("up", 2), "│ a<br>b │"),
    ],
)
def test_by_span_only_the_construct_at_the_caret_opens(source, key, row):
    shown = drive([key], default=source, config=Config(reveal="span"))
    assert row in [each.removeprefix("> ") for each in shown.rows]


class Parts:
    def math(self, tex, display):
        return f"<math>{''.join(tex.split())}</math>"

    def fence(self, language, code, closed):
        return f"<pre>{code}</pre>"

    def image(self, reference, description, title):
        return f"<img {reference}>"

    def paragraph(self, source):
        return None


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("> [!bug]- A *b*\n> c", '"caution"><p class="alert">Bug: A <em>b</em></p>'),
        ("==a==", "<mark>a</mark>"),
        ("[[a<b|c]]", '<span class="wiki">[[a&lt;b|c]]</span>'),
        ("![[a b.png|40]]", "<img a b.png>"),
        ("a[^1]", '<sup><a href="#note:1">[1]</a></sup>'),
        ("[^1]: b", '<aside id="note:1"><span class="label">[1]</span><p>\nb</p>'),
        ("a<SUP>&</SUP> <kbd>b</kbd>", "a<sup>&amp;</sup> <kbd>b</kbd>"),
        ("<kbd onclick=x>b</kbd>", "&lt;kbd onclick=x&gt;"),
        ("|a|b|\n|-|\n|c<br>d|e|", 'c<br>d</td><td class="left">e'),
        ("*So* $$\nx\n\n=y\n$$", '<em>So</em> <div class="math"><math>x=y</math>'),
        ("- ```\na\n```\n- b", "<pre>a\n</pre></li>\n<li>b"),
        ("```md\n```c\n```\n```\nb", "<pre>```c\n```\n</pre><p>"),
    ],
)
def test_the_html_page(source, part):
    assert part in to_html(source, Parts())
