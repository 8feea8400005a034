"""Saving and recovery, and their questions."""

import os
import stat
from unittest.mock import Mock

import pytest
from file_editing import ESCAPE, QUIT, REDO, SAVE, UNDO, answer, bar, editing

from richinput.files import kept_text, recovery
from richinput.files.text_file import TextFile
from richinput.testing import Key, Paste, Wait

RUSSIAN = "Привет, как дела сегодня\r\nВсё хорошо\r\n"


@pytest.fixture(autouse=True)
def quick_copies(monkeypatch):
    monkeypatch.setattr(kept_text, "DELAY", 0.001)


def copies(note):
    return [path.read_text() for path in sorted(note.parent.glob("state/richinput/recovery/*.md"))]


def leave_copy(note, text, *, with_notes=True):
    copy = recovery.new_copy(note)
    copy.follow(text, recovery.notes_on(TextFile(note)) if with_notes else {})
    copy.flush()
    copy.release()
    return copy.path


def choose(driver, name):
    row = next(row for row in driver.screen().rows if name in row and row.split()[0].isdigit())
    return driver.send(*answer(row.split()[0]))


def test_an_open_reader_and_a_hard_link_see_the_new_text(note):
    os.link(note, other := note.with_name("other.md"))
    with note.open() as reader, editing(note) as driver:
        driver.send(Key("c-k", 4), SAVE)
        assert reader.read() == other.read_text() == "\n\nthree cat\n"


def test_a_change_on_disk_is_not_overwritten_by_typing(note):
    with editing(note) as driver:
        note.write_text("theirs")
        assert "changed on disk" in driver.send("x", SAVE, Wait(1)).screen().text
        assert driver.send("you, they\r").screen().source.startswith("xyou, they\none")
        driver.send(SAVE, "y\r", *ESCAPE, SAVE, *answer("n"))
        assert note.read_text() == "theirs"
        driver.send(SAVE, *answer("y"))
        assert note.read_text().startswith("xyou")


