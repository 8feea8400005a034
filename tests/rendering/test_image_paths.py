import re
import shlex
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from richinput.rendering.images import image_name, local_path, path_on_line, paths_in_sentence

SHOT = "/Users/me/Desktop/Screenshot 2026-03-01 at 9.41.07\u202fAM.png"


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("cat.png", "cat.png"),
        ("  ./art/Cat.JPG \t", "./art/Cat.JPG"),
        ("@art/cat.webp", "art/cat.webp"),
        ("@my cat.gif", "my cat.gif"),
        ('@"my cat.gif"', "my cat.gif"),
        ("~/My Pictures/cat.jpeg", "~/My Pictures/cat.jpeg"),
        ("'it'\\''s.png'", "it's.png"),
        ("it's.png", "it's.png"),
        ("100%25.png", "100%25.png"),
        ("shot:1.png", "shot:1.png"),
        ("file:///tmp/a%20b.png", "/tmp/a b.png"),
        ("file://localhost/tmp/a.png", "/tmp/a.png"),
        ("file:///C:/art/a.png", "C:/art/a.png"),
        ("C:\\Users\\me\\a b.png", "C:\\Users\\me\\a b.png"),
        ('"C:\\Users\\me\\a b.png"', "C:\\Users\\me\\a b.png"),
        (SHOT, SHOT),
        (f"'{SHOT}'", SHOT),
        (f'"{SHOT}"', SHOT),
        (SHOT.replace(" ", "\\ "), SHOT),
        (SHOT.replace(" ", "\\ ").replace("\u202f", "\\\u202f"), SHOT),
    ],
)
def test_a_line_that_is_only_a_path(line, path):
    assert local_path(path_on_line(line)) == path


@pytest.mark.parametrize(
    "line",
    [
        "",
        ".png",
        "notes.txt",
        "look at cat.png",
        "/describe cat.png",
        "/add art/cat.png",
        "/tmp/a.png /tmp/b.png",
        "'a.png' 'b.png'",
        "'open.png",
        "*.png",
        "`cat.png",
        "https://example.com/cat.png",
        "data:image/png;base64,AAAA.png",
        "//server/share/cat.png",
        "\\\\server\\share\\cat.png",
        "file://server/cat.png",
        "file:////server/cat.png",
        "file:///%2Fserver/cat.png",
        "a" * 5000 + ".png",
    ],
)
def test_other_lines(line):
    assert path_on_line(line) is None


def test_names():
    assert image_name("file:///tmp/a%20b.png") == "a b.png"
    assert image_name("art/a%20b.png") == "a%20b.png"
    assert image_name("C:\\art\\a.png") == "a.png"
    assert image_name("https://example.com/a.png") == "https://example.com/a.png"
    assert image_name("data:image/png;base64,AAAA") == "data:image/png;base64"


names = st.text("ab 1.'\"\\$%@#()&名\u202f", min_size=1, max_size=12)


@given(st.lists(names, min_size=1, max_size=3))
def test_any_path_survives_each_way_of_quoting_it(parts):
    path = "/home/" + "/".join(parts) + "x.png"
    escaped = re.sub(r"([^\w/.])", r"\\\1", path)
    double = '"' + re.sub(r'(["\\$])', r"\\\1", path) + '"'
    for line in (shlex.quote(path), escaped, double, "@" + escaped, "file://" + quote(path)):
        assert local_path(path_on_line(line)) == path, line


pieces = ["'", '"', "\\", "/", "@", "~", " ", "file:", "http:", "%2f", "%", "a", "\x00", ".png"]


@given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=10))
def test_any_line_gives_nothing_or_a_local_image(parts):
    for ending in ("", ".png", ".png'", '.png"'):
        reference = path_on_line("".join(parts) + ending)
        if reference is not None:
            assert not local_path(reference).startswith(("//", "\\\\", "http://"))
            assert image_name(reference).lower().endswith(".png")


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        ("what is /tmp/a.png?", ["/tmp/a.png"]),
        ("compare '/a b/c.png' with \"/d e.JPG\".", ["/a b/c.png", "/d e.JPG"]),
        ("this: /a/Shot\\ \\(1\\).png please", ["/a/Shot (1).png"]),
        ("it's '/a/it'\\''s.png' here", ["/a/it's.png"]),
        (f"see {SHOT} and (~/b.gif)", [SHOT, "~/b.gif"]),
        ("in /etc we have ./a.webp, @b.png", ["./a.webp", "b.png"]),
        ('see "C:\\My Files\\a.png" now', ["C:\\My Files\\a.png"]),
        ("see file:///a%20b.png now", ["file:///a%20b.png"]),
        ("rename logo.png or art/a.png", []),
        ("at https://example.org/a.png, me@b.png or //host/a.png", []),
        ("/describe cat.png", []),
        ("see /a.png.txt and /b.png/c", []),
    ],
)
def test_paths_dropped_into_a_sentence(line, paths):
    assert [reference for _, _, reference in paths_in_sentence(line)] == paths
