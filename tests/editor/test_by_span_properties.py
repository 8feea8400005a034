"""What holds by span for any document and any caret."""

import corpus
import markdown_soup
import pytest
from hypothesis import given, settings

from richinput import Config
from richinput.editor import Editor, Surface
from richinput.editor.focus import Focus
from richinput.editor.motion import move_by_rows, position_in
from richinput.lines.spans import split_at_column, text_of
from richinput.testing import Click, Driver, Key
from richinput.text.graphemes import is_boundary
from richinput.text.metrics import UNICODE_METRICS

BY_SPAN = Config(reveal="span", assist=False, math_preview=False, images=False, mermaid=False)
TABLES = [
    "| a | **b** c |\n|:-:|--:|\n|`d`|   $x^2$  | extra |\ne |\n|  |\n",
    "a | b\n--|--\nc|d\n",
    "> 1. |a|b|\n>    |-|-|\n>     |*c*|d|\n",
]


def projected(text, width):
    editor = Editor(text, Config(reveal="span"))
    editor.edits_file = True
    editor.draft.parse_through(len(text))
    return editor.project(Surface(width), Focus(0))


def document(random):
    parts = [markdown_soup.document(random, 8)[:400], *random.sample(TABLES, random.randint(0, 1))]
    return "\n\n".join(random.sample(parts, len(parts))).replace("\r", "")


def check_cursor(projection, caret):
    text = projection.draft.text
    place, column = projection.place_of(caret)
    after = split_at_column(place.piece.rows[place.number].spans, column, UNICODE_METRICS)[1]
    assert text_of(after)[:1].strip() == text[caret : caret + 1].strip(), (text, caret)
    assert position_in(projection, place, column) == caret, (text, caret)


@given(markdown_soup.randoms)
def test_the_cursor_is_on_the_carets_character_and_its_cell_leads_back(random):
    text = document(random)
    projection = projected(text, random.choice([14, 30, 80]))
    for caret in random.choices(range(len(text) + 1), k=40):
        if is_boundary(text, caret):
            check_cursor(projection.with_caret(caret), caret)


@pytest.mark.parametrize("blanks", range(5))
@pytest.mark.parametrize("row", ["c", "c|d", "|c|wider"])
def test_blanks_after_a_row_with_no_last_bar_keep_the_grid_and_the_cursor(row, blanks):
    typed = f"a|bbb\n-|-\n{row}{' ' * blanks}"
    projection = projected(typed + "\n\n", 40).with_caret(len(typed))
    assert projection.piece_at(len(typed)).kind == "rendered"
    place, column = projection.place_of(len(typed))
    assert position_in(projection, place, column) == len(typed)


@given(markdown_soup.randoms)
def test_down_and_up_cross_any_draft(random):
    text = document(random)
    projection, caret = projected(text, random.choice([14, 30, 80])), 0
    for step, edge in ((1, len(text)), (-1, 0)):
        goal, visited = random.randrange(20), {caret}
        while landing := move_by_rows(projection.with_caret(caret), caret, step, goal):
            caret = landing.position
            assert caret not in visited
            visited.add(caret)
        # A closed formula draws its several lines on one row.
        rows = [projection.with_caret(caret).place_of(at)[0] for at in (caret, edge)]
        assert "\n" not in text[slice(*sorted((caret, edge)))] or rows[0] == rows[1]


@pytest.mark.parametrize("name", corpus.document_names())
def test_no_caret_turns_a_real_block_into_source(name):
    text = corpus.document(name)[:3000]
    projection = projected(text, 60)
    at_rest = projection.with_caret(len(text))
    for caret in range(0, text.rfind("\n\n"), 17):
        if at_rest.piece_at(caret).kind == "rendered" and is_boundary(text, caret):
            moved = projection.with_caret(caret)
            assert moved.piece_at(caret).kind == "rendered", text[caret - 30 : caret + 30]
            check_cursor(moved, caret)


@settings(max_examples=settings().max_examples // 6)
@given(markdown_soup.randoms)
def test_the_screen_is_a_fresh_prompts_and_a_click_on_the_cursor_stays_there(random):
    text = document(random)
    options = {"columns": 30, "rows": 9, "message": "> ", "config": BY_SPAN, "mouse_support": True}
    with Driver(default=text, caret=random.choice([0, len(text)]), **options) as driver:
        keys = random.choices(["up", "down", "left", "right", "end", "home"], k=20)
        shown = driver.send(*map(Key, keys)).screen()
        assert driver.send(Click(*shown.cursor)).screen().caret == shown.caret
    with Driver(default=shown.source, caret=shown.caret, **options) as fresh:
        fresh.app.layout.current_control.field.editor.viewport.put_caret_on(shown.cursor[1])
        fresh.call(fresh.app.invalidate)
        assert (fresh.screen().rows, fresh.screen().cursor) == (shown.rows, shown.cursor)
