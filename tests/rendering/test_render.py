import pytest
from prompt_toolkit.formatted_text import fragment_list_to_text, to_formatted_text
from wcwidth import wcswidth

from richinput import Config, render


def rows(source, width=30, **options):
    return render(source, width, **options).plain.split("\n")


def style_of(source, text):
    return next(style for style, shown in to_formatted_text(render(source)) if text in shown)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Title #", ["Title", "━" * 30]),
        ("Title\n===", ["Title", "━" * 30]),
        ("a\nb  \nc\\\nd", ["a", "b", "c\\", "d"]),
        ("**a** *b* ~~c~~ `d` &amp; \\*", ["a b c d & *"]),
        ("**注意：**先保存", ["注意：先保存"]),
        ("先**「保存」**して", ["先「保存」して"]),
        ("7. a\n7. b\n09) c", ["7. a", "7. b", "09) c"]),
        ("- a\n  - b\n    - c", ["• a", "  ◦ b", "    ▪ c"]),
        ("- [ ] a\n- [x] b\n1. [X] c", ["☐ a", "☑ b", "1. ☑ c"]),
        ("> a\n>\n> > b", ["│ a", "│", "│ │ b"]),
        ("> [!warning]\n> hot", ["│ ▲ Warning", "│ hot"]),
        ("***", ["─" * 30]),
        ('[a](http://b "c")', ['a (http://b "c")']),
        ("<http://b> [http://c](http://c)", ["http://b http://c"]),
        ("[a]\n\n[a]: /b", ["a (/b)", "", "[a]: /b"]),
        ("![cat](c.png)", ["▣ cat (c.png)"]),
        ("http://a/__init__.py", ["http://a/__init__.py"]),
        ("a/__b__.py a.__c__ __d__()", ["a/__b__.py a.__c__ __d__()"]),
        ("__main__ is __so bold__.", ["__main__ is so bold."]),
        ("*if* x:\n    y\\\n  *z*", ["if x:", "    y\\", "  z"]),
        ("2*3 + (a)*b + c*(4)", ["2*3 + (a)*b + c*(4)"]),
        ("x**2 + y**2", ["x**2 + y**2"]),
        ("*.py a/**/*.js b/**/c", ["*.py a/**/*.js b/**/c"]),
        ("un*bel*ief **a**/**b** **.env**", ["unbelief a/b .env"]),
        ("**b c**(d)", ["b c(d)"]),
        ("<!-- **a** -->\n\nb <i>c</i>", ["<!-- **a** -->", "", "b <i>c</i>"]),
        ("a\r\nb\rc", ["a", "b", "c"]),
        ("~a~ ~~~b~~~ c[^1]\n\n[^1]: d", ["~a~ ~~~b~~~ c[1]", "", "[1] d"]),
        ("k\tv", ["k   v"]),
        ("", [""]),
        ("\ufeff- a", ["• a"]),
        ("- a\u2028b\u2029**c**", ["• a", "  b", "  c"]),
        ("|a\u2028b|\n|-|", ["┌───┐", "│ a │", "│ b │", "└───┘"]),
        ("a\u2066b\x85\x1b\ud800", ["a<U+2066>b<U+0085>␛\ufffd"]),
        ("so $a +\nb$, and $c +\nd$.\nNext", ["so a + b, and c + d.", "Next"]),
        ("[a](\n/b), c", ["a (/b), c"]),
    ],
)
def test_blocks_and_spans(source, expected):
    assert rows(source) == expected


def test_wrapped_rows_hang():
    assert rows("> 10. one two three\n>     - four five six", 16) == [
        "│ 10. one two",
        "│     three",
        "│     ◦ four",
        "│       five six",
    ]


def test_chinese_wraps_anywhere_but_before_punctuation():
    assert rows("一二三四。五六", 8) == ["一二三", "四。五六"]


def test_code_is_ruled_off_and_is_never_prose_or_math():
    assert rows("```sh x\n**a** $b$ 0123456\n```", 14) == [
        "── sh x ──────",
        "**a** $b$ 0123",
        "456",
        "──────────────",
    ]
    assert rows("`$x^2$ *a*`") == ["$x^2$ *a*"]


def test_front_matter_only_starts_a_document():
    assert rows("---\na: 1\n---\nb", 20)[:2] == ["── front matter ────", "a: 1"]
    assert rows("---\nwords\n\n---", 5) == ["─────", "words", "", "─────"]


