import re
from itertools import accumulate, cycle

import corpus
import pytest
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.lexers import Lexer

from richinput.testing import Driver, Key, Paste, drive
from richinput.text.metrics import Metrics

SCIENTIST = "👩‍🔬"
CLUSTERS = ["👨‍👩‍👧", SCIENTIST, "❤️", "🇯🇵", "👍🏽", "e\u0301", "कि", "क्षि", "名", "1️⃣", "🏳️‍🌈"]


@pytest.mark.parametrize("clusters", [False, True], ids=["code-points", "mode-2027"])
@pytest.mark.parametrize("wrap", ["{}|", "- {}|", "**{}|** x"])
def test_clusters_are_painted_whole_and_the_cursor_follows_them(clusters, wrap):
    def painted(text):
        return text.replace("1\ufe0f", "1")  # Without mode 2027, Ghostty does not keep that one.

    with Driver(terminal={"clusters": clusters}) as driver:
        driver.send(Paste(wrap.format("".join(CLUSTERS))))
        assert painted("".join(CLUSTERS)) + "|" in painted(driver.screen().rows[0])
        driver.send(Key("c-a"), Key("right", wrap.index("{")))
        for index, cluster in enumerate(CLUSTERS):
            screen = driver.screen()
            assert screen.source[screen.caret :].startswith(cluster)
            assert painted(screen.text) == painted(screen.source)
            # The emulator itself says where this much text ends.
            driver._emulator.feed(f"\x1b7\x1b[9H{screen.source[: screen.caret]}".encode())
            assert screen.cursor[0] == driver._emulator.core.cursor[0], index
            driver._emulator.feed(b"\x1b[2K\x1b8")
            driver.send(Key("right"))


@pytest.mark.parametrize("cluster", CLUSTERS[:7])
def test_one_key_deletes_a_cluster(cluster):
    draft = f"a{cluster * 4}b"
    backspace = Key("backspace", 2 if cluster == "कि" else 1)  # A vowel sign has its own key.
    screen = drive([Key("left", 3), backspace, Key("delete"), Key("c-d")], default=draft)
    assert (screen.source, screen.rows) == (f"a{cluster}b", [f"a{cluster}b"])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("c-a c-f c-f", "aS‸Sb"),
        ("a-3 c-b", "a‸SSb"),
        ("a-3 backspace", "a‸"),
        ("c-a a-2 c-d", "‸Sb"),
        ("left s-left backspace", "aS‸b"),
        ("c-a s-right s-right c-w", "‸Sb"),
        ("c-t", "aSbS‸"),
        ("c-a right c-t", "Sa‸Sb"),
    ],
)
def test_emacs_keys_go_by_cluster(keys, expected):
    assert shown(drive(Key(keys), default="aSSb".replace("S", SCIENTIST))) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "aSSb‸S"),
        ("02l", "aS‸SbS"),
        ("2h", "aS‸SbS"),
        ("x", "aSS‸b"),
        ("03x", "‸bS"),
        ("hX", "aS‸bS"),
        ("0ldl", "a‸SbS"),
        ("0l2dl", "a‸bS"),
        ("0lsz", "az‸SbS"),
        ("0lrz", "a‸zSbS"),
        ("0lRyz", "ayz‸bS"),
        ("0lvd", "a‸SbS"),
        ("0vlld", "‸bS"),
        ("0lvy$p", "aSSbS‸S"),
        ("0xp", "S‸aSbS"),
        ("0lx.", "a‸bS"),
        ("0e", "aS‸SbS"),
        ("az", "aSSbSz‸"),
    ],
)
def test_vi_keys_go_by_cluster(keys, expected):
    draft = "aSSbS".replace("S", SCIENTIST)
    assert shown(drive(["\x1b", keys], default=draft, vi_mode=True)) == expected


def shown(screen):
    marked = screen.source[: screen.caret] + "‸" + screen.source[screen.caret :]
    return marked.replace(SCIENTIST, "S")


def test_a_style_that_ends_inside_a_cluster_does_not_cut_it():
    class Stripes(Lexer):
        def lex_document(self, document):
            return lambda line: list(zip(cycle(["bold", "italic"]), document.lines[line]))

    screen = drive(Paste(f"{SCIENTIST}ab"), lexer=Stripes(), terminal={"clusters": True})
    assert (screen.rows, screen.cursor) == ([f"{SCIENTIST}ab"], (4, 0))
    assert [screen.style(column, 0)["bold"] for column in (0, 2, 3)] == [True, False, True]


@pytest.mark.parametrize(
    ("rule", "widths"),
    [
        ("joiners", [2, 2, 1, 2, 4, 1, 2, 3, 2, 1, 1]),
        ("unjoined", [6, 4, 2, 2, 2, 1, 1, 2, 2, 2, 4]),
    ],
)
def test_the_widths_measured_in_tmux_3_3_and_kitty_0_41(rule, widths):
    assert [Metrics(rule).width(cluster) for cluster in CLUSTERS] == widths


def test_a_tab_is_blank_space_and_is_submitted():
    with Driver() as driver:
        screen = driver.send(Paste("red\r\nk\tv")).screen()
        assert (screen.rows[:2], screen.cursor) == (["red", "k   v"], (5, 1))
        assert driver.send("\r").screen().submitted == "red\nk\tv"


# Backspace also stops inside a syllable of Devanagari, Thai or a related script.
SYLLABIC = re.compile("[\u0900-\u109f\u1780-\u1b7f\U00011000-\U00011fff]")


def break_tests():
    text = corpus.path("GraphemeBreakTest-18.0.0.txt").read_text(encoding="utf-8")
    for line in text.split("\n"):
        if marks := line.partition("#")[0].strip(" \t÷"):
            yield ["".join(chr(int(c, 16)) for c in part.split("×")) for part in marks.split("÷")]


def test_the_caret_stops_where_unicodes_own_tests_say():
    import grapheme

    # The library may know an earlier Unicode than the tests do.
    cases = list(break_tests())
    known = [case for case in cases if list(grapheme.graphemes("".join(case))) == case]
    assert len(known) > 0.95 * len(cases)
    with Driver(columns=20, rows=2) as driver:
        processor, buffer = driver.app.key_processor, driver.app.current_buffer

        def press(key):
            processor.feed(KeyPress(key))
            processor.process_keys()
            return buffer.cursor_position

        def walk_all():
            for case in known:
                text = "".join(case)
                stops = list(accumulate(map(len, case)))
                if "\n" not in text:  # Right and Left stay on their line.
                    buffer.document = Document(text, 0)
                    assert [press(Keys.Right) for _ in case] == stops, ascii(case)
                    assert [press(Keys.Left) for _ in case] == [0, *stops][-2::-1], ascii(case)
                buffer.document = Document(text)
                back = []
                while buffer.cursor_position and len(back) < len(text):
                    back.append(press(Keys.Backspace))
                if any(len(SYLLABIC.findall(cluster)) > 1 for cluster in case):
                    back = [stop for stop in back if stop in (0, *stops)]
                assert back == [0, *stops][-2::-1], ascii(case)

        driver.call(walk_all)
