import pytest
from file_editing import ESCAPE, FIND, QUIT, SAVE, UNDO, answer, bar, editing

from richinput.testing import Key, Paste, Raw
from richinput.ui.file_editor.screen import FileKind

LINE, OUTLINE, FOLLOW, BACK = Key("c-x g"), Key("c-x o"), Key("c-o"), Key("c-x b")
SECTIONS = (
    "# Top\n\n## The *first* `part` ##\n\n```\n# code\n```\n\nCafé & co\n---\n\n> ### Notes\n\n"
    '## Notes\n\n<a id="spot"></a>\n\nA block. ^abc\n'
)


def after_caret(driver):
    screen = driver.screen()
    return screen.source[screen.caret :]


def follow(note, marked, **options):
    """Opens the note with `marked` as its first lines, and follows the link at its ‸."""
    note.write_text(marked.replace("‸", "") + "\n\n" + SECTIONS)
    driver = editing(note, **options)
    above = marked[: marked.index("‸")].split("\n")
    return driver, (LINE, Paste(f"{len(above)}:{len(above[-1]) + 1}"), "\r", FOLLOW)


@pytest.mark.parametrize(
    ("typed", "place"), [("3", "3:1"), ("3:5", "3:5"), ("1:99", "1:8"), ("999", "6:1"), ("", "1:1")]
)
def test_go_to_line(note, typed, place):
    with editing(note) as driver:
        assert bar(driver.send(LINE)) == "Line (1–6):"
        assert f" {place} " in bar(driver.send(typed, "\r"))
        assert driver.send(BACK).screen().caret == 0


def test_a_line_must_be_a_number(note):
    with editing(note) as driver:
        assert bar(driver.send(LINE, "two\r")) == "Not a line number: two"
        assert driver.send(LINE, "3", *ESCAPE, "x").screen().source.startswith("xone")


def test_the_outline_lists_filters_and_jumps(note):
    note.write_text(SECTIONS)
    with editing(note, columns=40, line=5) as driver:
        assert driver.send(OUTLINE).screen().rows[:5] == [
            "  Top",
            "›   The first part",
            "    Café & co",
            "      Notes",
            "    Notes",
        ]
        assert "No heading matches" in driver.send("code\r").screen().text
        assert after_caret(driver.send(Key("c-u"), "NOT", Key("down"), "\r")).startswith(
            "Notes\n\n<a"
        )
        assert after_caret(driver.send(OUTLINE, "part fir\r")).startswith("The *first*")
        assert driver.send(OUTLINE, "top", *ESCAPE).screen().source == SECTIONS


def test_a_long_outline_scrolls_and_a_jump_shows_what_follows(note):
    note.write_text(
        "".join(f"# {number} {'word ' * 20}\n\nbody {number}\n\n" for number in range(40))
    )
    with editing(note, columns=40) as driver:
        assert driver.send(OUTLINE, Key("pagedown", 2)).screen().rows[-2].startswith("› 22 word")
        assert " body 22" in driver.send("\r").screen().rows


def test_comments_make_no_outline(note):
    note.write_text("Subject\n\n# Please enter\n")
    with editing(note, kind=FileKind(comment="#")) as driver:
        assert bar(driver.send(OUTLINE)) == "This file has no headings"


@pytest.mark.parametrize(
    ("marked", "there"),
    [
        ("‸[a](#the-first-part)", "The *first*"),
        ("[a](#caf%C3%A9--co)‸", "Café"),
        ("**[a](#top) and [*b‸*](#notes-1)**", "Notes\n\n<a"),
        ("[a](#top)‸[b](note.md#Notes)", "Notes\n\n##"),
        ("- [x] [two\n  li‸nes][r]\n\n[r]: #top", "Top"),
        ("[r]: #‸top", "Top"),
        ("[[#Café & c‸o|there]]", "Café"),
        ("| a |\n|-|\n| [[No‸te#^abc\\|b]] |", "^abc"),
        ("Fact[^‸a].\n\n```\n[^a]: code\n```\n\n[^A]: Source", "[^A]: Source"),
        ("`[^1]` Fact[^1].\n\n[^‸1]: Source", "[^1].\n"),
        ("Fact[^1].\n\n[^1]: See [th‸is](#top)", "Top"),
        ("| a |\n|-|\n| [b‸](#spot) |", 'id="spot"'),
    ],
)
def test_a_link_leads_to_a_place_in_the_file_and_back(note, marked, there):
    driver, keys = follow(note, marked)
    with driver:
        assert after_caret(driver.send(*keys)).startswith(there)
        assert driver.send(BACK).screen().caret == marked.index("‸")


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("plain‸ [a](#top)", "There is no link at the caret"),
        ("`[a‸](#top)`", "There is no link at the caret"),
        ("[‸a](#gone)", "No such heading: gone"),
        ("Fact[^‸2].", "[^2] has no note"),
        ("‸[^2]: Source", "[^2] is not used"),
        ("[[Go‸ne]]", "Gone.md: no such Markdown file"),
        ("[‸a](gone.md)", "gone.md: no such Markdown file"),
        ("[‸a](run.sh)", "run.sh: is not a Markdown file"),
        ("[‸a](data.md)", "data.md: is a binary file"),
        ("[‸a](javascript:go)", "only http and https"),
        ("[‸a](//[x)", "is not a valid address"),
        ("[‸a](a%00.md)", "no such Markdown file"),
    ],
)
def test_a_link_that_leads_nowhere_says_why(note, marked, message):
    note.with_name("run.sh").write_text("echo")
    note.with_name("data.md").write_bytes(bytes(range(256)))
    driver, keys = follow(note, marked)
    with driver:
        assert message in bar(driver.send(*keys))
        assert driver.screen().caret == marked.index("‸")


