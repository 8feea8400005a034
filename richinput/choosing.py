"""How a question that the user did not call up is answered, so that typing never answers it."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from math import inf

from richinput.text.graphemes import next_boundary, previous_boundary

# Nobody reads a question in less, so an earlier Enter was meant for something else.
READING_SECONDS = 0.4
ENTER = "\r"
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}


class Choosing:
    """A choice's key selects it, and Enter confirms. Anything else is typing, and is given back.

    `choices` maps each key to its meaning. `on_answer` gets the confirmed key, or None for Escape.
    The question has the keys while `has_draft` is false, and after Tab or a click. Without
    `has_draft`, as in an editor, it has them until something is typed. Arrows count as typing
    there, short of Tab or a click, since moving the caret and pressing Enter is ordinary editing.
    """

    def __init__(
        self,
        choices: Mapping[str, str],
        on_answer: Callable[[str | None], object],
        has_draft: Callable[[], bool] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.choices = dict(choices)
        self.selected: str | None = None
        self._on_answer, self._has_draft, self._clock = on_answer, has_draft, clock
        self._is_called = False  # The user has moved to the question.
        self._was_passed_over = False
        self._shown_at = inf
        self._held = ""  # What has been typed since the question had the keys.

    @property
    def has_keys(self) -> bool:
        """Whether a choice's key would select it."""
        if self._shown_at == inf:
            return False
        is_typing = self._has_draft() if self._has_draft else self._was_passed_over
        return self._is_called or not is_typing

    @property
    def hint(self) -> str:
        """Says where the keys go, and what to press."""
        if not self.has_keys:
            return f"Keys go to your {'draft' if self._has_draft else 'text'} · Tab to answer"
        return f"{'Enter confirms' if self.selected else 'Choose, then Enter'} · Esc cancels"

    def show(self) -> None:
        """Notes that the question is on the screen. Until then, every key is typing."""
        self._shown_at = min(self._shown_at, self._clock())

    def press(self, key: str) -> str | None:
        """Takes a character, `ENTER`, or a name such as "tab", "escape", "backspace" or "up".

        Returns None if the question used the key. Otherwise the caller must type the text that is
        returned, in which `ENTER` is that key, and then let the key do its usual work.
        """
        if key == "escape":
            self._answer(None)
        elif key == "tab" and self._is_called:
            self.release()
        elif key == "tab" and not self._held:
            self._is_called = True
        elif not (self.has_keys and self._take(key)):
            return self.release()
        return None

    def paste(self, text: str) -> str | None:
        """Is to pasted text what `press` is to a key."""
        return self.release()

    def click(self, choice: str | None = None) -> None:
        """Moves to the question, and selects the choice that was clicked, if one was."""
        self._is_called = True
        if choice:
            self._held, self.selected = "", choice

    def release(self) -> str:
        """Gives up the keys, as a withdrawn question must, and returns the text held back."""
        held, self._held = self._held, ""
        self._is_called, self._was_passed_over, self.selected = False, True, None
        return held

    @property
    def _has_been_read(self) -> bool:
        return self._clock() >= self._shown_at + READING_SECONDS

    def _take(self, key: str) -> bool:
        """Acts on a key while the question has the keys, and says whether it had a use for it."""
        if key == ENTER:
            self._confirm()
        elif key in _STEPS and (self._is_called or self._has_draft):
            self._step(_STEPS[key])
        elif key == "backspace" and self.selected:
            self._held, self.selected = "", None
        # A second letter makes a word, even if it is a choice's key too.
        elif key in self.choices and self._held[-1:] in ("", ENTER):
            self._held, self.selected = self._held + key, key
        else:
            return False
        return True

    def _confirm(self) -> None:
        if self.selected and self._has_been_read:
            self._answer(self.selected)
        elif self._held or self._has_draft is None:  # Alone, it would submit an empty draft.
            self._held += ENTER

    def _step(self, step: int) -> None:
        keys = [*self.choices]
        if self.selected:
            index = (keys.index(self.selected) + step) % len(keys)
        elif step > 0:
            index = 0
        elif self._is_called:
            index = -1
        else:
            return  # Up and Enter is the habit that sends the last message again.
        self._held, self.selected = "", keys[index]

    def _answer(self, key: str | None) -> None:
        self.release()
        self._on_answer(key)


class Writing(Choosing):
    """A question whose answer is a line of text. It gets and loses the keys as any other does.

    While it has them no key is passed on, so the rest of a password cannot stray into the draft.
    """

    def __init__(
        self,
        on_answer: Callable[[str | None], object],
        has_draft: Callable[[], bool] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__({}, on_answer, has_draft, clock)
        self.before = self.after = ""  # The text on each side of the caret.
        self._follows_alt = False

    @property
    def hint(self) -> str:
        return "Type, then Enter · Esc cancels" if self.has_keys else super().hint

    def paste(self, text: str) -> str | None:
        if not self.has_keys:
            return self.release()
        self.before += " ".join(text.strip("\r\n").splitlines())
        return None

    def _take(self, key: str) -> bool:
        before, after = self.before, self.after
        follows_alt, self._follows_alt = self._follows_alt, key == "alt"
        self._is_called = True
        if follows_alt:
            pass
        elif key == ENTER:
            if self._has_been_read:
                self._answer(before + after)
        elif len(key) == 1:
            self.before += key
        else:
            last, first = previous_boundary(before, len(before)), next_boundary(after, 0)
            self.before, self.after = {
                "backspace": (before[:last], after),
                "delete": (before, after[first:]),
                "left": (before[:last], before[last:] + after),
                "right": (before + after[:first], after[first:]),
                "home": ("", before + after),
                "end": (before + after, ""),
                "c-w": (before[: before.rstrip().rfind(" ") + 1], after),
                "c-u": ("", after),
                "c-k": (before, ""),
            }.get(key, (before, after))
        return True
