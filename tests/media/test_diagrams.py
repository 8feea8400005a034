import base64
import io
import sys

import corpus
import pytest
from picture_files import FLOWCHART, write_image
from PIL import Image

from richinput.media import diagrams
from richinput.media.jobs import Job, PictureError, Target
from richinput.media.painting import paint
from richinput.pictures.embedding import Embedder

PIXELS = Target(80, 20, background="dark")
TEXT = PIXELS._replace(form="text")


def image_of(source, target=PIXELS):
    return Image.open(io.BytesIO(paint(Job("mermaid", source, target)).png))


def text_of(source, target=TEXT):
    cells = paint(Job("mermaid", source, target)).cells
    return "\n".join("".join(span.text for span in row) for row in cells)


def without(monkeypatch, *modules):
    diagrams._render.cache_clear()
    for module in modules:
        monkeypatch.setitem(sys.modules, module, None)


def test_every_kind_is_drawn():
    examples = {record["type"]: record["src"] for record in corpus.records("mermaid.jsonl")[::-1]}
    assert len(examples) == 27
    for kind, source in examples.items():
        assert len(image_of(source, Target(30, 8)).getcolors(10**6)) > 8, kind


def test_labels_are_painted():
    assert image_of(FLOWCHART).tobytes() != image_of(FLOWCHART.replace("Draft", "Dratf")).tobytes()


def test_it_gets_a_ground_unless_its_colours_suit_the_terminal():
    assert image_of(FLOWCHART).getpixel((0, 0))[3] == 0
    assert image_of(FLOWCHART, PIXELS._replace(background=None)).getpixel((0, 0)) == (255,) * 4
    assert image_of(FLOWCHART + "\n  style A fill:#fdd").getpixel((0, 0)) == (255,) * 4


@pytest.mark.parametrize("target", [PIXELS, TEXT])
def test_malformed_code_gives_a_one_line_reason(target):
    with pytest.raises(PictureError, match=r"\AUnterminated node label[^\n]*\Z"):
        paint(Job("mermaid", "flowchart LR\n  A[Draft --> B", target))


@pytest.mark.parametrize(
    "node",
    [
        "A[\"<img src='{}'>x\"]",
        "A[\"<svg><image href='{}' width='40' height='40'/></svg>x\"]",
    ],
)
def test_a_diagram_loads_no_file(tmp_path, node):
    path = write_image(tmp_path / "a.png", "#ff00ff")
    drawing = paint(Job("mermaid", "flowchart LR\n  " + node.format(path), PIXELS))
    colors = Image.open(io.BytesIO(drawing.png)).getcolors(10**6)
    assert (255, 0, 255, 255) not in [color for _, color in colors]


def test_an_image_node_is_refused(tmp_path):
    node = f'A@{{ img: "{write_image(tmp_path / "a.png")}", h: 60 }}'
    with pytest.raises(PictureError, match="cannot load images"):
        paint(Job("mermaid", f"flowchart LR\n  {node}", PIXELS))


def test_an_svg_that_names_a_file_is_refused(monkeypatch):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="a.png"/></svg>'
    monkeypatch.setattr(diagrams, "_render", lambda source, dark: svg)
    with pytest.raises(PictureError, match="cannot load"):
        diagrams.to_svg("", False)


def test_a_diagram_with_no_size_has_a_reason():
    with pytest.raises(PictureError, match="nothing to draw"):
        image_of("info")


def test_a_label_with_no_font_falls_back_to_text():
    rare = "\U00030001"  # A Chinese character that next to no font has.
    assert rare in text_of(f"flowchart LR\n  A[{rare}] --> B", PIXELS)


def test_the_text_form_tightens_to_fit_and_else_says_what_it_needs():
    roomy, tight = text_of(FLOWCHART), text_of(FLOWCHART, TEXT._replace(columns=22))
    assert "Draft" in tight and "Review" in tight and "►" in tight
    assert max(map(len, tight.split("\n"))) <= 22 < max(map(len, roomy.split("\n")))
    with pytest.raises(PictureError, match=r"needs \d+ columns"):
        text_of(FLOWCHART, TEXT._replace(columns=10))


def test_a_text_form_that_drops_a_word_is_refused(monkeypatch):
    import termaid

    draw = termaid.render_styled
    monkeypatch.setattr(termaid, "render_styled", lambda _, **options: draw("graph LR\nDraft"))
    with pytest.raises(PictureError, match="leave something out"):
        text_of(FLOWCHART)


def test_without_the_pixel_engine_text_is_still_checked(monkeypatch):
    without(monkeypatch, "merman")
    assert "Review" in text_of(FLOWCHART, PIXELS)
    with pytest.raises(PictureError, match="not closed"):
        text_of("flowchart LR\n  A[Draft --> B")


@pytest.mark.parametrize("target", [PIXELS, TEXT])
def test_a_missing_extra_is_a_reason(monkeypatch, target):
    without(monkeypatch, "merman", "termaid", "resvg_py")
    with pytest.raises(PictureError, match="needs the mermaid extra"):
        paint(Job("mermaid", FLOWCHART, target))


def test_an_embedded_diagram_keeps_no_link():
    url = Embedder().diagram_url(FLOWCHART + '\n  click A "https://example.com/"')
    svg = base64.b64decode(url.removeprefix("data:image/svg+xml;base64,")).decode()
    assert "Review" in svg and 'href="https' not in svg