@pytest.mark.parametrize(
    ("marked", "address"),
    [
        ("[‸a](https://example.invalid/a?b=1&amp;c#d)", "https://example.invalid/a?b=1&c#d"),
        ("<HTTP://exam‸ple.invalid>", "HTTP://example.invalid"),
        ("(see https://exam‸ple.invalid/a_(b)).", "https://example.invalid/a_(b)"),
        ("[![a‸](b.png)](http://example.invalid)", "http://example.invalid"),
    ],
)
def test_a_web_address_goes_to_the_browser(note, marked, address, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    driver, keys = follow(note, marked)
    with driver:
        assert bar(driver.send(*keys)).endswith(f"Opened {address}")
    assert opened == [address]


@pytest.mark.parametrize("link", ["[a](sub/my%20page.md#two)", "[a](</sub/my page#two>)"])
def test_another_file_is_opened_edited_and_left(note, link):
    other = note.parent / "sub/my page.md"
    other.parent.mkdir()
    other.write_bytes(b"# One\r\n\n# Two\n")
    note.write_text(link)
    with editing(note) as driver:
        assert "Save changes before opening my page.md?" in bar(driver.send(" ", FOLLOW))
        assert driver.send(*ESCAPE).screen().source == f" {link}"
        assert after_caret(driver.send(FOLLOW, "y")) == "Two\n"
        assert bar(driver).startswith("my page.md UTF-8 LF+CRLF")
        driver.send(UNDO, "x", SAVE, BACK)
        assert (driver.screen().source, driver.screen().caret) == (f" {link}", 1)
        assert driver.send(FIND, "a", QUIT).screen().submitted == 0
    assert (note.read_text(), other.read_bytes()) == (f" {link}", b"# One\r\n\n# xTwo\n")


def test_a_wiki_link_finds_its_page_anywhere_in_the_vault(note):
    for name in (".obsidian/app", "daily/today.md", "topics/My Page.md", ".trash/my page.md"):
        (note.parent / name).parent.mkdir()
        (note.parent / name).write_text(f"[[my page#Part two|words]]\n\n## Part two\n{name}")
    with editing(note.parent / "daily/today.md") as driver:
        assert after_caret(driver.send(FOLLOW)) == "Part two\ntopics/My Page.md"


def test_a_named_encoding_holds_on_coming_back_and_for_that_file_only(note):
    note.write_bytes("[Привет](other.md)".encode("cp1251"))
    note.with_name("other.md").write_bytes("Café".encode())
    with editing(note, codec="cp1251") as driver:
        assert driver.send(FOLLOW).screen().source == "Café"
        assert driver.send(BACK).screen().source == "[Привет](other.md)"
        driver.send(Key("end"), "é", SAVE, *answer("y"), Key("home"), FOLLOW)
        assert driver.send(BACK).screen().source == "[Привет](other.md)é"


def test_a_link_out_of_a_linked_folder_opens_the_file_that_is_there(note):
    real = note.parent / "vault/daily"
    real.mkdir(parents=True)
    (real / "today.md").write_text("[up](../index.md)")
    (real.parent / "index.md").write_text("The index")
    note.with_name("daily").symlink_to(real)
    with editing(note.parent / "daily/today.md") as driver:
        assert driver.send(FOLLOW).screen().source == "The index"


def test_a_long_file_is_read_between_keys(note):
    note.write_text("[last](#end)\n\n" + "## Part\n\ntext\n\n" * 1500 + "# End\n")
    with editing(note) as driver:
        parsed = []
        index = driver.editor._field.sync().index
        driver.app.after_render += lambda _: parsed.append(index.frontier)
        screen = driver.send(Raw("\x18oend\r")).screen()
        assert screen.source[screen.caret :] == "End\n"
        assert parsed[0] < len(screen.source) / 2
    with editing(note) as driver:
        screen = driver.send(FOLLOW).screen()
        assert screen.source[screen.caret :] == "End\n"
        assert b"reading" in screen._emulator.written
