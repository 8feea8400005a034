"""Two Markdown panes in a full-screen application."""

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.key_binding.bindings.focus import focus_next
from prompt_toolkit.layout import Dimension, HSplit, Layout
from prompt_toolkit.widgets import Frame, Label, SearchToolbar

import richinput

search = SearchToolbar()
notes, reply = (
    richinput.MarkdownArea(
        text,
        line_numbers=True,
        scrollbar=True,
        search_field=search,
        focus_on_click=True,
        height=Dimension(preferred=1),
    )
    for text in ("", "# Reply\n\nEuler: $e^{i\\pi} + 1 = 0$")
)

keys = KeyBindings()
keys.add("f6")(focus_next)
keys.add("c-q")(lambda event: event.app.exit(result=notes.text))

hint = Label("F6 other pane · Ctrl+S search · Ctrl+Q quit")
layout = Layout(HSplit([Frame(notes, "Notes"), Frame(reply, "Reply"), search, hint]))
print(repr(Application(layout, key_bindings=keys, full_screen=True, mouse_support=True).run()))
