import io
import random

import pytest
from PIL import Image, ImageChops, ImageStat
from pixel_terminal import decode_sixel

from richinput.media import encoding
from richinput.media.jobs import Crop, Drawing, Job, Rectangle, Target
from richinput.media.painting import paint

SIXEL = Target(80, 40, form="sixel", ink="#ffffff", ground="#000080", colors=128)


def photo(size=(120, 60)):
    bands = (
        Image.effect_mandelbrot(size, (-2, -1, 1, 1), 40),
        Image.linear_gradient("L").resize(size),
    )
    return Image.merge("RGB", (*bands, Image.radial_gradient("L").resize(size))).convert("RGBA")


@pytest.mark.parametrize("size", [(1, 1), (7, 5), (3, 6), (40, 7), (300, 13)])
def test_every_pixel_comes_back(size):
    chance = random.Random(size[0])
    palette = [51 * chance.randrange(6) for _ in range(3 * 200)]
    pixels = b""
    while len(pixels) < size[0] * size[1]:
        pixels += bytes([chance.choice([0, 3, 199, encoding.CLEAR])]) * chance.choice([1, 2, 4, 70])
    pixels = pixels[: size[0] * size[1]]
    colors = (
        bytes(4) if p == encoding.CLEAR else bytes([*palette[3 * p :][:3], 255]) for p in pixels
    )
    image = decode_sixel(encoding.to_sixel(pixels, size[0], palette))
    assert (image.size, image.tobytes()) == (size, b"".join(colors))


def test_no_colour_below_the_highest_is_left_undefined():
    assert encoding.to_sixel(b"\2", 1, [0] * 9).count(";2;") == 3


@pytest.mark.parametrize(("colors", "error"), [(128, 8), (16, 20)])
def test_a_photo_keeps_its_look_within_the_terminals_colours(colors, error):
    drawing = encoding.encoded(photo(), Drawing(12, 3), SIXEL._replace(colors=colors))
    image = decode_sixel(drawing.sixel)
    assert len(image.getcolors()) <= colors
    assert max(ImageStat.Stat(ImageChops.difference(image, photo())).mean) < error


def test_a_formula_fills_its_cells_and_its_edges_blend_with_the_ground():
    drawing = paint(Job("math", r"\frac{a}{b}", SIXEL))
    image = decode_sixel(drawing.sixel)
    assert image.size == (drawing.columns * 10, drawing.rows * 20)
    inked = [color for _, color in image.getcolors() if color[3]]
    assert image.getpixel((0, 0))[3] == 0 and len(inked) > 4
    assert all(abs(blue - (128 + red / 2)) < 6 for red, _, blue, _ in inked)


@pytest.mark.parametrize("form", ["sixel", "png"])
def test_a_crop_has_exactly_the_pixels_of_its_cells(form):
    def pixels(drawing):
        return (
            decode_sixel(drawing.sixel) if form == "sixel" else Image.open(io.BytesIO(drawing.png))
        )

    image = photo()
    image.paste((0, 0, 0, 0), (40, 30, 50, 50))
    whole = encoding.encoded(image, Drawing(12, 3), SIXEL._replace(form=form, colors=16))
    part = encoding.cropped(Crop("", whole, Rectangle(3, 1, 4, 2)))
    assert pixels(part).tobytes() == pixels(whole).crop((30, 20, 70, 60)).tobytes()


def test_a_sixel_too_long_for_tmux_gets_fewer_colours(monkeypatch):
    length = len(encoding.encoded(photo(), Drawing(12, 3), SIXEL).sixel)
    monkeypatch.setattr(encoding, "_MAX_SIXEL_LENGTH", length // 2)
    assert 0 < len(encoding.encoded(photo(), Drawing(12, 3), SIXEL).sixel) <= length // 2
