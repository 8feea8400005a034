"""Hosts that hide text by their own means."""

import re

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.layout.processors import Processor, Transformation

import richinput
from richinput.testing import drive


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
