"""Headings, callouts and tables in each medium, and the links and code of printed output."""

import io
import re

import pytest
from terminal_process import TerminalProcess

from richinput import Config, Markdown, render, stream
from richinput.lines.spans import address_in
from richinput.lines.theme import Theme
from richinput.rendering.chunks import document_rows
from richinput.rendering.options import Options
from richinput.testing import Driver, Key
from richinput.text.metrics import UNICODE_METRICS
from richinput.transcript.flow import DrawContext, Flow

HEADINGS = "# A\n## A\n### A\n#### A"
WIDE = "|Name|Explanation|\n|-|-|\n|one|incomprehensibilities abound|\n|two|a<br>b|\n"
CODE = ["all:", "\tcc -o " + "long/" * 30 + "name", "", "  two  ", "x" * 40, "名" * 25]
LINK = re.compile(r"\x1b\]8;id=\w+;([^\x1b]+)\x1b\\(.*?)\x1b\]8;;\x1b\\")


def laid_out(source, medium, width=30):
    return list(document_rows(source, Options(medium=medium), width, UNICODE_METRICS))


def rows(source, medium="print", width=30):
    return [row.text.rstrip() for row in laid_out(source, medium, width)]


def links(source):
    spans = [span for row in laid_out(source, "print", 500) for span in row.spans]
    return {span.text: address_in(span.role) for span in spans if address_in(span.role)}


@pytest.mark.parametrize("medium", ["print", "page"])
def test_heading_levels_differ_in_plain_text(medium):
    assert rows(HEADINGS, medium, 4) == ["A", "━━━━", "A", "─", "◆ A", "◇ A"]
    assert rows("A\n===\n\nB c\n---", medium, 4) == ["A", "━━━━", "", "B c", "───"]


@pytest.mark.parametrize("depth", [1, 4, 24])
def test_in_a_field_they_differ_in_look_and_take_one_row(depth):
    shown = laid_out(HEADINGS + "\n\nA", "field")
    looks = [Theme(depth=depth).look(row.spans[0].role) for row in shown if row.text == "A"]
    assert len(set(looks)) == 5


def test_each_kind_of_callout_has_its_own_sign_and_colour():
    kinds = ["note", "tip", "important", "warning", "caution"]
    titles = [laid_out(f"> [!{kind}]\n> a", "field")[0].spans[1] for kind in kinds]
    assert len({title.text[0] for title in titles}) == 5
    assert len({Theme("dark").look(title.role).foreground for title in titles}) == 5


def test_a_page_centres_display_math():
    assert rows("$$a+b$$", "page", 21) == ["        a + b"]
    assert rows("$$a+b$$", "print", 21) == ["  a + b"]


def test_a_table_too_wide_for_whole_words_becomes_records():
    assert rows(WIDE, width=33)[3] == "│ one  │ incomprehensibilities  │"
    assert rows(WIDE, width=26) == [
        *["Name: one", "Explanation:", "  incomprehensibilities", "  abound", "╌" * 26],
        *["Name: two", "Explanation: a", "  b"],
    ]
    short = WIDE.replace("Explanation", "Why")
    assert rows(short, width=28)[:3] == ["Name  one", "Why   incomprehensibilities", "      abound"]


@pytest.mark.parametrize("prefix", ["", "> > "])
def test_no_width_brings_pipes_back_or_loses_a_letter(prefix):
    source = "".join(prefix + line for line in WIDE.splitlines(keepends=True))
    for width in range(1, 45):
        shown = render(source, width).plain
        assert "|" not in shown and max(map(len, shown.split("\n"))) <= width
        assert "incomprehensibilities" in re.sub(r"[\s│]", "", shown)


def test_a_long_table_is_records_in_all_of_its_pieces():
    source = "a|b\n-|-\n" + "".join(f"{n}|incomprehensibilities\n" for n in range(100))
    shown = rows(source, width=25)
    assert shown[::3] == [f"a  {n}" for n in range(100)] and set(shown[2::3]) == {"╌" * 25}


def test_chinese_needs_no_room_for_whole_words():
    assert rows("|a|b|\n|-|-|\n|一二三四五六七八九十|c|", width=20)[0].startswith("┌")


def test_records_become_a_grid_to_be_edited_by_span():
    with Driver(default=WIDE + "\nend", columns=28, config=Config(reveal="span")) as prompt:
        assert prompt.screen().rows[0] == "Name: one"
        assert prompt.send(Key("up", 2)).screen().rows[0].startswith("┌")


def test_a_tables_addresses_stand_below_it():
    table = "|a|\n|-|\n|[b](http://b/long) [c](/c)|\n|[d](http://b/long)|\n|[b.org](/e)|"
    assert rows(table)[3:] == [
        *["│ b↗1 c↗2    │", "│ d↗1        │", "│ b.org (/e) │", "└────────────┘"],
        *["↗1 http://b/long", "↗2 /c"],
    ]


