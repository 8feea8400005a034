import os

import pytest
from picture_files import KITTY, deletions, settled, uploads, write_image
from PIL import Image

from richinput.media import files
from richinput.media.files import MIB, Place, locate
from richinput.media.jobs import PictureError
from richinput.pictures import consent
from richinput.pictures.embedding import Embedder
from richinput.pictures.lookup import Pictures
from richinput.rendering.pictures import Picture, PictureRequest


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The working directory. Its parent is outside."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def pictures(home):
    return Pictures()


def card(pictures, reference, surface=KITTY):
    return settled(pictures, "image", reference, surface)


def pixel(pictures):
    return uploads(pictures.escapes())[-1].image.getpixel((5, 10))


def pad(path, size):
    os.truncate(path, size)
    return path


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.gif", "a.webp"])
def test_each_format_loads_by_itself(home, pictures, name):
    write_image(home / name, "blue")
    picture = card(pictures, name)
    assert (len(picture.rows), picture.status) == (2, "40×40")
    assert pixel(pictures)[2] > 240
    assert pictures.loaded_images == (str(home / name),)


def test_an_animation_shows_its_first_frame(home, pictures):
    later = Image.new("RGB", (40, 40), "blue")
    write_image(home / "a.gif", "red", save_all=True, append_images=[later])
    card(pictures, "a.gif")
    assert pixel(pictures) == (255, 0, 0, 255)


def test_exif_rotation(home, pictures):
    exif = Image.Exif()
    exif[0x0112] = 6
    write_image(home / "a.jpg", size=(80, 40), exif=exif)
    assert card(pictures, "a.jpg").status == "40×80"


@pytest.mark.parametrize("name", ["a.png", "a.webp"])
def test_damaged_exif_does_not_cost_the_picture(home, pictures, name):
    Image.new("RGB", (40, 20)).save(home / name, exif=b"Exif\0\0damaged")
    assert card(pictures, name).status == "40×20"


def test_sixteen_bit_grey_is_not_clipped(home, pictures):
    Image.new("I;16", (40, 40), 0x8000).save(home / "a.png")
    card(pictures, "a.png")
    assert pixel(pictures) == (128, 128, 128, 255)


def test_half_blocks_are_labelled(home, pictures):
    write_image(home / "a.png", size=(4, 4))
    picture = card(pictures, "a.png", KITTY._replace(graphics=None))
    assert picture.status == "4×4, half-block preview"
    assert [(span.text, span.role) for (span,) in picture.rows] == [
        ("▀▀▀▀", "picture fg:#ff0000 bg:#ff0000")
    ] * 2
    assert pictures.escapes() == ""


def truncated(path):
    Image.effect_noise((64, 64), 50).save(path)
    pad(path, 600)


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda path: None, "file not found"),
        (os.mkfifo, "not a regular file"),
        (os.mkdir, "not a regular file"),
        (lambda path: path.symlink_to(path), "not a regular file"),
        (truncated, "damaged or cut short"),
        (lambda path: path.write_text(""), "not a PNG, JPEG, GIF or WebP"),
        (lambda path: write_image(path, format="BMP"), "not a PNG, JPEG, GIF or WebP"),
        (lambda path: pad(write_image(path), 8 * MIB + 1), "8 MiB a file"),
        (lambda path: write_image(path, size=(8193, 1)), "8,192 pixels a side"),
        (lambda path: Image.new("1", (5001, 5000)).save(path), "25 megapixels"),
    ],
)
def test_the_label_says_why_not(home, pictures, make, status):
    make(home / "a.png")
    picture = card(pictures, "a.png")
    assert status in picture.status
    assert (picture.rows, pictures.loaded_images) == ((), ())


def test_the_largest_image_shows(home, pictures):
    Image.new("1", (5000, 5000)).save(home / "a.png")
    assert len(card(pictures, "a.png").rows) == 12


def statuses(pictures, names):
    requests = [PictureRequest("image", name, 60) for name in names]
    return [each.status for each in pictures.settle(KITTY, lambda: list(map(pictures, requests)))]


def test_four_files_a_draft(home, pictures):
    names = [write_image(home / f"{number}.png").name for number in range(5)]
    assert statuses(pictures, [*names, "./0.png"])[3:] == [
        "40×40",
        "over the limit of 4 images",
        "40×40",
    ]
    pictures.keep_images(names[1:])
    assert statuses(pictures, names[1:]) == ["40×40"] * 4


def test_sixteen_mebibytes_together(home, pictures):
    names = [pad(write_image(home / f"{number}.png"), 6 * MIB).name for number in range(3)]
    assert statuses(pictures, names)[1:] == ["40×40", "over the limit of 16 MiB of images"]


@pytest.mark.parametrize(
    "reference", ["https://example.com/a.png", "data:image/png;base64,AA", "//host/a.png"]
)
def test_what_is_not_local_starts_no_work(pictures, reference):
    pictures.begin(KITTY)
    assert "not a local file" in pictures(PictureRequest("image", reference, 60)).status
    assert not pictures.waiting


