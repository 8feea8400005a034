import pytest
from typist import Typist

from assist import Planner


def lines(text):
    return text.replace("⏎", "\n")


@pytest.mark.parametrize(
    ("before", "pasted", "after"),
    [
        ("> ‸", "a⏎⏎b", "> a⏎>⏎> b‸"),
        ("- ‸", "a⏎  b⏎", "- a⏎    b⏎‸"),
        ("> 1. [ ] x ‸y", "a⏎b⏎", "> 1. [ ] x a⏎>    b⏎>    ‸y"),
        ("- ¦x‸", "- a⏎+ b", "- - a⏎  + b‸"),
        ("- ```⏎  ‸⏎  ```", "a⏎b", "- ```⏎  a⏎  b‸⏎  ```"),
        ("| ‸ | x |⏎|-|-|", "a|b\\|⏎c⏎", "| a\\|b\\|<br>c‸ | x |⏎|-|-|"),
        ("| x |⏎|-|‸", "⏎| a |", "| x |⏎|-|⏎| a |‸"),
        ("| x |⏎|-|⏎‸", "| a |⏎| b |", "| x |⏎|-|⏎| a |⏎| b |‸"),
        ("| x |⏎|-|⏎|‸|", "C:\\", "| x |⏎|-|⏎|C:\\ ‸|"),
        ("[^long]: ‸", "a⏎⏎b", "[^long]: a⏎⏎    b‸"),
        ("- x⏎‸", "a⏎b", "- x⏎a⏎b‸"),
        ("‸- x", "a⏎b", "a⏎b‸- x"),
        ("-‸", "5⏎6", "-5⏎6‸"),
        ("  ‸", "a⏎b|c", "  a⏎b|c‸"),
        (">>> ‸", "a⏎b", ">>> a⏎b‸"),
    ],
)
def test_a_paste_stays_in_its_quote_item_or_cell(before, pasted, after):
    assert str(Typist(lines(before)).paste(lines(pasted))) == lines(after)


def test_a_closer_stays_ours_after_a_paste_that_got_prefixes():
    assert str(Typist("> ‸").type("(").paste("a\nb").type(")")) == "> (a\n> b)‸"


def shaped(marked, shape):
    typist = Typist(lines(marked))
    plan = Planner().plan_shape(typist.source, typist.anchor, typist.cursor, shape)
    if not plan:
        return None
    text = plan.apply(typist.source)
    return (text[: plan.cursor] + "‸" + text[plan.cursor :]).replace("\n", "⏎")


@pytest.mark.parametrize(
    ("shape", "before", "after"),
    [
        ("fence", "¦a⏎b‸", "```⏎a⏎b⏎```⏎‸"),
        ("fence", "¦a⏎````⏎‸", "`````⏎a⏎````⏎`````⏎‸"),
        ("fence", "see ¦a⏎b‸ there", "see ⏎```⏎a⏎b⏎```⏎‸ there"),
        ("fence", "x⏎¦a⏎b⏎‸y", "x⏎```⏎a⏎b⏎```‸⏎y"),
        ("fence", "- ¦- a⏎⏎  b‸", "- ```⏎  - a⏎⏎  b⏎  ```⏎  ‸"),
        ("quote", "¦a⏎⏎b⏎‸", "> a⏎>⏎> b⏎⏎‸"),
        ("quote", "x⏎¦a⏎b⏎‸y", "x⏎⏎> a⏎> b⏎‸⏎y"),
        ("quote", "> ¦a⏎> b‸", "> > a⏎> > b⏎>⏎> ‸"),
        ("table", '¦a\t名\n"1"\t|‸', '| a   | 名  |⏎| --- | --- |⏎| "1" | \\|  |⏎⏎‸'),
        ("table", '¦a,b⏎"1,⏎2"⏎‸', "| a       | b   |⏎| ------- | --- |⏎| 1,<br>2 |     |⏎⏎‸"),
        ("table", "¦\tb⏎1\t2‸", "|     | b   |⏎| --- | --- |⏎| 1   | 2   |⏎⏎‸"),
        ("table", "¦a⏎b‸", None),
    ],
)
def test_a_paste_takes_a_shape(shape, before, after):
    assert shaped(before, shape) == after