def test_code_colours_hold_across_pieces_and_lines():
    source = '```python\nx = """\n' + "if\n" * 40 + 'last\n"""\nwhile x\n```'
    assert "token.string" in style_of(source, "last")
    assert "token.keyword" in style_of(source, "while")


def test_table_keeps_alignment_with_wide_characters():
    assert rows("| a | bb | c |\n|--:|:-:|:--|\n| 名前 | 🍵 x y | z |") == [
        "┌──────┬────────┬───┐",
        "│    a │   bb   │ c │",
        "├──────┼────────┼───┤",
        "│ 名前 │ 🍵 x y │ z │",
        "└──────┴────────┴───┘",
    ]


def test_table_wraps_inside_its_cells():
    cell = "alpha beta gamma delta epsilon"
    shown = rows(f"|a|b|c|\n|-|-|-|\n|{cell}|{cell}|{cell}|", 50)
    assert {wcswidth(row) for row in shown} == {50}
    assert all(row.count("│") == 4 for row in shown[3:-1])
    assert all("".join(shown).count(word) == 3 for word in cell.split())


def test_table_keeps_extra_cells_and_bars_in_formulas():
    shown = rows("|a|b|\n|-|-|\n|$|x|$|`p\\|q`|\n|1|2|3|")
    assert shown[3:5] == ["│ |x| │ p|q │", "│ 1   │ 2|3 │"]


def test_long_table_is_aligned_across_its_pieces():
    shown = rows("n|m\n-|-\n" + "".join(f"{n}|{n * n}\n" for n in range(200)))
    assert len(shown) == 204
    assert len({(len(row), row.index("│", 1)) for row in shown[3:-1]}) == 1


def test_table_that_cannot_fit_is_records():
    assert rows("a|b|c|d\n-|-|-|-\n1|2|3|4", 10) == ["a  1", "b  2", "c  3", "d  4"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("tea $5 and cake $10", ["tea $5 and cake $10"]),
        ("copy $SRC/$NAME now", ["copy $SRC/$NAME now"]),
        ("$k$ so \\( k^2 \\)", ["k so k²"]),
        ("设$x^2$为", ["设x²为"]),
        ("\\[\nk+1\n\\]", ["  k + 1"]),
        ("```math\nk+1\n```", ["  k + 1"]),
        ("> $$\n> p+q\n> $$", ["│   p + q"]),
        ("> It costs $$\n> or more\n- 1\n$$", ["│ It costs $$", "│ or more", "• 1", "$$"]),
        ("> It costs $$ or much more\n- 1\n$$", ["│ It costs $$ or much more", "• 1", "$$"]),
        ("> Pay $$ or much more\n> $$\n> a\n- 1\n$$", ["│ Pay $$ or much more", "│   a − 1"]),
        ("> So $$\n> a\n- 1\n$$", ["│ So", "│   a − 1"]),
        ("- $$\n  p+q\n  $$", ["•   p + q"]),
        ("a\n$$\np\n$$ so", ["a", "  p", "so"]),
        ("\\begin{align}\na&=b\n\\end{align}", ["  a = b"]),
        ("$$\nx\n# Head", ["$$", "x", "Head", "━" * 30]),
        ("$\\nosuch{x}$", ["$\\nosuch{x}$"]),
        ("$$\n\\frac{a\n$$", ["$$", "\\frac{a", "$$"]),
    ],
)
def test_math_delimiters(source, expected):
    assert rows(source) == expected


def test_open_formula_does_not_swallow_a_table():
    assert rows("$$\nx\n|a|\n|-|\n|1|")[:4] == ["$$", "x", "┌───┐", "│ a │"]


def test_underscores_of_two_formulas_make_no_emphasis():
    assert "italic" not in style_of(r"$\hat{u}_{i}$ or $\hat{v}_{j}$", " or ")


def test_math_settings():
    assert rows("$x^2$", config=Config(math=False)) == ["$x^2$"]
    assert rows(r"$\half$", config=Config(macros={r"\half": "1/2"})) == ["1/2"]


def test_all_three_forms_agree():
    out = render("### a\n\n**b** c")
    assert fragment_list_to_text(to_formatted_text(out)) == out.plain == str(out) == "◆ a\n\nb c"
    assert out.ansi.endswith("\x1b[1mb\x1b[0m c")


def test_no_color_keeps_attributes_only(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert render("## a `b`").ansi == "\x1b[1ma b\x1b[0m\n───"


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="width"):
        render("a", 0)
    with pytest.raises(TypeError, match="bytes"):
        render(b"a")