def test_with_images_off_nothing_is_looked_for(home, pictures):
    write_image(home / "a.png")
    pictures.begin(KITTY._replace(images=False))
    assert pictures(PictureRequest("image", "a.png", 60)).status == "images are off"
    assert not pictures.waiting


def test_only_file_urls_are_percent_decoded(home, pictures):
    write_image(home / "a b.png")
    assert card(pictures, "a%20b.png").status == "file not found"
    assert card(pictures, (home / "a b.png").as_uri()).rows


def test_tilde_and_base(home, monkeypatch):
    write_image(home / "docs" / "a.png")
    monkeypatch.setenv("HOME", str(home))
    assert card(Pictures(), "~/docs/a.png").rows
    assert card(Pictures(base="docs"), "a.png").rows


@pytest.mark.parametrize("reference", ["../work-2/a.png", "link.png", "folder/a.png"])
def test_an_outside_file_waits_for_consent_under_its_real_name(home, pictures, reference):
    outside = write_image(home.parent / "work-2" / "a.png")
    (home / "link.png").symlink_to(outside)
    (home / "folder").symlink_to(outside.parent)
    assert card(pictures, reference) == Picture(status="outside the working directory")
    waiting = pictures.access.awaiting_consent()
    assert [file.path for file in waiting] == [str(outside)]
    pictures.access.allow(waiting)
    assert card(pictures, reference).rows


@pytest.mark.parametrize("swap", ["replace", "rewrite", "link", "fifo"])
def test_a_file_swapped_during_consent_is_not_read(home, pictures, swap):
    outside = write_image(home.parent / "a.png")
    other = write_image(home.parent / "b.png", "blue")
    card(pictures, outside)
    waiting = pictures.access.awaiting_consent()
    if swap == "rewrite":
        outside.write_bytes(other.read_bytes() + b" ")
    else:
        outside.rename(home.parent / "old.png")
        makers = {"replace": other.rename, "link": lambda path: path.symlink_to(other)}
        makers.get(swap, os.mkfifo)(outside)
    pictures.access.allow(waiting)
    assert card(pictures, outside).rows == ()
    assert pictures.loaded_images == ()


def test_a_changed_file_needs_consent_again(home, pictures, monkeypatch):
    outside = write_image(home.parent / "a.png")
    card(pictures, outside)
    pictures.access.allow(pictures.access.awaiting_consent())
    assert card(pictures, outside).rows
    write_image(outside, size=(50, 50))
    monkeypatch.setattr(consent, "_RECHECK_SECONDS", 1e-9)
    card(pictures, outside)
    pictures.client.wait(20)
    assert card(pictures, outside) == Picture(status="outside the working directory")


@pytest.mark.parametrize(
    "end",
    [
        lambda pictures: pictures.keep_images(),
        lambda pictures: pictures.begin(KITTY._replace(images=False)),
    ],
)
def test_when_consent_ends_the_picture_goes(home, pictures, end):
    outside = write_image(home.parent / "a.png")
    card(pictures, outside)
    pictures.access.allow(pictures.access.awaiting_consent())
    card(pictures, outside)
    (upload,) = uploads(pictures.escapes())
    end(pictures)
    assert (deletions(pictures.escapes()), pictures.loaded_images) == ([upload.id], ())
    assert card(pictures, outside).rows == ()


def test_a_folder_that_becomes_a_link_is_not_followed(home):
    write_image(home / "art" / "a.png")
    file = locate(Place("art/a.png", str(home), str(home)))
    (home / "art").rename(home.parent / "art")
    (home / "art").symlink_to(home.parent / "art")
    with pytest.raises(PictureError):
        files.read(file)


def test_a_file_that_changes_while_it_is_read_is_refused(home, monkeypatch):
    path = write_image(home / "a.png")
    file = locate(Place("a.png", str(home), str(home)))

    def open_and_grow(*arguments, **keywords):
        pad(path, 999)
        return open(*arguments, **keywords)

    monkeypatch.setattr(files, "open", open_and_grow, raising=False)
    with pytest.raises(PictureError, match="changed"):
        files.read(file)


def test_without_nofollow_nothing_loads(home, monkeypatch):
    write_image(home / "a.png")
    monkeypatch.delattr(os, "O_NOFOLLOW")
    with pytest.raises(PictureError, match="cannot check"):
        locate(Place("a.png", str(home), str(home)))


def test_embedding_follows_the_same_rules(home):
    write_image(home / "a.png", format="JPEG")
    outside = str(write_image(home.parent / "b.png"))
    assert Embedder().image_url("a.png").startswith("data:image/jpeg;base64,/9j/")
    (home / "c.svg").write_text("<svg/>")
    assert Embedder().image_url("c.svg").startswith("data:image/svg+xml")
    with pytest.raises(PictureError, match="outside"):
        Embedder().image_url(outside)
    assert Embedder(allow_outside=True).image_url(outside).startswith("data:image/png")
