import base64
import re

import pytest
from picture_files import FLOWCHART, KITTY, deletions, settled, uploads

from richinput.pictures import backend
from richinput.pictures.lookup import Pictures
from richinput.rendering.pictures import Picture, PictureRequest
from richinput.terminal import graphics
from richinput.text.metrics import Metrics

FRACTION = r"\frac{a}{b}"


@pytest.fixture
def pictures():
    return Pictures()


def test_text_comes_first_and_the_picture_follows(pictures):
    pictures.begin(KITTY)
    assert pictures(PictureRequest("math", FRACTION, 60)) == Picture((), "drawing…", KITTY.ink)
    assert pictures.waiting
    picture = settled(pictures, "math", FRACTION)
    (upload,) = uploads(pictures.escapes())
    assert [Metrics().width(span.text) for (span,) in picture.rows] == [
        upload.columns
    ] * upload.rows
    assert settled(pictures, "math", FRACTION) == picture
    assert pictures.escapes() == ""


def test_without_graphics_math_starts_no_work(pictures):
    pictures.begin(KITTY._replace(graphics=None))
    assert pictures(PictureRequest("math", FRACTION, 60)) is None
    assert not pictures.waiting


def test_a_formula_is_drawn_again_only_when_it_no_longer_fits(pictures):
    tex = "a+b+c+d+e+f+g"
    wide = settled(pictures, "math", tex)
    assert settled(pictures, "math", tex, columns=40) == wide
    assert Metrics().width(settled(pictures, "math", tex, columns=18).rows[0][0].text) == 18
    assert settled(pictures, "math", tex, columns=5) == Picture(ink=KITTY.ink)


@pytest.mark.parametrize("depth", [8, 24])
def test_ids_do_not_repeat(depth):
    ids = [graphics.new_id(depth).number for _ in range(20_000)]
    assert len(set(ids)) == len(ids)
    assert all(0 < number >> 24 < 256 for number in ids)


def test_uploads_go_in_chunks_and_through_tmux():
    image, png = graphics.new_id(8), bytes(range(256)) * 40
    plain, wrapped = (graphics.upload(image, png, 2, 1, tmux) for tmux in (False, True))
    chunks = re.findall(";([^\x1b]*)\x1b", plain)
    assert max(map(len, chunks)) == 4096 and base64.b64decode("".join(chunks)) == png
    passed = re.findall("\x1bPtmux;((?:[^\x1b]|\x1b\x1b)*)\x1b\\\\", wrapped)
    assert "".join(passed).replace("\x1b\x1b", "\x1b") == plain


@pytest.mark.parametrize("change", [{"graphics": None}, {"mermaid": False}, {"depth": 24}])
def test_a_switch_removes_what_we_placed(pictures, change):
    settled(pictures, "mermaid", FLOWCHART)
    (upload,) = uploads(pictures.escapes())
    pictures.begin(KITTY._replace(**change))
    assert deletions(pictures.escapes()) == [upload.id]


def test_spare_uploads_are_bounded_and_printed_ones_stay(pictures, monkeypatch):
    monkeypatch.setattr(backend, "MAX_SPARE", 2)
    settled(pictures, "math", "p")
    (printed,) = uploads(pictures.printable(""))
    written = ""
    for number in range(6):
        settled(pictures, "math", number)
        written += pictures.escapes()
    ids = [upload.id for upload in uploads(written)]
    assert deletions(written) == ids[:3]
    assert deletions(pictures.close()) == ids[3:]
    assert printed.id not in ids


@pytest.mark.parametrize(("passthrough", "is_text"), [("on", True), ("all", False)])
def test_nothing_is_uploaded_where_tmux_would_drop_it(pictures, monkeypatch, passthrough, is_text):
    surface = KITTY._replace(passthrough=passthrough)
    monkeypatch.setattr(backend, "_PANE_SECONDS", 0)
    monkeypatch.setenv("TMUX_PANE", "%7")
    monkeypatch.setattr(backend, "run_tmux", lambda *arguments: "0" if "%7" in arguments else "1")
    assert (not settled(pictures, "math", FRACTION, surface).rows) == is_text
    rows = settled(pictures, "mermaid", FLOWCHART, surface).rows
    assert any("Draft" in span.text for row in rows for span in row) == is_text
    assert (not pictures.escapes()) == is_text
    monkeypatch.setattr(backend, "run_tmux", lambda *arguments: "1")
    assert settled(pictures, "math", FRACTION, surface).rows and pictures.escapes()
