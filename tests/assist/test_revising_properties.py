"""Padding and moving lose nothing, as the Markdown parser reads the result."""

from hypothesis import given, settings
from markdown_soup import document, randoms
from typist import Typist

from assist import toggles
from assist.grammar import split_cells
from assist.keys import NAMED_KEYS
from richinput.syntax.dialect import shared_parser
from richinput.text.metrics import UNICODE_METRICS

CELLS = ["", "a", "b c", "名前", "e\u0301", "12", "-", "`a|b`", "$|x|$", "\\|", "a\\", "**d**"]


def with_caret(random, text):
    at = random.choice([i for i in range(len(text)) if text[i] != "\u0301"])
    return Typist(f"{text[:at]}‸{text[at:]}")


def parsed_rows(text, columns):
    [token] = [token for token in shared_parser().parse(text) if token.type == "table"]
    header, _, *body = token.meta["rows"]
    return [[cell for _, cell in split_cells(row, columns)] for row in (header, *body)]


@settings(max_examples=60)
@given(randoms)
def test_a_table_keeps_every_cell(random):
    columns, prefix = random.randint(1, 4), random.choice(["", "> "])
    rows = [random.choices(CELLS, k=columns) for _ in range(random.randint(1, 5))]
    rows[0][0] = "h"
    lines = [rows[0], random.choices(["-", ":-:", "--:"], k=columns), *rows[1:]]
    typist = with_caret(random, "\n".join(f"{prefix}| {' | '.join(row)} |" for row in lines))
    assert typist.press("format")
    assert parsed_rows(typist.source, columns) == rows
    assert len({UNICODE_METRICS.width(line) for line in typist.source.split("\n")}) == 1

    keys = ["tab", "shift-tab", "newline", "move-up", "move-down", "move-left", "sort"]
    for key in random.choices(keys, k=6):
        assert typist.press(key)
        if key == "newline" and typist.source.endswith(f"\n{prefix}"):
            break  # It left the table from an empty last row.
    kept = [sorted(row) for row in parsed_rows(typist.source, columns) if any(row)]
    assert sorted(kept) == sorted(sorted(row) for row in rows if any(row))


def random_list(random, names, indent=""):
    first = random.choice([None, 1, 8, 98]) if not indent else random.choice([None, 1])
    for number in range(random.randint(1, 4)):
        marker = "- " if first is None else f"{first + number}. "
        yield indent + marker + next(names)
        inner = indent + " " * len(marker)
        if random.random() < 0.2:
            yield inner + "more"
        if len(indent) < 5 and random.random() < 0.4:
            yield from random_list(random, names, inner)


def parents(text):
    """Maps each item's text to its parent's."""
    found, path = {}, [None]
    for token in shared_parser().parse(text):
        if token.type == "inline":
            found[token.content] = path[-1]
            path.append(token.content)
        elif token.type == "list_item_close":
            path.pop()
    return found


@settings(max_examples=60)
@given(randoms)
def test_a_list_keeps_every_item(random):
    typist = with_caret(random, "\n".join(random_list(random, (f"i{n}" for n in range(999)))))
    before = parents(typist.source)
    for key in random.choices(["move-up", "move-down", "format"], k=4):
        typist.press(key)
        assert parents(typist.source) == before
    typist.anchor = random.randint(0, len(typist.source))
    for key in random.choices(["tab", "shift-tab"], k=3):
        typist.press(key)
        assert parents(typist.source).keys() == before.keys()


@settings(max_examples=100)
@given(randoms)
def test_no_key_loses_a_letter_of_any_text(random):
    typist = Typist("‸" + document(random, 8)[:400])
    typist.planner.edits_file = random.random() < 0.5
    deleting = {"backspace", "delete-row", "delete-column", "newline", "soft-newline"}
    marks = dict.fromkeys(toggles.ACTIONS, "_`$~=>#[]\\(X")
    for key in random.choices(sorted(NAMED_KEYS - deleting) + ["tab", "shift-tab"] * 4, k=10):
        typist.cursor, typist.anchor = (random.randint(0, len(typist.source)) for _ in "ab")
        typist.anchor = random.choice([None, typist.anchor])
        letters = set(typist.source) - set("x") - set("0123456789 \t\r\n-+*.)|:")
        letters -= set(marks.get(key, ""))
        typist.press(key)
        assert letters <= set(typist.source)
        assert 0 <= typist.cursor <= len(typist.source)
