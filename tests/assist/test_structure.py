import pytest
from hypothesis import given, settings
from markdown_soup import document, randoms
from typist import Typist

from assist import Context
from assist.structure import read_blocks


def lines(text):
    return text.replace("⏎", "\n")


def pressed(marked, *keys):
    """Each key gets a new planner, which cannot remember how the text was."""
    for key in keys:
        typist = Typist(marked)
        typist.press(key)
        marked = str(typist)
    return marked


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a‸⏎b⏎⏎c", "c⏎⏎a‸⏎b"),
        ("a‸⏎⏎⏎b⏎⏎c⏎", "b⏎⏎⏎a‸⏎⏎c⏎"),
        ("a‸\r⏎\r⏎b\r⏎", "b\r⏎\r⏎a‸\r⏎"),
        ("```⏎a‸⏎⏎# b⏎```⏎⏎c", "c⏎⏎```⏎a‸⏎⏎# b⏎```"),
        ("$$⏎x‸⏎$$⏎⏎> a⏎>⏎> b", "> a⏎>⏎> b⏎⏎$$⏎x‸⏎$$"),
        ("> a⏎>⏎> b‸⏎⏎---", "---⏎⏎> a⏎>⏎> b‸"),
        ("a‸⏎⏎1. b⏎⏎2. c⏎   - d⏎⏎e", "1. b⏎⏎2. c⏎   - d⏎⏎a‸⏎⏎e"),
        ("| a‸ |⏎|-|⏎| b |⏎⏎c", "c⏎⏎| a‸ |⏎|-|⏎| b |"),
        ("¦- a⏎- b‸⏎⏎c", "c⏎⏎¦- a⏎- b‸"),
        ("¦a⏎⏎b‸⏎⏎c", "c⏎⏎¦a⏎⏎b‸"),
        ("a‸⏎⏎# B⏎⏎b", "# B⏎⏎a‸⏎⏎b"),
        ("# A‸⏎⏎a⏎⏎## C⏎⏎c⏎⏎# B⏎b⏎## D⏎⏎# E", "# B⏎b⏎## D⏎⏎# A‸⏎⏎a⏎⏎## C⏎⏎c⏎⏎# E"),
        ("# A⏎⏎## C‸⏎⏎c⏎⏎# B⏎⏎b⏎⏎## D", "# A⏎⏎# B⏎⏎b⏎⏎## C‸⏎⏎c⏎⏎## D"),
        ("::: note⏎a‸⏎⏎# b⏎:::⏎⏎c", "c⏎⏎::: note⏎a‸⏎⏎# b⏎:::"),
        ("a‸⏎⏎!!! note⏎⏎    b⏎⏎    c", "!!! note⏎⏎    b⏎⏎    c⏎⏎a‸"),
        ("A‸⏎===⏎⏎a⏎⏎# B⏎⏎```⏎# c⏎```", "# B⏎⏎```⏎# c⏎```⏎⏎A‸⏎===⏎⏎a"),
    ],
)
def test_a_block_moves_down_and_back(before, after):
    assert pressed(lines(before), "move-down") == lines(after)
    assert pressed(lines(after), "move-up") == lines(before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a‸⏎⏎# B⏎b", "# B⏎⏎a‸⏎⏎b"),
        ("a‸⏎- b⏎- c", "- b⏎- c⏎⏎a‸"),
        ("- a⏎⏎b‸⏎⏎- c", "- a⏎⏎- c⏎⏎b‸"),
        ("- a‸⏎⏎b⏎⏎- c", "b⏎⏎- a‸⏎⏎- c"),
    ],
)
def test_blocks_stay_apart_and_moving_back_restores_the_text(before, after):
    typist = Typist(lines(before))
    assert str(typist.type("⇣")) == lines(after)
    assert str(typist.type("⇡")) == lines(before)


@pytest.mark.parametrize(
    ("marked", "key"),
    [
        ("a‸", "move-down"),
        ("a⏎‸⏎b", "move-down"),
        ("intro⏎⏎# A‸", "move-up"),
        ("---⏎a: b⏎---⏎⏎c‸", "move-up"),
        ("a‸⏎⏎```⏎never closed", "move-down"),
        ("a⏎⏎- b‸⏎- c", "move-up"),
        ("- a⏎  - b‸⏎⏎c", "move-down"),
    ],
)
def test_what_cannot_move_stays(marked, key):
    assert Typist(lines(marked)).press(key) is None


