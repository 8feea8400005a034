import pytest
from file_editing import ESCAPE, QUIT, SAVE, bar, editing

from richinput.files import recovery
from richinput.testing import Click, Key, Paste, Raw, Resize

TEXT = "**top** [other *page*](other.md) [end](#end)\n\n"
TEXT += "".join(f"- item {number}\n" for number in range(1, 61)) + "\n### End\n\nlast\n"


@pytest.fixture
def pager(note):
    note.write_text(TEXT)
    note.with_name("other.md").write_text("the other\n")
    with editing(note, pages=True) as driver:
        yield driver


def top(driver, *steps):
    return driver.send(*steps).screen().rows[0].strip()


def test_it_scrolls_on_the_keys_of_less(pager):
    assert top(pager) == "top other page end"
    for keys, shown in [("jj", 1), (" ", 11), ("d", 16), ("u", 11), ("3k", 8), ("\r", 9)]:
        assert top(pager, keys) == f"• item {shown}"
    assert top(pager, Raw("\x1b[<65;5;5M")) == "• item 10"
    assert top(pager, Raw("g32gjj")) == "• item 30"
    assert "last" in pager.send("Gjj").screen().text and "end h help" in bar(pager)
    assert top(pager, Resize(30, 8), "g") == "top other page end"
    assert pager.send("q").screen().submitted == 0


def test_no_key_changes_the_text(pager, note):
    keys = [Key(name) for name in ("c-k", "delete", "c-x t", "c-x r", "c-s", "c-w", "c-t")]
    assert pager.send("ixé", Paste("a"), *keys).screen().source == note.read_text() == TEXT


def test_a_formula_taller_than_the_screen_scrolls_by_rows(note):
    rows = "\\\\".join(f"{number}" for number in range(100, 130))
    note.write_text(f"$$\n\\begin{{matrix}}{rows}\\end{{matrix}}\n$$\n")
    with editing(note, pages=True) as driver:
        seen = {top(driver, "j") for _ in range(12)}
    assert len(seen - {""}) >= 6


def test_search_and_the_outline(pager):
    assert "item 42" in pager.send("/item 42").screen().text
    assert top(pager, *ESCAPE) == "top other page end"
    assert "2 of 11: item 4" in bar(pager.send("/item 4\rn"))
    assert "1 of 11: item 4" in bar(pager.send("N"))
    assert "last" in pager.send("o\r").screen().text
    assert "item 4\n" in pager.send(Key("backspace")).screen().text


def test_links_are_chosen_with_tab_or_clicked(pager):
    assert bar(pager.send("\t")).endswith("Enter opens other.md")
    assert top(pager, "\r") == "the other"
    assert bar(pager.send(Key("backspace"), "\t\t")).endswith("Enter opens #end")
    assert top(pager, Click(3, 0)) == "top other page end"
    assert "last" in pager.send(Click(18, 0)).screen().text


def test_e_edits_at_that_place_and_comes_back(pager, note):
    before = pager.send("  ").screen().rows[1:-1]
    assert pager.send("e").screen().rows[1:-1] == before
    pager.send(Key("end"), "!", SAVE, "?", QUIT, "n")
    assert note.read_text() == TEXT.replace("item 19\n", "item 19!\n")
    assert "• item 19!\n" in pager.screen().text and "q quit" in bar(pager)


def test_a_recovery_copy_is_offered_only_for_editing(note):
    copy = recovery.new_copy(note)
    copy.follow("unsaved")
    copy.flush(), copy.release()
    with editing(note, pages=True) as driver:
        assert "Restore" not in driver.screen().text
        assert "Restore" in driver.send("e").screen().text


def test_a_footnote_beside_a_link_is_a_link_of_its_own(note):
    note.write_text("[a](other.md)[^1]\n\n[^1]: b\n")
    with editing(note, pages=True) as driver:
        assert bar(driver.send("\t\t")).endswith("Enter opens the note 1")


def test_a_count_means_what_it_does_in_less(pager):
    for keys, shown in [("4 ", 3), ("6d", 9), ("2b", 7), ("7xj", 8), ("50%", 27)]:
        assert top(pager, keys) == f"• item {shown}"
    assert top(pager, Raw("\x1bv")) == "• item 17"
    assert "4 of 11: item 4" in bar(pager.send("g/item 4\r3n"))
    assert "5 of 11: item 4" in bar(pager.send("n"))
    assert pager.send("ZZ").screen().submitted == 0


def test_a_callouts_closer_has_a_row_only_for_the_caret(note):
    note.write_text("x\n:::tip\na\n:::\nb\n")
    with editing(note, pages=True) as driver:
        assert [row.strip() for row in driver.screen().rows[2:4]] == ["│ a", "b"]
        assert [row.strip() for row in driver.send("e").screen().rows[2:5]] == ["│ a", "╰", "b"]


def test_lines_wrapped_for_a_wider_page_are_filled_again(note):
    full = "word " * 12 + "*end*"
    note.write_text(f"{full}\none\ntwo\n{full}  \nthree\n")
    with editing(note, pages=True) as driver:
        rows = [row.strip() for row in driver.send(Resize(50, 12)).screen().rows]
        assert rows[1:6:2] == ["word word word end one", "word " * 8 + "word", "three"]
        assert "1 of 1" in bar(driver.send("/one\r"))
        assert "end one" not in driver.send(Resize(80, 12)).screen().text
