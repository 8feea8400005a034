import pytest
from typist import Typist, typed

from assist import EditPlan, Planner


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("f(", "f(‸)"),
        ("[{(", "[{(‸)}]"),
        ("so $2x+\\alpha", "so $2x+\\alpha‸$"),
        ("so $2(x+\\", "so $2(x+\\‸)$"),
        ("$(a+b) \\cdot c", "$(a+b) \\cdot c‸$"),
        ("so $x", "so $x‸$"),
        ("$2\\pi", "$2\\pi‸$"),
        ("$2\\times", "$2\\times‸$"),
        ("$2\\fr⇥", "$2\\frac{‸}{}$"),
        ("$f(x; y) \\; z", "$f(x; y) \\; z‸$"),
        ("**", "**‸**"),
        ("a **b", "a **b‸**"),
        ("***b", "***b‸***"),
        ("~~b", "~~b‸~~"),
        ("a `", "a `‸`"),
        ("a $", "a $‸$"),
        ("$$", "$$‸$$"),
        ("so $$x", "so $$x‸$$"),
        ("\\(", "\\(‸\\)"),
        ("\\[", "\\[‸\\]"),
        ("\\(\\pi", "\\(\\pi‸\\)"),
        ("$\\{", "$\\{‸\\}$"),
        ("**$x", "**$x‸$**"),
        ("**a *b", "**a *b‸**"),
        ("**a *b* c", "**a *b* c‸**"),
        ("这是**重点", "这是**重点‸**"),
        ("$x$ and $y", "$x$ and $y‸$"),
        ("$[0,1)", "$[0,1)‸$"),
        ("$f((0,1]", "$f((0,1]‸)$"),
        ("$a *b", "$a *b‸$"),
        ("$a\\$", "$a\\$‸$"),
        ("`f(*a", "`f(*a‸`"),
        ("(`a)", "(`a)‸`)"),
        ("(a\nb", "(a\nb‸)"),
        ("```", "```‸\n```"),
        ("````", "````‸\n````"),
        ("```py\nf(\n", "```py\nf(\n‸\n```"),
        ("see ```a```\n```", "see ```a```\n```‸\n```"),
        ("```py\na\n```\n```", "```py\na\n```\n```‸\n```"),
        ("```md\n```sh\n```\n```\n```", "```md\n```sh\n```\n```\n```‸\n```"),
        ("So: $$\nx\n$$\n\n$$", "So: $$\nx\n$$\n\n$$‸$$"),
        ("```html\n<div>\n```\n```", "```html\n<div>\n```\n```‸\n```"),
        ("{ a: 1", "{ a: 1‸}"),
        ("> ```", "> ```‸\n> ```"),
        ("1. ```", "1. ```‸\n   ```"),
        ("$$\nx", "$$\nx‸\n$$"),
        ("\\[\nx", "\\[\nx‸\n\\]"),
        ("> $$\nx\n- y", "> $$\n> x\n> - y‸\n> $$"),
        ("- **done\nnext", "- **done**\n- next‸"),
    ],
)
def test_an_opener_gets_its_closer(script, expected):
    assert typed(script) == expected


