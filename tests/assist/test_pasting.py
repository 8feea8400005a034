import pytest
from typist import Typist

from assist import Planner


def lines(text):
    return text.replace("⏎", "\n")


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
