import pytest
from file_editing import ESCAPE, FIND, QUIT, REDO, SAVE, UNDO, bar, editing
from prompt_toolkit.document import Document

from richinput import Config
from richinput.testing import Click, Key, Paste, Raw, Resize
from richinput.ui.file_editor.screen import FileKind


def test_the_status_row(note):
    with editing(note, line=3) as driver:
        assert bar(driver) == "note.md UTF-8 LF ^S save ^Q quit 3:1 F1 help"
        assert bar(driver.send("x", Resize(30, 12))) == "note.md ● 3:2 F1 help"
        assert bar(driver.send(SAVE)) == "Saved"
        assert bar(driver.send(Key("left"))) == "note.md 3:1 F1 help"


def test_a_long_name_and_a_far_line_fit(note):
    path = note.rename(note.with_name("名前" * 20 + "\x1b.md"))
    with editing(path, columns=40, line=999) as driver:
        assert "␛.md" in bar(driver)
        assert bar(driver).endswith("6:1 F1 help")
        driver.send(Resize(1, 1), "x", Key("f1"), "x", QUIT, "y")
    assert path.read_text().endswith("cat\nx")


@pytest.mark.parametrize(("answer", "start"), [("y", "xone"), ("Y", "xone"), ("n", "one")])
def test_quitting_asks_about_unsaved_changes(note, answer, start):
    with editing(note) as driver:
        assert "Save changes" in bar(driver.send("x", QUIT))
        driver.send("z(\r", Key("s-enter"), Key("backspace"), Paste("y"), Click(0, 0), *ESCAPE)
        assert driver.screen().submitted is None
        assert driver.send(QUIT, answer).screen().submitted == 0
    assert note.read_text().startswith(start + " cat\n\n")


def test_a_question_leaves_the_open_block_as_it_is(note):
    with editing(note) as driver:
        rows = driver.send("# ").screen().rows
        assert driver.send(QUIT).screen().rows[:3] == rows[:3]
        assert rows[0] == "  # one cat"


def test_an_undone_change_needs_no_question(note):
    with editing(note) as driver:
        assert driver.send("x", Key("c-_"), QUIT).screen().submitted == 0


@pytest.mark.parametrize("before", [(), (Key("s-right"),)])
@pytest.mark.parametrize("key", ["c-o", "escape #"])
def test_keys_that_accept_a_prompt_s_line_leave_the_text(note, before, key):
    text = note.read_text()
    with editing(note) as driver:
        assert bar(driver.send(*before, Key(key), SAVE)) == "Saved"
    assert note.read_text() == text


def test_the_settings_can_take_a_key_from_the_editor(note):
    with editing(note, config=Config(keys={"undo": ["c-f", "c-o"]})) as driver:
        assert driver.send("x", FIND).screen().source.startswith("one")
        assert driver.send("x", Key("c-o")).screen().source.startswith("one")
        assert "again for next" not in driver.send(Key("f1")).screen().text


def test_help_scrolls_and_types_nothing(note):
    with editing(note, columns=40) as driver:
        assert "Ctrl+S" in driver.send(Key("f1")).screen().text
        assert "Allow outside images" in driver.send(Key("down", 60)).screen().text
        assert driver.send("q").screen().rows[0] == " one cat"


def test_a_paste_with_no_markers_is_not_continued(note):
    with editing(note) as driver:
        assert driver.send(Raw("- a\r- b\r\r")).screen().source.startswith("- a\n- b\n\none")


def test_comments_are_not_headings(note):
    note.write_text("\n\n# Heading\n")
    with editing(note) as plain:
        assert plain.screen().rows[2] == "  Heading"
    with editing(note, kind=FileKind(comment="#")) as message:
        assert message.screen().rows[2] == "  # Heading"


@pytest.mark.parametrize(
    ("data", "keys", "saved"),
    [
        (b"a\nb\r\nc\nd\n", ["X", Key("down"), Key("home"), Key("c-k", 2)], b"Xa\nc\nd\n"),
        (b"a\r\na\na\n", [Key("c-k", 2)], b"a\na\n"),
        (b"a\r\na\na\n", [Key("s-down"), Key("c-w")], b"a\na\n"),
        (b"a\r\na\na\n", [Key("down"), Key("s-down"), Key("backspace")], b"a\r\na\n"),
        (b"1. a\r\n2. b\r3. c\n\n", [Key("end"), "\r"], b"1. a\r\n2. \n3. b\r4. c\n\n"),
    ],
)
def test_line_ends_follow_edits_saves_and_undo(note, data, keys, saved):
    note.write_bytes(data)
    with editing(note) as driver:
        driver.send(*keys, SAVE)
        assert note.read_bytes() == saved
        driver.send(*[UNDO] * 4, SAVE)
        assert note.read_bytes() == data
        driver.send(*[REDO] * 4, SAVE)
        assert note.read_bytes() == saved