AS_TYPED = {
    "prices": ["pay $7 today", "5 $", "5$ or US$", "$.50", "$-5", "$$$", "$5 and $10", "价格$五"],
    "shell": ["echo $HOME", "$SRC/$NAME", "${X}", "$(date)", "kill $$", "$?", "$ ls", "$i done"],
    "variables": [
        "why does echo $x",
        "cd $d",
        "cd $dir",
        "cat $f | wc -l",
        "test $a -gt 3",
        "my $i = 1;",
        'print "got $k\\n"',
        "$5 in C:\\dir",
        '"$1\\n"',
        "$PWD\\a",
        "$5\\$",
        "$e->getMessage()",
        "$x 是变量",
    ],
    "backslashes": ["curl $1 \\", "is $5\\n", "cp {} $1 \\;", "copy $2\\logs", "$5/\\month"],
    "folders": ["copy to $1\\bin", "$2\\doc", "$1\\etc", "$1\\var"],
    "terminal escapes": ["ESC[K", "send ESC[ first", "^[[A"],
    "brackets as words": ["Unexpected token { in JSON", "no ( at 3", "so \\( matches one"],
    "loose fences": ["it says: ```\nf(\n\n```", "see ```py\nx\n```\nwhy?", "```\nx```\n\nwhy?"],
    "loose blocks": ["So: $$\nx\n=\ny\n$$\nend", "```md\n```sh\nls\n```\n\na\n```\n\nend"],
    "blocks in HTML": [
        "<log>\n```\na\n\nb\n```\n</log>",
        "<div>\n```py\na\n\nb\n```\n</div>",
        "<div>\n$$\na\n\nb\n$$\n</div>",
        "<table>\n````\n```sh\na\n```\n\nb\n````\n</table>",
        "<table>\n````\n```sh\na\n\nb\n```\n````\n</table>",
        "<div>\n```\na\n\nb\n```\n\n```\nc\n```\n\nend",
        "<div>\n$$\na\n\nb\n\nc\n$$\n</div>",
        "<!--\n```\n-->\n```",
    ],
    "emoticons": ["oh :(", ":-( ok", ";(", "(:", "(-: hi", ">:[", ":'(", ":*", "¯\\_(ツ)_/¯"],
    "globs": ["ls *", "rm *.py", "**/*.js", "src/**", '"**"', "*test.py", "SELECT * FROM", ".*$"],
    "stars in names": ["on *nix", "rm *log", "rm **tmp", "remove all *tmp", "*sigh", "char **argv"],
    "arithmetic": ["2*3", "2 * 3", "2 *3", "a ** b", "2**3", "x *= 2", "~5", "[0,1)", "(0,1]"],
    "identifiers": ["row_id", "_private", "__init__", "f(*args, **kwargs)", "**kwargs", "a*b"],
    "pointers": ["int *p = &x;", "char *argv[]", "*n += 1"],
    "Chinese": ["长*宽", "好的~~", "密码是***吧", "变量$x是", "你好(世界）", "(^^;", "(´・ω・`)"],
    "escapes": ["\\*a", "\\$x", "\\`", "\\{", "\\e[0m", "\\033[", "ESC[2J", '"("', "<kbd>[</kbd>"],
    "apostrophes": ["it's the '90s", "don`t", "the ` key", 'a "b'],
    "markers": ["* milk", "* * *", "***", "~~~", "1) a", "*\ufe0f\u20e3"],
    "spans": ["**a *b* c**", "*a **b** c*", "***a** b*", "*a (b* c)", "**a **", "``a`b``", "`\\`"],
    "math": [
        "$[0,1)$",
        "$]0,1[$",
        "$2\\left(a\\right.$",
        "$2^{n}$",
        "$ x $",
        "\\( \\{a\\} \\)",
        "$\\left( [a \\right) \\left| b \\right|$",
        "$\\left\\{a\\right.$",
    ],
    "blocks": ["$$\nx\n$$", "$$\nx$$", "\\[\n\\pi\n\\]", "```\n`a`\n\n```", "```a```", "{\n\nb\n}"],
    "deep": ["(" * 40 + ")" * 40],
}


@pytest.mark.parametrize("text", [text for texts in AS_TYPED.values() for text in texts])
def test_comes_out_as_typed(text):
    assert typed(text) == text + "‸"


@pytest.mark.parametrize(
    "marked",
    [
        "`a ‸ b`",
        "``a ` ‸",
        "```\n‸\n```",
        "~~~\n\n‸",
        "- a\n  ```\n  ‸",
        "a\n\n    ‸",
        "<div>\n‸",
        "<!--\n\n‸",
        "a <a href=x ‸",
        "/add ‸",
        "!ls ‸",
        "a ‸word",
    ],
)
@pytest.mark.parametrize("script", ["(", "**a", "$x"])
def test_no_pairs_here(marked, script):
    assert typed(script, marked) == marked.replace("‸", script + "‸")


@pytest.mark.parametrize(
    "marked", ["`a` ‸", "```\n```\n‸", "a\n    ‸", "<div>\n\n‸", "![a](b) ‸", "/a/b.png ‸", "‸."]
)
def test_pairs_next_to_such_places(marked):
    assert typed("(", marked) == marked.replace("‸", "(‸)")


@pytest.mark.parametrize("text", ["(a)", "**a**", "$a$", "\\(a\\)", "`a`"])
def test_typing_through_changes_no_text(text):
    body_end = text.index("a") + 1
    typist = Typist().type(text[:body_end])
    for char in text[body_end:]:
        assert typist.press(char).apply(text) == text
    assert str(typist) == text + "‸"


@pytest.mark.parametrize("opener", ["(", "**", "~~", "`", "$", "$$", "\\(", "```"])
def test_backspace_removes_an_empty_pair(opener):
    assert typed(opener + "⌫") == typed(opener + "x⌫⌫") == "‸"


