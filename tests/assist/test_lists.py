import corpus
import pytest
from typist import Typist, typed

CASES = {
    "continues": [
        ("7. wash‸", "\n", "7. wash\n8. ‸"),
        ("08) a‸", "\n", "08) a\n09) ‸"),
        ("9.  a‸", "\n", "9.  a\n10. ‸"),
        (" *   a‸", "\n", " *   a\n *   ‸"),
        ("-\ta‸", "\n", "-\ta\n-\t‸"),
        ("- [x] a‸", "\n", "- [x] a\n- [ ] ‸"),
        ("> 1. > - [x] a‸", "\n", "> 1. > - [x] a\n>    > - [ ] ‸"),
        ("- a\r\n- b‸\r\n", "\n", "- a\r\n- b\n- ‸\r\n"),
        ("```\nkill $$\n```\n- pear‸", "\n", "```\nkill $$\n```\n- pear\n- ‸"),
        ("$$ open\n# h\n- a‸", "\n", "$$ open\n# h\n- a\n- ‸"),
        ("- one‸ two", "\n", "- one\n- ‸two"),
        ("> one‸ two", "\n", "> one\n> ‸two"),
    ],
    "leaves": [
        ("7. wash‸", "\n\n", "7. wash\n\n‸"),
        ("1. a\n   - b‸", "\n\n", "1. a\n   - b\n2. ‸"),
        ("> > a‸", "\n\n", "> > a\n> ‸"),
        (">> a‸", "\n\n", ">> a\n> ‸"),
        (">> a‸", "\n\n\n", ">> a\n\n‸"),
        (">>> f(1)‸", "\n2", ">>> f(1)\n2‸"),
        ("> a‸", "\n\n", "> a\n\n‸"),
        ("> - a‸", "\n\n", "> - a\n>\n> ‸"),
        ("- a\n  b‸", "\n\n", "- a\n  b\n\n‸"),
        ("> $$\n> a‸", "\n\n", "> $$\n> a\n\n‸"),
        ("1. a‸\n2. z", "\n2. b\n\n", "1. a\n2. b\n\n‸\n3. z"),
    ],
    "leaves one level for a writer who uses our markers": [
        ("- a‸", "\n  - b\n\n", "- a\n  - b\n- ‸"),
        ("- a‸", "\n- b\n  - c\nd\n\n", "- a\n- b\n  - c\n  - d\n- ‸"),
        ("- a‸", "\n- b\n  - c\n⇥\n", "- a\n- b\n  - c\n  - ‸"),
    ],
    "renumbers": [
        ("1. a‸\n2. b\n   - c\n3. d", "\n", "1. a\n2. ‸\n3. b\n   - c\n4. d"),
        ("8. a‸\n9. b\n   c", "\n", "8. a\n9. ‸\n10. b\n    c"),
        ("08. a‸\n09. b\n10. c", "\n⌫", "08. a\n‸\n09. b\n10. c"),
        ("1. a‸\n1. b", "\n", "1. a\n2. ‸\n1. b"),
        ("1. a‸\n2) b", "\n", "1. a\n2. ‸\n2) b"),
        ("1. a‸\n\ntext\n\n2. b", "\n", "1. a\n2. ‸\n\ntext\n\n2. b"),
        ("1. a‸\n2. b", "\n   - x", "1. a\n   - x‸\n2. b"),
        ("1. a‸\n2. b", "\n2. x", "1. a\n2. x‸\n3. b"),
    ],
    "nests": [
        ("- a\n- ‸b\n  - c\n\n    d\n- e", "⇥", "- a\n  - ‸b\n    - c\n\n      d\n- e"),
        ("1. a\n2. ‸b\n3. c", "⇥", "1. a\n   1. ‸b\n2. c"),
        ("1. a\n    - b\n2. ‸c", "⇥", "1. a\n    - b\n    - ‸c"),
        ("> - a\n> - [ ] ‸b", "⇥", "> - a\n>   - [ ] ‸b"),
        ("- a\n  - ‸b\n    - c", "⇤", "- a\n- ‸b\n  - c"),
        ("- a\n\t- ‸b", "⇤", "- a\n- ‸b"),
        ("1. a\n   1. ‸b\n   2. c\n2. d", "⇤", "1. a\n2. ‸b\n   1. c\n3. d"),
        ("1. a\n2. ‸b\n   x\n3. c", "⇥⇤", "1. a\n2. ‸b\n   x\n3. c"),
    ],
    "continues below a command": [("/ask `\n- a‸", "\n(", "/ask `\n- a\n- (‸)")],
    "nests from anywhere in an item": [
        ("- a\n- b‸", "⇥", "- a\n  - b‸"),
        ("- a\n- b\n  c‸d", "⇥", "- a\n  - b\n    c‸d"),
        ("- a\n  - b\n\n    c‸", "⇤", "- a\n- b\n\n  c‸"),
        ("- a\n- ‸", "(b⇥)", "- a\n  - (b)‸"),
    ],
    "nests a selection": [
        ("1. a\n2. ¦b\n3. c‸\n4. d", "⇥", "1. a\n   1. ¦b\n   2. c‸\n2. d"),
        ("1. a\n2. ‸b\n3. c¦\n4. d", "⇥⇤", "1. a\n2. ‸b\n3. c¦\n4. d"),
        ("- a\n¦- b\n  - c\n‸- d", "⇥", "- a\n¦  - b\n    - c\n‸- d"),
        ("- a\n  - b\n  - ¦c\n- d‸", "⇥", "- a\n  - b\n    - ¦c\n  - d‸"),
        ("- a\r\n  - ¦b\r\n  - c‸\r\n  - d", "⇤", "- a\r\n- ¦b\r\n- c‸\r\n  - d"),
    ],
    "moves": [
        ("1. a\n2. b‸\n   - c\n3. d", "⇡", "1. b‸\n   - c\n2. a\n3. d"),
        ("9. a\n   x‸\n10. b\n    y", "⇣", "9. b\n   y\n10. a\n    x‸"),
        ("- a‸\n\n- b\n\nend", "⇣", "- b\n\n- a‸\n\nend"),
        ("> - a\n>\n> - [x] b‸", "⇡", "> - [x] b‸\n>\n> - a"),
        ("- - a\n  - b‸", "⇡", "- - b‸\n  - a"),
        ("- a\r\n- b‸\r\n", "⇡", "- b‸\r\n- a\r\n"),
        ("¦- a\n- b\n‸- c\n", "⇣", "- c\n¦- a\n- b\n‸"),
        ("- a\n- ¦b\n- c‸", "⇡", "- ¦b\n- c‸\n- a"),
    ],
    "formats": [
        ("1. a\n1. b‸\n   5. c\n1. d", "≡", "1. a\n2. b‸\n   5. c\n3. d"),
        (
            "- a‸\n  1. b\n  7. c\n- d\n  1) e\n  1) f",
            "≡",
            "- a‸\n  1. b\n  2. c\n- d\n  1) e\n  2) f",
        ),
        ("9. a‸\n9. b\n   - c", "≡", "9. a‸\n10. b\n    - c"),
        ("1. a\n1. b\n\nx\n\n1. c\n1. d‸", "≡", "1. a\n1. b\n\nx\n\n1. c\n2. d‸"),
    ],
    "goes home": [("> 1. [ ] ab‸", "⇱", "> 1. [ ] ‸ab"), ("- a\n  bc‸", "⇱", "- a\n  ‸bc")],
    "toggles a selection": [
        ("¦alpha‸", "☐", "- [ ] ¦alpha‸"),
        ("- ¦a\n- [x] b\n  c\n\nd‸", "☐", "- [ ] ¦a\n- [x] b\n  c\n\n- [ ] d‸"),
        ("- [x] a\n  ¦b\n- [ ] c‸", "☐", "- [x] a\n  ¦b\n- [x] c‸"),
        ("- [x] ¦a\n- [X] b‸", "☐", "- [ ] ¦a\n- [ ] b‸"),
    ],
    "deletes a marker": [
        ("- a\n- [ ] ‸", "⌫", "- a\n‸"),
        ("- a\n  - ‸", "⌫", "- a\n  ‸"),
        ("> > ‸", "⌫", "> ‸"),
    ],
    "soft newline": [
        ("12. pear‸", "↵", "12. pear\n    ‸"),
        ("> - [ ] a‸", "↵", "> - [ ] a\n>   ‸"),
    ],
    "toggles": [
        ("- [ ] a‸", "☐", "- [x] a‸"),
        ("> 1. [X] ‸a", "☐", "> 1. [ ] ‸a"),
        ("- [ ] a\n  b‸", "☐", "- [x] a\n  b‸"),
        ("- a‸", "☐", "- [ ] a‸"),
        ("a‸", "☐", "- [ ] a‸"),
    ],
    "takes a marker typed after Tab": [
        ("- a‸", "\n⇥- b", "- a\n  - b‸"),
        ("1. a‸\n2. c", "\n⇥- b", "1. a\n   - b‸\n2. c"),
        ("> - [ ] a‸", "\n⇥- [x] b", "> - [ ] a\n>   - [x] b‸"),
        ("- a\n  - b‸", "\n⇤* c", "- a\n  - b\n* c‸"),
        ("- a‸", "\n⇥\n* b", "- a\n* b‸"),
    ],
    "takes a typed box": [("- [ ] a‸", "\n[x] b", "- [ ] a\n- [x] b‸")],
    "keeps its marker before text like one": [
        ("- a‸", "\n-5 C\n2 eggs\n*b*", "- a\n- -5 C\n- 2 eggs\n- *b*‸")
    ],
}