def test_columns_hold_still_as_an_address_arrives():
    flow, tops = Flow(Config()), set()
    flow.add("|a|b|\n|-|-|\n|1|[docs]")
    for character in '(https://example.org/a_(long)/address "and title") |\n':
        flow.add(character)
        tops.add(flow.draw(DrawContext()).tail[0].spans[0].text)
    assert tops == {"┌───┬────────┐"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[a **b**](http://c) d", dict.fromkeys(["a ", "b", "http://c"], "http://c")),
        ("<mailto:a@b.c>", {"mailto:a@b.c": "mailto:a@b.c"}),
        ("(see https://a.b/c_(d)).", {"https://a.b/c_(d)": "https://a.b/c_(d)"}),
        ("[a](<http://b/ü c>)", dict.fromkeys(["a", "http://b/ü c"], "http://b/%C3%BC%20c")),
        ("[bank.com](http://b)", {"http://b": "http://b"}),
        ("[https://a/**b**](http://c)", {"http://c": "http://c"}),
        ("[bank&#46;com](http://b)", {"http://b": "http://b"}),
        ("[a](https://bank.com@b) https://bank.com@b", {}),
        (f"[a]\n\n[a]: http://{'b' * 70}.c '{'d' * 300}'", {}),
        ("[![a](http://bank.com)](http://b)", {u: u for u in ("http://bank.com", "http://b")}),
        ("[a](https://аpple.com)", {}),
        ("[a](file:///etc/passwd) [b](javascript:c) [d](e.md) <tel:1>", {}),
    ],
)
def test_what_is_a_link(source, expected):
    assert links(source) == expected


def test_an_address_cannot_end_its_own_escape_sequence():
    assert links("[a](<http://b/\x1b\\\x07c>) [d](<http://e/\x9cf>)") == {}


def test_rich_gets_links_too_and_ansi_only_colours():
    rich = pytest.importorskip("rich.console")
    console = rich.Console(file=io.StringIO(), force_terminal=True, color_system="256")
    console.print(Markdown("[a](http://b)"))
    assert ";http://b\x1b\\" in console.file.getvalue()
    assert "\x1b]" not in render("[a](http://b)").ansi


@pytest.mark.parametrize(
    "printing",
    [
        "r.stream(iter(text))",
        "with r.Transcript(r.MarkdownSession()) as t, t.reply() as reply: reply.text(text)",
    ],
)
def test_a_terminal_gets_links_and_wraps_code_itself(printing):
    text = "[some words](http://b/c)\n\n```make\n" + "\n".join(CODE) + "\n```\n"
    code = f"import richinput as r\ntext = {text!r}\n{printing}"
    with TerminalProcess.python(code, columns=40) as terminal:
        assert terminal.wait() == 0
        written = terminal.emulator.written.decode()
        assert terminal.rows[2:4] == ["── make " + "─" * 32, "all:"]
        assert terminal.rows[-1] == "─" * 40 and len(terminal.rows) == 15
    assert {address for address, _ in LINK.findall(written)} == {"http://b/c"}
    lines = re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\r", "", written).split("\n")
    assert [line for line in CODE if line not in lines] == []


def test_a_pipe_gets_exact_code_and_no_link():
    file = io.StringIO()
    stream("```\n" + "\n".join(CODE) + "\n```\n<http://a>", file=file, width=20, color=True)
    assert file.getvalue().split("\n")[1:7] == CODE and "\x1b]" not in file.getvalue()


def test_code_keeps_its_frame_in_a_list_or_a_field_and_its_width_in_rendered():
    assert rows("- ```\n  a\n  ```", width=8) == ["• ╭─────", "  │ a", "  ╰─────"]
    assert rows("```\na\n```", "field", 4) == ["╭───", "│ a", "╰───"]
    assert render("```\nabcdef\n```", 4).plain == "────\nabcd\nef\n────"


def test_speech_has_no_boxes_and_one_line_for_a_formula():
    source = f"## A\n\n> [!tip]\n> b\n\n---\n\n```py\nc\n```\n\n$$\n\\frac{{d}}{{e}}\n$$\n\n{WIDE}"
    assert [row for row in rows(source, "speech", 80) if row] == [
        *["Heading 2: A", "> Tip", "> b", "Separator.", "Code: py", "c", "End of code.", "d/e"],
        *["Name: one", "Explanation: incomprehensibilities abound"],
        *["Name: two", "Explanation: a", "  b"],
    ]


def test_a_line_of_code_too_long_to_parse_is_still_exact():
    file, line = io.StringIO(), "x\t" * 10_000
    stream(f"```\na\n{line}\n```\n", file=file, width=20)
    assert line in file.getvalue().split("\n")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("[bank.com](https://b.org/bank.com)", "bank.com (b.org)"),
        ("[bank&#46;**com**](https://bank.com@b.org)", "bank.com (b.org)"),
        ("[https://bank.com/a](http://bank.com.b.org)", "https://bank.com/a (bank.com.b.org)"),
        ("[a.com](https://\u0430.com)", "a.com (\\u0430.com)"),
        ("[at Bank.com/a](https://www.bank.com/b)", "at Bank.com/a"),
        ("[a.md](docs/a.md) [words](https://b.org)", "a.md words"),
    ],
)
def test_a_hidden_address_shows_its_host_after_words_like_another(source, shown):
    (row,) = document_rows(source, Options(editing="span"), 80, UNICODE_METRICS)
    assert row.text == shown
