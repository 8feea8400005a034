"""A plain string with undo and redo stacks, to check random editing against."""

from typing import NamedTuple

from grapheme import graphemes


class State(NamedTuple):
    text: str = ""
    caret: int = 0

    def inserting(self, text):
        before, after = self.text[: self.caret], self.text[self.caret :]
        return State(before + text + after, self.caret + len(text))

    def backspacing(self):
        line = self.text.rfind("\n", 0, max(0, self.caret - 1)) + 1
        start = self.caret - len(["", *graphemes(self.text[line : self.caret])][-1])
        return State(self.text[:start] + self.text[self.caret :], start)

    def letters(self):
        """Some letters that assistance never adds or removes, on each side of the caret.

        A line break that is pasted into a table's cell becomes `<br>`, which is markup.
        """
        sides = self.text[: self.caret], self.text[self.caret :]
        sides = [side.replace("<br>", "") for side in sides]
        return ["".join(each for each in side if each in "bmow名前") for side in sides]


class Edit(NamedTuple):
    before: State
    after: State
    continues_word: bool = False

    @property
    def key(self):
        """The one character that was typed or deleted, if that is all and it is no newline."""
        shorter, longer = sorted((self.before, self.after), key=lambda state: len(state.text))
        character = longer.text[shorter.caret : shorter.caret + 1]
        return character if character != "\n" and shorter.inserting(character) == longer else ""

    @property
    def is_insertion(self):
        return len(self.after.text) > len(self.before.text)

    def continues(self, last):
        """A word is undone along with the spaces after it, whether it was typed or deleted."""
        if not (self.key and last.key and self.is_insertion == last.is_insertion):
            return False
        if self.is_insertion:
            starts_word = last.key.isspace() and not self.key.isspace()
            return self.before.caret == last.after.caret and not starts_word
        leaves_word = self.key.isspace() and not last.key.isspace()
        return last.after.caret in (self.before.caret, self.after.caret) and not leaves_word


class EditingModel:
    """Each method is given the state that the real prompt reached, and checks it.

    Assistance may add or remove markup, and may make a key an undo step of its own.
    """

    def __init__(self, is_assisted):
        self.state, self._is_assisted = State(), is_assisted
        self._done, self._undone, self._last = [], [], None

    def edit(self, plain, reached, is_paste=False):
        """`plain` is what the key would do with no assistance. A paste is no part of a word."""
        assert reached.letters() == plain.letters() if self._is_assisted else reached == plain
        if reached.text != self.state.text:
            edit = Edit(self.state, reached)
            continues = not is_paste and self._last is not None and edit.continues(self._last)
            self._done.append(edit._replace(continues_word=continues))
            self._undone, self._last = [], None if is_paste else edit
        self.state = reached

    def move(self, reached):
        assert reached.text == self.state.text
        self.state = reached

    def undo(self, reached):
        step = []
        while self._done:
            step.insert(0, edit := self._done.pop())
            self.state, self._last = edit.before, None
            if not edit.continues_word or (self._is_assisted and self.state == reached):
                self._undone.append(step)
                break
        assert reached == self.state

    def redo(self, reached):
        if self._undone:
            first, *rest = self._undone.pop()
            self._done += [first._replace(continues_word=False), *rest]
            self.state, self._last = self._done[-1].after, None
        assert reached == self.state