@settings(max_examples=100)
@given(randoms)
def test_any_block_that_moves_comes_back(random):
    text = document(random, 8)[:400].replace("‸", "").replace("¦", "")
    typist = Typist("‸" + text)
    # An item or a row may move by its own rules, which also pad a table.
    blocks = [
        block
        for block in read_blocks(text, Context())
        if block.kind not in ("item", "quote", "table")
    ]
    typist.cursor = random.choice(blocks).start if blocks else len(text)
    before, (there, back) = str(typist), random.sample(["move-up", "move-down"], 2)
    count = sum(bool(blocks and typist.press(there)) for _ in range(3))
    assert sorted(typist.source.split()) == sorted(text.split())
    for _ in range(count):
        typist.press(back)
    assert str(typist) == before


@pytest.mark.parametrize(
    ("before", "script", "after"),
    [
        ("# a‸", "⇥⇥", "### a‸"),
        ("## ‸a", "⇤⇤", "# ‸a"),
        ("###### a‸", "⇥", "###### a‸"),
        ("> # a‸", "⇥", "> ## a‸"),
        ("¦# a⏎b⏎## c‸", "⇥", "¦## a⏎b⏎### c‸"),
        ("- a⏎- # b‸", "⇥", "- a⏎  - # b‸"),
    ],
)
def test_tab_changes_a_headings_level(before, script, after):
    assert str(Typist(lines(before)).type(script)) == lines(after)


def test_past_a_headings_start_tab_is_the_completers():
    assert Typist("# a‸").press("tab", host_completes=True) is None
    assert Typist("# ‸a").press("tab", host_completes=True)


@pytest.mark.parametrize(
    ("name", "plain", "marked"),
    [
        ("bold", "a pr‸üfen.", "a **pr‸üfen**."),
        ("bold", "don't‸ go", "**don't**‸ go"),
        ("bold", "हिन्दी‸", "**हिन्दी**‸"),
        ("bold", "a ‸ b", "a **‸** b"),
        ("bold", "a ¦b c‸ d", "a **¦b c‸** d"),
        ("bold", "a ‸b c¦ d", "a **‸b c¦** d"),
        ("bold", "- [ ] ¦a⏎- b⏎⏎# c‸", "- [ ] **¦a**⏎- **b**⏎⏎# **c‸**"),
        ("bold", "| ¦a | b‸ |⏎|-|-|", "| **¦a** | **b‸** |⏎|-|-|"),
        ("bold", "`a ‸b`", "**`a ‸b`**"),
        ("italic", "a b‸", "a _b_‸"),
        ("italic", "a¦b‸c", "a*¦b‸*c"),
        ("italic", "**a‸b**", "**_a‸b_**"),
        ("code", "run os.get‸cwd(), then", "run `os.get‸cwd()`, then"),
        ("code", "**a b‸c** d", "**a `b‸c`** d"),
        ("code", "[a‸b](c)", "[`a‸b`](c)"),
        ("code", "x‸y，`z`", "`x‸y`，`z`"),
        ("math", "a 你‸好/ b", "a $你‸好/$ b"),
        ("code", "(a‸.b)", "(`a‸.b`)"),
        ("code", "¦a`b‸", "`` ¦a`b‸ ``"),
        ("code", "¦a⏎  b‸", "```⏎¦a⏎  b‸⏎```"),
        ("math", "so x^2‸.", "so $x^2$‸."),
        ("math", "¦a⏎b‸", "$$⏎¦a⏎b‸⏎$$"),
        ("strike", "‸a", "~~‸a~~"),
        ("highlight", "a‸", "==a==‸"),
        ("quote", "a‸", "> a‸"),
        ("quote", "‸", "> ‸"),
        ("quote", "a¦⏎⏎- b‸⏎c", "> a¦⏎>⏎> - b‸⏎c"),
        ("list", "> a‸", "> - a‸"),
        ("list", "a¦⏎⏎b‸", "- a¦⏎⏎- b‸"),
    ],
)
def test_a_mark_goes_on_and_off(name, plain, marked):
    typist = Typist(lines(plain))
    typist.press(f"toggle-{name}")
    assert str(typist) == lines(marked)
    typist.press(f"toggle-{name}")
    assert str(typist) == lines(plain)


