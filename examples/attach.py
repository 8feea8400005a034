"""A preview for a PromptSession that the host already has."""

from prompt_toolkit import PromptSession

import richinput

session = PromptSession("> ")
rich = richinput.attach(session)

source = session.prompt()
with rich.suspended():
    answer = session.prompt("Send it? (y/n) ")
print(repr(source) if answer == "y" else "Not sent")