def test_no_everyday_key_splits_the_whole_text(note, monkeypatch):
    """That takes gigabytes for a large file of short lines."""
    stock = Document.lines.fget

    def lines(document):
        assert "three" not in document.text
        return stock(document)

    monkeypatch.setattr(Document, "lines", property(lines))
    names = "down end home s-down s-right s-end c-w c-v up c-k c-right c-end c-home pagedown c-s"
    with editing(note) as driver:
        assert bar(driver.send(FIND, "one\r", *map(Key, names.split()))) == "Saved"


def test_copy_cut_and_paste(note):
    with editing(note) as driver:
        assert "Nothing has been copied" in bar(driver.send(Key("c-v")))
        assert "Copied the selection" in bar(driver.send(Key("s-right", 3), Key("c-c", 2)))
        assert driver.send(Key("end"), Key("c-v")).screen().source.startswith("one catone\n")
        assert bar(driver.send(Key("s-left", 6), Key("c-w"))).startswith("Cut the selection")
        driver.send(Key("s-home"), Key("c-v", 2))
        assert driver.screen().source.startswith("catonecatone\n")
        assert "Find: catone" in bar(driver.send(FIND, Key("c-v")))
        assert driver.send(Key("c-c")).screen().submitted == 130


@pytest.mark.parametrize(("reveal", "row"), [("auto", "*a* and b"), ("block", "*a* and *b*")])
def test_the_editor_opens_by_span_unless_told_otherwise(note, reveal, row):
    note.write_text("*a* and *b*\n")
    with editing(note, config=Config(reveal=reveal)) as driver:
        assert driver.screen().rows[0][2:] == row
        assert driver.send(Key("c-x l")).screen().rows[0][2:] != row


def test_the_help_has_every_key_on_one_ordinary_screen(note):
    with editing(note, rows=24) as driver:
        shown = " ".join(driver.send(Key("f1")).screen().text.split())
    for keys in ("Ctrl+V Paste", "Ctrl+X r Replace", "Ctrl+X g", "Ctrl+X o", "Ctrl+O", "Ctrl+X l"):
        assert keys in shown
    assert "Any key goes back" in shown and "In code: indent" in shown
    assert "Enter In code: keep indent" in shown


def test_code_in_a_fence_is_indented(note):
    note.write_text("```\nif a:\n```\n")
    with editing(note, line=2) as driver:
        assert (
            driver.send(Key("end"), "\r\tb\rc").screen().source == "```\nif a:\n    b\n    c\n```\n"
        )
        driver.send(Key("s-up"), Key("s-tab"))
        assert driver.screen().source == "```\nif a:\nb\nc\n```\n"


@pytest.mark.parametrize("motion", ["c-e", "c-a", "c-b", "c-n", "escape f", "pagedown", "end"])
def test_a_motion_without_shift_ends_the_selection(note, motion):
    with editing(note) as driver:
        source = driver.send(Key("s-right", 3), Key("c-c"), Key(motion), Key("c-v")).screen().source
    assert len(source) == len(note.read_text()) + 3


def test_a_file_that_is_not_markdown_gets_only_what_is_typed(note):
    note.write_text("  * * * * * cmd")
    with editing(note, kind=FileKind(is_markdown=False)) as driver:
        screen = driver.send(Key("end"), "\r\t**a $(`\r# b\r- c\r").screen()
        assert screen.source == "  * * * * * cmd\n\t**a $(`\n# b\n- c\n"
        assert (screen.rows[0], screen.rows[2:4]) == ("    * * * * * cmd", ["  # b", "  - c"])
        assert driver.send("> ", Paste("a\nb"), UNDO, UNDO).screen().source == screen.source
        assert driver.send("> ", Paste("a\nb\n")).screen().source.endswith("> a\nb\n")
        assert "not read as Markdown" in bar(driver.send(Key("c-x o")))
        assert driver.send(Key("c-x m"), "- d\r").screen().source.endswith("- d\n- ")


def test_the_caret_stays_clear_of_the_edges(note):
    note.write_text("line\n\n" * 30)
    with editing(note, rows=24) as driver:
        assert driver.send(Key("c-end"), "$$\\frac{a}{b}").screen().cursor[1] == 18
        assert "\\frac{a}{b}" in driver.screen().rows[18]
        assert driver.send(Key("up", 25)).screen().cursor[1] == 4
        assert driver.send(Click(3, 1)).screen().cursor[1] == 1


def test_display_math_is_centred(note):
    note.write_text("text\n\n$$x$$\n")
    with editing(note) as driver:
        assert driver.screen().rows[2].index("x") == 39


def test_the_editor_s_own_keys_can_be_rebound(note):
    with editing(note, rows=40, config=Config(keys={"find": "f5"})) as driver:
        assert "Find:" in bar(driver.send(Key("f5")))
        assert "F5 Find;" in " ".join(driver.send(*ESCAPE, Key("f1")).screen().text.split())


def test_going_back_follows_edits(note):
    with editing(note, line=5) as driver:
        screen = driver.send(Key("c-x g"), "1\rnew\r", Key("c-x b")).screen()
        assert screen.source[screen.caret :] == "three cat\n"
