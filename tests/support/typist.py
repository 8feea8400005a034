"""Types into a plain string with a planner's help. `‸` marks the caret."""

from assist import Planner

CARET = "‸"
# One character for each named key, so that a script is a string.
KEYS = {
    "\n": "newline",
    "↵": "soft-newline",
    "⇥": "tab",
    "⇤": "shift-tab",
    "⌫": "backspace",
    "☐": "toggle-task",
}


class Typist:
    def __init__(self, marked=CARET, planner=None):
        self.cursor = marked.index(CARET)
        self.source = marked.replace(CARET, "")
        self.planner = planner or Planner()
        self.got_pair = False

    def __str__(self):
        return self.source[: self.cursor] + CARET + self.source[self.cursor :]

    def press(self, key, **options):
        source, cursor = self.source, self.cursor
        plan = self.planner.plan(source, cursor, key, **options)
        if plan:
            self.source, self.cursor = plan.apply(source), plan.cursor
        elif key == "backspace" and cursor:
            self.source, self.cursor = source[: cursor - 1] + source[cursor:], cursor - 1
        elif len(key) == 1 or key.endswith("newline"):
            typed = key if len(key) == 1 else "\n"
            self.source, self.cursor = source[:cursor] + typed + source[cursor:], cursor + 1
        self.got_pair |= self.planner.owned_span(self.source, self.cursor) is not None
        return plan

    def type(self, script, **options):
        for char in script:
            self.press(KEYS.get(char, char), **options)
        return self

    def retype(self, text):
        """Like `type`, but only a line break stands for a key."""
        for char in text:
            self.press("newline" if char == "\n" else char)
        return self


def typed(script, into=CARET):
    return str(Typist(into).type(script))
