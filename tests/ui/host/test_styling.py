"""A host's styles follow the source into rendered rows."""

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.layout.processors import Processor, Transformation
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.styles import Style

from richinput import MarkdownProcessor
from richinput.testing import Driver, Key, drive

SOURCE = "- **a x** b\n\n| c |\n|---|\n| x |\n\nend"


def crosses_underlined(text):
    return [("underline" if character == "x" else "", character) for character in text]


class CrossLexer(Lexer):
    def lex_document(self, document):
        return lambda number: crosses_underlined(document.lines[number])


class CrossProcessor(Processor):
    def apply_transformation(self, given):
        return Transformation(crosses_underlined(given.document.lines[given.lineno]))


@pytest.mark.parametrize(
    "options",
    [
        {"lexer": CrossLexer()},
        {"input_processors": [CrossProcessor()]},
        {"lexer": CrossLexer(), "host": PromptSession, "input_processors": [MarkdownProcessor()]},
    ],
)
def test_a_style_lands_on_its_own_character_over_ours(options):
    shown = drive([], default=SOURCE, **options)
    assert shown.rows[0] == "• a x b"
    assert [shown.style(column, 0)["underline"] for column in (2, 4, 6)] == [False, True, False]
    assert shown.style(4, 0)["bold"]
    assert shown.style(2, shown.rows.index("│ x │"))["underline"]


def test_a_search_match_shows_in_a_rendered_block():
    style = Style.from_dict({"incsearch": "reverse"})
    with Driver(default="- **one** two\n\none", multiline=True, style=style) as driver:
        shown = driver.send(Key("c-r"), "one").screen()
        assert shown.rows[0] == "• one two"
        assert [shown.style(column, 0)["inverse"] for column in (2, 6)] == [True, False]