@pytest.mark.parametrize(
    ("key", "before", "after"),
    [
        ("toggle-bold", "**a b‸⏎c**", "a b‸⏎c"),
        ("toggle-bold", "¦__a__‸", "¦a‸"),
        ("toggle-bold", "see https://a.o‸rg/b_c?d=1. ok", "see **https://a.o‸rg/b_c?d=1**. ok"),
        ("toggle-bold", "(www.a.o‸rg), me@a.org", "(**www.a.o‸rg**), me@a.org"),
        ("toggle-bold", "to:me@a.o‸rg", "to:**me@a.o‸rg**"),
        ("toggle-bold", "a <https://a.o‸rg>", "a **<https://a.o‸rg>**"),
        ("toggle-bold", "见https://a.o‸rg/x。", "见**https://a.o‸rg/x**。"),
        ("toggle-bold", "[https://a.o‸rg](https://a.org)", "[**https://a.o‸rg**](https://a.org)"),
        ("toggle-bold", "l‸ink:https://a.org", "**l‸ink**:https://a.org"),
        ("toggle-bold", "***a‸***", "*a‸*"),
        ("toggle-italic", "***a‸***", "**a‸**"),
        ("toggle-bold", "¦a **b** c‸", "**¦a b c‸**"),
        ("toggle-bold", "**a** b‸ **c**", "**a** **b**‸ **c**"),
        ("toggle-bold", "a **‸** b", "a ‸ b"),
        ("toggle-bold", "```⏎a‸⏎```", "```⏎a‸⏎```"),
        ("toggle-code", "¦a⏎b⏎‸c", "```⏎¦a⏎b‸⏎```⏎c"),
        ("toggle-bold", "[a](b.c‸d)", "[a](b.c‸d)"),
        ("toggle-quote", "```⏎a‸⏎```", "```⏎a‸⏎```"),
        ("toggle-math", "`a‸b`", "`a‸b`"),
        ("toggle-bold", "**a**b‸c", "**ab‸c**"),
        ("toggle-math", "\\(a‸\\)", "a‸"),
        ("toggle-list", "1. [x] a‸", "a‸"),
        ("toggle-list", "- a¦⏎b‸", "- a¦⏎- b‸"),
        ("cycle-heading", "a‸", "# a‸"),
        ("cycle-heading", "# a‸", "## a‸"),
        ("cycle-heading", "###### a‸", "a‸"),
    ],
)
def test_toggles_in_text_that_has_marks(key, before, after):
    assert pressed(lines(before), key) == lines(after)


def test_the_same_toggle_ends_the_span_that_is_being_typed():
    typist = Typist()
    for words in ("a b", " c"):
        typist.press("toggle-bold")
        typist.type(words)
    assert str(typist) == "**a b** c‸"


@pytest.mark.parametrize(
    ("before", "script", "after"),
    [
        ("¦a⏎b‸", "```py", "```py‸⏎a⏎b⏎```"),
        ("x⏎⏎¦    a⏎    b⏎‸c", "```", "x⏎⏎```‸⏎    a⏎    b⏎```⏎c"),
        ("> ¦a⏎> b‸", "```", "> ```‸⏎> a⏎> b⏎> ```"),
        ("¦alpha‸", "==", "==alpha==‸"),
        ("a ¦b‸ c", "=d", "a =d‸ c"),
        ("a ¦!=‸ c", "==", "a ==‸ c"),
        ("¦alpha‸", "（", "（alpha）‸"),
        ("¦alpha‸", "「", "「alpha」‸"),
        ("**¦w‸**", "**", "w‸"),
        ("~~¦w‸~~", "~~", "w‸"),
        ("==¦w‸==", "==", "w‸"),
        ("- a⏎\t- b⏎- ‸c", "⇥", "- a⏎\t- b⏎\t- ‸c"),
        ("- a⏎\t- b⏎\t- ‸c⏎\t\t- d", "⇥", "- a⏎\t- b⏎\t\t- ‸c⏎\t\t\t- d"),
        ("- a⏎\t- b⏎\t\t- ‸c", "⇤", "- a⏎\t- b⏎\t- ‸c"),
        ("- a⏎\t- b⏎- c⏎- ‸d", "⇥", "- a⏎\t- b⏎- c⏎\t- ‸d"),
        ("- a⏎- ‸b⏎- c⏎    - d", "⇥", "- a⏎    - ‸b⏎- c⏎    - d"),
        ("- a‸ - b", "\n", "- a⏎- ‸b"),
        ("1. a‸ 2. b", "\n", "1. a⏎2. ‸b"),
        ("- [ ] a‸ - [x] b", "\n", "- [ ] a⏎- [x] ‸b"),
        ("> a‸ > b", "\n", "> a⏎> ‸b"),
        ("| a |⏎|-|⏎| b‸ |", "\n\n", "| a   |⏎| --- |⏎| b   |⏎⏎‸"),
        ("> | a |⏎> |-|⏎> | ‸ |", "\n", "> | a |⏎> |-|⏎>⏎> ‸"),
    ],
)
def test_selections_lists_and_tables(before, script, after):
    assert str(Typist(lines(before)).type(script)) == lines(after)


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("A‸⏎===⏎⏎b", "cycle-heading", "## A‸⏎⏎b"),
        ("x⏎⏎A‸a⏎---", "tab", "x⏎⏎### A‸a"),
        ("A‸a⏎---", "shift-tab", "# A‸a"),
        ("a `¦b c‸` d", "`", "a b c‸ d"),
        ("a $¦b‸$ d", "$", "a b‸ d"),
    ],
)
def test_a_mark_of_another_form_changes_too(before, key, after):
    assert pressed(lines(before), key) == lines(after)
