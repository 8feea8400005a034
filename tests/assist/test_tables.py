import pytest
from typist import Typist, typed

from assist.tables import MAX_TABLE_LINES


def table(*rows):
    return "\n".join(f"| {row} |" for row in rows)


RULE = "--- | ---"


@pytest.mark.parametrize(
    ("before", "script", "after"),
    [
        ("| a | b |‸", "⇥", table("a   | b  ", RULE, "‸    |    ")),
        ("| a | b‸", "⇥x⇥y⇥", table("a   | b  ", RULE, "x   | y  ", "‸    |    ")),
        ("a‸|b\n-|-\nc|d", "⇥", table("a   | b‸  ", RULE, "c   | d  ")),
        ("a|b\n-|-\n‸c|d", "⇤", table("a   | b‸  ", RULE, "c   | d  ")),
        ("|‸a|b|\n|-|-|", "⇤", table("a‸   | b  ", RULE)),
        ("|a|b|\n|-‸|-|\n|c|", "⇥", table("a   | b  ", RULE, "c‸   |    ")),
        ("|a|b‸|\n|-|-|\n|c|d|", "\n", table("a   | b  ", RULE, "c   | d‸  ")),
        ("|a|b‸|\n|-|-|", "\n", table("a   | b  ", RULE, "    | ‸   ")),
        ("|a|b|\n|-|-|\n|c|d|‸", "\n", "|a|b|\n|-|-|\n|c|d|\n‸"),
        ("a|b\n-|-\nc|d‸", "\n", "a|b\n-|-\nc|d\n‸"),
        ("|名前|e\u0301‸x|\n|-|-|", "≡", table("名前 | e\u0301‸x ", "---- | ---")),
        ("|a|b|\n|:-:|-:|\n|c‸|d|", "≡", table(" a  |   b", ":-: | --:", " c‸  |   d")),
        ("|a|b|\n|-|-|\n|`|`‸", "⇥", table("a   | b  ", RULE, "`|` | ‸   ")),
        ("|a|b|\n|-|-|\n|$|x|$‸|\\||", "⇥", table("a     | b  ", "----- | ---", "$|x|$ | \\|‸ ")),
        ("|a‸|b|\n|-|-|\n|c|d|e|", "≡", table("a‸   | b  ", RULE, "c   | d   | e")),
        ("|a|$\\fr‸$|\n|-|-|", "⇥", "|a|$\\frac{‸}{}$|\n|-|-|"),
        ("> - |a‸|\r\n>   |-|\r\nend", "⇥", "> - | a   |\r\n>   | --- |\r\n>   | ‸    |\r\nend"),
        ("|a|\n|-|\n|b|\n|c‸|", "⇡⇡", table("a  ", "---", "c‸  ", "b  ")),
    ],
)
def test_keys(before, script, after):
    assert typed(script, before) == after


def cells_after(key, marked):
    typist = Typist(marked)
    assert typist.press(key)
    return " ".join(str(typist).replace(" ", "").replace("---", "-").replace("--", "-").split())


@pytest.mark.parametrize(
    ("key", "after"),
    [
        ("row-above", "|a|b| |-|-| |‸|| |c|d| |e|f|"),
        ("row-below", "|a|b| |-|-| |c|d| |‸|| |e|f|"),
        ("delete-row", "|a|b| |-|-| |e‸|f|"),
        ("column-before", "||a|b| |-|-|-| |‸|c|d| ||e|f|"),
        ("column-after", "|a||b| |-|-|-| |c|‸|d| |e||f|"),
        ("delete-column", "|b| |-| |d‸| |f|"),
        ("move-left", "|a|b| |-|-| |c‸|d| |e|f|"),
        ("move-right", "|b|a| |-|-| |d|c‸| |f|e|"),
        ("move-down", "|a|b| |-|-| |e|f| |c‸|d|"),
        ("align-left", "|a|b| |:-|-| |c‸|d| |e|f|"),
        ("align-center", "|a|b| |:-:|-| |c‸|d| |e|f|"),
        ("align-right", "|a|b| |-:|-| |c‸|d| |e|f|"),
        ("sort-descending", "|a|b| |-|-| |e|f| |c‸|d|"),
    ],
)
def test_rows_and_columns(key, after):
    assert cells_after(key, "|a|b|\n|-|-|\n|c‸|d|\n|e|f|") == after


@pytest.mark.parametrize("key", ["delete-row", "delete-column", "move-down"])
def test_the_header_and_the_last_column_stay(key):
    assert cells_after(key, "|a‸|\n|-|\n|b|") == "|a‸| |-| |b|"


def test_numbers_sort_as_numbers():
    order = ["−7", "–4", "-2.5", "0,125", ".5", "2,25", "2,5", "$3", "9ms", "**10**", "1e2"]
    order += ["1,200", "1'300,5", "1'400"]
    order += ["a9", "A10", "b", "é", "z", ""]
    marked = "|n‸|\n|-|\n" + "\n".join(f"|{cell}|" for cell in sorted(order))
    assert cells_after("sort", marked).split()[2:] == [f"|{cell}|" for cell in order]


@pytest.mark.parametrize(
    "marked",
    [
        "ls | wc‸",
        "| a‸ | b |",
        "| a |\n| b |‸",
        "```\n| a |‸",
        "|a‸|\n|-|" + "\n|b|" * MAX_TABLE_LINES,
    ],
    ids=lambda marked: marked[:12],
)
def test_tab_stays_the_hosts(marked):
    assert Typist(marked).press("tab") is None
