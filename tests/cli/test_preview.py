import os
import re
import shutil
import subprocess
import threading
import webbrowser
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import corpus
import pytest
from PIL import Image

from richinput import render


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.elements, self.text = html, [], ""
        self.feed(html.partition("<body>")[2])

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted, attribute):
        return [found.get(attribute) for tag, found in self.elements if tag == wanted]


@pytest.fixture
def page(run):
    def page(source, *flags, name="note.md"):
        Path(name).write_text(source, encoding="utf-8")
        code, out, _ = run("preview", name, "--output", "page.html", *flags)
        assert (code, out) == (0, "")
        return Page(Path("page.html").read_text(encoding="utf-8"))

    return page


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("# A *b*\n# A b", '<h1 id="a-b">A <em>b</em></h1>\n<h1 id="a-b-1">'),
        ("one\ntwo", "one<br>\ntwo"),
        ("3. a\n3. b", '<li value="3">a\n</li>\n<li value="3">b'),
        ("- [x] a", '<input type="checkbox" disabled checked>a'),
        ("> [!tip]\n> a", '<blockquote class="tip"><p class="alert">Tip</p><p>\na</p>'),
        ("a|b\n-|-:\n`x\\|y`|2", '<code>x|y</code></td><td class="right">2</td>'),
        ("[a][r]\n\n[r]: /b 't'", '<a href="/b" title="t">a</a>'),
        ("see http://a.test/b_c_d.", '<a href="http://a.test/b_c_d">http://a.test/b_c_d</a>.'),
        ("```py\nif a<b:\n```", '<span style="color: var(--token-keyword)">if </span>a&lt;b:'),
        ("$\\frac{a}{b}$", "<mfrac>"),
        ("```math\n\\sqrt{x}\n```", "<msqrt>"),
        ("\\(\\nope\\) $5 and $6", "<code>\\(\\nope\\)</code> $5 and $6"),
        ("$$\nx^2", '<pre class="source">$$\nx^2</pre>'),
        ("```math\nx^2", "<pre><code>x^2</code></pre>"),
        ("---\na: b\n---", '<pre class="source">a: b</pre>'),
        ("a\n\n---\nb: c\n---", '<hr>\n<h2 id="b-c">'),
        ("<!-- kept -->", "&lt;!-- kept --&gt;"),
    ],
)
def test_the_dialect(page, source, html):
    assert html in page(source).html


def test_nothing_typed_becomes_markup(page):
    made = page(
        "<script>one()</script>\n\n<img src=x onerror=two()> <style>b{}</style>\n\n"
        '[a](javascript:three()) [b](< JaVa&#9;Script:four()>) <data:text/html,x> [c](x "\\" on=")'
        '\n\n![" onload="five()](data:image/png;base64,"x) $\\text{<script>six()</script>}$\n\n'
        '```"><script>\n</pre><script>seven()\n```\n\n# "><b \x1b[2J &#x202e;'
    )
    assert not {"script", "style", "b"} & {tag for tag, _ in made.elements}
    assert not [name for _, found in made.elements for name in found if name.startswith("on")]
    assert made.all("a", "href") == ["x"]
    assert not re.search("[\x1b\u202e]", made.html)
    for word in ("one()", "two()", "three()", "four()", "six()", "seven()"):
        assert word in made.text


def test_images_resolve_beside_the_document(page, home):
    (home / "notes").mkdir()
    for path in (home / "notes/in.png", home / "out.png"):
        Image.new("RGB", (2, 2)).save(path)
    (home / "notes/link.png").symlink_to("../out.png")
    (home / "notes/text.png").write_text("secret")
    source = "![](in.png) " * 5 + "![](../out.png) ![](link.png) ![](text.png) ![](no.png)"
    made = page(source, name=home / "notes/a.md")
    assert [address[:15] for address in made.all("img", "src")] == ["data:image/png;"] * 5
    assert made.text.count("needs --outside-images") == 2
    assert "no.png — file not found" in made.text
    assert len(page(source, "--outside-images", name=home / "notes/a.md").all("img", "src")) == 7


@pytest.mark.parametrize("sign", [".git", ".obsidian"])
def test_images_come_only_from_the_documents_repository_or_vault(page, home, monkeypatch, sign):
    monkeypatch.chdir(home)
    monkeypatch.setenv("HOME", str(home))
    for folder in (sign, "Downloads", "Pictures", f"notes/{sign}", "notes/day"):
        (home / folder).mkdir(parents=True)
    for path in ("Pictures/id.png", "notes/plot.png"):
        Image.new("RGB", (2, 2)).save(path)
    assert not page("![](../Pictures/id.png)", name="Downloads/x.md").all("img", "src")
    assert page("![](../plot.png)", name="notes/day/x.md").all("img", "src")


def test_a_cells_formula_is_the_same_as_in_the_terminal(page):
    source = "|h|\n|-|\n|$\\|x\\|$ $|y|$|\n"
    assert "‖x‖ |y|" in render(source).plain
    assert "‖x‖ |y|" in page(source).text


def test_diagrams(page):
    pytest.importorskip("merman")
    made = page("```mermaid\ngraph LR\nA-->B\n```\n\n```mermaid\nnonsense\n```")
    assert [address[:19] for address in made.all("img", "src")] == ["data:image/svg+xml;"]
    assert "nonsense" in made.text


def test_the_page_opens_in_the_browser(run, monkeypatch):
    Path("a.md").write_text("# Hello")
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    assert run("preview", "a.md") == (0, "", "")
    assert "Hello</h1>" in Path(opened[0].removeprefix("file://")).read_text()
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    code, _, error = run("preview", "a.md")
    assert code == 1
    assert opened[0].removeprefix("file://") in error


def test_the_output_is_never_the_document(run):
    Path("a.md").write_text("# Hello")
    assert run("preview", "a.md", "-o", "./a.md")[::2] == (
        1,
        "richinput: a.md: is the document itself\n",
    )
    assert "Hello</h1>" in run("preview", "a.md", "-o", "-")[1]


def test_nor_is_it_the_document_on_stdin(spawn):
    Path("a.md").write_text("# Hello")
    with open("a.md") as document:
        _, error = spawn("preview", "-", "-o", "a.md", stdin=document).communicate()
    assert b"is the document itself" in error
    assert Path("a.md").read_text() == "# Hello"


def test_the_specification_keeps_its_words(page):
    for example in corpus.records("commonmark.json")[::3]:
        shown = page(example["markdown"]).text
        for word in re.findall("[a-z]{3,}", Page("<body>" + example["html"]).text):
            assert word in shown, example["markdown"]


@pytest.fixture
def server():
    """Its address, and the paths that were asked of it."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.parametrize(("flags", "requests"), [((), []), (("--remote-images",), ["/image.png"])])
def test_the_browser_makes_no_request_unless_asked(page, server, home, flags, requests):
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    address, asked = server
    page(
        f"![a]({address}/image.png) [b]({address}/link) $x^2$\n\n"
        f'<img src="{address}/raw.png"> <link rel="stylesheet" href="{address}/style">\n\n'
        f'<script src="{address}/script"></script>\n\n'
        f"```mermaid\ngraph LR\nA[\"<img src='{address}/label.png'>\"]\n```\n",
        *flags,
    )
    command = [chromium, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
    command += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    command += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    command += ["--no-sandbox"] * (os.geteuid() == 0)
    command += [f"--user-data-dir={home / 'chromium'}", "--dump-dom"]
    shown = subprocess.run(
        [*command, Path("page.html").absolute().as_uri()], capture_output=True, timeout=120
    )
    assert b"<msup>" in shown.stdout
    assert asked == requests
