import os
import stat
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from richinput.files.encoding import Encoding
from richinput.files.errors import FileError
from richinput.files.line_ends import LineEnds
from richinput.files.text_file import (
    MAX_BYTES,
    CannotEncode,
    ChangedOnDisk,
    EncodingInDoubt,
    TextFile,
)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "note.md"
    path.write_bytes(b"old\n")
    return path


@pytest.mark.parametrize(
    ("raw", "edited", "saved"),
    [
        ("a\r\nb", "a\nb\nc", "a\r\nb\r\nc"),
        ("a\rb\r", "a\n\nb\n", "a\r\rb\r"),
        ("a\r\nb\nc\rd\r\n", "a\nB\nc\nd\n", "a\r\nB\nc\rd\r\n"),
        ("a\r\nb\nc\rd\r\n", "A\nb\nnew\nc\nD\n", "A\r\nb\nnew\r\nc\rD\r\n"),
        ("a\r\nb\nc\rd\r\n", "b\nc\n", "b\nc\r"),
        ("a\r\nb\nc\rd\r\n", "a\nbc\nd\n", "a\r\nbc\rd\r\n"),
        ("a\u2028b\x0cc\r\n", "a\u2028b\x0cc!\n", "a\u2028b\x0cc!\r\n"),
    ],
)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_edited_bytes_change(path, raw, edited, saved, codec):
    path.write_bytes(raw.encode(codec))
    TextFile(path).save(edited)
    assert path.read_bytes() == saved.encode(codec)


@given(st.text("ab\r\n"), st.text("ab\n"))
def test_line_ends_never_change_the_text(raw, edited):
    ends = LineEnds(raw)
    assert ends.restored() == raw
    ends.edit(edited, 0, len(ends.text))
    assert LineEnds(ends.restored()).text == edited


def test_a_character_that_does_not_fit_is_never_replaced(path):
    path.write_bytes(b"caf\xe9")
    file = TextFile(path, "cp1252")
    with pytest.raises(CannotEncode, match="Windows-1252 cannot hold α"):
        file.save(file.text + "α")
    assert path.read_bytes() == b"caf\xe9"
    file.save("café α", encoding=Encoding())
    assert path.read_bytes() == "café α".encode()


def test_mode_and_symlink_are_kept(path):
    path.chmod(0o751)
    link = path.with_name("link.md")
    link.symlink_to(path.name)
    TextFile(link).save("new\n")
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new\n", 0o751)


def test_a_failed_save_leaves_the_file_and_no_litter(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space left"):
        TextFile(path).save("new\n")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old\n")


@pytest.mark.parametrize(("what", "is_writable"), [("file", Path.is_dir), ("folder", Path.is_file)])
def test_what_is_read_only_is_named_and_not_replaced(path, monkeypatch, what, is_writable):
    monkeypatch.setattr(os, "access", lambda name, _: is_writable(name))  # Root may write anything.
    with pytest.raises(FileError, match=f"{what} is read-only"):
        TextFile(path).save("new\n")
    assert path.read_text() == "old\n"


@pytest.mark.parametrize("name", ["note.md", "made-meanwhile.md"])
def test_a_change_on_disk_is_not_overwritten_unasked(path, name):
    file = TextFile(path.with_name(name))
    file.path.write_text("odd\n")
    with pytest.raises(ChangedOnDisk):
        file.save("mine\n")
    file.save("mine\n", overwrite=True)
    file.save("mine again\n")
    assert file.path.read_text() == "mine again\n"


def test_what_cannot_be_edited_is_named(path, monkeypatch):
    os.mkfifo(path.with_name("pipe"))
    path.with_name("cut").write_bytes("ab".encode("utf-16")[:-1])
    for name, cause in [(".", "directory"), ("pipe", "not a regular"), ("cut", "not valid UTF-16")]:
        with pytest.raises(FileError, match=cause):
            TextFile(path.parent / name)

    def denied(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(FileError, match="permission denied"):
        TextFile(path)


def test_a_file_past_the_limit_is_refused(path):
    os.truncate(path, 1 << 36)
    with pytest.raises(FileError, match=r"note.md: is over 32 MiB"):
        TextFile(path)


def test_a_file_that_has_grown_past_the_limit_is_only_changed(path):
    file = TextFile(path)
    os.truncate(path, MAX_BYTES + 1)
    with pytest.raises(ChangedOnDisk):
        file.save("new\n")


def test_extended_attributes_are_kept(path):
    try:
        os.setxattr(path, "user.tag", b"red")
    except (OSError, AttributeError):
        pytest.skip("no extended attributes here")
    TextFile(path).save("new\n")
    assert os.getxattr(path, "user.tag") == b"red"


def test_macos_is_asked_to_copy_the_attributes_and_not_the_old_text(path, monkeypatch):
    library, file = Mock(), TextFile(path)
    monkeypatch.setattr("ctypes.CDLL", lambda name: library)
    monkeypatch.setattr("sys.platform", "darwin")
    file.save("new\n")
    source, scratch, _, flags = library.copyfile.call_args.args
    assert (source, scratch.endswith(b".tmp"), flags) == (bytes(path.resolve()), True, 5)


@pytest.mark.parametrize("failing_sync", [1, 2])
@pytest.mark.parametrize("text", ["n", "a longer text\n"])
def test_a_save_in_place_that_fails_is_taken_back(path, monkeypatch, failing_sync, text):
    full = OSError(28, "No space left on device")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None] * (failing_sync - 1) + [full, None]))
    with pytest.raises(FileError, match="no space left"):
        TextFile(path).save(text, keep_copy=lambda: None)
    assert path.read_text() == "old\n"


@pytest.mark.parametrize(
    ("old", "codec"),
    [
        ("И вот пришла зима, и всё стало белым.\nВторая строка этого текста.\n", "koi8-r"),
        ("これは日本語の文です。表示とソース\n二行目の文です\n", "cp932"),
        ("caf\udce9 au lait\nnaïve résumé, déjà vu\n", "utf-8"),
    ],
)
@settings(max_examples=18)
@given(data=st.data())
def test_typed_characters_are_told_from_the_file_s_own(tmp_path_factory, old, codec, data):
    path = tmp_path_factory.getbasetemp() / "legacy.md"
    path.write_bytes(old.encode(codec, "surrogateescape"))
    file, wanted = TextFile(path), old.split("\n")
    lines = file.text.split("\n")
    number, typed = data.draw(st.integers(0, 2)), data.draw(st.sampled_from(["é", "→ ", " ï "]))
    for each in (lines, wanted):
        each[number] = typed + each[number] if number else each[number] + typed
    if data.draw(st.booleans()):
        lines.reverse(), wanted.reverse()
    with pytest.raises(EncodingInDoubt):
        file.save("\n".join(lines))
    assert codec in [encoding.codec for encoding, _ in file.readings()]
    assert file.confirm(Encoding(codec), "\n".join(lines)) == "\n".join(wanted)
