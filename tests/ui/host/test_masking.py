"""Hosts that hide text by their own means."""

import re

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.layout.processors import Processor, Transformation
from prompt_toolkit.lexers import Lexer

import richinput
from richinput.testing import Key, Paste, drive


class Masking(Processor):
    def __init__(self, pattern, mask=lambda found: "•" * len(found[0])):
        self.pattern, self.mask = pattern, mask

    def apply_transformation(self, given):
        text = re.sub(self.pattern, self.mask, "".join(part[1] for part in given.fragments))
        return Transformation([("", text)], lambda index: min(index, len(text)))


def attached(config=None, **keywords):
    session = PromptSession(**keywords)
    richinput.attach(session, config=config)
    return session


@pytest.mark.parametrize("mask", ["•", ""])
def test_a_field_that_masks_everything_is_a_password_field(mask):
    typed = "(**b** $x^2"
    screen = drive(typed, host=attached, input_processors=[Masking(".", mask)])
    assert (screen.source, screen.text) == (typed, mask * len(typed))


class MaskingLexer(Lexer):
    def lex_document(self, document):
        return lambda number: [("", document.lines[number].replace("4242", "••••"))]


@pytest.mark.parametrize("config", [None, richinput.Config(dock=True, fold_lines=3)])
@pytest.mark.parametrize(
    "hiding",
    [
        {"input_processors": [Masking("4242")]},
        {"input_processors": [Masking("4242", "•")]},
        {"lexer": MaskingLexer()},
    ],
    ids=["same length", "shorter", "lexer"],
)
def test_a_masked_secret_shows_nowhere(hiding, config):
    script = ["pin 4242 ", Paste("a\nb\nc\nd\n\n"), "# Title", Paste("\n\n- **4242**\n\n")]
    script += [Paste("$4242$"), Key("left")]
    screen = drive(script, host=attached, config=config, **hiding)
    assert "4242" not in screen.text and "Title" in screen.rows
    assert any(row.startswith("- **•") for row in screen.rows)
