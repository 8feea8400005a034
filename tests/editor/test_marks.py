"""Marks follow edits, undo and redo."""

import random

import pytest
from bare_editor import Bare

from richinput import Config
from richinput.editor import Edit, Editor
from richinput.editor.marks import Mark
from richinput.testing import Key
from richinput.text.changes import Change


class Model:
    """Each character is a number of its own, and a mark is the numbers that it covers."""

    def __init__(self, length):
        self.characters, self._next, self.covered = list(range(length)), length, {}

    def replace(self, start, end, length):
        old = self.characters
        self.characters = [*old[:start], *range(self._next, self._next + length), *old[end:]]
        self._next += length
        for (kind, name), covered in list(self.covered.items()):
            places = [at for at, each in enumerate(self.characters) if each in covered]
            now = self.characters[places[0] : places[-1] + 1] if places else []
            if now and (kind != "fold" or now == covered):
                self.covered[kind, name] = now
            else:
                del self.covered[kind, name]

    def marks(self):
        find = self.characters.index
        return sorted(Mark(find(c[0]), find(c[-1]) + 1, *key) for key, c in self.covered.items())


@pytest.mark.parametrize("seed", range(40))
def test_marks_agree_with_a_model_and_come_back_with_undo_and_redo(seed):
    rng, editor, model = random.Random(seed), Editor("ab\n" * 10), Model(30)
    for name in "pqrstu":
        start = rng.randrange(29)
        covered = model.characters[start : rng.randint(start + 1, 30)]
        model.covered[rng.choice(["verbatim", "fold"]), name] = covered
    editor.marks = model.marks()
    states = [(editor.text, editor.marks)]
    for _ in range(12):
        start = rng.randint(0, len(editor.text))
        end, length = min(len(editor.text), start + rng.choice([0, 0, 1, 6])), rng.randint(0, 3)
        insert = "".join(rng.choices("cd\n", k=length))
        if editor.text[start:end] != insert:
            editor.apply(Edit.replacing(start, end, insert))
            model.replace(start, end, length)
            assert list(editor.marks) == model.marks()
            assert len(editor.draft.readable) == len(editor.text)
            states.append((editor.text, editor.marks))
    for action, passed in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in passed:
            editor.run(action)
            assert (editor.text, editor.marks) == state


def test_a_position_stays_beside_the_character_that_it_was_beside():
    rng = random.Random(0)
    for _ in range(500):
        start, end = sorted(rng.choices(range(11), k=2))
        model, length = Model(10), rng.randint(0, 3)
        model.replace(start, end, length)
        change = Change(start, end, start + length)
        for new, old in enumerate(model.characters):
            if old < 10:
                assert (change.position(old), change.inverse.position(new)) == (new, old)
                assert change.position(old + 1, after=False) == new + 1


def test_a_place_follows_undo_and_is_not_taken_back_by_it():
    editor = Editor("one two")
    editor.apply(Edit.replacing(0, 0, "zero "))
    editor.marks = [Mark(9, 9, "place")]
    editor.run("undo")
    assert editor.marks == (Mark(4, 4, "place"),)
    editor.run("redo")
    assert editor.marks == (Mark(9, 9, "place"),)


def test_a_change_of_marks_alone_is_an_undo_step():
    editor, mark = Editor("# a"), Mark(0, 3, "verbatim")
    editor.apply(Edit.moving(3)._replace(adds=(mark,)))
    editor.run("undo")
    assert (editor.text, editor.marks) == ("# a", ())
    editor.run("redo")
    assert editor.marks == (mark,)


def test_a_buffers_own_edits_carry_marks_too():
    editor = Editor("aa bb")
    editor.marks = [Mark(1, 2, "verbatim")]
    editor.follow("aaa bb", 1)
    assert editor.marks == (Mark(2, 3, "verbatim"),)


@pytest.mark.parametrize("reveal", ["block", "span"])
@pytest.mark.parametrize("inside", ["```\n- x", "$$\n# x", "===\n<!--", "[a]: /b\n| x |"])
def test_verbatim_text_shows_as_typed_and_changes_nothing_around_it(reveal, inside):
    bare = Bare(f"**[a]**\n{inside}\n- b\n- c‸", Config(reveal=reveal))
    bare.editor.marks = [Mark(8, 8 + len(inside), "verbatim")]
    shown = bare.send(Key("s-enter"), "d").screen()
    assert shown.rows == ["[a]", *inside.split("\n"), "• b", "• c", "• d"]
