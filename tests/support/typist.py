"""Types into a plain string with a planner's help. `‸` marks the caret.

`¦` marks the other end of a selection.
"""

from assist import EditPlan, Planner

CARET, ANCHOR = "‸", "¦"
# One character for each named key, so that a script is a string.
KEYS = {
    "\n": "newline",
    "↵": "soft-newline",
    "⇥": "tab",
    "⇤": "shift-tab",
    "⌫": "backspace",
    "☐": "toggle-task",
    "⇱": "home",
    "⇡": "move-up",
    "⇣": "move-down",
    "≡": "format",
}


class Typist:
    def __init__(self, marked=CARET, planner=None):
        self.cursor = marked.replace(ANCHOR, "").index(CARET)
        self.anchor = marked.replace(CARET, "").index(ANCHOR) if ANCHOR in marked else None
        self.source = marked.replace(CARET, "").replace(ANCHOR, "")
        self.planner = planner or Planner()
        self.got_pair = False

    def __str__(self):
        marked = self.source[: self.cursor] + CARET + self.source[self.cursor :]
        if self.anchor is None:
            return marked
        at = self.anchor + (self.anchor > self.cursor)
        return marked[:at] + ANCHOR + marked[at:]

    def paste(self, text):
        start, end = sorted((self.cursor, self.cursor if self.anchor is None else self.anchor))
        plan = self.planner.plan_paste(self.source, self.cursor, text, selection=(start, end))
        self._apply(plan or EditPlan(start, end, text, start + len(text)))
        return self

    def _apply(self, plan):
        self.source, self.cursor, self.anchor = plan.apply(self.source), plan.cursor, plan.anchor

    def press(self, key, **options):
        source, cursor = self.source, self.cursor
        if self.anchor is not None:
            options["selection"] = self.anchor, cursor
        plan = self.planner.plan(source, cursor, key, **options)
        if plan:
            self._apply(plan)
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
