"""A session to reuse, with history. Ctrl+D ends it."""

import richinput

session = richinput.MarkdownSession("> ", placeholder=[("italic", "Write Markdown")])
while True:
    try:
        print(repr(session.prompt()))
    except (EOFError, KeyboardInterrupt):
        break