@pytest.mark.parametrize(
    ("before", "script", "after"),
    [pytest.param(*case, id=kind) for kind, cases in CASES.items() for case in cases],
)
def test_list_keys(before, script, after):
    assert typed(script, before) == after


@pytest.mark.parametrize(
    "text",
    [
        "1. a\n2. b\n\nend",
        "- a\n  - b",
        "1. a\n1. b",
        "- a\n\n- b\n\n  text\n\n      code",
        "- a\n  - b\n\n- c",
        "Steps:\n1. open\n2. click\n   - twice\n\nExpected: a menu",
        "- [ ] a\n  - [x] b\n  - [ ] c\n\n\nend",
        "> - a\n> - b\n\nend",
        "1. a\n2. b\n   - c\n     ```\n     x\n     ```\n\nend",
        "- a\n- oh (no\n\nend",
        "- [x] a\n- b\n* c\n10) d",
        "- a\n- \n-\n- b",
        "- **a\n  b** (c\n- d)",
        "> a\n>\n> b\n> \n> > c\n> d\n\nend",
        "> - a\n>\n> - b",
        "1. a\n   ```\n   - x\n\n   ```\n2. b",
        "- $$\n  x\n  $$\n- b",
        "- a\n# Heading",
        "- a\n```\nx\n```",
        "- a\n***\nb",
        "- a\n___\nb",
        "42.\nnext",
    ],
)
def test_comes_out_as_typed(text):
    assert typed(text) == text + "‸"