def test_a_failed_save_keeps_the_editor_open(note, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    with editing(note) as driver, monkeypatch.context() as patch:
        monkeypatch.setattr(kept_text, "DELAY", 60)
        patch.setattr(os, "fsync", full)
        assert "Not saved: no space left" in bar(driver.send("x", QUIT, "y"))
        assert note.read_text().startswith("one")
        patch.undo()
        driver.send(SAVE)
    assert note.read_text().startswith("xone")


def test_a_character_that_the_encoding_cannot_hold(note):
    note.write_bytes(b"caf\xe9\r\n")
    with editing(note, codec="cp1252") as driver:
        assert "Windows-1252 cannot hold α" in driver.send("α and ", QUIT, "y").screen().text
        screen = driver.send(*answer("n")).screen()
        assert (screen.submitted, screen.caret, note.read_bytes()) == (None, 0, b"caf\xe9\r\n")
        assert driver.send(QUIT, "y", *answer("y")).screen().submitted == 0
    assert note.read_bytes() == "α and café\r\n".encode()


def test_a_guessed_encoding_is_asked_about_once_it_matters(note):
    note.write_bytes(data := RUSSIAN.encode("koi8-r"))
    with editing(note) as driver:
        assert bar(driver.send("a ", SAVE)) == "Saved"
        shown = driver.send("ж ", SAVE).screen().text
        assert "KOI8-R        a Привет" in shown and "Windows-1252  a ðÒÉ×ÅÔ" in shown
        assert note.read_bytes() == b"a " + data
        assert choose(driver, "KOI8-R").screen().rows[0] == "  a ж Привет, как дела сегодня"
        assert bar(driver.send(UNDO, "я ", SAVE)) == "Saved"
    assert note.read_bytes() == "a ж я ".encode("koi8-r") + data


def test_a_stray_byte_stays_and_typing_is_not_encoded_twice(note):
    note.write_bytes(data := "café naïve ".encode() + b"caf\xe9\n")
    with editing(note) as driver:
        choose(driver.send("é→", SAVE), "UTF-8")
    assert note.read_bytes() == "é→".encode() + data


def test_the_copy_follows_the_text_and_goes_with_the_save(note):
    with editing(note) as driver:
        driver.send("x").wait_until(lambda _: copies(note) == ["x" + note.read_text()])
        modes = {stat.S_IMODE(path.stat().st_mode) for path in note.parent.glob("state/*/*/*")}
        assert modes == {0o600}
        assert recovery.newest(TextFile(note)) is None, "another editor is offered a copy in use"
        driver.send(UNDO).wait_until(lambda _: not copies(note))
        driver.send("y", SAVE)
        assert not [*note.parent.glob("state/*/*/*")]


def test_a_copy_that_cannot_be_written_is_reported_once(note, monkeypatch):
    note.with_name("state").write_text("not a folder")
    with editing(note) as driver:
        driver.send("x").wait_until(lambda screen: "No recovery copy" in screen.text)
        assert bar(driver.send("y", SAVE)) == "Saved"
        assert not [*note.parent.glob("*unsaved*")]
        monkeypatch.setattr("richinput.files.text_file.write_in_place", Mock(side_effect=OSError))
        driver.send("z", SAVE)
        assert next(note.parent.glob("richinput-unsaved-*")).read_text().startswith("xyzone")


def test_typing_through_the_offer_keeps_the_copy(note):
    leave_copy(note, "precious")
    with editing(note) as driver:
        assert driver.send(Wait(1), "now, then\r", SAVE).screen().source.startswith("now, then\n")
    assert copies(note) == ["precious"]


def test_moving_through_the_offer_keeps_the_copy(note):
    leave_copy(note, "precious")
    with editing(note) as driver:
        assert driver.send(Wait(1), Key("right", 2), "\r", SAVE).screen().source.startswith("on\ne")
    assert copies(note) == ["precious"]


@pytest.mark.parametrize("then", [[], [UNDO]], ids=["restored", "undone"])
def test_a_copy_from_an_older_file_says_so_each_time(note, then):
    os.utime(leave_copy(note, "mine", with_notes=False), (0, 1e9))
    for _ in range(2):
        with editing(note) as driver:
            assert "The file has changed since" in driver.screen().text
            driver.send(*answer("y"), *then, Key("c-c"))


def test_a_copy_stays_until_it_is_saved_or_deleted(note):
    leave_copy(note, "older"), leave_copy(note, "newer")
    with editing(note) as driver:
        assert "changed" not in driver.screen().text
        assert driver.send(*ESCAPE).screen().source.startswith("one")
    with editing(note) as driver:
        assert driver.send(*answer("y")).screen().source == "newer"
        assert copies(note) == ["older", "newer"]
        driver.send(SAVE)
        assert copies(note) == ["older"]
    with editing(note) as driver:
        assert driver.send(*answer("n")).screen().source == "newer"
    assert copies(note) == []


@pytest.mark.parametrize("with_notes", [True, False])
def test_a_copy_from_an_older_file_says_so_and_can_be_undone(note, with_notes):
    os.utime(leave_copy(note, "mine", with_notes=with_notes), (0, 1e9))
    note.write_text("theirs")
    with editing(note) as driver:
        assert "The file has changed since" in driver.screen().text
        assert driver.send(*answer("y")).screen().source == "mine"
        assert driver.send(UNDO, QUIT).screen().submitted == 0
    assert (note.read_text(), copies(note)) == ("theirs", ["mine"])


def test_a_copy_is_restored_in_the_encoding_that_it_was_made_in(note):
    note.write_bytes(data := RUSSIAN.encode("koi8-r"))
    with editing(note, codec="koi8-r") as driver:
        driver.send("ж", Key("c-c"))
    with editing(note) as driver:
        driver.send(*answer("y"), SAVE)
    assert note.read_bytes() == "ж".encode("koi8-r") + data


def test_an_edit_past_the_size_limit_is_refused(note, monkeypatch):
    for module in ("files.text_file", "ui.file_editor.saving"):
        monkeypatch.setattr(f"richinput.{module}.MAX_BYTES", 48)
    note.write_bytes(b"\r\n\r\n" + b"a" * 40)
    with editing(note) as driver:
        for refused in (Paste("12345"), Paste("éé1"), Paste("1\n\n")):
            assert "would be over 32 MiB" in bar(driver.send(refused))
        assert bar(driver.send("é\r", "x", SAVE)) == "Saved"
    assert note.stat().st_size == 48


@pytest.mark.parametrize("ending", [[Key("c-c")], [SAVE], [QUIT, "n"]], ids=["left", "saved", "no"])
@pytest.mark.parametrize("before", [[], ["ab", "\t"]], ids=["at once", "after typing"])
def test_a_restore_that_is_undone_leaves_its_copy_whatever_follows(note, before, ending):
    leave_copy(note, "precious")
    with editing(note) as driver:
        driver.send(Wait(1), *before, *answer("y"), "x", UNDO, UNDO, "other", *ending)
    assert copies(note)[0] == "precious"
    assert len(copies(note)) == 1 + (ending == [Key("c-c")])


def test_a_restore_that_is_redone_goes_on_in_its_copy(note):
    leave_copy(note, "mine")
    with editing(note) as driver:
        driver.send(*answer("y"), UNDO, REDO, "x")
    assert copies(note) == ["xmine"]


@pytest.mark.parametrize(
    ("codec", "name", "text"),
    [
        ("iso2022_jp", "ISO2022_JP", "日本語のテキストです"),
        ("iso2022_kr", "ISO2022_KR", "안녕하세요"),
        ("hz", "HZ", "中文测试"),
        ("utf-7", "UTF-7", "café naïve 日本語"),
    ],
)
def test_a_seven_bit_encoding_is_asked_about(note, codec, name, text):
    note.write_bytes(data := f"a\n{text} b\n{text}\n".encode(codec))
    with editing(note) as driver:
        shown = driver.send(Key("down"), Key("end"), text[-1], SAVE).screen().text
        assert (f"{name:<13} {text}" in shown, note.read_bytes()) == (True, data)
        choose(driver, name)
    assert note.read_bytes() == f"a\n{text} b{text[-1]}\n{text}\n".encode(codec)


def test_an_edit_that_breaks_a_seven_bit_encoding_is_not_saved_in_it(note):
    note.write_bytes(data := "日本語のテキスト\n".encode("iso2022_jp"))
    with editing(note) as driver:
        choose(driver.send("日", Key("right", 4), " ", SAVE), "ISO2022_JP")
        assert "is not valid ISO2022_JP" in bar(driver)
    assert note.read_bytes() == data


def test_ascii_that_looks_like_a_seven_bit_encoding_is_shown_as_it_is(note):
    note.write_text("x ~{name~} y ~{abcd~}")
    with editing(note) as driver:
        assert bar(driver.send("a", SAVE)) == "Saved"
        choose(driver.send("é", SAVE), "UTF-8")
    assert note.read_bytes() == "aéx ~{name~} y ~{abcd~}".encode()


def test_a_small_screen_has_the_choices_and_marks_what_it_leaves_out(note):
    os.utime(leave_copy(note, "mine", with_notes=False), (0, 1e9))
    with editing(note, columns=30, rows=6) as driver:
        assert driver.screen().rows[2:5] == [
            *[" Restore older unsaved text f…", "   y restore it", "   n delete it"]
        ]
    note.write_bytes(RUSSIAN.encode("koi8-r"))
    with editing(note, columns=30, rows=6) as driver:
        rows = driver.send(*ESCAPE, "ж", SAVE, "3").screen().rows
        assert rows[2].startswith(" ⋮ 1 more") and rows[4].startswith(" › 3 UTF-8")


def test_an_older_copy_does_not_undo_a_conversion(note):
    note.write_bytes("café".encode("cp1252"))
    with editing(note, codec="cp1252") as driver:
        driver.send("é", Key("c-c"))
    note.write_bytes("café!".encode())
    with editing(note) as driver:
        assert driver.send(*answer("y"), UNDO).screen().source == "café!"
        driver.send(REDO, SAVE)
    assert note.read_bytes() == "écafé".encode()