def test_a_closer_that_is_not_ours_is_left_alone():
    assert typed(")", "g(h(1‸)") == "g(h(1)‸)"
    assert typed("⌫", "(‸)") == "‸)"


@pytest.mark.parametrize(("source", "cursor"), [("b(x)", 3), ("a(x)", 2), ("a(x)!", 3)])
def test_any_mismatch_drops_ownership(source, cursor):
    planner = Typist().type("a(x").planner
    assert planner.owned_span(source, cursor) is None
    assert planner.plan(source, cursor, ")") is None
    assert planner.plan("a(x)", 3, ")") is None


def test_the_owned_span_lasts_until_reset():
    typist = Typist().type("**(a")
    assert typist.planner.owned_span(typist.source, typist.cursor) == (0, 7)
    typist.planner.reset()
    assert str(typist.type(")")) == "**(a)‸)**"


def test_at_most_32_pairs_are_owned():
    assert typed("(" * 40) == "(" * 40 + "‸" + ")" * 32


def test_ownership_survives_deleting_a_whole_cluster():
    planner = Typist().type("(a👩‍🔬").planner
    assert planner.plan("(a👩‍🔬)", 5, "backspace") is None
    assert planner.plan("(a)", 2, ")") == EditPlan(3, 3, "", 3)


def test_ownership_survives_an_announced_paste():
    planner = Typist().type("[a](").planner
    planner.expect_insertion("[a]()", 4, "url")
    assert planner.plan("[a](url)", 7, ")") == EditPlan(8, 8, "", 8)


def test_passive_keys_add_nothing_but_displace_what_is_ours():
    assert str(Typist().type("- (a\n**b", passive=True)) == "- (a\n**b‸"
    assert str(Typist().type("(").type("中[文)", passive=True)) == "(中[文)‸"
    assert str(Typist().type("- a\n").type("- b", passive=True)) == "- a\n- b‸"


@pytest.mark.parametrize(
    ("source", "keys", "expected"),
    [
        ("a bc d", "(", "a (bc)‸ d"),
        ("a bc d", "`", "a `bc`‸ d"),
        ("a bc d", "_", "a _bc_‸ d"),
        ("a bc d", "**", "a **bc**‸ d"),
        ("a bc d", "~~", "a ~~bc~~‸ d"),
        ("a b d", "*", "a *b*‸ d"),
        ("$abc d$", "{", "$a{bc}‸ d$"),
    ],
)
@pytest.mark.parametrize("selection", [(2, 4), (4, 2)])
def test_an_opener_wraps_the_selection(source, keys, expected, selection):
    typist = Typist(source[: selection[1]] + "‸" + source[selection[1] :])
    typist.press(keys[0], selection=selection)
    assert str(typist.type(keys[1:])) == expected


@pytest.mark.parametrize(
    ("source", "key"), [("a bc d", "x"), ("a bc d", "newline"), ("`abc d`", "("), ("$abc d$", "*")]
)
def test_other_keys_replace_the_selection_as_usual(source, key):
    assert Planner().plan(source, 4, key, selection=(2, 4)) is None


def test_a_caret_outside_the_source_is_refused():
    with pytest.raises(ValueError, match="outside"):
        Planner().plan("ab", 3, "(")


def test_only_the_chosen_openers_get_a_closer():
    def with_pairs(pairs, script):
        return str(Typist(planner=Planner(pairs=pairs)).type(script))

    assert with_pairs("(", "{(") == "{(‸)"
    assert with_pairs("{", "({") == "({‸}"
    for script in ["(", "\\[", "**a", "***a", "a $$x", "$2\\pi", "~~", "`", "```"]:
        assert with_pairs("{", script) == with_pairs("", script) == script + "‸"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("@src/[id", "@src/[id‸"),
        ("@a (", "@a (‸)"),
        ("(@a(", "(@a(‸)"),
        ("(@a)", "(@a)‸"),
        ("$x", "$x‸"),
        ("- @a\n", "- @a\n- ‸"),
    ],
)
def test_a_hosts_token_gets_no_closer(script, expected):
    planner = Planner(literal=[r"@\S+", r"\$[a-z]"])
    assert str(Typist(planner=planner).type(script)) == expected


@pytest.mark.parametrize(("marked", "key"), [("- a\n- @b‸c", "tab"), ("@a¦b‸c", "*")])
def test_other_keys_are_ordinary_in_a_hosts_token(marked, key):
    assert Typist(marked).press(key)
    assert Typist(marked, Planner(literal=[r"@\S+"])).press(key) is None