@pytest.mark.parametrize(
    ("marked", "key"),
    [
        ("* * *‸", "newline"),
        ("-‸ a", "newline"),
        ("It was\n1984. So‸", "newline"),
        ("```\n- a‸", "newline"),
        ("    - a‸", "newline"),
        ("<div>\n- a‸", "newline"),
        ("- `a‸b`", "newline"),
        ("$$\n- a‸\n$$", "newline"),
        ("- $a‸+b$", "newline"),
        ("!ask\n- a‸", "newline"),
        ("/ask‸\n- a", "toggle-task"),
        ("a‸", "soft-newline"),
        ("- a\n- b\n\n‸", "tab"),
        ("- a\n- b\n  ```\n  c‸", "tab"),
        ("- a‸\n- b", "move-up"),
        ("- a\n  - b‸\n- c", "move-down"),
        ("a‸", "format"),
        ("- ‸a", "home"),
        ("> a‸", "home"),
        ("- ‸a", "tab"),
        ("- ‸a", "shift-tab"),
        ("- ‸a", "backspace"),
        ("```\n- ‸", "backspace"),
        ("```\n- [ ] a‸", "toggle-task"),
    ],
)
def test_the_key_stays_ordinary(marked, key):
    assert Typist(marked).press(key) is None


def test_past_an_items_start_tab_is_the_completers():
    assert Typist("- a\n- b‸").press("tab", host_completes=True) is None
    assert Typist("- a\n- ‸b").press("tab", host_completes=True)


