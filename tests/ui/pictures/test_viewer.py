import base64

import pytest
from picture_files import FLOWCHART, deletions, ids_on, uploads, write_image
from PIL import Image
from prompt_toolkit import PromptSession

from richinput.config import Config
from richinput.media.jobs import Target, View
from richinput.rendering.pictures import PictureRequest
from richinput.testing import Driver, Key, Raw
from richinput.ui.pictures.viewer import Camera, open_viewer
from richinput.ui.tty.link import TerminalLink

KITTY = {"name": "kitty(0.41.1)"}
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@pytest.fixture(autouse=True)
def halves(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    image = Image.new("RGB", (600, 200), "red")
    image.paste("blue", (300, 0, 600, 200))
    image.save("halves.png")


def prompt(**options):
    return Driver(host=PromptSession, default="my draft", columns=60, rows=12, **options)


def view(driver, *requests):
    driver.call(lambda: (TerminalLink.of(driver.app), driver.app.invalidate()))
    requests = [PictureRequest(kind, source, 0) for kind, source in requests]
    driver.call(open_viewer, driver.app, requests, 0, Config())


def shown_after(driver, *steps):
    before = ids_on(driver.screen())
    driver.send(*steps).wait_until(lambda screen: ids_on(screen) - before)
    (shown,) = ids_on(driver.screen())
    return next(each.image for each in uploads(driver._emulator.written) if each.id == shown)


def edges(image):
    return image.getpixel((2, 100)), image.getpixel((image.width - 3, 100))


def test_keys_zoom_and_pan_and_closing_restores_the_prompt():
    with prompt(terminal=KITTY) as driver:
        before = driver.send(Key("left", 3)).screen()
        view(driver, ("image", "halves.png"))
        driver.wait_until(ids_on)
        assert edges(shown_after(driver, Raw("+++"))) == (RED, BLUE)
        assert "halves.png · zoom 3.38×" in driver.screen().text
        assert edges(shown_after(driver, Raw("l" * 20))) == (BLUE, BLUE)
        after = driver.send("q").screen()
        assert (after.rows, after.cursor, after.caret) == (before.rows, before.cursor, before.caret)
        written = driver._emulator.written
        assert set(deletions(written)) == {upload.id for upload in uploads(written)}
        assert driver.send("x").screen().source == "my drxaft"


def test_only_the_latest_view_is_drawn():
    with prompt(terminal=KITTY) as driver:
        view(driver, ("math", "x^2"))
        driver.wait_until(ids_on)
        shown_after(driver, Raw("++++++"))
        assert len(uploads(driver._emulator.written)) == 2


def test_the_wheel_zooms_at_the_pointer_and_dragging_pans():
    with prompt(terminal=KITTY) as driver:
        view(driver, ("image", "halves.png"))
        driver.wait_until(ids_on)
        assert edges(shown_after(driver, Raw("\x1b[<64;2;5M" * 5))) == (RED, RED)
        drag = Raw("\x1b[<0;50;5M\x1b[<32;2;5M\x1b[<0;2;5m")
        assert edges(shown_after(driver, drag)) == (RED, BLUE)


def test_without_graphics_it_shows_half_blocks_and_scrolls_a_text_diagram():
    wide = FLOWCHART + " --> C[Amend] --> D[Approve] --> E[Publish] --> F[Archive]"
    with prompt() as driver:
        view(driver, ("image", "halves.png"), ("mermaid", wide))
        driver.wait_until(lambda screen: "half-block preview" in screen.text)
        assert "▀" in driver.screen().text
        driver.send("n").wait_until(lambda screen: "Draft" in screen.text)
        assert "Archive" not in driver.screen().text
        assert "Archive" in driver.send("l" * 9, "c").screen().text
        assert base64.b64encode(wide.encode()) in driver._emulator.written


def test_a_failure_is_named():
    with prompt() as driver:
        view(driver, ("image", "gone.png"))
        driver.wait_until(lambda screen: "file not found" in screen.text)
        assert driver.send("+l", Key("c-c")).screen().rows == ["my draft"]


@pytest.mark.parametrize(("answer", "outcome"), [("y", "▀"), ("n", "not loaded")])
def test_an_outside_file_is_asked_for(tmp_path, answer, outcome):
    path = write_image(tmp_path / "far.png")
    with prompt() as driver:
        view(driver, ("image", "../far.png"))
        driver.wait_until(lambda screen: str(path) in "".join(map(str.strip, screen.rows)))
        driver.send(answer).wait_until(lambda screen: outcome in screen.text)


def test_the_camera_keeps_the_point_under_the_pointer_and_stops_at_the_edges():
    camera = Camera((1000, 1000), Target(100, 50))
    view = camera.zoom(View(), 2, at=(24.5, 24.5))
    assert view == View(2, 0.375, 0.5)
    assert camera.pan(view, -999, 999) == View(2, 0.25, 0.75)
    assert camera.zoom(view, 0.1) == View()
