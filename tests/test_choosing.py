import pytest
from prompt_toolkit import PromptSession

from richinput.choosing import ENTER, Choosing
from richinput.testing import Driver, Key, Paste, Raw
from richinput.ui.tty.answering import answering_bindings

CHOICES = {"y": "yes", "n": "no", "a": "always"}


class Typist:
    """A draft under one question, on a clock that only `wait` moves."""

    def __init__(self, draft="", in_editor=False):
        self.draft, self.now, self.answers = draft, 0.0, []
        has_draft = None if in_editor else lambda: bool(self.draft)
        self.choosing = Choosing(CHOICES, self.answers.append, has_draft, lambda: self.now)
        self.choosing.show()

    def wait(self, seconds=1):
        self.now += seconds
        return self

    def press(self, *keys):
        for key in keys:
            if (held := self.choosing.press(key)) is not None:
                self.draft += held + (key if len(key) == 1 else "")
        return self


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("y\r", "y"),
        (["tab", "down", ENTER], "y"),
        (["tab", "up", ENTER], "a"),
        (["tab", "y", "down", ENTER], "n"),
        (["y", "backspace", "n", ENTER], "n"),
        (["tab", "down", "a", ENTER], "a"),
        (["y", "escape"], None),
    ],
)
@pytest.mark.parametrize("in_editor", [False, True])
def test_a_key_or_an_arrow_selects_and_enter_confirms(keys, answer, in_editor):
    typist = Typist(in_editor=in_editor).wait().press(*keys)
    assert (typist.answers, typist.draft) == ([answer], "")


def test_under_an_empty_draft_down_selects_but_recalling_history_does_not():
    assert Typist().wait().press("down", "down", ENTER).answers == ["n"]
    assert Typist().wait().press("up", "up", ENTER).answers == []


@pytest.mark.parametrize("arrow", ["up", "down", "left", "right"])
def test_in_an_editor_moving_the_caret_answers_nothing(arrow):
    typist = Typist(in_editor=True).wait().press(arrow, arrow, ENTER)
    assert (typist.answers, typist.draft) == ([], ENTER)


@pytest.mark.parametrize("in_editor", [False, True])
def test_tab_after_a_letter_is_typing(in_editor):
    assert Typist(in_editor=in_editor).press("n", "tab").draft == "n"


@pytest.mark.parametrize("text", ["you should\r", "any\r", "yy\r", "Y\r", " they\ry\r", "on\r"])
@pytest.mark.parametrize("in_editor", [False, True])
def test_other_text_is_given_back_whole(text, in_editor):
    typist = Typist(in_editor=in_editor).wait().press(*text)
    assert (typist.answers, typist.draft) == ([], text)


def test_an_early_enter_does_not_count_and_is_not_lost():
    assert Typist().wait(0.39).press(*"y\r").answers == []
    assert Typist().press(*"y\r").wait().press(ENTER).answers == ["y"]
    assert Typist().press(*"y\r").wait().press(*"n\r").answers == ["n"]
    assert Typist().press(*"y\r").wait().press(*"next").draft == "y\rnext"


def test_enter_alone_answers_nothing():
    typist = Typist().wait().press(ENTER, "x")
    assert (typist.answers, typist.draft) == ([], "x")
    assert Typist(in_editor=True).wait().press(ENTER, "x").draft == "\rx"


def test_a_draft_keeps_the_keys_until_tab_or_a_click():
    typist = Typist("wh").wait().press("y")
    assert "Tab" in typist.choosing.hint
    assert typist.press("tab", "n", ENTER).answers == ["n"]
    typist.choosing.click("a")
    assert (typist.press(ENTER).answers, typist.draft) == (["n", "a"], "why")
    assert typist.press("tab", "tab", "y").draft == "whyy"


def test_keys_are_typing_until_the_question_is_shown():
    assert Choosing(CHOICES, print).press("y") == ""


@pytest.mark.parametrize(
    ("steps", "answers", "draft"),
    [
        (["y\r"], ["y"], ""),
        ([Raw("n\r")], ["n"], ""),
        (["you"], [], "you"),
        ([Raw("any")], [], "any"),
        (["a", Paste("y")], [], "ay"),
        (["y", Key("a-b"), "x"], [], "xy"),
        (["x\tn", Key("down"), "\r"], ["a"], "x"),
        (["y", Key("escape")], [None], ""),
    ],
    ids=str,
)
def test_in_prompt_toolkit(steps, answers, draft):
    typist = Typist(in_editor=True).wait()
    keys = answering_bindings(lambda: typist.choosing)
    with Driver(host=PromptSession, key_bindings=keys) as driver:
        assert (driver.send(*steps).screen().source, typist.answers) == (draft, answers)