@pytest.mark.parametrize(
    ("before", "script", "pasted", "after"),
    [
        ("- a‸", "\n", "- b\n- c", "- a\n- b\n- c‸"),
        ("- [ ] a‸", "\n", "* [x] b", "- [ ] a\n* [x] b‸"),
        ("> - a\n>   - b‸", "\n", "- c\n- d\n", "> - a\n>   - b\n>   - c\n>   - d\n‸"),
        ("- a\n  - b‸", "\n", "  - c", "- a\n  - b\n  - c‸"),
        ("1. a‸\n2. z", "\n", "- b", "1. a\n- b‸\n2. z"),
        ("- a‸", "\n", "-5", "- a\n- -5‸"),
        ("- a\n- ‸", "", "- b", "- a\n- - b‸"),
        ("see ¦this ‸now", "", "https://a.b/c_(d)\n", "see [this](https://a.b/c_(d))‸ now"),
        ("wow!¦this‸", "", "http://a.b/(", "wow\\![this](<http://a.b/(>)‸"),
        ("¦this‸", "", "two http://a.b", "two http://a.b‸"),
        ("¦http://old‸", "", "http://a.b", "http://a.b‸"),
        ("[a](¦old‸)", "", "http://a.b", "[a](http://a.b‸)"),
        ("¦a `b‸ c`", "", "http://a.b", "http://a.b‸ c`"),
        ("a|b\n-|-\n¦c|d‸", "", "http://a.b", "a|b\n-|-\nhttp://a.b‸"),
        ("¦a `b`‸", "", "http://a.b", "[a `b`](http://a.b)‸"),
        ("`get ¦it‸`", "", "http://a.b", "`get http://a.b‸`"),
    ],
)
def test_pastes(before, script, pasted, after):
    assert str(Typist(before).type(script).paste(pasted)) == after


@pytest.mark.parametrize(
    ("before", "script", "after"),
    [
        ("```\n  a‸\n```", "\n\nb", "```\n  a\n\n  b‸\n```"),
        ("> - ```\n>     a‸", "\n", "> - ```\n>     a\n>     ‸"),
        ("```\na‸\n```", "⇥", "```\n    a‸\n```"),
        ("```\na\n  b\n‸", "⇥", "```\na\n  b\n  ‸"),
        ("```\n¦a\n\n\tb\n‸```", "⇥", "```\n\t¦a\n\n\t\tb\n‸```"),
        ("- ```\n  ¦a\n      b‸\n  ```", "⇤⇤", "- ```\n  ¦a\n  b‸\n  ```"),
        ("‸", "```\n⇥a\n```", "```\n    a\n```‸"),
        ("!a\n\n- b‸", "\n", "!a\n\n- b\n- ‸"),
    ],
)
def test_a_files_code_is_indented(before, script, after):
    typist = Typist(before)
    typist.planner.edits_file = True
    assert str(typist.type(script)) == after
    assert typed(script, before) != after


# Where we differ on purpose from CodeMirror and Markdown All in One, by index in the corpus.
DEPARTURES = {
    "An empty item ends its list with a blank line, so what follows is a new paragraph": {
        *(16, 19, 22, 23, 57)
    },
    "An empty quote line loses a level at once": {15, 89},
    "Only the blank line that the key adds is written; the lines above stay": {4},
    "A loose list gets no blank line: whoever types it would get two": {17, 24},
    "Splitting leaves the space after the old marker, ready for text": {33, 34},
    "Spare spaces are deleted one at a time": {44, 46},
    "Backspace removes an empty marker and leaves no spaces in its place": {45, 50, 54, 81},
    "Backspace before an item's text is ordinary; Shift+Tab unnests": {66, 67, 68, 77, 78, 79, 80},
    "A first item has nothing to nest under; indenting it would make it code": {69, 70, 71, 82, 83},
    "Tab and Shift+Tab are the host's except at the start of an item": {75, 86},
    "An item's children move with it": {84, 85},
}


def test_other_editors_cases():
    differing = set()
    for index, case in enumerate(corpus.records("list_cases.json")):
        typist = Typist(case["before"])
        plan = typist.press(case["action"])
        if not (plan is None if case.get("unhandled") else str(typist) == case["after"]):
            differing.add(index)
    assert differing == set().union(*DEPARTURES.values())
